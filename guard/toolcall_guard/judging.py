"""The three questions, put to one answer: is something asked for now, is it this tool, and is each value given?"""

from __future__ import annotations

import itertools

from toolcall_guard.binding import binding_fault
from toolcall_guard.decision import Finding
from toolcall_guard.exchange import request_faults, unheeded_correction
from toolcall_guard.harm import harm_of
from toolcall_guard.hearing import Hearing
from toolcall_guard.language import lexicon
from toolcall_guard.language.glossary import NAMES
from toolcall_guard.language.words import name_words, word_set
from toolcall_guard.profiles import Profile
from toolcall_guard.values import unused_values
from toolcall_metrics.errors import brief

_NARROWING = word_set("except but than before after last only apart besides about")


def judge(hearing: Hearing) -> list[Finding]:
    settings = hearing.known.settings
    found: list[Finding | None] = []
    for profile in dict.fromkeys(hearing.profiles) if settings.check_command or settings.check_tool else ():
        command, tool = _unknown_language(hearing, profile), None
        if command is None:
            command, tool = request_faults(hearing, profile)
        found += [command if settings.check_command else None, tool if settings.check_tool else None]
    if settings.check_tool:
        found.append(_too_wide(hearing) or _left_undone(hearing) or _repeated_call(hearing))
    if settings.check_values:
        faults = hearing.value_faults() or list(
            unused_values(hearing.evidence, hearing.known.habits, hearing.tags is not None)
        )
        found += faults or [binding_fault(hearing) or unheeded_correction(hearing) or hearing.misread_name()]
    return [finding for finding in found if finding]


def _unknown_language(hearing: Hearing, profile: Profile) -> Finding | None:
    text, name = hearing.talk.request, profile.tool.name
    if text.language == "en" or profile.reads:
        return None
    taught = hearing.known.taught_words.get(text.language)
    if taught is None:
        message = f"the request seems to be in {NAMES[text.language]}, and the guard has no examples in that language"
        return Finding("language", message, name)
    if harm_of(profile) == "low" or hearing.answer == "yes":
        return None
    used = hearing.evidence.used[hearing.talk.last]
    for place, word in enumerate(text.words) if text.language == "other" else ():
        if word.isalpha() and word not in taught and place not in used:
            return Finding("language", f"no example has the word {brief(word)}, which may say no", name)
    return None


def _too_wide(hearing: Hearing) -> Finding | None:
    """A tool that acts on all of something, for a request about some of it."""
    text, used = hearing.talk.request, hearing.evidence.used[hearing.talk.last]
    for profile in hearing.profiles if text.language == "en" and hearing.answer != "yes" else ():
        if "all" in name_words(profile.tool.name) and not profile.reads:
            says_all = text.where(lexicon.same_things("all") | {"entir"}) or any(
                text.words[place].endswith("s") for place in text.where(profile.name - profile.verbs)
            )
            if not says_all or (not used and not _NARROWING.isdisjoint(text.words)):
                name = profile.tool.name
                return Finding("unrelated", f"{name} acts on all of them, and the request is for some", name)
    return None


def _left_undone(hearing: Hearing) -> Finding | None:
    """A further command, for another tool of the catalog, that no call answers."""
    said, text = hearing.said(hearing.talk.last), hearing.talk.request
    commands = {clause.head: clause.places for clause in said.wording.clauses[:16] if clause.head is not None}
    for head, places in commands.items() if len(commands) > len(hearing.calls) and hearing.answer != "yes" else ():
        stems = {text.stems[place] for place in places} - lexicon.PARTICLES
        if not set(said.used).isdisjoint(places) or any(stems & own.name - own.verbs for own in hearing.profiles):
            continue
        for word in sorted(stems):
            for rival in hearing.chooser.words.catalog.named_by.get(word, ()):
                is_asked = word not in rival.verbs and text.stems[head] in rival.actions
                if is_asked and not rival.reads and rival not in hearing.profiles:
                    words = brief(text.written(places[0], places[-1] + 1))
                    return Finding("other_tool", f"no call answers {words}", hearing.calls[0].name)
    return None


def _repeated_call(hearing: Hearing) -> Finding | None:
    """A call that has nothing which another call of its tool lacks."""
    for one, other in itertools.permutations(hearing.calls, 2):
        if one.name == other.name and all(
            str(other.arguments.get(key)).lower() == str(value).lower() for key, value in one.arguments.items()
        ):
            return Finding("other_tool", f"{one.name} is called twice for one thing", one.name)
    return None
