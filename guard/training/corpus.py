"""Reads the training sentences. All are model-written and model-labelled; README.md gives the formats."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from toolcall_guard.language import Text
from toolcall_guard.profiles import Profile, profile_tool
from toolcall_metrics import Call, Tool

HERE = Path(__file__).parent
ASKED = ("right", "value")
"""The kinds of case whose request asks for the tool."""
_TYPES: dict[str, dict[str, Any]] = {
    "": {"type": "string"},
    "i": {"type": "integer"},
    "n": {"type": "number"},
    "b": {"type": "boolean"},
    "d": {"type": "string", "format": "date"},
    "t": {"type": "string", "description": "24-hour HH:MM"},
}


@dataclass(frozen=True)
class Sentence:
    text: str
    label: str
    profile: Profile
    file: str
    language: str

    @property
    def asks(self) -> bool:
        """A question is a request to a tool that reads."""
        return self.label == "request" or (self.label == "question" and self.profile.reads)

    def readings(self) -> list[Text]:
        return [Text(text, language=self.language) for text in (self.text, as_spoken(self.text))]


@dataclass(frozen=True)
class Case:
    request: str
    call: Call
    kind: str


@dataclass
class Domain:
    """A catalog with its cases."""

    tools: list[Tool] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)

    @property
    def has_wrong_calls(self) -> bool:
        return any(case.kind != "right" for case in self.cases)


def as_spoken(text: str) -> str:
    """As speech recognition gives it."""
    return re.sub(r"[.,?!:;]+( |$)", " ", text.lower())


def read_sentences(path: Path, language: str = "en") -> Iterator[Sentence]:
    profile, label = profile_tool(Tool("none")), "request"
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        if found := re.fullmatch(r"@ (\w+): (.*)", line):
            profile = profile_tool(Tool(found[1], found[2]))
        elif found := re.fullmatch(r"\[(\w+)\]", line):
            label = found[1]
        elif line:
            yield Sentence(line, label, profile, path.stem, language)


def read_intents(path: Path) -> Domain:
    sentences = list(read_sentences(path))
    tools = {each.profile.tool.name: each.profile.tool for each in sentences}
    return Domain([*tools.values()], [Case(each.text, Call(each.profile.tool.name, {}), "right") for each in sentences])


def read_cases(path: Path) -> Domain:
    domain, kind = Domain(), ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("+"):
            domain.tools.append(_tool(*line[1:].split("|")))
        elif line.startswith("="):
            kind = line[1:]
        else:
            request, call = line.split("|")
            domain.cases.append(Case(request, _call(call, domain.tools), kind))
    return domain


def _tool(signature: str, description: str) -> Tool:
    name, *fields = signature.split()
    properties, required = {}, []
    for key, _, kind in (each.partition(":") for each in fields):
        properties[key.rstrip("?")] = _TYPES.get(kind) or {"type": "string", "enum": kind.split("/")}
        required += [] if key.endswith("?") else [key]
    return Tool(name, description, {"type": "object", "properties": properties, "required": required})


def _call(written: str, tools: Sequence[Tool]) -> Call:
    name, _, values = written.partition(" ")
    properties = next(tool for tool in tools if tool.name == name).parameters["properties"]
    given = [(key, value) for key, value in zip(properties, values.split(";"), strict=False) if value]
    return Call(name, {key: v if properties[key]["type"] == "string" else json.loads(v) for key, v in given})
