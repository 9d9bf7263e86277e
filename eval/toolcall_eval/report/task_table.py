"""The rows of the filterable table of all tasks. The page draws one screenful of them at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from toolcall_eval.experiments.request_kinds import kinds_of
from toolcall_eval.report.examples import example
from toolcall_eval.report.rendering import visible
from toolcall_metrics import Scored


def task_table(records: Sequence[Scored]) -> dict[str, Any]:
    """Rows are lists, in the order that `report.js` unpacks. Kinds are named once, and referred to by number."""
    kinds: dict[str, int] = {}
    repeated = any(record.verdict.repeat for record in records)
    rows = []
    for record in records:
        shown = example(record)
        name = f"{shown.id} · repeat {record.verdict.repeat + 1}" if repeated else shown.id
        texts = map(visible, (name, shown.query, shown.expected, shown.got, shown.detail))
        own = [kinds.setdefault(label, len(kinds)) for label in kinds_of(record.task)]
        rows.append([*texts, shown.outcome, shown.confidence, own])
    return {"kinds": list(map(visible, kinds)), "rows": rows}
