from __future__ import annotations

from toolcall_eval.experiments.paraphrase import Paraphrase
from toolcall_eval.report.charts import paraphrase_chart
from toolcall_eval.report.examples import examples
from toolcall_eval.report.parts import Section
from toolcall_eval.report.phrases import clipped, table, unmeasured

KEY, TITLE = "paraphrase", "Paraphrase"


def section(result: Paraphrase | None) -> Section:
    if result is None:
        return unmeasured(KEY, TITLE, "Run `--suite paraphrase`, or give your own rewordings one intent.")
    overall = [(result.accuracy, result.tool_agreement, result.argument_agreement, result.always_right)]
    intents = [
        (
            one.name,
            one.accuracy,
            one.tool_agreement,
            one.argument_agreement,
            clipped(", ".join(one.failing_wordings), 200),
        )
        for one in result.intents
    ]
    agreements = ("Tool agreement", "Argument agreement")
    return Section(
        KEY,
        TITLE,
        f"{result.always_right} of intents are right in every wording, and for {result.depends_on_wording} the wording "
        "decides.",
        method="Each intent is asked in several wordings. Agreement is the share that got the intent's commonest "
        "answer, right or wrong, with arguments compared as text.",
        charts=(paraphrase_chart(result),),
        tables=(
            table("All intents", ("Accuracy", *agreements, "Right in every wording"), overall),
            table("By intent, worst first", ("Intent", "Accuracy", *agreements, "Wordings that fail"), intents),
            *([table("By wording", ("Wording", "Accuracy"), result.by_wording.items())] if result.by_wording else []),
        ),
        examples=examples(result.failures),
        failing=len(result.failures),
    )
