"""The plain values in a call's arguments, and what their fields' names say of them."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from toolcall_guard.language.quantities import UNITS
from toolcall_guard.language.words import name_words, plain_words, stem_set, word_set
from toolcall_guard.profiles import Profile, content_stems
from toolcall_metrics import Call
from toolcall_metrics.json_values import MAX_DEPTH
from toolcall_metrics.normalise import read_clock, read_date, read_datetime, read_number
from toolcall_metrics.schemas import Node
from toolcall_metrics.violations import is_unset, member_path

Kind = Literal["moment", "date", "clock", "member", "text", "number", "flag"]

MONEY = stem_set("amount price cost")

_SOURCES = word_set("from source src origin old")
_TARGETS = word_set("to destination dest dst target new recipient")
_PROSE = word_set("text body message content note notes subject query description comment memo question summary reason")


@dataclass(frozen=True, slots=True)
class Field:
    """What is known of one field, whatever its value."""

    key: str
    node: Node
    words: tuple[str, ...]
    stems: frozenset[str]
    """Those of its name."""
    described: frozenset[str]
    """Those of its name and its description."""
    unit: str | None
    role: Literal["source", "target", ""]
    prose: bool
    """It holds sentences, which a model may reword, as opposed to a name."""


@dataclass(frozen=True, eq=False, slots=True)
class Leaf:
    """`value` is read by its kind: a flag that the schema spells as text is a bool."""

    path: str
    field: Field
    value: Any
    kind: Kind
    required: bool
    call: int
    profile: Profile


@functools.lru_cache(maxsize=4096)
def field_of(key: str, node: Node) -> Field:
    words = tuple(name_words(key))
    told = [*words, *plain_words(node.description)]
    unit = next((w for w in told if (w in UNITS and w not in ("min", "s")) or w in ("cents", "pence")), None)
    role: Any = "source" if _SOURCES.intersection(words) else "target" if _TARGETS.intersection(words) else ""
    return Field(key, node, words, content_stems(words), content_stems(told), unit, role, not _PROSE.isdisjoint(words))


@functools.lru_cache(maxsize=1024)
def fields_of(profile: Profile) -> list[Field]:
    """A tool's own fields. For an array, that of its items."""
    return [
        field_of(key, node.item() if "array" in node.types else node) for key, node in profile.root.properties.items()
    ]


def leaves_of(call: Call, number: int, profile: Profile) -> Iterator[Leaf]:
    for path, key, value, node, required in _walk("", "", call.arguments, profile.root, True, MAX_DEPTH):
        field = field_of(key, node)
        if isinstance(value, str) and node.enum is not None and value.lower() in ("true", "false"):
            value = value.lower() == "true"
        yield Leaf(path, field, value, _kind(value, node), required, number, profile)


def _walk(
    path: str, key: str, value: Any, node: Node, required: bool, depth: int
) -> Iterator[tuple[str, str, Any, Node, bool]]:
    if isinstance(value, dict):
        for name, item in value.items() if depth else ():
            child, needed = node.child(name), name in node.required
            if needed or not is_unset(item, child):
                yield from _walk(member_path(path, name), name, item, child, needed, depth - 1)
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value if depth else ()):
            yield from _walk(f"{path}[{index}]", key, item, node.item(index), required, depth - 1)
    elif value is not None:
        yield path, key, value, node, required


def _kind(value: Any, node: Node) -> Kind:
    if isinstance(value, bool):
        return "flag"
    if not isinstance(value, str):
        return "number" if isinstance(value, (int, float)) else "text"
    if read_number(value) is not None:
        return "number"
    if node.enum is not None:
        return "member"
    if not any(letter.isdigit() for letter in value[:20]):
        return "text"
    if read_datetime(value):
        return "moment"
    return "date" if read_date(value) else "text" if read_clock(value, assume_24_hour=True) is None else "clock"
