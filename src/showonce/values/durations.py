"""Lengths of time, as people write them: "1:30", "90 min", "1h 30m", "1.5 hours" or "2pm - 3:30pm"."""

import re
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

from showonce.values.dates import parse_time
from showonce.values.text import fold

_CLOCK = re.compile(r"(\d{1,5}):([0-5]\d)(?::([0-5]\d))?")
_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,9})?)"
_IN_WORDS = re.compile(
    rf"(?:{_AMOUNT} ?(?:d|days?)[, ]*)?(?:{_AMOUNT} ?(?:h|hrs?|hours?|std)\.?[, ]*(?:and )?)?"
    rf"(?:{_AMOUNT} ?(?:m|mins?|minutes?|minuten)\.?)?"
)
_RANGE = re.compile(r"(.+?) ?(?:[-–—]|to) ?(.+)")
_WITH_UNITS = re.compile(r"1(?P<hours> ?[a-z]+ ?)(?P<pad>0?)5(?P<minutes>(?: ?[a-z]+)?)")
_UNITS = {"minutes": 60, "hours": 3600, "exact hours": 3600, "days": 86_400}
_CLOCKS = ("h:mm", "hh:mm", "h:mm:ss", "hh:mm:ss")


def parse_duration(text: str) -> timedelta | None:
    """A bare number is no duration: it does not say its unit."""
    text = fold(text)
    if clock := _CLOCK.fullmatch(text):
        return timedelta(hours=int(clock[1]), minutes=int(clock[2]), seconds=int(clock[3] or 0))
    if text and (words := _IN_WORDS.fullmatch(text)):
        days, hours, minutes = (float((amount or "0").replace(",", ".")) for amount in words.groups())
        return timedelta(seconds=round(days * 86_400 + hours * 3600 + minutes * 60))
    if span := _RANGE.fullmatch(text):
        return between_times(span[1], span[2])
    return None


def between_times(start: str, end: str) -> timedelta | None:
    """An end before the start is on the next day."""
    first, last = parse_time(start), parse_time(end)
    if first is None or last is None:
        return None
    return (datetime.combine(date.min, last) - datetime.combine(date.min, first)) % timedelta(days=1)


def is_duration_pattern(pattern: str) -> bool:
    return pattern in _UNITS or pattern in _CLOCKS or _WITH_UNITS.fullmatch(pattern) is not None


def format_duration(length: timedelta, pattern: str) -> str:
    """Write it in a unit, as a clock does, or like a sample of one hour and five minutes, such as "1h 5m"."""
    seconds = round(length.total_seconds())
    if pattern in _UNITS:
        step = Decimal("1e-10" if pattern == "exact hours" else "0.01")
        return f"{(Decimal(seconds) / _UNITS[pattern]).quantize(step, ROUND_HALF_UP).normalize():f}"
    hours, minutes = divmod(seconds // 60, 60)
    if sample := _WITH_UNITS.fullmatch(pattern):
        return f"{hours}{sample['hours']}{minutes:0{1 + len(sample['pad'])}}{sample['minutes']}"
    return f"{hours:0{pattern.count('h')}}:{minutes:02}" + f":{seconds % 60:02}" * pattern.endswith("ss")


def duration_patterns(length: timedelta, text: str) -> list[str]:
    """The likeliest pattern that writes the length as exactly this text, if there is one."""
    patterns = [*_UNITS, *_CLOCKS]
    if worded := re.fullmatch(r"\d+( ?[a-z]+ ?)(\d+)((?: ?[a-z]+)?)", text):
        padded = worded[2].startswith("0") and len(worded[2]) > 1
        patterns.append(f"1{worded[1]}{'0' * (padded or not worded[3])}5{worded[3]}")
    return [pattern for pattern in patterns if format_duration(length, pattern) == text][:1]
