"""Spotting rows that are about a table more than part of it: totals, units and closing notes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice

from showonce.values.conventions import DecimalMark
from showonce.values.numbers import parse_number

_WORD = (
    r"(?:grand |sub[- ]?|sous-)?total(?:s|e|es|t)?|sum|summe|gesamt(?:summe|betrag|ergebnis)?|zwischensumme"
    r"|insgesamt|ergebnis|somme|suma|summa|(?:sub|eind)?totaal|razem|yhteensä|celkem|i alt"
)
# The letters with which those words begin. Looking at that first halves the time for a large sheet.
_INITIAL = "[cegirstyz]"
# "Total", "Total due:" or "Total (3 orders)", but not "Total Wine".
_LABEL = re.compile(
    rf"(?={_INITIAL})(?:{_WORD})"
    r"(?: (?:amount|due|sales|general|général|ht|ttc|(?:for|of) .+))?(?: ?[:(].*|\.)?",
    re.IGNORECASE,
)
_MENTION = re.compile(rf"\b(?:{_WORD})\b", re.IGNORECASE)
_HAS_WORD = re.compile(r"[^\W\d_]{4}")
# Totals, averages and notes under a table seldom take more rows than this.
_FOOTER_ROWS = 5
_MARKS: tuple[DecimalMark, ...] = ("point", "comma")

Row = tuple[str, ...]


def find_totals(rows: Sequence[Row], lines: Sequence[int]) -> list[int]:
    """The indexes of the rows that look like totals, subtotals, closing notes or units."""
    end = len(rows)
    footer = range(max(1, end - _FOOTER_ROWS), end)
    notes = next((index for index in footer if _are_notes(rows, lines, index)), end)
    suspects = (
        index
        for index, row in enumerate(islice(rows, 1, notes), 1)
        if not (first := row[0]) or first[-6:] == " Total" or _LABEL.fullmatch(first)
    )
    found = {index for index in suspects if _is_labelled(rows, index, last=index == notes - 1)}
    if notes - 1 not in found and _is_unlabelled_sum(rows, notes - 1):
        found.add(notes - 1)
    if end > 1 and _is_units(rows[0], rows[1]):
        found.add(0)
    return [*sorted(found), *range(notes, end)]


def _is_labelled(rows: Sequence[Row], index: int, *, last: bool) -> bool:
    row = rows[index]
    label = next(filter(None, row))
    # Excel's Subtotal command writes "North Total", and leaves the other text columns empty.
    is_subtotal = label.endswith(" Total") and _filled(row) < _filled(rows[index - 1])
    if not is_subtotal and not _LABEL.fullmatch(label):
        return False
    return (last and not is_subtotal) or not any(_HAS_WORD.search(cell) for cell in row if cell != label)


def _is_unlabelled_sum(rows: Sequence[Row], index: int) -> bool:
    """Whether a row lacks what all the others have, names nobody, and adds up one of their columns."""
    row = rows[index]
    numbers = [column for column, cell in enumerate(row) if any(parse_number(cell, m) for m in _MARKS)]
    words = [cell for column, cell in enumerate(row) if column not in numbers and cell.strip("-0.,")]
    if index < 2 or not all(map(_MENTION.search, words)):
        return False
    above = rows[:index]
    if not any(not cell and all(other[column] for other in above) for column, cell in enumerate(row)):
        return False
    return any(_adds_up([other[n] for other in above], row[n], mark) for n in numbers for mark in _MARKS)


def _adds_up(cells: Sequence[str], total: str, mark: DecimalMark) -> bool:
    claimed = parse_number(total, mark)
    if claimed is None:
        return False
    # Each cell is shown rounded, while the total was made from the exact values.
    slack = Decimal("0.005") * len(cells) if claimed % 1 else 0
    return abs(sum(parse_number(cell, mark) or Decimal(0) for cell in cells) - claimed) <= slack


def _are_notes(rows: Sequence[Row], lines: Sequence[int], start: int) -> bool:
    """Whether the rows from here on are lone remarks, such as "Printed on 5 May", under a fuller table."""
    if any(_filled(row) > 1 for row in rows[start:]):
        return False
    set_off = lines[start] > lines[start - 1] + 1
    is_remark = re.match(r"[#*(`]|(?:printed|generated|exported|source|end of)\b", "".join(rows[start]), re.I)
    return bool(set_off or is_remark) and all(_filled(row) > 1 for row in rows[:start])


def _is_units(row: Row, below: Row) -> bool:
    """Whether a row holds only words such as "$" or "(kg)", each above a number."""
    return all(
        not re.search(r"\d", cell) and any(parse_number(other, mark) is not None for mark in _MARKS)
        for cell, other in zip(row, below, strict=True)
        if cell
    )


def _filled(row: Row) -> int:
    return len(row) - row.count("")
