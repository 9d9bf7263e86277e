"""Where a conversation gives each value of some calls, and which of its words they have used."""

from __future__ import annotations

import datetime as dt
import itertools
import math
import re
from collections.abc import Sequence

from toolcall_guard.conversation import Conversation
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CARDINALS, UNITS, Quantity
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places, clock_places, date_places, phrase_places, places_of
from toolcall_guard.language.words import stem, word_set
from toolcall_guard.leaves import Field, Leaf, fields_of, leaves_of
from toolcall_guard.members import loose_places, named_members
from toolcall_guard.profiles import Profile
from toolcall_guard.wording import EXCLUDING, flag_places, reworded_number, reworded_places
from toolcall_metrics import Call
from toolcall_metrics.normalise import MONTHS, read_clock, read_date, read_datetime
from toolcall_metrics.schemas import Node

MONTH_WORDS = frozenset((*MONTHS, *(month[:3] for month in MONTHS)))

_ORDER = ("moment", "date", "clock", "member", "text", "number", "flag")
"""Times take their digits first, and choices their words, so that plain numbers and text can't reuse them."""
_ALWAYS_READ = 2
_RECENT = 12
"""Older turns count only for a value that they give word for word."""
_TURNING_DOWN = re.compile(
    r"(?:^| )(?:not|except|instead of|rather than|other than|apart from|(?:any|every)\w* but)"
    r"(?: (?:the|my|in|to|for|at|on|a|\$|€|£))*$"
)
_CORRECTING = re.compile(
    r"(?:\w+ ){0,2}?(?:[,.] )*(?:(?:no|actually|sorry|wait|oops) (?:, )?){0,2}"
    r"(?:no ,|no wait|no sorry|sorry ,|i mean|i meant|make (?:that|it)|or rather|correction|actually ,?(?= \d))"
)
_LOOKING_BACK = word_set("last ago since was were did had previous past")


class Evidence:
    def __init__(self, talk: Conversation, calls: Sequence[Call], profiles: Sequence[Profile]) -> None:
        self.talk, self.calls, self.profiles = talk, calls, profiles
        self.leaves = [leaf for n, call in enumerate(calls) for leaf in leaves_of(call, n, profiles[n])]
        self.used: list[set[int]] = [set() for _ in talk.turns]
        """By turn, the places that give some value."""
        self.given: dict[Leaf, dict[int, list[Places]]] = {leaf: {} for leaf in self.leaves}
        """For each value, the turns that give it, the last first, and where."""
        self.loose: set[Leaf] = set()
        """Values that are given only in other words."""
        self.turned_down: set[Leaf] = set()
        self.repeated: set[Leaf] = set()
        """Values whose words another field has taken."""
        self._taken: dict[tuple[int, int], set[int]] = {}
        self._named: dict[tuple[int, int], dict[Node, dict[str, list[range]]]] = {}
        ordered = sorted(self.leaves, key=lambda leaf: (_ORDER.index(leaf.kind), not leaf.required))
        # Turns are read from the last, and only as far back as some value is still missing.
        for turn in range(talk.last, -1, -1):
            missing = [leaf for leaf in ordered if not self.given[leaf] and leaf not in self.turned_down]
            if not missing and turn < talk.last - _ALWAYS_READ:
                break
            for leaf in missing if turn < talk.last - _RECENT else ordered:
                if leaf not in self.turned_down and talk.turns[turn].text.words:
                    self._find(leaf, turn)

    def named(self, turn: int, call: int) -> dict[Node, dict[str, list[range]]]:
        """The members of a call's enums that a turn names in full."""
        if (turn, call) not in self._named:
            fields = [*fields_of(self.profiles[call]), *(leaf.field for leaf in self.leaves if leaf.call == call)]
            self._named[turn, call] = named_members(self.talk.turns[turn].text, (field.node for field in fields))
        return self._named[turn, call]

    def is_free(self, turn: int, places: Places) -> bool:
        """Whether no value uses these words, and they are not named only to be ruled out."""
        return self.used[turn].isdisjoint(places) and not is_rejected(self.talk.turns[turn].text, places)

    def amounts(self, turn: int, field: Field, profile: Profile) -> list[Quantity]:
        """The numbers of a turn that could be this field's: no part of a time, and counting nothing else."""
        text = self.talk.turns[turn].text
        # To a tool that takes no time, "at 5" is no time.
        clocks = [mention for mention in text.clocks if profile.timed or not _is_bare(text, mention.places)]
        timed = {place for mention in (*clocks, *text.dates) if mention.plain for place in mention.places}
        if field.stems & {"hour", "minut", "day", "month", "year", "tim", "dat"}:
            timed = set()
        others = frozenset().union(*(other.stems for other in fields_of(profile) if not other.node.format))
        others -= field.described
        return [
            quantity
            for quantity in text.quantities
            if timed.isdisjoint(quantity.places)
            and (stem(quantity.unit) not in others or (quantity.unit in UNITS and field.unit in UNITS))
        ]

    def _find(self, leaf: Leaf, turn: int) -> None:
        given, role, text = self.given[leaf], self.talk.turns[turn].role, self.talk.turns[turn].text
        options = self._places(turn, leaf)
        loosely = not options and role in ("user", "assistant") and turn >= self.talk.last - _RECENT
        if loosely and (role == "user" or not given):
            options = self._loose_places(turn, leaf)
        standing = [places for places in options[:32] if role != "user" or not is_rejected(text, places, leaf.field)]
        taken = self._taken.setdefault((turn, leaf.call), set())
        free = [places for places in standing if not taken.issuperset(places)]
        if options and not standing and not given:
            self.turned_down.add(leaf)
        elif standing and not free and leaf.kind in ("text", "number", "clock") and role == "user":
            self.repeated.add(leaf)
        elif standing:
            taken.update((free or standing)[0])
            self.used[turn].update(place for places in standing for place in places)
            if not loosely:
                self.loose.discard(leaf)
            elif not given:
                self.loose.add(leaf)
            given[turn] = free or standing

    def _places(self, turn: int, leaf: Leaf) -> list[Places]:
        text, value = self.talk.turns[turn].text, leaf.value
        if leaf.kind == "flag":
            return flag_places(text, leaf)
        if leaf.kind == "member":
            return [*self.named(turn, leaf.call)[leaf.field.node].get(value, ())]
        if leaf.kind == "number":
            if not (options := places_of(text, value, unit=leaf.field.unit)):
                return self._as_part(text, leaf)
            fitting = {quantity.first for quantity in self.amounts(turn, leaf.field, leaf.profile)}
            counted = {quantity.first for quantity in text.quantities}
            return [p for p in options if p[0] in fitting or p[0] not in counted] or self._as_part(text, leaf)
        if leaf.kind == "text":
            return phrase_places(text, value) if isinstance(value, str) else []
        if leaf.kind == "clock" and (clock := read_clock(value, assume_24_hour=True)) is not None:
            return clock_places(text, clock) or ([] if text.clocks else [*text.spans(value)])
        moment = read_datetime(value) if leaf.kind == "moment" else None
        day = moment.date() if moment else read_date(value) or dt.date.min
        looks_back = leaf.profile.reads or leaf.profile.records or not _LOOKING_BACK.isdisjoint(text.words)
        days = date_places(text, day, looks_back) or self._after_the_last_named(turn, day)
        if not moment or moment.time() in (dt.time(0), dt.time(23, 59), dt.time(23, 59, 59)):
            return days
        clocks = clock_places(text, moment.time())
        if not days and clocks and self._day_is_settled(turn, day):
            return clocks
        return [*text.spans(value), *([*days[0], *clock] for clock in clocks if days)]

    def _after_the_last_named(self, turn: int, day: dt.date) -> list[Places]:
        """A day that is counted from one of an earlier turn: "the 7th" in its month, or "the day after"."""
        text = self.talk.turns[turn].text
        earlier = (m for each in reversed(self.talk.turns[1:turn][-2:]) for m in each.text.dates if m.plain)
        found: list[Places] = []
        for known in (dt.date.fromordinal(each) for m in itertools.islice(earlier, 1) for each in m.meanings):
            steps = {1: (["day", "after"], ["next", "day"]), -1: (["day", "before"],)}.get((day - known).days, ())
            if not any(mention.plain for mention in text.dates):
                found += [[p, p + 1] for p in text.where(["day", "next"]) if text.words[p : p + 2] in steps]
            if (known.year, known.month) == (day.year, day.month):
                alone = (m.places for m in text.dates if not any(text.words[p] in MONTH_WORDS for p in m.places))
                found += [places for places in alone if str(day.day) in (text.words[p] for p in places)]
        return found

    def _day_is_settled(self, turn: int, day: dt.date) -> bool:
        """Whether a time that comes alone is on this day: the one last named, or else the coming one."""
        for earlier in reversed(self.talk.turns[1 : turn + 1]):
            if any(mention.plain for mention in earlier.text.dates):
                return bool(date_places(earlier.text, day, True))
        return 0 <= (day - self.talk.request.now.date()).days <= 1

    def _as_part(self, text: Text, leaf: Leaf) -> list[Places]:
        """One quantity spread over several fields: "2 and a half hours" as hours and minutes."""
        measure = UNITS.get(leaf.field.unit or "", ("", 0))[0]
        parts = [
            other.value * UNITS[other.field.unit][1]
            for other in self.leaves
            if other.call == leaf.call and other.kind == "number" and other.field.unit in UNITS
            if UNITS[other.field.unit][0] == measure and not isinstance(other.value, str) and abs(other.value) < 1e15
        ]
        for quantity in text.quantities if len(parts) > 1 else ():
            said, size = UNITS.get(quantity.unit, ("", 0))
            if said == measure and math.isclose(quantity.value * size, sum(parts)):
                self._taken.clear()
                return [quantity.places]
        return []

    def _loose_places(self, turn: int, leaf: Leaf) -> list[Places]:
        text = self.talk.turns[turn].text
        if leaf.kind == "member":
            named = self.named(turn, leaf.call).values()
            whole = {place for members in named for spans in members.values() for span in spans for place in span}
            return [p for p in loose_places(text, leaf.value, leaf.field.node, leaf.profile) if whole.isdisjoint(p)]
        if leaf.kind == "number":
            return reworded_number(text, leaf)
        return reworded_places(text, leaf) if leaf.kind == "text" and isinstance(leaf.value, str) else []


def is_rejected(text: Text, places: Places, field: Field | None = None) -> bool:
    """Whether the words are named only to be ruled out: "not the hall", "15, no, make that 50"."""
    words = text.words
    if _TURNING_DOWN.search(" ".join(words[max(places[0] - 4, 0) : places[0]])):
        return field is None or not (field.prose or EXCLUDING.intersection(field.words))
    end = places[-1] + 1
    correction = _CORRECTING.match(" ".join(words[end : end + 8]))
    if not correction or (field and field.prose):
        return False
    after = end + len(correction[0].split())
    # In "Rob, sorry, not Ron" the value stands, and in "a.txt is misspelt, make it b.txt" it is what is spoken of.
    if "not" in words[after : after + 1] or (words[end] == "is" and "make" in words[end:after]):
        return False
    new = next((word for word in words[after : after + 5] if word not in lexicon.NO_CONTENT), "")
    if _is_number(words[places[-1]]) or _is_number(words[places[0]]):
        return any(_is_number(word) for word in words[after : after + 4])
    return bool(new) and not _is_number(new) and new not in lexicon.VERBS


def correction_places(text: Text, used: set[int]) -> set[int]:
    """The words between a value that is taken back and the one that stands. They take back nothing else."""
    found: set[int] = set()
    for new in sorted(used)[:32]:
        for old in range(max(new - 7, 0), new - 1):
            if old not in used and text.words[old] not in lexicon.NO_CONTENT and is_rejected(text, [old]):
                found.update(range(old + 1, new) if "not" not in text.words[max(old - 3, 0) : old] else ())
    return found


def _is_bare(text: Text, places: Places) -> bool:
    return all(text.words[place].isdigit() or text.words[place] == "at" for place in places)


def _is_number(word: str) -> bool:
    return word[0].isdigit() or word in CARDINALS
