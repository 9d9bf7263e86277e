from __future__ import annotations

import statistics
from collections.abc import Sequence

from toolcall_eval.probes import Runtime
from toolcall_eval.probes.runtime import median_of
from toolcall_eval.report.charts import latency_chart
from toolcall_eval.report.parts import NOT_MEASURED, Section
from toolcall_eval.report.phrases import counted, duration, number, table, unmeasured
from toolcall_metrics import Scored

KEY, TITLE = "runtime", "Runtime"
HOW = "The probes need a live model: `toolcall run --suite full`."
MAX_POINTS = 2000


def section(result: Runtime | None, records: Sequence[Scored]) -> Section:
    if result is None:
        return _from_records(records)
    rows = [
        ("Start-up: loading and binding the tools", duration(result.startup_seconds)),
        ("Latency", _latency(result.latencies)),
        ("Tokens a second, writing", number(result.tokens_per_second, ",.0f")),
        ("Tokens a second, reading", number(result.prefill_tokens_per_second, ",.0f")),
        ("Memory", number(result.memory_mb, ",.0f", f" MB, {result.memory_source}")),
        ("Sampling controls", sampling_controls(result)),
        ("State without a reset", leak(result)),
        ("Threads", threads(result)),
    ]
    clauses = [f"An answer takes {duration(median_of(result.latencies))} at the median" if result.latencies else ""]
    if result.leak:
        clauses.append("state leaks without a reset" if result.leak.changed else "no state leaked without a reset")
    if result.threads:
        clauses.append("threads did no harm" if result.threads.safe else "threads are not safe")
    sentence = "; ".join(filter(None, clauses)) or "The model answered none of the probes"
    return Section(
        KEY,
        TITLE,
        f"{sentence[0].upper()}{sentence[1:]}.",
        method=f"Ten queries over {counted(result.tools, 'tool')}, past the cache. Threads were tried in a process of "
        "their own, which may crash.",
        charts=(latency_chart(result.latencies),) if result.latencies else (),
        tables=(table("What the probe found", ("Measure", "Result"), rows),),
    )


def sampling_controls(result: Runtime) -> str:
    return NOT_MEASURED if result.sampling_controls is None else ", ".join(result.sampling_controls) or "none"


def leak(result: Runtime) -> str:
    if not (found := result.leak):
        return f"{NOT_MEASURED}: it needs repeatable answers and a reset that can be skipped"
    return f"{found.changed} of {found.asked} answers changed, {found.changed_calls} of them in their calls"


def threads(result: Runtime) -> str:
    if not (found := result.threads):
        return f"{NOT_MEASURED}: {result.threads_note}"
    text = f"from {found.threads} threads, {found.failed} of {found.asked} queries failed and {found.changed} changed"
    return f"{text} ({found.failure})" if found.failure else text


def _latency(latencies: Sequence[float]) -> str:
    if not latencies:
        return NOT_MEASURED
    middle, least, most = map(duration, (statistics.median(latencies), min(latencies), max(latencies)))
    return f"median {middle}, from {least} to {most} (n={len(latencies)})"


def _from_records(records: Sequence[Scored]) -> Section:
    answers = [record.prediction for record in records if record.verdict.answered]
    latencies = sorted(answer.latency for answer in answers if answer.latency is not None)
    if not latencies:
        return unmeasured(KEY, TITLE, HOW)
    rows = [
        ("Latency", _latency(latencies)),
        ("Tokens a second, writing", number(median_of([answer.tokens_per_second for answer in answers]), ",.0f")),
        ("Start-up, memory, sampling controls, state, threads", NOT_MEASURED),
    ]
    return Section(
        KEY,
        TITLE,
        f"An answer took {duration(statistics.median(latencies))} at the median.",
        method=f"From the stored answers, each timed when it was first given. {HOW}",
        charts=(latency_chart(latencies[:: len(latencies) // MAX_POINTS + 1]),),
        tables=(table("From the run's answers", ("Measure", "Result"), rows),),
    )
