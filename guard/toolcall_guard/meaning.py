"""How near a request is, in meaning, to each tool: by the tools' descriptions, and by the user's examples."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

import numpy as np

from toolcall_guard.classifiers import stored
from toolcall_guard.encoder import Vector, load_encoder
from toolcall_guard.examples import Example
from toolcall_guard.language.words import name_words
from toolcall_guard.profiles import Catalog
from toolcall_guard.scores import USUAL_SCORE, lead
from toolcall_guard.tuned import load_tuned

_RIDGE = 0.05
_LEAST_OF_A_TOOL = 3
"""With fewer examples, a tool is known by its description, which they join."""
_LEAST_EXAMPLES = 10
_SHARE_BELOW = 0.08
_ALIKE = 0.65
"""What the examples of a usual tool score when each is left out in turn."""
_HANDICAP = 0.3


class Meaning:
    def __init__(self, source: str, catalog: Catalog, examples: Sequence[Example]) -> None:
        self.encoder = load_encoder(source)
        self._tuned = load_tuned(source) if self.encoder.is_default else None
        self._examples = examples
        self.names = list(catalog.profiles)
        rows: list[tuple[str, set[str]]] = [
            (text, {name})
            for name, profile in catalog.profiles.items()
            for text in (" ".join(name_words(name)), profile.summary)
            if text.strip()
        ]
        first_example = len(rows)
        rows += [(example.query, {call.name for call in example.gold}) for example in examples]
        wanted = np.array([[name in tools for name in self.names] for _, tools in rows], dtype=np.float32)
        centres = wanted.T @ np.array([self.encoder.encode(text) for text, _ in rows])
        self._centres = centres / np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
        counts = Counter(name for _, tools in rows[first_example:] for name in tools)
        enough = len(examples) >= _LEAST_EXAMPLES
        self.taught = {name for name in self.names if enough and counts[name] >= _LEAST_OF_A_TOOL}
        """The tools that have examples enough to be judged by them."""
        own: dict[str, list[float]] = {name: [] for name in self.taught}
        self._leads: list[float] = []
        """Of the examples that still score best for their own tool when each is left out in turn."""
        if self.taught:
            self._vectors = np.array([self._read(text) for text, _ in rows])
            # Kernel ridge regression: a request that is like none of the examples scores 0 for every tool.
            inverse = np.linalg.inv(self._kernel(self._vectors) + _RIDGE * np.eye(len(rows)))
            self._weights = inverse @ wanted
            left_out = wanted - self._weights / np.diag(inverse)[:, None]
            for row, (_, tools) in list(zip(left_out, rows, strict=True))[first_example:]:
                for name in tools & self.taught if len(tools) == 1 else ():
                    scores = self._by_name(row)
                    own[name].append(scores[name])
                    if scores[name] == max(scores.values()):
                        self._leads.append(lead(scores, name, ()))
        self.handicap = {name: _HANDICAP * (median(seen or [0]) - _ALIKE) for name, seen in own.items()}
        """What a tool needs beyond the common threshold: more if its examples are alike, and less if they vary."""
        self._head = np.array(stored()["request_meaning"])

    def likeness(self, one: str, other: str) -> float:
        return float(self.encoder.likeness(self.encoder.encode(one), self.encoder.encode(other)))

    def likeness_of_wish(self, one: str, other: str) -> float:
        """High only if they are about the same, and want the same of it."""
        topic = self.likeness(one, other)
        return min(topic, self._tuned.likeness(one, other)) if self._tuned else topic

    def by_description(self, text: str) -> dict[str, float]:
        return self._by_name(self.encoder.likeness(self.encoder.encode(text), self._centres))

    def by_examples(self, text: str) -> dict[str, float]:
        """About 1 for a tool whose example the text is, and about 0 for the others."""
        return self._by_name(self._kernel(self._read(text)) @ self._weights)

    def nearest_examples(self, text: str, name: str, count: int) -> list[str]:
        asking = [each.query for each in self._examples if [call.name for call in each.gold] == [name]]
        return sorted(asking, key=lambda query: self.likeness(query, text), reverse=True)[:count]

    def revised(self, log_odds: float, text: str, reads: bool, most: float) -> float:
        """The log-odds of a request, in the light of its meaning. Only the default encoder was trained for that.

        The plain encoder lifts them to `most` at most.
        """
        if not self._tuned:
            return log_odds
        plain = min(float(self._head @ np.concatenate([self.encoder.encode(text), [log_odds, 1]])), most)
        tuned = self._tuned.asks(text, reads)
        return plain if tuned is None else (plain + tuned) / 2

    def asks(self, text: str, reads: bool) -> float:
        """The log-odds of a request by meaning alone. They are even where the tuned encoder can't say."""
        return (self._tuned.asks(text, reads) or 0) if self._tuned else 0

    def threshold(self) -> float | None:
        """A score that nearly all examples reach when each is left out in turn. If they are few, nearer the usual."""
        if not self.taught:
            return None
        if not self._leads:
            return USUAL_SCORE
        trust = len(self._leads) / (len(self._leads) + 40)
        drawn = trust * float(np.quantile(self._leads, _SHARE_BELOW)) + (1 - trust) * USUAL_SCORE
        # Examples that are all alike say little of how other people will put it.
        return round(min(max(drawn, USUAL_SCORE / 2), USUAL_SCORE + 0.06), 3)

    def _read(self, text: str) -> Vector:
        vector = self.encoder.encode(text)
        return np.concatenate([vector, self._tuned.encode(text)]) / math.sqrt(2) if self._tuned else vector

    def _kernel(self, vectors: Any) -> Any:
        # Of plain cosines, since shifted ones give a matrix that may be as good as singular.
        steepness = 1 / (1 - self.encoder.floor)
        return np.exp(steepness * (vectors @ self._vectors.T - 1)) - math.exp(-steepness)

    def _by_name(self, scores: Any) -> dict[str, float]:
        return dict(zip(self.names, scores.tolist(), strict=True))
