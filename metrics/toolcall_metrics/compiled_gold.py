"""A gold call, prepared once for all the answers that it meets. It finds just what `Comparison.members` would.

What is kept depends on the gold and its schema alone: the fields of each value that it lists, and what tells at a
glance that another value is wrong. All other values are compared in the plain way.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from .arguments import ABSENT, SCALARS, Comparison, field_kind, mismatch
from .distinct_golds import fit_only_their_own
from .json_values import dump_json
from .normalise import enum_key, gold_moment, read_number, same_moment, text_key
from .records import Field, GoldCall
from .schemas import Node

_CONTAINERS = (list, dict)
USES_BEFORE_COMPILING = 8
"""Compiling costs more than comparing, and most golds meet only one answer."""


def compare_arguments(gold: GoldCall, arguments: dict[str, Any], root: Node) -> Comparison:
    """The fields of a call's arguments, against one gold call."""
    compiled = gold.compiled
    if type(compiled) is int and compiled < USES_BEFORE_COMPILING:
        gold.compiled = compiled + 1
        comparison = Comparison(gold)
        comparison.members(gold.arguments, arguments, root, "", False)
        return comparison
    if type(compiled) is int or compiled.node is not root:
        compiled = gold.compiled = _Call(gold, root)
    if arguments == gold.arguments and dump_json(arguments) == compiled.encoded:
        comparison = compiled.own
    else:
        comparison = Comparison(gold)
        compiled.compare(arguments, comparison)
    return comparison


def are_apart(gold: Sequence[GoldCall], odd: int, root: Node) -> bool:
    """`fit_only_their_own`, kept with the odd call once that is compiled."""
    compiled = gold[odd].compiled
    if type(compiled) is int or compiled.node is not root:
        return fit_only_their_own(gold, odd, root)
    if len(compiled.group) != len(gold) or any(map(operator.is_not, compiled.group, gold)):
        compiled.group, compiled.is_apart = gold, fit_only_their_own(gold, odd, root)
    return bool(compiled.is_apart)


class _Object:
    __slots__ = ("_members", "_others", "_prefix", "_wanted", "node")

    def __init__(self, wanted: dict[str, Any], node: Node, prefix: str, gold: GoldCall) -> None:
        self._wanted, self.node, self._prefix = wanted, node, prefix
        self._members = [_Value(value, node, key, prefix + key, gold) for key, value in wanted.items()]
        self._others: dict[str, _Value] = {}

    def compare(self, got: dict[str, Any], into: Comparison) -> None:
        surplus, fields = len(got), into.fields
        for member in self._members:
            if member.key in got:
                surplus -= 1
                given = got[member.key]
                if type(given) is member.kind and given == member.wanted:
                    fields.append(member.right)
                elif type(given) is member.sole_kind:
                    fields.append(
                        Field(member.right.path, "constrained", member.wanted, given, "wrong_value", into.gold.name)
                    )
                    into.inexact += 1
                    into.unequal += 1
                else:
                    member.compare(given, into)
            else:
                member.compare_listed(ABSENT, None, into)
        if surplus:
            for key in got if surplus == 1 else sorted(got):
                if key not in self._wanted:
                    self._surplus(key, got[key], into)

    def _surplus(self, key: str, given: Any, into: Comparison) -> None:
        if key in self._others:
            self._others[key].compare(given, into)
            return
        path, node = self._prefix + key, self.node.child(key)
        if node.default is not None or path in into.gold.accept:
            other = _Value(ABSENT, self.node, key, path, into.gold)
            if key in self.node.properties:
                self._others[key] = other
            other.compare(given, into)
        elif type(given) in SCALARS:
            into.add_wrong(path, field_kind(given, node), None, given, "invented")
        else:
            into.member(key, ABSENT, given, self.node, path, False)


class _Call(_Object):
    __slots__ = ("encoded", "group", "is_apart", "own")

    def __init__(self, gold: GoldCall, root: Node) -> None:
        super().__init__(gold.arguments, root, "", gold)
        self.encoded = dump_json(gold.arguments)
        """Tells the gold's own arguments from those that equal them only to Python, as 1, 1.0 and true do."""
        self.own = Comparison(gold)
        self.own.members(gold.arguments, gold.arguments, root, "", False)
        self.group: Sequence[GoldCall] = ()
        self.is_apart = False


class _Array:
    __slots__ = ("_items", "_node", "_path")

    def __init__(self, wanted: list[Any], node: Node, path: str, gold: GoldCall) -> None:
        self._node, self._path = node, path
        self._items = [_Value(value, node, index, f"{path}[{index}]", gold) for index, value in enumerate(wanted)]

    def compare(self, got: list[Any], into: Comparison) -> None:
        for item, given in zip(self._items, got, strict=False):
            if type(given) is item.kind and given == item.wanted:
                into.fields.append(item.right)
            else:
                item.compare(given, into)
        for item in self._items[len(got) :]:
            item.compare_listed(ABSENT, None, into)
        for index in range(len(self._items), len(got)):
            into.lone_item(ABSENT, got[index], self._node.item(index), f"{self._path}[{index}]", False)


class _Value:
    """A member or an item of the gold. `kind` is its type if it is a scalar, and `right` its field if it is given."""

    __slots__ = (
        *(
            "_has_numbers",
            "_inner",
            "_is_whole",
            "_known",
            "_listed",
            "_moments",
            "_node",
            "_parent",
            "_path",
            "_spellings",
        ),
        *("key", "kind", "right", "sole_kind", "wanted"),
    )

    _inner: Any
    """True where the value can be compared part by part, and then those parts, once they are needed."""

    def __init__(self, wanted: Any, parent: Node, key: Any, path: str, gold: GoldCall) -> None:
        self.wanted, self._parent, self.key, self._path = wanted, parent, key, path
        node = self._node = parent.child(key) if type(key) is str else parent.item(key)
        self.kind: type | None = None
        if type(wanted) in SCALARS:
            self.kind = type(wanted)
            self.right = Field(path, field_kind(wanted, node), wanted, wanted, None, gold.name)
        is_sole = self.kind in (int, float, bool) and node.default is None and path not in gold.accept
        self.sole_kind = self.kind if is_sole else None
        """The type of which every other value is wrong, if there is one."""
        self._known: dict[Any, Comparison] | None = None

    def compare(self, given: Any, into: Comparison) -> None:
        if self._known is None:
            self._prepare(into.gold)
        kind = type(given)
        if given in self._listed:
            # To Python, 1, 1.0 and true are equal.
            self.compare_listed(given, (kind, given) if kind in SCALARS else dump_json(given), into)
        elif kind is self.kind and (kind is not str or self._is_no_spelling(given)):
            into.add_wrong(self._path, self.right.kind, self.wanted, given, "wrong_value")
        elif self.wanted is not None and kind in SCALARS and (kind is not str or self._is_no_spelling(given)):
            if self.wanted is ABSENT:
                into.add_wrong(self._path, field_kind(given, self._node), None, given, "invented")
            else:
                error = mismatch(self.wanted, given, self._node)
                into.add_wrong(self._path, field_kind(self.wanted, self._node), self.wanted, given, error)
        elif self._inner and given and kind is type(self.wanted):
            if self._inner is True:
                self._inner = self._parts(into.gold)
            self._inner.compare(given, into)
        elif kind in _CONTAINERS and self.kind is not None and not self._is_whole:
            into.add_wrong(self._path, self.right.kind, self.wanted, given, mismatch(self.wanted, given, self._node))
        else:
            self._plainly(given, into)

    def compare_listed(self, given: Any, key: Any, into: Comparison) -> None:
        """Compare no value, or one that the gold lists. The fields are found once, unless one may yet be changed."""
        known = self._known if self._known is not None else self._prepare(into.gold)
        found = known.get(key)
        if found is None:
            found = Comparison(into.gold)
            self._plainly(given, found)
            if given is ABSENT or not found.unequal:
                known[key] = found
        into.fields += found.fields
        into.inexact += found.inexact
        into.unequal += found.unequal

    def _prepare(self, gold: GoldCall) -> dict[Any, Comparison]:
        node = self._node
        others = [value for value in (node.default, *gold.accept.get(self._path, ())) if value is not None]
        self._listed = [self.wanted, *others]
        # An alternative for the whole has to be tried as a whole, and `verbatim` holds for all that is inside.
        self._is_whole = any(type(value) not in SCALARS for value in others) or self._path in gold.verbatim
        self._inner = type(self.wanted) in _CONTAINERS and bool(self.wanted) and not self._is_whole
        texts = [value for value in self._listed if isinstance(value, str)]
        self._has_numbers = any(type(value) in (int, float) for value in self._listed)
        self._moments = [text for text in texts if gold_moment(text) is not None]
        self._spellings = set(map(text_key if node.enum is None else enum_key, texts))
        self._known = {}
        return self._known

    def _parts(self, gold: GoldCall) -> _Object | _Array:
        if type(self.wanted) is dict:
            return _Object(self.wanted, self._node, self._path and self._path + ".", gold)
        return _Array(self.wanted, self._node, self._path, gold)

    def _is_no_spelling(self, given: str) -> bool:
        """Whether this text, which is not listed, is surely not equivalent to a value that is."""
        if self._has_numbers and read_number(given) is not None:
            return False
        if self._moments and any(same_moment(moment, given) for moment in self._moments):
            return False
        if self._node.enum is None:
            return text_key(given) not in self._spellings
        return given in self._node.enum_texts or enum_key(given) not in self._spellings

    def _plainly(self, given: Any, into: Comparison) -> None:
        if type(self.key) is str:
            into.member(self.key, self.wanted, given, self._parent, self._path, False)
        elif given is ABSENT:
            into.lone_item(self.wanted, given, self._node, self._path, False)
        else:
            into.value(self.wanted, given, self._node, self._path, False)
