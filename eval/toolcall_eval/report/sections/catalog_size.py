from __future__ import annotations

from collections.abc import Sequence

from toolcall_eval.experiments.catalog_size import Catalog, CatalogSize
from toolcall_eval.report.charts import catalog_size_chart, twins_chart
from toolcall_eval.report.examples import by_due_tool, examples
from toolcall_eval.report.parts import Section, Table
from toolcall_eval.report.phrases import duration, filled, table, unmeasured

KEY, TITLE = "catalog-size", "Catalog size"


def section(result: CatalogSize | None) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "Run `--suite scaling`.")
    effects = {
        "Smallest catalog to largest, same queries": result.size_effect,
        "The same, forgiving calls of the twin": result.size_effect_without_twins,
        "No twins to all twins, same size": result.twin_effect,
    }
    rows = [(name, one.before, one.after, one.difference) for name, one in effects.items()]
    charts = [catalog_size_chart(result)] if result.fixed or result.growing else []
    return Section(
        KEY,
        TITLE,
        _finding(result),
        method="A twin is a tool's look-alike, such as unlock_door for lock_door. Larger catalogs hold more twins, so "
        "one arm adds twins at a fixed size. A miss is a false abstention or a wrong tool.",
        charts=(*charts, *([twins_chart(result)] if result.twins else [])),
        tables=filled(
            table(
                "Size apart from confusability",
                ("Right tool", "Before", "After", "Paired change"),
                rows,
                f"Of all wrong tools, those that were the twin: {result.twin_of_wrong_tools}.",
            ),
            _arm("The same queries at every size", "Tools", result.fixed),
            _arm("A mix that grows with the catalog", "Tools", result.growing),
            _arm("One size, with more and more twins", "Twins", result.twins),
        ),
        examples=examples(by_due_tool(result.failures)),
        failing=len(result.failures),
    )


def _finding(result: CatalogSize) -> str:
    clauses = []
    if result.size_effect.difference.n:
        sizes = f"from {result.fixed[0].size} tools to {result.fixed[-1].size}"
        clauses.append(f"by {result.size_effect.difference} {sizes}")
    if result.twin_effect.difference.n:
        clauses.append(f"by {result.twin_effect.difference} when twins replace unrelated tools")
    if not clauses:
        return "No query was answered with two catalogs, so the effect of size is not measured."
    return f"Tool accuracy changes {', and '.join(clauses)}."


def _arm(title: str, heading: str, catalogs: Sequence[Catalog]) -> Table:
    columns = ("Right tool", "Accuracy", "Misses: abstained", "Misses: wrong tool", "Wrong tools: the twin", "Latency")
    rows = [
        (
            one.label,
            one.scores.tool_accuracy,
            one.scores.accuracy,
            one.abstained_of_misses,
            one.wrong_tool_of_misses,
            one.twin_of_wrong_tools,
            duration(one.median_latency),
        )
        for one in catalogs
    ]
    return table(title, (heading, *columns), rows)
