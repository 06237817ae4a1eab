"""What a value is taken for when no piece of the record gives it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from showonce.errors import BadInput
from showonce.learn import explanations as ex
from showonce.learn.explanations import Explanation
from showonce.learn.states.names import is_named, kin_of
from showonce.learn.states.ways import Source, Way, is_moment
from showonce.learn.table import name_likeness
from showonce.program.template import Slot, literal
from showonce.trace.states import Shown
from showonce.values.dates import date_readings
from showonce.values.text import fold

# How alike a cell and a mistyped copy of it are.
_MISTYPED = 75


@dataclass(frozen=True)
class Advice:
    """Each holds "case", "format" or the names of columns, all folded."""

    heed: Collection[str] = ()
    ignore: Collection[str] = ()


def _whole(column: str, cost: int, codes: Mapping[str, str] | None = None) -> Way:
    return Way(Explanation(str(Slot(column)), cost, (column,), codes=codes), 0)


class Fallback:
    def __init__(self, source: Source, advice: Advice, records: Sequence[Mapping[str, str]]) -> None:
        self._source, self._advice = source, advice
        self._cells = {
            column: [record[column] for record in records]
            for column in source.table.columns
            if fold(column) not in advice.ignore
        }

    def by_name(self, name: str) -> list[Way]:
        """A cell that was left empty, under a name like that of a column that was empty too."""
        empty = [column for column, cells in self._cells.items() if not any(cells)]
        named = [column for column in empty if name_likeness(column, name) == 1] or kin_of(name, empty)
        return [_whole(column, ex.WHOLE) for column in named[:1]]

    def _code(self, name: str, texts: Sequence[str]) -> Way | None:
        """As F stands for Female. A row with another code is parked."""
        table, fitting, likely = self._source.table, [], []
        for column in (column for column in table.kinds() if column in self._cells):
            cells = self._cells[column]
            decides = len(set(zip(cells, texts, strict=True))) == len(set(cells))
            if all(cells) and decides and table.variety(column) < 1 and not is_moment(cells[0]):
                abbreviates = len(cells[0]) < 3 and texts[0].isalpha() and texts[0].startswith(cells[0])
                likely += [column] * (abbreviates or is_named(name, column))
                fitting.append(column)
        coded = likely or (fitting if len(set(texts)) > 1 else [])
        if len(coded) != 1 or any(map(is_moment, texts)):
            return None
        return _whole(coded[0], ex.UNKNOWN_CODE, dict(zip(self._cells[coded[0]], texts, strict=True)))

    def _meant_column(self, name: str, text: str) -> str | None:
        """One that the value must have come from, though we cannot tell how."""
        for column, (cell, *_) in self._cells.items():
            named = name_likeness(column, name) == 1
            named |= (column == "Title" or text.isdigit()) and is_named(name, column)
            if cell and (named or (len(cell) > 3 and fuzz.ratio(fold(cell), fold(text)) >= _MISTYPED)):
                return column
        return None

    def _is_data(self, shown: Shown, earlier: Sequence[str]) -> bool:
        # A source without times cannot be expected to explain one: the user always enters the same.
        has_times = any(":" in cells[0] and is_moment(cells[0]) for cells in self._cells.values())
        is_time = shown.type != "duration" and is_moment(shown.text) and has_times
        above = set(filter(None, earlier))
        is_new_number = shown.type == "number" and len(above) > 1 and shown.text not in above
        return bool(date_readings(shown.text)) or is_time or is_new_number or shown.text.startswith("=")

    def way(self, name: str, shown: Sequence[Shown], earlier: Sequence[str]) -> Way:
        """The cell whatever its case, a code, or a constant; but never a constant that is plainly data."""
        texts = [one.text for one in shown]
        for column, cells in self._cells.items() if "case" not in self._advice.heed else ():
            if list(map(fold, cells)) == list(map(fold, texts)):
                return _whole(column, ex.PART)
        if code := self._code(name, texts):
            return code
        meant = self._meant_column(name, texts[0])
        if len(set(texts)) == 1 and not meant and not self._is_data(shown[0], earlier):
            return Way(Explanation(literal(texts[0]), ex.CONSTANT), 0)
        quoted = ", ".join(f'"{text}"' for text in texts)
        hint = f' Its {meant} is "{self._cells[meant][0]}".' if meant else ""
        zone = "give the --time-zone that it was copied in, " * (self._source.of_events and ":" in texts[0])
        raise BadInput(
            f"Nothing in the copied record explains {quoted} in {name}.{hint} "
            f'Correct the example, {zone}or leave that out with --ignore "{name}".'
        )
