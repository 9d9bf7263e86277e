"""Says when two answers are the same, whatever the gold."""

from __future__ import annotations

import json

from toolcall_metrics import Prediction
from toolcall_metrics.json_values import dump_json


def tools_key(prediction: Prediction) -> tuple[str, ...]:
    """The names that were called, in any order. A reply that was cut off is not the same as no call."""
    names = tuple(sorted(call.name for call in prediction.calls))
    return names or (("",) if prediction.malformed else ())


def calls_key(prediction: Prediction) -> tuple[str, ...]:
    """The calls as text, in any order of calls and keys. `7:30 am` and `07:30` differ, as they do for the tool."""
    calls = sorted(json.dumps(json.loads(dump_json(call)), sort_keys=True) for call in prediction.calls)
    return tuple(calls) or tools_key(prediction)
