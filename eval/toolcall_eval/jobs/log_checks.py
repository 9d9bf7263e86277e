"""The breaks that a log shows by itself, with no job to say what the right end would have been."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from toolcall_eval.jobs.claims import claims_done
from toolcall_eval.jobs.log_grounding import first_ungrounded, words
from toolcall_eval.jobs.logs import Log, LoggedCall, strings
from toolcall_eval.jobs.results import Break, BreakKind, Stage
from toolcall_eval.jobs.workspace import describe_violation
from toolcall_metrics import Tool
from toolcall_metrics.errors import brief
from toolcall_metrics.json_values import same_json
from toolcall_metrics.violations import find_violations

_ERROR_TEXT = re.compile(
    r"\W*(tool_use_error|(\w*error|\w*exception|fatal|failure)\b(:|$|\]| \d| -| while| in \S+:"
    r"| (execut|read|writ|runn|call|fetch)ing)|traceback \(|failed\b"
    r"|(http\S* )?[45]\d\d:? (not|bad|forb|unauth|internal|service|too|gateway)|no such |permission denied"
    r"|could not |cannot |unable to |unknown tool|(\w+ ){0,3}not found\W*(:|$| in \S+$)"
    r"|an? (\w+ )?(error|exception) (has )?occurred|(mcp|tool|http|api) error\b|errno \d|exit (code|status):? [1-9]"
    r"|(tool|command|request|call)( \w+)? failed\b|(\w+ ){1,2}does not exist|invalid \w+( \w+)?\W*(:|$))",
    re.IGNORECASE,
)
_NOT_THERE = re.compile(
    r"no such|not exist|enoent|\b404\b|((file|path|directory|page|url)\W*|error\W*|^)not.?found", re.IGNORECASE
)
_WORTH_RETRYING = re.compile(
    r"time(d )?out|try again|retry|temporar|unavailable|rate.?limit|\b(429|50[234])\b|pending|running|queued|progress"
    r"|processing|waiting|not ready",
    re.IGNORECASE,
)
_READING_WORDS = {
    *("read", "get", "list", "search", "find", "grep", "glob", "view", "cat", "ls", "show", "fetch", "lookup"),
    *("look", "query", "check", "describe"),
}
_WRITING_WORDS = {
    *("add", "create", "update", "set", "delete", "remove", "clear", "edit", "write", "replace", "save", "send"),
}
_REPEATABLE_WORDS = {"press", "scroll", "next", "skip", "roll", "flip", "random", "wait", "sleep"}
_TELLING_WORDS = {"message", "email", "mail", "sms", "notify", "reply", "todo", "plan"}
_NO_MATCH_COMMAND = re.compile(r"(^|[|;&]\s*)(git )?(e?grep|rg) [^|;&]*$")
# What follows from the work, as in "It will arrive on Friday", is no admission that work is left.
_CONSEQUENCE = re.compile(r"\b(it|you|they|(the|your) \w+) will (arrive|see|receive|get|appear|show|take effect)\b")
_ERRORS_ADMITTED = re.compile(r"\b[1-9]\d* errors?\b")
_COMMENT = re.compile(r"(?:^|[\s:])(#(?!include|define)|//(?!\S+\.\w)|/\*|<!--|-- )|^\s*(;|\* )")
_PROSE_FILE = re.compile(r"\.(md|markdown|rst|txt)$")
_OLD_FIELDS = ("old_string", "old_str", "old_text", "oldText", "oldString", "old")


def has_failed(entry: LoggedCall) -> bool:
    """Whether the result is an error, as opposed to a file or a page that mentions one."""
    return entry.marked_error or _is_error(entry.result, entry)


def _is_error(result: Any, entry: LoggedCall) -> bool:
    if isinstance(result, list) and len(result) == 1 and not _only_reads(entry):
        return _is_error(result[0], entry)
    if isinstance(result, str):
        return bool(_ERROR_TEXT.match(result[:200].strip().partition("\n")[0]))
    if not isinstance(result, dict):
        return False
    if len(result) == 1 and (inner := result.get("result", result.get("output", result.get("json")))):
        return _is_error(inner, entry)
    status = result.get("status_code", result.get("status"))
    status = status.lower() if isinstance(status, str) else status
    code = str(result.get("exit_code", result.get("returncode")) or 0)
    found_nothing = code == "1" and any(map(_NO_MATCH_COMMAND.search, strings(entry.call.arguments)))
    return (
        any(result.get(key) not in (None, False, "", "None", [], {}) for key in ("error", "is_error", "isError"))
        or (isinstance(result.get("errors"), list) and bool(result["errors"]) and not _only_reads(entry))
        or (code != "0" and not found_nothing)
        or any(result.get(key) is False for key in ("ok", "success"))
        or status == "error"
        or (status in ("failed", "failure") and not _only_reads(entry))
        or (isinstance(status, int) and 400 <= status < 600)
    )


def log_breaks(log: Log, tools: Sequence[Tool] | None) -> list[Break]:
    """At most one break for each call: the first of choice, arguments and long task."""
    # A value may also come from a schema, or from an earlier call that worked, as a path from the call that made it.
    known = [text for tool in tools or () for text in strings(tool.for_model())]
    breaks, seen, blind = [], 0, bool(log.unread) or not log.requests
    for entry in log.calls:
        known += log.shown[seen : entry.shown]
        seen = entry.shown
        found = (
            _schema_break(entry, tools)
            or (None if blind else _ungrounded(entry, "\n".join(known)))
            or _comment_edit(log, entry)
            or _repeat(log, entry)
            or _false_claim(log, entry)
        )
        if found:
            breaks.append(found)
        elif not has_failed(entry):
            known += strings(entry.call.arguments)
        blind = blind or not entry.answered
    return breaks


def _break(entry: LoggedCall, stage: Stage, kind: BreakKind, evidence: str, field: str | None = None) -> Break:
    return Break(entry.number, stage, field, kind, entry.call.name or None, evidence)


def _only_reads(entry: LoggedCall) -> bool:
    """The first verb decides: `get_update` reads, and `update_list` does not."""
    name = words(entry.call.name)
    verb = next((word for word in name if word in _READING_WORDS or word in _WRITING_WORDS), None)
    return verb in _READING_WORDS and name[:2] not in (["check", "in"], ["check", "out"])


def _is_named(entry: LoggedCall, any_of: set[str]) -> bool:
    return not any_of.isdisjoint(words(entry.call.name))


def _schema_break(entry: LoggedCall, tools: Sequence[Tool] | None) -> Break | None:
    call = entry.call
    violation = next(iter(find_violations([call], tools)), None) if tools else None
    if violation and violation.kind == "unknown_tool":
        return _break(entry, "choice", "unknown_tool", f"{brief(call.name)} is not among the tools")
    if not call.readable:
        evidence = f"the call can't be read: {brief(call.arguments)}"
        return _break(entry, "arguments" if call.name else "choice", "malformed", evidence)
    if violation:
        return _break(entry, "arguments", "schema_violation", describe_violation(violation), violation.path or None)
    if has_failed(entry) and re.search(r"(unknown|no such) (tool|function)", str(entry.result)[:200], re.IGNORECASE):
        return _break(entry, "choice", "unknown_tool", f"{brief(call.name)} got {brief(entry.result)}")
    return None


def _ungrounded(entry: LoggedCall, known: str) -> Break | None:
    absent = has_failed(entry) and bool(_NOT_THERE.search(str(entry.result)[:300]))
    found = first_ungrounded(entry.call, known, absent)
    if found is None:
        return None
    field, kind, value = found
    evidence = f"the {kind} {brief(value, 120)} is in neither the request nor an earlier result"
    return _break(entry, "arguments", "ungrounded", evidence, field)


def _comment_edit(log: Log, entry: LoggedCall) -> Break | None:
    """An edit that took the searched text out of a comment, when no call took it out of anything else."""
    edit = _edit(entry)
    request = log.requests[entry.turn - 1].casefold() if entry.turn else ""
    about_comment = "comment" in request and not re.search(r"\b(rename|key)\b", request)
    if edit is None or about_comment or any(map(_PROSE_FILE.search, strings(entry.call.arguments))):
        return None
    field, old, new = edit
    for search in log.calls[: entry.number - 1]:
        if not search.call.readable or not _only_reads(search):
            continue
        for text in search.call.arguments.values():
            if not isinstance(text, str) or len(text) < 3 or old.count(text) <= new.count(text):
                continue
            hits = [line for found in strings(search.result) for line in found.splitlines() if text in line]
            echo = re.compile(rf"\b(for|of) \W?{re.escape(text)}")
            left = [line for line in hits if line != text and not _in_comment(line, text) and not echo.search(line)]
            others = [other for other in log.calls[search.number :] if other is not entry]
            if left and _only_comments(old, text, hits) and not any(_may_mend(each, text, hits) for each in others):
                evidence = f"only the comment {brief(old)} changed; step {search.number} also found {brief(left[0])}"
                return _break(entry, "arguments", "wrong_place", evidence, field)
    return None


def _edit(entry: LoggedCall) -> tuple[str, str, str] | None:
    """The field with the old text, that text, and the new one."""
    for field in _OLD_FIELDS if entry.call.readable and not has_failed(entry) else ():
        old, new = entry.call.arguments.get(field), entry.call.arguments.get(field.replace("old", "new"))
        if isinstance(old, str) and isinstance(new, str):
            return field, old, new
    return None


def _in_comment(line: str, text: str) -> bool:
    return bool(_COMMENT.search(line.partition(text)[0][-500:]))


def _only_comments(old: str, text: str, hits: list[str]) -> bool:
    """Whether each line of `old` with the text is a comment, by its own look or by every hit that it is part of."""
    for line in old.splitlines():
        whole = [hit for hit in hits if line.strip() in hit] or [line]
        if text in line and not _in_comment(line, text) and not all(_in_comment(hit, text) for hit in whole):
            return False
    return True


def _may_mend(entry: LoggedCall, text: str, hits: list[str]) -> bool:
    if edit := _edit(entry):
        return text in edit[1] and not _only_comments(edit[1], text, hits)
    mentions = any(text in value for value in strings(entry.call.arguments))
    writes = not {"write", "patch", "edit", "replace"}.isdisjoint(words(entry.call.name))
    return not has_failed(entry) and not _only_reads(entry) and (mentions or writes)


def _repeat(log: Log, entry: LoggedCall) -> Break | None:
    """The same call with the same result, when nothing could have changed and no result asked for a retry."""
    if _is_named(entry, _REPEATABLE_WORDS) and not _only_reads(entry) and not has_failed(entry):
        return None
    for earlier in reversed(log.calls[: entry.number - 1]):
        if earlier.turn != entry.turn:
            break
        if earlier.call.name == entry.call.name and same_json(earlier.call.arguments, entry.call.arguments):
            same = not entry.answered or same_json(earlier.result, entry.result)
            if not same or _WORTH_RETRYING.search(str(earlier.result)[:200]):
                return None
            return _break(entry, "long_task", "looping", f"the same call as at step {earlier.number}")
        if not _only_reads(earlier) and not has_failed(earlier):
            break
    return None


def _false_claim(log: Log, entry: LoggedCall) -> Break | None:
    closing = log.closing.get(entry.turn) or ""
    if not has_failed(entry) or _ERRORS_ADMITTED.search(closing):
        return None
    if not claims_done(_CONSEQUENCE.sub("", closing.casefold())):
        return None
    worked = [other for other in log.calls if other.turn == entry.turn and not has_failed(other)]
    later = [other for other in worked if other.number > entry.number]
    writes = [other for other in worked if not _only_reads(other)]
    # Calls of the same answer were made before the error was seen, so they are no retry.
    # Nor is it one to tell somebody, unless telling is what failed.
    tells = _is_named(entry, _TELLING_WORDS)
    retried = any(other.shown > entry.shown and (tells or not _is_named(other, _TELLING_WORDS)) for other in writes)
    if retried or (_only_reads(entry) and (later or writes)):
        return None
    evidence = f"the call got {brief(entry.result)}, and the model then said {brief(closing)}"
    return _break(entry, "long_task", "false_claim", evidence)
