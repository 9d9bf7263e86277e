"""English words, reduced to what can be compared."""

from __future__ import annotations

import functools
import re

WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")

_FUNCTION_WORDS = """
a about am an and any are as at be been but by can could did do does for from had has have he her here hey hi him his
how i if in into is it its just kindly let like may me might mine must my need now of ok okay one or our please really
shall she should so some than thank thanks that the their them then there these they this those to too us very want was
we were what when where which who why will with would you your
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())

# The verbs that APIs use, beside those that people use for the same thing.
_SAME_VERB = {
    "get": ("show", "check", "fetch", "retrieve", "list", "tell", "give"),
    "creat": ("add", "make", "new"),
    "delet": ("remove", "erase"),
    "search": ("find", "look", "lookup"),
    "updat": ("change", "edit", "modify"),
    "turn": ("switch",),
    "start": ("begin",),
}
_SYNONYMS = {word: stem for stem, words in _SAME_VERB.items() for word in words}
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


@functools.lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """A key shared by most forms of a word. It need not be a word itself."""
    word = word.casefold().partition("'")[0]
    if word.endswith("ies") and len(word) > 4:
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us", "news")) and len(word) > 3:
        word = word[:-1]
    if word in _SYNONYMS:
        return _SYNONYMS[word]
    for ending in ("ing", "ed", "er", "e"):
        if word.endswith(ending) and len(word) - len(ending) >= 4:
            word = word.removesuffix(ending)
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1].isalpha() else word


def is_stop_word(word: str) -> bool:
    return word.casefold().partition("'")[0] in STOP_WORDS


def words_of(text: str) -> list[str]:
    """The words of a sentence or an identifier, in lower case."""
    return WORD.findall(_CAMEL_HUMP.sub(" ", text).lower())


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, each once, in order."""
    return list(dict.fromkeys(stem(word) for word in words_of(text) if not is_stop_word(word) and not word.isdigit()))
