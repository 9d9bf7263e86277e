"""Compares a state with a job's goal: which items are met, and what changed that nobody asked for."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from toolcall_eval.jobs.definition import GoalItem, Job, Row
from toolcall_metrics.errors import brief
from toolcall_metrics.json_values import same_json


class Place(NamedTuple):
    """A line of a file as it was at the start, a cell of a table, or (without a column) an added row."""

    name: str
    position: int
    column: str = ""


@dataclass(frozen=True, slots=True)
class Standing:
    """`met` and `missing` hold positions in the job's goal. Optional items are never missing."""

    met: frozenset[int]
    missing: frozenset[int]
    damage: dict[Place, str]

    @property
    def passed(self) -> bool:
        return not self.missing and not self.damage


def assess(job: Job, files: dict[str, str], tables: dict[str, list[Row]]) -> Standing:
    met: set[int] = set()
    damage: dict[Place, str] = {}
    for path, text in files.items():
        if text != job.state.files[path]:
            damage.update(_file_damage(job, path, text, met))
    for name, rows in tables.items():
        damage.update(_changed_cells(job, name, rows, met))
        damage.update(_added_rows(job, name, rows, met))
    missing = {index for index, item in enumerate(job.goal) if not item.optional} - met
    return Standing(frozenset(met), frozenset(missing), damage)


def line_positions(job: Job, item: GoalItem) -> list[int]:
    """The lines that a file item may mean, from 0. A valid job has one."""
    lines = job.state.files.get(item.file, "").splitlines()
    return [i for i, line in enumerate(lines) if line.strip() == item.line.strip() and item.at in (None, i + 1)]


def fits(wanted: Any, value: Any) -> bool:
    """Whether a value is the one wanted, or one of those in `{any_of: [...]}`."""
    if isinstance(wanted, dict) and wanted.keys() == {"any_of"} and isinstance(wanted["any_of"], list):
        return any(same_json(option, value) for option in wanted["any_of"])
    return same_json(wanted, value)


def row_fits(wanted: Row, row: Row) -> bool:
    return all(fits(value, row.get(column)) for column, value in wanted.items())


def describe_item(item: GoalItem) -> str:
    if item.file:
        return f"{item.file}: {brief(item.line)} should become {brief(item.becomes)}"
    if item.adds:
        return f"{item.table} should get a row with {_cells(item.adds)}"
    return f"{item.table}: {_cells(item.where)} should have {_cells(item.has)}"


def _file_damage(job: Job, path: str, text: str, met: set[int]) -> Iterator[tuple[Place, str]]:
    original = job.state.files[path].splitlines() or [""]
    items = {line_positions(job, item)[0]: index for index, item in enumerate(job.goal) if item.file == path}
    wanted = {position: _indented(original[position], job.goal[index]) for position, index in items.items()}
    for position, now in enumerate(_follow_lines(original, text.splitlines(), wanted)):
        if now == wanted.get(position):
            met.add(items[position])
        elif now != _content([original[position]]):
            change = f"became {brief(chr(10).join(now), 90)}" if now else "was deleted"
            yield Place(path, position), f"{path}: {brief(original[position].strip())} {change}"


def _indented(line: str, item: GoalItem) -> list[str]:
    indent = line[: len(line) - len(line.lstrip())]
    added = (item.becomes or "").splitlines()
    return _content(added if item.line[0].isspace() else [indent + text for text in added])


def _content(lines: list[str]) -> list[str]:
    """Blank lines and trailing spaces are not worth failing a job for."""
    return [line.rstrip() for line in lines if line.strip()]


def _follow_lines(original: list[str], current: list[str], wanted: dict[int, list[str]]) -> list[list[str]]:
    """What each original line has become: itself, other lines, or none."""
    lines = _content(current)
    became: list[list[str]] = [[] for _ in original]
    position = cursor = 0
    # Lines that are as they were, or as the goal wants them, are taken first: a diff may align them otherwise.
    while position < len(original):
        forms = [form for form in (wanted.get(position), _content([original[position]])) if form is not None]
        fitting = [form for form in forms if lines[cursor : cursor + len(form)] == form]
        if not fitting:
            break
        became[position] = max(fitting, key=len)
        cursor += len(became[position])
        position += 1
    rest = [i for i in range(position, len(original)) if original[i].strip()]
    old, new = [original[i].rstrip() for i in rest], lines[cursor:]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for _, a, a_end, b, b_end in [("", 0, len(old), 0, len(new))] if len(old) == len(new) else blocks:
        paired = min(a_end - a, b_end - b)
        for offset in range(paired):
            became[rest[a + offset]] = [new[b + offset]]
        owner = rest[a + paired - 1] if a + paired else max(position - 1, 0)
        became[owner] = became[owner] + new[b + paired : b_end]
    return became


def _changed_cells(job: Job, table: str, rows: list[Row], met: set[int]) -> Iterator[tuple[Place, str]]:
    for position, (was, row) in enumerate(zip(job.state.tables.get(table, []), rows, strict=False)):
        items = {i: item for i, item in enumerate(job.goal) if item.table == table and item.where}
        items = {i: item for i, item in items.items() if row_fits(item.where, was)}
        met.update(index for index, item in items.items() if row_fits(item.has, row))
        for column, value in row.items():
            asked = any(column in item.has and fits(item.has[column], value) for item in items.values())
            if not asked and not same_json(value, was.get(column)):
                name = _cells(dict(list(was.items())[:1]))
                yield Place(table, position, column), f"{table}: {name} got {_cells({column: value})}"


def _added_rows(job: Job, table: str, rows: list[Row], met: set[int]) -> Iterator[tuple[Place, str]]:
    items = [(index, item) for index, item in enumerate(job.goal) if item.table == table and item.adds]
    items.sort(key=lambda entry: (entry[1].optional, -len(entry[1].adds)))
    for position in range(len(job.state.tables.get(table, [])), len(rows)):
        index = next((i for i, item in items if i not in met and row_fits(item.adds, rows[position])), None)
        if index is None:
            yield Place(table, position), f"{table} got a row with {_cells(rows[position])}"
        else:
            met.add(index)


def _cells(row: Row) -> str:
    shown = {name: brief(value, 90) if isinstance(value, str) else json.dumps(value) for name, value in row.items()}
    return ", ".join(f"{name}={value}" for name, value in shown.items())
