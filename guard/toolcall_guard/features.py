"""A sentence as the classifiers see it: its words, and its grammar around the words that name the tool's action."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from toolcall_guard.clauses import is_noun
from toolcall_guard.grammar import Form
from toolcall_guard.harm import harm_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.glossary import negates
from toolcall_guard.language.text import Text
from toolcall_guard.language.words import BREAKS, IRREGULAR, word_set
from toolcall_guard.profiles import Profile

_KEPT = (
    lexicon.FUNCTION_WORDS
    | BREAKS
    | word_set("need needs want like let lets get keep leave make sorry actually wait later yet already said says only")
)
_CLASSES = {
    **dict.fromkeys(lexicon.DETERMINERS, "DET"),
    **dict.fromkeys(lexicon.PREPOSITIONS - {"to"}, "PREP"),
    **dict.fromkeys(("is", "are", "am"), "BE"),
    **dict.fromkeys(("was", "were", "had", "been"), "WAS"),
    **dict.fromkeys(("can", "could", "would", "will"), "MODAL"),
    **dict.fromkeys(("he", "she", "they", "someone", "somebody"), "THEY"),
    **dict.fromkeys(("i", "we"), "I"),
    **dict.fromkeys(lexicon.QUESTION_WORDS, "WH"),
    **dict.fromkeys(("not", "never"), "NOT"),
    **dict.fromkeys(("if", "once", "unless"), "IF"),
    **dict.fromkeys((".", ",", ":"), ","),
}
_LEAD_INS = word_set("please hey hi hello ok okay oh so well now just kindly also and but then right alright um yes")
_LONGEST = 80


def request_features(text: Text, profile: Profile, hidden: Container[int], form: Form) -> set[str]:
    """`hidden` are the places of what the call carries, such as a dictated message, which asks nothing itself."""
    places = _within_reach(text, profile)
    words = ["_" if place in hidden else text.words[place] for place in places]
    tags = ["N" if place in hidden else _tag(text, place, profile) for place in places]
    fine = _collapsed(tags)
    coarse = _collapsed([_CLASSES.get(tag, tag).replace("ACT", "V") for tag in tags])
    found = {*_grams("w", ["#" if word[0].isdigit() else word for word in words], 2)}
    found.update(_grams("t", fine, 3), _grams("c", coarse, 4), _clause_features(tags))
    found.update(f"first {word}" for word in words[:1])
    found.update((f"imperative {form.imperative:.1f}", f"shape {form.shape}"))
    kinds = {"reads": profile.reads, "records": profile.records, "stops": profile.suppresses, "timed": profile.timed}
    # A hint may do for a lamp, and not for a lock.
    kinds["harms"] = harm_of(profile) == "high"
    for kind in (kind for kind, applies in kinds.items() if applies):
        found.update(_grams(kind, coarse, 2), (f"{kind} {word}" for word in words), (kind,))
    return found


def answer_features(text: Text) -> set[str]:
    """What a reply says first weighs most: a question about something else often follows a yes."""
    places = range(min(len(text.words), _LONGEST))
    words = ["#" if text.words[place][0].isdigit() else text.words[place] for place in places]
    words = ["Name" if text.is_name(place) and word not in _KEPT else word for place, word in enumerate(words)]
    spoken = [word for word in words if word not in BREAKS]
    opening = words[: next((place for place, word in enumerate(words) if word in ".?" and place), len(words))]
    return {
        *_grams("w", words, 2),
        *_grams("s", spoken, 3),
        *_grams("o", [word for word in opening if word not in BREAKS][:6], 2),
    }


def _within_reach(text: Text, profile: Profile) -> Sequence[int]:
    """Of a very long text, the words around the last mention of the action, and its end."""
    count = len(text.words)
    if count <= _LONGEST:
        return range(count)
    last = max(text.where(profile.verbs) or text.where(profile.actions), default=count)
    start = max(last - _LONGEST // 2, 0)
    start = next((place + 1 for place in range(min(last, count - 1), start, -1) if text.words[place] in ".?"), start)
    return sorted({*range(start, min(last + _LONGEST // 2, count)), *range(max(count - 12, start), count)})


def _tag(text: Text, place: int, profile: Profile) -> str:
    """A word of a closed class stands for itself. Any other stands for its part of speech and its form."""
    word, root = text.words[place], text.stems[place]
    if text.language != "en" and negates(word, text.language):
        return "not"
    if word in lexicon.PARTICLES and word in profile.opposites:
        return "REVERSE"
    if word in _KEPT:
        return word
    if not word.isalpha():
        return "N"
    past = word in IRREGULAR or (word.endswith("ed") and root != word)
    form = "ed" if past else "ing" if word.endswith("ing") and root != word else ""
    if is_noun(text, place):
        return "NOUN_OF_IT" if root in profile.verbs else "N"
    kind = "ACT" if root in profile.actions else "REV" if root in profile.opposites else "V"
    if kind != "V" or lexicon.is_verb(root):
        return kind + (form or ("s" if word.endswith("s") and not word.endswith("ss") else ""))
    return f"V{form}" if form else "ADV" if word.endswith("ly") else "N"


def _collapsed(tags: list[str]) -> list[str]:
    kept = [tag for before, tag in zip(["", *tags], tags, strict=False) if tag != before]
    return kept[:-1] if kept and kept[-1] in ".," else kept


def _grams(kind: str, items: list[str], longest: int) -> Iterator[str]:
    items = ["^", *items, "$"]
    grams = [f"{kind} {item}" for item in items]
    yield from grams[1:-1]
    for size in range(1, longest):
        grams = [f"{gram} {item}" for gram, item in zip(grams, items[size:], strict=False)]
        yield from grams


def _clause_features(tags: list[str]) -> Iterator[str]:
    """How each clause opens, by its place beside the one that names the action, and what comes before the action."""
    clauses: list[list[str]] = [[]]
    for tag in tags:
        if tag in BREAKS or tag in lexicon.JOINERS:
            clauses.append([])
        elif clauses[-1] or tag not in _LEAD_INS:
            clauses[-1].append(_CLASSES.get(tag, tag))
    clauses = [clause for clause in clauses if clause]
    acting = [number for number, clause in enumerate(clauses) if any(tag.startswith("ACT") for tag in clause)]
    yield f"clauses {min(len(clauses), 3)} {bool(acting)}"
    for number, clause in enumerate(clauses):
        role = "acts" if number in acting else "none" if not acting else "before" if number < acting[0] else "after"
        plain = _collapsed([tag.replace("ACT", "V") for tag in clause])
        for size in (1, 2, 3):
            opening = " ".join([*plain, "$"][:size])
            yield from (f"{role} {opening}", f"opens {opening}")
            if number == len(clauses) - 1:
                yield f"last {bool(number)} {opening}"
        yield from (f"in {role} {tag}" for tag in plain)
        if {"BE", "WAS", "Ved", "Vs", "MODAL", "has", "have", "I"}.isdisjoint(plain):
            yield f"no tense {role} {len(clauses) == 1}"
        for place, tag in enumerate(clause):
            if tag.startswith(("ACT", "REV")):
                yield from (f"{before} .. {tag}" for before in clause[:place])
                yield from (f"{tag} .. {after}" for after in clause[place + 1 :])
