"""The words of a message that say what is wanted: those that are neither denied nor dictated."""

from __future__ import annotations

import itertools
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import BREAKS, stem, word_set

_BEFORE_A_VERB = (
    word_set("please just now kindly also hey hi ok okay yes actually quickly go ahead lets want need like to mind")
    | word_set("can could would will you we i")
    | lexicon.JOINERS
)
_SWITCHING = word_set("turn switch put flip flick power shut back leave keep crank bump it them")
_AFTER_PARTICLE = BREAKS | word_set("in please at to for now and again but then so by") | {""}
_WANTING = word_set("want wants need needs like leave keep let get have")
_OPENING_A_PHRASE = word_set("the a an my our your his their some any every each of")
_DIRECTIONS = lexicon.PARTICLES | {"next", "previous", "in", "out"}
_AFTER_A_VERB = lexicon.DETERMINERS | lexicon.PARTICLES | {"it", "them", "me"}
_PHRASAL = {
    (verb, particle): stem(meant)
    for meant, phrases in {
        "remove": "take off, take out, take down, cross off, knock off, throw out, throw away",
        "add": "put in, put into, put on, put down, stick in, stick on, throw in, pop in, jot down",
        "cancel": "call off, back out",
        "show": "pull up, bring up",
        "postpone": "push back, put off",
    }.items()
    for verb, particle in map(str.split, phrases.split(", "))
}
"""Verbs that mean little until their particle comes, which may be after the object."""
_AFTER_A_PHRASAL = lexicon.PREPOSITIONS - {"of"} | {particle for _, particle in _PHRASAL}
_ENDING = word_set("stop quit")
_NO_DENIAL = word_set("forget hesitate why worry mind")


@dataclass(frozen=True, slots=True)
class Clause:
    places: range
    head: int | None
    """Where its verb is, if it is a command."""
    denied: bool


@dataclass(frozen=True, slots=True)
class Wording:
    text: Text
    clauses: list[Clause]
    """Those that are not denied."""
    stems: frozenset[str]
    """Of every word but the dictated ones and the prepositions."""
    verbs: frozenset[str]
    """Of the words in those clauses that could be verbs or their particles."""
    unwanted: frozenset[str]
    """Of the words of a state that is to end: "don't leave it open", "I no longer need it"."""
    heads: list[int]
    shown: list[int]
    """The places that are not hidden."""
    fits: dict[str, Any] = field(default_factory=dict)
    """How it fits each tool, kept here by `Matcher.fit`."""


def read_wording(text: Text, verbs: Container[str], hidden: Container[int]) -> Wording:
    clauses = list(_clauses(text, verbs, hidden))
    standing = [clause for clause in clauses if not clause.denied]
    shown = [place for place in range(len(text.words)) if place not in hidden]
    counted = {place for place in shown if _counts(text, place)}
    acting: set[str] = set()
    unwanted: set[str] = set()
    for clause in clauses:
        words = text.words[clause.places.start : clause.places.stop]
        if clause.denied and not _WANTING.isdisjoint(words):
            unwanted.update(text.stems[place] for place in clause.places if place in counted)
        elif not clause.denied or not standing:
            # "I left it unlocked" tells of a state, and "I need it unlocked" asks for one.
            tells = clause.head is None and _WANTING.isdisjoint(words) and "be" not in words
            acting.update(
                text.stems[place]
                for place in clause.places
                if place in counted and (text.words[place] in _DIRECTIONS or not is_noun(text, place))
                if not (tells and _is_state(text, place, words))
            )
    heads = [clause.head for clause in standing if clause.head is not None]
    # As in "check out" for checkout.
    joined = {text.words[head] + text.word(head + 1) for head in heads if text.word(head + 1) in lexicon.PREPOSITIONS}
    for clause in standing:
        if (head := clause.head) is not None:
            joined.update(_phrasal(text, head, [place for place in clause.places if place not in hidden]))
            if text.words[head] in _ENDING and text.word(head + 1).endswith("ing") and head + 1 in counted:
                # To stop blocking is to unblock.
                acting.discard(text.stems[head + 1])
                unwanted.add(text.stems[head + 1])
    stems = frozenset(text.stems[place] for place in counted) | joined
    return Wording(text, standing, stems, frozenset(acting | joined), frozenset(unwanted), heads, shown)


def _phrasal(text: Text, head: int, places: list[int]) -> list[str]:
    after = (text.words[place] for place in places if place > head)
    particle = next((word for word in after if word in _AFTER_A_PHRASAL), "")
    return [_PHRASAL[key]] if (key := (text.words[head], particle)) in _PHRASAL else []


def _is_state(text: Text, place: int, clause: list[str]) -> bool:
    word = text.words[place]
    if word in lexicon.PARTICLES or word in ("open", "shut"):
        return not {"is", "are", "was", "were", "left"}.isdisjoint(clause)
    return word.endswith("ed") and word != text.stems[place] and "if" not in clause


def is_noun(text: Text, place: int) -> bool:
    """Whether a word stands in a noun phrase, as in "the 40 dollar refund", and takes no object itself."""
    if text.word(place - 1) in _OPENING_A_PHRASE:
        return True
    if text.word(place + 1) in _AFTER_A_VERB:
        return False
    for before in range(place - 1, max(place - 4, 0), -1):
        word = text.words[before]
        if word in lexicon.FUNCTION_WORDS or word in BREAKS or text.words[place].endswith(("ed", "ing")):
            return False
        if text.word(before - 1) in _OPENING_A_PHRASE:
            return True
    return False


def opens_with_unknown_verb(text: Text, verbs: Container[str]) -> bool:
    """As in "paint the door"."""
    is_known = text.word(0) in lexicon.FUNCTION_WORDS or text.word(0) in verbs
    return text.word(1) in lexicon.DETERMINERS and not is_known


def object_of(text: Text, head: int) -> list[int]:
    """The places of what a command's verb acts on."""
    first = head + 1 + (text.word(head + 1) in ("on", "off", "up", "down", "out"))
    while text.word(first) in lexicon.DETERMINERS and first < head + 5:
        first += 1
    places = range(first, min(first + 5, len(text.words)))
    return list(itertools.takewhile(lambda p: text.words[p] not in lexicon.NO_CONTENT, places))


def _counts(text: Text, place: int) -> bool:
    word = text.words[place]
    if word in ("in", "out"):
        return text.word(place + 1) in _AFTER_PARTICLE | {"of"} or text.word(place - 1) in ("me", "us")
    if word in lexicon.PARTICLES:
        if text.word(place - 1) in ("go", "come", "carry", "hang", "hold") and word == "on":
            return False
        return word == "off" or text.word(place - 1) in _SWITCHING or text.word(place + 1) in _AFTER_PARTICLE
    return word not in lexicon.NO_CONTENT


def _clauses(text: Text, verbs: Container[str], hidden: Container[int]) -> Iterator[Clause]:
    first = 0
    for end in range(len(text.words) + 1):
        word = text.word(end)
        if word and (end in hidden or (word not in BREAKS and word not in lexicon.JOINERS)):
            continue
        if end > first:
            words = [text.words[place] if place not in hidden else "_" for place in range(first, end)]
            opening = next((n for n, each in enumerate(words) if each not in _BEFORE_A_VERB), 0)
            asks = words[opening + 1 : opening + 2] == ["me"] and not lexicon.QUESTION_WORDS.isdisjoint(
                words[opening + 2 :][:1]
            )
            tells = words[:opening] in (["i"], ["we"]) or asks
            is_command = words[opening] in verbs and words[opening] not in lexicon.AUXILIARIES and not tells
            denied = not {"not", "never", "longer"}.isdisjoint(words[:5]) and _NO_DENIAL.isdisjoint(words)
            yield Clause(range(first, end), first + opening if is_command else None, denied)
        first = end + 1
