"""Whether the request's words support an enum member, a flag or a piece of text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from toolcall_eval.guard import lexicon
from toolcall_eval.guard.profiles import content_stems
from toolcall_eval.guard.quantities import CARDINALS
from toolcall_eval.guard.reading import Leaf, Reading
from toolcall_eval.guard.request import Request
from toolcall_eval.guard.words import BREAKS, name_words, plain_words, stem, word_set

_TURNING_DOWN = re.compile(
    r"(?:^| )(?:not|except|instead of|rather than|other than|apart from)(?: (?:the|my|in|to|for|at|on|a))*$"
)
_CORRECTING = re.compile(
    r"(?:\w+ ){0,2}?(?:[,.] )*(?:(?:no|actually|sorry|wait|oops) (?:, )?){0,2}"
    r"(?:no ,|no wait|no sorry|sorry ,|i mean|i meant|make (?:that|it)|or rather|correction|actually ,?(?= \d))"
)
_DENYING = word_set("no not without never non skip")
_EMPTY_WORDS = lexicon.FUNCTION_WORDS | word_set(
    "something someone somebody somewhere anything anyone stuff thing things unknown none null n/a unspecified"
)
_CODE = re.compile(r"[A-Z]{1,5}(?:[.\-/][A-Z]{1,4})?|[a-z]{2}(?:[-_][A-Z]{2})?|[A-Z][a-z]+/[A-Z]\w+|\.|/|~|\*")
_FILE_NAME = re.compile(r"\w\.[A-Za-z]\w{0,3}$")
_SPELT_NUMBERS = {str(value): word for word, value in CARDINALS.items()}
_LEAST_SHARE = 0.6
_MOST_SLIPS = 8


def rejected(reading: Reading, places: Sequence[int], leaf: Leaf | None) -> bool:
    """Whether the words are named only to be ruled out: "not the hall", "15, no, make that 50"."""
    words = reading.words
    if _TURNING_DOWN.search(" ".join(words[max(places[0] - 4, 0) : places[0]])):
        return leaf is None or not _negates(leaf)
    end = places[-1] + 1
    correction = _CORRECTING.match(" ".join(words[end : end + 8]))
    if not correction:
        return False
    after = end + len(correction[0].split())
    replacement = [word for word in reading.request.words[after : after + 5] if word not in _EMPTY_WORDS | BREAKS][:1]
    return any(_same_kind(reading.request.words[places[0]], word, leaf) for word in replacement)


def _negates(leaf: Leaf) -> bool:
    return not {"not", "avoid", "exclude", "except", "without", "ignore", "skip"}.isdisjoint(name_words(leaf.key))


def _same_kind(old: str, new: str, leaf: Leaf | None) -> bool:
    if old[0].isdigit() or old in CARDINALS:
        return new[0].isdigit() or new in CARDINALS or new in "$€£"
    if leaf is not None and leaf.node.enum is not None:
        return any(new in name_words(str(member)) for member in leaf.node.enum)
    return not new[0].isdigit() and new not in CARDINALS and new not in lexicon.VERBS


def member_places(request: Request, member: str, members: list[Any], loosely: bool) -> list[int]:
    """Where the request names an enum member, by words that tell it from the others. `loosely` allows synonyms."""
    words, telling = _member_words(member, tuple(other for other in members if isinstance(other, str)))
    if not loosely:
        places = [request.places.get(stem(word), []) for word in words]
        return places[0] if places and all(places) and words[0] not in lexicon.FUNCTION_WORDS else []
    found = request.where(map(stem, telling)) or request.where(
        cue
        for word in telling
        for cue in (*lexicon.cues(stem(word)), *lexicon.allies(stem(word)), _SPELT_NUMBERS.get(word, ""))
    )
    if not found:
        # Short forms either way: "mon" for monday, "fr" for French, "vegetable" for veg.
        found = [
            place
            for place, said in enumerate(request.words)
            if said not in lexicon.FUNCTION_WORDS and len(said) > 2
            for word in telling
            if len(word) > 1
            and (word.startswith(said) or said.startswith(word) or (len(said) > 5 and said[:5] == word[:5]))
        ][:_MOST_SLIPS]
    return found or [place for word in (*telling, "".join(words)) for place in request.near(word)]


@lru_cache(maxsize=4096)
def _member_words(member: str, members: tuple[str, ...]) -> tuple[list[str], list[str]]:
    words = name_words(member)
    shared = {word for other in members if other != member for word in name_words(other)}
    return words, [word for word in words if word not in shared] or words


def boolean_fault(reading: Reading, leaf: Leaf) -> str | None:
    """An optional flag needs its name, or its description, in the request."""
    if leaf.required:
        return None
    request = reading.request
    words = [*name_words(leaf.key), *plain_words(leaf.node.description)]
    stems = content_stems(words) - reading.profile(leaf.call).name
    places = request.where(cue for word in stems for cue in lexicon.cues(word))
    places = places or [place for word in name_words(leaf.key) if stem(word) in stems for place in request.near(word)]
    places = places or [p for p, said in enumerate(request.stems) if len(said) > 3 and any(w.startswith(said) or said.startswith(w) for w in stems)]  # fmt: skip
    if not places:
        return "is not in the request"
    denied = all(not _DENYING.isdisjoint(request.words[max(place - 3, 0) : place]) for place in places)
    return "is what the request turns down" if leaf.value and denied and _DENYING.isdisjoint(words) else None


def text_fault(reading: Reading, leaf: Leaf, span: range | None) -> str | None:
    """Why free text is not what the request gives. `span` is where it stands word for word, if it does."""
    request, profile = reading.request, reading.profile(leaf.call)
    words = plain_words(leaf.value)
    content = [word for word in words if word not in _EMPTY_WORDS]
    if span is None:
        if _CODE.fullmatch(leaf.value):
            return None if leaf.required or _abbreviates(request, leaf.value) else "is not in the request"
        return None if content and _is_reworded(request, leaf.value, content) else "is not in the request"
    if span[0] in request.quoted:
        cut = any(
            place in request.quoted and request.words[place] not in BREAKS for place in (span[0] - 1, span[-1] + 1)
        )
        return (
            "is only a part of the quoted text" if cut and not {span[0] - 1, span[-1] + 1} & reading.carried else None
        )
    named = span[0] > 0 and request.capitalised(span[0])
    generic = profile.name | content_stems(name_words(leaf.key))
    if not named and len(words) <= 3 and all(stem(word) in generic for word in content):
        dictated = request.word(span[0] - 1) in ("saying", "say", ":", "translate", "word", "called", "named")
        return None if dictated or (not content and _EMPTY_WORDS.isdisjoint(()) and words[-1] in ("yes", "no", "thanks", "you", "here")) else "names nothing in particular"  # fmt: skip
    if len(words) > 1 and _FILE_NAME.search(words[0]) and not {"path", "file", "source", "destination", "filename"}.isdisjoint(name_words(leaf.key)):  # fmt: skip
        return "runs on after the name of the file"
    return None


def _abbreviates(request: Request, code: str) -> bool:
    wanted = code.lower()
    return bool(request.where(lexicon.cues(wanted))) or any(
        word.startswith(wanted[:2]) and len(word) > 3 for word in request.words
    )


def _is_reworded(request: Request, value: str, content: list[str]) -> bool:
    """Whether most of the text's words are in the request, and all of its numbers, addresses and paths."""
    squeezed = "".join(name_words(value))
    spoken = "".join(
        str(CARDINALS.get(part, part))
        for word in request.words
        if word not in ("at", "dot", "slash", "dash", "underscore")
        for part in name_words(word)
    )
    if (
        len(squeezed) > 2
        and squeezed in spoken
        and not _FILE_NAME.search(value)
        or (squeezed in spoken and "dot" in request.places)
    ):
        return True
    missing = [
        word for word in content if stem(word) not in request.places and _SPELT_NUMBERS.get(word) not in request.places
    ]
    if any(not word.isalpha() and not _is_assembled(request, word) for word in missing):
        return False
    unknown = [word for word in missing[:_MOST_SLIPS] if word.isalpha() and not request.near(word)] + missing[
        _MOST_SLIPS:
    ]
    return len(content) - len(unknown) >= _LEAST_SHARE * len(content)


def _is_assembled(request: Request, word: str) -> bool:
    """A path put together from the request's own: "a.txt into docs" gives docs/a.txt."""
    steps = [step for step in re.split(r"[/\\]", word) if step]
    return len(steps) > 1 and all(any(step in said for said in request.words) for step in steps[:_MOST_SLIPS])
