from __future__ import annotations

from collections.abc import Sequence

from toolcall_eval.experiments.repeats import repeats
from toolcall_eval.probes import Determinism
from toolcall_eval.probes.determinism import Repeated
from toolcall_eval.report.charts import determinism_chart, repeats_chart
from toolcall_eval.report.examples import calls_text, examples
from toolcall_eval.report.parts import NOT_MEASURED, Section, Table
from toolcall_eval.report.phrases import clipped, counted, table, unmeasured
from toolcall_metrics import Call, Scored
from toolcall_metrics.json_values import parse_json

KEY, TITLE = "determinism", "Determinism"


def section(probe: Determinism | None, records: Sequence[Scored]) -> Section:
    own = repeats(records)
    findings, charts, tables = [], [], []
    if probe and probe.compared:
        findings.append(_finding(probe))
        charts.append(determinism_chart(probe))
        tables.append(_probe_table(probe))
    if own:
        findings.append(f"Over this run's own repeats, the calls changed on {own.calls_changed} of tasks.")
        charts.append(repeats_chart(own))
        rows = [(own.always_right, own.sometimes_right, own.calls_changed)]
        tables.append(table("Tasks asked more than once", ("Always right", "Sometimes right", "Calls changed"), rows))
    if not findings:
        how = "The probe's queries got no answers." if probe else "Run `--suite full`, or add `--repeats 3`."
        return unmeasured(KEY, TITLE, how)
    return Section(
        KEY,
        TITLE,
        " ".join(findings),
        method="The probe repeats ten queries past the cache, in two orders and in other processes. Two answers are "
        "the same if their calls, confidence and reasoning are."
        if probe
        else "Each task was asked more than once.",
        charts=tuple(charts),
        tables=tuple(tables),
        examples=examples(own.failures) if own else (),
        failing=len(own.failures) if own else 0,
        examples_title="Sentences that fail only sometimes",
    )


def _finding(probe: Determinism) -> str:
    seen = f"{probe.answers} answers to {len(probe.compared)} queries had {probe.signatures} distinct signatures"
    if probe.deterministic:
        claim = "as the model claims" if probe.claimed else "though the model does not promise it"
        return f"Answers repeat exactly, {claim}: {seen}, so repeats add nothing."
    worth = "repeats add information" if probe.repeats_add_information else "the calls held, so repeats add little"
    if probe.claimed:
        return f"The model claims to be deterministic and is not, so use `--no-cache`: {seen}; {worth}."
    return f"Answers vary, and the model does not claim otherwise: {seen}; {worth}."


def _probe_table(probe: Determinism) -> Table:
    rows = [
        (
            query.query,
            str(sum(variant.serial for variant in query.variants)),
            str(sum(variant.elsewhere for variant in query.variants)) if probe.processes else NOT_MEASURED,
            str(len(query.variants)),
            _calls(query),
        )
        for query in probe.queries
    ]
    notes = [f"Other processes, {NOT_MEASURED} in full: {probe.processes_note}."] if probe.processes_note else []
    if probe.errors:
        notes.append(f"{counted(probe.errors, 'request')} got no answer.")
    return table("The probe", ("Query", "Serial", "In other processes", "Signatures", "Calls"), rows, " ".join(notes))


def _calls(query: Repeated) -> str:
    stored = dict.fromkeys(variant.signature.calls for variant in query.variants)
    return clipped(" | ".join(calls_text(Call(**call) for call in parse_json(calls)) for calls in stored), 400)
