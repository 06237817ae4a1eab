"""Where a table stands in a sheet: its header, its columns, and the line on which new rows begin."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from showonce.documents.grid import Grid, column_letters
from showonce.documents.header import SEARCHED_ROWS, count_expected, find_header, has_words, name_columns
from showonce.documents.sheet import Sheet
from showonce.documents.targets.cells import Cells, Stored
from showonce.documents.totals import find_totals
from showonce.errors import BadInput

_SUMS_UP = re.compile(
    r"\b(?:SUM|SUBTOTAL|AVERAGE|COUNTA?|MIN|MAX)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?(\d+)\)"
)


def texts(row: dict[int, Stored], width: int = 0) -> tuple[str, ...]:
    return tuple([row[at].text if at in row else "" for at in range(width or max(row, default=-1) + 1)])


@dataclass
class Layout:
    cells: Cells
    header: int
    """Its line, or 0 if there is none."""
    columns: dict[str, int]

    @classmethod
    def of(cls, cells: Cells, *, expected: Collection[str] = (), first_row: int | None = None) -> "Layout":
        """`first_row` is a line that is known to be data."""
        grid = Grid("")
        for line in sorted(cells):
            if len(grid.rows) < SEARCHED_ROWS and line <= (first_row or line):
                grid.add(line, texts(cells[line]))
        at = find_header(grid, expected) if grid.rows else None
        names: Sequence[str] = () if at is None else grid.rows[at]
        line = 0 if at is None else grid.lines[at]
        is_header = count_expected(names, expected) if expected else has_words(names)
        if line == first_row or not is_header:
            names, line = (), 0
        width = max((max(row, default=0) for row in cells.values()), default=0) + 1
        named = name_columns([*names, *[""] * width], range(width))
        return cls(cells, line, dict(zip(named, range(width), strict=True)))

    def places(self, names: Collection[str], sheet_name: str) -> dict[str, int]:
        """The column of each name. One without a header goes by its letter."""
        header = Sheet(list(self.columns), [], [])
        by_letter = {f"Column {column_letters(at)}": at for at in range(len(self.columns) + 100)}
        found = {}
        for name in names:
            if (column := header.column_named(name)) is None and name not in by_letter:
                has = ", ".join(one for one in self.columns if one not in by_letter)
                raise BadInput(
                    f'{sheet_name} has no column "{name}"{f" among {has}" if has else ""}. '
                    "Add that header, or name the sheet that the example was shown in."
                )
            found[name] = by_letter[name] if column is None else self.columns[column]
        return found

    def data_lines(self, columns: Collection[int]) -> list[int]:
        """The lines with something entered in these columns, without the totals and notes under them."""
        lines = [
            line
            for line, row in sorted(self.cells.items())
            if line > self.header and any(row[at].is_entered for at in columns if at in row)
        ]
        rows = [texts(self.cells[line], len(self.columns)) for line in lines]
        footers = {lines[index] for index in find_totals(rows, lines) if index} if rows else set()
        while lines and (lines[-1] in footers or self._sums_up(lines[-1])):
            lines.pop()
        return lines

    def _sums_up(self, line: int) -> bool:
        sums = ((at, _SUMS_UP.search(cell.formula or "")) for at, cell in self.cells[line].items())
        return any(found and found[1] == column_letters(at) and int(found[2]) < line for at, found in sums)
