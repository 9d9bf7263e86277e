"""Input that Needle's engine would misread, or answer with what looks like a confident refusal."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence

from toolcall_metrics import Tool

LONGEST_TEXT = 8000
_SURROGATE = re.compile("[\ud800-\udfff]")


def text_fault(text: str, what: str) -> str | None:
    if len(text) > LONGEST_TEXT:
        return f"{what} has {len(text):,} characters, and Needle is only known to read {LONGEST_TEXT:,}"
    if "\0" in text:
        return f"{what} has a NUL character, at which Needle would cut it short"
    if _SURROGATE.search(text):
        return f"{what} has a lone surrogate, which is not valid Unicode"
    return None


def catalog_fault(tools: Sequence[Tool], system: str) -> str | None:
    if not tools:
        return "there are no tools, and Needle would answer that with a confident refusal"
    for name, count in Counter(tool.name for tool in tools).items():
        if not name.strip():
            return "a tool has no name, and Needle would refuse every request"
        if count > 1:
            return f"{count} tools are named {name!r}, and Needle would use only the first"
    for tool in tools:
        if fault := text_fault(tool.description, f"the description of {tool.name!r}"):
            return fault
        try:
            json.dumps(tool.for_model(), allow_nan=False, ensure_ascii=False).encode()
        except (TypeError, ValueError) as error:
            return f"the tool {tool.name!r} is not valid JSON ({error})"
    return text_fault(system, "the system text")
