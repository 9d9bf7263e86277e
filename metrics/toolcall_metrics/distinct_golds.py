"""Tells, without comparing them in full, that gold calls of one tool can't stand in for each other."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from .arguments import SCALARS, is_respelt
from .records import GoldCall
from .schemas import Node


def fit_only_their_own(gold: Sequence[GoldCall], odd: int, root: Node) -> bool:
    """Whether each call's arguments, given for any other call, surely get a wrong field and fewer right ones.

    Those of the call at the place `odd` are not tried.
    """
    keys, declared = gold[0].arguments.keys(), root.properties
    for call in gold:
        # A field can be right by being left out, and these shapes leave none out.
        if call.arguments.keys() != keys or (call.accept and "[" in "".join(call.accept)):
            return False
        for value in call.arguments.values():
            if type(value) not in SCALARS and not (type(value) is list and SCALARS.issuperset(map(type, value))):
                return False
    for due, given in itertools.permutations(range(len(gold)), 2):
        if given != odd and not _refuses(gold[due], gold[given].arguments, declared):
            return False
    return True


def _refuses(gold: GoldCall, arguments: dict[str, Any], declared: dict[str, Node]) -> bool:
    for key, wanted in gold.arguments.items():
        given = arguments[key]
        if given == wanted or key not in declared:
            continue
        node = declared[key]
        if key in gold.accept:
            options = (wanted, node.default, *gold.accept[key])
            if type(given) is not list and all(_differs(option, given, node) for option in options):
                return True
        elif type(given) is not list:
            if _differs(wanted, given, node):
                return True
        elif type(wanted) is list and any(map(_differs, wanted, given, map(node.item, itertools.count()))):
            return True
    return False


def _differs(expected: Any, got: Any, node: Node) -> bool:
    return got != expected and not (isinstance(got, str) and is_respelt(expected, got, node))
