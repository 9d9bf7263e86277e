"""The sections that set runs beside each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from toolcall_eval.experiments.dataset_check import dataset_check
from toolcall_eval.report.charts import accuracy_chart
from toolcall_eval.report.parts import Section
from toolcall_eval.report.phrases import table
from toolcall_eval.report.sections import dataset_check as dataset_check_view
from toolcall_metrics import Scored

if TYPE_CHECKING:
    from toolcall_eval.runs.stored import Run


def run_labels(runs: Sequence[Run]) -> list[str]:
    return [run.name for run in runs]


def dataset_check_section(runs: Sequence[Run]) -> Section:
    """Guarded runs are left out: their answers are partly the guard's."""
    answers: dict[str, list[Scored]] = defaultdict(list)
    for run in runs:
        if run.info.settings.guard is None:
            answers[run.info.model] += run.records
    return dataset_check_view.section(dataset_check(answers))


def leaderboard_section(runs: Sequence[Run], board: Any = None) -> Section:
    rates = {run.name: run.summary.accuracy for run in runs}
    return Section(
        "leaderboard",
        "Leaderboard",
        "Each run on its own tasks.",
        charts=(accuracy_chart("Accuracy", rates),),
        tables=(table("Runs", ("Run", "Accuracy"), rates.items()),),
    )
