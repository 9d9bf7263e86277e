"""Times whole processes, and prints a ratio beside its target."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

import psutil

TOOLCALL = (sys.executable, "-m", "toolcall_eval")


@dataclass(frozen=True)
class Timed:
    seconds: float
    output: str
    peak_mb: float
    finished: bool


def timed(*command: object, limit: float | None = None, **environment: str) -> Timed:
    """Run a command to its end, or for `limit` seconds. A failure stops the benchmark."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output, env=os.environ | environment)
        while not _ended(process, wait=0.005 if time.perf_counter() - started < 5 else 0.1):
            peak = max(peak, _memory(process))
            if limit and time.perf_counter() - started > limit:
                process.kill()
                process.wait()
                break
        seconds = time.perf_counter() - started
        stopped = bool(limit and seconds > limit)
        if process.wait() and not stopped:
            raise subprocess.CalledProcessError(process.wait(), list(map(str, command)))
        output.seek(0)
        return Timed(seconds, output.read(), peak / 2**20, not stopped)


def show(what: str, ratio: float, *, at_least: float | None = None, at_most: float | None = None) -> bool:
    """Print a ratio, and return whether it meets its target."""
    met = (at_least is None or ratio >= at_least) and (at_most is None or ratio <= at_most)
    target = f"at least {at_least:.3g}" if at_least is not None else f"at most {at_most:.3g}"
    print(f"{what}: {ratio:.3f} (target {target}: {'met' if met else 'MISSED'})", flush=True)
    return met


def _ended(process: psutil.Popen, wait: float) -> bool:
    time.sleep(wait)
    return process.poll() is not None


def _memory(process: psutil.Popen) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0
