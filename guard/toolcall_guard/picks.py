"""Which item of a list a request points to, by its order or by a word of it: "the second one", "the yoga class"."""

from __future__ import annotations

import itertools
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from toolcall_guard.corrections import alike_codes, is_code
from toolcall_guard.evidence import Evidence, is_rejected
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CARDINALS, ORDINALS
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import BREAKS, word_set
from toolcall_guard.leaves import Leaf

_ENDS = {"former": 0, "top": 0, "last": -1, "latter": -1, "bottom": -1}
_NUMBERING = word_set("number option no")
_AFTER_AN_ORDINAL = lexicon.PREPOSITIONS - {"of"} | BREAKS | {"", "one", "please"}
_RECENT = 4
_LONGEST = 40


@dataclass(frozen=True, slots=True)
class Pick:
    places: list[int]
    """The request's words that point."""
    is_own: bool
    """They point to the item that gives the value."""


def read_pick(evidence: Evidence, leaf: Leaf) -> Pick | None:
    """None unless the value comes from a list that was just shown, and the request tells one item from the rest."""
    talk, given = evidence.talk, evidence.given[leaf]
    if talk.last in given and leaf not in evidence.loose:
        return None
    others = {
        p for other, at in evidence.given.items() if other is not leaf for each in at.get(talk.last, ()) for p in each
    }
    free = [place for place in range(min(len(talk.request.words), _LONGEST)) if place not in others]
    # A tool's result has more on each item than the assistant reads out.
    for turn in sorted(given, key=lambda turn: talk.turns[turn].role != "tool"):
        items = _items(evidence, leaf, turn) if turn >= talk.last - _RECENT else []
        own = {number for number, item in enumerate(items) for places in given[turn] if places[0] in item}
        if own and len(own) < len(items):
            pointers = _by_order(talk.request, free, len(items), leaf.profile.vocabulary)
            pointer = next(pointers, None) or _by_words(evidence, leaf, free, talk.turns[turn].text, items)
            if pointer:
                return Pick(pointer[1], pointer[0] in own)
    return None


def _items(evidence: Evidence, leaf: Leaf, turn: int) -> list[range]:
    said = evidence.talk.turns[turn]
    text, first = said.text, evidence.given[leaf][turn][0][0]
    sentences = _split(text, range(len(text.words)), ".?")
    if said.role != "assistant" or said.called:
        return sentences if said.role == "tool" else []
    sentence = next((each for each in sentences if first in each), range(0))
    words = text.words[sentence.start : sentence.stop]
    has_codes = is_code(leaf) and len(alike_codes(text.text, leaf.value)) > 1
    if not (has_codes or "or" in words or "which" in text.words):
        return []
    items = _split(text, sentence, ("or",) if words.count("or") > 1 else (",", "or", "and"))
    # A list of the call's own details offers no choice.
    return [] if sum(not evidence.used[turn].isdisjoint(item) for item in items) > 1 else items


def _split(text: Text, places: range, marks: Container[str]) -> list[range]:
    cuts = [places.start - 1, *(place for place in places if text.words[place] in marks), places.stop]
    return [range(a + 1, b) for a, b in itertools.pairwise(cuts) if not BREAKS.issuperset(text.words[a + 1 : b])]


def _by_order(request: Text, free: list[int], count: int, things: Container[str]) -> Iterator[tuple[int, list[int]]]:
    for place in free:
        word, before, after = request.words[place], request.word(place - 1), request.word(place + 1)
        digits = re.fullmatch(r"([1-9])(st|nd|rd|th)?", word)
        number = int(digits[1]) if digits else ORDINALS.get(word) or CARDINALS.get(word, 0)
        index = _ENDS[word] % count if word in _ENDS else 1 if (word, count) == ("middle", 3) else int(number) - 1
        if word in CARDINALS or word.isdigit():
            points = before in _NUMBERING or len(request.words) == 1
        else:
            is_whole = after in _AFTER_AN_ORDINAL or request.stems[place + 1] in things
            points = is_whole and (before in ("", "the", *BREAKS) or after == "one")
        if points and 0 <= index < count:
            yield index, [place, *[place - 1] * (before in _NUMBERING)]


def _by_words(
    evidence: Evidence, leaf: Leaf, free: list[int], text: Text, items: list[range]
) -> tuple[int, list[int]] | None:
    """The item that the request names first, by a word that no other item has."""
    request = evidence.talk.request
    stems = [frozenset(text.stems[item.start : item.stop]) for item in items]
    for place in free:
        root = request.stems[place]
        if request.words[place] in lexicon.NO_CONTENT or root in leaf.profile.described | leaf.profile.actions:
            continue
        having = [number for number, words in enumerate(stems) if root in words]
        if len(having) == 1 and len(root) > 1 and not is_rejected(request, [place]):
            return having[0], [other for other in free if request.stems[other] in stems[having[0]] - BREAKS]
    return None
