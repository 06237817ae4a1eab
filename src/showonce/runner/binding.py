"""Fitting a sheet to a program: its columns, and how its dates and numbers are to be read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import itemgetter
from pathlib import Path

from rapidfuzz import process, utils

from showonce.documents.bulk import in_bulk
from showonce.documents.sheet import Sheet
from showonce.engine.stops import Failed
from showonce.errors import Ask, BadInput, nobody
from showonce.program.model import Program
from showonce.runner import batches
from showonce.runner.batching.own_ids import OWN_ID
from showonce.runner.batching.sheet import Canonical
from showonce.runner.conventions import DATE_ORDER, DECIMAL_MARK
from showonce.runner.ledger import Ledger
from showonce.trace.secrecy import HIDDEN
from showonce.values.conventions import DateOrder, DecimalMark
from showonce.values.dates import parse_date
from showonce.values.lists import elements_of, split_list
from showonce.values.numbers import parse_number


def no_rows() -> Sheet:
    """What a job without rows runs on."""
    return Sheet([], [()], [1])


def corrected(cells: Mapping[str, str], corrections: Mapping[str, str] | None) -> dict[str, str]:
    """A row's cells, with those that were corrected in review in their place."""
    if not corrections:
        return dict(cells)
    given = Sheet(list(corrections), [], [])
    return {**cells, **{name: corrections[key] for name in cells if (key := given.column_named(name))}}


def _one_date(order: DateOrder | None, cell: str) -> str:
    moment = parse_date(cell, order) or parse_date(cell, None)
    return moment.isoformat() if moment else cell


def _one_number(mark: DecimalMark | None, cell: str) -> str:
    number = parse_number(cell, mark)
    return cell if number is None else f"{number.normalize():f}"


@dataclass
class Binding:
    program: Program
    sheet: Sheet
    fixed: Mapping[str, str] = field(default_factory=dict)
    """Values for every row, from `--set`."""
    dates: dict[str, DateOrder] = field(default_factory=dict)
    decimals: dict[str, DecimalMark] = field(default_factory=dict)

    @cached_property
    def _given(self) -> dict[str, str]:
        given = Sheet(list(self.fixed), [], [])
        found = {name: given.column_named(name) for name in self.program.needed_columns()}
        if unknown := self.fixed.keys() - set(found.values()):
            raise BadInput(
                f"--set names {', '.join(unknown)}, which no step uses. "
                f"The program uses: {', '.join(found) or 'no columns'}."
            )
        return {name: self.fixed[key] for name, key in found.items() if key is not None}

    @cached_property
    def _places(self) -> dict[str, int]:
        """Where each column that the program names stands in this sheet."""
        columns = self.program.columns
        names = (
            *self.program.needed_columns(),
            *columns.not_shown,
            *columns.left_alone,
            *columns.maybe_options,
        )
        return {
            name: self.sheet.columns.index(found)
            for name in names
            if (found := self.sheet.column_named(name))
        }

    def check(self) -> None:
        missing = [
            name
            for name in self.program.needed_columns()
            if name not in self._places and name not in self._given
        ]
        if missing and not self.sheet.columns:
            raise BadInput(
                f"The program needs {', '.join(missing)}. "
                "Give a sheet with --rows, or values with --set NAME=VALUE."
            )
        if missing:
            spare = [name for at, name in enumerate(self.sheet.columns) if at not in self._places.values()]
            near = process.extractOne(missing[0], spare, score_cutoff=70, processor=utils.default_process)
            hint = (
                f'If "{near[0]}" is meant, rename it.'
                if near
                else "Add it, or give one value for all rows with --set."
            )
            raise BadInput(
                f"{self.sheet.path or 'The sheet'} has no column {', '.join(map(repr, missing))}. "
                f"Its columns are: {', '.join(self.sheet.columns[:30])}. {hint}"
            )

    def cells(self, index: int, corrections: Mapping[str, str] | None = None) -> dict[str, str]:
        row = self.sheet.rows[index]
        return corrected({name: row[at] for name, at in self._places.items()} | self._given, corrections)

    def places(self, names: Iterable[str]) -> tuple[int, ...]:
        """Where those of the program's columns stand that are read from the sheet."""
        return tuple(self._places[name] for name in names if self._header(name))

    def _column(self, name: str) -> Iterator[str]:
        if name in self._given:
            yield self._given[name]
        elif name in self._places:
            yield from map(itemgetter(self._places[name]), self.sheet.rows)
        for array in (array for array in self._places if name.startswith(f"{array}.")):
            yield from (
                element.get(name, "") for cell in self._column(array) for element in elements_of(array, cell)
            )

    def settle(self, ask: Ask, *, dates: DateOrder | None = None, decimal: DecimalMark | None = None) -> None:
        """Decide once for each column. `dates` and `decimal` stand in where its cells cannot."""
        taught = self.program.columns
        for name in self._converted["date"]:
            order = self.sheet.date_orders.get(self._header(name)) or DATE_ORDER.settle(
                name, self._column(name), usual=dates or taught.dates.get(name), ask=ask
            )
            self.dates |= {name: order} if order else {}
        for name in self._converted["number"]:
            mark = self.sheet.decimal_marks.get(self._header(name)) or DECIMAL_MARK.settle(
                name, self._column(name), usual=decimal or taught.decimals.get(name), ask=ask
            )
            self.decimals |= {name: mark} if mark else {}

    def _header(self, name: str) -> str:
        """That of the sheet's column from which the program's column is read, if it is."""
        return (
            self.sheet.columns[self._places[name]] if name in self._places.keys() - self._given.keys() else ""
        )

    @cached_property
    def secret_places(self) -> set[int]:
        return {self._places[name] for name in self.program.secret_columns() if name in self._places}

    def shown_row(self, index: int) -> Sequence[str]:
        """The row as it may be stored and printed."""
        row = self.sheet.rows[index]
        return (
            [HIDDEN if at in self.secret_places and cell else cell for at, cell in enumerate(row)]
            if self.secret_places
            else row
        )

    def plan(
        self,
        ledger: Ledger,
        *,
        mode: batches.Mode,
        repeatable: bool = False,
        ask: Ask = nobody,
        dry_run: bool,
    ) -> batches.Plan:
        """Find each row's entry in the ledger, and say which rows are left to try."""
        columns, rows, used = self.for_ledger()
        return batches.plan(
            ledger,
            columns,
            rows,
            self.sheet.lines,
            used=used,
            mode=mode,
            repeatable=repeatable,
            ask=ask,
            dry_run=dry_run,
            canonical=self.canonical,
        )

    def for_ledger(self) -> tuple[list[str], Sequence[Sequence[str]], list[str]]:
        """The columns, the rows, and the columns by which a row is known."""
        secret = self.program.secret_columns()
        extra = {
            name: HIDDEN if name in secret else value
            for name, value in self._given.items()
            if name not in self._places
        }
        rows: Sequence[Sequence[str]] = self.sheet.rows
        if extra or self.secret_places:
            with in_bulk():
                rows = [(*self.shown_row(index), *extra.values()) for index in range(len(rows))]
        if own := self.sheet.own_id:
            return [*(OWN_ID if name == own else name for name in self.sheet.columns), *extra], rows, [OWN_ID]
        used = [name for name in self.program.needed_columns() if name not in secret]
        # Steps that use no cell still run once for each row, and rows then go by all their cells.
        return [*self.sheet.columns, *extra], rows, used or self.sheet.columns

    @property
    def canonical(self) -> Canonical:
        """One spelling for a cell, so that a sheet which was saved again is still the same sheet."""
        headers = {name: self.sheet.columns[at] for name, at in self._places.items()}
        ways = {name: partial(_one_number, self.decimals.get(name)) for name in self._converted["number"]}
        ways |= {name: partial(_one_date, self.dates.get(name)) for name in self._converted["date"]}
        return {headers.get(name, name): way for name, way in ways.items()}

    @cached_property
    def _converted(self) -> dict[str, dict[str, None]]:
        """The columns that steps read as dates and as numbers, in order of use."""
        uses = [(how.kind, slot.name) for slot in self.program.slots() for how in slot.filters]
        return {kind: dict.fromkeys(name for how, name in uses if how == kind) for kind in ("date", "number")}

    def files(self, cell: str) -> list[str]:
        """The files that a cell names, from the sheet's own folder."""
        source = self.sheet.path.resolve() if self.sheet.path else Path.cwd()
        folder = source if source.is_dir() else source.parent

        def path(name: str) -> Path:
            return folder / Path(name.replace("\\", "/")).expanduser()

        paths = [path(cell)] if path(cell).is_file() else [path(name) for name in split_list(cell)]
        if missing := [str(one) for one in paths if not one.is_file()]:
            raise Failed(f"There is no file {missing[0]}. Paths count from the sheet's folder.")
        return [str(one) for one in paths]
