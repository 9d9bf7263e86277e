"""Tool files."""

from __future__ import annotations

from toolcall_eval.files.documents import document_of
from toolcall_eval.files.layouts import TOOLS
from toolcall_eval.files.rows import read_rows
from toolcall_eval.files.source import AnyPath, open_source
from toolcall_metrics import InputError, Tool
from toolcall_metrics.tool_formats import read_tools


def load_tools(path: AnyPath) -> tuple[Tool, ...]:
    """The tools in a file: any list that `read_tools` takes, or a table with one tool a row."""
    with open_source(path) as source:
        if source.format in ("json", "yaml"):
            value = document_of(source)
        else:
            value = []
            for line, row in read_rows(source, TOOLS):
                try:
                    value.extend(read_tools(row))
                except InputError as error:
                    raise source.fault(error, line) from None
        try:
            return tuple(read_tools(value))
        except InputError as error:
            raise source.fault(error) from None
