from __future__ import annotations

from collections.abc import Mapping

from toolcall_eval.experiments.noise import Noise
from toolcall_eval.report.charts import noise_chart
from toolcall_eval.report.examples import examples
from toolcall_eval.report.parts import Section
from toolcall_eval.report.phrases import table, unmeasured, words

KEY, TITLE = "noise", "Noise"


def section(result: Noise | None, queries: Mapping[str, str]) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "It needs the noisy tasks with their parents: `--suite full`.")
    kinds = (*result.kinds, result.overall) if len(result.kinds) > 1 else result.kinds
    overall, speech = result.overall, result.real_against_synthetic
    paired = overall.changes.accuracy.difference.n
    if paired:
        free, constrained = (overall.by_field_kind[kind].difference for kind in ("free_text", "constrained"))
        finding = (
            f"Noise changes accuracy by {overall.changes.accuracy.difference}. Free-text fields: {free}; constrained "
            f"fields: {constrained}."
        )
        rows = [
            (
                kind.label,
                kind.changes.accuracy.before,
                kind.changes.accuracy.after,
                kind.changes.accuracy.difference,
                kind.changes.tool_accuracy.difference,
                kind.changes.exact_accuracy.difference,
            )
            for kind in kinds
        ]
        fields = [
            (kind.label, words(name), one.before, one.after, one.difference)
            for kind in kinds
            for name, one in kind.by_field_kind.items()
        ]
        tables = [
            table("Against clean parents", ("Noise", "Clean", "Noisy", "Accuracy", "Right tool", "Exact"), rows),
            table("Free text against constrained fields", ("Noise", "Fields", "Clean", "Noisy", "Change"), fields),
        ]
    else:
        finding = f"Accuracy under noise is {overall.accuracy}; the change is not measured without the clean parents."
        tables = [table("By kind", ("Noise", "Accuracy"), ((kind.label, kind.accuracy) for kind in kinds))]
    real = [(speech.before, speech.after, speech.difference)]
    return Section(
        KEY,
        TITLE,
        finding,
        method="Each noisy task is paired with the clean one that it came from. Fields are compared where the tool was "
        "right both times.",
        charts=(noise_chart(result),),
        tables=(*tables, table("Synthetic against real speech", ("Synthetic", "Real", "Paired change"), real)),
        examples=examples(result.failures, queries),
        failing=len(result.failures),
        examples_title="Right when clean, wrong when noisy" if paired else "Failing sentences",
    )
