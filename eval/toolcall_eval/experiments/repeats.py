"""When a run asks each task several times, how steady are the answers?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from toolcall_eval.experiments.answer_keys import calls_key
from toolcall_eval.experiments.selection import answered, failures, grouped, is_right
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Rate, rate


@dataclass(frozen=True, slots=True)
class Repeats:
    """Shares of the tasks that were answered more than once."""

    always_right: Rate
    sometimes_right: Rate
    calls_changed: Rate
    failures: tuple[Scored, ...] = field(repr=False)
    """One failure of each task that was also answered rightly."""


def repeats(records: Sequence[Scored]) -> Repeats | None:
    groups = [group for group in grouped(answered(records), lambda record: record.task.id).values() if len(group) > 1]
    if not groups:
        return None
    clusters = [group[0].task.cluster for group in groups]
    mixed = [len(set(map(is_right, group))) > 1 for group in groups]
    return Repeats(
        always_right=rate((all(map(is_right, group)) for group in groups), clusters),
        sometimes_right=rate(mixed, clusters),
        calls_changed=rate((len({calls_key(one.prediction) for one in group}) > 1 for group in groups), clusters),
        failures=tuple(failures(group)[0] for group, varies in zip(groups, mixed, strict=True) if varies),
    )
