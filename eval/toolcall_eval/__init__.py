"""Run tool-calling models, score them, and find where they break.

Names are imported when they are first used, so that an app that wants only `Guard` pays only for that.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from toolcall_eval.models import Model, ModelOptions, ModelUnusable, load_model
    from toolcall_eval.runs.merging import merge
    from toolcall_eval.runs.rescoring import rescore, score_files
    from toolcall_eval.runs.runner import run
    from toolcall_eval.runs.stored import Run, load_run, load_runs, reference_runs

__version__ = "0.1.0"

__all__ = [
    "Model",
    "ModelOptions",
    "ModelUnusable",
    "Run",
    "load_model",
    "load_run",
    "load_runs",
    "merge",
    "reference_runs",
    "rescore",
    "run",
    "score_files",
]

_HOMES = {
    "run": "runs.runner",
    "Run": "runs.stored",
    "load_run": "runs.stored",
    "load_runs": "runs.stored",
    "reference_runs": "runs.stored",
    "score_files": "runs.rescoring",
    "rescore": "runs.rescoring",
    "merge": "runs.merging",
    "Model": "models",
    "ModelOptions": "models",
    "ModelUnusable": "models",
    "load_model": "models",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
