"""Whether the request supports each value of a call, and whether the call uses what the request gives."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from toolcall_eval.guard import lexicon
from toolcall_eval.guard.decision import Finding
from toolcall_eval.guard.moments import VAGUE_DATES, VAGUE_TIMES, Mention, read_clocks, read_dates
from toolcall_eval.guard.profiles import content_stems
from toolcall_eval.guard.quantities import UNITS, Quantity, read_quantities
from toolcall_eval.guard.reading import Leaf, Reading
from toolcall_eval.guard.request import Request, read_request
from toolcall_eval.guard.wording import boolean_fault, member_places, rejected, text_fault
from toolcall_eval.guard.words import name_words, plain_words, word_set
from toolcall_metrics.errors import brief
from toolcall_metrics.normalise import read_clock, read_date, read_datetime
from toolcall_metrics.schemas import Node

_MOST = word_set("max maximum full fully highest completely way brightest loudest")
_LEAST = word_set("min minimum lowest mute off silence silent nothing")
_SOURCES = word_set("from source src origin old")
_TARGETS = word_set("to destination dest dst target new")
_HEADCOUNTS = word_set("me myself us wife husband partner alone")
_LARGEST = 1e300


class Evidence:
    """What a request offers for values, and which of its words the calls have used so far."""

    def __init__(self, reading: Reading, system: str, now: dt.datetime) -> None:
        self.reading, self.request, self.system, self.now = reading, reading.request, system, now
        self.used: set[int] = set(reading.carried)
        self.taken: dict[int, set[int]] = {}
        """The places of the numbers that each call has used, since one number seldom fills two fields."""

    @cached_property
    def context(self) -> Request:
        return read_request(self.system)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return read_quantities(self.request.words)

    @cached_property
    def clocks(self) -> list[Mention]:
        return read_clocks(self.request.words, self.quantities, self.now)

    @cached_property
    def dates(self) -> list[Mention]:
        return read_dates(self.request.words, self.quantities, self.now.date())

    def use(self, leaf: Leaf, options: Sequence[Sequence[int]], exclusive: bool = False) -> str | None:
        """Take the first of the places that support a value, or say why none will do."""
        if not options:
            return "is not in the request"
        standing = [places for places in options if not rejected(self.reading, places, leaf)]
        if not standing:
            return "is what the request turns down"
        taken = self.taken.setdefault(leaf.call, set())
        free = [places for places in standing if taken.isdisjoint(places)]
        if exclusive and not free:
            return "repeats a value that the request gives for something else"
        chosen = (free or standing)[0]
        taken.update(chosen)
        self.used.update(place for places in standing for place in places)
        return _misplaced(self.request, leaf, standing, self.reading.profile(leaf.call).root)


def check_values(reading: Reading, system: str, now: dt.datetime) -> list[Finding]:
    """A finding for each value without support or, if all have it, for something said that no call uses."""
    evidence = Evidence(reading, system, now)
    findings = []
    # Times and dates go first, so that their digits are not free for plain numbers.
    for leaf in sorted(reading.leaves, key=lambda leaf: (not isinstance(leaf.value, str), not leaf.required)):
        if fault := _fault(evidence, leaf):
            message = f"`{leaf.path}` = {brief(leaf.value)} {fault}"
            findings.append(Finding("unsupported_value", message, reading.calls[leaf.call].name, leaf.path))
    return findings or list(_unused(evidence))[:1]


def _fault(evidence: Evidence, leaf: Leaf) -> str | None:
    value, node = leaf.value, leaf.node
    if (node.has_default and value == node.default) or (node.enum is not None and len(node.enum) == 1):
        return None
    if isinstance(value, bool):
        return boolean_fault(evidence.reading, leaf)
    if isinstance(value, (int, float)):
        return _number_fault(evidence, leaf)
    if not isinstance(value, str):
        return None
    if node.enum is not None:
        return _member_fault(evidence, leaf)
    if moment := read_datetime(value):
        whole_day = moment.time() in (dt.time(0), dt.time(23, 59), dt.time(23, 59, 59))
        return _date_fault(evidence, leaf, moment.date(), today_will_do=True) or (
            None if whole_day else _clock_fault(evidence, leaf, moment.time())
        )
    if day := read_date(value):
        return _date_fault(evidence, leaf, day, today_will_do=leaf.required)
    if (clock := read_clock(value)) is not None:
        return _clock_fault(evidence, leaf, clock)
    if span := evidence.request.span(value):
        return text_fault(evidence.reading, leaf, span) or evidence.use(leaf, [span], exclusive=True)
    if evidence.system and evidence.context.span(value):
        return None
    return text_fault(evidence.reading, leaf, None)


def _member_fault(evidence: Evidence, leaf: Leaf) -> str | None:
    members = leaf.node.enum or []
    if places := member_places(evidence.request, leaf.value, members, loosely=True):
        twinned = any(
            other.call == leaf.call and other.key != leaf.key and other.node.enum == members
            for other in evidence.reading.leaves
        )
        fault = evidence.use(leaf, [[place] for place in places], exclusive=twinned)
        return fault
    if evidence.system and member_places(evidence.context, leaf.value, members, loosely=False):
        return None
    # "Dim the hall" says neither on nor off. The opposite of what is asked is caught with the tool.
    is_switch = leaf.value.lower() in ("on", "off") and leaf.required and len(members) <= 3
    return None if is_switch else "is not in the request"


def _number_fault(evidence: Evidence, leaf: Leaf) -> str | None:
    value, node, words = leaf.value, leaf.node, evidence.request.words
    if not -_LARGEST < value < _LARGEST:
        return "is not in the request"
    unit = _unit(leaf.key, node)
    giving = [quantity for quantity in evidence.quantities if quantity.gives(value, unit)]
    # A reading that covers more words wins: "1 hour 30" is not 60 minutes.
    options = [
        quantity.places for quantity in sorted(giving, key=lambda quantity: (not quantity.plain, -len(quantity.places)))
    ]
    is_article = bool(giving) and all(
        words[quantity.first] in ("a", "an") and quantity.unit not in UNITS for quantity in giving
    )
    if options and not (is_article and not leaf.required):
        return evidence.use(leaf, options[:32], exclusive=not is_article)
    present = evidence.request.places
    if value in (node.maximum, 100) and not _MOST.isdisjoint(words):
        return None
    if value in (node.minimum, 0) and not _LEAST.isdisjoint(words):
        return None
    if leaf.required and (value == 1 or (value == 2 and not _HEADCOUNTS.isdisjoint(words))) and "integer" in node.types:
        return (
            None
            if not any(quantity.plain for quantity in evidence.quantities) or value == 2
            else "is not in the request"
        )
    if (
        float(value).is_integer()
        and str(int(value)) in present
        and not any(q.value in (value, -value) for q in evidence.quantities)
    ):
        return None
    return None if _is_interval(evidence, value, unit) else "is not in the request"


def _is_interval(evidence: Evidence, value: float, unit: str | None) -> bool:
    """Whether the value is the time between two that are named, as in "from 2 to 3:30"."""
    measure, size = UNITS.get(unit or "", ("", 0))
    if measure != "time":
        return False
    mentions, step = (evidence.dates, 86400) if size >= 86400 else (evidence.clocks, 60)
    for start, stop in zip(mentions, mentions[1:], strict=False):
        if any(abs(b - a) * step == value * size for a in start.meanings for b in stop.meanings):
            evidence.used.update(start.places, stop.places)
            return True
    return False


def _unit(key: str, node: Node) -> str | None:
    words = [*name_words(key), *plain_words(node.description)]
    return next(
        (word for word in words if (word in UNITS and word not in ("min", "s")) or word in ("cents", "pence")), None
    )


def _clock_fault(evidence: Evidence, leaf: Leaf, clock: dt.time) -> str | None:
    minutes = clock.hour * 60 + clock.minute
    options = [mention for mention in evidence.clocks if minutes in mention.meanings]
    if options:
        return evidence.use(
            leaf, [mention.places for mention in sorted(options, key=lambda m: not m.plain)][:32], exclusive=True
        )
    if any(mention.plain and evidence.used.isdisjoint(mention.places) for mention in evidence.clocks):
        return "is not the time in the request"
    ends = not {"end", "until", "stop"}.isdisjoint(name_words(leaf.key))
    lasts = ends and any(quantity.unit in UNITS for quantity in evidence.quantities)
    return None if lasts else "is not in the request"


def _date_fault(evidence: Evidence, leaf: Leaf, day: dt.date, today_will_do: bool) -> str | None:
    options = [mention.places for mention in evidence.dates if day.toordinal() in mention.meanings]
    if options:
        return evidence.use(leaf, options[:32])
    words = evidence.request.words
    if any(mention.plain and evidence.used.isdisjoint(mention.places) for mention in evidence.dates):
        return "is not the date in the request"
    counted = any(quantity.unit in ("day", "days", "night", "nights") for quantity in evidence.quantities)
    if counted or not VAGUE_DATES.isdisjoint(words):
        return None
    implied = today_will_do or not VAGUE_TIMES.isdisjoint(words)
    return (
        None if implied and 0 <= (day - evidence.now.date()).days <= ("morning" in words) else "is not in the request"
    )


def _misplaced(request: Request, leaf: Leaf, options: Sequence[Sequence[int]], root: Node) -> str | None:
    """A source that the request gives after "to", or a target that it gives after "from"."""
    key = set(name_words(leaf.key))
    others = {word for other in root.properties if other != leaf.key for word in name_words(other)}
    if key & _SOURCES and others & _TARGETS:
        wrong = ("to", "into")
    elif key & _TARGETS and others & _SOURCES:
        wrong = ("from",)
    else:
        return None
    leads = {request.word(places[0] - 1 - (request.word(places[0] - 1) in lexicon.DETERMINERS)) for places in options}
    return f'comes after "{min(leads)}" in the request' if leads <= set(wrong) else None


def _unused(evidence: Evidence) -> Iterator[Finding]:
    """A number, time, date or choice in the request that a field of the tool could have taken."""
    reading, request = evidence.reading, evidence.request
    asked = {place for clause in reading.clauses if clause.mood in ("command", "fragment") for place in clause.places}
    asked = asked or {place for clause in reading.clauses if clause.mood != "negated" for place in clause.places}
    for number, call in enumerate(reading.calls):
        profile = reading.profile(number)
        for key, node in profile.root.properties.items():
            given = call.arguments.get(key) is not None
            if given and "array" not in node.types and node.enum is None:
                continue
            for places in _offers(evidence, key, node.item() if "array" in node.types else node, given):
                free = (
                    evidence.used.isdisjoint(places)
                    and places[0] in asked
                    and reading.stems[places[0]] not in profile.name
                )
                if free and not rejected(reading, places, None):
                    quote = request.quote(places[0], places[-1] + 1)
                    yield Finding("unused_value", f"the request says {quote}, which `{key}` leaves out", call.name, key)


def _offers(evidence: Evidence, key: str, node: Node, given: bool) -> Iterator[Sequence[int]]:
    words = set(name_words(key))
    if node.enum is not None and "string" in node.types:
        for member in node.enum:
            if (
                isinstance(member, str)
                and not (node.has_default and member == node.default)
                and member not in ("on", "off")
            ):
                yield from ([place] for place in member_places(evidence.request, member, node.enum, loosely=False))
    elif given:
        return
    elif node.types & {"integer", "number"}:
        timed = {place for mention in (*evidence.clocks, *evidence.dates) if mention.plain for place in mention.places}
        for quantity in evidence.quantities:
            if (
                quantity.plain
                and timed.isdisjoint(quantity.places)
                and not (node.has_default and quantity.value == node.default)
            ):
                yield quantity.places
    elif "boolean" in node.types:
        places = [evidence.request.where([word]) for word in content_stems(name_words(key))]
        if places and all(places) and node.default is not True:
            yield places[0][:1]
    elif node.format == "date" or "date" in words:
        today = evidence.now.toordinal()
        yield from (mention.places for mention in evidence.dates if mention.plain and today not in mention.meanings)
    elif node.format == "time" or "time" in words or re.search("HH:MM", node.description):
        yield from (mention.places for mention in evidence.clocks if mention.plain)
