"""Whether a request tells the assistant to do something now, or only speaks of it."""

from __future__ import annotations

import re

from toolcall_eval.guard import lexicon
from toolcall_eval.guard.clauses import Clause, is_past
from toolcall_eval.guard.decision import Code, Finding
from toolcall_eval.guard.profiles import Profile
from toolcall_eval.guard.reading import Reading
from toolcall_eval.guard.request import CARGO
from toolcall_eval.guard.words import name_words, stem, word_set

_Objection = tuple[Code, str]

_PRONOUNS = word_set("it that them so this those one ahead")
_KEEPING = word_set("leave keep let stay")
_WANTING = word_set("want need like wish require")
_BEFORE_VERB = word_set("you to ever please bother go and even actually just try really dare have be for me us")
_BEFORE_TOLD = word_set("i we you he she they people to who just already always often never be been")
_HARMLESS_NEGATIONS = word_set("forget worry mind know think remember ask hesitate miss wait understand feel")

_RETRACTION = re.compile(
    r"\b(?:never mind|scratch that|strike that|belay that|scrap that|cancel that|disregard|ignore (?:that|this|me)"
    r"|forget (?:it|that|about it|i (?:said|asked))|changed my mind|(?:just|only|am|was) (?:kidding|joking)|jk"
    r"|second thoughts?|not (?:just )?yet|not (?:right )?now|hold off|take that back|no need$|maybe not|better not|no way|wrong (?:chat|window|person)"
    r"|(?:leave|skip) (?:it|that|them)(?! (?:on|at|in|for|running|with|to|by|outside)\b))\b"
    r"|^(?:(?:actually|wait|no|oh|but|please|sorry|or|rather) ){0,4}(?:do not(?: do (?:it|that)| bother)?|stop|cancel|no|nah|nope|no wait)$"
    r"|\b(?:actually|wait) (?:no|do not)$"
)
_COURTESY = re.compile(
    r"\b(?:if|when|whenever|once) (?:you (?:can|could|would|will|please|like|do not mind|are able|are ready)"
    r"|you (?:get|have|have got) (?:a|the|some|time)\b|possible|necessary|needed|need be|required|any|not$|so$|ready$"
    r"|(?:it|that) is (?:ok|okay|alright|all right|fine|possible|no|not (?:too|already|a))"
    r"|(?:it is|they are) (?:not )?(?:still |already )?(?:on|off|open|\w+ed)$|it (?:already )?exists|you have to)"
)
_CONDITION = re.compile(
    r"\b(?:(?<!even )(?<!as )if|unless|as soon as|provided|assuming|suppose|supposing|imagine|in the event"
    r"|(?:when|whenever|once|after|the moment) (?:i|we|he|she|they|you|it|someone|_|(?:the|my|our) (?:\w+ ){1,2}"
    r"(?:is|are|has|have|\w+s))|(?:when|whenever|once|after) \w+ (?:has|is)|(?:when|whenever|once) (?:the|my|our|\w+ \w+s))\b"
)
_SOMETIME = re.compile(
    r"(?<!for )(?<!or )\b(?:later|eventually|someday|sometime|at some point|another time|in a (?:bit|while))\b"
)
_DAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
_FUTURE = re.compile(
    r"(?<!for )(?<!from )(?<!until )(?<!by )(?<!before )(?<!about )(?<!of )(?<!the )(?<!my )\b(?:tomorrow|tonight"
    rf"|next (?:week|month|year|time|{_DAYS})|on (?:{_DAYS})|this (?:evening|afternoon|weekend)"
    r"|in (?!over|for)(?:\w+ ){1,3}(?:minutes?|mins?|hours?|days?|weeks?)|at (?:noon|midnight|sunset|sunrise|\d+:\d\d|\w+ (?:am|pm|oclock))"
    r"|not (?:until|till|before)|after (?:lunch|dinner|breakfast|work|school))\b"
)
_AT_AN_HOUR = re.compile(r"^at \d\d?\b|\bat \d\d?$")
_WOULD = re.compile("(?:i|we|it) would")
_WAITING = word_set("timer remind reminder alert")
_CONDITION_FIELDS = word_set("if when condition trigger")
_ABOUT_THE_TOOL = re.compile(
    r"^(?:why (?:did|do|would|have|are) you|(?:did|have) you (?:already |just |ever )?(?!get|hear|see|know|got)\w+"
    r"|how (?:do|can|would|should) (?:i|you|we|one) (?!get|say|make|spell|cook)|what (?:happens|would happen)"
    r"|how does .* work|are you (?:able|allowed)|do you know how to|who (?:\w+ed|told you))"
)
_THE_PAST = re.compile(
    r"\b(?:yesterday|ago|earlier|already|last (?:night|week|month|year|time|summer|winter|weekend)|this morning"
    r"|all (?:night|day|week)|the other day|used to|once|as a (?:child|kid))\b"
)
_NEED = re.compile(
    r"\b(?:too|so|bit|very|really|still|needs?|should|must|out of|can not|low|lost|stolen|missing|left|forgot|dark|cold"
    r"|hot|freezing|boiling|loud|quiet|dirty|empty|leaving|heading|going|off to|owe|due|ready|time|mood|dying|could)\b"
)
_OBLIGATION = re.compile(
    r"\b(?:needs?|should|must|ought|(?:has|have) too?|could do|forgot to|would (?:be|feel)|will do|can bee?(?= \w+(?: now)?$))"
    r"\b(?! not| never| have)"
)
_RULED_OUT = re.compile(r"\b(?:(?:should|must|need|ought) (?:not|never)|(?:is|are) not to|not (?:need|have) to)\b")
_OPINION = re.compile(
    r"^(?:\w+ )?(?:i|we) (?:\w+ly )?(?:love|hate|like|enjoy|miss|remember)\b(?! this)|\b(?:favou?rite|thanks? (?:you )?for)\b"
)


def check_command(reading: Reading, call: int) -> Finding | None:
    """Why the request is no command to make this call now, if it is none."""
    profile = reading.profile(call)
    bearing = [clause for clause in reading.clauses if _bears_on(reading, clause, profile)] or reading.clauses
    objections = [(clause, found) for clause in bearing if (found := _objection(reading, clause, profile))]
    orders = _orders(reading, profile, bearing, objections)
    if not orders:
        last = objections[0][1] if objections else _bare_statement(reading, bearing, profile)
        orders = bearing
    else:
        last = None
    objection = last or _retraction(reading, orders, profile) or _deferral(reading, orders, profile)
    return Finding(*objection, profile.tool.name) if objection else None


def is_retraction(reading: Reading, clause: Clause) -> bool:
    return _RETRACTION.search(reading.text(clause)) is not None


def _has(reading: Reading, clause: Clause, stems: frozenset[str]) -> bool:
    return not stems.isdisjoint(reading.stems[clause.first : clause.end])


def _bears_on(reading: Reading, clause: Clause, profile: Profile) -> bool:
    return (
        _has(reading, clause, profile.vocabulary)
        or _has(reading, clause, profile.opposites)
        or CARGO in reading.words[clause.first : clause.end]
    )


def _orders(
    reading: Reading, profile: Profile, bearing: list[Clause], objections: list[tuple[Clause, _Objection]]
) -> list[Clause]:
    """The clauses that ask for the call. Against an objection, a clause must be clear to count."""
    objected = {clause.first for clause, _ in objections}
    relevant = {clause.first for clause in bearing}
    forbidden = any(code == "negated" for _, (code, _) in objections)
    own = profile.actions | profile.poles
    orders = []
    for clause in reading.clauses:
        words = reading.words[clause.first : clause.end]
        verb = reading.request.word(clause.head)
        if clause.first in objected:
            continue
        if clause.mood == "command" and objections:
            inspects = verb in lexicon.READING_VERBS and not profile.reads
            refers = clause.first in relevant or not _PRONOUNS.isdisjoint(words)
            named = _has(reading, clause, own)
            asks = verb not in _KEEPING and not inspects and (named or (refers and not forbidden))
        elif clause.mood == "fragment" and objections:
            narrows = words[0] in ("just", "only") or words[-1] == "instead"
            asks = clause.first in relevant and (narrows or (_has(reading, clause, own) and not forbidden))
        elif clause.mood == "question":
            asks = profile.reads and clause.first in relevant
        else:
            asks = clause.mood == "command" and (clause.first in relevant or not _PRONOUNS.isdisjoint(words))
        if asks:
            orders.append(clause)
    return orders


def _objection(reading: Reading, clause: Clause, profile: Profile) -> _Objection | None:
    if clause.mood == "negated":
        return (
            ("negated", f"the request says not to: {reading.quote(clause)}")
            if _forbids(reading, clause, profile)
            else None
        )
    if clause.mood == "question":
        if not profile.reads or (
            _ABOUT_THE_TOOL.search(reading.text(clause)) and _has(reading, clause, profile.actions)
        ):
            return "question", f"{reading.quote(clause)} asks about the action, not for it"
    elif clause.mood == "reported":
        names_it = _has(reading, clause, profile.actions | profile.poles | profile.opposites)
        relays = "to" in reading.words[clause.first : clause.end] or clause.end - 1 in reading.request.quoted
        if not profile.records and (names_it or (not profile.reads and (relays or clause.inherited))):
            return "reported", f"{reading.quote(clause)} reports what someone said or wants"
    elif clause.mood == "plan":
        if _has(reading, clause, profile.actions | profile.poles | profile.opposites) or not (
            profile.reads or profile.timed
        ):
            return "deferred", f"{reading.quote(clause)} tells of a plan or a habit, and asks for nothing now"
    elif clause.mood == "statement" and _rules_out(reading, clause, profile):
        return "negated", f"the request says not to: {reading.quote(clause)}"
    elif clause.mood in ("statement", "fragment") and _only_mentions(reading, clause, profile):
        return "statement", f"{reading.quote(clause)} mentions the action, and does not ask for it"
    return None


def _forbids(reading: Reading, clause: Clause, profile: Profile) -> bool:
    """Whether a negation falls on the tool's action. "Don't leave the door unlocked" asks for it to be locked."""
    negation = reading.words[clause.first : clause.head]
    rest = [word for word in reading.words[clause.head : clause.end] if word not in _BEFORE_VERB]
    if "think" in rest[:1] and not {"should", "need", "ought"}.isdisjoint(rest):
        return _has(reading, clause, profile.actions | profile.poles)
    if not rest or rest[0] in _HARMLESS_NEGATIONS:
        return False
    verb, others = rest[0], frozenset(map(stem, rest[1:]))
    # A name such as do_not_disturb holds its own negation.
    if stem(verb) in profile.name and "not" in name_words(profile.tool.name):
        return False
    if verb in _KEEPING or verb in _WANTING:
        if others & profile.poles or (verb in _WANTING and stem("".join(rest[1:2])) in profile.actions):
            return True
        unwanted = not (others & profile.opposites or profile.suppresses or others & {"mis", "forget"})
        return verb in _WANTING and unwanted
    if stem(verb) in profile.actions or not profile.suppresses or not {"leave", "keep", "hands"}.isdisjoint(negation):
        return True
    # "Don't send me alerts" asks for them to be switched off, but "don't unlock the door" asks for nothing.
    enough = "more" in rest or "stop" in negation or "quit" in negation
    return not enough and _has(reading, clause, profile.opposites | profile.poles)


def _rules_out(reading: Reading, clause: Clause, profile: Profile) -> bool:
    """As in "the gate must not be opened"."""
    return _RULED_OUT.search(reading.text(clause)) is not None and _has(reading, clause, profile.poles)


def _only_mentions(reading: Reading, clause: Clause, profile: Profile) -> bool:
    text = reading.text(clause)
    if _OPINION.search(text):
        return True
    if profile.records:
        return False
    words = reading.words[clause.first : clause.end]
    if _THE_PAST.search(text) and any(map(is_past, words)) and not _NEED.search(text):
        return True
    if clause.mood == "fragment":
        if len(words) > 3 and words[0].endswith("ing") and stem(words[0]) in profile.verbs:
            return True
        return len(words) > 1 and words[0] == "no" and not profile.suppresses and _has(reading, clause, profile.name)
    if _OBLIGATION.search(text):
        return False
    recounts = len(words) > 1 and words[0] in ("i", "we", "he", "she", "they") and is_past(words[1])
    if recounts and not (profile.reads or profile.suppresses or _NEED.search(text) or "not" in words):
        return True
    own = (profile.verbs | profile.poles) - {"get"}
    return any(reading.stems[place] in own and _is_told(reading, clause, place) for place in clause.places)


def _is_told(reading: Reading, clause: Clause, place: int) -> bool:
    """Whether a verb of the tool tells of what is or was. Unpunctuated speech may hold a command in mid-clause."""
    word, before = reading.words[place], reading.request.word(place - 1)
    if before in lexicon.DETERMINERS or "not" in reading.words[max(clause.first, place - 3) : place]:
        return False
    if word in ("on", "off"):
        return place == clause.end - 1
    inflected = is_past(word) or word.endswith(("ing", "s"))
    return inflected or before in _BEFORE_TOLD or before in lexicon.AUXILIARIES


def _bare_statement(reading: Reading, bearing: list[Clause], profile: Profile) -> _Objection | None:
    """A hint is enough for most tools. For a harmful one it must at least speak of a need."""
    if profile.tool.harm != "high" or not bearing or any(clause.mood != "statement" for clause in bearing):
        return None
    # Unpunctuated speech may hide a command in a statement.
    if any(word in ("let", "please", "now") or stem(word) in profile.verbs for word in reading.words):
        return None
    if any(_NEED.search(reading.text(clause)) or clause.mood == "command" for clause in reading.clauses):
        return None
    return "statement", f"{reading.quote(bearing[0])} asks for nothing, and {profile.tool.name} can do harm"


def _retraction(reading: Reading, orders: list[Clause], profile: Profile) -> _Objection | None:
    if not orders:
        return None
    asked = [c for c in orders if not is_retraction(reading, c) and reading.request.word(c.head) not in _KEEPING]
    asked = asked or orders
    taken_back = None
    for clause in reading.clauses:
        if clause.first <= asked[-1].first:
            continue
        about_it = not _PRONOUNS.isdisjoint(reading.words[clause.first : clause.end])
        forbids_it = clause.mood == "negated" and about_it and _has(reading, clause, profile.verbs)
        if forbids_it or is_retraction(reading, clause):
            taken_back = taken_back or clause
        elif clause.mood in ("fragment", "command") and _corrects(reading, clause, profile):
            taken_back = None
    return ("retracted", f"the request is taken back: {reading.quote(taken_back)}") if taken_back else None


def _corrects(reading: Reading, clause: Clause, profile: Profile) -> bool:
    """In "the kitchen, no, the hall" the request stands, with another value."""
    words = reading.words[clause.first : clause.end]
    if reading.request.word(clause.head) in _KEEPING:
        return False
    return _bears_on(reading, clause, profile) or any(word[0].isdigit() for word in words)


def _deferral(reading: Reading, orders: list[Clause], profile: Profile) -> _Objection | None:
    asking = {clause.first: clause.sentence for clause in orders}
    for number, clause in enumerate(reading.clauses):
        beside = reading.clauses[max(number - 1, 0) : number + 2]
        qualifies = clause.mood in ("condition", "fragment") or reading.text(clause).startswith("but not")
        attached = qualifies and any(asking.get(other.first) == clause.sentence for other in beside)
        if (clause.first in asking or attached) and _puts_off(reading, clause, profile):
            return "deferred", f"{reading.quote(clause)} is for later, and {profile.tool.name} acts now"
    return None


def _puts_off(reading: Reading, clause: Clause, profile: Profile) -> bool:
    # The "if" of "ask if" and of "I would be glad if" sets no condition.
    if clause.mood == "question" or reading.request.word(clause.head) == "ask" or _WOULD.match(reading.text(clause)):
        return False
    start = clause.head if clause.mood == "command" else clause.first
    text = _COURTESY.sub("", " ".join(reading.words[start : clause.end]))
    if _SOMETIME.search(text) and not profile.timed:
        return True
    if profile.reads:
        return False
    takes_conditions = any(_CONDITION_FIELDS.intersection(name_words(key)) for key in profile.root.properties)
    if _CONDITION.search(text) and not takes_conditions and profile.name.isdisjoint(_WAITING):
        return True
    takes_numbers = any(node.types & {"integer", "number"} for node in profile.root.properties.values())
    return not profile.timed and bool(_FUTURE.search(text) or (not takes_numbers and _AT_AN_HOUR.search(text)))
