"""Predictions to and from the JSON rows in which they are stored."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any

from .cells import call_to_row, decoded, is_blank, read_id
from .errors import InputError, brief
from .records import Prediction, Tool
from .replies import read_call, read_reply

_TEXT_KEYS = ("error", "malformed", "text", "reasoning", "confidence_source")
_MEASURE_KEYS = ("latency", "tokens_per_second", "cost")
_COUNT_KEYS = ("input_tokens", "output_tokens", "repeat")
_OPTIONAL_KEYS = (*_TEXT_KEYS, *_MEASURE_KEYS, "input_tokens", "output_tokens", "raw")
_DETAIL_KEYS = frozenset((*_OPTIONAL_KEYS, "repeat", "recovered", "suppressed_calls", "flags"))


def read_confidence(value: Any) -> float | None:
    """A confidence between 0 and 1, or None if there is none."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    try:
        confidence = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        confidence = math.nan
    if not 0 <= confidence <= 1:
        raise InputError(f"a confidence must be a number from 0 to 1, or left out, not {brief(value)}")
    return confidence


def read_prediction(row: Any, tools: Sequence[Tool] | None = None) -> Prediction:
    """A prediction from a row with `calls`, `response` or `error`. Anything else is read as a model's reply.

    `tools` are those that the model was offered, as in `read_reply`.
    """
    if isinstance(row, Prediction):
        return read_reply(row, tools)
    if not is_prediction_row(row):
        prediction = read_reply(row, tools)
        if isinstance(row, Mapping) and prediction.confidence is None:
            prediction.confidence = read_confidence(row.get("confidence"))
        return prediction
    if not is_blank(row.get("calls")):
        prediction = _with_calls(row["calls"])
    elif _has_error(row):
        prediction = Prediction()
    elif row.get("response") is not None:
        prediction = dataclasses.replace(read_reply(row["response"], tools))
        # People store a message's text as the response, and its calls in a column of their own.
        beside: Any = next((row[key] for key in ("tool_calls", "function_calls") if not is_blank(row.get(key))), [])
        if calls := _with_calls(beside).calls:
            prediction.calls, prediction.recovered, prediction.malformed = calls, False, None
            prediction.first_reading = None
    else:
        raise InputError("the prediction has no `calls`, `response` or `error`; write `calls: []` for no call")
    if isinstance(stop := row.get("finish_reason"), str):
        ended = read_reply({"tool_calls": prediction.calls, "finish_reason": stop})
        prediction.malformed = prediction.malformed or ended.malformed
    prediction.id = read_id(row.get("id"))
    confidence = read_confidence(row.get("confidence"))
    if confidence is not None:
        prediction.confidence = confidence
    if not _DETAIL_KEYS.isdisjoint(row):
        _add_details(prediction, row)
    return prediction


def is_prediction_row(row: Any) -> bool:
    """Whether this is one of our rows, as opposed to a provider's reply, which may have an `id` and an `error` too."""
    if not isinstance(row, Mapping):
        return False
    if "calls" in row or ("response" in row and "done" not in row):
        return True
    return _has_error(row) and "function_calls" not in row


def prediction_to_row(prediction: Prediction) -> dict[str, Any]:
    row: dict[str, Any] = {
        "id": prediction.id,
        "repeat": prediction.repeat,
        "calls": [call_to_row(call) for call in prediction.calls],
        "confidence": prediction.confidence,
    }
    if prediction.recovered:
        row["recovered"] = True
    if prediction.suppressed_calls:
        row["suppressed_calls"] = [call_to_row(call) for call in prediction.suppressed_calls]
    if prediction.flags:
        row["flags"] = prediction.flags
    for key in _OPTIONAL_KEYS:
        if (value := getattr(prediction, key)) is not None:
            row[key] = value
    return row


def _has_error(row: Mapping[str, Any]) -> bool:
    """Rows that went well often say so with an `error` of false, 0 or {}."""
    return not is_blank(row.get("error")) and bool(row["error"])


def _with_calls(value: Any) -> Prediction:
    if isinstance(value, (list, tuple)):
        return Prediction(calls=tuple([read_call(call) for call in value]))
    value = decoded(value, "`calls`")
    if isinstance(value, dict):
        value = [value]
    if not isinstance(value, list):
        raise InputError(f"`calls` must be a list, not {brief(value)}; a model's raw reply goes under `response`")
    return _with_calls(value)


def _add_details(prediction: Prediction, row: Mapping[str, Any]) -> None:
    for key in _TEXT_KEYS:
        if not is_blank(value := row.get(key)) and value:
            setattr(prediction, key, str(value))
    for key in (*_MEASURE_KEYS, *_COUNT_KEYS):
        if not is_blank(value := row.get(key)):
            number = _amount(key, value)
            setattr(prediction, key, int(number) if key in _COUNT_KEYS else number)
    if row.get("recovered") is True:
        prediction.recovered = True
    if not is_blank(row.get("suppressed_calls")):
        prediction.suppressed_calls = _with_calls(row["suppressed_calls"]).calls
    if isinstance(row.get("flags"), dict):
        prediction.flags = row["flags"]
    if row.get("raw") is not None:
        prediction.raw = row["raw"]


def _amount(key: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 <= number < math.inf:
        raise InputError(f"`{key}` must be a number that is not negative, not {brief(value)}")
    return number
