"""The records that cross every module border: Task → Prediction → Verdict.

They are slotted dataclasses because a million of them may pass through one command. Treat them as immutable,
and derive new ones with `dataclasses.replace`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args

import msgspec

DEFAULT_SYSTEM = "date: 2026-01-15 Thu 09:00"

Harm = Literal["low", "high"]
Outcome = Literal[
    "error",
    "malformed",
    "correct_abstention",
    "false_abstention",
    "false_call",
    "wrong_tool",
    "correct",
    "wrong_arguments",
]
ViolationKind = Literal[
    "invalid_json",
    "unknown_tool",
    "missing_required",
    "unknown_argument",
    "wrong_type",
    "out_of_enum",
    "out_of_range",
    "bad_format",
]
FieldKind = Literal["constrained", "free_text"]
FieldError = Literal["wrong_value", "invented", "missing", "swapped", "enum_format", "wrong_type"]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
VIOLATION_KINDS: tuple[ViolationKind, ...] = get_args(ViolationKind)
FIELD_KINDS: tuple[FieldKind, ...] = get_args(FieldKind)
FIELD_ERRORS: tuple[FieldError, ...] = get_args(FieldError)


@dataclass(slots=True)
class Tool:
    """A function that a model may call. `parameters` is a JSON Schema. Models never see `harm`."""

    name: str
    description: str = ""
    parameters: dict[str, Any] = field(default_factory=lambda: {"type": "object", "properties": {}})
    harm: Harm | None = None
    triggers: tuple[str, ...] = ()
    """Regular expressions by which Needle routes a request to this tool. No other model is given them."""
    read_only: bool | None = None
    """Whether the tool changes nothing, where its catalog says so, as MCP's annotations do."""
    compiled: Any = field(default=None, init=False, repr=False, compare=False)
    """The compiled schema, kept here by `schemas.schema_of`."""

    def for_model(self) -> dict[str, Any]:
        """The tool as a model is shown it."""
        return {"name": self.name, "description": self.description, "parameters": self.parameters}

    def __reduce__(self) -> tuple[Any, ...]:
        # A compiled validator can't be pickled or copied.
        return Tool, (self.name, self.description, self.parameters, self.harm, self.triggers, self.read_only)


@dataclass(slots=True)
class Call:
    """A call that a model made or tried.

    An attempt that can't be read keeps what it had in `arguments` (anything but a dict, mostly the raw text), and has
    the name `""` if that is unreadable too.
    """

    name: str
    arguments: Any = field(default_factory=dict)

    @property
    def readable(self) -> bool:
        return bool(self.name) and isinstance(self.arguments, dict)


class _Compiles:
    """Room for what the scorer prepares. It is no field, so that it is never stored, copied or compared."""

    __slots__ = ("compiled",)
    compiled: Any
    """How often the call has been compared, until it is compiled."""


@dataclass(slots=True)
class GoldCall(_Compiles):
    """A call that is due. `accept` holds further right values by path; `verbatim` paths are never normalised."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    accept: dict[str, list[Any]] = field(default_factory=dict)
    verbatim: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.compiled = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return GoldCall, (self.name, self.arguments, self.accept, self.verbatim)


@dataclass(slots=True)
class Task:
    """A request, the tools on offer, and the right answer. An empty `gold` means that no call is right."""

    id: str
    query: str
    tools: tuple[Tool, ...]
    gold: tuple[GoldCall, ...]
    also_right: tuple[tuple[GoldCall, ...], ...] = ()
    system: str = DEFAULT_SYSTEM
    catalog: str | None = None
    parent: str | None = None
    intent: str | None = None
    tags: tuple[str, ...] = ()
    history: tuple[dict[str, Any], ...] = ()
    """The messages before the query, with tool calls and results as OpenAI writes them."""

    def tag(self, key: str) -> str | None:
        """The value of the first tag of the form `key:value`."""
        prefix = key + ":"
        for tag in self.tags:
            if tag.startswith(prefix):
                return tag[len(prefix) :]
        return None

    @property
    def cluster(self) -> str:
        """Tasks that share this are not independent, and are resampled together in intervals."""
        return self.intent or self.parent or self.id


@dataclass(slots=True)
class Prediction:
    """What a model answered to one request."""

    id: str = ""
    calls: tuple[Call, ...] = ()
    confidence: float | None = None
    error: str | None = None
    """Why there is no answer: a timeout, a crash, an HTTP failure."""
    malformed: str | None = None
    """Why the reply is a failed attempt even if `calls` look whole or are empty, as when it was cut off."""
    recovered: bool = False
    """The calls were read out of text, not given as calls by the provider."""
    text: str | None = None
    reasoning: str | None = None
    suppressed_calls: tuple[Call, ...] = ()
    """Calls that the engine or a guard withheld. They were not made."""
    confidence_source: str | None = None
    latency: float | None = None
    """Seconds, without the time to load the model or bind its catalog."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    tokens_per_second: float | None = None
    cost: float | None = None
    flags: dict[str, Any] = field(default_factory=dict)
    """What the engine reported beside its answer, such as `ungrounded`."""
    raw: Any = None
    repeat: int = 0
    first_reading: tuple[str, tuple[Call, ...], str | None] | None = field(default=None, repr=False, compare=False)
    """Text that was read without the tools, and the calls and fault that it gave. `score` reads it again with them."""


_Record = TypeVar("_Record")


def _also_dataclass(struct: type[_Record]) -> type[_Record]:
    """Let `replace`, `asdict` and `fields` take a Struct, which is much quicker to build than a dataclass."""
    return dataclass(init=False, repr=False, eq=False, match_args=False)(struct)


@_also_dataclass
class Violation(msgspec.Struct):
    """One way in which a call breaks its tool's schema. `call` is its place in the prediction, from 0."""

    kind: ViolationKind
    path: str
    tool: str = ""
    call: int = 0


@_also_dataclass
class Field(msgspec.Struct):
    """One leaf of a call that passed the tool gate. A side that lacks it has `None`."""

    path: str
    kind: FieldKind
    expected: Any
    got: Any
    error: FieldError | None
    tool: str = ""


@_also_dataclass
class Verdict(msgspec.Struct):
    """Everything that one comparison found."""

    id: str
    outcome: Outcome
    tool_correct: bool
    exact: bool
    equivalent: bool
    violations: tuple[Violation, ...] = ()
    fields: tuple[Field, ...] = ()
    repeat: int = 0

    @property
    def right(self) -> bool:
        return self.outcome in ("correct", "correct_abstention")

    @property
    def answered(self) -> bool:
        """False for an `error`, which stays outside every rate."""
        return self.outcome != "error"


@dataclass(slots=True)
class Scored:
    """A scored record. Every metric, table and plot is a fold over these."""

    task: Task
    prediction: Prediction
    verdict: Verdict
