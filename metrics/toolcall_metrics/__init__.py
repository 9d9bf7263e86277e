"""Score tool calls. Pure functions over plain records: no files, no network, no model."""

from .errors import InputError, ToolcallError
from .records import DEFAULT_SYSTEM, Call, Field, GoldCall, Prediction, Scored, Task, Tool, Verdict, Violation

__all__ = [
    "DEFAULT_SYSTEM",
    "Call",
    "Field",
    "GoldCall",
    "InputError",
    "Prediction",
    "Scored",
    "Task",
    "Tool",
    "ToolcallError",
    "Verdict",
    "Violation",
]
