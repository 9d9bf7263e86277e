from __future__ import annotations

from dataclasses import replace

from toolcall_eval.experiments.dataset_check import DatasetCheck
from toolcall_eval.report.charts import dataset_check_chart
from toolcall_eval.report.examples import example
from toolcall_eval.report.parts import Section
from toolcall_eval.report.phrases import unmeasured

KEY, TITLE = "dataset-check", "Dataset check"
MAX_LISTED = 300


def section(result: DatasetCheck | None) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "It needs independent models on the same tasks: `toolcall report RUN_A RUN_B`.")
    listed = tuple(
        replace(example(suspect.record), detail=f"Agreed by {', '.join(suspect.models)}", confidence=None)
        for suspect in result.suspects[:MAX_LISTED]
    )
    finding = f"Independent models agree against the gold on {result.suspect_rate} of the tasks that they share."
    if silent := sum(not suspect.record.prediction.calls for suspect in result.suspects):
        finding += f" On {silent:,} of those they only agree in making no call, which is weak evidence."
    return Section(
        KEY,
        TITLE,
        finding,
        method="A task is listed if no model got it right and two from different families gave the same valid answer. "
        f"That is a reason to read its label, not proof: weak models share mistakes. Families: "
        f"{', '.join(result.families)}.",
        charts=(dataset_check_chart(result),) if listed else (),
        examples=listed,
        failing=len(result.suspects),
        examples_title="Labels to review",
    )
