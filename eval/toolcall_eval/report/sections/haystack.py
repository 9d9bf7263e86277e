from __future__ import annotations

from collections.abc import Mapping

from toolcall_eval.experiments.haystack import Haystack
from toolcall_eval.report.charts import haystack_chart
from toolcall_eval.report.examples import by_due_tool, examples
from toolcall_eval.report.parts import NOT_MEASURED, Section, Table
from toolcall_eval.report.phrases import filled, table, unmeasured
from toolcall_metrics.intervals import Rate

KEY, TITLE = "haystack", "Haystack"


def section(result: Haystack | None) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "Run `--suite haystack`.")

    def breakdown(title: str, heading: str, groups: Mapping[str, Mapping[int, Rate]]) -> Table:
        rows = [(name, *(rates.get(size, NOT_MEASURED) for size in result.by_size)) for name, rates in groups.items()]
        return table(title, (heading, *(f"{size} tools" for size in result.by_size)), rows)

    sizes = " and ".join(f"{scores.tool_accuracy} among {size} tools" for size, scores in result.by_size.items())
    change = f", a change of {result.size_effect.difference}" if result.size_effect.difference.n else ""
    overall = [(str(size), one.tool_accuracy, one.accuracy, one.exact_accuracy) for size, one in result.by_size.items()]
    names = {"The best name match is wrong": result.misleading_name, "The others": result.plain_name}
    confusions = [(one.due, one.called, str(one.count)) for one in result.confusions]
    return Section(
        KEY,
        TITLE,
        f"Tool accuracy is {sizes}{change}.",
        method="Banking messages over families of tools that differ only in the last clause of their descriptions. "
        "Each is asked with a short catalog and with the whole one.",
        charts=(haystack_chart(result),),
        tables=filled(
            table("By size", ("Tools", "Right tool", "Accuracy", "Exact"), overall),
            breakdown("Right tool, where names mislead", "Messages", names),
            breakdown("Right tool, by case", "Case", result.by_case),
            breakdown("Right tool, by family", "Family", result.by_family),
            table("The commonest mix-ups", ("Due", "Called", "Times"), confusions),
        ),
        examples=examples(by_due_tool(result.failures)),
        failing=len(result.failures),
    )
