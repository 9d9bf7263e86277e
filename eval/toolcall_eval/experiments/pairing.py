"""Sets records beside the ones that they vary, for paired differences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from toolcall_eval.experiments.selection import Test, answered, has_right_tool, is_exact, is_right, share
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Difference, Rate, paired_difference

Pair = tuple[Scored, Scored]


@dataclass(frozen=True, slots=True)
class Change:
    """One rate on both sides of the same pairs."""

    before: Rate
    after: Rate
    difference: Difference


@dataclass(frozen=True, slots=True)
class Changes:
    accuracy: Change
    tool_accuracy: Change
    exact_accuracy: Change


def with_parents(variants: Iterable[Scored], records: Iterable[Scored]) -> list[Pair]:
    """(parent, variant) for each variant whose parent is among `records`, where both were answered."""
    parents = {(record.task.id, record.verdict.repeat): record for record in answered(records)}
    return [
        (parents[key], variant)
        for variant in answered(variants)
        if (key := (variant.task.parent or "", variant.verdict.repeat)) in parents
    ]


def by_intent(before: Iterable[Scored], after: Iterable[Scored]) -> list[Pair]:
    """Pairs of answered records that ask the same thing under two conditions."""
    firsts = {(record.task.cluster, record.verdict.repeat): record for record in answered(before)}
    return [
        (firsts[key], record)
        for record in answered(after)
        if (key := (record.task.cluster, record.verdict.repeat)) in firsts
    ]


def change(pairs: Sequence[Pair], test: Test) -> Change:
    before, after = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    clusters = [record.task.cluster for record in after]
    difference = paired_difference(list(map(test, before)), list(map(test, after)), clusters)
    return Change(share(before, test), share(after, test), difference)


def change_between(records: Sequence[Scored], before: Test, after: Test) -> Difference:
    """The difference between two rates over the same records."""
    clusters = [record.task.cluster for record in records]
    return paired_difference(list(map(before, records)), list(map(after, records)), clusters)


def changes(pairs: Sequence[Pair]) -> Changes:
    return Changes(change(pairs, is_right), change(pairs, has_right_tool), change(pairs, is_exact))


def broken(pairs: Iterable[Pair]) -> tuple[Scored, ...]:
    """The variants that failed though their other side was right."""
    return tuple(after for before, after in pairs if before.verdict.right and not after.verdict.right)
