"""Does the request ask for this tool? A small network weighs its words, and its meaning where there is an encoder."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from toolcall_guard.classifiers import network
from toolcall_guard.clauses import Wording, read_wording
from toolcall_guard.decision import Finding
from toolcall_guard.harm import harm_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.words import BREAKS
from toolcall_guard.matching import NAMED, WANTING, Matcher, Said, fits_better
from toolcall_guard.profiles import Profile
from toolcall_guard.scores import lead, nearest_rival
from toolcall_guard.signs import Senses, Signs, meaning_signs, objects_of, sense_signs, word_signs

if TYPE_CHECKING:
    from toolcall_guard.meaning import Meaning

_LEAST = -0.6
"""The log-odds that a call needs: a chance of 35%."""
_FOR_HARM = 0.4
_FOR_VALUES = -0.8
"""Values that the message gives are checked one by one, which stops many a wrong tool as well."""
_FOR_ANOTHER_THING = 2.5
"""Word vectors can't tell a thing's other name from its neighbour's: a car's boot from its bonnet."""
_NEAR_IN_SENSE, _NEAR_IN_MEANING = 0.5, 0.25
_LIKELY_BY_EXAMPLES, _LIKELY, _CERTAIN = -0.2, 1.0, 1.7
_WORTH_ASKING = -1.7
"""For a tool that takes values, whose words look strange until a call has used them."""
_LEAD_WEIGHT = 8
"""The log-odds that a whole point of lead by examples is worth."""
_SECOND_OPINION, _USUAL_OPINION, _SUREST = 0.35, 2.2, 6
"""Beside examples the network has this weight, counted from what it gives a usual right call."""
_LEAST_LIKENESS = 0.42
_LONG = 14


@dataclass(frozen=True, slots=True)
class Chooser:
    words: Matcher
    senses: Senses
    meaning: Meaning | None
    min_score: float

    def fault(self, said: Said, profile: Profile, by_words: bool = False) -> Finding | None:
        """Why the message is no evidence for this tool, if it is none. `by_words` spares the encoder's time."""
        if said.wording.text.language != "en":
            return self._fault_abroad(said, profile)
        least = _LEAST + _FOR_HARM * (harm_of(profile) == "high") + _FOR_VALUES * bool(said.values)
        return None if self._reaches(least, said, profile, by_words) else self._reason(said, profile)

    def is_certain(self, said: Said, profile: Profile) -> bool:
        """The strongest evidence: the action is named or the examples show it, and little speaks against it."""
        text = said.wording.text
        if text.language != "en":
            scores = self.meaning.by_examples(text.text) if self.meaning and self._is_taught(profile) else None
            return scores is not None and lead(scores, profile.tool.name, said.called) >= self.min_score + 0.2
        is_shown = self._is_taught(profile) or self.words.fit(said.wording, profile).names_action
        return is_shown and self._reaches(_CERTAIN, said, profile)

    def is_likely(self, said: Said, profile: Profile) -> bool:
        """More than a call needs. A model that is offered one tool takes it, so its choice is no evidence then."""
        least = _LIKELY_BY_EXAMPLES if self._is_taught(profile) else _LIKELY
        return said.wording.text.language != "en" or self._reaches(least, said, profile)

    def ranked(self, wording: Wording) -> list[Profile]:
        """The tools for which a message may be evidence, before any call has taken its values. The likeliest first."""
        said, profiles = Said(wording), self.words.catalog.profiles
        if self.meaning:
            is_taught = 2 * len(self.meaning.taught) > len(self.meaning.names)
            scores = (self.meaning.by_examples if is_taught else self.meaning.by_description)(wording.text.text)
        else:
            scores = {each.tool.name: self.words.fit(wording, each).total for each in self.words.candidates(wording)}
        best = [profiles[name] for name in sorted(scores, key=scores.__getitem__, reverse=True)[:3]]
        if wording.text.language != "en":
            return [profile for profile in best if not self.fault(said, profile)]
        odds = {profile: self._log_odds(said, wording.text.text, profile) for profile in best}
        return [
            profile
            for profile in sorted(best, key=odds.__getitem__, reverse=True)
            if (odds[profile] >= _WORTH_ASKING if profile.root.properties else not self.fault(said, profile))
        ]

    def signs(self, said: Said, sentence: str, profile: Profile, by_words: bool) -> Signs:
        """The inputs of one of the two networks."""
        signs = word_signs(self.words, said, profile) | sense_signs(self.senses, self.words, said, profile)
        return signs if by_words or not self.meaning else signs | meaning_signs(self.meaning, sentence, said, profile)

    def _reaches(self, least: float, said: Said, profile: Profile, by_words: bool = False) -> bool:
        parts = self._parts(said, profile) if said.wording.stems or said.used else ()
        return any(self._log_odds(part, sentence, profile, by_words) >= least for part, sentence in parts)

    def _log_odds(self, said: Said, sentence: str, profile: Profile, by_words: bool = False) -> float:
        meaning, name = None if by_words else self.meaning, profile.tool.name
        signs = self.signs(said, sentence, profile, by_words)
        if _only_names_the_thing(said, profile, signs):
            return -math.inf
        log_odds = network("meaning" if meaning else "words").log_odds(signs)
        if not meaning or name not in meaning.taught:
            if not _has_evidence(signs):
                return -math.inf
            return log_odds - _FOR_ANOTHER_THING * _names_another_thing(said, profile, signs)
        scores = meaning.by_examples(sentence)
        beside = said.called if said.values or _lists_things(said.wording) else ()
        if not said.values and nearest_rival(scores, name, beside)[1] > scores[name]:
            return -math.inf
        over = lead(scores, name, beside) - self.min_score - meaning.handicap[name]
        opinion = max(min(log_odds, _SUREST), -_SUREST) - _USUAL_OPINION
        # Names and numbers blur what the encoder makes of a sentence.
        return _LEAD_WEIGHT * over + _SECOND_OPINION * (2 if said.values else 1) * opinion

    def _is_taught(self, profile: Profile) -> bool:
        return self.meaning is not None and profile.tool.name in self.meaning.taught

    def _parts(self, said: Said, profile: Profile) -> Iterator[tuple[Said, str]]:
        """The message and, if it says several things, the clause that bears most on the tool."""
        text, clauses = said.wording.text, said.wording.clauses
        yield said, text.text
        says_much = len(said.called) > 1 or len(text.words) > _LONG
        if len(clauses) > 1 and (says_much or len(said.wording.heads) == 1):
            bearing = {c: len(profile.vocabulary.intersection(text.stems[p] for p in c.places)) for c in clauses[-32:]}
            best = max(bearing, key=lambda clause: (bearing[clause], clause.head is not None))
            places = best.places
            if bearing[best] and (says_much or best.head is not None):
                hidden = set(range(len(text.words))) - set(places).intersection(said.wording.shown)
                part = dataclasses.replace(said, wording=read_wording(text, self.words.catalog.verbs, hidden))
                yield part, text.written(places[0], places[-1] + 1)

    def _reason(self, said: Said, profile: Profile) -> Finding:
        wording, name = said.wording, profile.tool.name
        text, fit = wording.text, self.words.fit(wording, profile)
        if rival := self.words.better_fit(said, profile, fit):
            return fits_better(rival.tool.name, name)
        strange = [h for h in wording.heads if text.stems[h] not in profile.vocabulary | lexicon.LIGHT_STEMS]
        if strange and not fit.names_action:
            return Finding(
                "other_action", f'the request says "{text.words[strange[0]]}", which {name} does not do', name
            )
        for places in objects_of(said)[:1]:
            if places[-1] not in said.used and text.stems[places[-1]] not in profile.vocabulary and not fit.thing:
                return Finding("unrelated", f'the request is about "{text.words[places[-1]]}", not {name}', name)
        return _no_evidence(name)

    def _fault_abroad(self, said: Said, profile: Profile) -> Finding | None:
        """The networks know only English, so in other languages the examples decide."""
        name, sentence = profile.tool.name, said.wording.text.text
        if contrast := self.words.contrast(said, profile):
            return contrast
        fit = self.words.fit(said.wording, profile)
        is_heard = self.words.is_as_heard(said, profile) or (fit.names_action and not profile.reads)
        if not is_heard and harm_of(profile) == "high":
            return _no_evidence(name)
        if self.meaning and self._is_taught(profile):
            scores = self.meaning.by_examples(sentence)
            rival, theirs = nearest_rival(scores, name, said.called)
            if theirs > max(scores[name], 0.3):
                return fits_better(rival, name)
            # A value that the conversation gives is evidence too.
            passes = lead(scores, name, said.called) >= self.min_score * (0.75 if said.used else 1)
        else:
            passes = is_heard or bool(fit.thing or said.used)
            if self.meaning and not passes:
                passes = lead(self.meaning.by_description(sentence), name, said.called) >= _LEAST_LIKENESS
        return None if passes else _no_evidence(name)


def _lists_things(wording: Wording) -> bool:
    """If not, the tools that were called together are rivals: "the traffic on my way" asks for no directions."""
    return len(wording.clauses) > 1 or not (lexicon.JOINERS | BREAKS).isdisjoint(wording.text.words[:-1])


def _has_evidence(signs: Signs) -> bool:
    """Whether anything at all speaks for the tool. A network also passes what nothing speaks against."""
    if signs["thing"] or signs["detail"] or signs["described words"] or signs["members"] or signs["numbers"]:
        return True
    # Any word can fill one field of free text, which is enough only for looking something up.
    if signs["values"] > 1 or (signs["values"] if signs["reads"] else signs["action"] >= NAMED):
        return True
    if "meaning" in signs and signs["meaning"] >= _NEAR_IN_MEANING:
        return True
    return signs["sense"] >= _NEAR_IN_SENSE and signs["sense: margin"] > 0


def _only_names_the_thing(said: Said, profile: Profile, signs: Signs) -> bool:
    """To need a thing or to name it, with no word on what is to become of it, is not to want it gone."""
    if not profile.suppresses or signs["action"]:
        return False
    wording = said.wording
    # In "order 12 came", what looks like a command's verb is the thing itself.
    if wording.heads and all(wording.text.stems[head] in profile.name - profile.verbs for head in wording.heads):
        return True
    return signs["strange words"] <= 1 and "to" not in wording.text.words and not WANTING.isdisjoint(wording.verbs)


def _names_another_thing(said: Said, profile: Profile, signs: Signs) -> bool:
    """The command's object is not what the tool acts on, and no value of its own makes up for that."""
    if profile.reads or signs["thing"] or not (signs["things"] and signs["strange object"]):
        return False
    if any(said.wording.text.words[places[-1]].endswith("ing") for places in objects_of(said)):
        return False
    if signs["members"] and signs["value qualifies another thing"]:
        return True
    return not (said.values or profile.root.required)


def _no_evidence(name: str) -> Finding:
    return Finding("unrelated", f"nothing in the request asks for {name}", name)
