"""A task and its gold as a row for a trainer."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

from toolcall_eval.models.messages import as_function, read_messages, template_call_id, with_one_system
from toolcall_guard.language import name_words, plain_words, stem
from toolcall_metrics import Call, GoldCall, Task, Tool
from toolcall_metrics.json_values import dump_json
from toolcall_metrics.rows import call_to_row

Row = dict[str, Any]


def needle_row(task: Task, no_call_reply: str) -> Row:
    tools = [tool.for_model() for tool in task.tools]
    return {"query": task.query, "tools": tools, "answers": list(map(as_function, task.gold)), "system": task.system}


def chat_row(task: Task, no_call_reply: str) -> Row:
    return {"messages": _messages(task, no_call_reply)} | _beside_messages(task)


def prompt_row(task: Task, no_call_reply: str) -> Row:
    *prompt, completion = _messages(task, no_call_reply)
    return {"prompt": prompt, "completion": [completion]} | _beside_messages(task)


FORMATS: dict[str, Callable[[Task, str], Row]] = {"needle": needle_row, "chat": chat_row, "prompt": prompt_row}


def nearest_tools(task: Task, mistaken: Collection[str], most: int) -> tuple[Tool, ...]:
    """The tools that are due, then those called by mistake, then those nearest to the request, in their own order."""
    due = {call.name for call in task.gold}
    asked = set(map(stem, plain_words(task.query)))

    def rank(tool: Tool) -> tuple[bool, bool, int]:
        shared = asked.intersection(map(stem, (*name_words(tool.name), *plain_words(tool.description))))
        return tool.name in due, tool.name in mistaken, len(shared)

    kept = {tool.name for tool in sorted(task.tools, key=rank, reverse=True)[: max(most, len(due))]}
    return tuple(tool for tool in task.tools if tool.name in kept)


def _messages(task: Task, no_call_reply: str) -> list[Row]:
    """As chat templates take them: one system message at the start, and arguments as objects."""
    system, earlier = with_one_system(task.system, read_messages(task.history))
    messages: list[Row] = [{"role": "system", "content": system}] if system else []
    for said in earlier:
        messages.append({"role": said.role, "content": said.text} | _calls(said.calls, len(messages)))
        for call, result in zip(messages[-1].get("tool_calls", ()), said.results, strict=False):
            messages.append(
                {"role": "tool", "name": call["function"]["name"], "tool_call_id": call["id"], "content": result}
            )
    messages.append({"role": "user", "content": task.query})
    reply = {"role": "assistant", "content": "" if task.gold else no_call_reply}
    return [*messages, reply | _calls(task.gold, len(messages))]


def _calls(calls: Sequence[Call | GoldCall], step: int) -> Row:
    made = [
        {"id": template_call_id(step, place), "type": "function", "function": as_function(call)}
        for place, call in enumerate(calls)
    ]
    return {"tool_calls": made} if made else {}


def _beside_messages(task: Task) -> Row:
    """The tools, and the columns that the reward function reads. Those are text, which no loader reshapes."""
    return {
        "tools": [{"type": "function", "function": tool.for_model()} for tool in task.tools],
        "gold": dump_json(list(map(call_to_row, task.gold))).decode(),
        "also_right": dump_json([list(map(call_to_row, answer)) for answer in task.also_right]).decode(),
    }
