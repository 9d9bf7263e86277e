"""Of the values that a conversation does give, is this the one that is meant?"""

from __future__ import annotations

import itertools

from toolcall_guard.corrections import alike_codes, is_code
from toolcall_guard.decision import Finding
from toolcall_guard.harm import harm_of
from toolcall_guard.hearing import Hearing
from toolcall_guard.language import lexicon
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import word_set
from toolcall_guard.leaves import Leaf
from toolcall_metrics.errors import brief

_POINTING_BACK = word_set("it that them those same again too also all rest what whatever owe full as")
_ASIDE = word_set("so because but since for , .")
_LIGHT = lexicon.LIGHT_VERBS - {"keep", "leave"}


def binding_fault(hearing: Hearing) -> Finding | None:
    for leaf, given in hearing.evidence.given.items():
        if given and not leaf.profile.reads:
            source = next(iter(given))
            why = _for_another_action(hearing, leaf, source) or _passes_over_the_object(hearing, leaf, source)
            if pick := hearing.picks.get(leaf):
                pointer = brief(hearing.talk.request.words[pick.places[0]])
                why = why if pick.is_own else f"is not the item that {pointer} points to"
            elif source != hearing.talk.last and hearing.answer != "yes":
                why = why or _is_borrowed(hearing, leaf, source)
            if why:
                message = f"`{leaf.path}` = {brief(leaf.value)} {why}"
                return Finding("unsupported_value", message, leaf.profile.tool.name, leaf.path, "doubtful")
    return _crossed(hearing)


def _for_another_action(hearing: Hearing, leaf: Leaf, turn: int) -> str | None:
    """In "keep A and delete B", A is not for deleting."""
    if not is_code(leaf) or turn < hearing.talk.last - 1:
        return None
    text, places = hearing.talk.turns[turn].text, [each[0] for each in hearing.evidence.given[leaf][turn]]
    commands = {clause.head: clause.places for clause in hearing.said(turn).wording.clauses if clause.head is not None}
    own = [head for head in commands if text.stems[head] in leaf.profile.actions | leaf.profile.name]
    holding = [head for head in commands if any(place in commands[head] for place in places)]
    if not own or not holding or set(own) & set(holding) or text.words[holding[0]] in _LIGHT:
        return None
    has_its_own = alike_codes(text.written(commands[own[0]][0], commands[own[0]][-1] + 1), leaf.value)
    return f'goes with "{text.words[holding[0]]}"' if has_its_own else None


def _passes_over_the_object(hearing: Hearing, leaf: Leaf, turn: int) -> str | None:
    """In "mute Ann so that we can hear Ben", the verb has its own name, which the call has no use for."""
    if leaf.kind != "text" or leaf.field.prose or turn != hearing.talk.last or leaf in hearing.evidence.loose:
        return None
    text, used, profile = hearing.talk.request, hearing.evidence.used[turn], leaf.profile
    first = min(places[0] for places in hearing.evidence.given[leaf][turn])
    opening = [word for word in text.words[max(first - 3, 0) : first] if word not in lexicon.DETERMINERS][-2:]
    if profile.suppresses and opening in (["and", "keep"], ["but", "keep"], [",", "keep"]):
        return "is what the request wants kept"
    alike = [code.lower() for code in alike_codes(text.text, leaf.value)] if is_code(leaf) else []
    for verb in text.where(profile.verbs | profile.actions):
        place = verb + 1 + (text.word(verb + 1) == "the")
        if (
            place >= first
            or text.word(first - 1) == "for"
            or _ASIDE.isdisjoint(text.words[place:first])
            or not used.isdisjoint(range(verb, first))
        ):
            continue
        is_like = text.words[place] in alike if alike else _is_proper_name(text, place) and text.is_name(first)
        if is_like and text.stems[place] not in profile.vocabulary and hearing.evidence.is_free(turn, [place]):
            return f"is not what the request says {brief(text.words[verb])} of"
    return None


def _is_proper_name(text: Text, place: int) -> bool:
    return text.is_name(place) and not text.written(place, place + 1).isupper()


def _is_borrowed(hearing: Hearing, leaf: Leaf, source: int) -> str | None:
    """A harmful call takes an amount from elsewhere only if the request points back, or is still supplying values."""
    talk = hearing.talk
    if leaf.kind != "number" or isinstance(leaf.value, str) or "id" in leaf.field.words:
        return None
    if harm_of(leaf.profile) == "low" or not _POINTING_BACK.isdisjoint(talk.request.words):
        return None
    prompt = talk.prompt(talk.last)
    was_asked = prompt is not None and "?" in prompt.words
    is_same_exchange = not any(leaf.profile.tool.name in turn.called for turn in talk.turns[source:])
    if (was_asked and is_same_exchange and talk.turns[source].role != "system") or hearing.answer == "change":
        return None
    return "was said of something else, and the request does not point back to it"


def _crossed(hearing: Hearing) -> Finding | None:
    """Two calls of a tool take their values in one order: "Ann 20 and Ben 35" does not give Ann 35."""
    places: list[dict[str, int]] = [{} for _ in hearing.calls[:8]]
    for leaf, given in hearing.evidence.given.items():
        options = given.get(hearing.talk.last, [])
        if len(options) == 1 and leaf.call < len(places):
            places[leaf.call][leaf.path] = options[0][0]
    for one, other in itertools.combinations(range(len(places)), 2):
        orders = {a < b for path, a in places[one].items() if (b := places[other].get(path, a)) != a}
        if hearing.calls[one].name == hearing.calls[other].name and len(orders) > 1:
            name = hearing.calls[one].name
            return Finding("unsupported_value", f"the calls of {name} have each other's values", name, "", "doubtful")
    return None
