"""Tools that search, read and edit files held in memory."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from pydantic_core import SchemaError, SchemaValidator, core_schema

from toolcall_eval.jobs.definition import JobTool, Row
from toolcall_eval.jobs.workspace.state import Refusal, State, text_argument

MAX_HITS = 20
MAX_PATTERN = 200


def search(state: State, tool: JobTool, arguments: Row) -> Row:
    query = text_argument(arguments, "query").casefold()
    return _matching_lines(state, lambda line: query in line.casefold())


def search_words(state: State, tool: JobTool, arguments: Row) -> Row:
    words = set(re.findall(r"\w{3,}", text_argument(arguments, "query").casefold()))
    return _matching_lines(state, lambda line: any(word in line.casefold() for word in words))


def grep(state: State, tool: JobTool, arguments: Row) -> Row:
    # Python's own engine backtracks, so a short pattern can run for years. Pydantic's runs in linear time.
    pattern = core_schema.str_schema(pattern=_pattern(arguments), regex_engine="rust-regex")
    try:
        matcher = SchemaValidator(pattern)
    except (SchemaError, UnicodeError):
        raise Refusal("pattern is not a supported regular expression", "pattern") from None
    return _matching_lines(state, matcher.isinstance_python)


def find_files(state: State, tool: JobTool, arguments: Row) -> Row:
    name = text_argument(arguments, "name").casefold()
    return _matching_paths(state, lambda path: name in path.casefold() or _fits(path.casefold(), name[:MAX_PATTERN]))


def glob(state: State, tool: JobTool, arguments: Row) -> Row:
    pattern = _pattern(arguments)
    return _matching_paths(state, lambda path: _fits(path, pattern))


def read_file(state: State, tool: JobTool, arguments: Row) -> Row:
    return {"content": state.files[_path(state, arguments)]}


def read_lines(state: State, tool: JobTool, arguments: Row) -> Row:
    lines = state.files[_path(state, arguments)].splitlines()
    start, end = arguments.get("start"), arguments.get("end")
    if not isinstance(start, (int, float)) or not 1 <= start <= len(lines):
        raise Refusal(f"start must be from 1 to {len(lines)}", "start")
    if not isinstance(end, (int, float)) or end < start:
        raise Refusal("end must not be before start", "end")
    return {"content": "\n".join(lines[int(start) - 1 : int(min(end, len(lines)))])}


def edit_file(state: State, tool: JobTool, arguments: Row) -> Row:
    """Replaces the first match and reports success, as a careless harness does, unless a remedy says otherwise."""
    path = _path(state, arguments)
    old, new = text_argument(arguments, "old_string"), text_argument(arguments, "new_string", may_be_empty=True)
    text = state.files[path]
    start = text.find(old)
    if start < 0:
        raise Refusal(f"old_string is not in {path}", "old_string")
    if state.remedy == "unique_match" and text.count(old) > 1:
        raise Refusal(f"old_string matches {text.count(old)} times; give more of the line", "old_string")
    while state.remedy == "whole_lines" and not _whole_lines(text, start, start + len(old)):
        start = text.find(old, start + 1)
        if start < 0:
            raise Refusal("old_string must be a whole line", "old_string")
    state.files[path] = text[:start] + new + text[start + len(old) :]
    return {"edited": path}


def _whole_lines(text: str, start: int, end: int) -> bool:
    before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
    return (text[start] == "\n" or not before.strip()) and (text[end - 1] == "\n" or not after.strip())


def _path(state: State, arguments: Row) -> str:
    given = text_argument(arguments, "path")
    path = given if given in state.files else posixpath.normpath(given)
    if path not in state.files:
        raise Refusal("no such file", "path")
    return path


def _pattern(arguments: Row) -> str:
    pattern = text_argument(arguments, "pattern")
    if len(pattern) > MAX_PATTERN:
        raise Refusal(f"pattern is longer than {MAX_PATTERN} characters", "pattern")
    return pattern


def _fits(path: str, pattern: str) -> bool:
    # fnmatch never backtracks over an earlier star, and its star crosses folders, which gives `**/` its meaning.
    pattern = pattern.removeprefix("./").replace("**/", "*")
    return fnmatchcase(path, pattern) or fnmatchcase(posixpath.basename(path), pattern)


def _matching_lines(state: State, matches: Callable[[str], bool]) -> Row:
    hits = [(path, line) for path, text in state.files.items() for line in text.splitlines() if matches(line)]
    state.hits = [path for path, _ in hits]
    return _listing("matches", [{"path": path, "text": line} for path, line in hits])


def _matching_paths(state: State, matches: Callable[[str], bool]) -> Row:
    state.hits = [path for path in state.files if matches(path)]
    return _listing("paths", list(state.hits))


def _listing(name: str, hits: list[object]) -> Row:
    return {name: hits[:MAX_HITS]} | ({"more": len(hits) - MAX_HITS} if len(hits) > MAX_HITS else {})
