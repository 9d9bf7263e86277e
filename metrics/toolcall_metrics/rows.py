"""The readers and writers of stored rows, in one place for the other packages."""

from .cells import call_to_row, read_id
from .prediction_rows import is_prediction_row, prediction_to_row, read_confidence, read_prediction
from .task_rows import CatalogLookup, read_gold, read_history, read_task, task_to_row, tool_to_row

__all__ = [
    "CatalogLookup",
    "call_to_row",
    "is_prediction_row",
    "prediction_to_row",
    "read_confidence",
    "read_gold",
    "read_history",
    "read_id",
    "read_prediction",
    "read_task",
    "task_to_row",
    "tool_to_row",
]
