"""What the rows of tasks and of predictions share: empty cells, JSON text, ids and calls."""

from __future__ import annotations

import math
from typing import Any

from .errors import InputError, brief
from .json_values import parse_json
from .records import Call, GoldCall


def is_blank(value: Any) -> bool:
    """Whether a cell is empty, in any of the ways that JSON, CSV and data frames say so."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def decoded(value: Any, what: str) -> Any:
    if not isinstance(value, str):
        return value.tolist() if hasattr(value, "tolist") else value
    try:
        return parse_json(value)
    except InputError as error:
        raise InputError(f"{what} is not valid JSON ({error}): {brief(value)}") from None


def read_id(value: Any) -> str:
    """An id as text, so that 7, 7.0 and "7" from different files name the same task."""
    if isinstance(value, str):
        return value.strip()
    if is_blank(value):
        return ""
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise InputError(f"an id must be text or a number, not {brief(value)}")
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def call_to_row(call: Call | GoldCall) -> dict[str, Any]:
    row = {"name": call.name, "arguments": call.arguments}
    if isinstance(call, GoldCall):
        if call.accept:
            row["accept"] = call.accept
        if call.verbatim:
            row["verbatim"] = list(call.verbatim)
    return row
