"""Whether a choice that nobody named is meant by another word: "funny" for a comedy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from toolcall_guard.evidence import Evidence
from toolcall_guard.harm import harm_of
from toolcall_guard.language import lexicon
from toolcall_guard.leaves import Leaf

if TYPE_CHECKING:
    from toolcall_guard.likeness import Likeness

_FEW = 20
"""Members of an enum that may be encoded during a check."""
_FEW_WORDS = 5
_IN_A_SENTENCE, _ALONE = (0.25, 0.1), (0.35, 0.15)
"""How near a word must be to a member, and how much nearer than to any other."""
_NEAR_A_FLAG = 0.4


def is_in_other_words(evidence: Evidence, leaf: Leaf, likeness: Likeness) -> bool:
    """No harmful call rests on that."""
    if harm_of(leaf.profile) == "high" or not (leaf.required or leaf.profile.reads):
        return False
    turns = [number for number, turn in enumerate(evidence.talk.turns) if turn.role == "user"][:-4:-1]
    spoken = [(evidence.talk.turns[turn].text, _spare(evidence, leaf, turn)) for turn in turns]
    spoken = [(text, places if likeness.reads(text) else []) for text, places in spoken]
    if leaf.kind == "flag":
        return leaf.value and any(likeness.nearness(*each, [leaf.field.key])[0] >= _NEAR_A_FLAG for each in spoken)
    members = [str(member) for member in leaf.field.node.enum or ()]
    if leaf.kind != "member" or leaf.value not in members or not 1 < len(members) <= _FEW:
        return False
    for turn, (text, places) in zip(turns, spoken, strict=True):
        if evidence.named(turn, leaf.call)[leaf.field.node]:
            return False
        if meant := _clearly_nearest(members, likeness.nearness(text, places, members), *_IN_A_SENTENCE):
            return bool(meant == leaf.value)
    # A sentence colours each of its words, which can hide what one means by itself.
    words = [text.words[place] for text, places in spoken for place in places if text.words[place] not in lexicon.VERBS]
    alone = (likeness.nearness_alone(word, members) for word in words[:_FEW_WORDS])
    return any(_clearly_nearest(members, scores, *_ALONE) == leaf.value for scores in alone)


def _clearly_nearest(members: list[str], scores: list[float], least: float, margin: float) -> str | None:
    best, second = sorted(scores, reverse=True)[:2]
    return members[scores.index(best)] if best >= least and best > second + margin else None


def _spare(evidence: Evidence, leaf: Leaf, turn: int) -> list[int]:
    """The words that nothing accounts for, and that are not denied."""
    text = evidence.talk.turns[turn].text
    own = leaf.profile.name | (leaf.field.stems if leaf.kind == "member" else frozenset())
    return [
        place
        for place, word in enumerate(text.words[:100])
        if word.isalpha() and word not in lexicon.FUNCTION_WORDS and text.stems[place] not in own
        if evidence.is_free(turn, [place]) and lexicon.NEGATIONS.isdisjoint(text.words[max(place - 3, 0) : place])
    ]
