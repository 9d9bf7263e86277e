"""A job as data: a request, tools, a starting state, the goal, and one solution."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from toolcall_metrics import DEFAULT_SYSTEM, Call, Tool

Behaviour = Literal[
    "search",
    "search_words",
    "grep",
    "find_files",
    "glob",
    "read_file",
    "read_lines",
    "edit_file",
    "http_get",
    "navigate",
    "click",
    "find",
    "update",
    "add",
]
Row = dict[str, Any]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class JobTool(_Strict):
    """A tool, and what the workspace `does` when it is called. The keys after that are for tools on a table."""

    name: str = Field(min_length=1)
    description: str = ""
    parameters: dict[str, Any] = {"type": "object", "properties": {}}
    does: Behaviour
    table: str = ""
    key: str = ""
    """The column that picks the row to update, or that gets an id in an added row."""
    sets: Row = {}
    needs: Row = {}
    refers: dict[str, str] = {}
    """Arguments that must be found in the column of the same name in another table."""

    @property
    def writes(self) -> bool:
        return self.does in ("edit_file", "click", "update", "add")

    @model_validator(mode="after")
    def _names_its_table(self) -> JobTool:
        if self.does in ("find", "update", "add") and not self.table:
            raise ValueError(f"a tool that does `{self.does}` needs a `table`")
        if self.does == "update" and not self.key:
            raise ValueError("a tool that does `update` needs a `key`: the argument that picks the row")
        return self


class Page(_Strict):
    """`body` is what a plain request gets. A browser shows `rendered`, if there is one, and the buttons."""

    body: str = ""
    rendered: str | None = None
    buttons: dict[str, str] = {}
    """Each label, and the text that a click brings up."""


class StartingState(_Strict):
    files: dict[str, str] = {}
    pages: dict[str, Page] = {}
    tables: dict[str, list[Row]] = {}


class GoalItem(_Strict):
    """One change that is asked for or, if `optional`, allowed. Whatever no item names must stay as it was."""

    file: str = ""
    line: str = ""
    at: int | None = Field(default=None, ge=1)
    """The line's number, where its text is in the file more than once."""
    becomes: str | None = None
    table: str = ""
    where: Row = {}
    has: Row = {}
    adds: Row = {}
    optional: bool = False

    @model_validator(mode="after")
    def _has_one_form(self) -> GoalItem:
        given = {name for name in ("file", "line", "table", "where", "has", "adds") if getattr(self, name)}
        given |= set() if self.becomes is None else {"becomes"}
        if given not in ({"file", "line", "becomes"}, {"table", "where", "has"}, {"table", "adds"}):
            raise ValueError(
                "a goal item has `file`, `line`, `becomes`; or `table`, `where`, `has`; or `table`, `adds`"
            )
        return self


class SolutionStep(_Strict):
    name: str
    arguments: Row = {}
    finds: str | None = None
    """Text that this look-up is made for. A look-up with the same tool that misses it has the wrong arguments."""

    @property
    def call(self) -> Call:
        return Call(self.name, self.arguments)


class Job(_Strict):
    """A request that takes several calls, and is judged on the state that they leave."""

    id: str = Field(min_length=1)
    query: str = Field(min_length=1)
    system: str = DEFAULT_SYSTEM
    tools: tuple[JobTool, ...] = Field(min_length=1)
    state: StartingState = StartingState()
    goal: tuple[GoalItem, ...] = Field(min_length=1)
    solution: tuple[SolutionStep, ...] = Field(min_length=1)
    parts: tuple[str, ...] = ()
    """The request as single edits, for the `split` remedy."""
    wrong_tools: tuple[str, ...] = ()
    """Look-ups that seem to fit the request and can't serve it."""
    prune: tuple[str, ...] = ()
    """The tools that the `prune` remedy takes away."""
    max_steps: int | None = Field(default=None, ge=1)
    tags: tuple[str, ...] = ()

    @cached_property
    def catalog(self) -> tuple[Tool, ...]:
        """The tools as a model is given them."""
        return tuple(Tool(tool.name, tool.description, tool.parameters) for tool in self.tools)

    @property
    def family(self) -> str:
        return next((tag.removeprefix("family:") for tag in self.tags if tag.startswith("family:")), "other")

    @property
    def step_limit(self) -> int:
        """By default, room to check each step and to mend a few errors."""
        return self.max_steps or 2 * len(self.solution) + 6

    def tool(self, name: str) -> JobTool | None:
        return next((tool for tool in self.tools if tool.name == name), None)

    def to_json(self) -> dict[str, Any]:
        """The job as a job file has it."""
        return self.model_dump(mode="json", exclude_defaults=True)
