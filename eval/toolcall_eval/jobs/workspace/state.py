"""What the workspace's tools read and change, and how they refuse."""

from __future__ import annotations

from dataclasses import dataclass, field

from toolcall_eval.jobs.definition import Page, Row


class Refusal(Exception):
    """A tool's error. `field` is the argument at fault, or None if no argument could have made the call work."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


@dataclass(slots=True)
class State:
    files: dict[str, str]
    pages: dict[str, Page]
    tables: dict[str, list[Row]]
    remedy: str | None = None
    open_url: str | None = None
    hits: list[str] = field(default_factory=list)
    """The path of each hit of the last search."""


def text_argument(arguments: Row, name: str, *, may_be_empty: bool = False) -> str:
    """Checked here too, because a user's own schema may allow what the tool can't work with."""
    value = arguments.get(name)
    if not isinstance(value, str):
        raise Refusal(f"{name} must be text", name)
    if not may_be_empty and not value.strip():
        raise Refusal(f"{name} is empty", name)
    return value
