"""Compares the arguments of one call with those of one gold call, leaf by leaf."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import msgspec

from .json_values import same_json
from .normalise import enum_key, read_number, same_moment, same_text
from .records import Field, FieldError, FieldKind, GoldCall
from .schemas import Node
from .violations import is_unset, member_path

ABSENT: Any = object()
_NONE: list[Any] = []
SCALARS = frozenset((str, int, float, bool))
_JSON_TYPES: dict[type, str] = {
    str: "string",
    bool: "boolean",
    int: "number",
    float: "number",
    dict: "object",
    list: "array",
    tuple: "array",
    type(None): "null",
}
_MOST_SWAP_CANDIDATES = 50


class Comparison(msgspec.Struct, eq=False):
    """The fields of one pair of calls, and how many of them are not exact and not even equivalent."""

    gold: GoldCall
    fields: list[Field] = msgspec.field(default_factory=list)
    inexact: int = 0
    unequal: int = 0

    @property
    def right_fields(self) -> int:
        if self.inexact == self.unequal:
            return len(self.fields) - self.unequal
        return [field.error for field in self.fields].count(None)

    def add_wrong(self, path: str, kind: FieldKind, expected: Any, got: Any, error: FieldError) -> None:
        self.fields.append(Field(path, kind, expected, got, error, self.gold.name))
        self.inexact += 1
        self.unequal += 1

    def members(self, expected: dict[str, Any], got: dict[str, Any], node: Node, path: str, verbatim: bool) -> None:
        """Compare each member of two objects. The usual cases take a short way to what `member` would find."""
        gold, fields, surplus = self.gold, self.fields, len(got) - len(expected)
        for key in expected:
            wanted = expected[key]
            at = f"{path}.{key}" if path else key
            if key not in got:
                surplus += 1
                self.member(key, wanted, ABSENT, node, at, verbatim)
                continue
            given = got[key]
            kind = type(given)
            if kind is not type(wanted) or (wanted != given and at in gold.accept):
                self.member(key, wanted, given, node, at, verbatim)
            elif kind is str:
                child = node.properties.get(key) or node.child(key)
                if wanted == given:
                    fields.append(Field(at, child.kind, wanted, given, None, gold.name))
                else:
                    self._other_text(wanted, given, child, at, verbatim)
            elif kind in SCALARS:
                if wanted == given:
                    fields.append(Field(at, "constrained", wanted, given, None, gold.name))
                else:
                    self.add_wrong(at, "constrained", wanted, given, "wrong_value")
            elif kind is list and wanted and at not in gold.accept:
                self.items(wanted, given, node.child(key), at, verbatim or at in gold.verbatim)
            else:
                self.member(key, wanted, given, node, at, verbatim)
        if surplus:
            for key in got if surplus == 1 else sorted(got):
                if key not in expected:
                    self.member(key, ABSENT, got[key], node, f"{path}.{key}" if path else key, verbatim)

    def member(self, key: str, expected: Any, got: Any, parent: Node, path: str, verbatim: bool) -> None:
        node = parent.properties.get(key)
        optional = key not in parent.required and (node is not None or parent.allows(key))
        if node is None:
            node = parent.child(key)
        if optional:
            if expected is None:
                expected = ABSENT
            if got is None or (expected is ABSENT and got is not ABSENT and is_unset(got, node)):
                got = ABSENT
            if expected is ABSENT and got is ABSENT:
                return
        self.value(expected, got, node, path, verbatim, optional)

    def value(self, expected: Any, got: Any, node: Node, path: str, verbatim: bool, optional: bool = False) -> None:
        """Compare with the gold's value and with every other that is right: accepted ones, and the default."""
        gold = self.gold
        others = gold.accept.get(path, _NONE)
        default = node.default if optional else None
        verbatim = verbatim or path in gold.verbatim
        if got is ABSENT:
            if None in others or (default is not None and any(same_json(one, default) for one in (expected, *others))):
                self._leaves(expected, node, path, None)
            elif type(expected) in SCALARS and SCALARS.issuperset(map(type, others)):
                self.add_wrong(path, field_kind(expected, node), expected, None, "missing")
            else:
                self._best_of(expected, others, got, node, path, verbatim)
            return
        if default is not None and (expected is ABSENT or None in others):
            others = [*others, default]
        if type(got) in SCALARS and (type(expected) in SCALARS or expected is ABSENT):
            self._scalar(expected, others, got, node, path, verbatim)
        elif others:
            self._best_of(expected, others, got, node, path, verbatim)
        else:
            self._against(expected, got, node, path, verbatim)

    def _scalar(self, expected: Any, others: list[Any], got: Any, node: Node, path: str, verbatim: bool) -> None:
        options = others if expected is ABSENT else [expected, *others]
        error: FieldError | None = None
        for option in options if got in options else ():
            if option == got and (type(option) is bool) == (type(got) is bool):
                break
        else:
            self.inexact += 1
            # Only text can be spelt differently.
            for option in options if isinstance(got, str) and not verbatim else ():
                if option is not None and is_respelt(option, got, node):
                    error = _spelling_error(option, node)
                    break
            else:
                self.unequal += 1
                if expected is ABSENT:
                    self.fields.append(Field(path, field_kind(got, node), None, got, "invented", self.gold.name))
                    return
                option = expected
                error = "wrong_value" if type(got) is type(expected) else mismatch(expected, got, node)
        kind = node.kind if type(option) is str else field_kind(option, node)
        self.fields.append(Field(path, kind, option, got, error, self.gold.name))

    def _other_text(self, expected: str, got: str, node: Node, path: str, verbatim: bool) -> None:
        if verbatim or not is_respelt(expected, got, node) or path in self.gold.verbatim:
            self.add_wrong(path, node.kind, expected, got, "wrong_value")
        else:
            self.fields.append(Field(path, node.kind, expected, got, _spelling_error(expected, node), self.gold.name))
            self.inexact += 1

    def _best_of(self, expected: Any, others: list[Any], got: Any, node: Node, path: str, verbatim: bool) -> None:
        # An answer that matches no option is told against the gold itself.
        start, inexact, unequal = len(self.fields), self.inexact, self.unequal
        self._against(expected, got, node, path, verbatim)
        for option in others:
            if self.inexact == inexact:
                break
            if option is None and isinstance(got, (list, dict)):
                continue
            trial = Comparison(self.gold)
            trial._against(option, got, node, path, verbatim)
            if not trial.unequal and (self.unequal > unequal or trial.inexact < self.inexact - inexact):
                self.fields[start:] = trial.fields
                self.inexact, self.unequal = inexact + trial.inexact, unequal

    def _against(self, expected: Any, got: Any, node: Node, path: str, verbatim: bool) -> None:
        if type(expected) is list is type(got) and expected:
            self.items(expected, got, node, path, verbatim)
        elif got is not ABSENT and expected is not ABSENT and (type(got) in SCALARS or type(expected) in SCALARS):
            self._scalar(expected, _NONE, got, node, path, verbatim)
        elif objects := _both((dict,), expected, got):
            self.members(objects[0], objects[1], node, path, verbatim)
        elif arrays := _both((list, tuple), expected, got):
            self.items(arrays[0], arrays[1], node, path, verbatim)
        elif got is ABSENT:
            self._leaves(expected, node, path, "missing")
        elif expected is ABSENT:
            self._leaves(got, node, path, "invented")
        else:
            self._scalar(expected, _NONE, got, node, path, verbatim)

    def items(self, expected: Sequence[Any], got: Sequence[Any], node: Node, path: str, verbatim: bool) -> None:
        """Compare two arrays by position."""
        fields, gold, item = self.fields, self.gold, node.item(0)
        for index, (wanted, given) in enumerate(itertools.zip_longest(expected, got, fillvalue=ABSENT)):
            kind, at = type(wanted), f"{path}[{index}]"
            if node.positional_items:
                item = node.item(index)
            if kind is type(given) and kind in SCALARS and wanted == given:
                fields.append(Field(at, item.kind if kind is str else "constrained", wanted, given, None, gold.name))
            elif kind is type(given) and kind in SCALARS and at not in gold.accept:
                if kind is str:
                    self._other_text(wanted, given, item, at, verbatim)
                else:
                    self.add_wrong(at, "constrained", wanted, given, "wrong_value")
            elif wanted is ABSENT or given is ABSENT:
                self.lone_item(wanted, given, item, at, verbatim)
            else:
                self.value(wanted, given, item, at, verbatim)

    def lone_item(self, expected: Any, got: Any, node: Node, path: str, verbatim: bool) -> None:
        """An item that only one side has. It counts even if all of its members are unset, unless `accept` says not."""
        start, unequal = len(self.fields), self.unequal
        self.value(expected, got, node, path, verbatim)
        if self.unequal == unequal and not any(accepted.startswith(path) for accepted in self.gold.accept):
            del self.fields[start:]
            if got is ABSENT:
                self._leaves(expected, node, path, "missing")
            else:
                self._leaves(got, node, path, "invented")

    def _leaves(self, value: Any, node: Node, path: str, error: FieldError | None) -> None:
        """Record each leaf of a value that only one side has."""
        if isinstance(value, dict) and value:
            for key in sorted(value):
                self._leaves(value[key], node.child(key), member_path(path, key), error)
        elif isinstance(value, (list, tuple)) and value:
            for index, item in enumerate(value):
                self._leaves(item, node.item(index), f"{path}[{index}]", error)
        elif value is not ABSENT:
            expected, got = (None, value) if error == "invented" else (value, None)
            self.fields.append(Field(path, field_kind(value, node), expected, got, error, self.gold.name))
            self.inexact += error is not None
            self.unequal += error is not None


def _both(container: tuple[type, ...], expected: Any, got: Any) -> tuple[Any, Any] | None:
    """Both sides as containers, an absent one as empty. None if one is something else, or both are empty."""
    left = container[0]() if expected is ABSENT else expected
    right = container[0]() if got is ABSENT else got
    return (left, right) if isinstance(left, container) and isinstance(right, container) and (left or right) else None


def field_kind(value: Any, node: Node) -> FieldKind:
    return "constrained" if isinstance(value, (int, float)) else node.kind


def is_respelt(expected: Any, got: str, node: Node) -> bool:
    """Whether text that is not equal to the expected value is only spelt differently."""
    if not isinstance(expected, str):
        return _json_type(expected) == "number" and read_number(got) == expected
    if node.enum is not None and expected in node.enum_texts:
        if got in node.enum_texts:
            return False
        key = enum_key(got)
        if key == enum_key(expected):
            return sum(isinstance(member, str) for member in node.enum_spellings[key]) == 1
    elif node.kind == "free_text" and same_text(expected, got):
        return True
    return same_moment(expected, got)


def _spelling_error(expected: Any, node: Node) -> FieldError | None:
    """The error of an equivalent value: none, unless the schema forbids its spelling."""
    if not isinstance(expected, str):
        return None if "string" in node.types else "wrong_type"
    return "enum_format" if expected in node.enum_texts else None


def mismatch(expected: Any, got: Any, node: Node) -> FieldError:
    kind = _json_type(got)
    return "wrong_value" if kind in node.types or kind == _json_type(expected) else "wrong_type"


def _json_type(value: Any) -> str:
    return _JSON_TYPES.get(type(value)) or next(
        (name for kind, name in _JSON_TYPES.items() if isinstance(value, kind)), "string"
    )


def mark_swaps(fields: list[Field]) -> None:
    """Mark the fields of one call that hold each other's value."""
    wrong = [field for field in fields if field.error in ("wrong_value", "wrong_type")]
    for first, second in itertools.combinations(wrong[:_MOST_SWAP_CANDIDATES], 2):
        if _alike(first.got, second.expected) and _alike(second.got, first.expected):
            first.error = second.error = "swapped"


def _alike(a: Any, b: Any) -> bool:
    if isinstance(a, str):
        return a == b or (isinstance(b, str) and same_text(a, b))
    return same_json(a, b)
