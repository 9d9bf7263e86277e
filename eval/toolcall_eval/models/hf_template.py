"""What a chat template can show, found out by rendering small conversations with it."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from toolcall_eval.models.messages import ChatMessage, as_function, as_json, template_call_id
from toolcall_metrics import Call, Tool

PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for m in messages %}{{ m.role | capitalize }}: {{ m.content }}\n\n{% endfor %}Assistant:"
)
PLAIN_TURN_END = "\nUser:"

_CLOCK_CALL = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)""")
_PROBE_FIELD = {"type": "string", "description": "A probe."}
_PROBE_TOOL = Tool("probe_tool", "A probe.", {"type": "object", "properties": {"a": _PROBE_FIELD}, "required": ["a"]})

Entry = dict[str, Any]


class Template:
    """Templates drop what they don't know without a word, so each part goes in a form that this one shows."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self.exists = bool(tokenizer.chat_template)
        question = entry("user", "?")
        self._wants_parts = self._tools_on_system = False
        self._wants_parts = not self._shows(["probe_text"], [entry("user", "probe_text")])
        self.takes_system = self._shows(["probe_text"], [entry("system", "probe_text"), question])
        self.takes_tools = self._shows([_PROBE_TOOL.name], [question], [_PROBE_TOOL])
        if not self.takes_tools:
            # Phi-4-mini reads them from the system message.
            self._tools_on_system = True
            self.takes_tools = self._shows([_PROBE_TOOL.name], [entry("system", ""), question], [_PROBE_TOOL])
        self._takes_calls = self.takes_tools and self._shows_calls(1)
        self._takes_several_calls = self._takes_calls and self._shows_calls(2)
        self._takes_text_with_calls = self._takes_calls and self._shows_calls(1, "probe_text")
        result = [question, entry("assistant", "."), entry("tool", "probe_result")]
        self._takes_results = self.takes_tools and self._shows(["probe_result"], result)

    def apply(self, entries: list[Entry], tools: Sequence[Tool], today: date = date.min) -> str:
        offered = [{"type": "function", "function": tool.for_model()} for tool in tools] or None
        if offered and self._tools_on_system:
            entries, offered = [entries[0] | {"tools": as_json([t.for_model() for t in tools])}, *entries[1:]], None
        if self._wants_parts:
            entries = [one | {"content": [{"type": "text", "text": one["content"]}]} for one in entries]
        # Several templates print the clock's date, which would change the answers every day.
        source = _CLOCK_CALL.sub(lambda found: json.dumps(today.strftime(found[2])), self._source(offered))
        text: str = self._tokenizer.apply_chat_template(
            entries, tools=offered, chat_template=source, add_generation_prompt=True, tokenize=False
        )
        return text

    def entries(self, step: int, message: ChatMessage) -> list[Entry]:
        """One message, as the entries that make this template show all of it."""
        if not message.calls:
            return [entry(message.role, message.text)]
        if not self._takes_calls:
            return self._written(message)
        answered = _answered(step, message)
        groups = [answered] if self._takes_several_calls else [[pair] for pair in answered]
        texts = [message.text if self._takes_text_with_calls else ""] + [""] * len(groups)
        return [made for group, text in zip(groups, texts, strict=False) for made in _native(group, text)]

    def _written(self, message: ChatMessage) -> list[Entry]:
        """For a template that expects earlier calls in the text, as its model wrote them."""
        source = self._source(None) if self.takes_tools else ""
        if "<|tool_list_start|>" in source or "List of tools:" in source:
            calls = f"<|tool_call_start|>[{', '.join(map(_python_call, message.calls))}]<|tool_call_end|>"
        elif "<|/tool|>" in source:
            calls = f"<|tool_call|>{as_json(list(map(as_function, message.calls)))}<|/tool_call|>"
        else:
            calls = "\n".join(map(tagged_call, message.calls))
        said = entry("assistant", f"{message.text}\n{calls}".lstrip())
        if self._takes_results:
            return [said, *(entry("tool", result) for result in message.results)]
        return [said, entry("user", "\n".join(f"<tool_response>\n{r}\n</tool_response>" for r in message.results))]

    def _source(self, tools: list[Entry] | None) -> str:
        return str(self._tokenizer.get_chat_template(None, tools)) if self.exists else PLAIN_TEMPLATE

    def _shows_calls(self, count: int, text: str = "") -> bool:
        values, results = (tuple(f"probe_{kind}{n}" for n in range(count)) for kind in ("value", "result"))
        message = ChatMessage(
            "assistant", text, tuple(Call(_PROBE_TOOL.name, {"a": value}) for value in values), results
        )
        start = [entry("system", "."), entry("user", "?")] if self.takes_system else [entry("user", "?")]
        return self._shows([text, *values, *results], start + _native(_answered(0, message), text), [_PROBE_TOOL])

    def _shows(self, texts: Sequence[str], entries: list[Entry], tools: Sequence[Tool] = ()) -> bool:
        try:
            prompt = self.apply(entries, tools)
        except Exception:
            # A template says that it can't do something by raising whatever it likes.
            return False
        return all(text in prompt for text in texts)


def entry(role: str, content: str) -> Entry:
    return {"role": role, "content": content}


def tagged_call(call: Call) -> str:
    return f"<tool_call>\n{as_json(as_function(call))}\n</tool_call>"


def _answered(step: int, message: ChatMessage) -> list[tuple[str, Call, str]]:
    pairs = enumerate(zip(message.calls, message.results, strict=False))
    return [(template_call_id(step, place), call, result) for place, (call, result) in pairs]


def _native(answered: Sequence[tuple[str, Call, str]], text: str) -> list[Entry]:
    calls = [{"id": call_id, "type": "function", "function": as_function(call)} for call_id, call, _ in answered]
    return [
        entry("assistant", text) | {"tool_calls": calls},
        *(entry("tool", result) | {"tool_call_id": call_id, "name": call.name} for call_id, call, result in answered),
    ]


def _python_call(call: Call) -> str:
    arguments = as_function(call)["arguments"].items()
    written = (f"{key}={as_json(value) if isinstance(value, str) else repr(value)}" for key, value in arguments)
    return f"{call.name}({', '.join(written)})"
