"""What a confidence threshold lets through and loses, and whether one can be trusted on new requests.

An answer is accepted when its confidence is at or above the threshold, and escalated otherwise.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .confidences import Sample, read_sample
from .errors import InputError, brief
from .intervals import SEED, Rate, clustered_rate

if TYPE_CHECKING:
    from numpy.typing import NDArray

SWEEP = tuple(step / 20 for step in range(21))
CANDIDATES = (*(step / 100 for step in range(100)), 0.995, 0.999, 0.9999, 1.0)
"""The thresholds that may be certified. The guarantee needs them fixed before the data is seen."""


@dataclass(frozen=True, slots=True)
class ThresholdPoint:
    """What one threshold does to a sample."""

    threshold: float
    error: Rate
    """Wrong answers among the accepted."""
    escalation: Rate
    """Escalated answers among all."""
    wrong_let_through: Rate
    """Accepted answers among the wrong."""
    right_lost: Rate
    """Escalated answers among the right."""


@dataclass(frozen=True, slots=True)
class RiskPoint:
    """At `threshold`, a share `coverage` of the answers is accepted, and a share `risk` of those is wrong."""

    threshold: float
    coverage: float
    risk: float


@dataclass(frozen=True, slots=True)
class Certificate:
    """Whether a threshold keeps error within `max_error` while escalating at most `max_escalation`."""

    status: Literal["certified", "unproven", "none"]
    """With "unproven", a threshold meets both limits on these rows, but they are too few to promise that it will."""
    threshold: float | None
    """None unless certified."""
    point: ThresholdPoint | None
    """What the certified threshold, or the most promising unproven one, does to the `n` independent rows."""
    n: int
    max_error: float
    max_escalation: float
    delta: float

    @property
    def certified(self) -> bool:
        return self.status == "certified"

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {"certified": self.certified, "answer": str(self)}

    def __str__(self) -> str:
        goal = f"error within {100 * self.max_error:g}% while escalating at most {100 * self.max_escalation:g}%"
        if not self.n:
            return "No threshold can be certified: no answer has a confidence."
        if self.point is None:
            return f"No threshold keeps {goal}, even on these {self.n} independent answers."
        seen = f"error is {self.point.error} and escalation {self.point.escalation}"
        if self.certified:
            sure = f"{100 * (1 - self.delta):g}% confidence"
            return f"A threshold of {self.point.threshold:g} keeps {goal}, with {sure}. Here, {seen}."
        return (
            f"No threshold is certified to keep {goal}. At {self.point.threshold:g}, {seen}, "
            f"but {self.n} independent answers are too few for a guarantee."
        )


def sweep(
    confidences: Iterable[float | None],
    correct: Iterable[bool],
    thresholds: Iterable[float] = SWEEP,
    *,
    clusters: Iterable[Hashable] | None = None,
) -> tuple[ThresholdPoint, ...]:
    """What each threshold does, from the lowest. Empty if no row has a confidence."""
    sample, levels = read_sample(confidences, correct, clusters), _checked(thresholds)
    return tuple(_point(sample, level) for level in levels.tolist()) if len(sample) else ()


def risk_coverage(
    confidences: Iterable[float | None], correct: Iterable[bool], max_points: int = 100
) -> tuple[RiskPoint, ...]:
    """Risk against coverage, from the strictest threshold to full coverage, thinned to at most `max_points`."""
    if max_points < 1:
        raise InputError(f"`max_points` must be at least 1, not {brief(max_points)}")
    sample = read_sample(confidences, correct)
    levels = np.unique(sample.confidence)
    if len(levels) > max_points:
        levels = np.unique(np.sort(sample.confidence)[np.arange(max_points) * len(sample) // max_points])
    accepted, wrong = _accepted(sample, levels)
    rows = zip(levels.tolist(), accepted.tolist(), wrong.tolist(), strict=True)
    return tuple(RiskPoint(level, kept / len(sample), errors / kept) for level, kept, errors in rows)[::-1]


def certify_threshold(
    confidences: Iterable[float | None],
    correct: Iterable[bool],
    max_error: float,
    max_escalation: float,
    delta: float = 0.05,
    *,
    clusters: Iterable[Hashable] | None = None,
    thresholds: Iterable[float] = CANDIDATES,
) -> Certificate:
    """The lowest threshold that will meet both limits on new requests like these, or that there is none.

    This is Learn then Test: an exact binomial test of each limit at each threshold, with Bonferroni's correction. At
    any sample size, the chance of certifying a threshold that breaks a limit is at most `delta`. The tests need
    independent rows, so of the rows that share a cluster only one, drawn with a fixed seed, is used.
    """
    check_limits(max_error, max_escalation, delta)
    sample, levels = _one_per_cluster(read_sample(confidences, correct, clusters)), _checked(thresholds)
    n = len(sample)
    nothing = Certificate("none", None, None, n, float(max_error), float(max_escalation), float(delta))
    accepted, wrong = _accepted(sample, levels)
    meets = (accepted > 0) & (wrong / accepted.clip(1) <= max_error) & ((n - accepted) / max(n, 1) <= max_escalation)
    if not meets.any():
        return nothing
    from scipy.special import bdtr

    p_error = bdtr(wrong, accepted, max_error) if max_error < 1 else np.zeros(len(levels))
    p_escalation = bdtr(n - accepted, n, max_escalation) if max_escalation < 1 else np.zeros(len(levels))
    # No confidence is below 0, so a threshold of 0 is known to escalate nothing.
    p_value = np.where(meets, np.maximum(p_error, np.where(levels == 0, 0.0, p_escalation)), np.inf)
    passed = np.flatnonzero(p_value <= delta / len(levels))
    if not len(passed):
        return dataclasses.replace(nothing, status="unproven", point=_point(sample, float(levels[p_value.argmin()])))
    threshold = float(levels[passed[0]])
    return dataclasses.replace(nothing, status="certified", threshold=threshold, point=_point(sample, threshold))


def check_limits(max_error: object, max_escalation: object, delta: object) -> None:
    _share(max_error, "`max_error`")
    _share(max_escalation, "`max_escalation`")
    if _share(delta, "`delta`") in (0, 1):
        raise InputError(f"`delta` must be above 0 and below 1, not {brief(delta)}")


def _share(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float, np.floating, np.integer)) or not 0 <= value <= 1:
        raise InputError(f"{name} must be a number from 0 to 1 (0.05 is 5%), not {brief(value)}")
    return float(value)


def _checked(thresholds: Iterable[float]) -> NDArray[np.float64]:
    if not isinstance(thresholds, Iterable):
        raise InputError(f"`thresholds` must be a list, not {brief(thresholds)}")
    levels = sorted({_share(value, "a threshold") for value in thresholds})
    if not levels:
        raise InputError("`thresholds` is empty")
    return np.array(levels, dtype=np.float64)


def _accepted(sample: Sample, levels: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """How many answers, and how many wrong ones, each threshold accepts."""
    every, wrong = np.sort(sample.confidence), np.sort(sample.confidence[~sample.correct])
    return len(every) - np.searchsorted(every, levels), len(wrong) - np.searchsorted(wrong, levels)


def _point(sample: Sample, threshold: float) -> ThresholdPoint:
    def share(hits: NDArray[np.bool_], among: NDArray[np.bool_]) -> Rate:
        cluster = sample.cluster[among]
        return clustered_rate(np.bincount(cluster, weights=hits[among]), np.bincount(cluster))

    accepted, wrong = sample.confidence >= threshold, ~sample.correct
    return ThresholdPoint(
        threshold=threshold,
        error=share(wrong, accepted),
        escalation=share(~accepted, np.ones_like(accepted)),
        wrong_let_through=share(accepted, wrong),
        right_lost=share(~accepted, sample.correct),
    )


def _one_per_cluster(sample: Sample) -> Sample:
    order = np.random.default_rng(SEED).permutation(len(sample))
    clusters, first = np.unique(sample.cluster[order], return_index=True)
    return Sample(sample.confidence[order[first]], sample.correct[order[first]], clusters, sample.no_confidence)
