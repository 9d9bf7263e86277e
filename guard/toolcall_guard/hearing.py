"""Some calls beside the conversation that they answer, with what each turn says for them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from toolcall_guard.choice import Chooser
from toolcall_guard.clauses import read_wording
from toolcall_guard.conversation import Conversation
from toolcall_guard.decision import Finding
from toolcall_guard.evidence import Evidence, correction_places
from toolcall_guard.examples import Habits
from toolcall_guard.implication import is_in_other_words
from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.leaves import Leaf
from toolcall_guard.matching import Fit, Said, opposite
from toolcall_guard.moods import CERTAIN, Mood, is_as_taught, read_answer, read_mood
from toolcall_guard.picks import Pick, read_pick
from toolcall_guard.placement import DICTATING
from toolcall_guard.profiles import Profile
from toolcall_guard.settings import GuardSettings
from toolcall_guard.slots import Tags, misread_name, name_fields
from toolcall_guard.values import value_faults
from toolcall_metrics import Call, Prediction

if TYPE_CHECKING:
    from toolcall_guard.likeness import Likeness


@dataclass(frozen=True)
class Knowledge:
    """All that a guard has worked out beforehand."""

    settings: GuardSettings
    chooser: Chooser
    habits: Habits
    taught_words: dict[str, frozenset[str]]
    """The words of the user's examples, by language."""
    likeness: Likeness | None


class Hearing:
    """Every call must be readable and name a tool of the catalog."""

    def __init__(self, known: Knowledge, talk: Conversation, calls: Sequence[Call], prediction: Prediction) -> None:
        self.known, self.talk, self.calls, self.chooser = known, talk, calls, known.chooser
        self.profiles = [known.chooser.words.catalog.profiles[call.name] for call in calls]
        self.evidence = Evidence(talk, calls, self.profiles)
        self._flags = prediction.flags
        self._said: dict[int, Said] = {}

    @cached_property
    def answer(self) -> str:
        """How the request answers what the assistant has just said or done. Empty if it was not the last to."""
        follows = self.talk.turns[-2].role in ("assistant", "tool")
        return read_answer(self.talk.request) if follows else ""

    @cached_property
    def picks(self) -> dict[Leaf, Pick]:
        """The values that come from a list, of which the request points to an item."""
        leaves = self.evidence.leaves if self.talk.last > 1 else ()
        return {leaf: pick for leaf in leaves if (pick := read_pick(self.evidence, leaf))}

    def said(self, turn: int) -> Said:
        if turn not in self._said:
            wording = read_wording(self.talk.turns[turn].text, self.chooser.words.catalog.verbs, self._hidden(turn))
            picked = {leaf: pick.places for leaf, pick in self.picks.items() if turn == self.talk.last}
            used = self.evidence.used[turn].union(*picked.values())
            self._said[turn] = Said(wording, {call.name for call in self.calls}, used, self.given_in(turn) | picked)
        return self._said[turn]

    def fit(self, turn: int, profile: Profile) -> Fit:
        return self.chooser.words.fit(self.said(turn).wording, profile)

    def given_in(self, turn: int) -> dict[Leaf, Sequence[int]]:
        """The values that a turn gives, and where."""
        return {leaf: given[turn][0] for leaf, given in self.evidence.given.items() if turn in given}

    def mention(self, turn: int, profile: Profile) -> Finding | None:
        """Why a turn does not ask for the tool's action now, if it does not."""
        mood, meaning = self.mood(turn, profile), self.chooser.meaning
        is_flagged = self._flags.get("negation") is True and turn == self.talk.last
        fault = mood.fault(CERTAIN if is_flagged and mood.otherwise in ("negated", "retracted") else None)
        return None if fault and meaning and is_as_taught(mood, self.known.settings.examples, meaning) else fault

    def other_tool(self, profile: Profile) -> Finding | None:
        """Why the request, by itself, is no evidence for the tool, if it is none."""
        said, others = self.said(self.talk.last), [other for other in self.profiles if other is not profile]
        is_alone = len(self.profiles) - len(others) == 1
        leaves = [leaf for leaf in self.evidence.leaves if leaf.profile is profile and is_alone]
        return opposite(said, profile, leaves, others) or self.chooser.fault(said, profile)

    def value_faults(self) -> list[Finding]:
        flagged = self._flags.get("ungrounded")
        doubted = flagged if isinstance(flagged, (list, tuple)) else ()
        faults = value_faults(self.evidence, self.known.habits, self.answer == "yes", doubted)
        return [fault for fault in faults if not self._is_in_other_words(fault)]

    @cached_property
    def tags(self) -> Tags | None:
        """What each word of the request names, if there is a tagger and a tool takes names."""
        likeness = self.known.likeness
        return likeness.tags(self.talk.request) if likeness and any(map(name_fields, self.profiles)) else None

    def misread_name(self, is_changed: bool = False) -> Finding | None:
        """`is_changed`: the calls are not the model's first answer as it came."""
        return misread_name(self.evidence, self.tags, self.known.habits, is_changed) if self.tags else None

    def is_certain(self, profile: Profile) -> bool:
        """Whether the request, by itself, is the strongest evidence for the tool."""
        last = self.talk.last
        if any(leaf.profile is profile for leaf in self.evidence.loose):
            return False
        return self.mood(last, profile).asks >= CERTAIN and self.chooser.is_certain(self.said(last), profile)

    def _is_in_other_words(self, fault: Finding) -> bool:
        leaf = next(
            each for each in self.evidence.leaves if (each.profile.tool.name, each.path) == (fault.tool, fault.path)
        )
        likeness = self.known.likeness
        return likeness is not None and fault.fault == "unsaid" and is_in_other_words(self.evidence, leaf, likeness)

    def mood(self, turn: int, profile: Profile) -> Mood:
        text, given = self.talk.turns[turn].text, self.given_in(turn)
        timed = {place for leaf in given if leaf.kind in ("date", "clock", "moment") for place in given[leaf]}
        corrected = correction_places(text, self.evidence.used[turn])
        # The encoder sees the words as they are, and is too slow to read every turn.
        meaning = self.chooser.meaning if turn == self.talk.last and not corrected else None
        return read_mood(text, profile, self._hidden(turn) | timed | corrected, meaning)

    def _hidden(self, turn: int) -> set[int]:
        """The places of dictated text and titles, which say nothing to the assistant."""
        hidden: set[int] = set()
        for leaf, places in self.given_in(turn).items():
            if leaf.kind == "text" and _is_dictated(self.talk.turns[turn].text, places, leaf):
                hidden.update(places if leaf in self.evidence.loose else range(places[0], places[-1] + 1))
                # In "a timer called tea", "called" is no verb.
                hidden.update([places[0] - 1] * (self.talk.turns[turn].text.word(places[0] - 1) in ("called", "named")))
        return hidden


def _is_dictated(text: Text, places: Sequence[int], leaf: Leaf) -> bool:
    """A model may copy the very words that forbid a call into one of its values, where they must stay in sight."""
    first = places[0]
    if first in text.quoted or text.word(first - 1) in DICTATING or text.is_name(first):
        return True
    denies = not leaf.field.prose and not lexicon.NEGATIONS.isdisjoint(text.words[place] for place in places)
    return first > 0 and not denies and leaf.profile.verbs.isdisjoint(text.stems[place] for place in places[:3])
