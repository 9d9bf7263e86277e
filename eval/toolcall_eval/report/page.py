"""Writes the report."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from toolcall_eval.experiments.request_kinds import request_kinds
from toolcall_eval.report.rendering import render_page

if TYPE_CHECKING:
    from toolcall_eval.runs.stored import Run


def write_report(runs: Sequence[Run], path: Path) -> None:
    """Write one offline page about one run or several."""
    page = render_page("report.html", runs=[(run.name, request_kinds(run.records)) for run in runs])
    Path(path).write_text(page, encoding="utf-8")
