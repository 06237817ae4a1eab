"""A record, and what the records of one list share."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from showonce.page.records.alignment import Columns
from showonce.page.records.identity import keys_of, position_of, stated_key
from showonce.page.records.marks import class_names
from showonce.page.records.paths import Path, parse
from showonce.page.records.reading import text_of
from showonce.page.records.tables import Tables, is_alone, is_cell
from showonce.page.snapshot import Node
from showonce.program.lists import ListShape


class Listing:
    """Facts about a whole list, worked out once and only when a record is asked for them."""

    def __init__(self, roots: Iterable[tuple[Node, ...]], tables: Tables, shape: ListShape) -> None:
        self.records = [Record(nodes, self, number) for number, nodes in enumerate(roots)]
        self.tables = tables
        self.columns: dict[tuple[str | int | None, Path], Columns] = {}
        self.spanning = bool(shape.before or shape.after or shape.every > 1)
        """A record may be several siblings, though some may be just one."""
        self.known_by = shape.known_by
        self._headings: dict[str, list[Node]] = {}

    def heading_above(self, record: Record, kind: str) -> Node | None:
        """The last element of this kind before the record, apart from those in other records."""
        first = record.nodes[0]
        if kind not in self._headings:
            step = parse(kind)[-1]
            inside = {node for one in self.records for root in one.nodes for node in root.subtree()}
            found = (node for node in first.document.nodes if step.matches(node) and node not in inside)
            self._headings[kind] = [node for node in found if not is_cell(node) or is_alone(node)]
        headings = self._headings[kind]
        at = bisect(headings, first.index, key=lambda node: node.index)
        return headings[at - 1] if at else None

    @cached_property
    def keys(self) -> list[str | None]:
        return keys_of([record.nodes for record in self.records], self.known_by)

    @cached_property
    def namesakes(self) -> Counter[str]:
        """How many records have each key."""
        return Counter(record.key for record in self.records)

    @cached_property
    def classes(self) -> frozenset[str]:
        """Every class in the list's document."""
        nodes = self.records[0].nodes[0].document.nodes
        written = {node.attrs.get("class", "") for node in nodes}
        return frozenset(name for text in written for name in class_names(text))


class Record:
    """One entry of a list: a table row, a card, or several siblings that belong together."""

    __slots__ = ("_text", "listing", "nodes", "number")

    def __init__(self, nodes: tuple[Node, ...], listing: Listing, number: int) -> None:
        self.nodes = nodes
        self.listing = listing
        self._text: str | None = None
        self.number = number
        """Its place among the records that the page has now, from 0."""

    def __repr__(self) -> str:
        return f"<Record {self.text[:60]!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.nodes == other.nodes

    def __hash__(self) -> int:
        return hash(self.nodes)

    def holds(self, node: Node) -> bool:
        return any(root.holds(node) for root in self.nodes)

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = " ".join(filter(None, map(text_of, self.nodes)))
        return self._text

    @property
    def texts(self) -> list[str]:
        """The text of each element that has some of its own."""
        return [text for root in self.nodes for node in root.subtree() if (text := node.own_text)]

    @property
    def key(self) -> str:
        """What identifies it while the list shrinks, reorders or scrolls, and after a page load.

        Records that are equal in every way share a key.
        """
        return self.listing.keys[self.number] or self.text

    @property
    def stated_key(self) -> str | None:
        """The id or address that the page gives it, even where it gives the same to another."""
        return stated_key(self.nodes, self.listing.known_by)

    @property
    def position(self) -> float | None:
        """Its index or offset in a list that may be only partly in the page. None where nothing tells.

        Scrolling leaves it as it is. Removing or sorting records does not.
        """
        return position_of(self.nodes[0])
