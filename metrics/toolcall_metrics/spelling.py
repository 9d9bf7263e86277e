"""Guesses at which key was meant."""

from __future__ import annotations

import difflib
import functools


@functools.lru_cache(maxsize=4096)
def meant_key(key: str, known: tuple[str, ...]) -> str | None:
    """The known key of which `key` looks like a misspelling, if there is one."""
    folded = {name.casefold(): name for name in known}
    key = key[:80].casefold()
    reordered = [name for name in folded if sorted(name) == sorted(key)]
    close = reordered or difflib.get_close_matches(key, folded, n=1, cutoff=0.8)
    return folded[close[0]] if close else None
