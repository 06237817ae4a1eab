"""A loop over the items of a list, and the passes through it that were shown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from showonce.learn.moves import Move
from showonce.page.records import Record, describe_field, field_text, fields_of, find_records
from showonce.page.request import endpoint
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath, ListShape
from showonce.program.rules import Rule
from showonce.values.text import fold


class Where(NamedTuple):
    """Keeps the items whose field reads this text."""

    name: str
    path: FieldPath
    text: str

    def keeps(self, record: Record) -> bool:
        return fold(field_text(record, self.path)) == fold(self.text)


class Choice(NamedTuple):
    """Keeps the items that a rule chooses."""

    rule: Rule
    fields: dict[str, FieldPath]


@dataclass(eq=False)
class Loop:
    first: Move
    shape: ListShape
    outer: Loop | None
    """The loop in whose item this list lies."""
    body: list[Part] = field(default_factory=list)
    where: Where | None = None
    choice: Choice | None = None
    pages: bool = False
    pager: Move | None = None
    """The click that turned the page, if that was not the pager which we find by ourselves."""
    passes: list[Pass] = field(default_factory=list)
    name: str = ""
    """The list's name in the program, once it is written."""

    def records(self, snapshot: Snapshot, around: Node | None = None) -> list[Record]:
        """For a list inside an item, those of the item that holds `around`."""
        scope = self.outer.record(snapshot, around) if self.outer and around else None
        return [] if self.outer and scope is None else records_in(snapshot, self.shape, scope)

    def record(self, snapshot: Snapshot, node: Node) -> Record | None:
        return next((one for one in self.records(snapshot, node) if one.holds(node)), None)

    @cached_property
    def _lists(self) -> str:
        """Stands for this list and those around it. A text keeps its hash, which a shape does not."""
        return repr((self.shape, self.outer and self.outer._lists))

    def record_of(self, move: Move) -> Record | None:
        if move.node is None:
            return None
        key = self._lists, move.node.id
        return move.snapshot.remember(key, lambda: self.record(move.snapshot, move.element))

    @property
    def item(self) -> Record:
        """The record of the first pass."""
        record = self.record_of(self.first)
        assert record is not None
        return record

    @property
    def siblings(self) -> list[Record]:
        """All the records beside which the first one was shown, itself included."""
        return self.item.listing.records

    @property
    def fields(self) -> dict[str, FieldPath]:
        key = "fields", self.shape, self.item.nodes[0].id
        return self.first.snapshot.remember(key, lambda: fields_of(self.siblings))

    @property
    def commits(self) -> bool:
        return any(move.commits for move in flat(self.body))

    def is_on(self, snapshot: Snapshot | None) -> bool:
        """Whether this is one of the list's pages."""
        if snapshot is None or endpoint(snapshot.url) != endpoint(self.first.snapshot.url):
            return False
        return self.outer.is_on(snapshot) if self.outer else bool(self.records(snapshot))

    def listed(self, move: Move) -> Record | None:
        """The move's record, if it was made on the list's page and not on a look-alike elsewhere."""
        here = move.window == self.first.window and self.is_on(move.snapshot)
        return self.record_of(move) if here else None

    def path_of(self, move: Move) -> FieldPath | None:
        """Where the move's element lies in its record."""
        record = self.listed(move)
        if record is None:
            return None
        return move.snapshot.remember(
            ("path", self.shape, move.element.id),
            lambda: describe_field(record.listing.records, record, move.element),
        )


@dataclass(eq=False)
class Pass:
    """The moves that were made for one item."""

    loop: Loop
    record: Record
    outer: Pass | None
    moves: list[Move] = field(default_factory=list)
    """Without those of inner loops."""
    first: Move | None = None
    whole: bool = False


Part = Move | Loop


def flat(parts: Sequence[Part]) -> Iterator[Move]:
    for part in parts:
        yield from flat(part.body) if isinstance(part, Loop) else [part]


def loops_in(parts: Sequence[Part]) -> Iterator[Loop]:
    """Each loop, before those inside it."""
    for part in parts:
        if isinstance(part, Loop):
            yield part
            yield from loops_in(part.body)


def records_in(snapshot: Snapshot, shape: ListShape, scope: Record | None = None) -> list[Record]:
    nodes = scope.nodes if scope else None
    key = "records", shape, nodes and nodes[0].id
    return snapshot.remember(key, lambda: find_records(snapshot, shape, scope=nodes) or [])


def same_item(first: Record, second: Record) -> bool:
    """Whether two records, perhaps of different moments, are one item.

    Neither the element nor the key settles it alone. A framework hands the elements of a removed item on
    to the next, equal items share a key, and an item that was worked on may read differently.
    """
    one, other = first.nodes[0], second.nodes[0]
    if one.id == other.id:
        return first.key == second.key or first.texts[:1] == second.texts[:1]
    if first.key != second.key:
        return False
    if first.listing.namesakes[first.key] == 1:
        return True
    still_there = any(record.nodes[0].id == one.id for record in second.listing.records)
    return not still_there and first.number == second.number


def among(records: Sequence[Record], shown: Sequence[Record]) -> list[Record]:
    """The records that are the same items as some of the shown ones."""
    by_node = {record.nodes[0].id: record for record in shown}
    by_key: dict[str, list[Record]] = {}
    for record in shown:
        by_key.setdefault(record.key, []).append(record)

    def was_shown(record: Record) -> bool:
        likely = [by_node.get(record.nodes[0].id), *by_key.get(record.key, ())]
        return any(other and same_item(other, record) for other in likely)

    return list(filter(was_shown, records))


def name_of(pick: Move) -> str:
    picking = pick.last.event.picking
    return picking.name if picking else ""


def picks_every(move: Move) -> bool:
    picking = move.last.event.picking
    return move.verb == "pick" and picking is not None and picking.every
