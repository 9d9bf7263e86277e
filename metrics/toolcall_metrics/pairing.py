"""Pairs several calls of one tool with their gold calls, for the most right fields."""

from __future__ import annotations

import itertools
import json
from collections.abc import Callable, Sequence
from operator import getitem
from typing import Any

from .arguments import Comparison, compare_arguments
from .records import GoldCall
from .schemas import Node

# Up to here, trying every order is quicker than importing a solver.
_MOST_TO_TRY = 4
_WEIGHT = 1000


def best_pairs(gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]], root: Node) -> list[Comparison]:
    """One comparison for each gold call. Neither side's order changes what is found."""
    known = {}
    for index, (call, arguments) in enumerate(zip(gold, answers, strict=True)):
        known[index, index] = comparison = compare_arguments(call, arguments, root)
        if comparison.inexact:
            break
    else:
        return list(known.values())

    # Pairings can tie. Sorting both sides makes the same one win whatever order they came in.
    rows = sorted(range(len(gold)), key=lambda i: _sort_key([gold[i].arguments, gold[i].accept, gold[i].verbatim]))
    columns = sorted(range(len(answers)), key=lambda j: _sort_key(answers[j]))
    table = [[known.get((i, j)) or compare_arguments(gold[i], answers[j], root) for j in columns] for i in rows]
    pairs = _cheapest(table, lambda pair: pair.unequal * _WEIGHT + pair.inexact)
    if any(pair.unequal for pair in pairs):
        pairs = _cheapest(table, lambda pair: (pair.unequal - pair.right_fields * _WEIGHT) * _WEIGHT + pair.inexact)
    return [pair for _, pair in sorted(zip(rows, pairs, strict=True), key=lambda item: item[0])]


_sort_key = json.JSONEncoder(sort_keys=True).encode


def _cheapest(table: list[list[Comparison]], cost: Callable[[Comparison], int]) -> list[Comparison]:
    costs = [[cost(pair) for pair in row] for row in table]
    if len(table) <= _MOST_TO_TRY:
        order = min(itertools.permutations(range(len(table))), key=lambda order: sum(map(getitem, costs, order)))
    else:
        from scipy.optimize import linear_sum_assignment

        order = tuple(linear_sum_assignment(costs)[1])
    return [row[column] for row, column in zip(table, order, strict=True)]
