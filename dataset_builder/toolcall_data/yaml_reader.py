"""The one YAML reader. It types values as JSON does, so `07:30`, `on`, `no` and `2026-01-15` stay strings."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from toolcall_metrics import InputError

__all__ = ["parse_yaml"]

MAX_DEPTH = 100
MAX_ALIASED_SIZE = 5_000_000
"""What aliases may add to a document, counting one for each value and one for each character."""

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,300})")
_DECIMAL = re.compile(r"-?((0|[1-9][0-9]*)(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_STRING_TAGS = ("!", "tag:yaml.org,2002:str")
_COLLECTION_TAGS = ("!", "tag:yaml.org,2002:map", "tag:yaml.org,2002:seq")
_MERGE = object()


class _Refusal(Exception):
    """Why the current event cannot be read. The caller adds where it is."""


@dataclass
class _Node:
    value: Any
    anchor: str | None = None
    size: int = 1
    depth: int = 0
    key: object = None
    merged: dict[str, Any] = field(default_factory=dict)


def parse_yaml(text: str, source: str) -> Any:
    """Read one YAML document as JSON values. Anything wrong raises `InputError` with `source` and the line."""
    document = _Document()
    line = 0
    try:
        # Built from events, because PyYAML's own composer recurses and its C version crashes on deep nesting.
        for event in yaml.parse(text, Loader=_LOADER):
            line = event.start_mark.line if event.start_mark else line
            document.take(event)
    except _Refusal as refusal:
        raise InputError(f"{source}, line {line + 1}: {refusal}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else line
        context = f" {error.context}" if error.context else ""
        raise InputError(f"{source}, line {line + 1}: invalid YAML: {error.problem}{context}") from None
    except (yaml.YAMLError, UnicodeError):
        bad = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, bad.start()) if bad else line
        raise InputError(f"{source}, line {line + 1}: invalid YAML: a character that is not printable") from None
    return document.root[0] if document.root else None


class _Document:
    def __init__(self) -> None:
        self.root: list[Any] = []
        self._open = [_Node(self.root)]
        self._anchors: dict[str, _Node] = {}
        self._aliased_size = 0

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            self._take_scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            if event.tag and event.tag not in _COLLECTION_TAGS:
                raise _Refusal(f"the tag {event.tag!r} is not supported")
            if len(self._open) > MAX_DEPTH:
                raise _Refusal(f"nested more than {MAX_DEPTH} levels deep")
            self._open.append(_Node({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor, depth=1))
        elif isinstance(event, yaml.CollectionEndEvent):
            node = self._open.pop()
            if node.merged:
                node.value = {**node.merged, **node.value}
            self._add(node)
        elif isinstance(event, yaml.AliasEvent):
            self._take_alias(str(event.anchor))
        elif isinstance(event, yaml.DocumentStartEvent) and self.root:
            raise _Refusal("a second YAML document starts here; a file holds one")

    def _take_scalar(self, event: yaml.ScalarEvent) -> None:
        if event.tag and event.tag not in _STRING_TAGS:
            raise _Refusal(f"the tag {event.tag!r} is not supported")
        plain = not event.style and not event.tag
        parent = self._open[-1]
        is_key = isinstance(parent.value, dict) and parent.key is None
        if is_key and plain and event.value == "<<":
            parent.key = _MERGE
            return
        value = _typed(event.value) if plain and not is_key else event.value
        self._add(_Node(value, event.anchor, size=1 + len(event.value)))

    def _take_alias(self, name: str) -> None:
        if name not in self._anchors:
            raise _Refusal(f"the alias *{name} has no finished anchor before it")
        node = self._anchors[name]
        self._aliased_size += node.size
        if self._aliased_size > MAX_ALIASED_SIZE or len(self._open) + node.depth > MAX_DEPTH:
            raise _Refusal("aliases expand to too much data")
        self._add(node)

    def _add(self, node: _Node) -> None:
        if node.anchor:
            self._anchors[node.anchor] = node
        parent = self._open[-1]
        parent.size += node.size
        parent.depth = max(parent.depth, node.depth + 1)
        if isinstance(parent.value, list):
            parent.value.append(node.value)
        elif parent.key is None:
            if not isinstance(node.value, str):
                raise _Refusal("a key must be text")
            if node.value in parent.value:
                raise _Refusal(f"duplicate key {node.value!r}")
            parent.key = node.value
        else:
            if parent.key is _MERGE:
                _merge(parent.merged, node.value)
            else:
                parent.value[parent.key] = node.value
            parent.key = None


def _merge(merged: dict[str, Any], value: Any) -> None:
    for mapping in value if isinstance(value, list) else [value]:
        if not isinstance(mapping, dict):
            raise _Refusal("`<<` takes a mapping or a list of mappings")
        for key, item in mapping.items():
            merged.setdefault(key, item)


def _typed(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and math.isfinite(float(text)):
        return float(text)
    return text
