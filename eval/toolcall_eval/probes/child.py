"""The other end of `elsewhere`: runs in the new process."""

from __future__ import annotations

import os
import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil

from toolcall_eval.models.loading import load_model
from toolcall_eval.models.protocol import Model
from toolcall_eval.probes.elsewhere import Visit
from toolcall_eval.probes.questions import QUERIES, ask_each, probe_tools
from toolcall_eval.probes.runtime import THREADS
from toolcall_metrics import Prediction, ToolcallError


def main(result: str) -> None:
    path, visit = Path(result), Visit()
    probe_tools()
    started = time.perf_counter()
    try:
        spec, options, manner = pickle.load(sys.stdin.buffer)
        model = load_model(spec, options)
        (first,) = ask_each(model, QUERIES[:1])
    except Exception as error:  # Loading runs the user's code.
        cause = str(error) if isinstance(error, ToolcallError) else type(error).__name__
        _save(Visit(failure=f"the model can't be loaded in another process ({cause})"), path)
        return
    visit.loaded = True
    if first.error is None:
        visit.startup_seconds = max(0.0, time.perf_counter() - started - (first.latency or 0.0))
    # Saved now, so that a crash from here on is known to be the model's and not the loading's.
    _save(visit, path)
    answers = _ask_in_threads(model) if manner == "threads" else [first, *ask_each(model, QUERIES[1:])]
    visit.answers = [replace(answer, raw=None, flags={}) for answer in answers]
    visit.memory_mb = _memory_mb()
    _save(visit, path)
    model.close()
    # A thread that is stuck in the model would keep the process from ending.
    os._exit(0)


def _ask_in_threads(model: Model) -> list[Prediction]:
    def ask(query: str) -> Prediction:
        try:
            return ask_each(model, [query])[0]
        except Exception as error:  # Whatever threads break is the finding.
            return Prediction(error=type(error).__name__)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(ask, QUERIES))


def _memory_mb() -> float | None:
    try:
        process = psutil.Process()
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 2**20
    except psutil.Error:
        return None


def _save(visit: Visit, path: Path) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(visit))
    unfinished.replace(path)
