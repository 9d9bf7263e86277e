"""From tools, a request and the turns since to the text that a chat model reads."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from toolcall_eval.models.lexical.filling import string_kind
from toolcall_eval.models.lexical.mentions import date_in
from toolcall_eval.models.protocol import Turn
from toolcall_metrics import DEFAULT_SYSTEM, Call, Tool
from toolcall_metrics.schemas import Node, schema_of

FALLBACK_PROMPT = """\
{system}

You can call these functions:
<tools>
{tools}
</tools>

To call one, answer with:
<tool_call>
{{"name": <function-name>, "arguments": <args-json-object>}}
</tool_call>
If no function fits, say so. The first exchanges below only show the format."""
DECLINED_EXAMPLE = ("Hello", "No function fits.")

PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for m in messages %}{{ m.role | capitalize }}: {{ m.content }}\n\n{% endfor %}Assistant:"
)
PLAIN_TURN_END = "\nUser:"

_CLOCK_CALL = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)""")
_EXAMPLE_DEPTH = 3
_EXAMPLE_TEXTS = {"date": "2020-03-04", "time": "13:05", "date-time": "2020-03-04T13:05:00", "email": "a@example.com"}

Message = dict[str, Any]


class Prompter:
    """Uses the chat template's own tool format if it has one, and FALLBACK_PROMPT if it has none."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self.has_template = bool(tokenizer.chat_template)
        field = {"type": "string", "description": "A probe."}
        probe = Tool("probe_tool", "A probe.", {"type": "object", "properties": {"a": field}, "required": ["a"]})
        self._takes_system = self._shows("probe_text", [_message("system", "probe_text"), _message("user", "?")], ())
        self.takes_tools = self._shows(probe.name, [_message("user", "?")], [probe])

    def render(self, tools: Sequence[Tool], system: str, request: str, history: Sequence[Turn]) -> str:
        today = date_in(system) or date_in(DEFAULT_SYSTEM)
        messages = [_message("user", request)]
        if not self.takes_tools:
            system = FALLBACK_PROMPT.format(system=system, tools="\n".join(_json(tool.for_model()) for tool in tools))
            messages = [*_examples(tools), *messages]
        if self._takes_system:
            messages.insert(0, _message("system", system))
        else:
            messages[0] = _message("user", f"{system}\n\n{messages[0]['content']}")
        for step, turn in enumerate(history):
            messages += _native_turn(step, turn) if self.takes_tools and turn.calls else _written_turn(turn)
        return self._apply(messages, tools if self.takes_tools else (), today)

    def _shows(self, text: str, messages: list[Message], tools: Sequence[Tool]) -> bool:
        try:
            return text in self._apply(messages, tools, date_in(DEFAULT_SYSTEM))
        except Exception:
            # A template says that it can't do something by raising whatever it likes.
            return False

    def _apply(self, messages: list[Message], tools: Sequence[Tool], today: date | None) -> str:
        offered = [{"type": "function", "function": tool.for_model()} for tool in tools] or None
        template = self._tokenizer.get_chat_template(None, offered) if self.has_template else PLAIN_TEMPLATE
        # Several templates print the clock's date, which would change the answers every day.
        template = _CLOCK_CALL.sub(lambda found: json.dumps((today or date.min).strftime(found[2])), template)
        text: str = self._tokenizer.apply_chat_template(
            messages, tools=offered, chat_template=template, add_generation_prompt=True, tokenize=False
        )
        return text


def _examples(tools: Sequence[Tool]) -> list[Message]:
    """One exchange for each tool, made from its schema. Without them, small models recite a schema or write prose."""
    messages = [_message("user", DECLINED_EXAMPLE[0]), _message("assistant", DECLINED_EXAMPLE[1])]
    for tool in tools:
        arguments = _example_value("", schema_of(tool).root, _EXAMPLE_DEPTH)
        arguments = arguments if isinstance(arguments, dict) else {}
        values = ", ".join(value if isinstance(value, str) else _json(value) for value in arguments.values())
        request = tool.description.strip().partition("\n")[0].partition(". ")[0].rstrip(".") or tool.name
        messages.append(_message("user", f"{request} ({values})" if values else request))
        messages.append(_message("assistant", _written_call(Call(tool.name, arguments))))
    return messages


def _example_value(key: str, node: Node, depth: int) -> Any:
    if node.enum:
        return node.enum[0]
    if "object" in node.types or node.properties:
        required = [name for name in node.properties if depth and name in node.required]
        return {name: _example_value(name, node.properties[name], depth - 1) for name in required}
    if "array" in node.types:
        return [_example_value(key, node.item(0), depth - 1)] if depth else []
    if node.types & {"integer", "number"}:
        return max(1, math.ceil(node.minimum or 1))
    if "boolean" in node.types:
        return True
    return _EXAMPLE_TEXTS.get(string_kind(key, node) or "", key.replace("_", " "))


def _written_call(call: Call) -> str:
    return f"<tool_call>\n{_json(_call(call))}\n</tool_call>"


def _native_turn(step: int, turn: Turn) -> list[Message]:
    entries: list[Message] = [
        {"id": f"c{step:04}{place:04}", "type": "function", "function": _call(call)}
        for place, call in enumerate(turn.calls)
    ]
    return [
        _message("assistant", "") | {"tool_calls": entries},
        *(
            _message("tool", _json(result)) | {"tool_call_id": entry["id"], "name": entry["function"]["name"]}
            for entry, result in zip(entries, turn.results, strict=False)
        ),
    ]


def _written_turn(turn: Turn) -> list[Message]:
    calls = "\n".join(map(_written_call, turn.calls))
    results = "\n".join(f"<tool_response>\n{_json(result)}\n</tool_response>" for result in turn.results)
    return [_message("assistant", calls), _message("user", results)]


def _call(call: Call) -> dict[str, Any]:
    return {"name": call.name, "arguments": call.arguments if isinstance(call.arguments, dict) else {}}


def _message(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def _json(value: Any) -> str:
    """With the spaces that models saw in training."""
    return json.dumps(value, ensure_ascii=False, default=str)
