"""Whether a gold value can be read from the query. Lenient about spelling, strict about the value."""

import datetime as dt
import re
from collections.abc import Iterator

from toolcall_data.gold_values import GoldValue
from toolcall_metrics import DEFAULT_SYSTEM
from toolcall_metrics.normalise import read_clock, read_date, text_key

_TODAY = dt.date.fromisoformat(DEFAULT_SYSTEM.split()[1])
_STEM_LENGTH = 4
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS_AWAY = {
    -1: r"yesterday|last night",
    0: r"today|tonight|this (morning|afternoon|evening)",
    1: r"(?<!after )(tomorrow|tmrw?|tmw|2moro)",
    2: r"day after tomorrow",
}
_CURRENCY_NAMES = {
    "USD": r"\$|dollar|buck",
    "EUR": r"€|euro",
    "GBP": r"£|pound|quid|sterling",
    "JPY": r"¥|yen",
}
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: value * 10 for value, word in enumerate(_TENS.split(), 2)},
    "once": 1,
    "single": 1,
    "twice": 2,
    "couple": 2,
    "pair": 2,
    "dozen": 12,
}
_NUMBER_OR_WORD = re.compile(r"(?:(?<!\S)-)?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|[a-z]+")
_MULTIPLIERS = {"hundred": 100, "thousand": 1000, "k": 1000}


def is_grounded(gold: GoldValue, query: str) -> bool:
    """Whether `query` spells the value, in digits or in words. A yes or no has no spelling, and always passes."""
    value, text = gold.value, " ".join(query.lower().split())
    if value is None or isinstance(value, bool):
        return True
    if not isinstance(value, str):
        return value in _numbers(text)
    if gold.verbatim:
        return value in query
    if gold.free_text:
        return text_key(value) in text
    if date := read_date(value):
        return _names_date(text, date)
    if (clock := read_clock(value)) is not None:
        return _names_clock(text, clock)
    if value in _CURRENCY_NAMES and re.search(_CURRENCY_NAMES[value], text):
        return True
    if gold.node.enum:
        return any(word[:_STEM_LENGTH] in text for word in value.lower().split("_"))
    return _squeezed(value.lower()) in _squeezed(text)


def _squeezed(text: str) -> str:
    return re.sub(r"[ ()-]", "", text)


def _numbers(text: str) -> Iterator[float]:
    """Every number in the text, and each stage of a spoken one: "two hundred and five" gives 2, 200, 5 and 205."""
    running = 0.0
    for token in _NUMBER_OR_WORD.findall(re.sub(r"minus (?=[0-9])", "-", text)):
        if token[-1].isdigit():
            running = float(token.replace(",", ""))
        elif token in _NUMBER_WORDS:
            yield _NUMBER_WORDS[token]
            running = _NUMBER_WORDS[token] + (running if running % 10 == 0 else 0)
        elif token in _MULTIPLIERS:
            running = (running or 1) * _MULTIPLIERS[token]
        else:
            running = running if token == "and" else 0
            continue
        yield running


def _names_date(text: str, date: dt.date) -> bool:
    away = (date - _TODAY).days
    if date.isoformat() in text or (away in _DAYS_AWAY and re.search(_DAYS_AWAY[away], text)):
        return True
    if abs(away) <= 7 and re.search(rf"\b{_WEEKDAYS[date.weekday()]}", text):
        return True
    month_fits = date.month == _TODAY.month or re.search(rf"\b{_MONTHS[date.month - 1]}", text) is not None
    return month_fits and date.day in _numbers(text)


def _names_clock(text: str, clock: dt.time) -> bool:
    if clock.minute == 0 and re.search({0: "midnight", 12: "noon|midday"}.get(clock.hour, "$^"), text):
        return True
    text = re.sub(r"(?<=[0-9])\.(?=[0-9])", ":", text)
    other_half = "am" if clock.hour >= 12 else "pm"
    numbers = set(_numbers(re.sub(rf"[0-9:]+ ?{other_half}\b", "", text)))

    def names_hour(hour: int) -> bool:
        return not numbers.isdisjoint((hour, hour % 12 or 12))

    if clock.hour * 100 + clock.minute in numbers:
        return True
    if clock.minute == 45 and "quarter to" in text:
        return names_hour(clock.hour + 1)
    in_words = {15: "quarter past", 30: "half"}.get(clock.minute, "$^")
    return names_hour(clock.hour) and (clock.minute in (0, *numbers) or re.search(in_words, text) is not None)
