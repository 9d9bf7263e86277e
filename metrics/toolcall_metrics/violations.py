"""Every way in which calls break their tools' schemas, whatever the right answer was."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .errors import InputError
from .json_values import json_fault, same_json
from .records import Call, GoldCall, Task, Tool, Violation, ViolationKind
from .schemas import Node, Schema, schema_of

_Finding = tuple[ViolationKind, str]

_RANGE_KEYWORDS = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("minItems", "maxItems", "additionalItems", "minProperties", "maxProperties"),
)
_KIND_OF_KEYWORD: dict[str, ViolationKind] = {
    "type": "wrong_type",
    "enum": "out_of_enum",
    "const": "out_of_enum",
    **dict.fromkeys(_RANGE_KEYWORDS, "out_of_range"),
}


def find_violations(calls: Sequence[Call | GoldCall], tools: Sequence[Tool]) -> tuple[Violation, ...]:
    """All violations of all calls."""
    found: list[Violation] = []
    for index, call in enumerate(calls):
        tool = find_tool(tools, call.name)
        if tool is not None and _surely_valid(call.arguments, tool):
            continue
        if tool is None and call.name:
            found.append(Violation("unknown_tool", "", call.name, index))
        if not is_readable(call):
            found.append(Violation("invalid_json", "", call.name, index))
        elif tool is not None:
            for kind, path in _findings(call.arguments, tool):
                found.append(Violation(kind, path, call.name, index))
    return tuple(found)


def check_task(task: Task) -> None:
    """Raise InputError if an answer that the task calls right could never be scored as correct."""
    for answer in (task.gold, *task.also_right):
        for violation in find_violations(answer, task.tools):
            if violation.kind == "unknown_tool":
                offered = ", ".join(tool.name for tool in task.tools[:12]) + (", …" if len(task.tools) > 12 else "")
                raise InputError(f"the gold calls {violation.tool!r}, which is not among the tools ({offered})")
            problem = violation.kind.replace("_", " ")
            raise InputError(f"the gold call of {violation.tool!r} breaks its schema: {problem} at {violation.path!r}")


def find_tool(tools: Sequence[Tool], name: str) -> Tool | None:
    for tool in tools:
        if tool.name == name:
            return tool
    return None


def is_readable(call: Call | GoldCall) -> bool:
    """Whether the call has a name, and a JSON object as its arguments."""
    return bool(call.name) and isinstance(call.arguments, dict) and json_fault(call.arguments) is None


def is_unset(value: Any, node: Node) -> bool:
    """Whether giving an optional field this value is the same as leaving it out."""
    return value is None or (node.has_default and same_json(value, node.default))


def member_path(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _surely_valid(arguments: Any, tool: Tool) -> bool:
    """A quick yes for most calls. A no only means that the call needs a closer look."""
    validator = schema_of(tool).closed_validator
    try:
        return validator is not None and isinstance(arguments, dict) and validator.is_valid(arguments)
    except ValueError:
        return False


def _findings(arguments: dict[str, Any], tool: Tool) -> list[_Finding]:
    schema = schema_of(tool)
    best = _Reading(arguments, schema, is_unset)
    if best.left_out and not best.valid:
        # A member that looks optional may be due after all: it can tell alternatives apart, or be required by one.
        others = [_Reading(arguments, schema, unset) for unset in (lambda value, _: value is None, lambda *_: False)]
        best = min(best, *others, key=lambda reading: len(set(reading.found)))
    found = best.found
    return sorted(set(found), key=lambda finding: finding[::-1]) if len(found) > 1 else found


class _Reading:
    """What is wrong with arguments once their unknown members, and the optional ones that are `unset`, are left out."""

    __slots__ = ("_unset", "found", "left_out", "valid")

    def __init__(self, arguments: dict[str, Any], schema: Schema, unset: Callable[[Any, Node], bool]) -> None:
        self._unset = unset
        self.found: list[_Finding] = []
        self.left_out = False
        stated = self._stated(arguments, schema.root, "")
        self.valid: bool = schema.validator.is_valid(stated)
        if not self.valid:
            for error in schema.validator.iter_errors(stated):
                self.found.extend(_explain(error))

    def _stated(self, value: Any, node: Node, path: str) -> Any:
        if isinstance(value, str):
            # The validator can't take a lone surrogate.
            return value if value.isascii() else value.encode("utf-8", "replace").decode()
        if isinstance(value, (list, tuple)):
            return [self._stated(item, node.item(index), f"{path}[{index}]") for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        stated = {}
        declared = node.properties
        for key, item in value.items():
            child = declared.get(key)
            if child is None:
                if node.allows(key):
                    stated[self._stated(key, node, path)] = self._stated(item, node.child(key), member_path(path, key))
                else:
                    self.found.append(("unknown_argument", member_path(path, key)))
            elif key in node.required or not self._unset(item, child):
                plain = type(item) is int or (type(item) is str and item.isascii())
                stated[key] = item if plain else self._stated(item, child, member_path(path, key))
            else:
                self.left_out = True
        return stated


def _explain(error: Any) -> Iterator[_Finding]:
    path = _path(error.instance_path)
    keyword = error.kind.name
    if keyword == "required":
        yield "missing_required", member_path(path, str(error.kind.property))
    elif keyword in ("additionalProperties", "unevaluatedProperties"):
        for key in error.kind.unexpected:
            yield "unknown_argument", member_path(path, key)
    elif branches := getattr(error.kind, "context", None):
        yield from _nearest_branch(branches, path)
    else:
        yield _KIND_OF_KEYWORD.get(keyword, "bad_format"), path


def _nearest_branch(branches: Iterable[Iterable[Any]], path: str) -> list[_Finding]:
    """What is wrong by the alternative that the value comes nearest to: one of its own type, with the fewest faults."""
    findings = [[finding for error in branch for finding in _explain(error)] for branch in branches]
    failed = [branch for branch in findings if branch]
    if len(failed) < len(findings):
        return [("bad_format", path)]
    return min(failed, key=lambda branch: (("wrong_type", path) in branch, len(branch)))


def _path(steps: Iterable[str | int]) -> str:
    path = ""
    for step in steps:
        path = f"{path}[{step}]" if isinstance(step, int) else member_path(path, step)
    return path
