"""A sheet's cells as stored, and the one spelling in which typed values are compared and passed on."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from showonce.documents.format_codes import sections_of
from showonce.documents.format_dates import is_date_format
from showonce.program.states import CellType
from showonce.values.dates import parse_date, parse_time
from showonce.values.durations import format_duration, parse_duration
from showonce.values.numbers import number_readings
from showonce.values.truth import as_yes_no

_DAY = timedelta(days=1)
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?%?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?: \d\d:\d\d(?::\d\d)?)?")
# A spreadsheet keeps no more digits of a number.
_MOST_DIGITS = 15


class Stored(NamedTuple):
    text: str
    """Dates in ISO, times as 14:30, numbers as 1234.5. For a formula, its last result."""
    type: CellType = "text"
    style: int = 0
    formula: str | None = None
    array: bool = False

    @property
    def is_entered(self) -> bool:
        return bool(self.text) and self.formula is None


Cells = dict[int, dict[int, Stored]]
"""By line, from 1, and by column, from 0."""


@lru_cache(maxsize=1024)
def type_of(code: str) -> CellType:
    """What a number in this format is."""
    tokens = sections_of(code)[0]
    if not is_date_format(tokens):
        return "number"
    fields = {token.lower()[0] for token in tokens if token[0] != '"'}
    if any(re.fullmatch(r"\[[hms]+\]", token.lower()) for token in tokens):
        return "duration"
    return "time" if fields & {"h", "s"} and not fields & {"y", "d"} else "date"


def _moment(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds").removesuffix(":00").removesuffix(" 00:00")


def _length(length: timedelta) -> str:
    return format_duration(length, "hh:mm:ss" if round(length.total_seconds()) % 60 else "hh:mm")


def _digits(number: Decimal) -> str:
    return f"{Decimal(f'{number:.{_MOST_DIGITS}g}').normalize():f}"


def spelled(raw: str, code: str, epoch: datetime) -> tuple[str, CellType]:
    """A stored number, as `Stored.text` has it."""
    kind = type_of(code)
    if kind != "number" and 0 <= float(raw) < 2_900_000:
        length = timedelta(seconds=round(float(raw) * 86_400))
        # A clock's format may hide a date, but a few days in it are a length of time.
        if kind == "date" or (kind == "time" and length.days > 366):
            return _moment(epoch + length), "date"
        return _length(length), kind
    return _digits(Decimal(raw)), "number"


@lru_cache(maxsize=65_536)
def typed(text: str, kind: CellType) -> tuple[str, CellType]:
    """Text as a cell of that type would hold it. What is no such value stays text, as if it were typed in.

    Raises ValueError if it could be two values.
    """
    if kind == "date":
        if moment := datetime.fromisoformat(text) if _ISO.fullmatch(text) else parse_date(text, None):
            # Spreadsheets disagree about the days before March 1900.
            return _moment(moment), kind if moment >= datetime(1900, 3, 1) else "text"
        if parse_date(text, "day first"):
            raise ValueError("could have the day or the month first")
    elif kind in ("time", "duration"):
        clock = parse_time(text)
        since_midnight = datetime.combine(datetime.min, clock) - datetime.min if clock else None
        if (length := parse_duration(text) if since_midnight is None else since_midnight) is not None:
            return _length(length), kind
    elif kind == "yes/no" and (yes := as_yes_no(text)) is not None:
        return "TRUE" if yes else "FALSE", kind
    elif kind == "number" and not re.match(r"0\d|\+", text):
        plain = _PLAIN_NUMBER.fullmatch(text)
        numbers = {Decimal(text.rstrip("%"))} if plain else set(number_readings(text).values())
        if len(numbers) > 1:
            raise ValueError("could have a decimal point or a decimal comma")
        if numbers and len(f"{int(abs(number := numbers.pop()))}") <= _MOST_DIGITS:
            return _digits(number / 100 if "%" in text else number), kind
    return text, "text"


def serial(text: str, kind: CellType, epoch: datetime) -> str:
    """The number that a workbook stores for what `typed` gave."""
    if kind == "number":
        return text
    if kind == "yes/no":
        return str(int(text == "TRUE"))
    length = datetime.fromisoformat(text) - epoch if kind == "date" else parse_duration(text)
    assert length is not None
    return repr(length / _DAY).removesuffix(".0")
