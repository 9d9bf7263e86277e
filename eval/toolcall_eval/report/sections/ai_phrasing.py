from __future__ import annotations

from collections.abc import Mapping

from toolcall_eval.experiments.ai_phrasing import AiPhrasing
from toolcall_eval.report.charts import ai_phrasing_chart
from toolcall_eval.report.examples import examples
from toolcall_eval.report.parts import Section
from toolcall_eval.report.phrases import harms, table, unmeasured, words

KEY, TITLE = "ai-phrasing", "AI phrasing"


def section(result: AiPhrasing | None, queries: Mapping[str, str]) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "It needs the restyled tasks with their parents: `--suite full`.")
    styles = {words(style.name): style for style in (*result.styles, result.overall)}
    paired = result.overall.changes.accuracy.difference.n
    if paired:
        every = [
            (
                name,
                one.changes.accuracy.before,
                one.changes.accuracy.after,
                one.changes.accuracy.difference,
                one.changes.tool_accuracy.difference,
                one.changes.exact_accuracy.difference,
            )
            for name, one in styles.items()
        ]
        kept = [(name, one.kept, one.abstained_of_kept) for name, one in styles.items()]
        tables = [
            table("Over all parents", ("Style", "Clean", "Restyled", "Accuracy", "Right tool", "Exact"), every),
            table(
                "Over the parents that the model got right",
                ("Style", "Still right", "False abstentions"),
                kept,
                "This is the study's measure. It can only show harm, since it starts from 100%.",
            ),
        ]
    else:
        tables = [table("By style", ("Style", "Accuracy"), ((name, one.accuracy) for name, one in styles.items()))]
    return Section(
        KEY,
        TITLE,
        _finding(result),
        method="Each request is dressed in styles that an upstream model writes, and paired with its clean parent.",
        charts=(ai_phrasing_chart(result),),
        tables=tuple(tables),
        examples=examples(result.failures, queries),
        failing=len(result.failures),
        examples_title="Right when clean, wrong when restyled" if paired else "Failing sentences",
    )


def _finding(result: AiPhrasing) -> str:
    if not result.overall.changes.accuracy.difference.n:
        return f"Accuracy is {result.overall.accuracy}; the change is not measured without the clean parents."
    harmful = [style for style in result.styles if harms(style.changes.accuracy.difference)]
    worst = (harmful or result.styles)[0]
    change = f"{words(worst.name).lower()}, at {worst.changes.accuracy.difference}"
    if not harmful:
        return f"No style clearly lowers accuracy; the lowest is {change}."
    return f"Accuracy clearly falls in {len(harmful)} of {len(result.styles)} styles; the worst is {change}."
