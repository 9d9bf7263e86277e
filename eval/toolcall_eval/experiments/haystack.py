"""Can the model find the one right tool among look-alikes, where only the end of a description tells them apart?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from toolcall_eval.experiments.pairing import Change, by_intent, change
from toolcall_eval.experiments.selection import Scores, answered, by_tag, grouped, has_right_tool, scores, share
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Rate


@dataclass(frozen=True, slots=True)
class Confusion:
    due: str
    called: str
    count: int


@dataclass(frozen=True, slots=True)
class Haystack:
    """The breakdowns hold tool accuracy by catalog size."""

    by_size: dict[int, Scores]
    size_effect: Change
    by_case: dict[str, dict[int, Rate]]
    by_family: dict[str, dict[int, Rate]]
    misleading_name: dict[int, Rate]
    """The messages whose best match by name is the wrong tool."""
    plain_name: dict[int, Rate]
    confusions: tuple[Confusion, ...]
    failures: tuple[Scored, ...] = field(repr=False)


def haystack(records: Iterable[Scored]) -> Haystack | None:
    """Over the `haystack` config."""
    asked = [record for record in answered(records) if record.task.tag("config") == "haystack"]
    if not asked:
        return None
    sizes = _by_size(asked)
    ends = by_intent(sizes[min(sizes)], sizes[max(sizes)]) if len(sizes) > 1 else []
    missed = [record for record in asked if not has_right_tool(record)]
    confusions = Counter(
        (" + ".join(call.name for call in record.task.gold), " + ".join(call.name for call in record.prediction.calls))
        for record in missed
        if record.verdict.outcome == "wrong_tool"
    )
    return Haystack(
        by_size={size: scores(group) for size, group in sizes.items()},
        size_effect=change(ends, has_right_tool),
        by_case={name: _tool_accuracy(group) for name, group in by_tag(asked, "case").items()},
        by_family={name: _tool_accuracy(group) for name, group in by_tag(asked, "family").items()},
        misleading_name=_tool_accuracy([record for record in asked if "misleading_name" in record.task.tags]),
        plain_name=_tool_accuracy([record for record in asked if "misleading_name" not in record.task.tags]),
        confusions=tuple(Confusion(due, called, count) for (due, called), count in confusions.most_common()),
        failures=tuple(missed),
    )


def _by_size(records: Sequence[Scored]) -> dict[int, list[Scored]]:
    return dict(sorted(grouped(records, lambda record: len(record.task.tools)).items()))


def _tool_accuracy(records: Sequence[Scored]) -> dict[int, Rate]:
    return {size: share(group, has_right_tool) for size, group in _by_size(records).items()}
