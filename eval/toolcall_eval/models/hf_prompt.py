"""From tools, a request and the turns since to the text that a chat model reads."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from toolcall_eval.models.lexical.mentions import date_in
from toolcall_eval.models.protocol import Turn
from toolcall_metrics import DEFAULT_SYSTEM, Call, Tool

FALLBACK_PROMPT = """\
You can call these functions:
<tools>
{tools}
</tools>

The functions are: {names}.

To call one, answer with:
<tool_call>
{{"name": <function-name>, "arguments": <args-json-object>}}
</tool_call>
If no function fits, answer: No function fits.

{system}"""

PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for m in messages %}{{ m.role | capitalize }}: {{ m.content }}\n\n{% endfor %}Assistant:"
)
PLAIN_TURN_END = "\nUser:"

Message = dict[str, Any]


class Prompter:
    """Uses the chat template's own tool format if it has one, and FALLBACK_PROMPT if it has none."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self.has_template = bool(tokenizer.chat_template)
        probe = Tool("probe_tool", "A probe.", {"type": "object", "properties": {"a": {"type": "string"}}})
        probe.parameters["properties"]["a"]["description"] = "A probe."
        self._takes_system = self._shows("probe_text", [_message("system", "probe_text"), _message("user", "?")], ())
        self.takes_tools = self._shows(probe.name, [_message("user", "?")], [probe])

    def render(self, tools: Sequence[Tool], system: str, request: str, history: Sequence[Turn]) -> str:
        today = date_in(system) or date_in(DEFAULT_SYSTEM)
        if not self.takes_tools:
            listed = "\n".join(_json(tool.for_model()) for tool in tools)
            system = FALLBACK_PROMPT.format(tools=listed, names=", ".join(tool.name for tool in tools), system=system)
        if self._takes_system:
            messages = [_message("system", system), _message("user", request)]
        else:
            messages = [_message("user", f"{system}\n\n{request}")]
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
        text: str = self._tokenizer.apply_chat_template(
            messages,
            tools=[{"type": "function", "function": tool.for_model()} for tool in tools] or None,
            chat_template=None if self.has_template else PLAIN_TEMPLATE,
            add_generation_prompt=True,
            tokenize=False,
            # Several templates print the clock's date, which would change the answers every day.
            strftime_now=(today or date.min).strftime,
        )
        return text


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
    calls = "\n".join(f"<tool_call>\n{_json(_call(call))}\n</tool_call>" for call in turn.calls)
    results = "\n".join(f"<tool_response>\n{_json(result)}\n</tool_response>" for result in turn.results)
    return [_message("assistant", calls), _message("user", results)]


def _call(call: Call) -> dict[str, Any]:
    return {"name": call.name, "arguments": call.arguments if isinstance(call.arguments, dict) else {}}


def _message(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def _json(value: Any) -> str:
    """With the spaces that models saw in training."""
    return json.dumps(value, ensure_ascii=False, default=str)
