"""The dates, times, numbers and addresses that a request mentions, each with its place in the text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_UP_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_SMALL = {word: value for value, word in enumerate(_UP_TO_NINETEEN.split())}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_SPELT = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(list(_SMALL)[1:10])}))?|{'|'.join(_SMALL)})\b"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY, _YEAR = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b", r"(?:,? (?P<year>\d{4})\b)?"

_DATES = [
    re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?!\d)"),
    re.compile(rf"\b{_DAY} (?:of )?{_MONTH}{_YEAR}", re.I),
    re.compile(rf"\b{_MONTH} (?:the )?{_DAY}{_YEAR}", re.I),
]
_DAYS_AHEAD = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "yesterday": -1}
_NAMED_DAY = re.compile(rf"\b(?:(last|next|this) )?({'|'.join([*_DAYS_AHEAD, *_WEEKDAYS])})\b", re.I)
_CLOCK = re.compile(
    rf"(?P<cue>\b(?:at|until|till) )?\b(?P<hour>\d{{1,2}}(?!\d)|{_SPELT})(?::(?P<minute>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m\b| (?P<oclock>o'clock))?(?! ?(?:%|percent|degree)|[.,]\d)",
    re.I,
)
_LATER_IN_THE_DAY = re.compile(r"\b(?:afternoon|evening|tonight|night)\b", re.I)
_NUMBER = re.compile(
    rf"(?<![\w.])(?P<minus>-|minus )?(?P<digits>\d{{1,15}}(?:,\d{{3}}){{0,4}}(?:\.\d+)?(?!\d)|{_SPELT})"
    r"(?: (?P<scale>hundred|thousand)\b)?",
    re.I,
)
_LITERALS = {
    "uri": re.compile(r"\bhttps?://\S*[\w/]"),
    "email": re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    "quoted": re.compile(r"(?<=[\"“])\S[^\"“”]*(?=[\"”])|(?<=(?<!\w)')\w[^']*(?='(?!\w))"),
    "path": re.compile(r"(?<!\S)(?:[\w~.:-]*[/\\][\w./\\-]*[a-zA-Z][\w./\\-]*\w|[\w-]+\.[a-z]\w{1,3}\b)"),
}
_PHONE = re.compile(r"(?<!\w)\+?\d(?:[ -]?\d){6,14}\b")
_CODE = re.compile(r"\b[A-Za-z]{1,8}[-_]?\d[\w-]*")


@dataclass(frozen=True, slots=True)
class Mention:
    kind: str
    value: Any
    start: int
    end: int


def date_in(system: str) -> date | None:
    """Today, if the system text says. The clock is never read."""
    return next((mention.value for mention in _written_dates(system, None)), None)


def find_mentions(text: str, today: date | None) -> list[Mention]:
    """Mentions in the order of the text. Where two overlap, the more specific reading stands."""
    candidates = [
        *(mention for kind, pattern in _LITERALS.items() for mention in _literals(kind, pattern, text)),
        *_written_dates(text, today),
        *_named_days(text, today),
        *_literals("phone", _PHONE, text),
        *_literals("code", _CODE, text),
        *_times(text),
        *_numbers(text),
    ]
    taken: set[int] = set()
    kept = []
    for mention in candidates:
        if taken.isdisjoint(span := range(mention.start, mention.end)):
            taken.update(span)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)


def _literals(kind: str, pattern: re.Pattern[str], text: str) -> Iterator[Mention]:
    return (Mention(kind, found[0], *found.span()) for found in pattern.finditer(text))


def _written_dates(text: str, today: date | None) -> Iterator[Mention]:
    for pattern in _DATES:
        for found in pattern.finditer(text):
            year, month = found["year"] or (today.year if today else 0), found["month"].casefold()
            try:
                day = date(
                    int(year), int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1, int(found["day"])
                )
            except ValueError:
                continue
            yield Mention("date", day, *found.span())


def _named_days(text: str, today: date | None) -> Iterator[Mention]:
    if today is None or not date.min.year < today.year < date.max.year:
        return
    for found in _NAMED_DAY.finditer(text):
        name = found[2].casefold()
        ahead = _DAYS_AHEAD.get(name, 0)
        if name in _WEEKDAYS:
            ahead = (_WEEKDAYS.index(name) - today.weekday()) % 7
            ahead = ahead - 7 if (found[1] or "").lower() == "last" else ahead or 7
        yield Mention("date", today + timedelta(days=ahead), *found.span())


def _times(text: str) -> Iterator[Mention]:
    for found in re.finditer(r"\b(?:(noon|midday)|midnight)\b", text, re.I):
        yield Mention("time", "12:00" if found[1] else "00:00", *found.span())
    later = bool(_LATER_IN_THE_DAY.search(text))
    for found in _CLOCK.finditer(text):
        hour, minute, half = int(_value(found["hour"])), int(found["minute"] or 0), (found["half"] or "").lower()
        if hour > 23 or minute > 59 or not (half or found["minute"] or found["cue"] or found["oclock"]):
            continue
        if half == "a":
            hour %= 12
        elif hour < 12 and (half == "p" or later):
            hour += 12
        yield Mention("time", f"{hour:02}:{minute:02}", found.start("hour"), found.end())


def _numbers(text: str) -> Iterator[Mention]:
    for found in _NUMBER.finditer(text):
        scale = {"hundred": 100, "thousand": 1000}.get((found["scale"] or "").casefold(), 1)
        yield Mention("number", _value(found["digits"]) * scale * (-1 if found["minus"] else 1), *found.span())


def _value(number: str) -> float:
    if number[0].isdigit():
        return float(number.replace(",", ""))
    return float(sum(_SMALL.get(word, 0) + _TENS.get(word, 0) for word in re.split("[- ]", number.casefold())))
