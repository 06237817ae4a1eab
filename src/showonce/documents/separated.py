"""CSV and its relatives: text whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import islice
from math import inf

from showonce.documents.formula_guard import unguard
from showonce.documents.grid import Grid
from showonce.documents.header import SEARCHED_ROWS, count_expected, find_header, has_words
from showonce.errors import BadInput

# On a tie the earlier wins: cells hold commas far more often than tabs.
_SEPARATORS = "\t;|,"
# For a file of one column. The csv module needs some separator, and text with this one was refused.
_NO_SEPARATOR = "\0"
# Having to call the first row a title counts against a separator, but less than a row that does not fit.
_TITLE_COST = 0.5
DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")


def read_separated(text: str, name: str, expected: Collection[str]) -> Grid:
    """Rows are numbered as a spreadsheet shows them: a cell with line breaks is still one row."""
    if declared := DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = choose_separator(text, expected)
    grid = Grid(name, layout="separated")
    # Two searches that each begin with one fixed character are many times faster than one for both.
    guarded = bool(re.search(r"'\s*[-=+@]", text) or ("=" in text and '="' in text))
    line = 0
    try:
        for line, cells in enumerate(_split(text, separator, strict=True), 1):
            grid.add(line, _unguarded(cells) if guarded else cells)
    except csv.Error as error:
        raise BadInput(f"{name}, row {line + 1}: {_explain(error)}") from error
    return grid


def _unguarded(cells: list[str]) -> list[str]:
    whole = "".join(cells)
    return list(map(unguard, cells)) if "'" in whole or "=" in whole else cells


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    # StringIO would copy the text at four bytes a character, and splitlines() also breaks at form feeds.
    lines = map(re.Match.group, _LINE.finditer(text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _explain(error: csv.Error) -> str:
    if "field limit" in str(error):
        return (
            f"a cell runs on past the limit of {csv.field_size_limit():,} characters. "
            'Close its quote (") if that is open, or shorten the cell.'
        )
    return (
        'a cell opens with a quote (") that is not closed at the end of the cell. '
        'Close it there, and write any quote inside the cell twice ("").'
    )


def choose_separator(text: str, expected: Collection[str]) -> str:
    return max((*_SEPARATORS, _NO_SEPARATOR), key=lambda separator: _fit(text, separator, expected))


def _fit(text: str, separator: str, expected: Collection[str]) -> tuple[int, float, int]:
    """How well a separator does: expected names in the header, few rows out of shape, and its width."""
    top = Grid("")
    try:
        for line, cells in enumerate(islice(_split(text, separator, strict=False), 2 * SEARCHED_ROWS), 1):
            top.add(line, cells)
    except csv.Error:
        # The rows so far are enough to judge by, and the full reading reports the fault.
        if not top.rows:
            return (0, -inf, 0)
    if not top.rows:
        return (0, 0, 0)  # Nothing but this separator: an empty sheet.
    start = find_header(top, expected)
    header = top.rows[start]
    known = count_expected(header, expected)
    if separator == _NO_SEPARATOR:
        return (known, -inf, 1)
    # Under a lone name, "Smith, John" or "1,5" is the first cell of a list, not a header under a title.
    under_lone_name = top.lines[: start + 1] == [1, 2] and len(top.rows[0]) == 1 and not known
    is_prose = separator == "," and (", " in text.split("\n", 2)[1] if under_lone_name else False)
    if len(header) == 1 or is_prose or (under_lone_name and not has_words(header)):
        return (known, -inf, 0)
    misfits = sum(len(row) == 1 or any(row[len(header) :]) for row in top.rows[start:])
    return (known, -misfits - (_TITLE_COST if start else 0), len(header))
