"""Finds rows by their words, and cuts them into pages."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from toolcall_space import limits

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: Sequence[Row]
    number: int
    pages: int


def matcher(search: str | None) -> Callable[..., bool]:
    """A test of whether some texts hold every word of `search` between them, in any case."""
    wanted = (search or "")[: limits.SEARCH_CHARACTERS].casefold().split()

    def matches(*texts: str) -> bool:
        text = "\n".join(texts).casefold()
        return all(word in text for word in wanted)

    return matches


def page_of(rows: Sequence[Row], number: int, size: int) -> Page[Row]:
    """The page of that number, from 1, or the nearest that there is."""
    pages = max(1, math.ceil(len(rows) / size))
    number = min(max(1, number), pages)
    return Page(rows[(number - 1) * size : number * size], number, pages)
