"""The rows that a program runs on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from showonce.values.conventions import DateOrder, DecimalMark
from showonce.values.text import fold

ID = "Id"
"""The column with a calendar's or a folder's own name for each row."""


@dataclass
class Sheet:
    """A table of text, whatever file it came from. Every row has one cell for each column."""

    columns: list[str]
    rows: list[tuple[str, ...]]
    """Each cell as the user sees it, without outer white space."""
    lines: Sequence[int]
    """The number that the user sees beside each row."""
    path: Path | None = None
    date_orders: dict[str, DateOrder] = field(default_factory=dict)
    """By column, where the file itself proves it, as a workbook's typed cells do."""
    decimal_marks: dict[str, DecimalMark] = field(default_factory=dict)
    kind: Literal["sheet", "calendar", "folder"] = "sheet"
    worksheet: str = ""
    """Its name, if it had to be chosen among several."""

    @property
    def own_id(self) -> str | None:
        """The column by which the ledger knows a row, whatever becomes of its other cells."""
        return None if self.kind == "sheet" else ID

    def row(self, index: int) -> dict[str, str]:
        return dict(zip(self.columns, self.rows[index], strict=True))

    def column_named(self, name: str) -> str | None:
        """The column that a name means, whatever its case, spacing or underscores.

        An exact match wins. None if no column fits, or several fit equally well.
        """
        for simplify in (str, fold, column_key):
            if matches := [column for column in self.columns if simplify(column) == simplify(name)]:
                return matches[0] if len(matches) == 1 else None
        return None


def column_key(name: str) -> str:
    """The form in which "First name", "first_name" and "FirstName" are equal."""
    return re.sub(r"[ _\ufeff\u200b]", "", fold(name))
