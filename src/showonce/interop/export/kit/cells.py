"""A row, and what steps make of its cells."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from string import Formatter
from typing import Any

from showonce.interop.export.kit.session import Failed, Halted, Parked
from showonce.values.conventions import Ambiguous
from showonce.values.dates import format_date, parse_date, parse_time, settle_date_order
from showonce.values.lists import elements_of
from showonce.values.numbers import format_number, parse_number, settle_decimal_mark
from showonce.values.text import fold
from showonce.values.truth import contradicts


class Row:
    """row["Name"] is a cell, or a value that was picked earlier. An unknown name is empty."""

    def __init__(self, cells: Mapping[str, str], line: int = 0, folder: Path = Path()) -> None:
        self.cells = {"today": date.today().isoformat(), **cells}
        self.line, self.folder = line, folder
        self.original: dict[str, str] = {}
        """All its cells, under the sheet's own headings."""
        self.conventions: dict[tuple[str, str], Any] = {}
        self.picked: dict[str, str] = {}
        self.records: list[dict[str, str]] = []
        """What was picked in loops."""
        self.problems: list[str] = []
        self.failures = 0

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")

    def results(self) -> list[dict[str, str]]:
        return [self.picked | record for record in self.records or ([{}] if self.picked else [])]


def elements(row: Row, column: str) -> Iterator[int]:
    """Count through the array in a cell, from 0. Meanwhile row["Lines.Item"] is a part of the element."""
    outer = row.cells
    for number, element in enumerate(elements_of(column, row[column])):
        row.cells = {**outer, **element, f"{column}.#": str(number + 1)}
        yield number
    row.cells = outer


def park_if_filled(row: Row, *columns: str) -> None:
    """These columns were empty in every shown row, so no step enters them."""
    if filled := [name for name in columns if row[name]]:
        raise Parked(f"No step says what to do with this row's {', '.join(filled)}.")


def park_unless(row: Row, column: str, shown: str) -> None:
    """Every shown row said this, so no step tells it from anything else."""
    if contradicts(row[column], shown):
        raise Parked(f"No step says what to do with this row's {column}.")


def park_if_other_keys(row: Row, column: str, *known: str) -> None:
    parts = (pair for element in elements_of(column, row[column]) for pair in element.items())
    if others := {name for name, cell in parts if cell not in ("", "[]") and name not in (column, *known)}:
        raise Parked(f"No step says what to do with this row's {', '.join(sorted(others))}.")


def join(pattern: str, *cells: str) -> str:
    """Put the cells in for each {}. An empty one takes its punctuation away; all empty give nothing."""
    parts: list[tuple[str, bool]] = []
    values = iter(cells)
    for text, slot, _, _ in Formatter().parse(pattern):
        if parts and not parts[-1][1]:
            text = parts.pop()[0] + text
        parts += [(text, False)] * bool(text) + ([] if slot is None else [(next(values), True)])
    joints = {
        at for at in range(1, len(parts) - 1) if not parts[at][1] and not re.search(r"[^\W_]", parts[at][0])
    }
    dropped: set[int] = set()
    for at in [at for at, (text, is_cell) in enumerate(parts) if is_cell and not text]:
        dropped.add(next((near for near in (at + 1, at - 1) if near in joints - dropped), at))
    return "".join(text for at, (text, _) in enumerate(parts) if at not in dropped).strip() * any(cells)


def coded(cell: str, codes: Mapping[str, str]) -> str:
    """What to enter for a cell such as F."""
    known = {fold(meant): cell for meant in codes.values()} | {fold(code): codes[code] for code in codes}
    if cell and fold(cell) not in known:
        raise Parked(f'Nothing says what "{cell}" means here. Add it to the codes in this script.')
    return cell and known[fold(cell)]


def agreed(*values: str) -> str:
    """Each of these fitted every shown row. Keep the right one, and this check can go."""
    if len(set(values)) > 1:
        raise Parked(f"The value could be {' or '.join(map(repr, values))}. Keep one in this script.")
    return values[0]


def title_case(text: str) -> str:
    return re.sub(r"[^\W\d_]+(?:['’][^\W\d_](?!\w))?", lambda word: word[0].capitalize(), text)


def words(text: str, start: int | None, stop: int | None) -> str:
    return " ".join(text.split()[start:stop]).rstrip(",;")


def parts_by(text: str, separator: str, start: int | None, stop: int | None) -> str:
    parts = text.split(separator)[start:stop]
    if text and (separator not in text or not parts):
        raise Parked(f'"{separator}" does not divide "{text}" as it did the shown cell.')
    return separator.join(parts).strip()


def run_of(text: str, start: int | None, stop: int | None) -> str:
    """One run of digits or of letters."""
    runs: list[str] = re.findall(r"\d+|[^\W\d_]+", text)[start:stop]
    if text and not runs:
        raise Parked(f'"{text}" has fewer parts than the shown cell.')
    return text and runs[0]


def ordinal(text: str) -> str:
    if text and not text.isdecimal():
        raise Failed(f'"{text}" is not a whole number. Correct the cell.')
    return text and text + (
        "th" if text[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(text[-1], "th")
    )


def settle_column(
    rows: list[Row], column: str, kind: str, prove: Callable[[Iterable[str]], str | None], usual: str | None
) -> None:
    """Decide once how a column writes its dates or numbers. 01/02/2024 and 1,234 are never guessed."""
    array = column.partition(".")[0]
    cells = [row[column] for row in rows]
    cells += [
        part.get(column, "") for row in rows if array != column for part in elements_of(array, row[array])
    ]
    try:
        way = prove(cells) or usual
    except Ambiguous as doubt:
        if doubt.contradictory or not usual:
            advice = "" if doubt.contradictory else f" Say it with --{kind}."
            raise Halted(f"In the column {column}, {doubt}{advice}") from None
        way = usual
    for row in rows:
        row.conventions[column, kind] = way


def settle_dates(rows: list[Row], column: str, usual: str | None) -> None:
    settle_column(rows, column, "dates", settle_date_order, usual)


def settle_numbers(rows: list[Row], column: str, usual: str | None) -> None:
    settle_column(rows, column, "decimal", settle_decimal_mark, usual)


def as_date(row: Row, column: str, pattern: str, text: str | None = None) -> str:
    """The cell, or a `text` made from it, in a CLDR pattern such as "d MMMM yyyy"."""
    if not (text := row[column] if text is None else text):
        return ""
    has_day = re.search(r"[yMdE]", re.sub(r"'[^']*'", "", pattern))
    when = parse_date(text, row.conventions.get((column, "dates"))) or (None if has_day else parse_time(text))
    if when is None:
        raise Failed(f'{column} is "{text}", which is not a valid date. Correct the cell.')
    return format_date(when, pattern)


def as_number(row: Row, column: str, sample: str, text: str | None = None) -> str:
    """The cell, or a `text` made from it, written like a sample such as "1,234.50"."""
    if not (text := row[column] if text is None else text):
        return ""
    if (number := parse_number(text, row.conventions.get((column, "decimal")))) is None:
        raise Failed(f'{column} is "{text}", which is not a valid number. Correct the cell.')
    return format_number(number, sample)
