"""What every file format is read into: rows of text, before anyone knows which row is the header."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from showonce.documents.limits import check_count
from showonce.values.conventions import DateOrder, DecimalMark

Kind = DateOrder | DecimalMark | Literal["unknown"]
"""The convention that a cell is known to follow. It is "unknown" for a date or number stored as text."""

Wanted = Callable[[str, bool], bool]
"""Whether to read the cells of a worksheet, given its name and whether it is visible."""

_Convention = TypeVar("_Convention", DateOrder, DecimalMark)
# A separator between digits. Searching for the separator first is the quicker way.
_MAY_FOLLOW_A_CONVENTION = re.compile(r"[-/.,](?<=\d.)\d")
# Few enough rows to be still in the processor's cache, and enough values for the days of fifty years.
_SHARED_AT_ONCE, _MOST_SHARED = 256, 20_000


@dataclass
class Grid:
    """One worksheet, or one file that has none. Columns count from 0, and lines from 1."""

    source: str
    """The file's name, for messages."""
    worksheet: str = ""
    visible: bool = True
    layout: Literal["worksheet", "separated", "records"] = "worksheet"
    """Separated text can have cells out of place. Records start with their header and hold only data."""
    rows: list[tuple[str, ...]] = field(default_factory=list)
    """The rows that hold something. They may differ in length."""
    lines: list[int] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    """The column, first line and last line of each merged cell."""
    uncomputed: str | None = None
    """The first formula that was saved without its result, such as "C2"."""
    kinds: dict[tuple[int, Kind], int] = field(default_factory=dict)
    """The last line on which a column has a kind of cell, so that a title's kind can be told apart."""
    _cells: int = 0
    _values: dict[int, dict[str, str] | None] = field(default_factory=dict, repr=False, compare=False)
    """By column, the cells so far; None once they have proved too various to be worth sharing."""

    @property
    def name(self) -> str:
        return f'{self.source} (worksheet "{self.worksheet}")' if self.worksheet else self.source

    def add(self, line: int, cells: Sequence[str]) -> None:
        row = tuple(map(str.strip, cells))
        if any(row):
            self.rows.append(row)
            self.lines.append(line)
            self._cells += len(row)
            check_count(self.source, count := len(self.rows), self._cells)
            if not count % _SHARED_AT_ONCE:
                self._share_equal_cells()

    def _share_equal_cells(self) -> None:
        """Keep one copy of a country or a date, however many of the latest rows have it."""
        latest = self.rows[-_SHARED_AT_ONCE:]
        if len(set(map(len, latest))) > 1:
            return
        columns: list[Sequence[str]] = list(zip(*latest, strict=True))
        for at, cells in enumerate(columns):
            if (values := self._values.setdefault(at, {})) is not None:
                columns[at] = list(map(values.setdefault, cells, cells))
                self._values[at] = values if len(values) < _MOST_SHARED else None
        self.rows[-_SHARED_AT_ONCE:] = zip(*columns, strict=True)

    def note_text(self, line: int, column: int, text: str) -> str:
        """Take note of a cell that is stored as text, and return it with plain line breaks."""
        if _MAY_FOLLOW_A_CONVENTION.search(text):
            self.kinds[column, "unknown"] = line
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def admits(self, line: int, column: int, order: DateOrder | None) -> bool:
        """Take note of a date, unless its column already has the other order; then ISO must be used."""
        if order is None:
            return True
        if (column, "month first" if order == "day first" else "day first") in self.kinds:
            return False
        self.kinds[column, order] = line
        return True

    def note_uncomputed(self, line: int, column: int) -> None:
        self.uncomputed = self.uncomputed or f"{column_letters(column)}{line}"

    def proven(self, column: int, options: Sequence[_Convention], *, below: int) -> _Convention | None:
        """The one convention that a column's typed cells follow, if no text cell could follow another."""
        found = [option for option in options if self.kinds.get((column, option), 0) > below]
        return found[0] if len(found) == 1 and self.kinds.get((column, "unknown"), 0) <= below else None


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
