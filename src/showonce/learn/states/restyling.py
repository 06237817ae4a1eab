"""How one cell, or one piece of it, can be written as a given text. It begins with a browser job's ways."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.learn import explanations as ex
from showonce.learn.explanations import Explanation, Row
from showonce.program.template import Filter, Slot, slots
from showonce.values.dates import parse_time
from showonce.values.durations import duration_patterns, parse_duration

# These begin or end with a joining word or a gap, or have a twelve-hour clock and no half of the day.
_UNFINISHED = re.compile(r"^'|^[^Hh]*'$|(?:'at'|'of'|'T'|[-/.,: ])$|^(?!.*a)[^']*h")
_OF_A_LENGTH = re.compile("duration|length|hours|dauer|spent", re.IGNORECASE)
# The 17th does not show how the 3rd is written. Another example, or the rows above, may.
_OTHER_PADDING = 0.3

Weighed = tuple[Explanation, float]


def _pattern(way: Explanation) -> str:
    return next((how.argument for how in slots(way.template)[0].filters if how.kind == "date"), "")


def _with(way: Explanation, *filters: Filter) -> Explanation:
    return replace(way, template=str(Slot(way.columns[0], filters)))


def _dates(text: str, row: Row) -> Iterator[Weighed]:
    for way in ex.from_one_cell(text, row):
        if "|words:" in way.template or _UNFINISHED.search(pattern := _pattern(way)):
            continue
        yield way, (way.cost != ex.WHOLE) + 2.0 * bool(pattern and len(text) < 3)
        bare = re.sub(r"(?<!M)([dMHh])\1(?!M)", r"\1", pattern)
        for other in {bare, re.sub(r"(?<![dM'])([dMHh])(?![dM'])", r"\1\1", bare)} - {pattern}:
            yield _with(way, Filter("date", other)), 1 + _OTHER_PADDING + 2.0 * (len(text) < 3)
    usual = re.sub(r"\b(?![AP]M\b)[^\W\d]{3,}", lambda word: word[0].title(), text)
    for way in ex.from_one_cell(usual, row) if usual != text else ():
        if pattern := _pattern(way):
            yield _with(way, Filter("date", pattern), Filter("upper" if text.isupper() else "lower")), 1.5


def _rarer(name: str, text: str) -> Iterator[Weighed]:
    """Tried blindly: most do not fit."""
    plain = Explanation("", ex.RESTYLED, (name,))
    if re.fullmatch(r"\d\d?(?:st|nd|rd|th)", text):
        yield _with(plain, Filter("date", "d"), Filter("ordinal")), 1
        yield _with(plain, Filter("ordinal")), 1
    if re.fullmatch(r"\d\d?\.\d\d", text):
        yield _with(plain, Filter("date", "HH.mm")), 1.1
        yield _with(plain, Filter("date", "H.mm")), 1.1 + _OTHER_PADDING


def restyled(text: str, row: Row, *, is_length: bool = False) -> list[Weighed]:
    """`row` holds the one cell. Each way comes with how far-fetched it is."""
    ((name, cell),) = row.cells.items()
    ways = [*_dates(text, row), *_rarer(name, text)]
    is_a_clock = parse_time(cell) and not (is_length or _OF_A_LENGTH.search(name))
    if not is_a_clock and (length := parse_duration(cell)):
        plain = Explanation("", ex.RESTYLED, (name,))
        ways += [(_with(plain, Filter("duration", one)), 1) for one in duration_patterns(length, text)]
        if decimals := re.fullmatch(r"\d+([.,])(\d\d?)", text):
            sample = (
                f"1234{decimals[1]}{'50' if len(decimals[2]) == 2 else '5' if decimals[2] != '0' else '0'}"
            )
            ways.append((_with(plain, Filter("duration", "hours"), Filter("number", sample)), 1.2))
    return [(way, weight) for way, weight in ways if _gives(way, row, text)]


def _gives(way: Explanation, row: Row, text: str) -> bool:
    dates = dict.fromkeys(way.columns, way.order) if way.order else row.dates
    marks = dict.fromkeys(way.columns, way.mark) if way.mark else row.decimals
    with suppress(Stop):
        return way.cost == ex.WHOLE or Inputs(dict(row.cells), dates, marks).render(way.template) == text
    return False
