"""Reads an agent's log: OpenAI chat messages or Responses items, or Anthropic messages."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from toolcall_metrics import Call, InputError
from toolcall_metrics.errors import brief
from toolcall_metrics.json_values import json_fault, parse_json
from toolcall_metrics.python_calls import read_python_value
from toolcall_metrics.replies import read_call
from toolcall_metrics.text_calls import read_text

_MESSAGE_KEYS = (
    *("request", "messages", "contents", "conversation", "history", "items", "payload"),
    *("input", "output", "choices", "response"),
)
_RESULT_ROLES = ("tool", "function", "ipython")
_WRITTEN_CALL = re.compile(r"\A\s*(```\w*\s*)?[\[{]|<\|?(tool|function|python)[_=]|\[TOOL_")
_WRITTEN_RESULT = re.compile(r"\s*<tool_(?:response|result)>(.*?)</tool_(?:response|result)>", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
_CALL_TYPES = ("function_call", "tool_use")
_RESULT_TYPES = ("function_call_output", "tool_result")
_TEXT_TYPES = ("text", "input_text", "output_text")
_THOUGHT_TYPES = ("thinking", "redacted_thinking", "reasoning", "refusal")


@dataclass(slots=True)
class LoggedCall:
    """A call, with what the log has of its result and of the model's next words."""

    number: int
    call: Call
    id: Any
    turn: int
    """How many times the user had spoken."""
    shown: int
    """How many of `Log.shown` the model had seen."""
    answered: bool = False
    result: Any = None
    marked_error: bool = False


@dataclass(slots=True)
class Log:
    tools: Any = None
    requests: list[str] = field(default_factory=list)
    calls: list[LoggedCall] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    """All text that the model was given, in order: instructions, requests and results."""
    closing: dict[int, str] = field(default_factory=dict)
    """For each turn of the user, what the model said after its last call."""
    unread: set[str] = field(default_factory=set)
    """The types of content that are neither text, calls nor results, such as images."""
    notes: list[str] = field(default_factory=list)

    @property
    def final_text(self) -> str | None:
        return self.closing.get(self.calls[-1].turn if self.calls else len(self.requests))


def read_log(document: Any) -> Log:
    """A log from a list of messages, or from a request or response that holds one."""
    if fault := json_fault(document):
        raise InputError(f"the log can't be used: {fault}")
    log = Log()
    if isinstance(document, list) and len(document) > 1 and all(_holds_messages(entry) for entry in document):
        log.notes.append(f"The file has {len(document)} conversations or requests. Only the last was read.")
        document = document[-1]
    messages = list(_messages(document, log))
    for message, following in zip(messages, [*messages[1:], {}], strict=False):
        _take(log, message, following.get("role") in _RESULT_ROLES or bool(_written_results(following)))
    if not log.calls and not log.closing:
        raise InputError(
            "the log has no message from a model; it should be a list of OpenAI or Anthropic messages, "
            f"or an object with `messages`, not {brief(document)}"
        )
    return log


def strings(value: Any) -> Iterator[str]:
    """Every key and leaf of a JSON value, as text."""
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from strings(item)
    elif value is not None:
        yield str(value)


def _holds_messages(entry: Any) -> bool:
    return isinstance(entry, dict) and ("messages" in entry or "request" in entry)


def _messages(value: Any, log: Log) -> Iterator[dict[str, Any]]:
    if isinstance(value, (list, tuple)):
        for entry in value:
            yield from _messages(entry, log)
    elif not isinstance(value, dict):
        return
    elif "role" in value or value.get("type") in (*_CALL_TYPES, *_RESULT_TYPES):
        yield value
    elif isinstance(value.get("message"), dict):
        yield from _messages(value["message"], log)
    elif isinstance(value.get("type"), str) and value["type"].endswith(("_call", "_call_output")):
        log.unread.add(value["type"])
    else:
        log.tools = value.get("tools") or value.get("functions") or log.tools
        if value.get("previous_response_id"):
            log.unread.add("the previous response")
        for key in ("system", "instructions"):
            if value.get(key):
                yield {"role": "system", "content": value[key]}
        for key in _MESSAGE_KEYS:
            inner = value.get(key)
            if key == "input" and isinstance(inner, str):
                yield {"role": "user", "content": inner}
            else:
                yield from _messages(inner[:1] if key == "choices" and isinstance(inner, list) else inner, log)


def _take(log: Log, message: dict[str, Any], result_follows: bool) -> None:
    role, content = message.get("role"), message.get("content", message.get("parts"))
    if written := _written_results(message):
        for result in written:
            _take_result(log, None, result, message)
        return
    if role in _RESULT_ROLES and "parts" not in message:
        _take_result(log, message.get("tool_call_id"), content, message)
        return
    blocks: list[Any] = [message] if role is None else content if isinstance(content, list) else [content]
    blocks = [_as_anthropic(block) for block in blocks]
    results = [block for block in blocks if _type(block) in _RESULT_TYPES]
    for block in results:
        _take_result(
            log, block.get("tool_use_id", block.get("call_id")), block.get("content", block.get("output")), block
        )
    calls = [block for block in blocks if _type(block) in _CALL_TYPES]
    text = _text([block for block in blocks if _type(block) not in (*_CALL_TYPES, *_RESULT_TYPES)], log)
    if role not in ("assistant", "model", None):
        log.shown.append(text)
        if role in ("user", "human") and text and not results:
            log.requests.append(text)
        return
    listed = message.get("tool_calls") or message.get("function_call") or []
    listed = _parsed(listed) if isinstance(listed, str) else listed
    calls += listed if isinstance(listed, list) else [listed]
    made = [
        (read_call(call), call.get("call_id", call.get("id")) if isinstance(call, dict) else None) for call in calls
    ]
    said = read_text(text)
    # A closing summary may quote the calls that were made, so there a call in prose is not one more.
    if not made and (result_follows or not log.calls or _WRITTEN_CALL.search(said.text)):
        made = [(call, None) for call in said.calls]
    turn = len(log.requests)
    for call, call_id in made:
        log.calls.append(LoggedCall(len(log.calls) + 1, call, call_id, turn, len(log.shown)))
    if made:
        log.closing.pop(turn, None)
    elif role:
        log.closing[turn] = said.text


def _written_results(message: dict[str, Any]) -> list[str]:
    """Results that a chat template hands back in tags, as the user's words."""
    content, results, at = message.get("content"), [], 0
    if isinstance(content, str) and message.get("role") in ("user", *_RESULT_ROLES):
        while found := _WRITTEN_RESULT.match(content, at):
            results.append(found[1].strip())
            at = found.end()
    return results


def _as_anthropic(block: Any) -> Any:
    """Gemini's and Bedrock's calls and results, which have no `type`."""
    if not isinstance(block, dict) or "type" in block:
        return block
    for key in ("functionCall", "function_call", "toolUse"):
        if isinstance(call := block.get(key), dict):
            return {"id": call.get("toolUseId"), **call, "type": "tool_use"}
    for key in ("functionResponse", "function_response", "toolResult"):
        if isinstance(result := block.get(key), dict):
            named = {"tool_use_id": result.get("toolUseId", result.get("id")), "content": result.get("response")}
            return {**named, **result, "type": "tool_result"}
    return block


def _take_result(log: Log, call_id: Any, content: Any, holder: dict[str, Any]) -> None:
    if isinstance(content, list) and content and all(_type(block) in (*_TEXT_TYPES, "image") for block in content):
        content = _text(content, log)
    if isinstance(content, str) and content.lstrip().startswith(("{", "[")):
        content = _parsed(content)
    log.shown.append(_with_unescaped("\n".join(strings(content))))
    waiting = [call for call in log.calls[-1000:] if not call.answered]
    named = [call for call in waiting if call_id is not None and call.id == call_id]
    for call in (named or [call for call in waiting if call_id is None or call.id is None])[:1]:
        call.answered, call.result = True, content
        call.marked_error = holder.get("is_error") is True or holder.get("status") == "error"


def _with_unescaped(text: str) -> str:
    """The text, and how it reads where JSON or HTML inside it has escaped a path or URL."""
    plain = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else "\n", text).replace("\\/", "/")
    plain = re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), plain)
    return text if plain == text else f"{text}\n{plain}"


def _parsed(text: str) -> Any:
    """JSON, or what `str()` makes of a result."""
    try:
        value = read_python_value(text) if text.startswith(("{'", "[{'")) else parse_json(text)
    except InputError:
        return text
    return text if json_fault(value) else value


def _type(block: Any) -> Any:
    return block.get("type") if isinstance(block, dict) else None


def _text(blocks: list[Any], log: Log) -> str:
    texts = []
    for block in blocks:
        if isinstance(block, str):
            texts.append(block)
        elif isinstance(block, dict) and isinstance(block.get("text"), str):
            texts.append(block["text"])
        elif block is not None and _type(block) not in _THOUGHT_TYPES:
            log.unread.add(str(_type(block) or "unknown"))
    return "\n".join(texts)
