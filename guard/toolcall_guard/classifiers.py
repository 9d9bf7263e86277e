"""The small models that ship with the guard. `guard/training/train.py` builds their file."""

from __future__ import annotations

import base64
import functools
import gzip
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from operator import itemgetter
from typing import Any

FILE = "classifiers.json.gz"
SCALE = 100
"""The weights of words are stored as whole hundredths."""


@dataclass(frozen=True, slots=True)
class Classifier:
    """Picks a label by the features that a sentence has."""

    labels: list[str]
    bias: list[int]
    weights: dict[str, list[int]]

    def chances(self, features: Iterable[str]) -> dict[str, float]:
        rows = filter(None, map(self.weights.get, features))
        scores = [sum(column) / SCALE for column in zip(self.bias, *rows, strict=True)]
        top = max(scores)
        odds = [math.exp(score - top) for score in scores]
        total = sum(odds)
        return {label: each / total for label, each in zip(self.labels, odds, strict=True)}


@dataclass(frozen=True, slots=True)
class Detector:
    """Says yes or no by the features that a sentence has."""

    bias: int
    weights: dict[str, int]

    def log_odds(self, features: Iterable[str]) -> float:
        return sum(filter(None, map(self.weights.get, features)), self.bias) / SCALE


@dataclass(frozen=True, slots=True)
class Vector:
    numbers: tuple[float, ...]
    square: float
    """Of its length."""

    @classmethod
    def of(cls, numbers: Iterable[float]) -> Vector:
        numbers = tuple(numbers)
        return cls(numbers, math.hypot(*numbers) ** 2)

    def dot(self, other: Vector) -> float:
        # By the law of cosines, since `math.dist` runs in C and a sum of products does not.
        return (self.square + other.square - math.dist(self.numbers, other.numbers) ** 2) / 2

    def cosine(self, other: Vector) -> float:
        return self.dot(other) / math.sqrt(self.square * other.square) if self.square and other.square else 0.0


class Network:
    """Says yes or no by some named numbers, through one hidden layer. In each row the bias comes last."""

    def __init__(self, inputs: Sequence[str], hidden: Sequence[Sequence[float]], output: Sequence[float]) -> None:
        self._read = itemgetter(*inputs)
        self._units = list(zip(map(Vector.of, hidden), output, strict=False))
        self._bias = output[-1]

    def log_odds(self, signs: Mapping[str, float]) -> float:
        values = Vector.of(map(float, (*self._read(signs), 1)))
        return self._bias + sum([weight * x for row, weight in self._units if (x := row.dot(values)) > 0])


class WordVectors:
    """A few signed bytes for each stem. Their sum over a request points the way of the tool that it is for."""

    def __init__(self, stems: Sequence[str], packed: str) -> None:
        self._numbers = memoryview(base64.b64decode(packed)).cast("b")
        self._size = len(self._numbers) // len(stems)
        self._starts = {word: number * self._size for number, word in enumerate(stems)}

    def total(self, stems: Iterable[str]) -> Vector:
        starts = [start for start in map(self._starts.get, stems) if start is not None]
        rows = [self._numbers[start : start + self._size].tolist() for start in starts] or [[0] * self._size]
        return Vector.of(map(float, rows[0] if len(rows) == 1 else map(sum, zip(*rows, strict=True))))


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -50)))


@functools.cache
def classifier(name: str) -> Classifier:
    return Classifier(**stored()[name])


@functools.cache
def detector(name: str) -> Detector:
    return Detector(**stored()[name])


@functools.cache
def network(name: str) -> Network:
    return Network(**stored()["networks"][name])


@functools.cache
def word_vectors() -> WordVectors:
    return WordVectors(**stored()["word_vectors"])


@functools.cache
def stored() -> dict[str, Any]:
    content: dict[str, Any] = json.loads(gzip.decompress((files("toolcall_guard") / FILE).read_bytes()))
    return content
