"""Reads a value apart from its spelling. Each reader gives None unless the text reads only one way."""

from __future__ import annotations

import datetime as dt
import functools
import math
import re
import string
import unicodedata
from collections.abc import Container

_LONGEST_SPELLING = 80

_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?", re.ASCII)
# "1,500" is one and a half in much of the world, so a comma counts as grouping only where it can't be a decimal one.
_GROUPED_NUMBER = re.compile(r"[-+]?\d{1,3}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)", re.ASCII)

_CLOCK = re.compile(
    r"(?P<hour>\d{1,2})(?:(?P<mark>[:.])(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.0+)?)?)?(?: ?o['’]clock)?"
    r" ?(?P<half>[ap]\.?m\.?|in the (?:morning|afternoon|evening)|at night|noon|midnight)?",
    re.ASCII,
)
_CLOCK_WORDS = {"noon": dt.time(12), "midday": dt.time(12), "midnight": dt.time(0)}
HOURS_OF_PART: dict[str, Container[int]] = {
    "am": range(12),
    "pm": range(12, 24),
    "in the morning": range(1, 12),
    "in the afternoon": range(12, 19),
    "in the evening": range(16, 24),
    "at night": (*range(18, 24), *range(5)),
    "noon": (12,),
    "midnight": (0,),
}

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = re.compile(r"(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|day|sday|nesday|rsday|urday)?\.?,? ")
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_DATES = tuple(
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})(?P<mark>[-/])(?P<month>\d{1,2})(?P=mark)(?P<day>\d{1,2})",
        rf"(?:the )?{_DAY}(?: of)? (?P<month>[a-z]{{3,9}})\.?,? (?P<year>\d{{4}})",
        rf"(?P<month>[a-z]{{3,9}})\.? (?:the )?{_DAY},? (?P<year>\d{{4}})",
    )
)
_EITHER_ORDER = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4})", re.ASCII)
_DATE_AND_CLOCK = re.compile(r"(.*\d{4}(?:[-/]\d\d?[-/]\d\d?)?)(?:t|,? (?:at )?)(.+?) ?(z|utc|[-+]\d\d:?\d\d)?")

_DIGITS = frozenset(string.digits)
_MAY_BE_A_MOMENT = re.compile(r"\d{4}|^\s*(?:\d|noon|mid)", re.IGNORECASE)

_ARTICLES = ("the ", "a ", "an ")
_FOLDED = {sign: sign.lower() for sign in string.ascii_letters + string.digits}
_ENUM_GAP = re.compile(r"(?<=[^\W_])(?:[ _]+|-)(?=[^\W\d_])|(?<=[^\W\d_])(?:[ _]+|-)(?=\d)")


def text_key(text: str) -> str:
    """Free text apart from case, spacing, final punctuation and a leading article."""
    spaced = " ".join((text if text.isascii() else unicodedata.normalize("NFC", text)).casefold().split())
    key = spaced.rstrip(".!?,;:…。！？ ") or spaced
    return key.partition(" ")[2] if key.startswith(_ARTICLES) else key


def same_text(a: str, b: str) -> bool:
    """Whether two texts have the same `text_key`. Most that do not are told apart by their last letter."""
    last, other = _FOLDED.get(a[-1:]), _FOLDED.get(b[-1:])
    return (last == other or last is None or other is None) and text_key(a) == text_key(b)


def enum_key(text: str) -> str:
    """An enum member apart from case and the way its words are joined. Signs and gaps between digits stay."""
    return _ENUM_GAP.sub("", " ".join(text.casefold().split()))


def read_number(text: str) -> int | float | None:
    text = text.strip().replace("−", "-")
    if len(text) > _LONGEST_SPELLING or not (_NUMBER.fullmatch(text) or _GROUPED_NUMBER.fullmatch(text)):
        return None
    text = text.replace(",", "")
    if text.lstrip("+-").isdigit():
        return int(text)
    return number if math.isfinite(number := float(text)) else None


def read_clock(text: str, *, assume_24_hour: bool = False) -> dt.time | None:
    """A time of day. `07:30` and `19:30` are on the 24-hour clock; a bare `7:30` is only with `assume_24_hour`."""
    text = _spelling(text)
    if text in _CLOCK_WORDS:
        return _CLOCK_WORDS[text]
    found = _CLOCK.fullmatch(text)
    if not found:
        return None
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if half := found["half"]:
        hours = HOURS_OF_PART[half.replace(".", "")]
        readings = (hour % 12, hour % 12 + 12) if 1 <= hour <= 12 else (hour,)
        hour = next((reading for reading in readings if reading in hours), 24)
    elif found["mark"] != ":" or (len(found["hour"]) == 1 and hour != 0 and not assume_24_hour):
        return None
    return dt.time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def read_date(text: str) -> dt.date | None:
    """A calendar date with its year. `01/02/2026` reads two ways, and `tomorrow` needs a clock, so neither is read."""
    text = _spelling(text)
    weekday = _WEEKDAY.match(text)
    parts = _date_parts(text[weekday.end() :] if weekday else text)
    try:
        date = dt.date(*parts) if parts else None
    except ValueError:
        return None
    return None if date and weekday and not WEEKDAYS[date.weekday()].startswith(weekday[1]) else date


def read_datetime(text: str) -> dt.datetime | None:
    """A date with a time of day, and a time zone if the text has one."""
    found = _DATE_AND_CLOCK.fullmatch(_spelling(text))
    if not found or not (date := read_date(found[1])) or (clock := read_clock(found[2])) is None:
        return None
    zone = None
    if offset := found[3]:
        minutes = 0 if offset in ("z", "utc") else int(offset[1:3]) * 60 + int(offset[-2:])
        if minutes >= 24 * 60:
            return None
        zone = dt.timezone(dt.timedelta(minutes=-minutes if offset[0] == "-" else minutes))
    return dt.datetime.combine(date, clock, zone)


@functools.lru_cache(maxsize=1024)
def gold_moment(gold: str) -> dt.time | dt.date | dt.datetime | None:
    """The clock time, date, or both that a gold value is, if it is one."""
    if not _MAY_BE_A_MOMENT.search(gold):
        return None
    clock = read_clock(gold, assume_24_hour=True)
    return clock if clock is not None else read_date(gold) or read_datetime(gold)


def same_moment(gold: str, answer: str) -> bool:
    """Whether the gold is a clock time, a date or both, and the answer is the same one."""
    if _DIGITS.isdisjoint(gold) and gold.lower().strip().rstrip(".") not in _CLOCK_WORDS:
        return False
    moment = gold_moment(gold)
    if moment is None:
        return False
    if isinstance(moment, dt.time):
        return moment == read_clock(answer)
    return moment == (read_datetime(answer) if isinstance(moment, dt.datetime) else read_date(answer))


def _spelling(text: str) -> str:
    return " ".join(text.lower().split()).rstrip(".") if len(text) <= _LONGEST_SPELLING else ""


def _date_parts(text: str) -> tuple[int, int, int] | None:
    for pattern in _DATES:
        if found := pattern.fullmatch(text):
            name = found["month"]
            named = (number for number, month in enumerate(MONTHS, 1) if month.startswith(name))
            return int(found["year"]), int(name) if name.isdigit() else next(named, 0), int(found["day"])
    if found := _EITHER_ORDER.fullmatch(text):
        low, high = sorted((int(found[1]), int(found[3])))
        if high > 12 or low == high:
            return int(found[4]), low, high
    return None
