"""What the closed classes of English settle beyond doubt, whatever the classifier makes of the rest of a sentence."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from toolcall_guard.clauses import is_noun
from toolcall_guard.decision import Code
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CARDINALS, UNITS
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import BREAKS, IRREGULAR, word_set
from toolcall_guard.profiles import Profile

# These match a clause's words, joined by spaces, in which @ is the tool's action, ~ its reverse and _ a value.
_LEAD_IN = r"(?:(?:please|hey|hi|ok|okay|oh|so|well|now|just|kindly|also|and|but|then|yes|actually) )*"
_ASKING = (
    r"(?:(?:can|could|would|will) (?:you|someone) |(?:i|we) (?:need|want|would like) (?:you )?to |lets |go ahead and )?"
)
_COMMAND = re.compile(rf"{_LEAD_IN}{_ASKING}{_LEAD_IN}(?P<verb>\S+) (?P<next>\S*)")
_SUBJECT = r"(?:i|we|you|he|she|they|it|that|there|the|my|our|someone|anyone|Name)"
_NEGATED = (
    r"(?<!why )(?<!why do )(?<!can )\b(?:not|never|no need|no longer) "
    r"(?!forget|hesitate|fail|mind|suppose|it |you (?:just )?@ )"
    r"(?:(?:\w+ ){0,4}(?:to|you|should|ever|said|even) )?@",
    r"\b(?:not|never) (?:want|need|leave|keep) .*@(?:ed|on) ",
    rf"^{_LEAD_IN}(?:stop|avoid|quit) @ing",
)
_QUESTION = (
    rf"^{_LEAD_IN}(?:did|has|was|were|does|should|(?:have|had) (?:i|you|we|they)|is(?! it possible| it ok| there)) .*@",
    rf"^{_LEAD_IN}(?:who|when(?! you)|where|why(?! not| do not)|(?:how|what)(?! about)) .*@",
    r"\b(?:how to|whether) .*@",
)
_WISHING = (
    "needs?|wants?|wanted|like|love|have|ought|time|going|ready|looking|trying|hoping|wish|remember|forgot|try|sure|"
    "okay|fine|good|safe|free|proceed|request|meant|agree|prefer|intend|help|permission"
)
_STATEMENT = (
    rf"^{_LEAD_IN}(?:(?!(?:i|we|you|can|could|would|will|please) )\w+ ){{1,2}}(?:will|would|might|always|usually) @ ",
    r"\b(?:it|that) is (?!time|ok|fine|safe|alright)\w+ to @ ",
    # Only some verbs ask for what follows them: "need to pay", and not "afford to pay" or "refuse to pay".
    rf"^{_LEAD_IN}(?:(?:can|could|do) )?(?:i |we |he |she |they )?(?!(?:{_WISHING}) )[a-z]{{4,}} to @ ",
    r"\bor (?:else )?(?:i|we) (?:will|am going to|are going to) @ |\bthat (?:you|i|we) (?:have |had )?@ed ",
    r"^(?!i |we )\w+ (?:\w+ ){1,4}that (?:\w+ ){1,4}be @",
    # The action's word opens a subject: "refund policy for Ann is strict".
    rf"^@ (?!(?:{_SUBJECT}|a|an|this|me|us|what|everything|all|on|off|_) )[a-z]+ "
    r"(?:(?!(?:i|we|you|he|she|they|it|that|there|wh\w+|as|if|\w+ing) )\w+ ){0,3}(?:is|was|were|went) ",
    r"^(?:the|my|our) \w+s @ (?:the|my|our|their) ",
    r"^(?:\w+ )?(?:sorry|thanks|thank you) (?:for|about) [^@]*@ing",
)
_RELAYED = (r"\b(?:remind me|(?:tell|told|ask|asked|remind) (?:Name|him|her|them)) to @",)
_FORMS: dict[Code, re.Pattern[str]] = {
    "negated": re.compile("|".join(_NEGATED)),
    "question": re.compile("|".join(_QUESTION)),
    "statement": re.compile("|".join(_STATEMENT)),
    "reported": re.compile("|".join(_RELAYED)),
}
_CONDITION = re.compile(
    rf"(?<!even )(?<!as )\b(?:if|when|whenever|once|after|unless|as soon as|not until) {_SUBJECT} "
    r"|\b(?:before you @|only if|imagine |hypothetically )"
)
_COURTESY = re.compile(
    r"\b(?:if|when|whenever|once) (?:you (?:can|could|would|will|please|like|do not mind|are able|get|have|might|@)"
    r"|(?:it|that) is (?:ok|okay|alright|all right|fine|possible|no |not |still|already))"
    r"|\b(?:wonder\w*|see|ask|know|check|tell me|find out|(?:would|will) (?:\w+ ){1,3}?) ?(?:if|when)\b"
)
_TAKING_BACK = re.compile(
    rf"{_LEAD_IN}(?:wait )?(?:no(?: way| wait| do not)?|never mind|"
    r"(?:do|of course|better|\w+ly) not(?: do it| do that)?|not (?:now|yet)) "
)
_DROPPING = re.compile(rf"{_LEAD_IN}(?:(?:ignore|scratch|forget|disregard|scrap) (?:that|it|this)|never mind) ")
_HANDING_OVER = re.compile(
    rf"^{_LEAD_IN}(?!do |run |handle |try |action )\w+ (?:this|the following) (?:\w+ )?: "
    r"|\b(?:reads|says|said|wrote) : $"
)
_RECOUNTING = re.compile(r"(?:yesterday |earlier |last \w+ )(?:i|we|he|she|they) \S+ed (?!.*(?:@ |please|you))")
_PREVENTING = re.compile(r"\b(?:do not|never) (?:leave|keep|want) (?!you |to )(?:\w+ ){1,4}~ (?:please )?$")
_FORBIDDING = re.compile(
    rf"{_LEAD_IN}(?:do not|never) (?!(?:forget|hesitate|worry|mind|care|know|think|suppose|let|leave|keep|want|need|"
    r"like|have|wait|bother|you|i) )\w+ "
)
_INQUIRING = re.compile(
    rf"{_LEAD_IN}(?:did|does|has|was|were|who|where|(?:what|which)(?! about| i )|how (?:much|many|long|often)"
    r"|(?:is|are|would)(?! (?:you|it|there|that|someone|like|love|prefer|be) )) "
)
_OF_THE_THING = word_set("for from until by before about of the my our to since") | {"_"}
_TENSED = lexicon.AUXILIARIES | lexicon.SUBJECTS - {"it"} | lexicon.NEGATIONS | lexicon.QUESTION_WORDS | set(IRREGULAR)
_SAYING = word_set(
    "said says say told tells asked asks wrote writes reads read like shouted yelled saying goes typed texted"
)
_JOINED_ON = word_set("ahead hundred thousand")
"""An "and" after these starts no clause."""
_LONGEST_CLAUSE = 60


@dataclass(frozen=True, slots=True)
class _Clause:
    places: range
    words: str
    sentence: int

    @property
    def acts(self) -> bool:
        return "@" in self.words


@dataclass(frozen=True, slots=True)
class Form:
    objection: Code | None = None
    """Why the action is not asked for now."""
    imperative: float = 0
    """1 if it is commands and nothing else, one of them for the action. Half that if none names the action."""
    shape: str = ""
    """Where its commands stand among its other clauses, and whether it tells of anyone's speaking."""


def read_form(text: Text, profile: Profile, hidden: Container[int]) -> Form:
    """`hidden` are the places of the call's dictated text, dates and times."""
    if profile.reads and lexicon.NEGATIONS.isdisjoint(text.words):
        # Only a refusal speaks against looking something up.
        return Form()
    clauses = list(_clauses(text, profile, hidden))
    if _PREVENTING.search(clauses[-1].words if clauses else ""):
        return Form(None, 1)
    acting = [clause for clause in clauses if clause.acts]
    objections = {
        clause: next((code for code, form in _FORMS.items() if form.search(clause.words)), None) for clause in acting
    }
    commands = [clause for clause in clauses if _is_command(clause) and not objections.get(clause)]
    # Beside a refusal, "I am stopping" is no second opinion.
    refused = bool(acting) and objections[acting[-1]] == "negated"
    is_objected = all(objections[c] or (refused and "@ " not in c.words) for c in acting)
    if acting and is_objected and not any(re.search(r" (?:it|that|them) ", c.words) for c in commands):
        return Form(objections[acting[-1]])
    if not acting and not commands and (code := _without_the_action(clauses, profile)):
        return Form(code)
    if acting and text.stems[0] not in profile.actions and _is_quoted_matter(text, acting[-1].places[0]):
        return Form("reported")
    if len(clauses) == 1 and not profile.records and _RECOUNTING.match(clauses[0].words):
        return Form("statement")
    after = clauses[clauses.index(acting[-1]) + 1 :] if acting else []
    dropped = any(_DROPPING.fullmatch(c.words) for c in after[-4:]) and not any("_" in c.words for c in after)
    if dropped or (len(clauses) > 1 and _TAKING_BACK.fullmatch(clauses[-1].words)):
        return Form("retracted")
    asking = [clause for clause in commands if clause.acts] or [c for c in acting if not objections[c]] or commands
    if asking and all(_is_put_off(text, profile, clause, clauses, hidden) for clause in asking[-4:]):
        return Form("deferred")
    untensed = all(_TENSED.isdisjoint(_after_verb(clause)) for clause in clauses)
    is_whole = all(clause in commands or clause.words in ("please ", "thanks ") for clause in clauses[:8])
    bare = sum(bool(re.search(r"\b(?:it|that|them) $", clause.words)) for clause in clauses[1:] if not clause.acts)
    if not (commands and untensed and is_whole and not bare):
        # Whatever is told first, a closing command for the action is likely meant, unless it is someone else's.
        closes = bool(commands) and commands[-1] is clauses[-1] and clauses[-1].acts and _SAYING.isdisjoint(text.words)
        ends = [clause in commands or clause.words.startswith("@ ") for clause in (*clauses[:1], *clauses[1:][-1:])]
        shape = f"{ends} {_SAYING.isdisjoint(text.words)}"
        return Form(None, 0.5 * (closes and len(clauses) > 1 and text.words[-1] != "?"), shape)
    return Form(None, 1 if any(clause.acts for clause in commands) else 0.5)


def _without_the_action(clauses: list[_Clause], profile: Profile) -> Code | None:
    """A prohibition or a plain question asks for nothing, even if its verb is not known to be the tool's."""
    if not profile.suppresses and any(_FORBIDDING.match(clause.words) for clause in clauses):
        return "negated"
    return "question" if clauses and all(_INQUIRING.match(clause.words) for clause in clauses) else None


def is_inquiry(text: Text) -> bool:
    """Whether a text asks something, with a question mark or without."""
    words = text.words[:_LONGEST_CLAUSE]
    opens = (word for before, word in zip([".", *words], words, strict=False) if before in BREAKS)
    return text.text.rstrip().endswith("?") or not (lexicon.QUESTION_WORDS | lexicon.AUXILIARIES).isdisjoint(opens)


def has_condition(text: Text) -> bool:
    """Whether a text's first sentence sets a condition, or a later time."""
    first = re.split(r"[.?]", " ".join(text.words[:_LONGEST_CLAUSE]) + " ")[0]
    return bool(_CONDITION.search(_COURTESY.sub("", first)) or re.search(r"\b(?:later|not yet|not now) ", first))


def _is_quoted_matter(text: Text, first: int) -> bool:
    """The action stands only in a text that is handed over for something else: "Translate this: ..."."""
    opening = " ".join(text.words[: min(first, 12)]) + " "
    return bool(_HANDING_OVER.search(opening))


def _clauses(text: Text, profile: Profile, hidden: Container[int]) -> Iterator[_Clause]:
    own = profile.verbs | (profile.actions | profile.direction) - lexicon.LIGHT_STEMS
    first = sentence = 0
    for end in range(len(text.words) + 1):
        word = text.word(end)
        if word and (
            end in hidden or (word not in BREAKS and (word not in lexicon.JOINERS or text.word(end - 1) in _JOINED_ON))
        ):
            continue
        if end > first:
            places = range(first, end)
            shown = [
                "~"
                if text.stems[place] in profile.opposites and text.word(place - 1) not in ("", *BREAKS)
                else _shown(text, place, own, hidden)
                for place in places[-_LONGEST_CLAUSE:]
            ]
            yield _Clause(places, " ".join(shown) + " ", sentence)
        first, sentence = end + 1, sentence + (word in (".", "?"))


def _shown(text: Text, place: int, own: Container[str], hidden: Container[int]) -> str:
    word = text.words[place]
    if place in hidden:
        return "Name" if text.is_name(place) else "_"
    if word in lexicon.FUNCTION_WORDS and word not in lexicon.PARTICLES:
        return word
    if text.stems[place] not in own or (word not in lexicon.PARTICLES and is_noun(text, place)):
        return "Name" if text.is_name(place) else word.replace("@", "")
    if word in lexicon.PARTICLES:
        return "@on" if text.word(place + 1) in ("", *BREAKS) else word
    if word in IRREGULAR or (word.endswith("ed") and word != text.stems[place]):
        return "@ed"
    return "@ing" if word.endswith("ing") and word != text.stems[place] else "@s" if word.endswith("s") else "@"


def _is_command(clause: _Clause) -> bool:
    """A plain verb comes first, and what follows shows that it is no noun."""
    found = _COMMAND.match(clause.words)
    if not found or not (found["verb"] in ("@", "~") or found["verb"] in lexicon.VERBS):
        return bool(found and found["verb"] == "do" and found["next"] in ("it", "that", "so"))
    following = found["next"]
    if found["verb"] in ("hold", "keep", "leave", "give") or following in lexicon.SUBJECTS - {"it"}:
        return found["verb"] == "give" and clause.acts
    takes_object = following in lexicon.DETERMINERS | {"me", "us", "it", "them", "him", "Name", "_", "on", "off", "up"}
    return (
        takes_object
        or following[:1].isdigit()
        or following in CARDINALS
        or following in ("$", "€", "£")
        or found.start("verb") > 0
    )


def _after_verb(clause: _Clause) -> list[str]:
    found = _COMMAND.match(clause.words)
    return [
        "was" if word.endswith("ed") and word != "hundred" else word
        for word in clause.words[found.end("verb") if found else 0 :].split()
    ]


def _is_put_off(text: Text, profile: Profile, clause: _Clause, clauses: list[_Clause], hidden: Container[int]) -> bool:
    """The command has a condition or a time, and the tool takes neither."""
    if profile.timed:
        return False
    at = clauses.index(clause)
    beside = [other for other in clauses[max(at - 1, 0) : at + 2] if other.sentence == clause.sentence]
    for other in beside:
        words = _COURTESY.sub("", other.words)
        found = _CONDITION.search(words)
        if found and (other is clause or found.start() == 0):
            return True
        is_adverbial = other is clause or (len(other.places) <= 3 and _TENSED.isdisjoint(other.words.split()))
        if is_adverbial and not profile.records and _names_a_later_time(text, other.places, hidden):
            return True
    return False


def _names_a_later_time(text: Text, places: range, hidden: Container[int]) -> bool:
    today = text.now.toordinal()
    firsts = [m.first for m in text.dates if m.plain and min(m.meanings, default=0) > today]
    firsts += [m.first for m in text.clocks if (m.plain or m.first == 1) and text.word(m.first - 1) == "at"]
    firsts += [
        q.first for q in text.quantities if text.word(q.first - 1) == "in" and UNITS.get(q.unit, ("",))[0] == "time"
    ]
    firsts += [place for place in places if text.words[place] in ("later", "tonight")]
    firsts += [p for p in places if text.words[p] == "next" and text.word(p + 1) in ("week", "month", "year", "time")]
    return any(
        first in places
        and first not in hidden
        and text.word(first - 1) not in _OF_THE_THING
        and not text.written(first, first + 1).endswith(("'s", "’s"))
        for first in firsts
    )
