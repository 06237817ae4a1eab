"""Choosing, for all the moves of a pass together, which explanation of each value to believe."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PureWindowsPath

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.learn import explanations as ex
from showonce.learn.explanations import Explanation, Row
from showonce.learn.moves import Move
from showonce.learn.table import Table, name_likeness
from showonce.page.finding import group_name, group_of
from showonce.page.widgets import divided_text, label_around
from showonce.program.template import Filter, Slot, literal
from showonce.values.dates import date_readings
from showonce.values.lists import split_list
from showonce.values.sameness import bare
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

_PLAIN_NUMBER = "1234.5"
_NUMBER_FIELDS = ("number", "range")


def field_names(move: Move) -> list[str]:
    node = move.element
    words = group_name(group_of(node)) if move.widget in ("radios", "boxes") else node.words
    return [words, node.attrs.get("name", ""), node.attrs.get("id", "")]


def _options(move: Move) -> dict[str, str]:
    """The label of each option that was on offer, with the value that the form sends for it."""
    if move.widget == "select":
        return {option.label: option.value for option in move.element.options}
    if move.widget in ("radios", "boxes"):
        return {node.words: node.attrs.get("value", "") for node in group_of(move.element)}
    return {}


def _abbreviates(code: str, label: str) -> bool:
    letters = iter(bare(label))
    return (
        0 < len(bare(code)) < len(bare(label))
        and bare(code)[0] == bare(label)[0]
        and all(c in letters for c in bare(code))
    )


@dataclass
class Explainer:
    table: Table
    today: datetime

    def _steady(self, way: Explanation, others: Sequence[Explanation], move: Move) -> Explanation:
        """A date or a decimal that was typed as it stands must still come out so from a sheet that spells it otherwise."""
        (name,) = way.columns
        cells = self.table.cells.get(name, [])
        numeric = move.element.input_type in _NUMBER_FIELDS or move.widget in ("slider", "stepper")
        if numeric:
            return replace(
                way,
                template=str(Slot(name, (Filter("number", _PLAIN_NUMBER),))),
                mark="point" if "." in move.value else None,
            )
        restyled = [one for one in others if one.columns == way.columns and one.cost == ex.RESTYLED]
        dates = [one for one in restyled if "|date:" in one.template]
        if dates and (move.element.input_type == "date" or (cells and all(map(date_readings, cells)))):
            return (
                replace(dates[0], cost=ex.WHOLE)
                if len(dates) == 1 or move.element.input_type == "date"
                else way
            )
        for mark, sample in (("point", _PLAIN_NUMBER), ("comma", "1234,5")):
            steady = replace(way, template=str(Slot(name, (Filter("number", sample),))))
            if self.table.decimals.get(name) == mark and all(
                self._gives(steady, {name: cell}) == cell for cell in cells
            ):
                return steady
        return way

    def _gives(self, way: Explanation, cells: Mapping[str, str]) -> str | None:
        try:
            return Inputs(dict(cells), self.table.dates, self.table.decimals).render(way.template)
        except Stop:
            return None

    def _typed(self, move: Move, row: Row) -> Iterator[Explanation]:
        shown = move.last.shown
        for text in dict.fromkeys(filter(None, (move.value, shown))):
            ways = [*ex.from_one_cell(text, row), *ex.joined(text, row), *ex.of_today(text, self.today)]
            if move.element.input_type in _NUMBER_FIELDS:
                ways = [way for way in ways if not re.search(r"\|number:[^}]*,", way.template)]
            yield from (self._steady(way, ways, move) if way.cost == ex.WHOLE else way for way in ways)
            # A mask has put its own punctuation between the keys, or the teacher has left the cell's out.
            masked = (
                name
                for name, cell in row.cells.items()
                if len(bare(text)) > 3 and cell != text and bare(cell) == bare(text)
            )
            if shown or move.typed:
                yield from (Explanation(str(Slot(name)), ex.PART, (name,), reformats=True) for name in masked)

    def _chosen(self, move: Move, row: Row) -> Iterator[Explanation]:
        options = _options(move)
        wanted = set(map(fold, move.values))
        for name, cell in row.cells.items():
            if (move.several or len(wanted) > 1) and set(map(fold, split_list(cell, options))) == wanted:
                yield Explanation(str(Slot(name)), ex.WHOLE, (name,))
        if len(wanted) > 1:
            return
        label = move.value
        yield from (
            way
            for way in ex.from_one_cell(label, row, any_case=True)
            if "|number" not in way.template or way.cost > ex.WHOLE
        )
        yield from (way for way in ex.joined(label, row) if way.cost < ex.CODE)
        divided = divided_text(move.parts["option"][0]) if "option" in move.parts else label
        for name, cell in row.cells.items():
            slot, likeness = str(Slot(name)), name_likeness(name, *field_names(move))
            if not cell or fold(cell) == fold(label):
                continue
            if around := label_around(cell, divided):
                yield Explanation(slot, ex.PART, (name,), label=around)
            elif fold(options.get(label, "")) == fold(cell) and (likeness or not cell.isdigit()):
                yield Explanation(slot, ex.CODE, (name,), by_value=True)
            elif (
                as_yes_no(cell) is not None
                and as_yes_no(cell) == as_yes_no(label)
                and self.table.is_yes_no(name)
            ):
                meanings = {as_yes_no(option): option for option in options}
                codes = {
                    one: meanings[as_yes_no(one)]
                    for one in self.table.cells[name]
                    if as_yes_no(one) is not None and as_yes_no(one) in meanings
                }
                yield Explanation(slot, ex.CODE, (name,), codes=codes)
            elif likeness >= 0.4 or (len(cell) <= 4 and _abbreviates(cell, label)):
                yield Explanation(slot, ex.CODE, (name,), codes={cell: label})

    def ways(self, move: Move, row: Row) -> list[Explanation]:
        """Every explanation of the move's value, the constant last."""
        if move.verb == "check":
            saying = (name for name, cell in row.cells.items() if as_yes_no(cell) == (move.value == "yes"))
            ways = [
                Explanation(str(Slot(name)), ex.WHOLE, (name,))
                for name in saying
                if name not in self.table.cells or self.table.is_yes_no(name)
            ]
        elif move.verb == "upload":
            files = {name: [cell, *split_list(cell)] for name, cell in row.cells.items()}
            named = (
                name
                for name, paths in files.items()
                if set(move.values) <= {PureWindowsPath(path).name for path in paths}
            )
            ways = [Explanation(str(Slot(name)), ex.WHOLE, (name,)) for name in named] or list(
                ex.joined(move.value, row)
            )
        else:
            ways = list(self._chosen(move, row) if move.verb == "choose" else self._typed(move, row))
        return [*dict.fromkeys(ways), Explanation(literal(", ".join(move.values)), ex.CONSTANT)]


def believe(ways: Mapping[Move, Sequence[Explanation]]) -> dict[Move, list[Explanation]]:
    """For each move, the explanations that nothing tells apart. The first is used, and the rest are rivals.

    1. The simplest wins.
    2. Among equally simple ones, a column that is named like the field wins.
    3. Then a column that no other field has a better claim to.
    4. A short value or a tick that only a claimed column explains may be chance.
    """

    def likeness(move: Move, way: Explanation) -> float:
        return max((name_likeness(column, *field_names(move)) for column in way.columns), default=0)

    def simplest(move: Move, among: Sequence[Explanation]) -> list[Explanation]:
        least = [way for way in among if way.cost == min(one.cost for one in among)]
        # A field named like a column is that column's, even if another cell happens to need no restyling.
        named = [way for way in among if way.cost <= ex.CODE and likeness(move, way) == 1]
        least = [way for way in named if way.cost == min(one.cost for one in named)] or least
        best = max(likeness(move, way) for way in least)
        return [way for way in least if likeness(move, way) == best]

    first = {move: simplest(move, among) for move, among in ways.items()}
    claims: dict[str, list[Move]] = {}
    for move, least in first.items():
        sure = len({way.columns for way in least}) == 1 and (likeness(move, least[0]) or len(move.value) > 3)
        for column in least[0].columns if sure and least[0].cost <= ex.RESTYLED else ():
            claims.setdefault(column, []).append(move)

    believed = {}
    for move, among in ways.items():
        free = [
            way
            for way in among
            if likeness(move, way) or all(claims.get(c, [move]).count(move) for c in way.columns)
        ]
        chosen = [way for way in first[move] if way in free] or first[move]
        weak = move.verb == "check" or len(move.value) < 3 or chosen[0].cost == ex.CODE
        if weak and chosen[0] not in free:
            unclaimed = simplest(move, free)
            sure = move.verb == "check" or chosen[0].cost == ex.CODE or unclaimed[0].cost < ex.CONSTANT
            chosen = unclaimed if sure else [*chosen, *unclaimed]
        believed[move] = list({way.template: way for way in reversed(chosen)}.values())[::-1]
    return believed
