"""Whether two values of a call stand in each other's fields, by the words beside them and by their shapes."""

from __future__ import annotations

import functools
import itertools

from toolcall_guard.corrections import is_code
from toolcall_guard.evidence import Evidence
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CURRENCIES
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places
from toolcall_guard.language.words import name_words, plain_words, stem, stem_set, word_set
from toolcall_guard.leaves import MONEY, Field, Leaf, fields_of
from toolcall_guard.placement import DICTATING
from toolcall_guard.profiles import Profile

_DIRECTIONS = {"to": "to", "into": "to", "onto": "to", "from": "from"}
_ROLES = {"source": "from", "target": "to"}
_LINKS = lexicon.DETERMINERS | word_set("of number no")
_IDS = stem_set("id sku")
_MOST_VALUES = 8


def swapped_with(evidence: Evidence, leaf: Leaf, turn: int) -> Leaf | None:
    """Another value of the call, if both would fit better in each other's place."""
    text = evidence.talk.turns[turn].text
    given = {
        other: evidence.given[other][turn]
        for other in evidence.leaves[:_MOST_VALUES]
        if other.call == leaf.call and other.kind in ("text", "number") and turn in evidence.given[other]
    }

    def fit(field: Field, value: Leaf) -> int:
        return _shape_fit(field, value) + max(_marks(text, field, leaf.profile, places) for places in given[value])

    def gain(other: Leaf) -> int:
        return fit(leaf.field, other) + fit(other.field, leaf) - fit(leaf.field, leaf) - fit(other.field, other)

    peers = (other for other in given if leaf in given and other.field.key != leaf.field.key)
    return next((other for other in peers if other.kind == leaf.kind and gain(other) > 0), None)


def reversed_role(text: Text, leaf: Leaf, options: list[Places]) -> str | None:
    """A source that is given after "to", or a target that is given after "from"."""
    if not leaf.field.role or leaf.kind in ("flag", "number"):
        return None
    leads = {_direction_before(text, leaf.field, places) for places in options}
    if len(leads) > 1 or leads <= {"", _ROLES[leaf.field.role]}:
        return None
    rivals = [field for field in fields_of(leaf.profile) if field.role != leaf.field.role]
    has_rival = any(f.role or (f.node.enum is not None and f.node.enum == leaf.field.node.enum) for f in rivals)
    return f'comes after "{min(leads)}" in the request' if has_rival else None


def _direction_before(text: Text, field: Field, places: Places) -> str:
    """It may come before the field's noun, as in "to table 6"."""
    place = places[0] - 1
    place -= place > 0 and text.stems[place] in field.stems
    place -= text.word(place) in lexicon.DETERMINERS
    return _DIRECTIONS.get(text.word(place), "")


def _marks(text: Text, field: Field, profile: Profile, places: Places) -> int:
    """How much the words beside a value speak for a field."""
    if field.prose:
        # Its noun tells nothing: "the subject of X" and "text X" name something else.
        return 2 * (places[0] in text.quoted or text.word(places[0] - 1) in DICTATING)
    before = places[0] - 1
    before -= text.word(before) in _LINKS
    nouns, after = field.stems - profile.name or field.stems - profile.verbs, text.word(places[-1] + 1)
    is_named = before > 0 and text.stems[before] in nouns
    is_money = bool(field.stems & MONEY) and not CURRENCIES.isdisjoint((text.word(before), after))
    direction = _direction_of(field, profile)
    is_directed = bool(direction) and _direction_before(text, field, places) == direction
    return 2 * is_named + 2 * is_money + (stem(after) in nouns) + is_directed


@functools.lru_cache(maxsize=4096)
def _direction_of(field: Field, profile: Profile) -> str:
    """A tool that adds a user to a group takes its group after "to"."""
    if field.role:
        return _ROLES[field.role]
    for words in (name_words(profile.tool.name), plain_words(profile.summary)):
        said = [word for word in words if word not in lexicon.DETERMINERS]
        for before, word in itertools.pairwise(said):
            if before in _DIRECTIONS and stem(word) in field.stems:
                return _DIRECTIONS[before]
    return ""


def _shape_fit(field: Field, value: Leaf) -> int:
    if field.node.format == "email" or field.words[-1:] == ("email",):
        return 4 * ("@" in str(value.value))
    return 4 * (value.kind == "text" and bool(field.stems & _IDS) and is_code(value))
