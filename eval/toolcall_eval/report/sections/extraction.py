from __future__ import annotations

from collections.abc import Mapping

from toolcall_eval.experiments.extraction import Extraction, ExtractionRates
from toolcall_eval.report.charts import extraction_chart
from toolcall_eval.report.examples import by_due_tool, examples
from toolcall_eval.report.parts import Section, Table
from toolcall_eval.report.phrases import filled, table, unmeasured, words

KEY, TITLE = "extraction", "Extraction"


def section(result: Extraction | None) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "Run `--suite extraction`.")
    rates = result.overall
    note = f"The engine's own validation refused {rates.rejected} of texts." if rates.rejected.count else ""
    return Section(
        KEY,
        TITLE,
        f"Fields made up without evidence: {rates.hallucination}; fields left out despite evidence: "
        f"{rates.under_extraction}.",
        method="Each field of a schema is marked as having evidence in the text or not. None is an empty result for a "
        "text that had something to extract.",
        charts=(extraction_chart(result),),
        tables=filled(
            _table("By case", {"all texts": rates} | result.by_case, note), _table("By schema", result.by_schema)
        ),
        examples=examples(by_due_tool(result.failures)),
        failing=len(result.failures),
    )


def _table(title: str, groups: Mapping[str, ExtractionRates], note: str = "") -> Table:
    rows = [
        (words(name), one.accuracy, one.hallucination, one.under_extraction, one.none) for name, one in groups.items()
    ]
    return table(title, ("Texts", "Accuracy", "Hallucination", "Under-extraction", "None"), rows, note)
