"""Whether a value from an earlier turn still stands."""

from __future__ import annotations

import re
from collections.abc import Iterator

from toolcall_guard.evidence import MONTH_WORDS, Evidence
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import UNITS
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places
from toolcall_guard.leaves import Leaf


def replaced_by(evidence: Evidence, leaf: Leaf, approved: bool) -> str | None:
    """The words of a later turn that give the field another value. `approved`: the request says yes to a proposal."""
    talk, source = evidence.talk, next(iter(evidence.given[leaf]))
    peers = [other for other in evidence.leaves if other is not leaf and _kind(other) == _kind(leaf)]
    # Before that, an unused value may be an old one of another field.
    settled = max((next(iter(evidence.given[other]), 0) for other in peers), default=0)
    for turn in range(talk.last, source, -1):
        is_proposal = approved and turn == talk.last - 1 and not leaf.profile.reads
        if not is_proposal and (talk.turns[turn].role != "user" or turn < min(settled, talk.last)):
            continue
        text = talk.turns[turn].text
        for places in _rivals(evidence, leaf, turn, is_proposal):
            if evidence.is_free(turn, places):
                return text.written(places[0], places[-1] + 1)
    return None


def _kind(leaf: Leaf) -> object:
    if leaf.kind == "member":
        return tuple((leaf.field.node.enum or [])[:8])
    return _shape(leaf.value) if leaf.kind == "text" and is_code(leaf) else leaf.kind


def is_code(leaf: Leaf) -> bool:
    """An id, a path or an address, as opposed to words."""
    return isinstance(leaf.value, str) and " " not in leaf.value and bool(re.search(r"\d|\w[./@_]\w", leaf.value))


def _shape(value: str) -> str:
    if "@" in value:
        return r"[\w.+-]+@[\w.-]*\w"
    if not any(letter.isdigit() for letter in value) or re.search(r"\.[a-z]|/", value):
        return r"[\w/~-]+(?:[./][\w-]+)+"
    parts = re.findall(r"[^\W_]+|.", value)
    if len(parts) == 1 and value.isdigit():
        return r"\d+"
    with_digit = r"(?=[^\W_]*\d)[^\W_]+" if len(parts) > 1 else r"(?=[^\W_]*\d)(?=\d*[^\W\d_])[^\W_]+"
    return "".join(
        r"[^\W\d_]+" if part.isalpha() else with_digit if part.isalnum() else re.escape(part) for part in parts
    )


def alike_codes(text: str, value: str) -> list[str]:
    """The codes in a text that have the value's shape, in order."""
    return list(dict.fromkeys(re.findall(rf"(?<![\w.@/+~-]){_shape(value[:80])}(?![\w-])", text)))


def _rivals(evidence: Evidence, leaf: Leaf, turn: int, is_proposal: bool) -> Iterator[Places]:
    text, field = evidence.talk.turns[turn].text, leaf.field
    if leaf.kind in ("date", "moment"):
        yield from (mention.places for mention in text.dates if mention.plain)
    if leaf.kind in ("clock", "moment"):
        yield from (mention.places for mention in text.clocks if mention.plain)
    elif leaf.kind == "member":
        yield from (span for spans in evidence.named(turn, leaf.call)[field.node].values() for span in spans)
    elif leaf.kind == "number":
        for quantity in evidence.amounts(turn, field, leaf.profile):
            is_part = not text.spans(text.words[quantity.first]) or text.is_name(quantity.end)
            fits = UNITS.get(quantity.unit, ("",))[0] == UNITS.get(field.unit or "", ("",))[0]
            fits = fits and (len(str(leaf.value)) < 5 or not isinstance(leaf.value, str) or quantity.value > 999)
            if quantity.plain and fits and not is_part and not (is_proposal and _is_price(text, quantity.first, leaf)):
                yield quantity.places
    elif leaf.kind == "text" and is_code(leaf):
        yield from (span for code in alike_codes(text.text, leaf.value)[:8] for span in text.spans(code))
    elif leaf.kind == "text" and str(leaf.value)[:1].isupper() and not field.prose:
        yield from _names(text, leaf)


def _is_price(text: Text, place: int, leaf: Leaf) -> bool:
    return text.word(place - 1) in ("$", "€", "£") and leaf.field.described.isdisjoint(("amount", "pric", "money"))


def _names(text: Text, leaf: Leaf) -> Iterator[Places]:
    timed = {place for mention in (*text.dates, *text.clocks) for place in range(mention.first - 2, mention.end + 2)}
    timed.update(place for place, word in enumerate(text.words) if word in MONTH_WORDS)
    run: list[int] = []
    for place in range(len(text.words) + 1):
        word = text.word(place)
        if text.is_name(place) and word not in lexicon.FUNCTION_WORDS and word.isalpha() and place not in timed:
            run.append(place)
        elif run:
            # In "Perth, Scotland" the second name only places the first.
            places_it = text.word(run[0] - 1) == "," and text.is_name(run[0] - 2)
            if not places_it and leaf.profile.vocabulary.isdisjoint(text.stems[each] for each in run):
                yield run
            run = []
