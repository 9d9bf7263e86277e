"""Folds scored records into the figures of a run."""

from __future__ import annotations

import dataclasses
import math
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .calibration import expected_calibration_error
from .intervals import Rate, clustered_rate
from .records import FIELD_ERRORS, FIELD_KINDS, OUTCOMES, VIOLATION_KINDS, Scored

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Summary:
    """The figures of a set of scored records. Errors are counted beside `n`, and are outside every rate."""

    n: int
    errors: int
    outcomes: dict[str, int]
    accuracy: Rate
    call_accuracy: Rate
    no_call_accuracy: Rate
    tool_accuracy: Rate
    exact_accuracy: Rate
    equivalent_accuracy: Rate
    exact_argument_accuracy: Rate
    """Over the calls that passed the tool gate, as the field accuracies are."""
    field_accuracy_micro: Rate
    field_accuracy_macro: float | None
    by_field: dict[str, Rate]
    by_field_kind: dict[str, Rate]
    field_errors: dict[str, int]
    calls: int
    violation_rate: Rate
    violations: dict[str, int]
    suppressed_calls: int
    recovered: int
    """Answers whose calls were read out of text."""
    ece: float | None
    ece_call: float | None
    no_confidence: int

    def to_json(self) -> dict[str, Any]:
        """Each rate as a fraction or None, and again under `rates` with its count and interval."""
        values = dataclasses.asdict(self)
        rates = {name: value for name, value in values.items() if isinstance(getattr(self, name), Rate)}
        return values | {name: rate["value"] for name, rate in rates.items()} | {"rates": rates}


# The numbers that a Tally keeps of each answer, and of each field.
_CLUSTER, _DUE, _RIGHT, _TOOL, _EXACT, _EQUIVALENT, _CALLS, _VIOLATING = _ANSWER_COLUMNS = range(8)
_FIELD_CLUSTER, _FIELD_NAME, _FIELD_KIND, _FIELD_RIGHT = _FIELD_COLUMNS = range(4)


class Tally:
    """Takes records one at a time and keeps a few numbers of each, so that millions fit in memory."""

    def __init__(self) -> None:
        self._outcomes: Counter[str] = Counter(dict.fromkeys(OUTCOMES, 0))
        self._violations: Counter[str] = Counter(dict.fromkeys(VIOLATION_KINDS, 0))
        self._field_errors: Counter[str] = Counter(dict.fromkeys(FIELD_ERRORS, 0))
        self._clusters: dict[object, int] = {}
        self._field_names: dict[tuple[str, str], int] = {}
        self._answers, self._fields, self._confidences = array("i"), array("i"), array("d")
        self._suppressed = self._recovered = 0

    def add(self, record: Scored) -> None:
        task, prediction, verdict = record.task, record.prediction, record.verdict
        self._outcomes[verdict.outcome] += 1
        if not verdict.answered:
            return
        cluster = self._clusters.setdefault(task.cluster or len(self._confidences), len(self._clusters))
        calls = len(prediction.calls) or verdict.outcome == "malformed"
        violating = len({violation.call for violation in verdict.violations})
        flags = (bool(task.gold), verdict.right, verdict.tool_correct, verdict.exact, verdict.equivalent)
        self._answers.extend((cluster, *flags, calls, violating))
        self._confidences.append(math.nan if prediction.confidence is None else prediction.confidence)
        self._suppressed += len(prediction.suppressed_calls)
        self._recovered += prediction.recovered
        for violation in verdict.violations:
            self._violations[violation.kind] += 1
        for field in verdict.fields:
            name = self._field_names.setdefault((field.tool, field.path), len(self._field_names))
            self._fields.extend((cluster, name, FIELD_KINDS.index(field.kind), field.error is None))
            if field.error:
                self._field_errors[field.error] += 1

    def summary(self) -> Summary:
        answers = np.asarray(self._answers).reshape(-1, len(_ANSWER_COLUMNS))
        fields = np.asarray(self._fields).reshape(-1, len(_FIELD_COLUMNS))
        due = answers[:, _DUE] == 1
        clusters = answers[:, _CLUSTER]
        by_field = self._by_field(fields)
        field_shares = [rate.count / rate.n for rate in by_field.values()]
        confidences = np.asarray(self._confidences)
        confident = ~np.isnan(confidences)

        def ece(column: int) -> float | None:
            right = answers[confident, column] == 1
            return expected_calibration_error(confidences[confident], right) if confident.any() else None

        return Summary(
            n=len(answers),
            errors=self._outcomes["error"],
            outcomes=dict(self._outcomes),
            accuracy=_share(answers, _RIGHT),
            call_accuracy=_share(answers[due], _RIGHT),
            no_call_accuracy=_share(answers[~due], _RIGHT),
            tool_accuracy=_share(answers, _TOOL),
            exact_accuracy=_share(answers, _EXACT),
            equivalent_accuracy=_share(answers, _EQUIVALENT),
            exact_argument_accuracy=_share(answers[(answers[:, _TOOL] == 1) & (answers[:, _CALLS] > 0)], _EXACT),
            field_accuracy_micro=_share(fields, _FIELD_RIGHT),
            field_accuracy_macro=math.fsum(field_shares) / len(field_shares) if field_shares else None,
            by_field=by_field,
            by_field_kind={
                kind: _share(fields[fields[:, _FIELD_KIND] == index], _FIELD_RIGHT)
                for index, kind in enumerate(FIELD_KINDS)
            },
            field_errors=dict(self._field_errors),
            calls=int(answers[:, _CALLS].sum()),
            violation_rate=clustered_rate(
                np.bincount(clusters, answers[:, _VIOLATING]), np.bincount(clusters, answers[:, _CALLS])
            ),
            violations=dict(self._violations),
            suppressed_calls=self._suppressed,
            recovered=self._recovered,
            ece=ece(_TOOL),
            ece_call=ece(_RIGHT),
            no_confidence=int((~confident).sum()),
        )

    def _by_field(self, fields: NDArray[np.int32]) -> dict[str, Rate]:
        ordered = fields[np.argsort(fields[:, _FIELD_NAME])]
        groups = np.split(ordered, np.cumsum(np.bincount(fields[:, _FIELD_NAME])))
        named = sorted(self._field_names.items())
        return {f"{tool}.{path}": _share(groups[index], _FIELD_RIGHT) for (tool, path), index in named}


def summarise(records: Iterable[Scored]) -> Summary:
    tally = Tally()
    for record in records:
        tally.add(record)
    return tally.summary()


def _share(rows: NDArray[np.int32], column: int) -> Rate:
    """The rate of ones in a column, for rows whose first column is their cluster."""
    _, clusters = np.unique(rows[:, 0], return_inverse=True)
    return clustered_rate(np.bincount(clusters, rows[:, column]), np.bincount(clusters))
