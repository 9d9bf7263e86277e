"""Whether a number that the user did say is meant as the field's value."""

from __future__ import annotations

from toolcall_guard.evidence import Evidence
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CURRENCIES, UNITS
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import LOWERING, Places
from toolcall_guard.language.words import stem, word_set
from toolcall_guard.leaves import MONEY, Leaf

_NEVER_NEGATIVE = word_set("amount quantity count copies replicas size volume brightness duration")
_DIFFERENCES = word_set("delta offset change step adjustment by")
_MOVING = LOWERING | word_set("up raise increase higher warmer louder brighter")
_SCALES = (
    (word_set("celsius centigrade"), word_set("fahrenheit")),
    (word_set("kg kilos kilograms"), word_set("lb lbs pounds")),
)
"""Pairs of units that measure one thing, and that a model may fail to convert."""


def amount_fault(evidence: Evidence, leaf: Leaf, turn: int) -> str | None:
    text = evidence.talk.turns[turn].text
    if leaf.kind != "number" or "id" in leaf.field.words:
        return None
    is_directed = any(other.kind in ("member", "flag") for other in evidence.leaves if other.call == leaf.call)
    faults = [
        _other_role(evidence, turn, leaf, places)
        or _other_unit(text, leaf, places)
        or _sign(text, leaf, places, is_directed)
        for places in evidence.given[leaf][turn]
    ]
    return faults[0] if all(faults) else None


def _other_role(evidence: Evidence, turn: int, leaf: Leaf, places: Places) -> str | None:
    text = evidence.talk.turns[turn].text
    first, end = places[0], places[-1] + 1
    if text.words[max(first - 2, 0) : first] == ["out", "of"] and not _is_taken(evidence, turn, first - 3):
        return "is the top of the scale"
    target = next(
        (q for q in text.quantities if q.plain and text.word(q.first - 1) == "to" and 0 < q.first - end < 3), None
    )
    if text.word(first - 1) == "from" and target and evidence.is_free(turn, target.places) and not leaf.field.role:
        return "is the old value"
    counted = text.word(end)
    is_thing = counted.isalpha() and counted.endswith("s") and counted not in lexicon.FUNCTION_WORDS | CURRENCIES
    if leaf.field.stems & MONEY and is_thing and text.word(first - 1) == "the" and counted not in UNITS:
        return f"counts {counted}"
    return None


def _is_taken(evidence: Evidence, turn: int, place: int) -> bool:
    text = evidence.talk.turns[turn].text
    return place in evidence.used[turn] or not any(place in quantity.places for quantity in text.quantities)


def _other_unit(text: Text, leaf: Leaf, places: Places) -> str | None:
    after = text.words[places[-1] + 1 : places[-1] + 3]
    own = {*leaf.field.words, *leaf.field.described}
    for pair in _SCALES:
        for wanted, other in (pair, pair[::-1]):
            if own & wanted and not own & other and (said := other.intersection(after)):
                return f"is in {min(said)}"
    in_cents = after[:1] in (["cents"], ["pence"]) and leaf.field.unit not in ("cents", "pence")
    return f"is in {after[0]}" if in_cents and len(places) == 1 and str(leaf.value).split(".")[0] != "0" else None


def _sign(text: Text, leaf: Leaf, places: Places, is_directed: bool) -> str | None:
    """Bounds and signs that a schema often leaves unsaid. `is_directed`: another value may say up or down."""
    if isinstance(leaf.value, str):
        return None
    field, profile, lead = leaf.field, leaf.profile, text.word(places[0] - 1)
    two_way = bool(lexicon.allies("increas") & profile.described and lexicon.allies("decreas") & profile.described)
    is_difference = two_way or not _DIFFERENCES.isdisjoint(field.words) or "negativ" in field.described
    if leaf.value < 0:
        counts = _NEVER_NEGATIVE.intersection(field.words) or (field.words and field.words[-1] in UNITS)
        return "is negative" if counts and not is_difference and field.node.minimum is None else None
    if not is_difference:
        is_step = lead == "by" and "set" in profile.verbs and not _MOVING.isdisjoint(text.words)
        return "is a step, and the tool sets a level" if is_step else None
    lowers = [word for word in text.words if word in LOWERING and stem(word) not in profile.name]
    may_be_negative = field.node.minimum is None or field.node.minimum < 0
    if may_be_negative and lowers and not is_directed and lead != "to" and leaf.value:
        return f'raises what the request says "{lowers[0]}" of'
    return None
