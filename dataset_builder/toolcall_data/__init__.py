"""The dataset: its authored sources, the perturbations that vary them, and the Hugging Face export."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from toolcall_data.export import build, path
    from toolcall_data.loading import CONFIGS, load
    from toolcall_data.perturbations import STYLES, llm_style, speech_noise, typos
    from toolcall_data.tables import VERSION, version
    from toolcall_data.tool_pools import catalog, catalogs, twins

__all__ = [
    "CONFIGS",
    "STYLES",
    "VERSION",
    "build",
    "catalog",
    "catalogs",
    "llm_style",
    "load",
    "path",
    "speech_noise",
    "twins",
    "typos",
    "version",
]

# Imported on first use, so that a command which only wants the cache folder or the YAML reader starts at once.
_MODULES = {
    **dict.fromkeys(("build", "path"), "export"),
    **dict.fromkeys(("CONFIGS", "load"), "loading"),
    **dict.fromkeys(("STYLES", "llm_style", "speech_noise", "typos"), "perturbations"),
    **dict.fromkeys(("VERSION", "version"), "tables"),
    **dict.fromkeys(("catalog", "catalogs", "twins"), "tool_pools"),
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
