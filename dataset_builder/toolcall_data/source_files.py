"""Reads the authored files under `sources/`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from toolcall_data.yaml_reader import parse_yaml
from toolcall_metrics import InputError

SOURCES = Path(__file__).resolve().parent / "sources"


def read_source(relative: str) -> Any:
    return parse_yaml((SOURCES / relative).read_text(encoding="utf-8"), f"sources/{relative}")


def read_folder(name: str) -> dict[str, Any]:
    """Each YAML file of a folder under its stem, in an order that no file system changes."""
    stems = sorted(file.stem for file in (SOURCES / name).glob("*.yaml"))
    return {stem: read_source(f"{name}/{stem}.yaml") for stem in stems}


@contextmanager
def reading(relative: str, entry: Any, required: str, optional: str = "") -> Iterator[None]:
    """Check the keys of one entry, and make any error in reading it name the file and the entry."""
    if not isinstance(entry, Mapping):
        raise InputError(f"sources/{relative}: every entry must be a mapping")
    try:
        if missing := [key for key in required.split() if key not in entry]:
            raise InputError(f"it has no {', '.join(missing)}")
        if unknown := [key for key in entry if key not in f"{required} {optional}".split()]:
            raise InputError(f"unknown key {', '.join(unknown)}")
        yield
    except InputError as error:
        name = entry.get(required.split()[0], "an entry")
        raise InputError(f"sources/{relative}, {name}: {error}") from None
