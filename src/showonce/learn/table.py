"""What the teaching sheet as a whole says about its columns."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz

from showonce.learn.explanations import Row
from showonce.values.conventions import Ambiguous, DateOrder, DecimalMark
from showonce.values.dates import settle_date_order
from showonce.values.lists import as_array
from showonce.values.numbers import settle_decimal_mark
from showonce.values.text import fold, split_camel_case
from showonce.values.truth import as_yes_no

# Enough to judge a column by, while learning stays instant on a large sheet.
_SAMPLE = 1000
_MOST_KINDS = 8
_FILLERS = {"the", "a", "of", "to", "is", "my", "your", "i", "in", "for", "and", "id"}


def _terms(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", fold(split_camel_case(name)))) - _FILLERS


def name_likeness(column: str, *labels: str) -> float:
    """From 0 to 1: how much a column's header reads like one of a field's names."""

    def one(label: str) -> float:
        ours, theirs = _terms(column), _terms(label)
        if "".join(filter(str.isalnum, fold(column))) == "".join(filter(str.isalnum, fold(label))):
            return 1.0
        shared = sum(
            any(a == b or (min(len(a), len(b)) > 3 and fuzz.ratio(a, b) >= 80) for b in theirs) for a in ours
        )
        return 0.9 * shared / (len(ours) + len(theirs) - shared) if shared else 0.0

    return max(map(one, labels), default=0.0)


@dataclass
class Table:
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    proven_dates: Mapping[str, DateOrder] = field(default_factory=dict)
    proven_decimals: Mapping[str, DecimalMark] = field(default_factory=dict)

    def row(self, index: int) -> dict[str, str]:
        return dict(zip(self.columns, self.rows[index], strict=True))

    def with_cells(self, cells: Mapping[str, str]) -> Row:
        return Row(cells, self.dates, self.decimals)

    @cached_property
    def cells(self) -> dict[str, list[str]]:
        """The filled cells of each column, from the top of the sheet."""
        top = self.rows[:_SAMPLE]
        return {name: [row[at] for row in top if row[at]] for at, name in enumerate(self.columns)}

    @cached_property
    def dates(self) -> dict[str, DateOrder]:
        found = dict(self.proven_dates)
        for name in self.cells.keys() - found.keys():
            with suppress(Ambiguous):
                found |= {name: order} if (order := settle_date_order(self.cells[name])) else {}
        return found

    @cached_property
    def decimals(self) -> dict[str, DecimalMark]:
        found = dict(self.proven_decimals)
        for name in self.cells.keys() - found.keys():
            with suppress(Ambiguous):
                found |= {name: mark} if (mark := settle_decimal_mark(self.cells[name])) else {}
        return found

    def variety(self, name: str) -> float:
        """The share of a column's cells that differ from each other. A key has nearly 1."""
        cells = self.cells.get(name) or [""]
        return len(set(map(fold, cells))) / len(cells)

    def kinds(self) -> list[str]:
        """The columns with so few different values that each may stand for a kind of row."""
        return [name for name, cells in self.cells.items() if len(set(map(fold, cells))) <= _MOST_KINDS]

    def is_yes_no(self, name: str) -> bool:
        cells = self.cells.get(name, [])
        # A stray "maybe" is that row's problem, and does not make it a column of text.
        return bool(cells) and sum(as_yes_no(cell) is not None for cell in cells) > 0.7 * len(cells)

    def best_row_to_show(self, shown: Sequence[int] = ()) -> int | None:
        """The first row that fills most of the columns that the shown rows have not. A "no" fills none."""
        yes_no = [self.is_yes_no(name) and not {"0", "1"} & set(self.cells[name]) for name in self.columns]

        def filled(row: Sequence[str]) -> set[int]:
            cells = {
                at for at, cell in enumerate(row) if cell and not (yes_no[at] and as_yes_no(cell) is False)
            }
            # Two elements of an array show what is done between them.
            return cells | {-1 - at for at in cells if len(as_array(row[at]) or ()) > 1}

        known = {at for index in shown for at in filled(self.rows[index])}
        most = len({at for at, name in enumerate(self.columns) if self.cells[name]} - known)
        best, best_count = None, -1
        for index, row in enumerate(self.rows):
            if index not in shown and (count := len(filled(row) - known)) > best_count:
                best, best_count = index, count
            if best_count >= most and index >= _SAMPLE:
                break
        return best
