"""A query cut into words, each knowing whether a perturbation may touch it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

NUMBER_WORDS = frozenset(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half
    quarter dozen once twice double triple point minus first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    thirtieth""".split()  # noqa: SIM905
)

_TOKEN = re.compile(r"([^ \t\r\n]+)([ \t\r\n]*)")
_OPENING = "(\"'“‘"
_CLOSING = ".,!?;:)\"'”’…"
# ASCII only: what counts as a letter or a capital elsewhere depends on the interpreter's Unicode tables.
_PLAIN = re.compile(r"[A-Za-z][a-z]*(['’][a-z]+)?")
_DIGIT = re.compile(r"[0-9]")
_CODE = re.compile(r"`[^`]+`")


@dataclass(frozen=True)
class Word:
    """A run of non-space characters. `before + core + after + space` is the original text."""

    before: str
    core: str
    after: str
    space: str
    protected: bool
    glued: bool
    """A protected span runs on into the next word, so nothing may come between them."""

    @property
    def text(self) -> str:
        return self.before + self.core + self.after

    @property
    def plain(self) -> bool:
        """An ordinary word: not protected, and no number, id, path, address or abbreviation."""
        return not self.protected and _PLAIN.fullmatch(self.core) is not None

    @property
    def numeric(self) -> bool:
        return _DIGIT.search(self.core) is not None or self.core.lower().split("-")[0] in NUMBER_WORDS

    @property
    def capitalised(self) -> bool:
        return "A" <= self.core[:1] <= "Z"


def split_words(query: str, protect: Iterable[str] = ()) -> list[Word]:
    """Cut `query` at spaces. Text in backticks is protected, as is each `protect` string, whatever its case."""
    spans = [match.span() for match in _CODE.finditer(query)]
    for text in [protect] if isinstance(protect, str) else protect:
        if text:
            found = re.finditer(f"(?=({re.escape(text)}))", query, re.IGNORECASE)
            spans += [match.span(1) for match in found]
    covered = {position for start, end in spans for position in range(start, end)}

    words = []
    for match in _TOKEN.finditer(query):
        start, end = match.span(1)
        first, last = start, end
        while first < last and query[first] in _OPENING and first not in covered:
            first += 1
        while first < last and query[last - 1] in _CLOSING and last - 1 not in covered:
            last -= 1
        protected = not covered.isdisjoint(range(start, end))
        words.append(Word(query[start:first], query[first:last], query[last:end], match[2], protected, end in covered))
    return words


def join_words(words: Sequence[Word]) -> str:
    return "".join(word.text + word.space for word in words)


def indent_of(query: str) -> str:
    """The space before the first word, which `split_words` does not keep."""
    return query[: len(query) - len(query.lstrip(" \t\r\n"))]
