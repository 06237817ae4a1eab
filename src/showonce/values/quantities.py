"""A column of texts as values that can be compared, added and averaged.

What a cell means depends on its column: "5m" is minutes beside "2h" and millions beside "1.2B". So a
column is read as a whole, in one way, and one that cannot be is refused.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal

from showonce.values.amounts import Incomparable, Write, read_amounts, read_clocks
from showonce.values.conventions import DateOrder, DecimalMark
from showonce.values.dates import parse_time
from showonce.values.moments import read_dates, seconds_of
from showonce.values.text import squash

__all__ = ["Column", "Direction", "Incomparable", "Kind", "is_blank", "read_column"]

Direction = Literal["most", "least"]
Kind = Literal["number", "rank", "duration", "ago", "date", "time"]

_FOOTNOTE = re.compile(r"\[[^\]]{1,20}\]|[*†‡§¶]+|(?<=[\d%)])[¹²³⁴⁵⁶⁷⁸⁹⁰]+$|[\u200b\u200e\u200f\ufeff]")
# "1.85 m (6 ft 1 in)" and "2 May 1990 (age 34)" say one thing twice.
_ASIDE = re.compile(r"(?<=\S) ?\([^()]*\)$")
_BLANK = re.compile(r"[\W_]*|n/?a|n\.a\.|none|null|nan|unknown|tb[acd]", re.IGNORECASE)
_ZERO = {"free", "gratis", "nil", "zero"}
# Words that stand for an amount. To pass over them like "DNF" could change the answer.
_AN_AMOUNT = re.compile(
    r"∞|\b(?:unlimited|infinit\w+|one|two|three|four|five|six|seven|eight|nine|ten|dozens?|hundreds?|thousands?"
    r"|millions?|half|today|yesterday|tomorrow|now|ago|present|ongoing|even|noon|midnight)\b",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:about )?an? (?=\w+ ago$)", re.IGNORECASE)
_HALF_OF_DAY = re.compile(r"\d ?[ap]\.? ?m\b", re.IGNORECASE)
_RANK = re.compile(r"(?:t-?|=)?\d+(?:st|nd|rd|th)|(?:#|no\. ?)\d+", re.IGNORECASE)
_TIED_RANK = re.compile(r"^(?:T-?|=)(?=\d+(?:st|nd|rd|th)?$)|(?<=\d)(?:st|nd|rd|th|=|\.)$")


@dataclass(frozen=True)
class Column:
    kind: Kind
    values: tuple[Decimal | None, ...]
    """One for each cell; None where the cell has no value. A later date is a greater value."""
    _write: Write | None = None

    def extreme(self, direction: Direction, among: Iterable[int] | None = None) -> list[int]:
        """The places of the greatest or the least value: all of them in a tie."""
        known = self._known(among)
        best = (max if direction == "most" else min)(known.values(), default=None)
        return [at for at, value in known.items() if value == best]

    def total(self, among: Iterable[int] | None = None) -> str:
        """The sum, written as the column writes its cells."""
        write, values = self._addable(among)
        return write(sum(values, Decimal()))

    def average(self, among: Iterable[int] | None = None) -> str:
        """The mean of the cells that have a value, with at most two more decimals than they have."""
        write, values = self._addable(among)
        return write(sum(values, Decimal()) / len(values))

    def _known(self, among: Iterable[int] | None) -> dict[int, Decimal]:
        places = range(len(self.values)) if among is None else among
        return {at: value for at in places if (value := self.values[at]) is not None}

    def _addable(self, among: Iterable[int] | None) -> tuple[Write, list[Decimal]]:
        if self._write is None:
            raise Incomparable("Dates and times of day cannot be added up.")
        if not (values := list(self._known(among).values())):
            raise Incomparable("None of these records has a value to add up.")
        return self._write, values


def is_blank(text: str) -> bool:
    """Whether a cell says that there is no value, as "", "—" and "n/a" do."""
    return "∞" not in text and _BLANK.fullmatch(_FOOTNOTE.sub("", text).strip()) is not None


def read_column(
    texts: Sequence[str | None], *, dates: DateOrder | None = None, decimal: DecimalMark | None = None
) -> Column:
    """Read all cells in one way. Raises `Incomparable`, with the cell that is in the way.

    `dates` and `decimal` count only where the cells themselves leave the convention open.

    >>> column = read_column(["$1.2B", "—", "$950M"])
    >>> column.extreme("most"), column.total()
    ([0], '$2.15B')
    """
    cleaned = {text: _clean(text) for text in dict.fromkeys(texts) if text}
    filled = [cell for cell in dict.fromkeys(cleaned.values()) if not is_blank(cell)]
    cells = [cell for cell in filled if any(map(str.isdigit, cell))]
    words = [cell for cell in filled if not any(map(str.isdigit, cell))]
    zeros = [word for word in words if word.casefold() in _ZERO]
    if not cells or len(words) - len(zeros) > len(cells):
        raise Incomparable(f'"{words[0]}" is no number or date.' if words else "The column has no values.")
    if amount := next(filter(_AN_AMOUNT.search, words), None):
        raise Incomparable(f'"{amount}" cannot be compared with "{cells[0]}".')
    kind, values, write = _read(cells, dates, decimal)
    meant = dict(zip(cells, values, strict=True)) | dict.fromkeys(zeros if write else (), Decimal())
    return Column(kind, tuple(meant.get(cleaned[text]) if text else None for text in texts), write)


def _clean(text: str) -> str:
    if text.isdigit():
        return text
    return _ARTICLE.sub("1 ", _ASIDE.sub("", squash(_FOOTNOTE.sub("", text))))


def _read(
    cells: list[str], order: DateOrder | None, mark: DecimalMark | None
) -> tuple[Kind, list[Decimal], Write | None]:
    if moments := read_dates(cells, order):
        return "date", moments, None
    if any(map(_HALF_OF_DAY.search, cells)) and all(times := list(map(parse_time, cells))):
        return "time", [seconds_of(datetime.combine(datetime.min, time)) for time in times if time], None
    if clocks := read_clocks(cells):
        return "duration", *clocks
    if all(cell.casefold().endswith(" ago") for cell in cells):
        return "ago", read_amounts([cell[:-4] for cell in cells], mark).values, None
    amounts = read_amounts([_TIED_RANK.sub("", cell) for cell in cells], mark)
    kind: Kind = "duration" if amounts.is_duration else "rank" if _RANK.fullmatch(cells[0]) else "number"
    return kind, amounts.values, amounts.write
