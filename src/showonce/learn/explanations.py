"""Every way in which a row can explain one value, each with what it costs."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time

from showonce.program.template import CASES, TODAY, Filter, Slot, literal
from showonce.values.conventions import DateOrder, DecimalMark
from showonce.values.dates import date_patterns, date_readings, parse_time
from showonce.values.numbers import number_patterns, parse_number
from showonce.values.text import fold, squash, without_punctuation
from showonce.values.truth import as_yes_no

# Simplest first.
WHOLE, JOINED, RESTYLED, PART, CODE, OF_TODAY, UNKNOWN_CODE, CONSTANT = range(8)

_MARKS: tuple[DecimalMark, ...] = ("point", "comma")
_DATE_INSIDE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2} [^\W\d]{3,9} \d{4}|[^\W\d]{3,9} \d{1,2}, \d{4}|\d{1,2}:\d\d"
)
# Longer texts are prose, in which a cell's words turn up by chance.
_MOST_WORDS = 8
_LONGEST_JOINED = 2000
_MOST_RIVALS = 4


@dataclass(frozen=True)
class Explanation:
    template: str
    cost: int
    columns: tuple[str, ...] = ()
    order: DateOrder | None = None
    """The date order that it takes the column to have; `mark` likewise."""
    mark: DecimalMark | None = None
    codes: Mapping[str, str] | None = field(default=None, hash=False)
    by_value: bool = False
    label: str | None = None
    reformats: bool = False


@dataclass
class Row:
    """The cells that may explain a value, and what their columns have proved."""

    cells: Mapping[str, str]
    dates: Mapping[str, DateOrder] = field(default_factory=dict)
    decimals: Mapping[str, DecimalMark] = field(default_factory=dict)


def _slot(name: str, *filters: Filter) -> str:
    return str(Slot(name, filters))


def _as_date(name: str, row: Row, text: str) -> Iterator[Explanation]:
    cell = row.cells[name]
    readings: dict[DateOrder | None, datetime | time] = {
        order: moment for order, moment in date_readings(cell).items() if row.dates.get(name) in (None, order)
    }
    if len(set(readings.values())) == 1 and len(readings) > 1:
        readings = {None: next(iter(readings.values()))}
    if not readings and (clock := parse_time(cell)):
        readings = {None: clock}
    for order, moment in readings.items():
        for pattern in date_patterns(moment, text):
            whole = ("y" in pattern and "d" in pattern) or "mm" in pattern
            yield Explanation(
                _slot(name, Filter("date", pattern)), RESTYLED if whole else PART, (name,), order
            )


def _as_number(name: str, row: Row, text: str) -> Iterator[Explanation]:
    marks = [mark for mark in _MARKS if row.decimals.get(name) in (None, mark)]
    numbers = {mark: number for mark in marks if (number := parse_number(row.cells[name], mark)) is not None}
    for mark, number in numbers.items():
        for pattern in number_patterns(number, text):
            proves = mark if len(set(numbers.values())) > 1 else None
            yield Explanation(_slot(name, Filter("number", pattern)), RESTYLED, (name,), mark=proves)


def _cases(cell: str, text: str) -> list[Filter]:
    styled = {"upper": cell.upper(), "lower": cell.lower(), "title": cell.title()}
    return [Filter(case) for case in CASES if styled[case] == text][:1]


def _as_words(name: str, cell: str, text: str) -> Iterator[Explanation]:
    words = cell.split()
    if len(words) > _MOST_WORDS:
        return
    for start, end in itertools.combinations(range(len(words) + 1), 2):
        part = " ".join(words[start:end]).rstrip(",;")
        if end - start == len(words) or (part != text and not _cases(part, text)):
            continue
        # "Ada" is the first word of "Ada Lovelace", and also all but the last.
        firsts = [start + 1] if start == 0 else [start + 1, start - len(words)]
        lasts = [-1] if end == len(words) else [end, end - len(words) - 1]
        for first, last in itertools.product(firsts, lasts):
            if not (first < 0 < last):
                span = str(first) if first == last else f"{first}..{last}"
                styling = [] if part == text else _cases(part, text)
                yield Explanation(_slot(name, Filter("words", span), *styling), PART, (name,))


def from_one_cell(text: str, row: Row, *, any_case: bool = False) -> Iterator[Explanation]:
    for name, cell in row.cells.items():
        if not cell:
            continue
        if squash(cell) == squash(text) or (any_case and fold(cell) == fold(text)):
            yield Explanation(_slot(name), WHOLE, (name,))
        else:
            yield from (Explanation(_slot(name, case), RESTYLED, (name,)) for case in _cases(cell, text))
        if text != cell and len(text) > 3 and text == without_punctuation(cell) and not date_readings(cell):
            yield Explanation(_slot(name, Filter("plain")), PART, (name,))
        yield from _as_date(name, row, text)
        yield from _as_number(name, row, text)
        yield from _as_words(name, cell, text)


@dataclass(frozen=True)
class _Piece:
    end: int
    ways: tuple[Explanation, ...]


def _pieces(text: str, row: Row) -> dict[int, list[_Piece]]:
    """The stretches of the text that a cell explains, by where they start."""
    spans: set[tuple[int, int]] = {match.span() for match in _DATE_INSIDE.finditer(text)}
    spans |= {match.span() for match in re.finditer(r"\d[\d,.]*\d", text)}
    lowered = text.lower() if len(text.lower()) == len(text) else text
    for cell in filter(None, row.cells.values()):
        for part in {cell, squash(cell), *(word.rstrip(",;") for word in cell.split()[:_MOST_WORDS])} - {""}:
            spans |= {match.span() for match in re.finditer(re.escape(part.lower()), lowered)}
    pieces: dict[int, list[_Piece]] = {}
    for start, end in sorted(spans):
        if ways := list(from_one_cell(text[start:end], row)):
            least = min(way.cost for way in ways)
            pieces.setdefault(start, []).append(_Piece(end, tuple(way for way in ways if way.cost == least)))
    return pieces


def _cuts_a_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1] if 0 < at < len(text) else ""
    return len(pair) == 2 and (pair.isalpha() or pair.isdigit())


def _is_telling(text: str, piece: _Piece) -> bool:
    """Whether it is unlikely to stand among fixed words by chance."""
    return piece.ways[0].cost != PART and as_yes_no(text) is None and (len(text) > 2 or text.isdigit())


def segmentation(text: str, row: Row, *, strict: bool) -> list[str | _Piece]:
    """The text as fixed parts and cells, leaving as few letters fixed as it can.

    `strict` takes only pieces that are telling and do not cut a word.
    """
    pieces = _pieces(text, row) if len(text) <= _LONGEST_JOINED else {}
    best: dict[int, tuple[tuple[int, int], list[str | _Piece]]] = {len(text): ((0, 0), [])}
    for at in range(len(text) - 1, -1, -1):
        (fixed, cost), rest = best[at + 1]
        best[at] = (fixed + text[at].isalnum(), cost), [text[at], *rest] if pieces else []
        for piece in pieces.get(at, ()):
            if strict and (
                _cuts_a_word(text, at)
                or _cuts_a_word(text, piece.end)
                or not _is_telling(text[at : piece.end], piece)
            ):
                continue
            (fixed, cost), rest = best[piece.end]
            best[at] = min(
                best[at], ((fixed, cost + 1 + piece.ways[0].cost), [piece, *rest]), key=lambda way: way[0]
            )
    return best[0][1] if pieces else [text]


def joined(text: str, row: Row) -> Iterator[Explanation]:
    parts = segmentation(text, row, strict=False)
    if any(isinstance(part, str) and any(map(str.isalnum, part)) for part in parts):
        parts = segmentation(text, row, strict=True)
    pieces = [part for part in parts if isinstance(part, _Piece)]
    if len(parts) < 2 or not pieces:
        return
    fixed_words = any(isinstance(part, str) and part.isalnum() for part in parts)
    for ways in itertools.islice(itertools.product(*(piece.ways for piece in pieces)), _MOST_RIVALS):
        chosen = iter(ways)
        template = "".join(
            literal(part) if isinstance(part, str) else next(chosen).template for part in parts
        )
        columns = tuple(column for way in ways for column in way.columns)
        cost = max(CODE if fixed_words else JOINED, *(way.cost for way in ways))
        yield Explanation(template, cost, columns, next((way.order for way in ways if way.order), None))


def of_today(text: str, today: datetime) -> Iterator[Explanation]:
    day = today.replace(hour=0, minute=0, second=0, microsecond=0)
    for found in {text, *_DATE_INSIDE.findall(text)}:
        for pattern in date_patterns(day, found):
            if "d" in pattern and "y" in pattern:
                before, _, after = text.partition(found)
                yield Explanation(
                    literal(before) + _slot(TODAY, Filter("date", pattern)) + literal(after), OF_TODAY
                )


def template_of(text: str, row: Row) -> str:
    """The text with the cells in it replaced by their names. Where several fit, any one will do."""
    if whole := next((way for way in from_one_cell(text, row) if way.cost == WHOLE), None):
        return whole.template
    parts = segmentation(text, row, strict=True)
    return "".join(literal(part) if isinstance(part, str) else part.ways[0].template for part in parts)
