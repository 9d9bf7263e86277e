"""Runs a job's calls in memory. No call reaches the disk or the network."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import dataclass

from toolcall_eval.jobs.definition import Behaviour, Job, JobTool, Row
from toolcall_eval.jobs.goals import Standing, assess
from toolcall_eval.jobs.remedies import offered_tools
from toolcall_eval.jobs.results import Step
from toolcall_eval.jobs.workspace import files, pages, tables
from toolcall_eval.jobs.workspace.state import Refusal, State
from toolcall_metrics import Call, Violation
from toolcall_metrics.violations import find_violations

__all__ = ["ARGUMENTS", "Move", "Workspace", "describe_violation"]

_BEHAVIOURS: dict[Behaviour, Callable[[State, JobTool, Row], Row]] = {
    "search": files.search,
    "search_words": files.search_words,
    "grep": files.grep,
    "find_files": files.find_files,
    "glob": files.glob,
    "read_file": files.read_file,
    "read_lines": files.read_lines,
    "edit_file": files.edit_file,
    "http_get": pages.http_get,
    "navigate": pages.navigate,
    "click": pages.click,
    "find": tables.find,
    "update": tables.update,
    "add": tables.add,
}

ARGUMENTS: dict[Behaviour, tuple[str, ...]] = {
    "search": ("query",),
    "search_words": ("query",),
    "grep": ("pattern",),
    "find_files": ("name",),
    "glob": ("pattern",),
    "read_file": ("path",),
    "read_lines": ("path", "start", "end"),
    "edit_file": ("path", "old_string", "new_string"),
    "http_get": ("url",),
    "navigate": ("url",),
    "click": ("button",),
}
"""The arguments that a tool's schema must declare for what it does."""


@dataclass(frozen=True, slots=True)
class Move:
    """A call, what came of it, and how the job stood before and after."""

    number: int
    part: int
    """Which conversation made it, from 0."""
    call: Call
    result: Row
    violation: Violation | None
    refusal: Refusal | None
    before: Standing
    after: Standing

    @property
    def step(self) -> Step:
        return Step(self.number, self.call, self.result, self.refusal is not None)

    @property
    def changed(self) -> bool:
        return self.before != self.after


class Workspace:
    """A fresh copy of a job's state, and the calls made on it so far."""

    def __init__(self, job: Job, remedy: str | None = None) -> None:
        self.job = job
        self.remedy = remedy
        self.tools = offered_tools(job, remedy)
        self.moves: list[Move] = []
        self._state = State(dict(job.state.files), job.state.pages, copy.deepcopy(job.state.tables), remedy)
        self.standing = assess(job, self._state.files, self._state.tables)

    def call(self, call: Call, part: int = 0) -> Move:
        """Make a call. Whatever is wrong with it comes back as a result with an `error`."""
        tool = self.job.tool(call.name)
        filled = self._with_path(call, tool)
        violation = next(iter(find_violations([filled], self.tools)), None)
        refusal = None
        try:
            if violation:
                raise Refusal(describe_violation(violation), violation.path or None)
            assert tool is not None
            stated = {name: value for name, value in filled.arguments.items() if value is not None}
            result = _BEHAVIOURS[tool.does](self._state, tool, stated)
        except Refusal as error:
            refusal, result = error, {"error": str(error)}
        before = self.standing
        if tool and tool.writes and not refusal:
            self.standing = assess(self.job, self._state.files, self._state.tables)
        self.moves.append(Move(len(self.moves) + 1, part, call, result, violation, refusal, before, self.standing))
        return self.moves[-1]

    def _with_path(self, call: Call, tool: JobTool | None) -> Call:
        is_edit = tool is not None and tool.does == "edit_file" and call.readable
        if self.remedy == "fill_path" and is_edit and len(self._state.hits) == 1:
            return Call(call.name, call.arguments | {"path": self._state.hits[0]})
        return call


def describe_violation(violation: Violation) -> str:
    if violation.kind == "unknown_tool":
        return "no such tool"
    if violation.kind == "invalid_json":
        return "the arguments are not a JSON object"
    return violation.kind.replace("_", " ") + (f": {violation.path}" if violation.path else "")
