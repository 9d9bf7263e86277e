"""A confidence from the probabilities of the tokens that a model wrote."""

from __future__ import annotations

import math
from collections.abc import Sequence

from toolcall_metrics import Prediction

_END_OF_REASONING = "</think>"


def token_confidence(prediction: Prediction, tokens: Sequence[tuple[str, float]]) -> float | None:
    """From (text, log-probability) pairs: the probability of the calls as written, or else of the first token.

    A reply's first token is where it turns away from calling; how the prose goes on says nothing about that.
    Reasoning, and prose before the calls, are left out. None if the tokens don't cover the answer.
    """
    written = "".join(text for text, _ in tokens)
    start = 0
    for skipped in (prediction.reasoning, _END_OF_REASONING):
        if skipped and (place := written.find(skipped, start)) >= 0:
            start = place + len(skipped)
    prose = (prediction.text or "").strip()
    if prediction.calls and prose and not prediction.recovered and written[start:].lstrip().startswith(prose):
        start = written.index(prose, start) + len(prose)
    if start and not written[start:].strip():
        return None
    start = len(written) - len(written[start:].lstrip()) if start else 0
    scores, end = [], 0
    for text, score in tokens:
        end += len(text)
        if end > start or not start:
            scores.append(min(0.0, score))
    if not scores:
        return None
    return math.exp(sum(scores) if prediction.calls else scores[0])
