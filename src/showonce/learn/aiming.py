"""Describing the element of a move as a target, by a cell where the row decides which one it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from showonce.learn import explanations as ex
from showonce.learn.explanations import Row
from showonce.learn.moves import Move
from showonce.learn.naming import labelled_target
from showonce.learn.table import Table
from showonce.page.describing import describe
from showonce.page.finding import reading
from showonce.page.grids import cells_under, heading_of
from showonce.page.groups import group_name, group_of
from showonce.page.sections import is_field, shape
from showonce.page.seeking import kind_of
from showonce.page.snapshot import Node, Snapshot, common_ancestor
from showonce.program.targets import Target
from showonce.program.template import Slot, literal
from showonce.trace.secrecy import redact
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

_KEY_VARIETY = 0.7
_LARGEST_RECORD = 80
_LONGEST_WORDS = 80
_PAGES = ("html", "body", "main")


class Aim(NamedTuple):
    words: str
    """A template, as `section` is."""
    section: str | None
    target: Target


@dataclass(eq=False)
class Decided(Move):
    """A move about which more is known than its own pass shows."""

    aim: Aim | None = None
    dismisses: bool | None = None
    """Whether it only gets a notice out of the way."""


@dataclass
class Aimer:
    table: Table
    row: Row
    entered: set[str]
    """The columns that the pass puts into fields."""
    secrets: set[str]
    _led_to_a_cell: str = ""
    """That key goes first, since the row comes to show each value that is typed into it too."""

    def private(self, text: str) -> bool:
        folded = fold(text)
        cells = (fold(cell) for cell in self.row.cells.values() if len(cell) > 2 and as_yes_no(cell) is None)
        holds_cell = any(
            re.search(rf"(?<!\w){re.escape(cell)}(?!\w)", folded) for cell in cells if cell in folded
        )
        return holds_cell or redact(text, self.secrets) != text

    def _is_key(self, column: str) -> bool:
        """Whether a cell of this column can be what tells one element from another."""
        return column not in self.entered or self.table.variety(column) >= _KEY_VARIETY

    def _keys(self) -> Mapping[str, str]:
        """The cells that may be keys, likeliest first."""
        cells = self.row.cells
        texts = [name for name, cell in cells.items() if cell.isdigit() or (cell and as_yes_no(cell) is None)]
        names = sorted(
            filter(self._is_key, texts),
            key=lambda n: (
                str(Slot(n)) != self._led_to_a_cell,
                -self.table.variety(n),
                n not in self.entered,
                -len(cells[n]),
            ),
        )
        return {name: cells[name] for name in names}

    def named_by(self, node: Node) -> str | None:
        """The template that gives the element's words, if the row does."""
        words = node.words
        for way in sorted(ex.from_one_cell(words, self.row, any_case=True), key=lambda way: way.cost):
            (column,) = way.columns
            if way.cost <= ex.RESTYLED and (self._is_key(column) or self._is_on_offer(column, node)):
                return way.template
        keys = Row(self._keys(), self.row.dates, self.row.decimals)
        joined = (
            way
            for way in ex.joined(words, keys)
            if all(len(keys.cells[column]) > 2 for column in way.columns)
        )
        return next((way.template for way in joined), None)

    def _is_on_offer(self, column: str, node: Node) -> bool:
        """Whether controls like this one bear the column's other values too."""
        offered = {
            fold(other.name) for other in node.document.nodes if other.role == node.role and other.name
        }
        cells = set(map(fold, self.table.cells.get(column, ())))
        return len(offered & cells) > 1 and not self.table.is_yes_no(column)

    def _record(self, node: Node) -> tuple[str, str, str] | None:
        """The template, text and shape by which the row picks the record that the element lies in."""
        outers = [
            one for one in node.lineage() if one.end - one.index <= _LARGEST_RECORD and one.tag not in _PAGES
        ]
        stated = next(
            (one for one in outers if one.tag in ("tr", "li") or one.role in ("row", "listitem")), None
        )
        inside = (stated or outers[-1]).subtree() if outers else []
        for column, cell in self._keys().items():
            # A page's title and a box's label are no record's key.
            labels = any(is_field(one) and fold(one.words) == fold(cell) for one in inside)
            for holder in () if labels else reading(inside, cell):
                record = stated or common_ancestor(holder, node)
                if (
                    record
                    and holder.tag != "h1"
                    and not holder.editor
                    and (stated or self._is_card(record, node, column))
                ):
                    return str(Slot(column)), cell, kind_of(record)
        return None

    def _is_card(self, record: Node, node: Node, column: str) -> bool:
        """One of several that each have such a control, or the only result of a search for this column."""
        alike = [
            one for one in (record.parent.children if record.parent else ()) if shape(one) == shape(record)
        ]
        repeated = (
            sum(any((n.tag, n.role) == (node.tag, node.role) for n in one.subtree()) for one in alike) > 1
        )
        has_fields = any(is_field(one) and one.visible for one in record.subtree())
        return repeated or (not has_fields and column in self.entered)

    def part(self, node: Node, snapshot: Snapshot) -> Target:
        words, _, target = describe(node, snapshot, private=self.private)
        return target.model_copy(update={"name": "" if target.name == "" else words, "fingerprint": None})

    def place(self, node: Node, snapshot: Snapshot) -> Aim:
        """Where something is dropped. It goes by its title, since what it holds changes."""
        for outer in list(node.lineage())[:4]:
            title = next((inner for inner in outer.subtree() if inner.own_text and inner.visible), None)
            if title and (title.tag[0] == "h" or not outer.children or self.named_by(title)):
                return self.aim(Move("click", [], title, snapshot), by_record=False)
        return self.aim(Move("click", [], node, snapshot), by_record=False)

    def _cell(self, move: Move) -> Aim:
        """Its own text is its value, so it goes by its column, and by its record or else its place."""
        node, heading = move.element, heading_of(move.element)
        framed = node.document.frame is not None
        target = Target(role=node.role, tag=node.tag, framed=framed, shadow=node.in_shadow, widget="cell")
        if record := self._record(node):
            self._led_to_a_cell = record[0]
            return Aim(literal(heading), record[0], target.model_copy(update={"record": record[2]}))
        column = cells_under(node.document.nodes, heading)
        place = {"twins": len(column) - 1, "nth": column.index(node) + 1} if len(column) > 1 else {}
        return Aim(literal(heading), None, target.model_copy(update=place))

    def aim(self, move: Move, *, by_record: bool = True) -> Aim:
        node = move.element
        if isinstance(move, Decided) and move.aim and move.path is None:
            return move.aim
        if move.path is not None:
            words = node.words if node.role == "button" and not any(map(str.isdigit, node.words)) else ""
            label = (
                words
                or (move.path.column if isinstance(move.path.column, str) else "")
                or f"the item's {node.role or 'text'}"
            )
            return Aim(literal(label), None, Target(role=node.role, tag=node.tag, path=move.path))
        if move.widget == "cell":
            return self._cell(move)
        if move.widget in ("radios", "boxes"):
            group = group_of(node)
            name = node.attrs.get("name")
            shared = {"name": name} if name and all(one.attrs.get("name") == name for one in group) else {}
            framed = node.document.frame is not None
            return Aim(
                literal(group_name(group)),
                None,
                Target(role=node.role, tag=node.tag, attributes=shared, framed=framed, shadow=node.in_shadow),
            )
        named = self.named_by(node) if move.verb in ("click", "drag", "check") else None
        record = self._record(node) if by_record and not named else None
        in_row = record is not None and record[2] in ("tr", "li", "article", "[role=row]")
        if not in_row and (labelled := labelled_target(move, self.private)):
            return Aim(literal(labelled[0]), None, labelled[1])
        if record and not node.role and len(node.words) > len(record[1]):
            # A click on a whole row of a table is a click on its key.
            holder = next(iter(reading(node.subtree(), record[1])), None)
            if holder is not None:
                node, named, record = holder, record[0], None
        words, section, target = describe(
            node,
            move.snapshot,
            private=self.private,
            section=record and record[1],
            record=record and record[2],
            named_by_row=named is not None,
        )
        if named and target.nth:
            target = target.model_copy(update={"nth": None, "twins": 0})
        if len(words) > _LONGEST_WORDS and not named:
            target, words = target.model_copy(update={"name": words}), words[:_LONGEST_WORDS].rstrip() + "…"
        return Aim(named or literal(words), record[0] if record else section and literal(section), target)
