"""From a model's answer to a decision: as it stands, or else mended."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from toolcall_guard.conversation import Conversation, read_conversation
from toolcall_guard.decision import Change, Decision, Finding, decide
from toolcall_guard.detection import detect_language
from toolcall_guard.grammar import is_inquiry
from toolcall_guard.harm import harm_of
from toolcall_guard.hearing import Hearing, Knowledge
from toolcall_guard.judging import judge
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import plain_words
from toolcall_guard.mending import mend
from toolcall_guard.profiles import Profile
from toolcall_metrics import Call, Prediction, Tool
from toolcall_metrics.errors import brief
from toolcall_metrics.json_values import json_fault
from toolcall_metrics.repair import repair
from toolcall_metrics.violations import find_violations

_MOST_CALLS = 64
_SHOWN = 3
_NO_REMARK = 0.25
_PAST_MENDING = frozenset(("low_confidence", "always_confirm", "language", "mended"))
"""Findings that another answer from the model would not lift."""
_NO_REQUEST = frozenset(("negated", "retracted", "declined", "reported", "deferred", "statement"))


def decide_reply(
    known: Knowledge,
    request: str,
    prediction: Prediction,
    system: str | None,
    history: Any,
    changes: Sequence[Change] = (),
) -> Decision:
    """`changes` are those that led to this answer."""
    settings = known.settings
    calls, changes = prediction.calls, list(changes)
    released = settings.release_withheld and not calls and bool(prediction.suppressed_calls)
    if released:
        calls = prediction.suppressed_calls
        changes += [Change("release_withheld", "released a call that the engine withheld", str(c.name)) for c in calls]
    talk = _conversation(known, request, calls, system, history)
    if unreadable := _unreadable(prediction, calls):
        return decide(prediction.calls, [unreadable], changes[: len(changes) - released * len(calls)])
    profiles = known.chooser.words.catalog.profiles
    if settings.repair:
        calls = tuple(repair(call, profiles[call.name].tool) if call.name in profiles else call for call in calls)
    decision = _decide(known, talk, calls, prediction, changes)
    codes = {finding.code for finding in decision.findings}
    may_mend = (settings.drop_values or settings.add_values) and all(call.name in profiles for call in calls)
    if may_mend and codes & {"schema", "unsupported_value", "unused_value"}:
        mended, steps = mend(known, talk, calls, prediction)
        better = _decide(known, talk, mended, prediction, [*changes, *steps]) if steps else decision
        if _PAST_MENDING.issuperset(finding.code for finding in better.findings):
            decision = better
    if released and not _PAST_MENDING.issuperset(finding.code for finding in decision.findings):
        reason = f"the engine withheld the model's call, and {decision.reason}"
        return decide((), [Finding("no_call", reason)], changes[: -len(calls)])
    return decision


def likeliest_tools(known: Knowledge, request: str, first: Decision, system: str | None, history: Any) -> list[Tool]:
    """The tools to offer in a second try. None unless the request is by itself a clear command for one of them."""
    codes = {finding.code for finding in first.findings}
    if codes <= _PAST_MENDING or codes & _NO_REQUEST:
        return []
    talk = _conversation(known, request, (), system, history)
    hearing = Hearing(known, talk, (), Prediction())
    wording = hearing.said(talk.last).wording
    # "Don't start it" is no command for the tool that stops it.
    if hearing.answer == "no" or not wording.clauses:
        return []
    likeliest = known.chooser.ranked(wording)[:2]
    return [_illustrated(known, profile, request) for profile in likeliest if _is_clear(hearing, profile)]


def _is_clear(hearing: Hearing, profile: Profile) -> bool:
    """A remark may pass for a look-up that the model chose, and is no reason to offer it one."""
    last = hearing.talk.last
    if hearing.mention(last, profile):
        return False
    if not profile.reads:
        return True
    fault = hearing.mood(last, dataclasses.replace(profile, reads=False, records=False)).fault(_NO_REMARK)
    return fault is None or fault.code == "question" or is_inquiry(hearing.talk.request)


def _illustrated(known: Knowledge, profile: Profile, request: str) -> Tool:
    """The tool with its likest examples in its description. Not one that takes values, which a model would copy."""
    tool, meaning = profile.tool, known.chooser.meaning
    examples = meaning.nearest_examples(request, tool.name, _SHOWN) if meaning and not profile.root.properties else ()
    if not examples:
        return tool
    return dataclasses.replace(tool, description=f"{tool.description} For example: {'; '.join(examples)}".strip())


def _conversation(
    known: Knowledge, request: str, calls: Sequence[Call], system: str | None, history: Any
) -> Conversation:
    talk = read_conversation(request, history, system)
    arguments = [call.arguments for call in calls[:_MOST_CALLS] if isinstance(call.arguments, dict)]
    values = {word for each in arguments for v in each.values() if isinstance(v, str) for word in plain_words(v)}
    words = _own_words(talk.request, values) or talk.request.words
    if len(words) < 3:
        # "Ja" or "ok" is in the language of what came before.
        words = words + [w for turn in talk.turns[-3:-1] if turn.role == "user" for w in _own_words(turn.text, values)]
    language = detect_language(words, known.chooser.words.catalog.pointed_to_by, known.taught_words)
    return talk if language == "en" else read_conversation(request, history, system, language)


def _own_words(text: Text, values: set[str]) -> list[str]:
    return [
        word
        for place, word in enumerate(text.words)
        if word.isalpha() and word not in values and not text.is_name(place)
    ]


def _unreadable(prediction: Prediction, calls: Sequence[Call]) -> Finding | None:
    if prediction.error:
        return Finding("no_call", f"the model did not answer: {prediction.error}")
    if prediction.malformed or not all(isinstance(call.name, str) and call.readable for call in calls):
        return Finding("malformed", f"the model's call can't be read: {prediction.malformed or 'it is not JSON'}")
    if not calls:
        return Finding("no_call", "the model made no call")
    if len(calls) > _MOST_CALLS:
        return Finding("malformed", f"the model made {len(calls)} calls for one request")
    fault = next(filter(None, (json_fault(call.arguments) for call in calls)), None)
    return Finding("malformed", f"the model's call can't be read: {fault}") if fault else None


def _decide(
    known: Knowledge, talk: Conversation, calls: tuple[Call, ...], prediction: Prediction, changes: list[Change]
) -> Decision:
    settings, profiles = known.settings, known.chooser.words.catalog.profiles
    offered = [profiles[name].tool for name in dict.fromkeys(call.name for call in calls) if name in profiles]
    findings = [
        Finding(
            "schema",
            f"{brief(found.tool)} breaks the catalog: {found.kind}" + (f" at `{found.path}`" if found.path else ""),
            found.tool,
            found.path,
        )
        for found in (find_violations(calls, offered) if settings.validate else ())
    ]
    if findings:
        return decide(calls, findings, changes)
    hearing = Hearing(known, talk, [call for call in calls if call.name in profiles], prediction)
    findings = judge(hearing) if hearing.calls else []
    if changes and not findings and settings.check_values and (misread := hearing.misread_name(is_changed=True)):
        findings.append(misread)
    for profile in hearing.profiles if changes and not findings else ():
        if harm_of(profile) == "high" and not hearing.is_certain(profile):
            message = f"{profile.tool.name} can do harm, and the call is not the model's first answer as it came"
            findings.append(Finding("mended", message, profile.tool.name))
        elif not known.chooser.is_likely(hearing.said(talk.last), profile):
            message = f"the request does not clearly ask for {profile.tool.name}"
            findings.append(Finding("unrelated", message, profile.tool.name))
    confidence, least = prediction.confidence, settings.min_confidence
    if least is not None and (confidence is None or confidence < least):
        given = "no confidence" if confidence is None else f"a confidence of {confidence:.3g}"
        findings.append(Finding("low_confidence", f"the model gave {given}, and {least:.3g} is needed"))
    findings += [
        Finding("always_confirm", f"the settings ask to confirm every call of {name}", name)
        for name in settings.always_confirm
        if any(call.name == name for call in calls)
    ]
    return decide(calls, findings, changes)
