"""Reading a column of dates as points in time: also months, ranges, and days without a year."""

import re
from datetime import datetime, timedelta
from decimal import Decimal

from showonce.values.amounts import Incomparable
from showonce.values.conventions import DateOrder
from showonce.values.dates import date_readings

_LABEL = re.compile(r"[^\d:]*:\s*|(?:[^\W\d]+ )+")
_MONTH_AND_YEAR = re.compile(r"[^\W\d]{3,}\.?,? \d{4}")
_DAY_AND_MONTH = re.compile(
    r"(?:[^\W\d]{3,}\.?,? )?(?:[^\W\d]{3,}\.? \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th|\.)? [^\W\d]{3,}\.?)"
)
_RANGE = re.compile(r" ?[-–—] ?| to ")
# A leap year, so that it has every day, and one that no page speaks of.
_NO_YEAR = 1004
_MOST_OF_A_YEAR = timedelta(270)


def seconds_of(moment: datetime) -> Decimal:
    return Decimal((moment - datetime.min) // timedelta(microseconds=1)).scaleb(-6)


def _date(cell: str) -> dict[DateOrder, datetime]:
    if re.fullmatch(r"\d{4}-\d\d", cell):
        return date_readings(f"{cell}-01")
    if _MONTH_AND_YEAR.fullmatch(cell):
        return date_readings(f"1 {cell}")
    if _DAY_AND_MONTH.fullmatch(cell):
        return date_readings(f"{cell} {_NO_YEAR}")
    return date_readings(cell) or _first_day(cell)


def _first_day(cell: str) -> dict[DateOrder, datetime]:
    """Of "March 19 - 20, 2016", "19–20 March 2016" or "30 Dec - 2 Jan 2017"."""
    sides = _RANGE.split(cell)
    year = re.search(r"\d{4}$", cell)
    if len(sides) != 2 or not year:
        return {}
    start, end = sides
    if start.isdigit():
        start = re.sub(r"^\d{1,2}\b", start, end)
    if whole := date_readings(start):
        return whole
    first, last = date_readings(f"{start} {year[0]}"), date_readings(end)
    if first and last and min(first.values()) > min(last.values()):
        return date_readings(f"{start} {int(year[0]) - 1}")
    return first


def read_dates(cells: list[str], order: DateOrder | None) -> list[Decimal] | None:
    """None if the column is not one of dates. A label that all cells share, like "Posted on", is left off."""
    label = None if _date(cells[0]) else _LABEL.match(cells[0])
    cells = [cell.removeprefix(label[0]) for cell in cells] if label else cells
    if not _date(cells[0]):
        return None
    readings = list(map(_date, cells))
    if not all(readings):
        raise Incomparable(f'"{cells[readings.index({})]}" is no date, and "{cells[0]}" is one.')
    yearless = [min(reading.values()).year == _NO_YEAR for reading in readings]
    if all(yearless):
        return _in_one_season([min(reading.values()) for reading in readings])
    if any(yearless):
        raise Incomparable(f'"{cells[yearless.index(True)]}" has no year, and other dates have one.')
    orders = {
        one: [seconds_of(reading[one]) for reading in readings]
        for one in readings[0]
        if all(one in reading for reading in readings)
    }
    if not orders:
        raise Incomparable("Some of the dates have the day first and others the month.")
    if order in orders:
        return orders[order]
    first, *others = orders.values()
    if any(_ranking(other) != _ranking(first) for other in others):
        unclear = next(cell for cell, one in zip(cells, readings, strict=True) if len(set(one.values())) > 1)
        raise Incomparable(f'"{unclear}" could have the day or the month first, and no cell says which.')
    return first


def _in_one_season(days: list[datetime]) -> list[Decimal]:
    """Dates without a year are of one year, unless the list runs in order from autumn into January."""
    back = [at for at in range(1, len(days)) if days[at] < days[at - 1]]
    onward = [at for at in range(1, len(days)) if days[at] > days[at - 1]]
    for turns, later in ((back, 1), (onward, -1)):
        if len(turns) == 1 and len(days) > 3 and abs(days[turns[0]] - days[turns[0] - 1]) > _MOST_OF_A_YEAR:
            days = [day + timedelta(366 * later * (at >= turns[0])) for at, day in enumerate(days)]
    return list(map(seconds_of, days))


def _ranking(values: list[Decimal]) -> list[int]:
    return sorted(range(len(values)), key=values.__getitem__)
