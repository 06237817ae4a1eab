"""Deciding, once for a column, how its dates or numbers are to be read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from showonce.errors import Ask, BadInput, Question
from showonce.values.conventions import Ambiguous, DateOrder, DecimalMark
from showonce.values.dates import settle_date_order
from showonce.values.numbers import settle_decimal_mark

_Way = TypeVar("_Way", DateOrder, DecimalMark)


@dataclass(frozen=True)
class Convention(Generic[_Way]):
    from_cells: Callable[[Iterable[str]], _Way | None]
    choices: Mapping[_Way, str]
    unattended: str

    def settle(self, column: str, cells: Iterable[str], *, usual: _Way | None, ask: Ask) -> _Way | None:
        """By the cells if they can tell, else the `usual` way, else by asking."""
        try:
            return self.from_cells(cells) or usual
        except Ambiguous as doubt:
            text = f"In the column {column}, {doubt}"
            if doubt.contradictory:
                raise BadInput(text) from None
        if usual:
            return usual
        answer = ask(
            Question(text, {str(way): words for way, words in self.choices.items()}, self.unattended)
        )
        return next(way for way in self.choices if way == answer)


DATE_ORDER = Convention[DateOrder](
    settle_date_order,
    {"day first": "day first, as in 31/12", "month first": "month first, as in 12/31"},
    "Pass --dates day-first or --dates month-first.",
)
DECIMAL_MARK = Convention[DecimalMark](
    settle_decimal_mark,
    {"point": "a point, as in 1,234.5", "comma": "a comma, as in 1.234,5"},
    "Pass --decimal point or --decimal comma.",
)
