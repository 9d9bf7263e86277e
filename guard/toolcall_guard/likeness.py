"""What the encoder makes of single words: which choice one means, and what kind of thing it names."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from toolcall_guard.encoder import Vector, load_encoder
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import name_words
from toolcall_guard.tagger import tag, word_vectors


class Likeness:
    def __init__(self, source: str) -> None:
        self.encoder = load_encoder(source)

    def nearness(self, text: Text, places: Sequence[int], names: Sequence[str]) -> list[float]:
        """For each name, how near the nearest of these words is to it, as the text uses them: "tardy" to `late`."""
        vectors = word_vectors(self.encoder, text) if places else None
        if vectors is None:
            return [0.0] * len(names)
        said = vectors[0][list(places)]
        return self._nearest(said / np.linalg.norm(said, axis=1, keepdims=True).clip(1e-9), names)

    def nearness_alone(self, word: str, names: Sequence[str]) -> list[float]:
        """The same for one word, out of its sentence."""
        return self._nearest(self.encoder.encode(word)[np.newaxis], names)

    def reads(self, text: Text) -> bool:
        """The default encoder knows only English."""
        return text.language == "en" or not self.encoder.is_default

    def tags(self, text: Text) -> list[dict[str, float]] | None:
        """None where the tagger does not apply: it was trained on English, with the default encoder."""
        return tag(self.encoder, text) if self.encoder.is_default and text.language == "en" else None

    def _nearest(self, said: Vector, names: Sequence[str]) -> list[float]:
        named = np.array([self.encoder.encode(" ".join(name_words(name))) for name in names])
        return list(self.encoder.likeness(said, named).max(axis=0).tolist())
