"""Pairs several calls of one tool with their gold calls, for the most right fields."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Sequence
from typing import Any

from .arguments import Comparison
from .compiled_gold import are_apart, compare_arguments
from .json_values import canonical_json
from .records import GoldCall
from .schemas import Node

# Up to here, trying every order is quicker than importing a solver.
_MOST_TO_TRY = 4
_WEIGHT = 1000
_UNEQUAL = operator.attrgetter("unequal")


def best_pairs(gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]], root: Node) -> list[Comparison]:
    """One comparison for each gold call. Neither side's order changes what is found."""
    return _usual_pairs(gold, answers, root) or _cheapest_pairs(gold, answers, root)


def _usual_pairs(gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]], root: Node) -> list[Comparison] | None:
    """The pairs where they need no search: all answers but at most one are equal to a gold call."""
    left, odd, matched, pairs = list(answers), None, [], []
    for place, call in enumerate(gold):
        if call.arguments in left:
            matched.append((call, left.pop(left.index(call.arguments))))
        elif odd is None:
            odd = place
        else:
            return None
    if odd is not None and not are_apart(gold, odd, root):
        return None
    for call, arguments in matched:
        pair = compare_arguments(call, arguments, root)
        if pair.inexact:
            return None
        pairs.append(pair)
    if odd is not None:
        pair = compare_arguments(gold[odd], left[0], root)
        if pair.unequal:
            # Any other pairing costs an equal answer a right field, so it wins only if this answer gains by it.
            right = pair.right_fields
            for call, _ in matched:
                if compare_arguments(call, left[0], root).right_fields > right:
                    return None
        pairs.insert(odd, pair)
    return pairs


def _cheapest_pairs(gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]], root: Node) -> list[Comparison]:
    table = [[compare_arguments(call, arguments, root) for arguments in answers] for call in gold]
    costs, all_can_match = [], True
    for row in table:
        cost, can_match = [], False
        for pair in row:
            right = pair.right_fields
            cost.append((pair.unequal - right * _WEIGHT) * _WEIGHT + pair.inexact)
            can_match = can_match or not pair.unequal
        costs.append(cost)
        all_can_match = all_can_match and can_match
    if all_can_match:
        # A pairing in which every call is right comes before one with more right fields.
        faults = [[pair.unequal * _WEIGHT + pair.inexact for pair in row] for row in table]
        pairs = list(map(operator.getitem, table, _evident(faults) or _searched(faults, gold, answers)))
        if not any(map(_UNEQUAL, pairs)):
            return pairs
    return list(map(operator.getitem, table, _evident(costs) or _searched(costs, gold, answers)))


def _evident(costs: list[list[int]]) -> list[int] | None:
    """Each row's column in the cheapest pairing, where it is plain to see that no other costs as little."""
    if len(costs) == 2:
        lead = costs[0][0] + costs[1][1] - costs[0][1] - costs[1][0]
        return None if lead == 0 else [0, 1] if lead < 0 else [1, 0]
    order, tied = [], None
    for row in costs:
        least = min(row)
        if row.count(least) == 1:
            order.append(row.index(least))
        elif tied is None:
            tied = len(order)
        else:
            return None
    if len(set(order)) < len(order):
        return None
    if tied is not None:
        spare = sum(range(len(costs))) - sum(order)
        if costs[tied][spare] > min(costs[tied]):
            return None
        order.insert(tied, spare)
    return order


def _searched(costs: list[list[int]], gold: Sequence[GoldCall], answers: Sequence[dict[str, Any]]) -> list[int]:
    # Pairings can tie. Sorting both sides makes the same one win whatever order they came in.
    places = range(len(gold))
    keys = [canonical_json((call.arguments, call.accept, call.verbatim)) for call in gold]
    rows = sorted(places, key=keys.__getitem__)
    columns = sorted(places, key=list(map(canonical_json, answers)).__getitem__)
    table = [costs[row] for row in rows]
    if len(table) <= _MOST_TO_TRY:
        order = min(itertools.permutations(columns), key=lambda order: sum(map(list.__getitem__, table, order)))
    else:
        from scipy.optimize import linear_sum_assignment

        order = tuple(columns[at] for at in linear_sum_assignment([[row[at] for at in columns] for row in table])[1])
    return [column for _, column in sorted(zip(rows, order, strict=True))]
