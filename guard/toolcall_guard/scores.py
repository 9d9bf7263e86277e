"""A tool's score beside those of the others."""

from __future__ import annotations

from collections.abc import Container, Mapping

USUAL_SCORE = 0.45
"""The lead by examples that a call needs, where they are too few to say."""
_RIVAL_WEIGHT = 0.4


def nearest_rival(scores: Mapping[str, float], name: str, called: Container[str]) -> tuple[str, float]:
    rivals = ((other, score) for other, score in scores.items() if other != name and other not in called)
    return max(rivals, key=lambda rival: rival[1], default=("", 0.0))


def lead(scores: Mapping[str, float], name: str, called: Container[str]) -> float:
    """The tool's score, with a share of its distance from the best tool that was not called."""
    return scores[name] + _RIVAL_WEIGHT * (scores[name] - max(nearest_rival(scores, name, called)[1], 0))
