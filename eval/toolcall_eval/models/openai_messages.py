"""Tools and turns as the chat completions API wants them."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Sequence
from typing import Any

from toolcall_eval.models.protocol import Turn
from toolcall_metrics import Call, Tool
from toolcall_metrics.json_values import dump_json

MAX_NAME = 64
_FORBIDDEN = re.compile(r"[^a-zA-Z0-9_-]")


class WireCatalog:
    """A catalog under names that the API allows. A name that is allowed is never changed."""

    def __init__(self, tools: Sequence[Tool]) -> None:
        taken = {tool.name for tool in tools}
        self._outward: dict[str, str] = {}
        for tool in tools:
            name = base = _allowed(tool.name)
            if name != tool.name:
                count = 1
                while name in taken:
                    count += 1
                    name = f"{base[: MAX_NAME - len(str(count)) - 1]}_{count}"
                taken.add(name)
                self._outward[tool.name] = name
        self._inward = {wire: name for name, wire in self._outward.items()}
        self.tools = [
            {"type": "function", "function": tool.for_model() | {"name": self._outward.get(tool.name, tool.name)}}
            for tool in tools
        ]

    def restore(self, calls: tuple[Call, ...]) -> tuple[Call, ...]:
        """The calls under the user's names."""
        if not self._inward:
            return calls
        return tuple(dataclasses.replace(call, name=self._inward.get(call.name, call.name)) for call in calls)

    def messages(
        self, system: str, request: str, history: Sequence[Turn], originals: Sequence[Any] = ()
    ) -> list[dict[str, Any]]:
        """`originals` are the server's own messages for the turns, where it made them."""
        messages: list[dict[str, Any]] = [{"role": "system", "content": system}] if system else []
        messages.append({"role": "user", "content": request})
        for step, turn in enumerate(history):
            messages += self._turn(step, turn, originals[step] if step < len(originals) else None)
        return messages

    def _turn(self, step: int, turn: Turn, original: Any) -> list[dict[str, Any]]:
        results = [dump_json(result).decode() for result in turn.results]
        if not turn.calls:
            said = original.get("content") if isinstance(original, dict) else None
            return [{"role": "assistant", "content": said or ""}, {"role": "user", "content": "\n".join(results)}]
        # Reasoning models refuse to go on without the signatures and thoughts that came with their calls.
        sent = original.get("tool_calls") if isinstance(original, dict) else None
        if not (isinstance(sent, list) and len(sent) == len(turn.calls) and all(isinstance(c, dict) for c in sent)):
            original, sent = {}, [{}] * len(turn.calls)
        entries = [
            # Nine letters and digits are the one form of id that every provider takes.
            entry | {"id": entry.get("id") or f"c{step:04}{place:04}", "type": "function", "function": self._call(call)}
            for place, (entry, call) in enumerate(zip(sent, turn.calls, strict=True))
        ]
        kept = {key: value for key, value in original.items() if value}
        return [
            {"content": None} | kept | {"role": "assistant", "tool_calls": entries},
            *(
                {"role": "tool", "tool_call_id": entry["id"], "content": result}
                for entry, result in zip(entries, results, strict=False)
            ),
        ]

    def _call(self, call: Call) -> dict[str, str]:
        # Servers parse the history, and fail on arguments that are not JSON.
        return {
            "name": self._outward.get(call.name) or _allowed(call.name) or "unreadable",
            "arguments": dump_json(call.arguments if call.readable else {}).decode(),
        }


def _allowed(name: str) -> str:
    return _FORBIDDEN.sub("_", name)[:MAX_NAME]
