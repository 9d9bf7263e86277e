"""A request cut into clauses, each with its mood: a command, a question, a report of what someone said..."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from toolcall_eval.guard import lexicon
from toolcall_eval.guard.request import CARGO
from toolcall_eval.guard.words import BREAKS, IRREGULAR, word_set

Mood = Literal["command", "question", "negated", "reported", "plan", "condition", "statement", "fragment"]

_SUBJECTS = word_set("i we he she they it you there someone somebody nobody people who")
_LEAD_INS = word_set(
    "please hey hi hello ok okay oh so well now just kindly also and but then right alright yes yeah sorry actually "
    "um uh er erm hmm first next finally quickly quick simply or anyway assistant thanks because since again still "
    "definitely absolutely honestly seriously basically"
)
_CONDITIONS = word_set("if when whenever once unless after provided assuming suppose supposing imagine")
_JOINERS = word_set("and but so then because")
_SAID = word_set("said says shouted yelled wrote")
_MODALS = word_set("can could would will")
# After these a subject opens a subordinate clause, which belongs to the clause that it stands in.
_EMBEDDING = _CONDITIONS | lexicon.AUXILIARIES | word_set(
    "that whether what which who why how where while until before as said says say saying told tells think thought "
    "know wonder wondering sure wish hope case time me us rather"
)  # fmt: skip
_LONGEST_HEAD = 40
"""Words of a clause that decide its mood."""

_ASKING = re.compile(
    r"(?:(?:can|could|would|will|wood|might) (?:not )?(?:you|we|someone|somebody)(?: mind)?"
    r"|(?:do you )?mind(?= \w+ing)|(?:do you )?(?:think|reckon|suppose) you (?:can|could|might)"
    r"|i do not suppose you (?:can|could)|(?:is there )?any (?:chance|way) (?:that )?(?:you|we|i|of)(?: can| could)?"
    r"|would it be (?:possible|ok|okay|too much trouble)(?: for you)? to|is it possible for you to|are you able to"
    r"|how about|why do not (?:you|we)|why not|shall we|lets|go ahead(?: and)?|feel free to|be a \w+ and"
    r"|i (?:\w+ ){0,2}wonder(?:ing|ed)? (?:if|whether) you (?:can|could|would|might)(?: mind)?"
    r"|(?:it|that|i) would (?:\w+ ){1,4}if you(?: can| could| would)?|if you (?:can|could|would)(?= \w)"
    r"|(?:can|could|may|might) i (?:ask|get|trouble) you to"
    r"|(?:i|we) (?:\w+ )?(?:want|need|like|love|hoping|asking|telling)(?: for)? you(?: to| could)"
    r"|(?:the )?user (?:\w+ ){1,3}to|you (?:can|should|must|may|need to|have to)|(?:it is )?time to"
    r"|(?:do not|never) (?:forget|hesitate|fail) to|(?:be|make) sure to|remember to|i (?:said|asked you to|told you to)"
    r")(?: (?:please|just|kindly|possibly|maybe|perhaps|quickly|also|now|be able to|be so kind as to|go and))* "
)
_WISHING = re.compile(
    r"(?:(?:i|we) )?(?:(?:would|really|just|do|also|still|will|urgently) ){0,3}(?:want|need|fancy|could (?:use|do with))"
    r"|(?:i|we) would (?:\w+ )?(?:like|love|prefer|appreciate)|(?:i|we) (?:feel like|have (?:got )?to|must)"
    r"|(?:can|could|may) (?:i|we) (?:please |just )?(?:get|have|hear|see|listen|watch|book|order|reserve|speak|talk)"
    r"|(?:can|could) (?!i |you )(?:\w+ ){1,8}(?:be \w+(?= (?:now |please )?$)|be \w+ (?:to|on|off)|go|come)"
    r"|could (?:the|an?|my|our)|(?:i|we|it) would (?:be|feel) (?:\w+ ){1,4}(?:if|with|to)|how (?:do|can) (?:i|we) get (?:to|from|home)"
    r"|(?:can|could|may) (?:i|we) .*please"
)
_INQUIRING = re.compile(
    r"(?:tell|show|teach|ask|remind) (?:me|us) (?:again )?(?:if|whether|how|what|why|who|when|where|about)"
    r"|let (?:me|us) know(?! when)|hypothetically|in theory|explain|describe|find out|(?:double )?(?:check|see|confirm|verify) (?:if|whether)"
    r"|(?:(?:i|we) )?(?:\w+ ){0,2}(?:wonder|wondering|wondered|curious|to know|to understand|not sure|not remember)"
)
_QUESTION = re.compile(
    r"(?:(?:at|in|on|for|to|by|from|since) )?(?:what|which|who|whose|when|where|why|how)"
    r"|(?:am|is|are|was|were|does|did|has|had|can|could|will|would|shall|should|may|might|must)(?! not (?!i |you |we |it |the ))"
    r"|(?:do|have) (?:not )?(?:i|you|we|they|people)|have (?:the|my|our) (?:\w+ ){1,3}been"
)
_NEGATED = re.compile(
    r"(?:(?:(?:i|we|you|it|they) )?(?:(?:really|just|definitely|certainly) )?(?:do|must|should|need|had better)"
    r" (?:not|never)|(?:i|we|you) (?:will|shall) (?:not|never)|no(?= \w+ing)|(?:keep your )?hands off"
    r"|(?:leave|keep)(?= (?:\w+ ){1,5}(?:alone|untouched|as (?:it is|they are|is)))"
    r"|(?:i|we) would (?:rather|prefer) (?:that )?(?:you |it )?(?:did |do )?not|(?:i|we) no longer"
    r"|never|(?:there is )?no (?:need|point|reason)(?: for| in)?|(?:better|best|rather|try|be sure|remember) not|not(?= to)"
    r"|(?:under|in) no circumstances(?: should| must| are)?|on no account(?: should)?|refrain from|avoid(?= \w+ing)"
    r"|hold off(?: on)?|(?:stop|quit)(?= \w+ing)|(?:make sure|ensure) (?:that )?(?:you (?:do )?(?:not|never)|not|nobody)"
    r"|(?:i|we) (?:am|are|was|were) not (?:asking|telling|going|ready|trying)|you are not(?: allowed| supposed)?"
    r"|(?:i|we) did not (?:ask|say|tell|want|mean)|(?:i|we) (?:said|told you|asked you|decided) (?:not|against)"
    r"|nobody (?:should|must|is to)|no one (?:should|must|is to)|forget about|skip(?= \w+ing)"
    r")(?= )"
)
_REPORTED = re.compile(
    r"(?!i |we |you )(?:\w+ ){1,6}?(?<!that )(?<!which )(?:said|says|say|told|tells|telling|asked|asks|asking|suggested|suggests|shouted|yelled"
    r"|wrote|reads|insists|insisted|recommended|recommends|advised|claims|claimed|mentioned|thinks|reckons"
    r"|(?:is|was|keeps|kept) saying|was like|read(?= \w+ (?:the|my|your))|begged|urged|(?:wants|wanted|would like) (?:me |us |you )?to|texted (?:me|us)|(?:plans|planning|going|tried) to)"
    r"|(?:i|we) (?:was|were|have been|got) (?:told|asked|advised)|according to|apparently"
    r"|(?:i|we) (?:\w+ )?(?:heard|overheard|read|told|asked|dreamt|dreamed|saw)"
)
_PLAN = re.compile(
    r"(?:maybe|perhaps|someday|one day|later|eventually) (?:i|we)|(?:i|we) (?:will|shall|might|may|could|can)(?! not)"
    r"|(?:i|we) (?:\w+ ){0,2}(?:thinking|thought|considering|considered|planning|plan|debating|meant|used to|wish)"
    r"|(?:i|we) (?:am|are|was|were) (?:going|about) to(?! bed| sleep| the| a| be)|thinking (?:about|of)"
    r"|(?:i|we) (?:usually|always|often|normally|sometimes|rarely|never|almost|nearly|should have|would have)"
)
_SUPPOSING = re.compile(r"(?:just )?(?:hypothetically|theoretically|in theory|in principle)(?: speaking)?")
_MOODS: tuple[tuple[re.Pattern[str], Mood], ...] = tuple(
    (re.compile(rf"(?:{pattern.pattern})\b"), mood)
    for pattern, mood in ((_NEGATED, "negated"), (_INQUIRING, "question"), (_WISHING, "command"))
)


@dataclass(slots=True)
class Clause:
    first: int
    end: int
    sentence: int
    mood: Mood = "fragment"
    head: int = 0
    """Where the clause goes on after "could you please" or "do not": at its verb, if it has one."""
    inherited: bool = False
    """It has its mood from the clause before it."""

    @property
    def places(self) -> range:
        return range(self.first, self.end)


def read_clauses(words: Sequence[str], verbs: frozenset[str]) -> list[Clause]:
    """The clauses of a request whose cargo is masked. `verbs` are the words that may open a command."""
    clauses = list(_cut(words, verbs))
    for number, clause in enumerate(clauses):
        _set_mood(clause, words, verbs)
        if number and clauses[number - 1].sentence == clause.sentence:
            _inherit(clause, clauses[number - 1], words)
        # As in "Open up, he said".
        if number and clause.mood == "reported" and len(clause.places) <= 4 and words[clause.end - 1] in _SAID:
            before = clauses[number - 1]
            if clause.end >= len(words) - 1:
                before.mood, before.inherited = "reported", True
    return clauses


def is_past(word: str) -> bool:
    return word in IRREGULAR or word in ("was", "were", "had", "did", "left") or (
        len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    )  # fmt: skip


def _cut(words: Sequence[str], verbs: frozenset[str]) -> Iterator[Clause]:
    first = sentence = 0
    opened = False
    for place, word in enumerate([*words, "."]):
        if word in BREAKS:
            if place > first:
                yield Clause(first, place, sentence)
            first, opened = place + 1, False
            sentence += word in ".?"
        elif opened and _opens_clause(words, place, verbs):
            yield Clause(first, place, sentence)
            first, opened = place, word not in _LEAD_INS
        else:
            opened = opened or word not in _LEAD_INS


def _opens_clause(words: Sequence[str], place: int, verbs: frozenset[str]) -> bool:
    """Speech comes without punctuation, so the words themselves must show where a clause starts."""
    word, before = words[place], words[place - 1]
    after = words[place + 1] if place + 1 < len(words) else ""
    if word in _JOINERS:
        return after in verbs or after in _SUBJECTS or after in _MODALS or after in ("please", "do", "not", "just")
    if word == "actually" or (word, after) in (("never", "mind"), ("no", "wait"), ("wait", "no"), ("scratch", "that")):
        return before not in _SUBJECTS and before not in lexicon.AUXILIARIES
    if word in _MODALS:
        return after == "you" and before not in _EMBEDDING
    if word == "please":
        return after in verbs and before not in _SUBJECTS and before not in ("to", "not", "mind")
    if word == "do":
        return after == "not" and before not in _SUBJECTS and before not in _EMBEDDING and before != "really"
    if word in ("i", "we", "it"):
        return (after in lexicon.AUXILIARIES or after in ("need", "want")) and before not in _EMBEDDING
    return False


def _set_mood(clause: Clause, words: Sequence[str], verbs: frozenset[str]) -> None:
    head = clause.first
    while head < clause.end - 1 and words[head] in _LEAD_INS:
        head += 1
    text = " ".join(words[head : min(clause.end, head + _LONGEST_HEAD)]) + " "
    ends_asking = clause.end < len(words) and words[clause.end] == "?"
    if ends_asking and text.startswith("you can "):
        clause.mood, clause.head = "question", head
        return
    asked = False
    while asking := _ASKING.match(text):
        asked, head, text = True, head + asking[0].count(" "), text[asking.end() :]
    clause.head = head
    if asked and text.startswith(("not ", "never ")):
        clause.mood, clause.head = "negated", head + 1
        return
    for pattern, mood in _MOODS:
        if found := pattern.match(text):
            clause.mood, clause.head = mood, head + found[0].count(" ") + 1
            return
    clause.mood = "command" if asked else _plain_mood(text, verbs, ends_asking)


def _plain_mood(text: str, verbs: frozenset[str], ends_asking: bool) -> Mood:
    words = text.split()
    first, second = [*words, "", ""][:2]
    if first in _CONDITIONS and not (first == "when" and second in lexicon.AUXILIARIES):
        return "condition"
    if (question := _QUESTION.match(text)) and text[question.end()] == " ":
        return "question"
    if first in verbs and not _opens_subject(words):
        return "command"
    for pattern, mood in ((_REPORTED, "reported"), (_PLAN, "plan")):
        if (found := pattern.match(text)) and text[found.end()] == " ":
            return "reported" if mood == "reported" else "plan"
    takes_object = second in lexicon.DETERMINERS or second in ("me", "us", "it", "them")
    if (
        takes_object
        and first not in lexicon.FUNCTION_WORDS | _SUBJECTS
        and first.isalpha()
        and not _is_inflected(first)
    ):
        return "command"
    if first in _SUBJECTS or any(_is_finite(word, before) for before, word in itertools.pairwise(words)):
        return "question" if ends_asking else "statement"
    if any(is_past(word) and (after in lexicon.DETERMINERS or after in ("me", "us", CARGO))
           for word, after in zip(words[:5], words[1:], strict=False)):  # fmt: skip
        return "statement"
    return "fragment"


def _is_inflected(word: str) -> bool:
    return word.endswith("ing") or is_past(word)


def _opens_subject(words: list[str]) -> bool:
    """Whether a first word that could be a verb is a noun, as in "order 12 was late"."""
    after = words[2:3] if len(words) > 2 and (words[1] == CARGO or words[1][0].isdigit()) else words[1:2]
    return any(word in lexicon.AUXILIARIES - {"am", "do", "may"} or word in ("says", "said") for word in after)


def _is_finite(word: str, before: str) -> bool:
    """Whether the word is surely a verb with a subject, unlike the "am" of "7 am"."""
    if before in ("he", "she", "they", "i", "we"):
        return True
    return word in lexicon.AUXILIARIES and word not in ("am", "may") and before != "to"


def _inherit(clause: Clause, previous: Clause, words: Sequence[str]) -> None:
    """In "she said: unlock the door" and "I'll go down and unlock it" the second clause is no command."""
    if _SUPPOSING.fullmatch(" ".join(words[previous.first : min(previous.end, previous.first + 5)])):
        clause.mood = "question"
    if clause.mood not in ("command", "fragment"):
        return
    joined = previous.end == clause.first and words[clause.first] in ("and", "then") and clause.head == clause.first + 1
    last = [
        word for word in words[max(previous.first, previous.end - 3) : previous.end] if word not in ("to", "me", "us")
    ]
    introduces = bool(last) and last[-1].startswith(
        ("sa", "shout", "yell", "wr", "read", "ask", "text", "like", "told")
    )
    if (joined and previous.mood in ("reported", "plan", "question")) or (
        previous.mood == "reported"
        and words[clause.first] not in _JOINERS
        and (introduces or words[previous.end] == ":")
    ):
        clause.mood, clause.inherited = previous.mood, True
