"""Tools in order of the words that they share with a request."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from toolcall_eval.models.lexical.words import terms
from toolcall_metrics import Tool
from toolcall_metrics.schemas import schema_of

NAME_WEIGHT = 2.0
DESCRIPTION_WEIGHT = 1.0
PARAMETER_WEIGHT = 0.5
WEAK_TERMS = frozenset(("get", "set", "on", "up", "out"))
"""Words that name many tools and occur in many requests that are not meant for them."""


@dataclass(frozen=True, slots=True)
class Match:
    tool: Tool
    score: float


class Index:
    """For each word, the tools that have it, weighted by where it stands and by how few tools share it."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        self.tools = tuple(tools)
        self._names = [frozenset(terms(tool.name)) for tool in tools]
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for place, tool in enumerate(tools):
            for text, weight in _texts(tool):
                for term in terms(text):
                    self._weights[term].setdefault(place, weight * (0.25 if term in WEAK_TERMS else 1))

    def rank(self, request: str) -> list[Match]:
        """Every tool, best first. Equal scores keep the catalog's order."""
        asked = terms(request)
        scores = [0.0] * len(self.tools)
        for term in asked:
            if holders := self._weights.get(term):
                rarity = math.log(1 + len(self.tools) / len(holders)) / math.log(1 + len(self.tools))
                for place, weight in holders.items():
                    scores[place] += weight * rarity
        matches = [
            Match(tool, score * (0.8 + 0.2 * len(name.intersection(asked)) / max(1, len(name))))
            for tool, name, score in zip(self.tools, self._names, scores, strict=True)
        ]
        return sorted(matches, key=lambda match: -match.score)


def _texts(tool: Tool) -> list[tuple[str, float]]:
    """What a tool says of itself, heaviest first."""
    texts = [(tool.name, NAME_WEIGHT), (tool.description, DESCRIPTION_WEIGHT)]
    for key, node in schema_of(tool).root.properties.items():
        choices = node.enum or (node.item(0).enum if "array" in node.types else None) or ()
        texts.append((" ".join([key, *(choice for choice in choices if isinstance(choice, str))]), PARAMETER_WEIGHT))
    return texts
