from __future__ import annotations

from toolcall_eval.experiments.argument_complexity import ArgumentComplexity
from toolcall_eval.report.charts import argument_complexity_chart, field_errors_chart
from toolcall_eval.report.examples import by_due_tool, examples
from toolcall_eval.report.parts import Section
from toolcall_eval.report.phrases import filled, number, table, unmeasured, words

KEY, TITLE = "arguments", "Argument complexity"


def section(result: ArgumentComplexity | None) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "It needs clean tasks on which the right tool was called with arguments.")
    tiers = [
        (tier.label, tier.exact, tier.equivalent, tier.field_accuracy, number(tier.field_accuracy_macro, ".1%"))
        for tier in result.tiers
    ]
    errors = [(words(kind), rate) for kind, rate in result.field_errors.items() if rate.n]
    kinds = [(words(kind), rate) for kind, rate in result.by_field_kind.items()]
    fields = [(name, rate) for name, rate in result.by_field.items() if rate.count < rate.n]
    return Section(
        KEY,
        TITLE,
        _finding(result),
        method="Over clean tasks on which the right tool was called. Exact is equality with the gold; equivalent "
        "forgives spelling, such as 7:30 am for 07:30.",
        charts=(argument_complexity_chart(result), *([field_errors_chart(result)] if errors else [])),
        tables=filled(
            table(
                "By tier",
                ("Tier", "Exact", "Equivalent", "Fields right", "Macro"),
                tiers,
                "Macro is the mean of each field's own accuracy, so it has no single count.",
            ),
            table("Kinds of field error", ("Kind", "Of wrong fields"), errors),
            table("By kind of field", ("Kind", "Right"), kinds),
            table("Fields with the most mistakes", ("Field", "Right"), fields),
        ),
        examples=examples(by_due_tool(result.failures)),
        failing=len(result.failures),
    )


def _finding(result: ArgumentComplexity) -> str:
    if len(result.tiers) < 2:
        return f"Given the right tool, {result.exact} of calls are exact, and {result.field_accuracy} of fields right."
    first, last = result.tiers[0], result.tiers[-1]
    return (
        f"Given the right tool, {first.exact} of calls are exact with {first.label.lower()} and {last.exact} with "
        f"{last.label.lower()}, where {last.field_accuracy} of the fields are right."
    )
