"""Whether a field still holds what was put into it."""

import re

from showonce.values.conventions import DecimalMark
from showonce.values.dates import date_readings, parse_time
from showonce.values.numbers import parse_number
from showonce.values.text import fold, squash, without_punctuation

_PADDED = re.compile(r"0\d|\+")
_READINGS: tuple[tuple[DecimalMark, DecimalMark], ...] = (
    ("point", "point"),
    ("comma", "comma"),
    ("point", "comma"),
)


def bare(text: str) -> str:
    """Letters and digits alone, which is what a mask leaves as it is."""
    return without_punctuation(fold(text))


def _lines(text: str) -> list[str]:
    return [line for line in map(squash, text.splitlines()) if line]


def same_value(wanted: str, shown: str, *, reformats: bool = False) -> bool:
    """A page may write the same number or date in full, but not cut, round or replace anything.

    `reformats` also allows it to change letter case and punctuation.
    """
    if wanted == shown or _lines(wanted) == _lines(shown):
        return True
    if not _PADDED.match(wanted):
        marks = _READINGS if reformats else _READINGS[:2]
        pairs = [(parse_number(wanted, ours), parse_number(shown, theirs)) for ours, theirs in marks]
        numbers = [pair for pair in pairs if None not in pair]
        # Only the first reading counts unless the page is known to reformat: 1.500 is not 1500.
        if numbers:
            return any(ours == theirs for ours, theirs in numbers[: None if reformats else 1])
    if (dates := date_readings(wanted)) and dates == date_readings(shown):
        return True
    if (time := parse_time(wanted)) and time == parse_time(shown):
        return True
    return reformats and bare(wanted) == bare(shown)
