"""Runs both probes. They share their answers, so that a slow model is asked as little as possible."""

from __future__ import annotations

import contextlib
import time
from pathlib import Path

from toolcall_eval.models.loading import ModelSpec
from toolcall_eval.models.protocol import Model, ModelOptions
from toolcall_eval.probes import runtime
from toolcall_eval.probes.determinism import determinism
from toolcall_eval.probes.elsewhere import Visit, ask_elsewhere
from toolcall_eval.probes.questions import QUERIES, ask_each, probe_tools
from toolcall_eval.probes.stored import FORMAT_VERSION, Probes, load_probes, save_probes
from toolcall_metrics import DEFAULT_SYSTEM, InputError, Prediction
from toolcall_metrics.json_values import dump_json, parse_json

ROUNDS = 3
PROCESSES = 2
LOADING_SECONDS = 120.0


def run_probes(
    model: Model,
    folder: str | Path,
    *,
    spec: ModelSpec | None = None,
    options: ModelOptions | None = None,
    reuse: bool = True,
) -> Probes:
    """Measure the model's runtime and determinism, and store them in `folder`. The model is left closed.

    Other processes load the model from `spec` and `options`, or else get a copy of it. With `reuse`, whole results that
    `folder` already holds for the same model stand.
    """
    folder = Path(folder)
    identity = parse_json(dump_json(model.identity()))
    with contextlib.suppress(InputError):
        stored = load_probes(folder) if reuse else None
        if stored and stored.identity == identity and not stored.determinism.errors:
            return stored

    model.close()
    started = time.perf_counter()
    (first,) = ask_each(model, QUERIES[:1])
    startup = max(0.0, time.perf_counter() - started - (first.latency or 0.0)) if first.error is None else None
    rounds = _rounds(model, first)
    patience = LOADING_SECONDS + 3 * (time.perf_counter() - started)
    serial = determinism(model.deterministic, rounds, [])
    leak = runtime.leak(model, serial)
    controls = runtime.sampling_controls(model)

    # Two copies of a model may not fit in memory, and would slow each other down.
    model.close()
    source = model if spec is None else spec
    visits = [ask_elsewhere(source, options, "serial", patience) for _ in range(PROCESSES)]
    if isinstance(model, runtime.HasEngine):
        threaded = Visit(model.probe_threads(probe_tools(), DEFAULT_SYSTEM, QUERIES, runtime.THREADS), loaded=True)
        model.close()
    else:
        threaded = ask_elsewhere(source, options, "threads", patience)

    answers = [answer for answers in rounds for answer in answers if answer.error is None]
    # A server was up before the probe began, and its memory is not ours to see.
    local = "server" not in identity
    memory_mb, memory_source = runtime.memory(answers, visits if local else [])
    threads = runtime.threads(threaded, serial)
    found = runtime.Runtime(
        tools=len(probe_tools()),
        startup_seconds=(runtime.median_of([visit.startup_seconds for visit in visits]) or startup) if local else None,
        latencies=tuple(answer.latency for answer in answers if answer.latency is not None),
        tokens_per_second=runtime.median_of([answer.tokens_per_second for answer in answers]),
        prefill_tokens_per_second=runtime.median_of([answer.flags.get("prefill_tps") for answer in answers]),
        memory_mb=memory_mb,
        memory_source=memory_source,
        sampling_controls=controls,
        leak=leak,
        threads=threads,
        threads_note=None if threads else threaded.failure or "there were no serial answers to compare with",
    )
    probes = Probes(FORMAT_VERSION, identity, found, determinism(model.deterministic, rounds, visits))
    save_probes(probes, folder)
    return probes


def _rounds(model: Model, first: Prediction) -> list[list[Prediction]]:
    """Answers in the order of `QUERIES`. Every second round asks backwards, which shows a dependence on order."""
    rounds = [[first, *ask_each(model, QUERIES[1:])]]
    for number in range(1, ROUNDS):
        step = -1 if number % 2 else 1
        rounds.append(ask_each(model, QUERIES[::step])[::step])
    return rounds
