"""The rows of a file in any format, each with its line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from toolcall_eval.files.documents import document_rows
from toolcall_eval.files.layouts import KeyReader, Layout
from toolcall_eval.files.parquet import parquet_rows
from toolcall_eval.files.source import Source
from toolcall_eval.files.tables import csv_rows, xlsx_rows
from toolcall_metrics.errors import brief


def read_rows(source: Source, layout: Layout) -> Iterator[tuple[int, dict[str, Any]]]:
    """Raises `InputError` for a row that is not an object, and for a file without rows."""
    keys = KeyReader(source, layout)
    empty = True
    for line, row in _raw_rows(source, layout):
        if not isinstance(row, dict):
            raise source.fault(f"each of the {layout.name} must be an object, not {brief(row)}", line)
        empty = False
        yield line, keys.read(row, line)
    if empty:
        raise source.fault(f"there are no {layout.name} in it")


def _raw_rows(source: Source, layout: Layout) -> Iterator[tuple[int, Any]]:
    match source.format:
        case "csv":
            return csv_rows(source, layout)
        case "xlsx":
            return xlsx_rows(source, layout)
        case "parquet":
            return parquet_rows(source)
    return document_rows(source, (layout.name, "data", "rows"), layout.shared)


def id_for_row(position: int) -> str:
    """The id of a row that has none. Tasks and predictions without ids so pair up in order."""
    return f"row-{position}"


def keys_of(row: dict[str, Any]) -> str:
    return ", ".join(brief(key, 30) for key in list(row)[:12]) or "nothing"
