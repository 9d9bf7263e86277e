"""The kinds of thing that a field of free text takes, by its name and description, in the tagger's terms."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from toolcall_guard.language.words import name_words, plain_words, stem, stem_set
from toolcall_guard.leaves import Field
from toolcall_guard.profiles import Profile

_NOUNS = {
    "person": "artist author writer singer musician performer band composer director actor contact person sender",
    "work": "song track album book movie film podcast audiobook game work",
    "list": "playlist list",
    "city": "city town",
    "state": "state province",
    "country": "country nation",
    "city state country venue room": "location place destination origin region area",
    "venue": "restaurant hotel cinema theater theatre store shop business venue landmark poi",
    "service": "service app application platform",
    "station": "station outlet",
    "genre": "genre",
    "cuisine": "cuisine",
    "goods cuisine": "food dish ingredient product",
    "room": "room",
    "device": "device appliance",
    "time": "date time day",
    "year": "year decade",
    "number": "rating score",
}
_KINDS = {noun: frozenset(kinds.split()) for kinds, nouns in _NOUNS.items() for noun in stem_set(nouns)}
_SORTS = {"work": "medium", "venue": "venue_type"}
"""What the type of such a thing is."""
_SORTING = stem_set("type kind category format")
_NAMING = stem_set("name title item")


@functools.lru_cache(maxsize=4096)
def kinds_of(field: Field, profile: Profile) -> frozenset[str]:
    """Empty if its words don't say."""
    key, told = [stem(word) for word in field.words], [stem(word) for word in plain_words(field.node.description)]
    if not key:
        return frozenset()
    tool = [stem(word) for word in name_words(profile.tool.name) if stem(word) not in profile.verbs]
    if _SORTING.intersection(key):
        sorted_things = _named(key) or _named(told) or _named(tool)
        return frozenset(_SORTS[kind] for kind in sorted_things if kind in _SORTS and len(sorted_things) == 1)
    head = next((word for word in reversed(key) if word not in _NAMING), None)
    if head in _KINDS:
        # "City or country", but not "city of the restaurant".
        return _KINDS[head] | (_named(told) if "or" in told else frozenset())
    if field.words == ("title",) and "work" in _named(tool):
        return frozenset(("work",)) | (_named(told) if "or" in told else frozenset())
    # In "name of the song" and in "song name", the first noun says what it is.
    opening = told[: next((place + 1 for place, word in enumerate(told[:4]) if word in _KINDS), 0)]
    return _named(told if opening and "or" in told else opening) if head is None or _NAMING & {*told} else frozenset()


def _named(stems: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*(_KINDS.get(word, ()) for word in stems))
