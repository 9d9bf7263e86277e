"""Arguments in the formats that leave a value's type to the schema: tags for parameters, and Gemma's braces."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from .call_markers import NAMESPACE, SPACE
from .errors import InputError
from .json_values import MAX_DEPTH, json_fault, parse_json
from .normalise import read_number
from .python_calls import read_python_value
from .schemas import Node

PARAMETER = re.compile(
    rf"{SPACE}(?:<(?P<tag>{NAMESPACE}param(?:eter)?)(?P<style>=| name=)[\"']?(?P<key>[^<>\"'\n]{{1,128}})[\"']?"
    r"(?: string=\"(?P<string>true|false)\"| type=\"\w{1,20}\")?>"
    rf"|<(?P<prefix>(?:longcat_)?)arg_key>(?P<arg_key>[^<>]{{1,128}})</(?P=prefix)arg_key>{SPACE}<(?P=prefix)arg_value>)"
)

_WORDS = {"true": True, "false": False, "null": None, "None": None}
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", list: "array", dict: "object", type(None): "null"}
_CDATA = "<![CDATA["
_QUOTES = ('<|"|>', "<escape>")
_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"', re.DOTALL)
_BARE_KEY = re.compile(r"[^:,{}\[\]<\"]+")
_BARE_VALUE = re.compile(r"[^,{}\[\]<]+")
_BLANK = re.compile(r"\s*")


def typed_value(text: str, node: Node) -> Any:
    """Text that has no quotes, as the type that its schema declares. With none, it is whatever it reads as."""
    types = node.types or {_JSON_TYPES.get(type(member), "string") for member in node.enum or ()}
    if types == {"string"} or (node.enum is not None and text in node.enum):
        return text
    value = _literal(text.strip(), numeric="string" not in types and bool(types & {"integer", "number"}))
    kind = _JSON_TYPES.get(type(value))
    if "string" in types and kind not in types and not (kind == "integer" and "number" in types):
        return text
    return text if kind is None else value


def _literal(text: str, *, numeric: bool) -> Any:
    """Templates write a value as JSON or as Python prints it."""
    if text in _WORDS or text.lower() in _WORDS:
        return _WORDS.get(text.lower())
    if numeric and "," not in text and (number := read_number(text)) is not None:
        return number
    for read in (lambda text: parse_json(text, unique_keys=True), read_python_value)[: 1 + text.startswith(("[", "{"))]:
        with contextlib.suppress(InputError):
            if json_fault(value := read(text), MAX_DEPTH - 1) is None:
                return value
    return text


def read_parameters(text: str, at: int, root: Node) -> tuple[dict[str, Any], int]:
    """The parameters in tags from `at` on, and where they end. Raises InputError if one is unclosed or repeated."""
    arguments: dict[str, Any] = {}
    while found := PARAMETER.match(text, at):
        key = (found["key"] or found["arg_key"]).strip()
        closing = f"</{found['tag']}>" if found["tag"] else f"</{found['prefix']}arg_value>"
        # MiniCPM wraps text that has markup or line breaks as XML does. Other formats mean those marks as text.
        is_wrapped = found["tag"] == "param" and text.startswith(_CDATA, found.end())
        start, closing = (found.end() + len(_CDATA), f"]]>{closing}") if is_wrapped else (found.end(), closing)
        end = text.find(closing, start)
        value = text[start:end]
        if end < 0 or key in arguments or (not is_wrapped and f"\n<{found['tag']}{found['style']}" in value):
            raise InputError("a parameter is not closed, or is given twice")
        if is_wrapped:
            arguments[key] = typed_value(value, root.child(key))
        elif found["string"] == "true":
            arguments[key] = value
        elif found["string"] == "false":
            arguments[key] = _literal(value.strip(), numeric=False)
        else:
            # Qwen puts each value on lines of its own. Any further line break belongs to the value.
            if found["style"] == "=" or value[:1] == value[-1:] == "\n":
                crlf = value.startswith("\r\n")
                value = value.removeprefix("\r\n" if crlf else "\n").removesuffix("\r\n" if crlf else "\n")
            arguments[key] = typed_value(value, root.child(key))
        at = end + len(closing)
    return arguments, at


def read_braces(text: str, at: int, root: Node) -> tuple[dict[str, Any], int]:
    """Gemma's `{port:<|"|>Oban<|"|>,seats:3}` at `at`, and where it ends. Raises InputError if it is not whole."""
    reader = _Braces(text, at)
    return reader.value(root, MAX_DEPTH), reader.at


class _Braces:
    def __init__(self, text: str, at: int) -> None:
        self.text, self.at = text, at

    def value(self, node: Node, depth: int) -> Any:
        if depth == 0:
            raise InputError("it is nested too deeply")
        if self._take("{"):
            members: dict[str, Any] = {}
            while self._goes_on("}", bool(members)):
                key = self._quoted() or self._bare(_BARE_KEY)
                if key in members or not self._take(":"):
                    raise InputError("a key is given twice, or has no value")
                members[key] = self.value(node.child(key), depth - 1)
            return members
        if self._take("["):
            items: list[Any] = []
            while self._goes_on("]", bool(items)):
                items.append(self.value(node.item(len(items)), depth - 1))
            return items
        quoted = self._quoted()
        return typed_value(self._bare(_BARE_VALUE), node) if quoted is None else quoted

    def _goes_on(self, closing: str, after_one: bool) -> bool:
        if self._take(closing):
            return False
        if after_one and not self._take(","):
            raise InputError(f"a comma or {closing} is missing")
        return True

    def _quoted(self) -> str | None:
        for quote in _QUOTES:
            if self._take(quote):
                start, end = self.at, self.text.find(quote, self.at)
                if end < 0:
                    raise InputError("a text is not closed")
                self.at = end + len(quote)
                return self.text[start:end]
        if found := _JSON_STRING.match(self.text, self.at):
            self.at = found.end()
            return str(parse_json(found[0]))
        return None

    def _bare(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        if not found or found[0].startswith('"'):
            raise InputError("a key or value is missing")
        self.at = found.end()
        return found[0].strip()

    def _take(self, mark: str) -> bool:
        self.at = blank.end() if (blank := _BLANK.match(self.text, self.at)) else self.at
        taken = self.text.startswith(mark, self.at)
        self.at += len(mark) * taken
        return taken
