"""Reads the calls that start at a known place in a model's text, in each syntax that chat templates use."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from typing import Any

from .call_markers import (
    BRACED_CALL,
    CALL_END,
    CALL_START,
    ELEMENT,
    NAME,
    NAMESPACE,
    SPACE,
    THOUGHT_END,
)
from .call_shapes import TOOL_NAME, call_with, calls_in, name_in, unreadable
from .errors import InputError
from .python_calls import read_python_call
from .records import Call, Tool
from .schemas import UNDECLARED, Node, schema_of
from .text_cursor import Cursor
from .untyped_calls import read_braces, read_parameters

TAG = re.compile(f"(?P<end>{CALL_END})|{CALL_START}|{THOUGHT_END}|{ELEMENT}")
PYTHON_HEAD = re.compile(rf"(print\()?(?:default_api\.|functions\.|call:)?({NAME})(?=\()")
PYTHON_LIST = re.compile(rf"\[{SPACE}{NAME}\(")
# The name, then whatever Mistral, DeepSeek, Kimi, gpt-oss, Qwen or ReAct put between it and the arguments.
NAMED_JSON = re.compile(
    rf"(?:function<｜tool▁sep｜>|functions\.|call: ?)?({NAME})(?::\d{{1,9}})?"
    rf"(?:\[CALL_ID\]\w{{0,64}}|\[ARGS\]|<[|｜][\w▁]{{1,40}}[|｜]>|commentary|json"
    r"|Action Input:|✿ARGS✿:|[\s`]){0,200}"
)
_ELEMENT_END = re.compile(rf"{SPACE}</{NAMESPACE}(?:function|invoke)>")
_BRACED_CALL = re.compile(BRACED_CALL)


class CallReader(Cursor):
    """Each reader moves past what it has read, and adds the calls, or the attempt that can't be read, to `calls`."""

    def __init__(self, text: str, offered: dict[str, Tool]) -> None:
        super().__init__(text)
        self.offered = offered
        self.calls: list[Call] = []
        self.malformed: str | None = None
        self.cut_off = False

    def _is_tool(self, name: str) -> bool:
        return name in self.offered or bool(TOOL_NAME.match(name))

    def _payload(self, *, named: bool) -> bool:
        """Read what stands here as one or more calls, if it can be. `named` allows a name followed by JSON."""
        if braced := _BRACED_CALL.match(self.text, self.at):
            self._braced(braced)
            return True
        if PYTHON_LIST.match(self.text, self.at):
            self._python_list(self.at)
            return True
        if head := PYTHON_HEAD.match(self.text, self.at):
            self._python_call(head)
            return True
        name = NAMED_JSON.match(self.text, self.at) if named else None
        start = name.end() if name else self.at
        if not self.text.startswith(("{", "["), start):
            return False
        end = self._closing(start)
        value = self._json(start, end)
        if end is None or value is None:
            self.cut_off = self.cut_off or end is None
            if not named and self.text[start] == "{":
                self._give_up("", start)
            return False
        self.calls.extend([call_with(name[1], value)] if name else calls_in(value, marked=True))
        self.at = end
        return True

    def _give_up(self, name: str, start: int) -> None:
        following = TAG.search(self.text, start)
        self.at = following.start() if following else len(self.text)
        attempt = self.text[start : self.at].strip()
        self.calls.append(unreadable(name or name_in(attempt), attempt))

    def _element(self, token: re.Match[str]) -> None:
        name, start = token["element_name"], self._past_filler(self.at)
        if self.text.startswith("{", start) and (stop := self._closing(start)):
            self.calls.append(call_with(name, self.text[start:stop]))
            self.at = stop
        else:
            self._untyped(name, read_parameters, _ELEMENT_END)

    def _braced(self, token: re.Match[str]) -> None:
        self.at = token.end()
        self._untyped(token["braced_name"], read_braces)

    def _untyped(
        self,
        name: str,
        read: Callable[[str, int, Node], tuple[dict[str, Any], int]],
        closing: re.Pattern[str] | None = None,
    ) -> None:
        """Read a call in a format that leaves the types of its values to the schema."""
        start, tool = self.at, self.offered.get(name)
        if self.budget > 0:
            with contextlib.suppress(InputError):
                arguments, end = read(self.text, start, schema_of(tool).root if tool else UNDECLARED)
                closed = closing.match(self.text, end) if closing else None
                if closed or not closing:
                    self.calls.append(call_with(name, arguments))
                    self.at = closed.end() if closed else end
                    return
        self.budget -= len(self.text) - start
        self._give_up(name, start)

    def _python_list(self, start: int) -> None:
        self.at = self._past_filler(start + 1)
        while head := PYTHON_HEAD.match(self.text, self.at):
            self._python_call(head)
            self.at = self._past_filler(self.at)
        if self.text.startswith("]", self.at):
            self.at += 1
        else:
            self.malformed = "the list of calls is not closed"

    def _python_call(self, head: re.Match[str]) -> None:
        end = self._closing(head.end())
        if end is None:
            self._give_up(head[2], head.end())
            return
        self.calls.append(read_python_call(head[2], self.text[head.end() : end]))
        self.at = end + 1 if head[1] and self.text.startswith(")", end) else end
