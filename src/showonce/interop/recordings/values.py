"""The learner's explanations of what a recording entered, and which row of the sheet that was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PureWindowsPath

from showonce.documents.sheet import Sheet
from showonce.errors import BadInput
from showonce.interop.recordings import columns
from showonce.interop.recordings.deeds import ENTRIES, Deed
from showonce.interop.recordings.sketch import sketched
from showonce.learn import explanations as ex
from showonce.learn.believing import believe
from showonce.learn.explanations import Explanation
from showonce.learn.moves import Move
from showonce.learn.table import Table, name_likeness
from showonce.learn.understanding import entered_row
from showonce.learn.values import Explainer
from showonce.program.template import literal, parse, slots
from showonce.values.text import fold

# An option's own value is often this short, or a number, and so says nothing about the row.
_LONGEST_CODE = 3


def _could_be_a_code(deed: Deed) -> bool:
    return deed.by_value and (len(deed.value) <= _LONGEST_CODE or deed.value.isdigit())


class Values:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.explainer = Explainer(table, datetime.now())
        self.passwords: set[Deed] = set()

    def likeliest_row(self, deeds: Sequence[Deed]) -> int:
        said = (deed.on.label if deed.verb == "click" else deed.value for deed in deeds)
        return entered_row([Move("fill", [], values=[text]) for text in said], self.table, 0, "")

    def _as_told(self, deed: Deed, template: str) -> Explanation:
        """With the sheet's own spelling of each column. A password's variable needs none."""
        sheet = Sheet(list(self.table.columns), [], [])
        found = {slot.name: sheet.column_named(slot.name) for slot in slots(template)}
        if missing := [name for name, column in found.items() if column is None]:
            if deed in self.passwords:
                return Explanation("", ex.CONSTANT)
            if sheet.columns:
                raise BadInput(
                    f"In {deed.place}, the variable {missing[0]} is never stored, and the sheet has no such "
                    "column. Store it, or add the column."
                )
        names = {name: column or name for name, column in found.items()}
        parts = (
            literal(part) if isinstance(part, str) else str(part._replace(name=names[part.name]))
            for part in parse(template)
        )
        return Explanation("".join(parts), ex.WHOLE, tuple(names.values()))

    def _ways(self, deed: Deed, move: Move, cells: Mapping[str, str]) -> list[Explanation]:
        if deed.template:
            ways = [self._as_told(deed, deed.template)]
        else:
            named = (
                replace(move, values=[PureWindowsPath(deed.value).name]) if deed.verb == "upload" else move
            )
            ways = self.explainer.ways(named, self.table.with_cells(cells))
            ways[-1] = Explanation(literal(", ".join(deed.values)), ex.CONSTANT)
        return [replace(way, by_value=True) for way in ways] if deed.by_value else ways

    def believed(self, deeds: Sequence[Deed], cells: Mapping[str, str]) -> dict[Deed, list[Explanation]]:
        moves = sketched(deeds, self.passwords)
        entries = {deed: move for deed, move in moves.items() if deed.verb in ENTRIES}
        ways: dict[Move, list[Explanation]] = {
            move: self._ways(deed, move, cells) for deed, move in entries.items()
        }
        # To the learner, a match by an option's value is weak. Here it is only how the option is looked up.
        plain = believe({move: [replace(way, by_value=False) for way in own] for move, own in ways.items()})
        return {
            deed: [replace(way, by_value=ways[move][0].by_value) for way in plain[move]]
            for deed, move in entries.items()
        }

    def is_recorded(self, deeds: Sequence[Deed], cells: dict[str, str]) -> bool:
        """Whether the recording entered this row, and not one that shares a few cells with it."""
        best = [(deed, ways[0]) for deed, ways in self.believed(deeds, cells).items() if not deed.template]
        used = {name for _, way in best if way.cost < ex.UNKNOWN_CODE for name in way.columns}
        labels = [fold(deed.on.label) for deed in deeds if deed.verb == "click" or deed.searched]
        texts = [*labels, *(fold(deed.value) for deed in deeds if deed.verb == "go")]
        used |= {
            name for name, cell in cells.items() if len(cell) > 2 and any(fold(cell) in t for t in texts)
        }
        keys = {name for name in cells if self.table.variety(name) >= columns.KEY_VARIETY} or set(cells)
        differing = {
            way.columns[0]
            for deed, way in best
            if way.cost == ex.UNKNOWN_CODE and deed.verb == "fill" and not _could_be_a_code(deed)
        }
        return len(used & keys) > len(differing & keys)

    def _is_convincing(self, deed: Deed, way: Explanation) -> bool:
        """An option's value equals some id by chance. The column that is named like the field goes first."""
        if deed.verb == "check" or way.cost >= ex.UNKNOWN_CODE:
            return False
        is_named = any(name_likeness(name, deed.on.words, *deed.on.names) for name in way.columns)
        # "new" for "New York" is an option's value, and would choose New York for "New Delhi" too.
        if deed.by_value and "|words:" in way.template and "|lower" in way.template:
            return False
        return is_named or not (_could_be_a_code(deed) and columns.column_for(deed.on, self.table.columns))

    def guessed(self, deeds: list[Deed], cells: dict[str, str]) -> list[Deed]:
        """The deeds, with those that the spare columns show to be ticks and choices made so."""
        for deed in deeds:
            if deed.searched and not deed.template:
                columns.complete_search(deed, cells)
        best = {deed: ways[0] for deed, ways in self.believed(deeds, cells).items()}
        explained = {deed: way for deed, way in best.items() if self._is_convincing(deed, way)}
        used = {name for way in explained.values() for name in way.columns}
        spare = columns.Spare(self.table, cells, [name for name in cells if name not in used])
        open_ = best.keys() - explained.keys() - self.passwords
        deeds = [spare.as_option(deed) if deed in open_ and deed.verb != "check" else deed for deed in deeds]
        used |= {slot.name for deed in deeds for slot in slots(deed.template or "")}
        spare = columns.Spare(self.table, cells, [name for name in cells if name not in used])
        return spare.with_ticks_and_choices(deeds)
