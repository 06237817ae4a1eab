"""Describing the element of a move as a target, by a cell where the row decides which one it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from showonce.learn import explanations as ex
from showonce.learn.explanations import Row
from showonce.learn.moves import Move
from showonce.learn.table import Table
from showonce.page.counters import counter_of
from showonce.page.describing import describe
from showonce.page.finding import group_name, group_of, reading
from showonce.page.sections import caption, is_field, shape
from showonce.page.snapshot import Node, Snapshot, common_ancestor
from showonce.program.targets import Target
from showonce.program.template import Slot, literal
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

_KEY_VARIETY = 0.7
_LARGEST_RECORD = 80
_LONGEST_WORDS = 80


class Aim(NamedTuple):
    words: str
    """A template, as `section` is."""
    section: str | None
    target: Target


@dataclass
class Aimer:
    table: Table
    row: Row
    entered: set[str]
    """The columns that the pass puts into fields."""
    secrets: set[str]

    def private(self, text: str) -> bool:
        folded = fold(text)
        cells = (fold(cell) for cell in self.row.cells.values() if len(cell) > 2 and as_yes_no(cell) is None)
        return any(
            re.search(rf"(?<!\w){re.escape(cell)}(?!\w)", folded) for cell in cells if cell in folded
        ) or any(secret in text for secret in self.secrets)

    def _is_key(self, column: str) -> bool:
        """Whether a cell of this column can be what tells one element from another."""
        return column not in self.entered or self.table.variety(column) >= _KEY_VARIETY

    def _keys(self) -> Mapping[str, str]:
        cells = {
            n: cell
            for n, cell in self.row.cells.items()
            if (cell and self._is_key(n) and as_yes_no(cell) is None) or (cell.isdigit() and self._is_key(n))
        }
        return dict(
            sorted(
                cells.items(),
                key=lambda pair: (-self.table.variety(pair[0]), pair[0] not in self.entered, -len(pair[1])),
            )
        )

    def named_by(self, node: Node) -> str | None:
        """The template that gives the element's words, if the row does."""
        words = node.words
        others = (
            {fold(other.words) for other in node.document.nodes if other.role == node.role and other.name}
            if node.role
            else set()
        )
        for way in sorted(ex.from_one_cell(words, self.row, any_case=True), key=lambda way: way.cost):
            (column,) = way.columns
            offered = len(
                others & set(map(fold, self.table.cells.get(column, ())))
            ) > 1 and not self.table.is_yes_no(column)
            if way.cost <= ex.RESTYLED and (self._is_key(column) or offered):
                return way.template
        keys = Row(self._keys(), self.row.dates, self.row.decimals)
        joined = (
            way
            for way in ex.joined(words, keys)
            if all(len(keys.cells[column]) > 2 for column in way.columns)
        )
        return next((way.template for way in joined), None)

    def _record(self, node: Node) -> tuple[str, str, str] | None:
        """The template, text and shape by which the row picks the record that the element lies in."""
        outers = [
            outer
            for outer in node.lineage()
            if outer.end - outer.index <= _LARGEST_RECORD and outer.tag not in ("body", "main", "html")
        ]
        stated = next(
            (
                outer
                for outer in outers
                if outer.tag in ("tr", "li", "article") or outer.role in ("row", "listitem")
            ),
            None,
        )
        scope = stated or (outers[-1] if outers else None)
        for column, cell in self._keys().items() if scope else ():
            assert scope is not None
            for holder in reading(scope.subtree(), cell):
                record = stated or common_ancestor(holder, node)
                assert record is not None
                fields = [inner for inner in record.subtree() if is_field(inner) and inner.visible]
                siblings = (
                    sum(shape(other) == shape(record) for other in record.parent.children)
                    if record.parent
                    else 1
                )
                is_option = any(
                    inner.role in ("radio", "checkbox") and fold(inner.words) == fold(cell)
                    for inner in fields
                )
                if (
                    (stated or siblings > 1 or (not fields and column in self.entered))
                    and not is_option
                    and not holder.editor
                ):
                    return str(Slot(column)), cell, shape(record)
        return None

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

    def aim(self, move: Move, *, by_record: bool = True) -> Aim:
        node = move.element
        if move.path is not None:
            words = node.words if node.role == "button" and not any(map(str.isdigit, node.words)) else ""
            label = (
                words
                or (move.path.column if isinstance(move.path.column, str) else "")
                or f"the item's {node.role or 'text'}"
            )
            return Aim(literal(label), None, Target(role=node.role, tag=node.tag, path=move.path))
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
        if counter := move.widget == "stepper" and counter_of(node):
            shown = (
                counter.number.name or caption(common_ancestor(counter.less, counter.more) or node) or words
            )
            target, words = (
                target.model_copy(update={"name": words if target.name is None else target.name}),
                shown,
            )
        if len(words) > _LONGEST_WORDS and not named:
            target, words = target.model_copy(update={"name": words}), words[:_LONGEST_WORDS].rstrip() + "…"
        return Aim(named or literal(words), record[0] if record else section and literal(section), target)
