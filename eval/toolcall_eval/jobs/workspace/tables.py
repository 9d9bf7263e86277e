"""Tools that find, update and add rows. A job file declares them, so they can stand for any API."""

from __future__ import annotations

from typing import Any

from toolcall_eval.jobs.definition import JobTool, Row
from toolcall_eval.jobs.workspace.state import Refusal, State
from toolcall_metrics.json_values import same_json


def find(state: State, tool: JobTool, arguments: Row) -> Row:
    """The rows that fit every argument that is a column. Text fits if the cell contains it."""
    _check_references(state, tool, arguments)
    exact = set(tool.refers)
    return {
        tool.table: [
            dict(row)
            for row in state.tables.get(tool.table, [])
            if all(_fits(row[name], value, name in exact) for name, value in arguments.items() if name in row)
        ]
    }


def update(state: State, tool: JobTool, arguments: Row) -> Row:
    _check_references(state, tool, arguments)
    row = _row_with(state, tool.table, tool.key, arguments.get(tool.key))
    for column, value in tool.needs.items():
        if not same_json(row.get(column), value):
            raise Refusal(f"{column} must be {str(value).lower()} first")
    changes = arguments | tool.sets
    row.update(changes)
    return changes


def add(state: State, tool: JobTool, arguments: Row) -> Row:
    _check_references(state, tool, arguments)
    rows = state.tables.setdefault(tool.table, [])
    new_id = {tool.key: f"{tool.table}-{len(rows) + 1}"} if tool.key else {}
    rows.append(arguments | tool.sets | new_id)
    return {"ok": True} | new_id


def _fits(cell: Any, value: Any, exact: bool) -> bool:
    if not exact and isinstance(cell, str) and isinstance(value, str):
        return value.casefold() in cell.casefold()
    return same_json(cell, value)


def _check_references(state: State, tool: JobTool, arguments: Row) -> None:
    for name, table in tool.refers.items():
        if name in arguments:
            _row_with(state, table, name, arguments[name])


def _row_with(state: State, table: str, column: str, value: Any) -> Row:
    for row in state.tables.get(table, []):
        if column in row and same_json(row[column], value):
            return row
    raise Refusal(f"no such {column}", column)
