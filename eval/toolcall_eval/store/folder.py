"""Writing a run folder: taking it for one run alone, and storing its tasks."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import filelock

from toolcall_eval.files.atomic import replacing
from toolcall_eval.store.fingerprints import CatalogPrints, fingerprint
from toolcall_eval.store.info import INFO_FILE, RunInfo, read_info
from toolcall_eval.store.journal import read_journal
from toolcall_metrics import InputError, Task
from toolcall_metrics.json_values import dump_json
from toolcall_metrics.rows import task_to_row, tool_to_row

TASKS_FILE = "tasks.jsonl"
CATALOGS_FILE = "catalogs.jsonl"
PREDICTIONS_FILE = "predictions.jsonl"
VERDICTS_FILE = "verdicts.jsonl"
SUMMARY_FILE = "summary.json"
REPORT_FILE = "report.html"
JOBS_FILE = "jobs.jsonl"
PROBES_FILE = "probes.json"

# What can't be worked out again from the rest.
SOURCE_FILES = (INFO_FILE, TASKS_FILE, CATALOGS_FILE, PREDICTIONS_FILE, JOBS_FILE, PROBES_FILE)
_ALL_FILES = (*SOURCE_FILES, VERDICTS_FILE, SUMMARY_FILE, REPORT_FILE)
_LONGEST_NAME = 100


def folder_name(model: str) -> str:
    """The model's name as every file system allows it."""
    name = re.sub(r"[^\w.+-]+", "-", model).strip("-.") or "model"
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 9]}-{fingerprint(model)[:8]}"


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[RunInfo | None]:
    """Hold the folder against other processes. Gives the run that is already in it, if there is one."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(f"{folder} is in use by another run. Wait for it, or choose another folder.") from None
    try:
        if (folder / INFO_FILE).exists():
            for draft in folder.glob(".*.part"):
                draft.unlink()
            yield read_info(folder)
        elif taken := [name for name in _ALL_FILES if (folder / name).exists()]:
            raise InputError(f"{folder} is not a run folder, and its {taken[0]} would be lost. Choose another folder.")
        else:
            yield None
    finally:
        lock.release()


def refuse_other_run(folder: Path, stored: RunInfo, wanted: RunInfo) -> None:
    if differences := stored.differences(wanted):
        raise InputError(
            f"{folder} holds a run with other settings (it differs in: {', '.join(differences)}). "
            "Choose another folder, or delete that one."
        )


def refuse_losing_answers(folder: Path, sources: Iterable[Path]) -> None:
    """A copy or a merged run can be resumed. It must not then be written anew from the runs that it was made of."""
    if lost := len(_answered(folder).difference(*map(_answered, sources))):
        raise InputError(f"{folder} has gained answers since ({lost}), which would be lost. Choose another folder.")


def _answered(folder: Path) -> set[tuple[str, str]]:
    rows = read_journal(folder / PREDICTIONS_FILE)
    return {(str(row.get("id")), str(row.get("repeat"))) for row in rows if not row.get("error")}


@contextlib.contextmanager
def storing_tasks(folder: Path) -> Iterator[Callable[[Task], None]]:
    """Gives a function that stores one task. Each catalog is stored once, and tasks refer to it by name."""
    prints = CatalogPrints(with_harm=True)
    stored: dict[str, str] = {}
    # The tasks file takes its place last, so that its presence means that both are whole.
    with replacing(folder / TASKS_FILE) as tasks, replacing(folder / CATALOGS_FILE) as catalogs:

        def store(task: Task) -> None:
            content = prints.of(task.tools)
            name = task.catalog or f"tools-{content[:12]}"
            if stored.get(name, content) != content:
                name = f"{name}-{content[:12]}"
            if name not in stored:
                stored[name] = content
                catalogs.write(dump_json({"name": name, "tools": [tool_to_row(tool) for tool in task.tools]}) + b"\n")
            tasks.write(dump_json(task_to_row(task, with_tools=False) | {"catalog": name}) + b"\n")

        yield store
