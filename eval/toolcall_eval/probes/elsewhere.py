"""Asks a model in a new process, which may crash or hang without harm to the run.

The process is a plain subprocess, not `multiprocessing`, which would run a user's script again to find its functions.
"""

from __future__ import annotations

import contextlib
import pickle
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from toolcall_eval.models.loading import ModelSpec
from toolcall_eval.models.protocol import ModelOptions
from toolcall_metrics import Prediction

Manner = Literal["serial", "threads"]

# The path comes first, so that the child finds the modules that the parent found.
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from toolcall_eval.probes.child import main; main(sys.argv[1])"
)


@dataclass(slots=True)
class Visit:
    """What another process got from the model."""

    answers: list[Prediction] = field(default_factory=list)
    startup_seconds: float | None = None
    memory_mb: float | None = None
    loaded: bool = False
    """Whether the model gave a first answer there. A failure after that is the model's own."""
    failure: str | None = None


def ask_elsewhere(spec: ModelSpec, options: ModelOptions | None, manner: Manner, timeout: float) -> Visit:
    """Load the model in a new process and ask it the probe queries."""
    try:
        request = pickle.dumps(sys.path) + pickle.dumps((spec, options, manner))
    except Exception:  # A user's object may raise anything while it is pickled.
        return Visit(failure="the model can't be sent to another process; name it as python:MODULE:FUNCTION")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "visit.pickle"
        ending = _run([sys.executable, "-c", _START, str(path)], request, timeout)
        visit: Visit = pickle.loads(path.read_bytes()) if path.exists() else Visit()
    if not visit.answers:
        visit.failure = visit.failure or ending
    return visit


def _run(command: list[str], request: bytes, timeout: float) -> str:
    """Run the child to its end, and say how it ended."""
    quiet = subprocess.DEVNULL
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    except OSError as error:
        return f"no process could be started: {error}"
    with child:
        try:
            child.communicate(request, timeout=timeout)
        except subprocess.TimeoutExpired:
            return f"the process hung and was stopped after {timeout:.0f} s"
        finally:
            if child.poll() is None:
                _stop(child.pid)
    return f"the process ended with code {child.returncode}"


def _stop(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        child = psutil.Process(pid)
        for process in [*child.children(recursive=True), child]:
            with contextlib.suppress(psutil.Error):
                process.kill()
