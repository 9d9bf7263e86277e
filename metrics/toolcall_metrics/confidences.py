"""Checks confidences and their outcomes, and turns them into the arrays that calibration and thresholds work on."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .errors import InputError, brief
from .records import Scored

if TYPE_CHECKING:
    from numpy.typing import NDArray

Level = Literal["tool", "call"]


@dataclass(frozen=True, slots=True)
class Sample:
    """The rows that have a confidence. `cluster` numbers the groups of dependent rows from 0."""

    confidence: NDArray[np.float64]
    correct: NDArray[np.bool_]
    cluster: NDArray[np.int64]
    no_confidence: int

    def __len__(self) -> int:
        return len(self.confidence)


def confidence_rows(
    records: Iterable[Scored], level: Level = "tool"
) -> tuple[list[float | None], list[bool], list[Hashable]]:
    """The confidences, correctness and clusters of the answered records.

    At level "tool" a record is correct if it passed the tool gate; at "call", if its whole outcome is right.
    """
    check_level(level)
    answered = [record for record in records if record.verdict.answered]
    return (
        [record.prediction.confidence for record in answered],
        [record.verdict.tool_correct if level == "tool" else record.verdict.right for record in answered],
        [record.task.cluster or index for index, record in enumerate(answered)],
    )


def check_level(level: object) -> None:
    if level not in ("tool", "call"):
        raise InputError(f'`level` must be "tool" or "call", not {brief(level)}')


def read_sample(
    confidences: Iterable[Any], correct: Iterable[Any], clusters: Iterable[Hashable] | None = None
) -> Sample:
    """A checked sample. A confidence of None leaves its row out; NaN or a number outside 0 to 1 is an error."""
    given, outcomes = _column(confidences, "confidences"), _column(correct, "correct")
    if len(given) != len(outcomes):
        raise InputError(f"there are {len(given)} confidences but {len(outcomes)} outcomes")
    confidence, right = _confidences(given), _outcomes(outcomes)
    kept = ~np.isnan(confidence)
    cluster = np.arange(kept.sum(), dtype=np.int64) if clusters is None else _clusters(clusters, kept)
    return Sample(confidence[kept], right[kept], cluster, int((~kept).sum()))


def plain_numbers(values: Any) -> Any:
    """An array or tensor as Python values. A float32 0.7 becomes 0.7, not 0.699999988, which is a bin lower."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = (values.float() if str(values.dtype).endswith("bfloat16") else values).numpy()
    elif hasattr(values, "to_numpy") and str(getattr(values, "dtype", "")).lower() in ("float16", "float32"):
        values = values.to_numpy()
    if isinstance(values, (np.ndarray, np.generic)) and values.dtype in (np.float16, np.float32):
        values = np.asarray(values).astype(str).astype(np.float64)
    return values.tolist() if hasattr(values, "tolist") else values


def checked_confidence(value: Any) -> float | None:
    value = plain_numbers(value)
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 <= value <= 1:
        raise InputError(f"a confidence must be a number from 0 to 1, or None if there is none, not {brief(value)}")
    return float(value)


def checked_outcome(value: Any) -> bool:
    value = plain_numbers(value)
    if not isinstance(value, (int, float)) or value not in (0, 1):
        raise InputError(f"whether an answer was right must be true, false, 1 or 0, not {brief(value)}")
    return bool(value)


def _column(values: Iterable[Any], name: str) -> list[Any]:
    values = plain_numbers(values)
    if isinstance(values, (str, bytes, dict)) or not isinstance(values, Iterable):
        raise InputError(f"`{name}` must be a list, not {brief(values)}")
    return list(values)


def _confidences(values: list[Any]) -> NDArray[np.float64]:
    """NaN in the result stands for None."""
    result = []
    for index, value in enumerate(values):
        if type(value) is not float or not 0 <= value <= 1:
            try:
                value = checked_confidence(value)
            except InputError as error:
                raise InputError(f"confidences[{index}]: {error}") from None
        result.append(math.nan if value is None else value)
    return np.array(result, dtype=np.float64)


def _outcomes(values: list[Any]) -> NDArray[np.bool_]:
    for index, value in enumerate(values):
        if type(value) is not bool:
            try:
                values[index] = checked_outcome(value)
            except InputError as error:
                raise InputError(f"correct[{index}]: {error}") from None
    return np.array(values, dtype=np.bool_)


def _clusters(clusters: Iterable[Hashable], kept: NDArray[np.bool_]) -> NDArray[np.int64]:
    names = _column(clusters, "clusters")
    if len(names) != len(kept):
        raise InputError(f"there are {len(kept)} confidences but {len(names)} clusters")
    seen: dict[Hashable, int] = {}
    numbers = [seen.setdefault(name, len(seen)) for name, keep in zip(names, kept.tolist(), strict=True) if keep]
    return np.array(numbers, dtype=np.int64)
