"""Looking up a sheet's rows by their cells, whichever columns an entry was stored with."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from showonce.errors import BadInput
from showonce.values.text import fold, squash

Canonical = Mapping[str, Callable[[str], str]]
"""By column, what gives the one spelling that all spellings of that date or number share."""

Cells = tuple[str, ...]
Positions = tuple[int, ...]


class Sheet:
    """The rows to plan, with ways to find those that have given cells."""

    def __init__(
        self,
        columns: Sequence[str],
        rows: Sequence[Sequence[str]],
        lines: Sequence[int],
        used: Sequence[str],
        canonical: Canonical | None,
    ) -> None:
        if len(lines) != len(rows):
            raise ValueError("Each row needs its line number.")
        width = len(columns)
        if set(map(len, rows)) - {width}:
            rows = [[*row, *[""] * width][:width] for row in rows]
        self.columns, self.rows, self.lines = list(columns), rows, lines
        self.has_spellings = canonical is not None
        self._spellings = {
            at: lru_cache(maxsize=2**16)(canonical[name])
            for at, name in enumerate(columns)
            if canonical and name in canonical
        }
        found = set()
        for name in used:
            if (position := _position(name, columns)) is None:
                raise BadInput(
                    f'The sheet has no column "{name}", which the program uses. Add it and run again.'
                )
            found.add(position)
        # If the steps use no cell, only the whole row can tell this sheet from the next.
        self.used: Positions = tuple(sorted(found) or range(width))
        self._exact: dict[Positions, dict[Cells, Positions]] = {}
        self._by_meaning: dict[Positions, dict[Cells, Positions]] = {}

    def exact(self, positions: Positions) -> dict[Cells, Positions]:
        """The rows, by their cells in these columns."""
        if positions not in self._exact:
            self._exact[positions] = _group(map(picker(positions), self.rows))
        return self._exact[positions]

    def by_meaning(self, positions: Positions) -> dict[Cells, Positions]:
        """The same, whatever the spacing and the spelling of dates and numbers."""
        if positions not in self._by_meaning:
            meanings = (tuple([squash(self.spell(at, row[at])) for at in positions]) for row in self.rows)
            self._by_meaning[positions] = _group(meanings)
        return self._by_meaning[positions]

    def spell(self, position: int, cell: str) -> str:
        return self._spellings[position](cell) if position in self._spellings else cell

    def respelled(self, cells: Sequence[str]) -> dict[int, str]:
        """The canonical spelling of each used cell that has another one."""
        ways = self._spellings.items()
        return {at: to for at, spell in ways if at in self.used and (to := spell(cells[at])) != cells[at]}


class Layout:
    """How to compare the entries that were registered under one header with the sheet.

    The ledger stores cells, not keys, so an edit to the program changes only the columns compared here.
    """

    def __init__(self, names: list[str], used: list[str], sheet: Sheet) -> None:
        self.names = names
        shared = {
            at: old for at, name in enumerate(sheet.columns) if (old := _position(name, names)) is not None
        }
        was_used = [names.index(name) for name in used]
        pairs = {at: old for at, old in shared.items() if at in sheet.used}
        pairs = pairs or {at: old for at, old in shared.items() if old in was_used}
        if not pairs and len(was_used) == len(sheet.used):
            # Every header was renamed. Equal cells in the same order are still the same row.
            pairs = dict(zip(sheet.used, was_used, strict=True))
        self.comparable = bool(pairs) or not (names or sheet.columns)
        self.in_sheet: Positions = tuple(pairs)
        self.stored: Positions = tuple(pairs.values())
        self.pick = picker(self.stored)
        self._sheet = sheet

    @cached_property
    def index(self) -> dict[Cells, Positions]:
        return self._sheet.exact(self.in_sheet) if self.comparable else {}

    def corrected(self, cells: list[str], corrections: str) -> Cells:
        cells = list(cells)
        for name, cell in json.loads(corrections).items():
            if (position := _position(name, self.names)) is not None:
                cells[position] = cell
        return self.pick(cells)

    def meaning(self, cells: list[str], canonical: str | None) -> Cells:
        if canonical is None:
            spelled = [
                self._sheet.spell(at, cell) for at, cell in zip(self.in_sheet, self.pick(cells), strict=True)
            ]
        else:
            # Only its own sheet knew whether 03/04 was in March.
            others = json.loads(canonical)
            spelled = [others.get(str(old), cells[old]) for old in self.stored]
        return tuple([squash(cell) for cell in spelled])


def picker(positions: Positions) -> Callable[[Sequence[str]], Cells]:
    if len(positions) > 1:
        return itemgetter(*positions)
    if not positions:
        return lambda row: ()
    [at] = positions
    return lambda row: (row[at],)


def _group(keys: Iterable[Cells]) -> dict[Cells, Positions]:
    groups: dict[Cells, Positions] = {}
    repeats: dict[Cells, list[int]] = defaultdict(list)
    for row, key in enumerate(keys):
        if groups.setdefault(key, (row,))[0] != row:
            repeats[key].append(row)
    for key, rows in repeats.items():
        groups[key] += tuple(rows)
    return groups


def _position(name: str, names: Sequence[str]) -> int | None:
    if name in names:
        return names.index(name)
    plain = _plain(name)
    return next((at for at, other in enumerate(names) if _plain(other) == plain), None)


def _plain(name: str) -> str:
    return fold(name).replace(" ", "").replace("_", "")
