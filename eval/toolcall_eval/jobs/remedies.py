"""Changes to the harness, not the model, that may keep a job from breaking."""

from __future__ import annotations

from collections.abc import Sequence

from toolcall_eval.jobs.definition import Job
from toolcall_metrics import InputError, Tool

REMEDIES = {
    "unique_match": "Refuse an edit that matches twice",
    "whole_lines": "Refuse an edit that is not of whole lines",
    "fill_path": "Fill in the path when a search has one hit",
    "prune": "Take overlapping tools away",
    "split": "Split the job into single edits",
}


def read_remedies(names: Sequence[str]) -> list[str]:
    """The remedies that `names` stand for, `all` included, each once and in the order of `REMEDIES`."""
    wanted = [name.replace("-", "_") for name in ([names] if isinstance(names, str) else names)]
    for name in wanted:
        if name != "all" and name not in REMEDIES:
            raise InputError(f"there is no remedy {name!r}; use all, or one of {', '.join(REMEDIES)}")
    return [name for name in REMEDIES if name in wanted or "all" in wanted]


def applies(remedy: str, job: Job) -> bool:
    if remedy == "prune":
        return bool(job.prune)
    if remedy == "split":
        return bool(job.parts)
    return any(tool.does == "edit_file" for tool in job.tools)


def offered_tools(job: Job, remedy: str | None) -> tuple[Tool, ...]:
    return tuple(tool for tool in job.catalog if remedy != "prune" or tool.name not in job.prune)


def requests(job: Job, remedy: str | None) -> tuple[str, ...]:
    """What the model is asked, each in a conversation of its own."""
    return job.parts if remedy == "split" else (job.query,)
