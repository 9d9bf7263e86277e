"""The user's own examples, as the guard keeps them, and what they show of each field."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import plain_words
from toolcall_metrics import Call, InputError
from toolcall_metrics.errors import brief
from toolcall_metrics.rows import call_to_row, read_gold

_LEAST_SEEN = 2


@dataclass(frozen=True, slots=True)
class Example:
    """A request, and the calls that it is for. No calls means that it is for none of the tools."""

    query: str
    gold: tuple[Call, ...] = field(default=(), hash=False)

    @classmethod
    def from_json(cls, row: Any) -> Example:
        if isinstance(row, Example):
            return row
        if not isinstance(row, Mapping) or not isinstance(row.get("query"), str) or "gold" not in row:
            raise InputError(f"an example must be an object with `query` and `gold`, not {brief(row)}")
        return cls(row["query"], tuple(Call(call.name, call.arguments) for call in read_gold(row["gold"])))

    def to_json(self) -> dict[str, Any]:
        return {"query": self.query, "gold": [call_to_row(call) for call in self.gold]}


@dataclass(frozen=True, slots=True)
class Habit:
    """How the examples give one field of free text."""

    values: frozenset[str]
    leads: frozenset[str]
    """Words that come before its values."""
    frame: frozenset[str]
    """Words that the tool's examples have around their values, and seldom inside."""
    inside: frozenset[str]
    """Words of its values."""
    kinds: frozenset[str] = frozenset()
    """What the tagger takes several of its values for."""
    misread: bool = False
    """The tagger would stop many of the examples for this field."""


Habits = Mapping[tuple[str, str], Habit]
"""By tool and field."""


def read_habits(examples: Sequence[Example]) -> Habits:
    sightings: dict[tuple[str, str], list[tuple[str, str]]] = {}
    outside: dict[str, Counter[str]] = {}
    for example in examples:
        text = Text(example.query)
        for call in example.gold:
            given = {k: spans[0] for k, v in call.arguments.items() if isinstance(v, str) and (spans := text.spans(v))}
            for key, span in given.items():
                sightings.setdefault((call.name, key), []).append((call.arguments[key].lower(), text.word(span[0] - 1)))
            taken = {place for span in given.values() for place in span}
            around = (word for place, word in enumerate(text.words) if place not in taken)
            outside.setdefault(call.name, Counter()).update(around)
    return {(tool, key): _habit(seen, outside[tool]) for (tool, key), seen in sightings.items()}


def _habit(seen: list[tuple[str, str]], outside: Counter[str]) -> Habit:
    inside = Counter(word for value, _ in seen for word in plain_words(value))
    return Habit(
        values=frozenset(value for value, _ in seen),
        leads=_frequent(lead for _, lead in seen) - lexicon.DETERMINERS,
        frame=frozenset(word for word, count in outside.items() if count >= _LEAST_SEEN * max(inside[word], 1))
        - lexicon.FUNCTION_WORDS,
        inside=frozenset(inside),
    )


def _frequent(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for word, count in Counter(words).items() if count >= _LEAST_SEEN and word.isalpha())
