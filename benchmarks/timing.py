"""Times whole processes, and prints a ratio beside its target."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import psutil

TOOLCALL = (sys.executable, "-m", "toolcall_eval")
TURN = 0.5


@dataclass(frozen=True)
class Timed:
    seconds: float
    output: str
    peak_mb: float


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
        return Timed(seconds, output.read(), peak / 2**20)


def in_turns(*commands: Sequence[object], **environment: str) -> list[Timed]:
    """Time commands that take turns at having the whole machine, so that a slow minute slows them all alike.

    It is for commands that compute: one that sleeps would do so outside its turns too.
    """
    with ExitStack() as stack:
        outputs = [stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8")) for _ in commands]
        processes = []
        for command, output in zip(commands, outputs, strict=True):
            words = list(map(str, command))
            processes.append(
                subprocess.Popen(words, stdout=output, env=os.environ | environment, start_new_session=True)
            )
            stack.callback(processes[-1].kill)
            os.killpg(processes[-1].pid, signal.SIGSTOP)
        seconds = dict.fromkeys(processes, 0.0)
        while running := [process for process in processes if process.returncode is None]:
            for process in running:
                seconds[process] += _turn(process)
        for output in outputs:
            output.seek(0)
        return [Timed(seconds[one], output.read(), 0) for one, output in zip(processes, outputs, strict=True)]


def _turn(process: subprocess.Popen[bytes]) -> float:
    started = time.perf_counter()
    os.killpg(process.pid, signal.SIGCONT)
    time.sleep(TURN)
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGSTOP)
    elif process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - started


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
