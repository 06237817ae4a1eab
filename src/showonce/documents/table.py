"""From a grid to a sheet: which row is the header, which rows are data, and which columns count."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import compress
from typing import Literal

from showonce.documents.grid import Grid
from showonce.documents.header import count_expected, find_header, has_words, name_columns
from showonce.documents.limits import check_count
from showonce.documents.sheet import Sheet, column_key
from showonce.documents.totals import find_totals
from showonce.errors import Ask, BadInput, Question
from showonce.values.conventions import DateOrder, DecimalMark

Choice = Literal["include", "skip"]

_ORDERS: tuple[DateOrder, ...] = ("day first", "month first")
_MARKS: tuple[DecimalMark, ...] = ("point", "comma")


def make_sheet(
    grid: Grid, *, expected: Collection[str], ask: Ask, hidden_rows: Choice | None, totals_row: Choice | None
) -> Sheet:
    """Uses the grid up: its rows become the sheet's, so that a large table is not held twice."""
    if grid.uncomputed:
        raise BadInput(
            f"{grid.name}: the formula in cell {grid.uncomputed} was saved without its result. "
            "Open the file in Excel or LibreOffice and save it again."
        )
    if not grid.rows:
        raise BadInput(f"{grid.name} is empty. Give a sheet with a header and at least one row under it.")
    _fill_merged_cells(grid)
    header, header_line = _take_header(grid, expected)
    if grid.layout != "records":
        _drop_repeated_headers(grid, header)
    if grid.layout == "separated":
        _refuse_shifted_cells(grid, len(header))
    header = _square(grid, header)
    if grid.layout != "records":
        _settle_totals(grid, ask, totals_row)
        _settle_hidden_rows(grid, ask, hidden_rows)
    if not grid.rows:
        raise BadInput(f"{grid.name} has a header but no rows to use. Add at least one row under the header.")

    kept = [n for n, name in enumerate(header) if name or any(row[n] for row in grid.rows)]
    if len(kept) < len(header):
        for index, row in enumerate(grid.rows):
            grid.rows[index] = tuple(map(row.__getitem__, kept))
    sheet = Sheet(name_columns(header, kept), grid.rows, grid.lines)
    for column, name in zip(kept, sheet.columns, strict=True):
        if order := grid.proven(column, _ORDERS, below=header_line):
            sheet.date_orders[name] = order
        if mark := grid.proven(column, _MARKS, below=header_line):
            sheet.decimal_marks[name] = mark
    return sheet


def _fill_merged_cells(grid: Grid) -> None:
    """A cell that spans several rows belongs to each of them, though only the first stores it."""
    for column, first, last in grid.merges:
        top, end = bisect_left(grid.lines, first), bisect_right(grid.lines, last)
        if top < end and grid.lines[top] == first and (cell := grid.rows[top][column : column + 1]):
            for index in range(top + 1, end):
                row = grid.rows[index]
                grid.rows[index] = row[:column] + ("",) * (column - len(row)) + cell + row[column + 1 :]


def _take_header(grid: Grid, expected: Collection[str]) -> tuple[tuple[str, ...], int]:
    start = 0 if grid.layout == "records" else find_header(grid, expected)
    header, line = grid.rows[start], grid.lines[start]
    if grid.layout != "records" and not has_words(header) and not count_expected(header, expected):
        raise BadInput(
            f"{grid.name}: row {line} ({_preview(header)}) looks like data, not like a header. "
            "Add a row above it that names each column."
        )
    del grid.rows[: start + 1], grid.lines[: start + 1]
    return header, line


def _drop_repeated_headers(grid: Grid, header: Sequence[str]) -> None:
    """Files joined end to end, and reports cut into pages, have the header more than once."""
    keys = {column: column_key(name) for column, name in enumerate(header) if name}
    starts = {name.casefold() for name in header if name}
    repeats = []
    for index, row in enumerate(grid.rows):
        if (row[0] or next(filter(None, row))).lstrip("\ufeff").strip('"').casefold() not in starts:
            continue
        found = {column: column_key(cell).strip('"') for column, cell in enumerate(row) if cell}
        if found == keys:
            repeats.append(index)
        elif sorted(found.values()) == sorted(keys.values()):
            raise BadInput(
                f"{grid.name}: row {grid.lines[index]} repeats the header with the columns in other places. "
                "Put the rows under it in the first header's order, or in a sheet of their own."
            )
    _drop(grid, repeats)


def _refuse_shifted_cells(grid: Grid, width: int) -> None:
    """An unquoted separator pushes the rest of its row to the right, even when the last cell is empty."""
    lengths = Counter(map(len, grid.rows))
    if max(lengths, default=0) <= width:
        return
    # Some exporters end every row but the header with a separator.
    allowed = max(width, min(lengths, key=lambda length: (-lengths[length], length)))
    for line, row in zip(grid.lines, grid.rows, strict=True):
        if len(row) > allowed or any(row[width:]):
            raise BadInput(
                f"{grid.name}: row {line} ({_preview(row)}) has {len(row)} cells, but the header {width}. "
                'Put quotes (") around any cell that holds the separator, or name the extra column.'
            )


def _square(grid: Grid, header: tuple[str, ...]) -> tuple[str, ...]:
    widths = set(map(len, grid.rows))
    width = max({len(header), *widths})
    check_count(grid.source, len(grid.rows), len(grid.rows) * width)
    for index, row in enumerate(grid.rows if widths != {width} else ()):
        if len(row) < width:
            grid.rows[index] = row + ("",) * (width - len(row))
    return header + ("",) * (width - len(header))


def _settle_totals(grid: Grid, ask: Ask, choice: Choice | None) -> None:
    if choice != "include" and grid.rows and (totals := find_totals(grid.rows, grid.lines)):
        one = len(totals) == 1
        text = (
            f"{grid.name}: {_list_rows(grid, totals)} ({_preview(grid.rows[totals[0]])}) "
            f"{'looks like a total or a note' if one else 'look like totals or notes'}, not like data."
        )
        if (choice or ask(_include_or_skip(text, "--totals-row", one=one))) == "skip":
            _drop(grid, totals)


def _settle_hidden_rows(grid: Grid, ask: Ask, choice: Choice | None) -> None:
    if grid.hidden and (hidden := [index for index, line in enumerate(grid.lines) if line in grid.hidden]):
        one = len(hidden) == 1
        verb = "is" if one else "are"
        text = f"{grid.name}: {_list_rows(grid, hidden)} {verb} hidden, by a filter or by hand."
        if (choice or ask(_include_or_skip(text, "--hidden-rows", one=one))) == "skip":
            _drop(grid, hidden)


def _include_or_skip(text: str, option: str, *, one: bool) -> Question:
    them = "it" if one else "them"
    choices = {"skip": f"Leave {them} out", "include": f"Use {them} like any other row"}
    return Question(text, choices, f"Pass {option} include or {option} skip.")


def _drop(grid: Grid, indexes: Collection[int]) -> None:
    if not indexes:
        return
    keep = [True] * len(grid.rows)
    for index in indexes:
        keep[index] = False
    grid.rows, grid.lines = list(compress(grid.rows, keep)), list(compress(grid.lines, keep))


def _list_rows(grid: Grid, indexes: Sequence[int]) -> str:
    *others, last = [str(grid.lines[index]) for index in indexes[:4]]
    if len(indexes) > 4:
        last = f"{len(indexes) - 3:,} more"
    return f"rows {', '.join(others)} and {last}" if others else f"row {last}"


def _preview(row: Sequence[str]) -> str:
    text = " | ".join(filter(None, row)).replace("\n", " ")
    return text if len(text) <= 60 else text[:59] + "…"
