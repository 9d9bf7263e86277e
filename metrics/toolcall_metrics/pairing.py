"""Pairs several calls of one tool with their gold calls, for the most right fields."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from .arguments import Comparison, compare_arguments
from .json_values import canonical_json
from .records import GoldCall
from .schemas import Node

# Up to here, trying every order is quicker than importing a solver.
_MOST_TO_TRY = 4
_WEIGHT = 1000


def best_pairs(gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]], root: Node) -> list[Comparison]:
    """One comparison for each gold call. Neither side's order changes what is found."""
    if exact := _exact_pairs(gold, answers, root):
        return exact
    # Pairings can tie. Sorting both sides makes the same one win whatever order they came in.
    keys = [canonical_json((call.arguments, call.accept, call.verbatim)) for call in gold]
    rows = sorted(range(len(gold)), key=keys.__getitem__)
    columns = sorted(answers, key=canonical_json)
    table = [[compare_arguments(gold[row], arguments, root) for arguments in columns] for row in rows]
    pairs = []
    if all(any(not pair.unequal for pair in row) for row in table):
        pairs = _cheapest(table, lambda pair: pair.unequal * _WEIGHT + pair.inexact)
    if not pairs or any(pair.unequal for pair in pairs):
        pairs = _cheapest(table, lambda pair: (pair.unequal - pair.right_fields * _WEIGHT) * _WEIGHT + pair.inexact)
    by_row = dict(zip(rows, pairs, strict=True))
    return [by_row[row] for row in range(len(gold))]


def _exact_pairs(gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]], root: Node) -> list[Comparison] | None:
    """The usual case, which needs no search: each gold call has an answer that is equal to it."""
    left = list(answers)
    try:
        matched = [left.pop(left.index(call.arguments)) for call in gold]
    except ValueError:
        return None
    pairs = [compare_arguments(call, arguments, root) for call, arguments in zip(gold, matched, strict=True)]
    return None if any(pair.inexact for pair in pairs) else pairs


def _cheapest(table: list[list[Comparison]], cost: Callable[[Comparison], int]) -> list[Comparison]:
    costs = [[cost(pair) for pair in row] for row in table]
    if len(table) <= _MOST_TO_TRY:
        orders = itertools.permutations(range(len(table)))
        order = min(orders, key=lambda order: sum(map(list.__getitem__, costs, order)))
    else:
        from scipy.optimize import linear_sum_assignment

        order = tuple(linear_sum_assignment(costs)[1])
    return [row[column] for row, column in zip(table, order, strict=True)]
