"""A conversation for models that keep no state and are given the whole exchange each time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from toolcall_eval.models.protocol import Turn
from toolcall_metrics import Call, Prediction


class HistoryConversation:
    """Remembers the request and the turns since, and hands both to `answer`."""

    def __init__(self, answer: Callable[[str, Sequence[Turn]], Prediction]) -> None:
        self._answer = answer
        self._request = ""
        self._history: tuple[Turn, ...] = ()
        self._last_calls: tuple[Call, ...] = ()

    def ask(self, request: str) -> Prediction:
        self._request, self._history = request, ()
        return self._next()

    def tell(self, results: Sequence[Any]) -> Prediction:
        self._history += (Turn(self._last_calls, tuple(results)),)
        return self._next()

    def _next(self) -> Prediction:
        prediction = self._answer(self._request, self._history)
        self._last_calls = prediction.calls
        return prediction
