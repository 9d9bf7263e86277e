"""Progress on standard error: a bar with the time left, or a line now and then where that is not a terminal."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

from toolcall_eval.cli.console import err, printable

_SECONDS_BETWEEN_LINES = 15


@contextlib.contextmanager
def progress_bars(name: str) -> Iterator[Callable[[str, int, int | None], None]]:
    """Gives a function that takes a stage, how much of it is done, and its size.

    What a python: model prints meanwhile goes to standard error too, or it would spoil --json.
    """
    bars = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(compact=True),
        TextColumn("left"),
        console=err,
        transient=True,
        # Needle's engine wants every core, so the bar is drawn seldom.
        refresh_per_second=1,
        speed_estimate_period=600,
        disable=not err.is_terminal,
    )
    stages: dict[str, TaskID] = {}
    starting = bars.add_task(f"{printable(name)}: starting", total=None)
    last_line = time.monotonic()

    def advance(stage: str, done: int, total: int | None) -> None:
        nonlocal last_line
        label = f"{printable(name)}: {stage}"
        if stage not in stages:
            if stage == "tasks" and done:
                kept = f"{done} of {total} answers are in its folder from before; for new ones, choose another folder."
                err.print(f"{printable(name)}: {kept}", style="dim", soft_wrap=True)
            bars.update(starting, visible=False)
            stages[stage] = bars.add_task(label, total=total, completed=done)
        bars.update(stages[stage], completed=done, total=total)
        if not err.is_terminal and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            left = bars.tasks[-1].time_remaining
            err.print(f"{label} {done}/{total or '?'}" + (f", about {left:.0f} s left" if left else ""))

    with contextlib.redirect_stdout(sys.stderr), bars if err.is_terminal else contextlib.nullcontext():
        yield advance
