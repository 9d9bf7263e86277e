"""Small changes to a model's call that the request itself bears out."""

from __future__ import annotations

from collections.abc import Sequence

from toolcall_guard.conversation import Conversation
from toolcall_guard.decision import Change
from toolcall_guard.gaps import Gap, find_gaps
from toolcall_guard.hearing import Hearing, Knowledge
from toolcall_guard.language import lexicon
from toolcall_guard.language.glossary import glossed
from toolcall_guard.language.quantities import UNITS
from toolcall_guard.language.words import stem
from toolcall_guard.placement import core_of
from toolcall_metrics import Call, Prediction
from toolcall_metrics.errors import brief


def mend(
    known: Knowledge, talk: Conversation, calls: Sequence[Call], prediction: Prediction
) -> tuple[tuple[Call, ...], list[Change]]:
    """The calls without what nothing supports, and with what the request names. They are yet to be checked."""
    mended = [Call(call.name, dict(call.arguments)) for call in calls]
    changes: list[Change] = []
    hearing = Hearing(known, talk, calls, prediction)
    # Only the request is searched for what belongs in a value's place, so it must stand by itself.
    if hearing.answer == "yes" or any(given and talk.last not in given for given in hearing.evidence.given.values()):
        return tuple(calls), []
    if known.settings.drop_values:
        changes += _drop(hearing, mended)
    dropped = bool(changes)
    if known.settings.add_values and len(calls) == 1:
        changes += _add(Hearing(known, talk, mended, prediction) if dropped else hearing, mended[0])
    if dropped and _names_something_else(Hearing(known, talk, mended, prediction)):
        return tuple(calls), []
    return tuple(mended), changes


def _drop(hearing: Hearing, mended: list[Call]) -> list[Change]:
    changes = []
    for fault in hearing.value_faults():
        leaves = [
            leaf for leaf in hearing.evidence.leaves if (leaf.profile.tool.name, leaf.path) == (fault.tool, fault.path)
        ]
        leaf = leaves[0]
        arguments = mended[leaf.call].arguments
        # A required member goes too, if the request names another to put in its place.
        is_replaced = leaf.kind == "member" and hearing.known.settings.add_values
        if len(leaves) > 1 or leaf.path not in arguments or (leaf.required and not is_replaced and leaf.kind != "text"):
            continue
        habit, text = hearing.known.habits.get((fault.tool, leaf.path)), hearing.talk.request
        spans = hearing.evidence.given[leaf].get(hearing.talk.last, []) if leaf.kind == "text" else []
        # Only the user's examples show well enough where a name ends.
        core = core_of(text, leaf, spans[0], habit) if spans and habit and leaf not in hearing.evidence.loose else ()
        # Words that the user did say are for something, unless they are the tool's own.
        said = spans[0] if spans and leaf not in hearing.evidence.loose else ()
        is_needed = not (leaf.profile.name | leaf.profile.actions).issuperset(text.stems[place] for place in said)
        if core and len(core) < len(spans[0]):
            arguments[leaf.path] = text.written(core[0], core[-1] + 1)
            message = f"cut `{leaf.path}` down to {brief(arguments[leaf.path])}"
            changes.append(Change("drop_values", message, fault.tool, leaf.path))
        elif (not leaf.required or is_replaced) and not is_needed:
            del arguments[leaf.path]
            changes.append(Change("drop_values", f"dropped a value: {fault.message}", fault.tool, leaf.path))
    return changes


def _add(hearing: Hearing, call: Call) -> list[Change]:
    gaps = [gap for gap in find_gaps(hearing.evidence, hearing.known.habits) if gap.value is not None]
    changes = []
    for gap in gaps:
        key, declared = gap.field.key, hearing.profiles[0].root.properties[gap.field.key]
        if (
            _is_alone(gap, gaps)
            and call.arguments.get(key) in (None, declared.default)
            and "array" not in declared.types
        ):
            call.arguments[key] = gap.value
            changes.append(
                Change("add_values", f"added `{key}` = {brief(gap.value)}, from the request", call.name, key)
            )
    return changes


def _is_alone(gap: Gap, gaps: list[Gap]) -> bool:
    """Neither two values for the field, nor two fields for the words."""
    return not any(
        other.value != gap.value if other.field is gap.field else other.places[0] == gap.places[0] for other in gaps
    )


def _names_something_else(hearing: Hearing) -> bool:
    """A dropped value may be the model's wrong reading of a real one. Without it the call would reach too far."""
    text, known = hearing.talk.request, hearing.known
    used, taught = hearing.evidence.used[hearing.talk.last], known.taught_words.get(text.language, frozenset())
    vocabulary = frozenset().union(*(profile.vocabulary - profile.choices for profile in hearing.profiles))
    values = {word for habit in known.habits.values() for value in habit.values for word in value.split()}
    for place, word in enumerate(glossed(text.words, text.language)):
        if place in used or not word.isalnum() or word in lexicon.FUNCTION_WORDS or word in UNITS:
            continue
        is_known = text.stems[place] in vocabulary or (text.words[place] in taught and word not in values)
        is_named = text.is_name(place) or word[0].isdigit() or word in values
        is_noun = text.word(place - 1) in lexicon.DETERMINERS | lexicon.PREPOSITIONS and not lexicon.is_verb(stem(word))
        if not is_known and word not in ("percent", "oclock") and (is_named or is_noun or text.language != "en"):
            return True
    return False
