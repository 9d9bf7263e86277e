"""Calls that a model left in its text.

One pass from left to right finds reasoning blocks, call markers, bare JSON and Python-style calls. A value is consumed
whole, so a marker inside an argument is just text.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .attempts import named_attempts
from .call_markers import (
    BRACED_CALL,
    CALL_END,
    CALL_START,
    CHANNEL_START,
    ELEMENT,
    MESSAGE_END,
    NAME,
    SPACE,
    THOUGHT_END,
    THOUGHT_START,
)
from .call_shapes import TOOL_NAME, call_with, calls_in, is_call, name_in, names_a_tool, unreadable
from .call_syntax import NAMED_JSON, PYTHON_HEAD, PYTHON_LIST, TAG, CallReader
from .python_calls import escape_strings
from .records import Call, Tool
from .untyped_calls import read_parameters

_KEYWORD_OR_END = rf"{SPACE}(?:\w{{1,128}}{SPACE}=(?!=)|\))"

_TOKEN = re.compile(
    rf"(?P<thought>{THOUGHT_START})|(?P<thought_end>{THOUGHT_END})|(?P<marker>{CALL_START})"
    rf"|(?P<marker_end>{CALL_END})|(?P<element>{ELEMENT})|(?P<braced>{BRACED_CALL})|(?P<fence>```\w{{0,20}})"
    rf"|(?P<json>(?:\[{SPACE})?\{{(?={SPACE}(?:[\"'“\\]|\w{{1,20}}{SPACE}:)))"
    rf"|(?P<list>\[(?={SPACE}{NAME}\())"
    rf"|(?P<python>(?<![\w.\-]){NAME}(?=\())"
)
_THOUGHT_CLOSE = re.compile(rf"{THOUGHT_END}|{MESSAGE_END}")
_CALL_END = re.compile(rf"{SPACE}(?:{CALL_END})")
_NAMED_ARGUMENTS = re.compile(rf"\({_KEYWORD_OR_END}")
_LINE_END = re.compile(rf"[ \t`.]{{0,9}}(?:[\r\n;,<]|\Z|{NAME}\()")
_GLM_NAME = re.compile(rf"({NAME}){SPACE}(?=(<(?:longcat_)?arg_key>)|</(?:longcat_)?tool_call>)")
_UNFINISHED = re.compile(r"(?:[\[{][\s{]{0,9}|<[|｜]?(?:tool|func|start|invoke)[\w▁=]{0,20}|\[TOOL\w{0,9})\Z")
_CHANNEL_START = re.compile(CHANNEL_START)
_OBJECT_ARGUMENT = re.compile(rf"\({SPACE}\{{")
_KEY = r"""(?<!\w)(?:{})\\?["'”]?\s{{0,9}}:"""
_NAME_KEY = re.compile(_KEY.format("name|tool|tool_name|function|function_name|action"))
_ARGUMENT_KEY = re.compile(_KEY.format("parameters|args|input|params|action_input"))
_CALL_KEY = re.compile(_KEY.format("arguments|tool_calls?|function_calls?|functionCall"))
_NAME_BEFORE = re.compile(r"(?:^|>>>)[ \t]{0,9}([^\W\d]\w{0,127}):?\s{0,9}\Z", re.MULTILINE)
_ITEM_MARK = re.compile(r"(?:^|(?<=>))(?:\d{1,2}[.)]|[-*]|Call:|Action:)[ `]{1,9}\Z", re.MULTILINE)
_COMMENT_LINES = re.compile(r"(?:\s*#.*\n)*\s*")
_GLANCE = 400
"""How far to look for the signs of a call in something whose end is not known."""


@dataclass(slots=True)
class TextReply:
    """A model's text, taken apart. `text` is all of it but the reasoning."""

    calls: tuple[Call, ...]
    text: str
    reasoning: str
    malformed: str | None = None
    cut_off: bool = False
    """It has a call in JSON that is never closed."""

    @property
    def is_whole(self) -> bool:
        return bool(self.calls) and self.malformed is None and all(call.readable for call in self.calls)


def read_text(text: str, tools: Sequence[Tool] | None = None) -> TextReply:
    """The calls in a model's text. An attempt that can't be read is kept, as a call that is not `readable`."""
    return _Scanner(text, {tool.name: tool for tool in tools or ()}).read()


class _Scanner(CallReader):
    def __init__(self, text: str, offered: dict[str, Tool]) -> None:
        super().__init__(text, offered)
        self.said: list[str] = []
        self.thoughts: list[str] = []
        self.said_from = 0
        self.prose: list[tuple[str, bool]] = []
        """What is neither reasoning nor a call, and whether a call came before it."""
        self.prose_from = 0
        self.opening = self._past_filler(0)
        """Where the answer proper starts."""
        self.in_fence = False
        self.in_program = False

    def read(self) -> TextReply:
        while token := _TOKEN.search(self.text, self.at):
            self.at, made = token.end(), len(self.calls)
            _READERS[str(token.lastgroup)](self, token)
            if len(self.calls) > made:
                self.prose.append((self.text[self.prose_from : token.start()], made > 0))
                self.prose_from = self.at
        self._check_prose(self.text[self.prose_from :])
        said = "".join([*self.said, self.text[self.said_from :]]).strip()
        return TextReply(tuple(self.calls), said, "\n".join(self.thoughts).strip(), self.malformed, self.cut_off)

    def _check_prose(self, ending: str) -> None:
        """What was passed over may still be an attempt: one in an unknown format, or the start of one more."""
        last = ending.strip(" \t\r\n,;")
        if self.calls and last:
            begins_name = "_" in last and any(name.startswith(last) for name in self.offered)
            if begins_name or _UNFINISHED.search(last, max(0, len(last) - 40)):
                self.malformed = "the reply ends in a call that is cut off"
        # Models often announce or repeat in words a call that they make.
        settled = {call.name for call in self.calls}
        for piece, follows_call in (*self.prose, (ending, bool(self.calls))) if self.offered else ():
            for name, start in named_attempts(piece, self.offered):
                if name not in settled:
                    settled.add(name)
                    self.calls.append(unreadable(name, piece[start : start + _GLANCE].strip()))
                elif follows_call and not self.malformed and self._is_another(piece[start : start + _GLANCE]):
                    self.malformed = f"one more call of {name} stands inside a sentence"

    def _is_another(self, mention: str) -> bool:
        """Whether text that opens with a tool's name gives it arguments that none of the last calls has."""
        self.budget -= len(mention)
        said = _Scanner(mention, {}).read().calls[:1] if self.budget > 0 else ()
        made = [call.arguments.items() for call in self.calls[-20:] if call.readable]
        return any(call.readable and not any(call.arguments.items() <= one for one in made) for call in said)

    def _thought(self, token: re.Match[str]) -> None:
        close = _THOUGHT_CLOSE.search(self.text, self.at) if self.budget > 0 else None
        if not close and token.start() != self.opening and not _CHANNEL_START.match(token[0]):
            self.budget -= len(self.text) - self.at
            return
        self.said.append(self.text[self.said_from : token.start()])
        self.prose.append((self.text[self.prose_from : token.start()], bool(self.calls)))
        self.thoughts.append(self.text[self.at : close.start() if close else None])
        self._resume(close.end() if close else len(self.text))
        if not close:
            self.malformed = "the reply ends inside its reasoning"

    def _thought_end(self, token: re.Match[str]) -> None:
        # Some chat templates write the opening tag themselves, so everything before this was reasoning.
        if not self.thoughts:
            self.thoughts.append(self.text[: token.start()])
            self.calls.clear()
            self.prose.clear()
            self.malformed, self.cut_off = None, False
            self._resume(token.end())

    def _resume(self, at: int) -> None:
        self.at = self.said_from = self.prose_from = at
        self.opening = self._past_filler(at)
        self.in_fence = self.in_program = False

    def _fence(self, token: re.Match[str]) -> None:
        self.in_fence = not self.in_fence
        # A block that starts with anything but a call is a program that the model shows, not calls that it makes.
        ahead = self.text[self.at : self.at + _GLANCE]
        first = comments.end() if (comments := _COMMENT_LINES.match(ahead)) else 0
        starts_with_call = PYTHON_HEAD.match(ahead, first) or PYTHON_LIST.match(ahead, first)
        self.in_program = self.in_fence and not starts_with_call

    def _marker(self, token: re.Match[str]) -> None:
        start = self.at = self._past_filler(self.at)
        if (inner := TAG.match(self.text, start)) and not inner["end"]:
            return
        # GLM writes a call without arguments as its bare name, which could be any word.
        named = _GLM_NAME.match(self.text, start)
        if named and (named[2] or not self.offered or self._is_tool(named[1])):
            self.at = named.end()
            self._untyped(named[1], read_parameters, _CALL_END)
            return
        if token[0] == "<|tool_call_start|>" and self._unescaped_list(start):
            return
        if not self._payload(named=True):
            named = NAMED_JSON.match(self.text, start)
            name = named[1] if named and self._is_tool(named[1]) else ""
            self._give_up(name, start)
            return
        while True:
            self.at = self._past_filler(self.at)
            if not self._payload(named=False):
                break
        following = TAG.search(self.text, self.at)
        if following and following["end"] and following.start() > self.at:
            self.malformed = "there is stray text inside the call's tags"

    def _unescaped_list(self, start: int) -> bool:
        """Some of LFM2's templates put text between quotes as it is, apostrophes and line breaks included."""
        closing = TAG.search(self.text, start)
        end = closing.start() if closing else len(self.text)
        written = self.text[start:end].rstrip()
        escaped = escape_strings(written)
        if escaped == written:
            return False
        readings = (_Scanner(text, self.offered).read() for text in (written, escaped))
        whole = next((said for said in readings if said.is_whole), None)
        if whole is not None:
            self.calls += whole.calls
            self.at = end
        return whole is not None

    def _marker_end(self, token: re.Match[str]) -> None:
        if not self.calls and not self.text[max(0, token.start() - 200) : token.start()].rstrip().endswith("[]"):
            self.malformed = f"{token[0]} closes a call that can't be read"

    def _bare_json(self, token: re.Match[str]) -> None:
        start = token.start()
        end = self._closing(start)
        value = self._json(start, end)
        lead_in = self._lead_in(_NAME_BEFORE, start)
        named = lead_in[1] if lead_in and self._is_tool(lead_in[1]) else ""
        if end is not None and value is not None:
            alone = start == self.opening and self._past_filler(end) == len(self.text)
            if named and isinstance(value, dict) and not is_call(value):
                self.calls.append(call_with(named, value))
            else:
                follows = bool(self.calls) and self._past_filler(self.prose_from) >= start
                self.calls.extend(calls_in(value, marked=(alone or follows) and names_a_tool(value, self._is_tool)))
            self.at = end
            return
        piece = self.text[start : end or start + _GLANCE]
        attempted = named or name_in(piece)
        expected = start == self.opening or bool(self.calls)
        if (
            named
            or (self._is_tool(attempted) and (expected or end is None))
            or (end is None and (self.calls or (expected and _NAME_KEY.search(piece))))
            or _CALL_KEY.search(piece)
            or (_NAME_KEY.search(piece) and _ARGUMENT_KEY.search(piece))
        ):
            self.cut_off = self.cut_off or end is None
            self._give_up(attempted, start)

    def _lead_in(self, pattern: re.Pattern[str], end: int) -> re.Match[str] | None:
        """What stands just before `end`, if it opens the answer, follows a call or is an offered tool's name.

        Elsewhere it is a list in prose.
        """
        found = pattern.search(self.text, max(0, end - 150), end)
        is_offered = found and found.lastindex and found[1] in self.offered
        return found if found and (self.calls or found.start() <= self.opening or is_offered) else None

    def _bare_list(self, token: re.Match[str]) -> None:
        head = PYTHON_HEAD.match(self.text, self._past_filler(self.at))
        if self.in_program or not head:
            return
        named = _NAMED_ARGUMENTS.match(self.text, head.end())
        if token.start() == self.opening or (named and not named[0].endswith(")")) or self._is_tool(head[2]):
            self._python_list(token.start())

    def _bare_python(self, token: re.Match[str]) -> None:
        start = token.start()
        before = self.text[max(0, start - 20) : start].rstrip(" \t`")
        opens = start == self.opening
        listed = self._is_tool(token[0]) and self._lead_in(_ITEM_MARK, start)
        head = PYTHON_HEAD.match(self.text, start)
        if self.in_program or not head or not (opens or listed or not before or before.endswith("\n")):
            return
        opens_with_tool = opens and TOOL_NAME.match(head[2])
        named = _NAMED_ARGUMENTS.match(self.text, head.end()) or _OBJECT_ARGUMENT.match(self.text, head.end())
        if not named and not opens_with_tool:
            return
        end = self._closing(head.end())
        if end is None or _LINE_END.match(self.text, end) or (named and (opens_with_tool or head[1])):
            self._python_call(head)
            while head := PYTHON_HEAD.match(self.text, self._past_filler(self.at)):
                if not _NAMED_ARGUMENTS.match(self.text, head.end()) and not self._is_tool(head[2]):
                    break
                self._python_call(head)


_READERS: dict[str, Callable[[_Scanner, re.Match[str]], None]] = {
    "thought": _Scanner._thought,
    "thought_end": _Scanner._thought_end,
    "marker": _Scanner._marker,
    "marker_end": _Scanner._marker_end,
    "element": _Scanner._element,
    "braced": _Scanner._braced,
    "fence": _Scanner._fence,
    "json": _Scanner._bare_json,
    "list": _Scanner._bare_list,
    "python": _Scanner._bare_python,
}
