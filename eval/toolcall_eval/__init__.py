"""Run tool-calling models, score them, and find where they break.

Names are imported when they are first used, so that an app that wants only `Guard` pays only for that.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from toolcall_eval.models import Model, ModelOptions, ModelUnusable, load_model

__version__ = "0.1.0"

__all__ = [
    "Model",
    "ModelOptions",
    "ModelUnusable",
    "load_model",
]

_HOMES = {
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
