"""Joins the shards of a run."""

from __future__ import annotations

import shutil
from collections.abc import Iterable
from pathlib import Path

from toolcall_eval.asking.shards import read_shard
from toolcall_eval.files.atomic import replacing
from toolcall_eval.runner.results import write_results
from toolcall_eval.store.folder import (
    JOBS_FILE,
    PREDICTIONS_FILE,
    PROBES_FILE,
    claimed,
    folder_name,
    refuse_losing_answers,
    refuse_other_run,
    storing_tasks,
)
from toolcall_eval.store.info import RunInfo, read_info, write_info
from toolcall_eval.store.journal import read_journal
from toolcall_eval.store.stored import Run, run_folders, stored_tasks
from toolcall_metrics import InputError, Task
from toolcall_metrics.json_values import dump_json

_Shards = dict[Path, RunInfo]


def merge(shards: Iterable[str | Path], out: str | Path) -> list[Run]:
    """Join shard folders into `out/<model>`, one run for each model among them. The shards are left as they are."""
    by_model: dict[str, _Shards] = {}
    for path in shards:
        for folder in run_folders(path):
            info = read_info(folder)
            by_model.setdefault(info.model, {})[folder] = info
    for parts in by_model.values():
        _check_whole(parts)
    return [_join(parts, Path(out) / folder_name(model)) for model, parts in by_model.items()]


def _check_whole(parts: _Shards) -> None:
    first, first_info = next(iter(parts.items()))
    found: dict[int, Path] = {}
    count = 0
    for folder, info in parts.items():
        if not info.settings.shard:
            raise InputError(f"{folder} is a whole run, not a shard")
        index, its_count = read_shard(info.settings.shard)
        count = count or its_count
        differences = info.differences(first_info, ignore=("shard",)) + ["number of shards"] * (its_count != count)
        if differences:
            raise InputError(f"{first} and {folder} are not of one run; they differ in: {', '.join(differences)}")
        if found.setdefault(index, folder) != folder:
            raise InputError(f"{found[index]} and {folder} are both shard {index}/{count}")
    if absent := [f"{index}/{count}" for index in range(1, count + 1) if index not in found]:
        raise InputError(f"shards of {first_info.model} are missing: {', '.join(absent)}")


def _join(parts: _Shards, folder: Path) -> Run:
    placed: dict[int, Task] = {}
    for shard, info in parts.items():
        its_tasks, positions = list(stored_tasks(shard)), info.positions or []
        if len(its_tasks) != len(positions):
            raise InputError(f"{shard} has {len(its_tasks)} tasks, but was made with {len(positions)}")
        placed.update(zip(positions, its_tasks, strict=True))
    first = min(parts.values(), key=lambda info: (info.created, info.settings.shard))
    whole = first.model_copy(
        update={
            "settings": first.settings.model_copy(update={"shard": None}),
            "positions": None,
            "unreviewed_labels": sum(info.unreviewed_labels for info in parts.values()),
            "seconds": sum(info.seconds or 0 for info in parts.values()),
        }
    ).with_machines(machine for info in parts.values() for machine in (info.machine, *info.other_machines))
    with claimed(folder) as earlier:
        if earlier:
            refuse_other_run(folder, earlier, whole)
            if (earlier.created, earlier.command) != (whole.created, whole.command):
                raise InputError(f"{folder} holds another run, which would be lost. Choose another folder.")
            refuse_losing_answers(folder, parts)
        write_info(folder, whole)
        with storing_tasks(folder) as store:
            for position in sorted(placed):
                store(placed[position])
        with replacing(folder / PREDICTIONS_FILE) as predictions:
            for shard in parts:
                predictions.writelines(dump_json(row) + b"\n" for row in read_journal(shard / PREDICTIONS_FILE))
        for file in (shard / name for shard in parts for name in (JOBS_FILE, PROBES_FILE)):
            if file.exists():
                shutil.copyfile(file, folder / file.name)
        return write_results(folder, whole)
