"""What a request gives that a field of the called tool could have taken, and that no call uses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from toolcall_guard.corrections import is_code
from toolcall_guard.decision import Finding
from toolcall_guard.detection import is_common
from toolcall_guard.evidence import Evidence
from toolcall_guard.examples import Habits
from toolcall_guard.kinds import kinds_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CURRENCIES, UNITS
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places
from toolcall_guard.language.words import BREAKS, stem
from toolcall_guard.leaves import Field, fields_of
from toolcall_guard.placement import DICTATING, is_apart, leads_of, timed_places
from toolcall_guard.profiles import Profile
from toolcall_metrics.errors import brief
from toolcall_metrics.violations import is_unset


@dataclass(frozen=True, slots=True)
class Gap:
    call: int
    field: Field
    places: Places
    value: Any = None
    """What the field would be, where the words leave no doubt."""


def find_gaps(evidence: Evidence, habits: Habits, is_tagged: bool = False) -> Iterator[Gap]:
    """`is_tagged`: the tagger will say where names of the kinds that it knows end, which it does better."""
    text, turn = evidence.talk.request, evidence.talk.last
    for number, call in enumerate(evidence.calls):
        profile = evidence.profiles[number]
        asked = _asked(text, profile, evidence.used[turn])
        for field in fields_of(profile):
            given = call.arguments.get(field.key)
            given = None if given is None or is_unset(given, profile.root.properties[field.key]) else given
            for places, value in _offers(evidence, number, field, given):
                # In "two alarms" the number counts the calls.
                counts_calls = len(evidence.calls) > 1 and stem(text.word(places[-1] + 1)) in profile.name
                is_own = len(places) == 1 and text.stems[places[0]] in profile.name | profile.verbs
                if places[0] in asked and evidence.is_free(turn, places) and not counts_calls and not is_own:
                    yield Gap(number, field, places, value)
        unclaimed = _unclaimed(evidence, number, habits, is_tagged)
        yield from (gap for gap in unclaimed if gap.places[0] in asked and evidence.is_free(turn, gap.places))


def left_out(text: Text, places: Places, profile: Profile, field: Field) -> Finding:
    message = f"the request says {brief(text.written(places[0], places[-1] + 1))}, which `{field.key}` leaves out"
    return Finding("unused_value", message, profile.tool.name, field.key)


def _asked(text: Text, profile: Profile, used: set[int]) -> set[int]:
    """Beside the request itself, a clause about the speaker is background: "I have 3 guests, so ..."."""
    asked: set[int] = set()
    first = 0
    for end in range(len(text.words) + 1):
        if text.word(end) in ("", "because", "so", "since", *BREAKS):
            clause = range(first, end)
            bears = not used.isdisjoint(clause) or not profile.actions.isdisjoint(text.stems[first:end])
            tells = not lexicon.AUXILIARIES.isdisjoint(text.words[first:end]) or text.word(first) in lexicon.SUBJECTS
            asked.update(clause if bears or not tells else ())
            first = end + 1
    return asked or set(range(len(text.words)))


def _offers(evidence: Evidence, call: int, field: Field, given: Any) -> Iterator[tuple[Places, Any]]:
    text, node, profile = evidence.talk.request, field.node, evidence.profiles[call]
    if node.enum is not None and not node.types & {"integer", "number"}:
        for member, spans in evidence.named(evidence.talk.last, call)[node].items():
            if (
                member == node.default
                or member.lower() in lexicon.FUNCTION_WORDS
                or member.lower() in ("true", "false")
            ):
                continue
            for span in spans:
                # Where one member is chosen, another counts only in a list with it: "the hall and the kitchen".
                listed = "and" in text.words[max(span[0] - 2, 0) : span[-1] + 2]
                if given is None or isinstance(given, list) or listed:
                    yield span, member
        if given is None and not field.node.has_default:
            yield from _currencies(text, node.enum)
    elif given is not None:
        return
    elif node.types & {"integer", "number"}:
        yield from _numbers(evidence, field, profile)
    elif "boolean" in node.types:
        places = [text.where([word]) for word in sorted(field.stems)]
        if places and all(places) and node.default is not True and text.word(places[0][0] - 1) not in ("no", "without"):
            yield places[0][:1], None
    elif node.format == "date" or "date" in field.words:
        today = text.now.toordinal()
        yield from ((m.places, None) for m in text.dates if m.plain and today not in m.meanings)
    elif node.format == "time" or "time" in field.words or "HH:MM" in node.description:
        yield from ((mention.places, None) for mention in text.clocks if mention.plain)
    elif node.format == "email":
        yield from (([place], None) for place, word in enumerate(text.words) if "@" in word)
    elif node.kind == "free_text":
        yield from (([place], None) for place in _announced(text, field, profile))


def _currencies(text: Text, members: list[Any]) -> Iterator[tuple[Places, Any]]:
    for place, word in enumerate(text.words):
        if word in CURRENCIES:
            named = lexicon.same_things(text.stems[place])
            yield from (([place], member) for member in members[:200] if str(member).lower() in named)


def _numbers(evidence: Evidence, field: Field, profile: Profile) -> Iterator[tuple[Places, Any]]:
    wanted = UNITS.get(field.unit or "")
    for quantity in evidence.amounts(evidence.talk.last, field, profile):
        said = UNITS.get(quantity.unit)
        fits = (said and said[0]) == (wanted and wanted[0]) or (
            said and said[0] == "time" and "duration" in field.words
        )
        if fits and (quantity.plain or (said and wanted)) and quantity.value != field.node.default:
            is_exact = said is not None and said == wanted and float(quantity.value).is_integer()
            yield quantity.places, int(quantity.value) if is_exact else None


def _announced(text: Text, field: Field, profile: Profile) -> Iterator[int]:
    """Words that are marked as this field's, by "by" or "called"."""
    leads = leads_of(field, profile) & {"by", "called", "named", "titled"}
    for place, word in enumerate(text.words):
        if word in leads and text.word(place + 1) not in ("", *BREAKS):
            yield place + 1 + (text.word(place + 1) == "the" and place + 2 < len(text.words))


def _unclaimed(evidence: Evidence, call: int, habits: Habits, is_tagged: bool) -> Iterator[Gap]:
    """Rare words that nothing accounts for. They are the rest of a name that was cut short, or a name left out."""
    text, turn, profile = evidence.talk.request, evidence.talk.last, evidence.profiles[call]
    names = [f for f in fields_of(profile) if f.node.kind == "free_text" and "string" in f.node.types and not f.prose]
    if not names or text.language != "en" or any(f.prose and f.node.kind == "free_text" for f in fields_of(profile)):
        return
    empty = [field for field in names if field.key not in evidence.calls[call].arguments]
    edges = {
        place: leaf.field
        for leaf in evidence.leaves
        if leaf.call == call and leaf.kind == "text" and not is_code(leaf)
        if not (is_tagged and kinds_of(leaf.field, profile))
        for span in evidence.given[leaf].get(turn, [])[:1]
        if span[0] not in text.quoted and not (text.is_name(span[0]) and text.is_name(span[-1]))
        for place in (span[0] - 1, span[-1] + 1)
        if text.word(place) and not is_apart(text, place, span, leaf)
    }
    learnt = [habit for field in names if (habit := habits.get((profile.tool.name, field.key)))]
    timed = {place for mention in (*text.dates, *text.clocks) for place in mention.places}
    timed.update(timed_places(text), (place for place, word in enumerate(text.words) if word in DICTATING))
    known = profile.vocabulary.union(*(field.stems for field in names))
    rare = {
        place
        for place, word in enumerate(text.words)
        if word.isalpha()
        and not (is_common(word) or word in UNITS or word.endswith(("ly", "ed")) or place in timed or not place)
        if text.stems[place] not in known and not any(word in habit.frame for habit in learnt)
    } - evidence.used[turn]
    # In a conversation, much that is said to a search is chat.
    is_chat = profile.reads and turn > 1
    for place, word in enumerate(text.words):
        is_name = place in rare and (place + 1 in rare or text.is_name(place)) and not is_chat
        if place in edges and place in rare:
            yield Gap(call, edges[place], [place])
        elif empty and (is_name or any(word in habit.values for habit in learnt)):
            yield Gap(call, empty[0], [place])
