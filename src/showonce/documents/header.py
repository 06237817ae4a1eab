"""Finding the header among a sheet's first rows, and naming the columns after it."""

import re
from collections.abc import Collection, Sequence
from statistics import median_high

from showonce.documents.grid import Grid, column_letters
from showonce.documents.sheet import column_key
from showonce.values.text import squash

# Reports put a few lines above the header, and bank statements a few dozen.
SEARCHED_ROWS = 50

_LETTER = re.compile(r"[^\W\d_]")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def find_header(grid: Grid, expected: Collection[str]) -> int:
    """The index of the row with the most expected names, or else of the first row that is no title."""
    rows, lines = grid.rows[:SEARCHED_ROWS], grid.lines[:SEARCHED_ROWS]
    known = [count_expected(row, expected) for row in rows]
    best = [index for index, count in enumerate(known) if count == max(known)]
    return next((index for index in best if not _is_title(rows[index:], lines[index:])), best[0])


def count_expected(row: Sequence[str], expected: Collection[str]) -> int:
    return len(set(map(column_key, expected)) & set(map(column_key, filter(None, row)))) if expected else 0


def has_words(row: Sequence[str]) -> bool:
    """Whether a row could be a header at all: some cell has a letter, and none is an e-mail address."""
    return any(map(_LETTER.search, row)) and not any(map(_EMAIL.fullmatch, row))


def _is_title(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> bool:
    """Whether the first of these rows stands above the header, as a title or "Printed: 5 May" does."""
    if len(rows) == 1:
        return False
    first = next(filter(None, rows[0]))
    filled, *below = [sum(map(bool, row)) for row in rows]
    usual = median_high(below)
    if filled == 1:
        stands_apart = lines[1] > lines[0] + 1
        return usual > 1 or (stands_apart and (below[0] > 1 or len(first.split()) > 2))
    if first.startswith("# ") and not first[2:].lower().startswith("of "):
        return rows[1][0].startswith("#") or filled != usual
    # With several cells it takes a better header below, before any row of data.
    for index, count in enumerate(below, 1):
        if count < max(filled, usual):
            continue
        gap = lines[index] > lines[0] + index
        if _is_all_names(rows[index]) and (count > filled or gap):
            shares_a_merged_cell = any(a and a == b for a, b in zip(rows[0], rows[index], strict=False))
            is_narrow = 2 * filled <= count or (count > filled and (gap or shares_a_merged_cell))
            return is_narrow or not _is_all_names(rows[0])
        if count > filled or _is_all_names(rows[0]) or _is_all_names(rows[index]):
            return 2 * filled < count and gap
    return False


def _is_all_names(row: Sequence[str]) -> bool:
    cells = list(filter(None, row))
    is_label_and_value = cells[0].endswith(":") and not cells[-1].endswith(":")
    return all(map(_LETTER.search, cells)) and has_words(cells) and not is_label_and_value


def name_columns(header: Sequence[str], kept: Sequence[int]) -> list[str]:
    """A distinct name for each kept column: "Column C" for a blank, and "Phone (2)" for a second "Phone"."""
    written = [squash(re.sub("[\ufeff\u200b]", "", header[column])) for column in kept]
    reserved = set(written)
    names: dict[str, None] = {}
    for column, text in zip(kept, written, strict=True):
        name = base = text or f"Column {column_letters(column)}"
        copy = 1
        while name in names or (name != text and name in reserved):
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)
