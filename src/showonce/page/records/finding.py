"""Finding the records that a shape describes."""

from collections.abc import Sequence
from itertools import groupby

from showonce.page.records.containers import find_containers
from showonce.page.records.emptiness import is_empty_list, says_no_results
from showonce.page.records.folding import wanted
from showonce.page.records.marks import is_advert
from showonce.page.records.paths import Path, Step, descendants, outermost, parse, select
from showonce.page.records.reading import is_blank
from showonce.page.records.tables import Tables, cells_of
from showonce.page.records.view import Listing, Record
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import ListShape

Roots = tuple[Node, ...]


def find_records(
    snapshot: Snapshot, shape: ListShape, *, scope: Sequence[Node] | None = None
) -> list[Record] | None:
    """The list's records in page order: none if the list is there but empty, None if it has vanished.

    A page that drops its list and says that there are no results has an empty list.
    `scope` holds the nodes of the outer record, for a shape that was proposed inside one.
    """
    tables = Tables()
    places = [list(scope)] if scope is not None else _documents(snapshot, shape)
    for loosely in (False, True):
        empty = False
        for tops in places:
            if not shape.inside:
                return Listing(gather(shape, tops, tables), tables, shape).records
            containers = find_containers(shape, tops, tables, loosely=loosely)
            roots = _from_containers(shape, containers, tables)
            if roots is None:
                return None
            if roots:
                return Listing(roots, tables, shape).records
            empty = empty or any(is_empty_list(shape, container, tables) for container in containers)
        if empty:
            return []
    # An outer record without the inner list simply has no such items.
    return [] if scope is not None or any(says_no_results(tops[0]) for tops in places) else None


def _documents(snapshot: Snapshot, shape: ListShape) -> list[list[Node]]:
    documents = [document for document in snapshot.documents if document.nodes]
    return [d.nodes[:1] for d in documents if (d.frame is not None) == shape.in_frame]


def _from_containers(shape: ListShape, containers: list[Node], tables: Tables) -> list[Roots] | None:
    """None where several separate lists fit."""
    filled = {c: roots for c in containers if (roots := gather(shape, c.children, tables))}
    kept = outermost(c for c in filled if c.visible) or outermost(filled)
    # The page that was shown had one group of records, and this one has more beside it.
    if len({c.parent and (c.parent.parent or c.parent) for c in kept}) > 1:
        return None
    return [roots for container in kept for roots in filled[container]]


def gather(shape: ListShape, tops: Sequence[Node], tables: Tables) -> list[Roots]:
    """The roots of each record, given the children of the list's container."""
    items = _items(shape, tops, tables, lasting=False) or _items(shape, tops, tables, lasting=True)
    if shape.every > 1:
        rows = [tuple(items[start : start + shape.every]) for start in range(0, len(items), shape.every)]
    elif shape.before or shape.after:
        rows = _with_siblings(shape, items)
    else:
        rows = [(item,) for item in items]
    rows = rows[shape.skip_first : len(rows) - shape.skip_last]
    leaders = [roots[0] for roots in rows]
    kept = wanted(leaders, filtered=shape.filtered)
    if len(kept) == len(leaders):
        return rows
    chosen = set(kept)
    return [roots for roots in rows if roots[0] in chosen]


def _items(shape: ListShape, tops: Sequence[Node], tables: Tables, *, lasting: bool) -> list[Node]:
    """With `lasting`, generated class names are taken to have changed."""
    path, marks = parse(shape.item), _steps(shape.has)
    if lasting:
        exact = path, marks
        path, marks = (tuple(step.without_generated() for step in steps) for steps in exact)
        if (path, marks) == exact:
            return []
    bans = _steps(shape.unless)
    needs = min(shape.needs, len(marks))
    items = []
    for item in select(path, tops):
        if shape.cells and not shape.cells <= len(cells_of(item)) <= (shape.most_cells or len(item.children)):
            continue
        if is_advert(item) and not shape.adverts:
            continue
        if needs and count_marks(item, marks, enough=needs) < needs:
            continue
        if bans and any(ban.matches(node) for ban in bans for node in item.subtree()):
            continue
        table = tables.of(item)
        if (table is None or table.is_record(item)) and not is_blank(item):
            items.append(item)
    return outermost(items)


def _steps(texts: Sequence[str]) -> Path:
    return tuple(step for text in texts for step in parse(text)[-1:])


def count_marks(item: Node, marks: Sequence[Step], *, enough: int) -> int:
    inside = descendants(item)
    count = 0
    for mark in marks:
        tag = mark.tag
        for node in inside:
            if (node.tag == tag or tag == "*") and mark.matches(node):
                count += 1
                if count >= enough:
                    return count
                break
    return count


def _with_siblings(shape: ListShape, items: list[Node]) -> list[Roots]:
    before, after = _steps(shape.before), _steps(shape.after)
    rows: list[Roots] = []
    for parent, group in groupby(items, key=lambda item: item.parent):
        siblings = parent.children if parent else []
        place_of = {node: place for place, node in enumerate(siblings)}
        places = [place_of[item] for item in group]
        starts = []
        for previous, place in zip([-1, *places], places, strict=False):
            start = place
            for step in reversed(before):
                if start - 1 > previous and step.matches(siblings[start - 1]):
                    start -= 1
            starts.append(start)
        longest = len(after)
        for start, place, end in zip(starts, places, [*starts[1:], None], strict=True):
            joined: list[Node] = []
            for node in siblings[place + 1 : end]:
                if is_advert(node) or is_blank(node):
                    continue
                # What follows the last record may be the rest of the page.
                fits = any(step.matches(node) for step in after)
                if end is None and (not fits or len(joined) >= longest):
                    break
                if fits:
                    joined.append(node)
            longest = max(longest, len(joined))
            rows.append((*siblings[start : place + 1], *joined))
    return rows
