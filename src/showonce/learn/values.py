"""The explanations that a row offers for one move, given the kind of field and the whole sheet."""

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
from showonce.page.grids import heading_of
from showonce.page.groups import group_name, group_of
from showonce.page.widgets import divided_text, label_around, label_of, matching
from showonce.program.template import Filter, Slot, literal
from showonce.values.dates import date_readings
from showonce.values.lists import split_list
from showonce.values.sameness import bare
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

_PLAIN_NUMBERS = {"point": "1234.5", "comma": "1234,5"}
_LONGEST_CODE = 4
_NAMED_ALIKE = 0.4
_NUMBER_FIELDS = ("number", "range")


def field_names(move: Move) -> list[str]:
    if move.names:
        return move.names
    node = move.element
    words = group_name(group_of(node)) if move.widget in ("radios", "boxes") else node.words
    words = heading_of(node) if move.widget == "cell" else words
    return [words, node.attrs.get("name", ""), node.attrs.get("id", "")]


def _options(move: Move) -> dict[str, str]:
    """The label of each option that was on offer, with the value that the form sends for it."""
    if move.widget == "select":
        return {option.label: option.value for option in move.element.options}
    if move.widget in ("radios", "boxes"):
        return {node.words: node.attrs.get("value", "") for node in group_of(move.element)}
    return {}


def _label_of_each(values: Sequence[str], move: Move) -> str | None:
    """How the labels of several chosen options are built around these values, one each."""
    if "option" not in move.parts or len(values) != len(move.values):
        return None
    option, _ = move.parts["option"]
    labels = [divided_text(one) for one in (option.parent or option).children if label_of(one) in move.values]
    around = next(filter(None, (label_around(value, divided_text(option)) for value in values)), None)
    return around if all(len(matching(labels, value, around)) == 1 for value in values) else None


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
        """A date or number that was typed as it stands must come out so however a later sheet spells it."""
        (name,) = way.columns
        cells = self.table.cells.get(name, [])

        def as_number(sample: str) -> Explanation:
            return replace(way, template=str(Slot(name, (Filter("number", sample),))))

        if move.element.input_type in _NUMBER_FIELDS or move.widget in ("slider", "stepper"):
            return replace(as_number(_PLAIN_NUMBERS["point"]), mark="point" if "." in move.value else None)
        dates = [
            one
            for one in others
            if one.columns == way.columns and one.cost == ex.RESTYLED and "|date:" in one.template
        ]
        all_dates = bool(cells) and all(map(date_readings, cells))
        if dates and (move.element.input_type == "date" or (all_dates and len(dates) == 1)):
            return replace(dates[0], cost=ex.WHOLE)
        mark = self.table.decimals.get(name)
        steady = as_number(_PLAIN_NUMBERS[mark]) if mark else way
        return steady if all(self._gives(steady, {name: cell}) == cell for cell in cells if mark) else way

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
            # A mask has put its own punctuation between the keys.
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
            elif len(wanted) > 1 and (around := _label_of_each(split_list(cell), move)):
                yield Explanation(str(Slot(name)), ex.PART, (name,), label=around)
        if len(wanted) > 1:
            return
        label = move.value
        unpadded = "1" in options
        for way in ex.from_one_cell(label, row, any_case=True):
            # The 25th does not show whether the 4th is written "04", but the other options do.
            yield (
                replace(way, template=re.sub(r"date:([dM])\1\}", r"date:\1}", way.template))
                if unpadded
                else way
            )
        yield from (way for way in ex.joined(label, row) if way.cost < ex.CODE)
        for name, cell in row.cells.items():
            if cell and fold(cell) != fold(label) and (meant := self._stands_for(name, cell, move, options)):
                yield meant

    def _stands_for(self, name: str, cell: str, move: Move, options: Mapping[str, str]) -> Explanation | None:
        """How a cell means an option whose label it is not."""
        slot, label = str(Slot(name)), move.value
        if around := label_around(
            cell, divided_text(move.parts["option"][0]) if "option" in move.parts else label
        ):
            return Explanation(slot, ex.PART, (name,), label=around)
        # Options are often numbered by their ids, which a number in the row can equal by chance.
        if fold(options.get(label, "")) == fold(cell) and (
            name_likeness(name, *field_names(move)) or not cell.isdigit()
        ):
            return Explanation(slot, ex.CODE, (name,), by_value=True)
        if self.table.is_yes_no(name) and as_yes_no(cell) is not None and as_yes_no(cell) == as_yes_no(label):
            meanings = {as_yes_no(option): option for option in options if as_yes_no(option) is not None}
            codes = {
                one: meanings[as_yes_no(one)] for one in self.table.cells[name] if as_yes_no(one) in meanings
            }
            return Explanation(slot, ex.CODE, (name,), codes=codes)
        if len(cell) <= _LONGEST_CODE and _abbreviates(cell, label):
            return Explanation(slot, ex.CODE, (name,), codes={cell: label})
        return None

    def _ticked(self, move: Move, row: Row) -> Iterator[Explanation]:
        for name, cell in row.cells.items():
            says_so = as_yes_no(cell) == (move.value == "yes") and (
                name not in self.table.cells or self.table.is_yes_no(name)
            )
            # A box that must be ticked is so for every row.
            if says_so and ("required" not in move.element.attrs or name_likeness(name, *field_names(move))):
                yield Explanation(str(Slot(name)), ex.WHOLE, (name,))

    def _uploaded(self, move: Move, row: Row) -> Iterator[Explanation]:
        naming = {
            name: cell
            for name, cell in row.cells.items()
            if set(move.values) <= {PureWindowsPath(path).name for path in (cell, *split_list(cell))}
        }
        # A file's bare name is no rival to its path.
        paths = [name for name, cell in naming.items() if PureWindowsPath(cell).name != cell]
        yield from (Explanation(str(Slot(name)), ex.WHOLE, (name,)) for name in paths or naming)
        yield from ex.joined(move.value, row)

    def _coded(self, move: Move, row: Row) -> Iterator[Explanation]:
        """A column that is named like the field must be what it is for, though we cannot tell how.

        Taking the value for a constant would enter this row's in every row. As a code, other rows are parked.
        """
        for name, cell in row.cells.items():
            named = name_likeness(name, *field_names(move)) >= _NAMED_ALIKE
            is_in_label = (
                move.verb == "check"
                and len(cell) > 2
                and name_likeness(cell, move.element.words) >= _NAMED_ALIKE
            )
            if cell and name in self.table.cells and (named or is_in_label) and not move.element.secret:
                yield Explanation(
                    str(Slot(name)), ex.UNKNOWN_CODE, (name,), codes={cell: ", ".join(move.values)}
                )

    def ways(self, move: Move, row: Row) -> list[Explanation]:
        """Every explanation of the move's value, the constant last."""
        explain = {"check": self._ticked, "upload": self._uploaded, "choose": self._chosen}.get(
            move.verb, self._typed
        )
        constant = Explanation(literal(", ".join(move.values)), ex.CONSTANT)
        return [*dict.fromkeys([*explain(move, row), *self._coded(move, row)]), constant]
