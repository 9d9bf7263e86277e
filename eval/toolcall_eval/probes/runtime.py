"""What a model costs to run, and how it may be called."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from toolcall_eval.models.protocol import Model
from toolcall_eval.probes.determinism import Determinism
from toolcall_eval.probes.elsewhere import Visit
from toolcall_eval.probes.questions import QUERIES, ask_each, probe_tools, signature
from toolcall_metrics import DEFAULT_SYSTEM, Prediction, Tool

THREADS = 4
LEAK_PAIRS = 5
SAMPLING_SETTINGS = ("temperature", "seed", "top_k", "top_p", "do_sample")


@runtime_checkable
class HasEngine(Protocol):
    """A model that keeps its engine safe from misuse, and lets a probe misuse it on purpose."""

    def ask_without_reset(self, tools: Sequence[Tool], system: str, request: str) -> Prediction: ...

    def probe_threads(
        self, tools: Sequence[Tool], system: str, requests: Sequence[str], threads: int
    ) -> list[Prediction]: ...

    def sampling_controls(self) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class Leak:
    """Of `asked` queries that followed another with no reset, how many got a new answer, and how many new calls."""

    asked: int
    changed: int
    changed_calls: int


@dataclass(frozen=True, slots=True)
class Threads:
    """Of `asked` queries sent from several threads at once, how many failed and how many got other calls."""

    threads: int
    asked: int
    failed: int
    changed: int
    failure: str | None

    @property
    def safe(self) -> bool:
        return not self.failed and not self.changed


@dataclass(frozen=True, slots=True)
class Runtime:
    """None means not measured."""

    tools: int
    startup_seconds: float | None
    latencies: tuple[float, ...]
    tokens_per_second: float | None
    prefill_tokens_per_second: float | None
    memory_mb: float | None
    memory_source: str | None
    sampling_controls: tuple[str, ...] | None
    leak: Leak | None
    threads: Threads | None
    threads_note: str | None
    """Why threads were not measured."""


def median_of(values: Sequence[Any]) -> float | None:
    """The median of the numbers among `values`."""
    numbers = [value for value in values if isinstance(value, (int, float))]
    return float(statistics.median(numbers)) if numbers else None


def memory(answers: Sequence[Prediction], visits: Sequence[Visit]) -> tuple[float | None, str | None]:
    """Megabytes, and where the figure comes from."""
    reported = [peak for answer in answers if isinstance(peak := answer.flags.get("peak_ram_mb"), (int, float))]
    if reported:
        return float(max(reported)), "the engine's own peak"
    resident = median_of([visit.memory_mb for visit in visits])
    return resident, None if resident is None else "resident in a new process, Python included"


def sampling_controls(model: Model) -> tuple[str, ...] | None:
    if isinstance(model, HasEngine):
        return tuple(model.sampling_controls())
    identity = model.identity()
    settings = identity.get("parameters", identity)
    return tuple(name for name in SAMPLING_SETTINGS if name in settings) or None


def leak(model: Model, repeats: Determinism) -> Leak | None:
    """Only an engine can be asked without a reset, and only an answer that otherwise repeats can show a leak."""
    if not isinstance(model, HasEngine):
        return None
    asked = changed = changed_calls = 0
    for before, repeated in zip(QUERIES[:LEAK_PAIRS], repeats.queries[1:], strict=False):
        if len(repeated.variants) != 1:
            continue
        ask_each(model, [before])
        if got := signature(model.ask_without_reset(probe_tools(), DEFAULT_SYSTEM, repeated.query)):
            fresh = repeated.variants[0].signature
            asked += 1
            changed += got != fresh
            changed_calls += got.calls != fresh.calls
    return Leak(asked, changed, changed_calls) if asked else None


def threads(visit: Visit, repeats: Determinism) -> Threads | None:
    """Judge answers from threads against the serial ones. What failed or varied anyway is not held against threads."""
    if not visit.loaded or not repeats.compared:
        return None
    answers = visit.answers or [Prediction(error=visit.failure)] * len(QUERIES)
    pairs = [(answer, serial) for answer, serial in zip(answers, repeats.queries, strict=True) if serial.variants]
    errors = [answer.error for answer, _ in pairs if answer.error is not None]
    changed = sum(
        got.calls != serial.variants[0].signature.calls
        for answer, serial in pairs
        if not repeats.repeats_add_information and (got := signature(answer))
    )
    return Threads(THREADS, len(pairs), len(errors), changed, errors[0] if errors else None)
