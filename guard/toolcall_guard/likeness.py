"""What a value is like in meaning: which member of an enum, and which field's kind of thing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from toolcall_guard.encoder import load_encoder
from toolcall_guard.examples import Example
from toolcall_guard.language.words import name_words
from toolcall_guard.profiles import Catalog

_SAME_SENSE = 0.35
_LIKELIER = 0.15


class Likeness:
    def __init__(self, source: str, catalog: Catalog, examples: Sequence[Example]) -> None:
        self.encoder = load_encoder(source)
        values: dict[str, set[str]] = {}
        for call in (call for example in examples for call in example.gold):
            for key, value in call.arguments.items():
                if isinstance(value, str) and catalog.profiles[call.name].root.child(key).kind == "free_text":
                    values.setdefault(key, set()).add(value)
        self._fields = {key: self._centre(sorted(seen)[:20]) for key, seen in values.items() if len(seen) > 1}

    def means_member(self, words: Sequence[str], member: str, members: Sequence[str]) -> bool:
        """Whether one of the words means this member of an enum, and clearly no other: "tardy" for `late`."""
        vectors = np.array([self.encoder.encode(" ".join(name_words(each))) for each in members])
        for word in words:
            scores = dict(zip(members, self.encoder.likeness(self.encoder.encode(word), vectors).tolist(), strict=True))
            own = scores.pop(member)
            if own >= _SAME_SENSE and own > max([0, *scores.values()]) + _LIKELIER:
                return True
        return False

    def likelier_field(self, value: str, key: str, others: Sequence[str]) -> str | None:
        """The field whose values in the examples are clearly more like this one, as a person's name is like artists."""
        rivals = [other for other in others if other in self._fields]
        if key not in self._fields or not rivals:
            return None
        vector = self.encoder.encode(value)
        scores = {name: float(self.encoder.likeness(vector, self._fields[name])) for name in (key, *rivals)}
        best = max(rivals, key=scores.__getitem__)
        return best if scores[best] > scores[key] + _LIKELIER else None

    def _centre(self, texts: Sequence[str]) -> Any:
        total = np.sum([self.encoder.encode(text) for text in texts], axis=0)
        return total / np.linalg.norm(total)
