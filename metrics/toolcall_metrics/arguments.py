"""Compares the arguments of one call with those of one gold call, leaf by leaf."""

from __future__ import annotations

import itertools
from typing import Any

from .json_values import same_json
from .normalise import enum_key, read_clock, read_date, read_datetime, read_number, text_key
from .records import Field, FieldError, FieldKind, GoldCall
from .schemas import Node
from .violations import is_unset, member_path

_ABSENT: Any = object()
_MOST_SWAP_CANDIDATES = 50


class Comparison:
    """The fields of one pair of calls, and how many of them are not exact and not even equivalent."""

    __slots__ = ("_gold", "fields", "inexact", "unequal")

    def __init__(self, gold: GoldCall) -> None:
        self._gold = gold
        self.fields: list[Field] = []
        self.inexact = 0
        self.unequal = 0

    @property
    def right_fields(self) -> int:
        return sum(field.error is None for field in self.fields)

    def members(self, expected: dict[str, Any], got: dict[str, Any], node: Node, path: str, verbatim: bool) -> None:
        declared = node.properties
        for key, wanted in expected.items():
            given = got.get(key, _ABSENT)
            child = declared.get(key)
            kind = type(wanted)
            if child is not None and kind is type(given) and kind in (str, int, float, bool) and wanted == given:
                field_kind = child.kind if kind is str else "constrained"
                self.fields.append(Field(member_path(path, key), field_kind, wanted, given, None, self._gold.name))
            else:
                self._member(key, wanted, given, node, path, verbatim)
        if not got.keys() <= expected.keys():
            for key in sorted(got.keys() - expected.keys()):
                self._member(key, _ABSENT, got[key], node, path, verbatim)

    def _member(self, key: str, expected: Any, got: Any, parent: Node, path: str, verbatim: bool) -> None:
        node, path = parent.child(key), member_path(path, key)
        optional = key not in parent.required and (key in parent.properties or parent.allows(key))
        if optional:
            if expected is None:
                expected = _ABSENT
            if got is None or (expected is _ABSENT and got is not _ABSENT and is_unset(got, node)):
                got = _ABSENT
            if expected is _ABSENT and got is _ABSENT:
                return
        self._value(expected, got, node, path, verbatim, optional)

    def _value(self, expected: Any, got: Any, node: Node, path: str, verbatim: bool, optional: bool = False) -> None:
        verbatim = verbatim or path in self._gold.verbatim
        further = self._gold.accept.get(path, ())
        defaulted = optional and node.default is not None
        if not further and not defaulted:
            self._against(expected, got, node, path, verbatim)
            return
        may_be_unset = any(
            value is None or value is _ABSENT or (defaulted and same_json(value, node.default))
            for value in (expected, *further)
        )
        if may_be_unset and got is _ABSENT and (expected is not None or None in further):
            self._leaves(expected, node, path, None)
            return
        options = [expected, *further, *([node.default] if may_be_unset and defaulted else [])]
        trials = [Comparison(self._gold) for _ in options]
        for trial, option in zip(trials, options, strict=True):
            trial._against(option, got, node, path, verbatim)
        # An answer that matches no option is told against the gold itself.
        best = min((trial for trial in trials if not trial.unequal), key=lambda trial: trial.inexact, default=trials[0])
        self.fields += best.fields
        self.inexact += best.inexact
        self.unequal += best.unequal

    def _against(self, expected: Any, got: Any, node: Node, path: str, verbatim: bool) -> None:
        if objects := _both(dict, expected, got):
            self.members(objects[0], objects[1], node, path, verbatim)
        elif arrays := _both(list, expected, got):
            for index, (left, right) in enumerate(itertools.zip_longest(*arrays, fillvalue=_ABSENT)):
                self._value(left, right, node.item(index), f"{path}[{index}]", verbatim)
        elif got is _ABSENT:
            self._leaves(expected, node, path, "missing")
        elif expected is _ABSENT:
            self._leaves(got, node, path, "invented")
        else:
            exact = same_json(expected, got)
            equivalent, error = (True, None) if exact else _judge(expected, got, node, verbatim)
            self.fields.append(Field(path, _kind(expected, node), expected, got, error, self._gold.name))
            self.inexact += not exact
            self.unequal += not equivalent

    def _leaves(self, value: Any, node: Node, path: str, error: FieldError | None) -> None:
        """Record each leaf of a value that only one side has."""
        if isinstance(value, dict) and value:
            for key in sorted(value):
                self._leaves(value[key], node.child(key), member_path(path, key), error)
        elif isinstance(value, (list, tuple)) and value:
            for index, item in enumerate(value):
                self._leaves(item, node.item(index), f"{path}[{index}]", error)
        elif value is not _ABSENT:
            expected, got = (None, value) if error == "invented" else (value, None)
            self.fields.append(Field(path, _kind(value, node), expected, got, error, self._gold.name))
            self.inexact += error is not None
            self.unequal += error is not None


def compare_arguments(gold: GoldCall, arguments: dict[str, Any], root: Node) -> Comparison:
    comparison = Comparison(gold)
    comparison.members(gold.arguments, arguments, root, "", False)
    if comparison.unequal > 1:
        _mark_swaps(comparison.fields)
    return comparison


def _both(container: type, expected: Any, got: Any) -> tuple[Any, Any] | None:
    """Both sides as containers, an absent one as empty. None if one is something else, or both are empty."""
    if not isinstance(expected, container) and not isinstance(got, container):
        return None
    left, right = (container() if side is _ABSENT else side for side in (expected, got))
    return (left, right) if isinstance(left, container) and isinstance(right, container) and (left or right) else None


def _kind(value: Any, node: Node) -> FieldKind:
    return "constrained" if isinstance(value, (int, float)) else node.kind


def _judge(expected: Any, got: Any, node: Node, verbatim: bool) -> tuple[bool, FieldError | None]:
    """Whether two values that are not equal are equivalent, and the field's error."""
    if isinstance(expected, str) and isinstance(got, str):
        if verbatim or not _same_text(expected, got, node):
            return False, "wrong_value"
        return True, "enum_format" if node.enum is not None and expected in node.enum else None
    if _json_type(expected) == "number" and isinstance(got, str) and not verbatim and read_number(got) == expected:
        return True, None if "string" in node.types else "wrong_type"
    same_type = _json_type(expected) == _json_type(got) or _json_type(got) in node.types
    return False, "wrong_value" if same_type else "wrong_type"


def _same_text(expected: str, got: str, node: Node) -> bool:
    if node.enum is not None and expected in node.enum:
        if got in node.enum:
            return False
        key = enum_key(got)
        if key == enum_key(expected):
            return len({member for member in node.enum if isinstance(member, str) and enum_key(member) == key}) == 1
    elif node.kind == "free_text" and text_key(expected) == text_key(got):
        return True
    if (clock := read_clock(expected, assume_24_hour=True)) is not None:
        return clock == read_clock(got)
    if date := read_date(expected):
        return date == read_date(got)
    moment = read_datetime(expected)
    return moment is not None and moment == read_datetime(got)


def _json_type(value: Any) -> str:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, (int, float)):
        return "number"
    if isinstance(value, (dict, list, tuple)):
        return "object" if isinstance(value, dict) else "array"
    return "null" if value is None else "string"


def _mark_swaps(fields: list[Field]) -> None:
    wrong = [field for field in fields if field.error in ("wrong_value", "wrong_type")]
    for first, second in itertools.combinations(wrong[:_MOST_SWAP_CANDIDATES], 2):
        if _alike(first.got, second.expected) and _alike(second.got, first.expected):
            first.error = second.error = "swapped"


def _alike(a: Any, b: Any) -> bool:
    if isinstance(a, str) and isinstance(b, str):
        return enum_key(text_key(a)) == enum_key(text_key(b))
    return same_json(a, b)
