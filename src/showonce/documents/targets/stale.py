"""Dropping the saved results of the formulas that new cells change.

Excel can be told to work everything out when it opens a file. LibreOffice trusts a saved result, so a total
would go on showing the sum without the new rows.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from showonce.documents.targets.cells import Cells
from showonce.documents.targets.workbook import Workbook
from showonce.documents.xlsx import column_number

_LAST_LINE, _LAST_COLUMN = 1_048_576, 16_383
_REFERENCE = re.compile(
    r"(?<![\w.])(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?"
    r"(?:(?P<c1>[A-Z]{1,3})(?P<r1>\d+)(?::(?P<c2>[A-Z]{1,3})(?P<r2>\d+))?"
    r"|(?P<left>[A-Z]{1,3}):(?P<right>[A-Z]{1,3})|(?P<top>\d+):(?P<bottom>\d+))(?![\w(])"
)
_UNFORESEEABLE = re.compile(r"\b(?:INDIRECT|OFFSET)\(|\w\[(?!\[#This Row\]|@)", re.IGNORECASE)


class Area(NamedTuple):
    worksheet: str
    top: int
    bottom: int
    left: int
    right: int

    def meets(self, other: "Area") -> bool:
        lines = self.top <= other.bottom and other.top <= self.bottom
        columns = self.left <= other.right and other.left <= self.right
        return lines and columns and self.worksheet.casefold() == other.worksheet.casefold()


def areas_in(formula: str, worksheet: str) -> Iterator[Area]:
    for found in _REFERENCE.finditer(re.sub(r'"[^"]*"|\$', "", formula)):
        sheet = (found["sheet"] or worksheet).strip("'").replace("''", "'")
        top = found["r1"] or found["top"]
        left = found["c1"] or found["left"]
        lines = (int(top), int(found["r2"] or found["bottom"] or top)) if top else (1, _LAST_LINE)
        right = found["c2"] or found["right"] or left
        columns = (column_number(left), column_number(right)) if left else (0, _LAST_COLUMN)
        yield Area(sheet, *lines, *columns)


def stale_cells(book: Workbook, sheets: dict[str, Cells], added: Area) -> dict[str, set[tuple[int, int]]]:
    """By worksheet, the line and column of each formula that reads the new cells, however indirectly."""
    names = {one.get("name", "").upper(): one.text or "" for one in book.root.iterfind("{*}definedNames/*")}

    def spelled_out(formula: str) -> str:
        return (
            re.sub(r"[\w.\\]+", lambda word: names.get(word[0].upper(), word[0]), formula)
            if names
            else formula
        )

    waiting = {
        (worksheet, line, column): (list(areas_in(text, worksheet)), _UNFORESEEABLE.search(text))
        for worksheet, cells in sheets.items()
        for line, row in cells.items()
        for column, cell in row.items()
        if cell.formula and (text := spelled_out(cell.formula))
    }
    stale: dict[str, set[tuple[int, int]]] = {}
    # One area a column keeps this linear. A formula too many only loses its saved result.
    changed = {(added.worksheet, -1): added}
    while True:
        areas = list(changed.values())
        hit = [
            place
            for place, (read, unforeseeable) in waiting.items()
            if unforeseeable or any(area.meets(other) for area in read for other in areas)
        ]
        if not hit:
            return stale
        for worksheet, line, column in hit:
            del waiting[worksheet, line, column]
            stale.setdefault(worksheet, set()).add((line, column))
            old = changed.get((worksheet, column), Area(worksheet, line, line, column, column))
            changed[worksheet, column] = old._replace(top=min(old.top, line), bottom=max(old.bottom, line))
