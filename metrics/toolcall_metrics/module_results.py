"""What each `evaluate` module returns. The main keys differ between modules, so `evaluate.combine` keeps them."""

from __future__ import annotations

import dataclasses
import logging
from collections import Counter
from typing import Any

from .calibration import calibrate
from .confidences import confidence_rows
from .module_base import Options
from .module_inputs import Batch
from .records import Scored
from .summary import summarise
from .thresholds import certify_threshold, risk_coverage, sweep

_GATE_KEYS = (
    *("accuracy", "tool_accuracy", "exact_accuracy", "equivalent_accuracy", "exact_argument_accuracy"),
    *("call_accuracy", "no_call_accuracy", "outcomes", "recovered", "suppressed_calls"),
)
_FIELD_KEYS = ("field_accuracy_macro", "field_accuracy_micro", "by_field", "by_field_kind", "field_errors")
_CENSUS_KEYS = ("violation_rate", "violations", "calls")


def gate_result(batch: Batch) -> dict[str, Any]:
    return _from_summary(batch.all_records, _GATE_KEYS)


def field_accuracy_result(batch: Batch) -> dict[str, Any]:
    return _from_summary(batch.all_records, _FIELD_KEYS)


def census_result(batch: Batch) -> dict[str, Any]:
    """Answers whose reference has no tools are counted apart: they can't be called valid or invalid."""
    if batch.without_tools:
        logging.getLogger(__name__).warning(
            "%d references have no tools, so their answers were not checked. Give tasks or tool lists, or pass tools=.",
            len(batch.without_tools),
        )
    places = Counter((one.tool, one.path, one.kind) for record in batch.records for one in record.verdict.violations)
    return _from_summary(batch.records, _CENSUS_KEYS) | {
        "violation_places": [
            {"tool": tool, "path": path, "kind": kind, "count": count}
            for (tool, path, kind), count in sorted(places.items(), key=lambda item: (-item[1], item[0]))
        ],
        "unchecked": len(batch.without_tools),
    }


def ece_result(batch: Batch, options: Options) -> dict[str, Any]:
    records = batch.all_records
    confidences, correct, clusters = confidence_rows(records, options.level)
    errors = len(records) - len(confidences)
    confidences += batch.confidences
    correct += batch.correct
    clusters += [("bare", index) for index in range(len(batch.correct))]

    result = calibrate(confidences, correct, options.n_bins, options.strategy, clusters=clusters).to_json()
    # Under the name `accuracy`, this would make `evaluate.combine` rename the gate's.
    result["share_correct"] = result.pop("accuracy")
    limits = (options.max_error, options.max_escalation, options.delta)
    return {"ece": result["ece"], **result} | {
        "bins": list(result["bins"]),
        "errors": errors,
        "risk_coverage": [dataclasses.asdict(point) for point in risk_coverage(confidences, correct)],
        "sweep": [dataclasses.asdict(point) for point in sweep(confidences, correct, clusters=clusters)],
        "certificate": certify_threshold(confidences, correct, *limits, clusters=clusters).to_json(),
    }


def _from_summary(records: list[Scored], keys: tuple[str, ...]) -> dict[str, Any]:
    summary = summarise(records).to_json()
    rates = {key: rate for key, rate in summary["rates"].items() if key in keys}
    return {key: summary[key] for key in (*keys, "n", "errors")} | {"rates": rates}
