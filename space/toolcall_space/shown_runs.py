"""The runs that Results and Calibration show. They are read once, when they are first needed."""

import threading
from collections.abc import Sequence
from pathlib import Path

from toolcall_eval.comparing.pairing import run_labels
from toolcall_eval.store.info import read_info
from toolcall_eval.store.stored import Run, load_runs, reference_runs, run_folders

NO_RUNS = (
    "There are no runs to show. Make one with `toolcall run --runs-dir runs`, "
    "then start `toolcall-demo --runs-dir runs`."
)


class ShownRuns:
    """The runs in `paths`, or without any the reference runs. Raises InputError for a folder that holds no run."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        for path in paths:
            for folder in run_folders(path):
                read_info(folder)
        self.are_reference = not paths
        self._paths = paths
        self._loading = threading.Lock()
        self._runs: dict[str, Run] | None = None

    def by_label(self) -> dict[str, Run]:
        """Plain runs before guarded ones, the baseline after the models, and then the largest first."""
        with self._loading:
            if self._runs is None:
                runs = sorted(reference_runs() if self.are_reference else load_runs(self._paths), key=_prominence)
                self._runs = dict(zip(run_labels(runs), runs, strict=True))
            return self._runs


def _prominence(run: Run) -> tuple[bool, bool, int]:
    return run.info.settings.guard is not None, run.info.model == "baseline", -len(run.records)
