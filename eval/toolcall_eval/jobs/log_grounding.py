"""Finds a path, URL or id in a call that the model was never shown."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any, Literal

from toolcall_metrics import Call
from toolcall_metrics.violations import member_path

Reference = Literal["path", "URL", "id"]

_PATH_WORDS = {"path", "file", "filename", "filepath", "dir", "directory", "folder", "cwd"}
_URL_WORDS = {"url", "uri", "href", "link"}
_MAKING_WORDS = {
    *("write", "create", "mkdir", "make", "new", "save", "touch", "export", "download"),
    *("screenshot", "plan", "todo", "todos"),
}
_MOVING_WORDS = {"copy", "move", "rename"}
_TARGET_WORDS = {"new", "output", "out", "dest", "destination"}
# Ids that the caller makes up, or that anyone may know.
_FREE_ID_WORDS = {"idempotency", "correlation", "timezone", "locale", "language"}
_DIRECTIONS = {"asc", "desc", "up", "down", "left", "right"}
# In these scripts a name stands between words with no space around it.
_UNSPACED = r"[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]"
_WELL_KNOWN = re.compile(
    r"readme(\.\w+)?|package\.json|pyproject\.toml|setup\.py|requirements\.txt|cargo\.toml|go\.mod|makefile"
    r"|\.gitignore|src|tests?|docs|/tmp|primary|default|me|self"
)


def words(name: str) -> list[str]:
    """The words of a name in snake, kebab or camel case."""
    return [word.lower() for word in re.findall(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+", name)]


def first_ungrounded(call: Call, shown: str, absent: bool) -> tuple[str, Reference, str] | None:
    """The field, its kind and its value.

    A value may be pieced together from what was shown, unless the tool found it `absent`: then it must be a copy.
    """
    makes = _MAKING_WORDS & {*words(call.name), str(call.arguments.get("command"))}
    targets = _TARGET_WORDS | {"target", "to"} if _MOVING_WORDS & set(words(call.name)) else _TARGET_WORDS
    for field, name, value in _leaves(call.arguments, "", ""):
        kind = _kind(name, value)
        # The account or person that something is moved to must exist, unlike the file.
        is_target = (targets if kind == "path" else _TARGET_WORDS).intersection(words(name))
        is_new = is_target or (makes and (kind == "path" or name == "id"))
        if kind is None or (not absent and (is_new or _WELL_KNOWN.fullmatch(posixpath.normpath(value.lower())))):
            continue
        if not _GROUNDED[kind](value, shown, absent):
            return field, kind, value
    return None


def _leaves(value: Any, path: str, name: str) -> Iterator[tuple[str, str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, member_path(path, key), key)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{path}[{index}]", name)
    elif isinstance(value, (str, int)) and not isinstance(value, bool) and str(value).strip():
        yield path, name, str(value)


def _kind(name: str, value: str) -> Reference | None:
    last = (words(name) or [""])[-1].removesuffix("s")
    if last in _URL_WORDS or re.fullmatch(r"https?://\S+", value):
        return "URL"
    if (last == "dir" and value.lower() in _DIRECTIONS) or _FREE_ID_WORDS.intersection(words(name)):
        return None
    if last in _PATH_WORDS or words(name)[-2:] == ["file", "name"]:
        return None if re.search(r"[*?\n]|^\$|^[./~]+$", value) else "path"
    return "id" if last in ("id", "uuid") else None


def _occurs(value: str, shown: str, not_after: str, not_before: str) -> bool:
    """Whether the value stands by itself, and not as a piece of something longer."""
    before, after = (re.compile(f"(?!{_UNSPACED})(?:{edge})") for edge in (not_after, not_before))
    start = shown.find(value) if value else -1
    while start >= 0:
        if not (start and before.match(shown, start - 1)) and not after.match(shown, start + len(value)):
            return True
        start = shown.find(value, start + 1)
    return False


def _path_grounded(value: str, shown: str, absent: bool) -> bool:
    path, shown = posixpath.normpath(value.replace("\\", "/")), shown.replace("\\", "/").replace("./", " ")
    if absent:
        # An absolute path may also join a folder and a relative path, each copied whole.
        cuts = [at for at, mark in enumerate(path) if mark == "/" and at] if path.startswith("/") else []
        ways = [[path.replace("./", " ").strip()], *([path[:at], path[at + 1 :]] for at in cuts)]
        return any(all(_occurs(piece, shown, r"[\w./-]", r"[\w-]|\.\w") for piece in way) for way in ways)
    return all(_occurs(part, shown, r"[\w-]", r"[\w-]|\.\w") for part in path.split("/") if part.strip("."))


def _url_grounded(value: str, shown: str, absent: bool) -> bool:
    address = re.sub(r"^https?://(www\.)?", "", value).rstrip("/")
    host, _, rest = address.partition("/")
    shown = re.sub(re.escape(host), lambda _: host, shown, flags=re.IGNORECASE)
    ends = r"[\w%=&-]|[./?#]\w" if absent else r"[\w%-]"
    if _occurs(address, shown, r"[\w-]", ends):
        return True
    if absent:
        return False
    if "?" in address and _occurs(address.partition("?")[0], shown, r"[\w-]", ends):
        return True
    return _occurs(host, shown, r"[\w-]", r"[\w-]") and (not rest or _occurs(rest, shown, r"[\w-]", ends))


def _id_grounded(value: str, shown: str, absent: bool) -> bool:
    return _occurs(value.casefold(), shown.casefold(), r"[^\W_]", r"-?[^\W_]" if absent else r"[^\W_]")


_GROUNDED = {"path": _path_grounded, "URL": _url_grounded, "id": _id_grounded}
