"""The messages before a request, read once for every kind of model."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from toolcall_eval.models.protocol import History, Turn
from toolcall_metrics import Call, GoldCall, read_message

NO_RESULT = "null"
"""Stands for a result that a history leaves out. Servers and templates refuse a call without one."""


@dataclass(frozen=True, slots=True)
class ChatMessage:
    """What one side said. The assistant's calls come with their results, as text."""

    role: Literal["system", "user", "assistant"]
    text: str = ""
    calls: tuple[Call, ...] = ()
    results: tuple[str, ...] = ()
    original: Any = None
    """The message as its writer gave it, which may hold ids and signatures."""


def read_messages(history: History) -> list[ChatMessage]:
    """OpenAI-style messages. A result that answers no call is kept as something that the user said."""
    messages: list[ChatMessage] = []
    unanswered: dict[int, Any] = {}
    for given in history:
        role, text = given.get("role"), _text(given.get("content"))
        if role == "tool" and unanswered:
            answered = (place for place, call_id in unanswered.items() if call_id == given.get("tool_call_id"))
            place = next(answered, min(unanswered))
            del unanswered[place]
            results = messages[-1].results
            messages[-1] = dataclasses.replace(messages[-1], results=(*results[:place], text, *results[place + 1 :]))
            continue
        unanswered = {}
        if role == "assistant":
            said = read_message(given)
            # A call that was only written in the text stays there.
            calls, text = ((), text) if said.recovered else (tuple(said.calls), said.text or "")
            unanswered = dict(enumerate(said.ids[: len(calls)]))
            messages.append(ChatMessage("assistant", text, calls, (NO_RESULT,) * len(calls), given))
        else:
            messages.append(ChatMessage("system" if role in ("system", "developer") else "user", text))
    return messages


def turn_messages(turn: Turn, original: Any = None) -> list[ChatMessage]:
    """A step of a job. What is said to an answer without calls comes from the user."""
    results = tuple(map(as_json, turn.results))
    if turn.calls:
        return [ChatMessage("assistant", "", turn.calls, results, original)]
    return [ChatMessage("assistant", original=original), ChatMessage("user", "\n".join(results))]


def with_one_system(system: str, messages: Sequence[ChatMessage]) -> tuple[str, list[ChatMessage]]:
    """All system text, and the other messages, for models that take system text only at the start."""
    texts = [system, *(message.text for message in messages if message.role == "system")]
    return "\n".join(dict.fromkeys(filter(None, texts))), [message for message in messages if message.role != "system"]


def as_json(value: Any) -> str:
    """With the spaces that models saw in training."""
    return json.dumps(value, ensure_ascii=False, default=str)


def _text(content: Any) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    is_list = isinstance(content, (list, tuple)) and content
    if is_list and all(isinstance(part, Mapping) and "type" in part and "text" in part for part in content):
        return "\n".join(str(part["text"]) for part in content)
    return as_json(content)


def as_function(call: Call | GoldCall) -> dict[str, Any]:
    """A call as chat templates take it."""
    return {"name": call.name, "arguments": call.arguments if isinstance(call.arguments, dict) else {}}


def template_call_id(step: int, place: int) -> str:
    # Mistral's template takes only ids of nine letters and digits.
    return f"c{step:04}{place:04}"
