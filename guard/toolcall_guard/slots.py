"""A call's free text beside the tagger's reading of the request: each name whole, in its field, and none left out."""

from __future__ import annotations

import dataclasses
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from toolcall_guard.conversation import read_conversation
from toolcall_guard.corrections import is_code
from toolcall_guard.decision import Finding
from toolcall_guard.detection import is_common
from toolcall_guard.evidence import Evidence
from toolcall_guard.examples import Example, Habits
from toolcall_guard.gaps import left_out
from toolcall_guard.kinds import kinds_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places
from toolcall_guard.language.words import BREAKS, word_set
from toolcall_guard.leaves import Field, Leaf, fields_of
from toolcall_guard.placement import is_announced, is_apart, timed_places
from toolcall_guard.profiles import Catalog, Profile
from toolcall_metrics.errors import brief

Tags = Sequence[Mapping[str, float]]
"""For each word, the chance of each kind. The kind of a word that names nothing is empty."""
Doubt = tuple[float, Finding]
"""A finding with the chance that it is true."""

_ARTICLES = word_set("the a an")
_READ_BY_RULES = frozenset(("time", "year"))
_COMMON_WORDS_TOO = frozenset(("medium", "genre", "number", "venue_type", "cuisine"))
"""Kinds whose names are everyday words."""
_NAMED_FREELY = frozenset(("list", "service", "station", "room", "device", "state"))
"""Kinds for which any word may do: a service is called "billing", and a state may be "on"."""
_YEAR = re.compile(r"(?:19|20)\d\d")
_LIKELY = 0.8
_POSSIBLE = 0.45
"""Enough to stop a call that was mended or released."""
_WEAK = 0.7
"""The weight of a doubt of a sort in which the tagger often errs."""


@functools.lru_cache(maxsize=1024)
def name_fields(profile: Profile) -> list[Field]:
    return [field for field in fields_of(profile) if field.node.kind == "free_text" and not field.prose]


def misread_name(evidence: Evidence, tags: Tags, habits: Habits, is_changed: bool) -> Finding | None:
    found = (
        (chance, finding)
        for chance, finding in Reading(evidence, tags, habits, is_changed).doubts()
        if not ((habit := habits.get((finding.tool, finding.path))) and habit.misread)
    )
    chance, finding = max(found, key=lambda doubt: doubt[0], default=(0.0, None))
    return finding if chance >= (_POSSIBLE if is_changed else _LIKELY) else None


def with_tagger_habits(
    habits: Habits, examples: Sequence[Example], catalog: Catalog, tag: Callable[[Text], Tags | None]
) -> Habits:
    """What the examples add on each field: the kinds of its values, and whether the tagger can be trusted with it."""
    read = []
    seen: dict[tuple[str, str], Counter[str]] = {key: Counter() for key in habits}
    for example in examples:
        profiles, talk = (
            [catalog.profiles[call.name] for call in example.gold],
            read_conversation(example.query, (), ""),
        )
        if any(map(name_fields, profiles)) and (tags := tag(talk.request)):
            evidence = Evidence(talk, example.gold, profiles)
            read.append((evidence, tags))
            for leaf, span in _names(evidence):
                seen.get((leaf.profile.tool.name, leaf.path), Counter()).update([_main_kind(tags, span)])
    taught = {}
    for key, counts in seen.items():
        often = frozenset(kind for kind, count in counts.items() if count >= max(2, 0.3 * counts.total()))
        taught[key] = dataclasses.replace(habits[key], kinds=often)
    # An example is no evidence for its own value.
    unseen = {key: dataclasses.replace(habit, values=frozenset()) for key, habit in taught.items()}
    findings = (misread_name(evidence, tags, unseen, is_changed=False) for evidence, tags in read)
    stopped = Counter((finding.tool, finding.path) for finding in findings if finding)
    return {
        key: dataclasses.replace(habit, misread=stopped[key] >= max(2, 0.3 * seen[key].total()))
        for key, habit in taught.items()
    }


@dataclass(frozen=True, slots=True)
class Reading:
    evidence: Evidence
    tags: Tags
    habits: Habits
    is_changed: bool

    def doubts(self) -> Iterator[Doubt]:
        for leaf, span in _names(self.evidence):
            habit = self.habits.get((leaf.profile.tool.name, leaf.field.key))
            if not (habit and leaf.value.lower() in habit.values):
                for chance, why in (*self._of_field(leaf, span), *self._of_ends(leaf, span)):
                    message = f"`{leaf.path}` = {brief(leaf.value)} {why}"
                    yield chance, Finding("unsupported_value", message, leaf.profile.tool.name, leaf.path, "doubtful")
        for call, profile in zip(self.evidence.calls, self.evidence.profiles, strict=True):
            for field in name_fields(profile):
                if not call.arguments.get(field.key):
                    yield from self._of_empty(field, profile)

    def _of_field(self, leaf: Leaf, span: Places) -> Iterator[tuple[float, str]]:
        """Is it the kind of thing that this field takes?"""
        text, profile, kinds = self.evidence.talk.request, leaf.profile, self._kinds(leaf.field, leaf.profile)
        if not kinds or is_announced(text, leaf, span):
            return
        places = _without_article(text, span)
        for other in name_fields(profile):
            likelier = fmean(self._chance(place, self._kinds(other, profile) - kinds) for place in places)
            yield likelier, f"is more like a value of `{other.key}`"
        # A model fills an optional field with whatever is left over. A required one has seldom another candidate.
        if self.is_changed or (not leaf.required and kinds.isdisjoint(_NAMED_FREELY)):
            unfit = 1 - max(self._chance(place, kinds) for place in places)
            yield max(unfit**20, _WEAK * unfit), "is not the kind of thing that the field takes"

    def _of_ends(self, leaf: Leaf, span: Places) -> Iterator[tuple[float, str]]:
        """Does the name start and stop where the value does?"""
        text, profile, kinds = self.evidence.talk.request, leaf.profile, self._kinds(leaf.field, leaf.profile)
        places, named = _without_article(text, span), _main_kind(self.tags, span)
        inside = [self._chance(place, kinds | {named}) for place in places]
        others = frozenset().union(*(self._kinds(other, profile) for other in name_fields(profile))) | {"medium"}
        habit = self.habits.get((profile.tool.name, leaf.field.key))
        for end in (0, -1) if len(places) > 1 and kinds else ():
            word = text.words[places[end]]
            is_frame = text.stems[places[end]] in profile.vocabulary and not (habit and word in habit.inside)
            chance = (1 if is_frame else _WEAK) * (1 - inside[end])
            chance = max(chance, self._chance(places[end], others - kinds - {named}))
            yield min(chance, max(inside)), f"takes in {brief(word)}, which is no part of it"
        for end, step in ((0, -1), (-1, 1)) if named not in _READ_BY_RULES else ():
            place = span[end] + step
            while text.word(place) in _ARTICLES | {":", ","}:
                place += step
            if self._is_spare(place, leaf.field, profile) and not is_apart(text, place, span, leaf):
                chance = min(inside[end], self._chance(place, {named})) * (1 if kinds else _WEAK)
                yield chance, f"leaves out the {brief(text.words[place])} beside it"

    def _of_empty(self, field: Field, profile: Profile) -> Iterator[Doubt]:
        text, kinds = self.evidence.talk.request, self._kinds(field, profile) - _READ_BY_RULES
        chances = [self._chance(place, kinds) for place in range(len(text.words))]
        for place, word in enumerate(text.words):
            if chances[place] > 0.1 and word not in lexicon.FUNCTION_WORDS and self._is_spare(place, field, profile):
                is_alone = max(chances[max(place - 1, 0) : place] + chances[place + 1 : place + 2], default=0) < 0.5
                is_weak = is_alone and is_common(word) and not kinds & _COMMON_WORDS_TOO
                yield chances[place] * (_WEAK if is_weak else 1), left_out(text, [place], profile, field)

    def _is_spare(self, place: int, field: Field, profile: Profile) -> bool:
        """Whether a word is no value's, no date's and not the tool's own."""
        text, habit = self.evidence.talk.request, self.habits.get((profile.tool.name, field.key))
        if text.word(place) in ("", *BREAKS) or (habit and text.words[place] in habit.frame):
            return False
        is_taken = text.stems[place] in profile.name | field.stems or place in timed_places(text)
        return not is_taken and self.evidence.is_free(self.evidence.talk.last, [place])

    def _kinds(self, field: Field, profile: Profile) -> frozenset[str]:
        habit = self.habits.get((profile.tool.name, field.key))
        return kinds_of(field, profile) | (habit.kinds if habit else frozenset())

    def _chance(self, place: int, kinds: Iterable[str]) -> float:
        return sum(self.tags[place][kind] for kind in sorted(kinds))


def _names(evidence: Evidence) -> Iterator[tuple[Leaf, Places]]:
    """The names that the request gives word for word, and where. Quotation marks leave no doubt of theirs."""
    for leaf, given in evidence.given.items():
        spans = given.get(evidence.talk.last, [])
        if not isinstance(leaf.value, str) or leaf.field not in name_fields(leaf.profile) or leaf in evidence.loose:
            continue
        is_name = (leaf.kind == "text" and not is_code(leaf)) or _YEAR.fullmatch(leaf.value)
        if is_name and len(spans) == 1 and spans[0][0] not in evidence.talk.request.quoted:
            yield leaf, spans[0]


def _without_article(text: Text, span: Places) -> list[int]:
    places = [place for place in span if text.words[place] not in BREAKS]
    return places[len(places) > 1 and text.words[places[0]] in _ARTICLES :]


def _main_kind(tags: Tags, span: Places) -> str:
    return max((kind for kind in tags[span[0]] if kind), key=lambda kind: sum(tags[place][kind] for place in span))
