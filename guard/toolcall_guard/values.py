"""Does the conversation give each value of a call?"""

from __future__ import annotations

import itertools
from collections.abc import Container, Iterator
from typing import Any

from toolcall_guard.amounts import amount_fault
from toolcall_guard.conversation import read_conversation
from toolcall_guard.corrections import replaced_by
from toolcall_guard.decision import Fault, Finding
from toolcall_guard.evidence import Evidence
from toolcall_guard.examples import Habits
from toolcall_guard.gaps import find_gaps, left_out
from toolcall_guard.harm import harm_of
from toolcall_guard.language.moments import VAGUE_DATES, VAGUE_TIMES
from toolcall_guard.language.quantities import UNITS
from toolcall_guard.language.words import stem_set, word_set
from toolcall_guard.leaves import Leaf
from toolcall_guard.placement import placement_fault
from toolcall_guard.profiles import profile_tool
from toolcall_guard.roles import reversed_role, swapped_with
from toolcall_metrics import Call, Tool
from toolcall_metrics.errors import brief
from toolcall_metrics.normalise import WEEKDAYS, read_date, read_datetime, read_number

_MOST = word_set("max maximum full fully highest completely")
_OVERRIDES = stem_set("force hard recursive overwrite permanent permanently all cascade")
_LEAST = word_set("min minimum lowest mute off silence")


def unsupported_values(
    call: Call, tool: Tool, request: str, history: Any = (), system: str | None = ""
) -> list[Finding]:
    """A finding for each value of a readable call that the conversation does not give, or has since corrected."""
    evidence = Evidence(read_conversation(request, history, system), [call], [profile_tool(tool)])
    return list(value_faults(evidence, {}))


def value_faults(
    evidence: Evidence, habits: Habits, approved: bool = False, doubted: Container[str] = ()
) -> Iterator[Finding]:
    """`approved`: the request says yes to a proposal. `doubted` are fields that the model's engine found ungrounded."""
    for leaf in evidence.leaves:
        name = leaf.profile.tool.name
        is_doubted = f"{name}.{leaf.path}" in doubted or leaf.path in doubted
        if found := _fault(evidence, leaf, habits, approved, is_doubted):
            fault, why = found
            yield Finding("unsupported_value", f"`{leaf.path}` = {brief(leaf.value)} {why}", name, leaf.path, fault)


def unused_values(evidence: Evidence, habits: Habits, is_tagged: bool) -> Iterator[Finding]:
    for gap in itertools.islice(find_gaps(evidence, habits, is_tagged), 1):
        yield left_out(evidence.talk.request, gap.places, evidence.profiles[gap.call], gap.field)


def _fault(evidence: Evidence, leaf: Leaf, habits: Habits, approved: bool, doubted: bool) -> tuple[Fault, str] | None:
    talk, given = evidence.talk, evidence.given[leaf]
    if leaf in evidence.turned_down:
        return "contradicted", "is what the request turns down"
    if not given:
        if _goes_unsaid(evidence, leaf) or (not doubted and _follows(evidence, leaf)):
            return None
        if leaf in evidence.repeated:
            return "doubtful", "repeats a value that the request gives for something else"
        return "unsaid", f"is not in the {'request' if talk.last == 1 else 'conversation'}"
    if doubted and leaf in evidence.loose and leaf.kind == "text":
        return "unsaid", "is not in the request word for word, and the model's engine flags it"
    if later := replaced_by(evidence, leaf, approved):
        return "contradicted", f"was replaced by {brief(later)}"
    turn = next(iter(given))
    if talk.turns[turn].role != "user":
        return None
    if why := amount_fault(evidence, leaf, turn):
        return "doubtful", why
    if why := _is_source_too(evidence, leaf) or reversed_role(talk.turns[turn].text, leaf, given[turn]):
        return "contradicted", why
    if other := swapped_with(evidence, leaf, turn):
        return "doubtful", f"seems to have changed places with `{other.path}`"
    why = placement_fault(evidence, leaf, turn, habits)
    return ("doubtful", why) if why else None


def _is_source_too(evidence: Evidence, leaf: Leaf) -> str | None:
    others = (other for other in evidence.leaves if other.call == leaf.call and other.field.role == "source")
    is_same = leaf.field.role == "target" and leaf.kind != "date" and any(o.value == leaf.value for o in others)
    return "is the source too" if is_same else None


def _goes_unsaid(evidence: Evidence, leaf: Leaf) -> bool:
    """A value that is no choice of the model's: the schema's default, or its only one."""
    node = leaf.field.node
    if any(evidence.named(evidence.talk.last, leaf.call).get(node, ())):
        return False
    is_default = node.has_default and leaf.value == node.default
    # Whether a switch goes on or off is judged with the tool. But nothing harmful is forced unasked.
    is_switch = leaf.kind == "flag" and not (
        leaf.value and leaf.field.stems & _OVERRIDES and harm_of(leaf.profile) == "high"
    )
    is_blank = leaf.value == "" and leaf.field.prose
    return is_default or (leaf.required and (is_switch or is_blank or len(node.enum or ()) == 1))


def _follows(evidence: Evidence, leaf: Leaf) -> bool:
    """Whether a value that nobody said follows from what was said."""
    text, turn, field = evidence.talk.request, evidence.talk.last, leaf.field
    if leaf.kind == "flag":
        return not leaf.value and not field.node.default and not text.where(field.stems - leaf.profile.name)
    if leaf.kind == "number":
        return _number_follows(evidence, leaf)
    if leaf.kind == "member":
        member, members = leaf.value.lower(), field.node.enum or []
        days = [WEEKDAYS.index(word) for word in text.words if word in WEEKDAYS]
        if member in WEEKDAYS and len(days) == 2 and {"to", "till", "until", "through"} & set(text.words):
            return days[0] < WEEKDAYS.index(member) < days[1]
        # "Dim the hall" says neither on nor off, and a unit that must be given often goes unsaid.
        is_implied = (member in ("on", "off") and len(members) <= 3) or {"unit", "units", "scale"} & set(field.words)
        return leaf.required and bool(is_implied) and not evidence.named(turn, leaf.call)[field.node]
    said = [each.text for each in evidence.talk.turns[1:] if each.role == "user"]
    lasting = [q for q in text.quantities if UNITS.get(q.unit, ("",))[0] == "time"]
    if leaf.kind in ("clock", "moment") and lasting and {"end", "until", "stop"} & set(field.words):
        return _ends_after(evidence, leaf, [q.value * UNITS[q.unit][1] for q in lasting])
    day = read_date(leaf.value) if leaf.kind == "date" else None
    if day is None or any(m.plain and evidence.is_free(turn, m.places) for m in text.dates):
        return False
    if lasting and _ends_after(evidence, leaf, [q.value * UNITS[q.unit][1] for q in lasting]):
        return True
    ahead = (day - text.now.date()).days
    if leaf.profile.reads and abs(ahead) < 400 and any(VAGUE_DATES.intersection(each.words) for each in said):
        return True
    implied = leaf.required or leaf.profile.reads or leaf.profile.records or VAGUE_TIMES.intersection(text.words)
    is_unsaid = not any(m.plain for each in said for m in each.dates)
    return bool(implied) and is_unsaid and 0 <= ahead <= ("morning" in text.words)


def _ends_after(evidence: Evidence, leaf: Leaf, seconds: list[float]) -> bool:
    """Whether a time is another of the call's times plus a duration that the request gives."""
    end = _seconds(leaf)
    starts = (_seconds(o) for o in evidence.leaves if o.kind == leaf.kind and o.call == leaf.call and evidence.given[o])
    slack = 86400 if leaf.kind == "date" else 0
    return any(0 <= length - (end - start) <= slack for start in starts for length in seconds)


def _seconds(leaf: Leaf) -> float:
    padded = {"date": f"{leaf.value} 00:00", "clock": f"2000-01-01 {leaf.value:0>5}"}.get(leaf.kind, leaf.value)
    moment = read_datetime(padded)
    return moment.toordinal() * 86400 + moment.hour * 3600 + moment.minute * 60 if moment else float("nan")


def _number_follows(evidence: Evidence, leaf: Leaf) -> bool:
    text, turn, node = evidence.talk.request, evidence.talk.last, leaf.field.node
    value = read_number(leaf.value) if isinstance(leaf.value, str) else leaf.value
    if (value in (node.maximum, 100) and _MOST.intersection(text.words)) or (
        value in (node.minimum, 0) and _LEAST.intersection(text.words) and not leaf.profile.reads
    ):
        return not any(quantity.plain for quantity in text.quantities)
    amounts = [q for q in evidence.amounts(turn, leaf.field, leaf.profile) if evidence.is_free(turn, q.places)]
    is_count = "number" not in node.types and leaf.field.unit not in UNITS and "id" not in leaf.field.words
    if value == 1 and is_count and not any(quantity.plain for quantity in amounts):
        # "A ticket", or no number at all.
        return leaf.required or any(quantity.value == 1 for quantity in amounts)
    measure, size = UNITS.get(leaf.field.unit or "", ("", 0))
    mentions, step = (text.dates, 86400) if size >= 86400 else (text.clocks, 60)
    # The time between two that are named, as in "from 2 to 3:30".
    for start, stop in itertools.pairwise(mentions) if measure == "time" else ():
        if any(abs(b - a) * step / size == value for a in start.meanings for b in stop.meanings):
            evidence.used[turn].update(start.places, stop.places)
            return True
    return False
