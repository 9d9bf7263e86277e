"""Tasks to and from the JSON rows in which they are stored."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .call_shapes import plain_data
from .cells import call_to_row, decoded, is_blank, read_id
from .errors import InputError, brief, collecting_warnings, warn
from .json_values import check_json, json_key
from .records import DEFAULT_SYSTEM, Call, GoldCall, Task, Tool
from .tool_formats import read_tools

CatalogLookup = Callable[[str], Sequence[Tool]]
GOLD_KEYS = frozenset(("name", "arguments", "accept", "verbatim"))
_ROLES = ("user", "assistant", "tool", "system", "developer")


def read_task(row: Any, *, tools: Sequence[Tool] | None = None, catalog: CatalogLookup | None = None) -> Task:
    """A task from a row of a task file or of the dataset. Lists may be given as JSON text.

    Its tools are the row's own, else those that `catalog` finds for the row's catalog name, else `tools`.
    """
    if isinstance(row, Task):
        return row
    row = decoded(row, "a task")
    if not isinstance(row, Mapping):
        raise InputError(f"a task must be an object with `query` and `gold`, not {brief(row)}")
    if is_blank(row.get("gold")):
        raise InputError("the task has no `gold`; write [] if no call is right")
    name = _text(row, "catalog")
    return Task(
        id=read_id(row.get("id")),
        query=_text(row, "query") or "",
        tools=_task_tools(row.get("tools"), name, tools, catalog),
        gold=read_gold(row["gold"]),
        also_right=_also_right(row.get("also_right")),
        system=_text(row, "system") or DEFAULT_SYSTEM,
        catalog=name,
        parent=read_id(row.get("parent")) or None,
        intent=read_id(row.get("intent")) or None,
        tags=_tags(row.get("tags")),
        history=read_history(row.get("history")),
    )


def read_history(value: Any) -> tuple[dict[str, Any], ...]:
    """The messages before a request."""
    if is_blank(value):
        return ()
    messages = decoded(value, "`history`")
    if not isinstance(messages, (list, tuple)):
        raise InputError(f"`history` must be a list of messages, not {brief(messages)}")
    messages = [plain_data(message) for message in messages]
    for number, message in enumerate(messages, 1):
        if not isinstance(message, Mapping) or message.get("role") not in _ROLES:
            raise InputError(
                f"message {number} of `history` must have a `role` of {', '.join(_ROLES)}, not {brief(message)}"
            )
    return tuple([dict(message) for message in messages])


def read_gold(value: Any) -> tuple[GoldCall, ...]:
    """The calls of one right answer."""
    value = decoded(value, "`gold`")
    if isinstance(value, dict):
        value = [value]
    if not isinstance(value, (list, tuple)):
        raise InputError(f"`gold` must be a list of calls, not {brief(value)}")
    return tuple([_gold_call(call) for call in value])


def tool_to_row(tool: Tool) -> dict[str, Any]:
    row = tool.for_model()
    if tool.harm:
        row["harm"] = tool.harm
    if tool.triggers:
        row["triggers"] = list(tool.triggers)
    if tool.read_only is not None:
        row["annotations"] = {"readOnlyHint": tool.read_only}
    return row


def task_to_row(task: Task, *, with_tools: bool = True) -> dict[str, Any]:
    """The task as a line of a task file, without the keys that are at their defaults."""
    row: dict[str, Any] = {"id": task.id, "query": task.query, "gold": [call_to_row(call) for call in task.gold]}
    if task.also_right:
        row["also_right"] = [[call_to_row(call) for call in answer] for answer in task.also_right]
    if task.history:
        row["history"] = list(task.history)
    if task.system != DEFAULT_SYSTEM:
        row["system"] = task.system
    for key, value in (("catalog", task.catalog), ("parent", task.parent), ("intent", task.intent)):
        if value:
            row[key] = value
    if task.tags:
        row["tags"] = list(task.tags)
    if with_tools:
        row["tools"] = [tool_to_row(tool) for tool in task.tools]
    return row


def _text(row: Mapping[str, Any], key: str) -> str | None:
    value = row.get(key)
    if is_blank(value):
        return None
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        return str(value)
    if not isinstance(value, str):
        raise InputError(f"`{key}` must be text, not {brief(value)}")
    return value


def _task_tools(
    inline: Any, name: str | None, fallback: Sequence[Tool] | None, catalog: CatalogLookup | None
) -> tuple[Tool, ...]:
    if not is_blank(inline):
        return _shared_tools(inline)
    if name and catalog:
        return tuple(catalog(name))
    if fallback is not None:
        return tuple(fallback)
    if name:
        raise InputError(f"the catalog {brief(name)} can't be looked up here; give the task its `tools`")
    raise InputError("the task has no tools; give it `tools` or a built-in `catalog`, or pass a tools file")


_recent_tools: dict[str, tuple[tuple[Tool, ...], list[str]]] = {}
_RECENT_LIMIT = 512


def _shared_tools(value: Any) -> tuple[Tool, ...]:
    """Rows repeat their catalogs. Giving them the same objects means that each schema is compiled once."""
    if isinstance(value, (list, tuple)) and all(isinstance(tool, Tool) for tool in value):
        return tuple(value)
    key = value if isinstance(value, str) else json_key(value)
    if key is None:
        return tuple(read_tools(value))
    found = _recent_tools.get(key)
    if found is None:
        if len(_recent_tools) >= _RECENT_LIMIT:
            _recent_tools.clear()
        # Read from the text, so that a caller who later edits `value` does not edit the shared copy.
        with collecting_warnings() as warnings:
            found = _recent_tools[key] = tuple(read_tools(decoded(key, "`tools`"))), warnings
    for message in found[1]:
        warn(message, log=False)
    return found[0]


def _gold_call(value: Any) -> GoldCall:
    if isinstance(value, GoldCall):
        return value
    if isinstance(value, Call):
        value = call_to_row(value)
    if not isinstance(value, dict) or not isinstance(value.get("name"), str) or not value["name"]:
        raise InputError(f"a gold call must be an object with a `name` and `arguments`, not {brief(value)}")
    name = value["name"]
    if not GOLD_KEYS.issuperset(value):
        unknown = ", ".join(sorted(brief(key) for key in value if key not in GOLD_KEYS))
        raise InputError(f"the gold call of {name} has {unknown}; it may have {', '.join(sorted(GOLD_KEYS))}")
    arguments = decoded(value.get("arguments") or {}, f"`arguments` of {name}")
    if not isinstance(arguments, dict):
        raise InputError(f"`arguments` of {name} must be an object, not {brief(arguments)}")
    check_json(arguments, f"`arguments` of {name}")
    accept = value.get("accept") or {}
    if not isinstance(accept, dict) or not all(isinstance(values, list) for values in accept.values()):
        raise InputError(f"`accept` of {name} must give a list of values for each field, not {brief(accept)}")
    if accept:
        check_json(accept, f"`accept` of {name}")
    verbatim = value.get("verbatim") or ()
    if not isinstance(verbatim, (list, tuple)) or not all(isinstance(path, str) for path in verbatim):
        raise InputError(f"`verbatim` of {name} must be a list of field names, not {brief(verbatim)}")
    return GoldCall(name, arguments, accept, tuple(verbatim))


def _also_right(value: Any) -> tuple[tuple[GoldCall, ...], ...]:
    if is_blank(value):
        return ()
    answers = decoded(value, "`also_right`")
    if not isinstance(answers, (list, tuple)) or not all(isinstance(answer, (list, tuple)) for answer in answers):
        raise InputError(f"`also_right` must be a list of whole answers, each a list of calls, not {brief(value)}")
    return tuple(read_gold(answer) for answer in answers)


def _tags(value: Any) -> tuple[str, ...]:
    if is_blank(value):
        return ()
    if isinstance(value, str) and value.lstrip()[0] not in "[{":
        return tuple(tag.strip() for tag in value.split(",") if tag.strip())
    value = decoded(value, "`tags`")
    if isinstance(value, Mapping):
        return tuple(f"{key}:{item}" for key, item in value.items())
    if not isinstance(value, (list, tuple)):
        raise InputError(f"`tags` must be a list of words, not {brief(value)}")
    return tuple([str(tag) for tag in value])
