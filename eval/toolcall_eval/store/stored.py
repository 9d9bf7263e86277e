"""Reading runs from their folders. They are scored anew each time, so a verdict is never stale."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from toolcall_data.shipped import shipped
from toolcall_eval.files import iter_tasks
from toolcall_eval.files.tasks import UNREVIEWED
from toolcall_eval.store.folder import PREDICTIONS_FILE, TASKS_FILE
from toolcall_eval.store.info import INFO_FILE, RunInfo, machine_note, read_info
from toolcall_eval.store.matching import PredictionIndex
from toolcall_metrics import InputError, Scored, Task
from toolcall_metrics.summary import Summary, summarise

REFERENCE_NOTE = (
    "The Needle engine and weights behind these runs are a third party's copy, which was not checked against the files "
    "on the Hub. Each run records their hashes."
)


@dataclass(frozen=True)
class Run:
    """One model's scored answers to one set of tasks."""

    path: Path | None
    info: RunInfo
    records: list[Scored]
    """One for each task and repeat. A command that has just scored more than 50,000 keeps only the first."""
    summary: Summary

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def signature(self) -> str:
        return self.info.signature

    @property
    def warnings(self) -> list[str]:
        """Doubts about the files that were read. Show them with the figures, which they may make wrong."""
        return [*self.info.warnings, *self.caveats]

    @property
    def caveats(self) -> list[str]:
        """The warnings that are about the run itself: its labels and its machines."""
        unreviewed = self.info.unreviewed_labels
        labels = (
            f"{unreviewed} of the labels {'is' if unreviewed == 1 else 'are'} unreviewed: there, right means only "
            f"the same as the proposed label. Check each, and remove its tag {UNREVIEWED}."
        )
        return list(filter(None, (labels if unreviewed else None, machine_note([(self.name, self.info)]))))

    @property
    def has_all_records(self) -> bool:
        return len(self.records) >= self.summary.n + self.summary.errors


def load_run(path: str | Path) -> Run:
    """The run in a folder, or the only run below it."""
    folder = only_run_folder(path)
    info = read_info(folder)
    index = PredictionIndex.of_journal(folder / PREDICTIONS_FILE, info.settings.repeats if not info.imported else 0)
    records = list(index.score(stored_tasks(folder), folder / PREDICTIONS_FILE))
    return Run(folder, info, records, summarise(records))


def load_runs(paths: Iterable[str | Path]) -> list[Run]:
    """The runs in these folders. A folder of runs, such as `--runs-dir`, stands for the runs in it."""
    return [load_run(folder) for path in paths for folder in run_folders(path)]


def reference_runs() -> list[Run]:
    """The recorded runs that come with the package."""
    return [load_run(found.parent) for found in sorted(shipped("eval/results").glob(f"*/{INFO_FILE}"))]


def run_folders(path: str | Path) -> list[Path]:
    path = Path(path)
    if (path / INFO_FILE).exists():
        return [path]
    return [found.parent for found in sorted(path.glob(f"*/{INFO_FILE}"))] or [path]


def only_run_folder(path: str | Path) -> Path:
    folder, *others = folders = run_folders(path)
    if others:
        raise InputError(f"{path} holds {len(folders)} runs; name one of them: {', '.join(map(str, folders))}")
    return folder


def stored_tasks(folder: Path) -> Iterator[Task]:
    path = folder / TASKS_FILE
    if not path.exists():
        raise InputError(f"{folder} has no {TASKS_FILE}. If its run was stopped early, run the same command again.")
    return iter_tasks(path, check=False) if path.stat().st_size else iter(())
