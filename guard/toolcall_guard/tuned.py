"""The default encoder, tuned to hear what a sentence wants. `guard/training/tune_encoder.py` builds the weights."""

from __future__ import annotations

import functools

import numpy as np

from toolcall_guard.encoder import Encoder, Vector, stored_arrays

FILE = "tuned.npz"
HEAD = "head"
"""The one array of the file that is no weight of the encoder's."""
_MOST_WORDS = 60


class TunedEncoder:
    """`source` must hold the default encoder."""

    def __init__(self, source: str) -> None:
        swapped = dict(stored_arrays(FILE))
        self._head = swapped.pop(HEAD)
        self._encoder = Encoder(source, swapped)
        self.read = functools.lru_cache(maxsize=2048)(self._read)

    def encode(self, text: str) -> Vector:
        """Near to requests for the same, where the plain encoder's is near to all that is about the same thing."""
        return self.read(text)[0]

    def likeness(self, one: str, other: str) -> float:
        return float(self._encoder.likeness(self.encode(one), self.encode(other)))

    def asks(self, text: str, reads: bool) -> float | None:
        """The log-odds that a text asks for something now, of a tool that only reads or of one that acts.

        None for a long text, or one in several lines: it was tuned on a sentence or two, and takes those for reports.
        """
        if "\n" in text.strip() or len(text.split()) > _MOST_WORDS:
            return None
        return float(self.read(text)[1][int(reads)])

    def _read(self, text: str) -> tuple[Vector, Vector]:
        tokens = self._encoder.tokens(text)[0]
        total = tokens.sum(axis=0)
        return total / np.linalg.norm(total), self._head @ np.append(tokens[0], 1)


@functools.lru_cache(maxsize=2)
def load_tuned(source: str) -> TunedEncoder:
    return TunedEncoder(source)
