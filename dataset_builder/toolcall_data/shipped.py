"""Finds the project's files that live outside its packages: cards, metric scripts, the Space and reference runs."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped(relative: str) -> Path:
    """The file or folder that is at `relative` in a checkout, wherever this installation keeps it."""
    in_wheel = _PACKAGE / "shipped_files"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1]) / relative
