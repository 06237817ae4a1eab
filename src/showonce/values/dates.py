"""Reading dates and times as people write them. Writing them is in `date_formats`, and exported here."""

import re
from collections.abc import Iterable
from datetime import datetime, time

from showonce.values.conventions import DateOrder, choose, settle
from showonce.values.date_formats import date_patterns, format_date
from showonce.values.date_names import is_weekday, month_named
from showonce.values.text import squash

__all__ = ["date_patterns", "date_readings", "format_date", "parse_date", "parse_time", "settle_date_order"]

# Two-digit years run from 1950 to 2049, as they do in Windows.
_FIRST_SHORT_YEAR = 1950
# Longer text is prose, and not worth a search.
_LONGEST_DATE = 80

_TIME = re.compile(
    r"(?P<hour>\d{1,2})"
    r"(?:(?:[:h]|\.(?=\d\d ?(?:[ap]|uhr)))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r"|(?= ?(?:[ap]\.? ?m|uhr)))"
    r"(?: ?(?P<half>[ap])\.? ?m\.?| uhr| ?h)?"
    r"(?: ?(?:z|utc|gmt))?(?: ?[+-]\d\d(?::?\d\d)?)?",
    re.IGNORECASE,
)
# Which valid time of day it is says nothing about the order.
_PLAIN_CLOCK = re.compile(r"(?<=\d[ T])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?=Z?$)")
_TIME_AT_END = re.compile(rf"(?:(?<=\d)t|,? (?:at |um |à |- )?)(?P<time>{_TIME.pattern})$", re.IGNORECASE)

_WORD = r"[^\W\d_]{2,}"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º)?"
_MONTH = rf"(?P<month>{_WORD})"
_YEAR = r"['’]?(?P<year>[1-9]\d{3}|\d\d)"
_GAP = r"[-/., ]{0,3}"
_WEEKDAY = rf"(?:(?P<weekday>{_WORD}(?:-feira)?)\.?,? (?:the |den )?)??"
_LAYOUTS = [
    re.compile(_WEEKDAY + layout + r"\.?", re.IGNORECASE)
    for layout in (
        r"(?P<year>[1-9]\d{3})(?P<gap>[-/.]) ?(?P<month>\d{1,2})(?P=gap) ?(?P<day>\d{1,2})",
        rf"(?P<first>\d{{1,2}})(?P<gap>[-/.]| (?=\d+ \d{{4}})) ?(?P<second>\d{{1,2}})(?P=gap) ?{_YEAR}",
        rf"{_DAY}{_GAP}(?:of |de )?{_MONTH}{_GAP}(?:del? )?{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}[-/., ]{{1,2}}{_YEAR}",
        rf"(?P<year>[1-9]\d{{3}}){_GAP}{_MONTH}{_GAP}{_DAY}",
    )
]


def parse_date(text: str, order: DateOrder | None) -> datetime | None:
    """The moment that a cell names; None if it is no date in that order, or needs an order and has none.

    The result is the clock time as written: a time zone is accepted and left off.

    >>> parse_date("5th March 2024, 2 pm", None)
    datetime.datetime(2024, 3, 5, 14, 0)
    """
    return choose(date_readings(text), order)


def date_readings(text: str) -> dict[DateOrder, datetime]:
    """What a cell means in each order that can read it. "2024-03-05" means the same in both."""
    if len(text) > _LONGEST_DATE:
        return {}
    text = squash(text)
    clock: time | None = time()
    if ending := _TIME_AT_END.search(text):
        text, clock = text[: ending.start()], parse_time(ending["time"])
    if clock is None:
        return {}
    for layout in _LAYOUTS:
        if (match := layout.fullmatch(text)) and (readings := _read(match.groupdict(), clock)):
            return readings
    return {}


def _read(parts: dict[str, str], clock: time) -> dict[DateOrder, datetime]:
    if parts["weekday"] and not is_weekday(parts["weekday"]):
        return {}
    year = int(parts["year"])
    if year < 100:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    candidates: dict[DateOrder, tuple[int, int]]
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        candidates = {"day first": (second, first), "month first": (first, second)}
    else:
        month = int(parts["month"]) if parts["month"].isdecimal() else month_named(parts["month"])
        if month is None:
            return {}
        candidates = {"day first": (month, int(parts["day"])), "month first": (month, int(parts["day"]))}
    readings = {}
    for order, (month, day) in candidates.items():
        try:
            readings[order] = datetime.combine(datetime(year, month, day), clock)
        except ValueError:
            continue
    return readings


def parse_time(text: str) -> time | None:
    """The time of day in "14:30", "2:30:15 p.m.", "2pm" or "14h30". A bare number is not a time."""
    match = _TIME.fullmatch(squash(text))
    if not match:
        return None
    hour = int(match["hour"])
    if match["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    microsecond = int((match["fraction"] or "").ljust(6, "0")[:6])
    try:
        return time(hour, int(match["minute"] or 0), int(match["second"] or 0), microsecond)
    except ValueError:
        return None


def settle_date_order(cells: Iterable[str]) -> DateOrder | None:
    """The order that a column proves, as 13/05/2024 does; None when no cell depends on the order.

    Cells that are no dates are ignored. Raises `Ambiguous` when the cells prove neither order, or both.
    """
    wording: dict[DateOrder, str] = {"day first": "the day first", "month first": "the month first"}
    one_of_each_day: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        one_of_each_day.setdefault(_PLAIN_CLOCK.sub("0:00", cell) if ":" in cell else cell, cell)
    return settle(one_of_each_day.values(), date_readings, wording)
