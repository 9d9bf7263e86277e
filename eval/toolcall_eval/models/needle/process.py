"""Starts, asks and kills the process that holds Needle's engine."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import psutil

from toolcall_eval.models.needle.starvation import StarvationWatch

_WORKER = Path(__file__).with_name("worker.py")
_TICK = 0.5
_QUIET = {"NEEDLE_TELEMETRY": "0", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}


class EngineFailure(Exception):
    """An operation raised, crashed or hung. `unreadable` means that the engine answered, but not in JSON."""

    def __init__(self, message: str, *, unreadable: bool = False) -> None:
        super().__init__(message)
        self.unreadable = unreadable


def result_of(reply: dict[str, Any]) -> Any:
    if "failure" in reply:
        raise EngineFailure(reply["failure"], unreadable=reply["unreadable"])
    return reply["result"]


class EngineProcess:
    """One child process. After a crash or a timeout it is dead, and its owner starts another."""

    def __init__(self, settings: dict[str, Any], *, offline: bool) -> None:
        self._child = subprocess.Popen(
            [sys.executable, str(_WORKER), json.dumps(settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | _QUIET | ({"HF_HUB_OFFLINE": "1"} if offline else {}),
        )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_words: deque[bytes] = deque(maxlen=3)
        self.watch = StarvationWatch(self._child.pid)
        pipes = (self._child.stdout, self._replies.put), (self._child.stderr, self._last_words.append)
        self._readers = [threading.Thread(target=_drain, args=pipe, daemon=True) for pipe in pipes]
        for reader in self._readers:
            reader.start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def request(self, operation: str, timeout: float, **arguments: Any) -> Any:
        """The result of one of the worker's operations. Raises EngineFailure if there is none in time."""
        assert self._child.stdin is not None
        try:
            with contextlib.suppress(OSError, ValueError):
                self._child.stdin.write(json.dumps({"operation": operation, **arguments}).encode() + b"\n")
                self._child.stdin.flush()
            line = self._wait(timeout)
        except BaseException:
            # A reply may still come, and would be taken for the next request's.
            self.kill()
            raise
        return result_of(json.loads(line))

    def kill(self) -> None:
        if self.alive:
            # With tuned weights the package runs the engine in a process of its own.
            with contextlib.suppress(psutil.Error):
                for descendant in psutil.Process(self._child.pid).children(recursive=True):
                    descendant.kill()
            self._child.kill()
        self._child.wait()
        if self._child.stdin:
            with contextlib.suppress(OSError):
                self._child.stdin.close()

    def _wait(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        self.watch.begin()
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._replies.get(timeout=min(left, _TICK))
            except queue.Empty:
                self.watch.look()
                continue
            if not line.endswith(b"\n"):
                raise EngineFailure(self._crash())
            return line
        raise EngineFailure(f"timeout: the engine gave no answer in {timeout:g} s and was stopped")

    def _crash(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(5)
        self._readers[-1].join(1)
        code = self._child.returncode
        cause = signal.Signals(-code).name if code and -code in set(signal.Signals) else f"exit code {code}"
        said = b" ".join(self._last_words.copy()).decode(errors="replace").strip()
        return f"the engine crashed ({cause})" + (f": {said[-300:]}" if said else "")


def _drain(stream: IO[bytes], keep: Callable[[bytes], None]) -> None:
    with stream:
        for line in stream:
            keep(line)
    keep(b"")
