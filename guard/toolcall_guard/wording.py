"""Whether a text gives a flag or a piece of free text, though not word for word."""

from __future__ import annotations

import re

from toolcall_guard.harm import harm_of
from toolcall_guard.language import lexicon
from toolcall_guard.language.quantities import CARDINALS, UNITS, Quantity
from toolcall_guard.language.text import Text
from toolcall_guard.language.values import Places, places_of
from toolcall_guard.language.words import is_near, plain_words, stem, word_set
from toolcall_guard.leaves import Leaf

EMPTY_WORDS = lexicon.FUNCTION_WORDS | word_set(
    "something someone somebody somewhere anything anyone stuff thing things unknown none null n/a unspecified"
)

EXCLUDING = word_set("no not non avoid exclude except without ignore skip")
"""Words in the name of a field that holds what is not wanted."""

_DENYING = word_set("no not without never non skip")
_UNWANTED = _DENYING | lexicon.UNDOING_VERBS | word_set("off false drop lose hide out less nothing none or")
_ONE_MORE = word_set("extra further additional full whole")
_CODE = re.compile(r"[A-Z]{2,5}|[a-z]{2}(?:[-_][A-Z]{2})?")
_LEAST_SHARE = 0.6
_MOST_WORDS = 200


def flag_places(text: Text, leaf: Leaf) -> list[Places]:
    """Where the flag's name or description is spoken of, in the sense that its value has."""
    stems = (leaf.field.described - leaf.profile.name) or leaf.field.stems
    places = text.where(same for word in stems for same in lexicon.same_things(word)) or [
        place
        for place, said in enumerate(text.stems)
        if len(said) > 2 and said not in lexicon.FUNCTION_WORDS and any(_are_akin(said, word) for word in stems)
    ]
    is_negative = any(word in EXCLUDING or word.startswith(("non", "de", "un")) for word in leaf.field.words)
    if leaf.value and not is_negative and all(_is_denied(text, place) for place in places):
        return []
    is_wanted = places and all(text.stems[place] in leaf.field.stems for place in places) and len(leaf.field.stems) == 1
    if not leaf.value and is_wanted and not leaf.required and not is_negative and _UNWANTED.isdisjoint(text.words):
        return []
    return [[place] for place in places]


def _is_denied(text: Text, place: int) -> bool:
    return not _DENYING.isdisjoint(text.words[max(place - 3, 0) : place]) and text.word(place - 1) not in ",."


def _are_akin(said: str, word: str) -> bool:
    """As "speaker" is to speakerphone, and "informal" to formal."""
    root = word[2:] if word.startswith(("de", "un")) else word.removeprefix("non")
    return (
        word.startswith(said)
        or (len(root) > 3 and root in said)
        or (len(said) > 4 and said in word)
        or is_near(said, word)
    )


def reworded_number(text: Text, leaf: Leaf) -> list[Places]:
    """A count as in "x4", or one of a unit as in "an extra hour"."""
    if not isinstance(leaf.value, int) or not 0 < leaf.value < 10**9:
        return []
    found: list[Places] = [[place] for place, word in enumerate(text.words) if word == f"x{leaf.value}"]
    for place, word in enumerate(text.words):
        is_one = text.word(place - 1) == "another" or (
            text.word(place - 1) in _ONE_MORE and text.word(place - 2) in ("a", "an")
        )
        if is_one and word in UNITS and Quantity(1, place - 1, place + 1, word).gives(leaf.value, leaf.field.unit):
            found.append([place - 1, place])
    return found


def reworded_places(text: Text, leaf: Leaf) -> list[Places]:
    """Most of a sentence's words, all of a name's, and every number, address and path in either."""
    words = plain_words(leaf.value)
    if (ending := re.fullmatch(r"\*\.(\w+)", leaf.value)) and leaf.profile.reads:
        return [*text.spans(ending[1])]
    if not leaf.field.prose and re.search(r"[*|`]|\.\.[/\\]", leaf.value):
        return []
    if short := _abbreviated(text, leaf.value, words):
        return [short]
    content = [word for word in words if word not in EMPTY_WORDS or (word == "one" and not leaf.field.prose)]
    if not content or (not leaf.field.prose and " " not in leaf.value.strip() and not leaf.value.isalpha()):
        return _assembled(text, leaf.value)
    # A name that is one letter off is another person's.
    slips_count = leaf.field.prose or harm_of(leaf.profile) == "low"
    places, missing = [], max(len(content) - _MOST_WORDS, 0)
    for number, word in enumerate(content[:_MOST_WORDS]):
        if word.isalpha() and word not in CARDINALS:
            found = text.where([stem(word)]) or (text.near(word) if slips_count and number < 8 else [])
            found = found or (_shortened(text, word) if leaf.profile.reads and number else [])
            missing += not found
        else:
            found = [options[0] for options in places_of(text, CARDINALS.get(word, word))]
            if not found:
                return []
        places += found[-1:]
    is_name = not leaf.field.prose and len(content) <= 3
    least = _LEAST_SHARE if not is_name else 0.5 if leaf.profile.reads else 1
    if not places or len(content) - missing < least * len(content):
        return []
    places.sort()
    if is_name and missing and text.is_name(places[-1]) and text.is_name(places[-1] + 1):
        return []  # San Francisco is not San Diego.
    denied = "not" in text.words[max(places[0] - 3, 0) : places[-1]]
    return [] if leaf.field.prose and ("not" in words) != denied and "no" not in words else [places]


def _shortened(text: Text, word: str) -> list[int]:
    return [place for place, said in enumerate(text.words) if len(said) > 3 and word.startswith(said)]


def _abbreviated(text: Text, value: str, words: list[str]) -> list[int]:
    """A name that is given by its initials, or a code that is given by the name that it shortens."""
    initials = "".join(word[0] for word in words)
    if 1 < len(initials) < 5 and value.istitle():
        short = (place for place, said in enumerate(text.words) if initials in (said, said[:-1]))
        return [p for p in short if text.words[p] not in lexicon.FUNCTION_WORDS and text.written(p, p + 1).isupper()]
    if not _CODE.fullmatch(value):
        return []
    code = words[0]
    if same := text.where(lexicon.same_things(code) - {code}):
        return same
    letters = re.compile(r"\w*?".join(dict.fromkeys(code)))
    return [
        place
        for place, said in enumerate(text.words)
        if 3 < len(said) < 20 and said not in lexicon.FUNCTION_WORDS and not lexicon.is_verb(text.stems[place])
        if letters.match(said)
    ][:1]


def _assembled(text: Text, value: str) -> list[Places]:
    """A path put together from the text's own: "a.txt into docs" gives docs/a.txt."""
    steps = [step for step in re.split(r"[/\\]", value.lower()) if step.strip(".~")]
    places = [
        next((place for place, said in enumerate(text.words) if step in re.split(r"[/\\]", said)), -1)
        for step in steps[:16]
    ]
    is_cut_short = len(set(places)) == 1 and "/" in text.word(places[0])
    return [sorted(places)] if len(steps) > 1 and -1 not in places and not is_cut_short else []
