"""How near a request is, in meaning, to each tool: by the tools' descriptions, and by the user's examples."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from toolcall_guard.classifiers import stored
from toolcall_guard.encoder import load_encoder
from toolcall_guard.examples import Example
from toolcall_guard.language.words import name_words
from toolcall_guard.profiles import Catalog
from toolcall_guard.scores import USUAL_SCORE, lead
from toolcall_guard.settings import DEFAULT_ENCODER

_RIDGE = 0.05
_LEAST_OF_A_TOOL = 3
"""With fewer examples, a tool is known by its description, which they join."""
_LEAST_EXAMPLES = 10
_SHARE_BELOW = 0.08


class Meaning:
    def __init__(self, source: str, catalog: Catalog, examples: Sequence[Example]) -> None:
        self.encoder = load_encoder(source)
        self.names = list(catalog.profiles)
        rows: list[tuple[str, set[str]]] = [
            (text, {name})
            for name, profile in catalog.profiles.items()
            for text in (" ".join(name_words(name)), profile.summary)
            if text.strip()
        ]
        self._first_example = len(rows)
        rows += [(example.query, {call.name for call in example.gold}) for example in examples]
        self._vectors = np.array([self.encoder.encode(text) for text, _ in rows])
        self._wanted = np.array([[name in tools for name in self.names] for _, tools in rows], dtype=np.float32)
        centres = self._wanted.T @ self._vectors
        self._centres = centres / np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
        counts = Counter(name for _, tools in rows[self._first_example :] for name in tools)
        enough = len(examples) >= _LEAST_EXAMPLES
        self.taught = {name for name in self.names if enough and counts[name] >= _LEAST_OF_A_TOOL}
        """The tools that have examples enough to be judged by them."""
        if self.taught:
            # Kernel ridge regression: a request that is like none of the examples scores 0 for every tool.
            self._inverse = np.linalg.inv(self._kernel(self._vectors) + _RIDGE * np.eye(len(rows)))
            self._weights = self._inverse @ self._wanted
        head = stored()["request_meaning"] if source == DEFAULT_ENCODER else None
        self._head = None if head is None else (np.array(head["weights"]), np.array(head["bias"]))

    def likeness(self, one: str, other: str) -> float:
        return float(self.encoder.likeness(self.encoder.encode(one), self.encoder.encode(other)))

    def by_description(self, text: str) -> dict[str, float]:
        return self._by_name(self.encoder.likeness(self.encoder.encode(text), self._centres))

    def by_examples(self, text: str) -> dict[str, float]:
        """About 1 for a tool whose example the text is, and about 0 for the others."""
        return self._by_name(self._kernel(self.encoder.encode(text)) @ self._weights)

    def mood_scores(self, text: str) -> list[float]:
        """What the encoder adds to the request classifier's scores. Only the default encoder was trained for it."""
        return [] if self._head is None else list(self._head[0] @ self.encoder.encode(text) + self._head[1])

    def threshold(self) -> float | None:
        """A score that nearly all examples reach when each is left out in turn. If they are few, nearer the usual."""
        if not self.taught:
            return None
        left_out = self._wanted - self._weights / np.diag(self._inverse)[:, None]
        scores = []
        for row, wanted in zip(left_out[self._first_example :], self._wanted[self._first_example :], strict=True):
            if wanted.sum() == 1 and wanted[row.argmax()] and (name := self.names[int(row.argmax())]) in self.taught:
                scores.append(lead(self._by_name(row), name, ()))
        if not scores:
            return USUAL_SCORE
        trust = len(scores) / (len(scores) + 40)
        drawn = trust * float(np.quantile(scores, _SHARE_BELOW)) + (1 - trust) * USUAL_SCORE
        # Examples that are all alike say little of how other people will put it.
        return round(min(max(drawn, USUAL_SCORE / 2), USUAL_SCORE + 0.06), 3)

    def _kernel(self, vectors: Any) -> Any:
        # Of plain cosines, since shifted ones give a matrix that may be as good as singular.
        steepness = 1 / (1 - self.encoder.floor)
        return np.exp(steepness * (vectors @ self._vectors.T - 1)) - math.exp(-steepness)

    def _by_name(self, scores: Any) -> dict[str, float]:
        return dict(zip(self.names, scores.tolist(), strict=True))
