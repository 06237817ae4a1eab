"""Describing one element of a record, and finding its counterpart in every other."""

from collections.abc import Sequence
from functools import partial

from showonce.page.records.alignment import Columns
from showonce.page.records.labelled import find_labelled, labelled_path, labels_of
from showonce.page.records.likeness import sample
from showonce.page.records.marks import is_generated
from showonce.page.records.paths import Path, parse
from showonce.page.records.reading import read, text_of
from showonce.page.records.routes import best_route, follow, only
from showonce.page.records.tables import Table
from showonce.page.records.view import Record
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath

# How many records a description is tried on.
TRIED_RECORDS = 24
# Words without a colon or a label's markup are a label if this share of the records has them.
CONSTANT = 0.5


def describe_field(records: Sequence[Record], record: Record, node: Node) -> FieldPath:
    """How to find, in any record of the list, what `node` is in `record`.

    A column heading is best, then a label, then the element's own names, then its place.
    Raises ValueError if the record does not have the element.
    """
    others = [other for other in sample(records, TRIED_RECORDS) if other != record]
    column = _column(record, node)
    cell = None if column is None else _cell(record, column)
    if cell is node:
        return FieldPath(column=column)
    if cell is not None and column is not None:
        cells = [found for other in others if (found := _cell(other, column))]
        route = best_route(node, cell.children, [found.children for found in cells])
        return route.model_copy(update={"column": column})
    if not record.holds(node):
        raise ValueError(f"{node!r} is not in {record!r}")
    if record.nodes == (node,) and not record.listing.spanning:
        return FieldPath()
    route = best_route(node, _tops(record), [_tops(other) for other in others])
    return _by_label(node, record, others, route) or route


def _by_label(node: Node, record: Record, others: list[Record], route: FieldPath) -> FieldPath | None:
    """A description by label, unless the route does the job as well or better."""
    for label in labels_of(node, record.nodes):
        path = labelled_path(node, label, record.nodes, [other.nodes for other in others])
        if path is None:
            continue
        pairs = [(other, find_field(other, path), find_field(other, route)) for other in others]
        labelled = [found for _, found, _ in pairs if found]
        placed = ":" in route.at
        if not label.plain:
            # Words that few records have are data, and so are words that come with one value only.
            varied = len({text_of(found) for found in (node, *labelled)}) > 1
            if not placed or not varied or len(labelled) < CONSTANT * len(others):
                continue
        # What only the route finds is the same field without its label, unless it has another label.
        extra = [(other, routed) for other, found, routed in pairs if routed and not found]
        relabelled = any(
            theirs.plain >= label.plain and theirs.holder.tag == label.holder.tag
            for other, routed in extra
            for theirs in labels_of(routed, other.nodes)
        )
        markup = label.holder.tag in ("dd", "td")
        if not extra or (relabelled and (labelled or markup)) or (placed and labelled and label.plain):
            return path
    return None


def find_field(record: Record, path: FieldPath) -> Node | None:
    """The record's element for this field. None if it has none, or several and nothing to choose by."""
    if path.above is not None:
        return record.listing.heading_above(record, path.above)
    steps = parse(path.at)
    if path.label is not None:
        return only(find_labelled(record.nodes, path.label, steps, path.like))
    if not steps:
        return record.nodes[0] if path.column is None else _cell(record, path.column)
    if path.otherwise is not None and any(
        is_generated(name) and name not in record.listing.classes for step in steps for name in step.classes
    ):
        steps = parse(path.otherwise)
    return only(follow(steps, _start(record, path), path.like, partial(_columns, record, path)))


def field_text(record: Record, path: FieldPath) -> str:
    """What a condition compares: a field's text, or the name of a button or link that can be used."""
    node = find_field(record, path)
    if node is None or node.role not in ("button", "link"):
        return read(node) if node else ""
    return "" if node.disabled else read(node) or node.words


def _start(record: Record, path: FieldPath) -> Sequence[Node]:
    if path.column is None:
        return _tops(record)
    cell = _cell(record, path.column)
    return cell.children if cell else ()


def _columns(record: Record, path: FieldPath, steps: Path) -> Columns:
    """What the list's other records hold among the siblings that the last of these steps counts."""
    known = record.listing.columns
    if (path.column, steps) not in known:
        *way, last = steps
        loose = (*way, last._replace(place=None))
        sets = [follow(loose, _start(r, path)) for r in sample(record.listing.records, TRIED_RECORDS)]
        known[path.column, steps] = Columns([s for s in sets if last.place and len(s) == last.place[1]])
    return known[path.column, steps]


def _tops(record: Record) -> Sequence[Node]:
    return record.nodes if record.listing.spanning else record.nodes[0].children


def table_of(record: Record) -> Table | None:
    return record.listing.tables.of(record.nodes[0])


def _line(record: Record) -> tuple[Sequence[Node | None], Table] | None:
    """The record's cells, and the table whose headings they stand under.

    Where adverts break a table up, its later parts may have no headings of their own.
    """
    row, table = record.nodes[0], table_of(record)
    if table is not None and table.header:
        return table.grid.get(row, ()), table
    first = table_of(record.listing.records[0])
    cells = table.grid.get(row, ()) if table else row.children
    if first is not None and first.header and len(cells) == len(first.headings):
        return cells, first
    return (cells, table) if table else None


def _cell(record: Record, column: str | int) -> Node | None:
    line = _line(record)
    return line[1].cell_among(line[0], column) if line else None


def _column(record: Record, node: Node) -> str | int | None:
    line = _line(record)
    if line is None or (len(record.nodes) > 1 and not line[1].header):
        return None
    place = next((place for place, cell in enumerate(line[0]) if cell and cell.holds(node)), None)
    return None if place is None else line[1].column_at(place)
