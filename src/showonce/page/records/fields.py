"""Describing one element of a record, and finding its counterpart in every other."""

from collections.abc import Iterator, Sequence

from showonce.page.records.labels import (
    is_label,
    label_before,
    leading_label,
    previous_siblings,
    words_before,
)
from showonce.page.records.likeness import sample
from showonce.page.records.marks import is_generated
from showonce.page.records.paths import Path, Step, parse, write
from showonce.page.records.reading import is_form_field, sort_of, text_of
from showonce.page.records.routes import follow, routes
from showonce.page.records.view import Record
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath
from showonce.values.text import fold

# How many records a description is tried on.
TRIED_RECORDS = 24
# A value lies at most this many levels inside the element that its label stands before.
LABEL_REACH = 4


def describe_field(records: Sequence[Record], record: Record, node: Node) -> FieldPath:
    """How to find, in any record of the list, what `node` is in `record`.

    A column heading is best, then a label, then the element's own names, then its place.
    """
    others = [other for other in sample(records, TRIED_RECORDS) if other != record]
    column = _column(record, node)
    if column is not None:
        cell = _cell(record, column)
        assert cell is not None
        if cell is node:
            return FieldPath(column=column)
        peers = [found.children for other in others if (found := _cell(other, column))]
        return best_route(node, cell.children, peers).model_copy(update={"column": column})
    if not record.holds(node):
        raise ValueError(f"{node!r} is not in {record!r}")
    if record.nodes == (node,):
        return FieldPath()
    labelled = by_label(node, record.nodes, [other.nodes for other in others])
    return labelled or best_route(node, _tops(record), [_tops(other) for other in others])


def find_field(record: Record, path: FieldPath) -> Node | None:
    """The record's element for this field. None if it has none, or several and nothing to choose by."""
    steps = parse(path.at)
    if any(is_generated(name) and name not in record.listing.classes for s in steps for name in s.classes):
        steps = _without_stale(steps, record)
    if path.column is not None:
        cell = _cell(record, path.column)
        return only(follow(steps, cell.children, path.like)) if cell and steps else cell
    if path.label is not None:
        return only(find_labelled(record.nodes, path.label, steps, path.like))
    return only(follow(steps, _tops(record), path.like)) if steps else record.nodes[0]


def _without_stale(steps: Path, record: Record) -> Path:
    return tuple(step.without_generated() for step in steps)


def only(found: list[Node]) -> Node | None:
    if len(found) > 1:
        found = [node for node in found if node.visible] or found
    return found[0] if len(found) == 1 else None


def _tops(record: Record) -> Sequence[Node]:
    return record.nodes[0].children if len(record.nodes) == 1 else record.nodes


def _cell(record: Record, column: str | int) -> Node | None:
    row = record.nodes[0]
    table = record.listing.tables.of(row)
    return table.cell(row, column) if table else None


def _column(record: Record, node: Node) -> str | int | None:
    row = record.nodes[0]
    table = record.listing.tables.of(row)
    if table is None or (len(record.nodes) > 1 and not table.header):
        return None
    cell = next((cell for cell in table.grid.get(row, ()) if cell and cell.holds(node)), None)
    return table.column_of(row, cell) if cell else None


def best_route(
    node: Node, tops: Sequence[Node], peers: Sequence[Sequence[Node]], *, once: bool = False
) -> FieldPath:
    """The path that finds this element here, and one element in the most other records."""
    best: tuple[float, FieldPath] | None = None
    for path in dict.fromkeys(routes(node, tops, peers, once=once)):
        like = _like(path, node, tops, peers)
        if follow(path, tops, like) != [node]:
            continue
        found = [follow(path, group, like) for group in peers]
        merit = sum(len(nodes) == 1 for nodes in found) - 2.0 * sum(len(nodes) > 1 for nodes in found)
        merit -= 0.5 * any(step.place for step in path)
        if best is None or merit > best[0]:
            best = merit, FieldPath(at=write(path), like=like)
            if merit == len(peers):
                break
    assert best is not None, "the exact path always leads to the element"
    return best[1]


def _like(path: Path, node: Node, tops: Sequence[Node], peers: Sequence[Sequence[Node]]) -> str | None:
    """The sort of the element's text, where a place is needed and the sort sets it apart."""
    if not any(step.place for step in path):
        return None
    sort = sort_of(text_of(node))
    rivals = follow(tuple(step._replace(place=None) for step in path), tops)
    return sort if sum(sort_of(text_of(rival)) == sort for rival in rivals) == 1 else None


def by_label(node: Node, roots: Sequence[Node], peers: Sequence[Sequence[Node]]) -> FieldPath | None:
    """A description by the label before the element or at its start, if one is constant."""
    for holder, label, plain in _labels_of(node, roots):
        steps: Path = (Step(holder.tag),)
        like = None
        theirs = [found for group in peers if (found := only(find_labelled(group, label, steps, None)))]
        if holder is not node:
            inner = best_route(node, holder.children, [found.children for found in theirs])
            steps, like = steps + parse(inner.at), inner.like
        if find_labelled(roots, label, steps, like) != [node]:
            continue
        # Words that only this record has are its data, and so are words that come with one value only.
        varied = len({text_of(found) for found in (holder, *theirs)}) > 1
        if plain == "sure" or (plain == "colon" and (theirs or not peers)):
            return FieldPath(label=label, at=write(steps), like=like)
        if peers and varied and len(theirs) >= 0.6 * len(peers) and not holder.attrs.get("class"):
            return FieldPath(label=label, at=write(steps), like=like)
    return None


def _labels_of(node: Node, roots: Sequence[Node]) -> Iterator[tuple[Node, str, str]]:
    if is_label(node):
        return
    for depth, holder in enumerate(node.lineage()):
        if depth > LABEL_REACH or not any(root.holds(holder) for root in roots) or holder is roots[0]:
            return
        label, plain = label_before(holder)
        # In a list of terms, each record's own term is its data.
        if label and not (holder in roots and holder.tag == "dd"):
            yield holder, label, "sure" if plain and holder.tag in ("dd", "td") else "colon" if plain else ""
        if holder is node and (label := leading_label(node)) and not is_form_field(node):
            yield holder, label, "colon"


def find_labelled(roots: Sequence[Node], label: str, steps: Path, like: str | None) -> list[Node]:
    """The elements after this label, or else those that begin with it."""
    wanted = fold(label)
    first = steps[0] if steps else Step()
    inside = [node for root in roots for node in root.subtree() if first.matches(node)]
    matching = set(inside)
    holders = [
        node
        for parent in dict.fromkeys(node.parent for node in inside)
        if parent is not None
        for node, previous in _pairs(parent, roots)
        if node in matching and words_before(node, previous)[0].casefold() == wanted and not is_label(node)
    ]
    if not holders:
        holders = [node for node in inside if leading_label(node).casefold() == wanted]
        holders = [node for node in holders if not any(o is not node and node.holds(o) for o in holders)]
    if len(steps) < 2:
        return holders
    return [found for holder in holders for found in follow(steps[1:], holder.children, like)]


def _pairs(parent: Node, roots: Sequence[Node]) -> list[tuple[Node, Node | None]]:
    if parent is roots[0].parent:
        return list(zip(roots[1:], roots, strict=False))
    return previous_siblings(parent)
