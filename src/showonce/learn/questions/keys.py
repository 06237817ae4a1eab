"""Finding the field of a record that holds a parameter's value."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showonce.engine.shelf import Shelf
from showonce.learn.questions.wording import Term
from showonce.learn.table import name_likeness
from showonce.meaning.names import Names
from showonce.page.records import Record, describe_field, read
from showonce.page.records.calling import items_of, run_text, value_names
from showonce.page.records.catalogue import Field, is_unnamed
from showonce.page.records.fields import table_of
from showonce.page.records.marks import classes_of, is_stable
from showonce.page.records.paths import Step
from showonce.page.records.tables import is_alone, is_cell
from showonce.page.snapshot import Node, common_ancestor
from showonce.program.lists import FieldPath
from showonce.values.text import fold

# A name is no paragraph, and no whole table.
_LARGEST_NAME = 30
_MOST_PLACES = 8


class Key(NamedTuple):
    """A field in which the shown record has the value."""

    field: Field
    test: str
    kept: frozenset[int]
    exact: bool
    fit: tuple[float, ...]
    """Greater is likelier."""


def _looseness(value: str, texts: Sequence[str]) -> int | None:
    found = Names([texts]).find(value, paraphrase=False) if any(texts) else None
    return found.looseness if found and found.indices else None


def _is_small(node: Node) -> bool:
    return node.end - node.index <= _LARGEST_NAME


def nearest_saying(value: str, node: Node) -> Node | None:
    """The element with this value that shares the smallest part of the page with `node`."""
    searched: Node | None = None
    for around in node.lineage():
        inside = (one for one in around.subtree() if searched is None or not searched.holds(one))
        saying = [one for one in inside if one.own_text and _is_small(one) and _says(one, value)]
        if saying:
            return min(saying, key=lambda one: (one.index > node.index, abs(one.index - node.index)))
        searched = around
    return None


def _says(node: Node, value: str) -> bool:
    return _looseness(value, value_names(node)) is not None


def _paths(record: Record, value: str) -> Iterator[tuple[FieldPath, str, int]]:
    row, table = record.nodes[0], table_of(record)
    shared = [cell for cell in (table.grid.get(row, ()) if table else ()) if cell and not row.holds(cell)]
    nodes = [node for root in (*shared, *record.nodes) for node in root.subtree() if _is_small(node)]
    for node in nodes:
        items = items_of(node)
        holds_items = len(items) > 1 or (len(node.children) == 1 and not node.own_text)
        tests = {"equals": _looseness(value, value_names(node))}
        if holds_items or any(fold(item) == fold(value) for item in items):
            tests["has"] = 0 if fold(value) in map(fold, items) else None
        if any(looseness is not None for looseness in tests.values()):
            path = describe_field(record.listing.records, record, node)
            yield from ((path, test, loose) for test, loose in tests.items() if loose is not None)


def _heading_above(record: Record, value: str) -> FieldPath | None:
    first = record.nodes[0]
    node = nearest_saying(value, first)
    if node is None or node.index > first.index or any(one.holds(node) for one in record.listing.records):
        return None
    around = common_ancestor(node, first)
    for up in node.lineage():
        spans = is_cell(up) and is_alone(up)
        if up is around or up.tag in ("a", "button", "option"):
            continue
        if spans or up.tag in ("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary", "legend"):
            return FieldPath(above=up.tag)
    classes = tuple(filter(is_stable, classes_of(node)))[:1]
    return FieldPath(above=str(Step(node.tag, classes=classes))) if classes and not node.role else None


def field_at(shelf: Shelf, path: FieldPath, otherwise: str) -> Field:
    """The field under the page's name for it, if it has one."""
    own = shelf.field_at(path, (otherwise,))
    known = next((field for field in shelf.fields if shelf.is_same(field, own)), None)
    if known and not is_unnamed(known.name):
        return shelf.field_at(path, known.names)
    return own


def _runs_on(shelf: Shelf, path: FieldPath) -> bool:
    nodes = filter(None, shelf.nodes(shelf.field_at(path, ("",)))) if path.label else ()
    return any(run_text(node) != read(node) for node in nodes)


def keys_for(shelf: Shelf, own: int, term: Term, *, many: bool) -> list[Key]:
    """Likeliest first. With `many`, the value stands for a group of records and not for one."""
    record, keys = shelf.records[own], []
    found = sorted(dict.fromkeys(_paths(record, term.text)), key=lambda one: one[2])[:_MOST_PLACES]
    if not found and term.parameter and (above := _heading_above(record, term.text)):
        found = [(above, "equals", 0)]
    # In "Directors: <a>A</a>, <a>B</a>" of another record, B is a director too.
    found += [(path, "has", loose) for path, _, loose in found if _runs_on(shelf, path)]
    for path, test, looseness in dict.fromkeys(found):
        if path == FieldPath() and len(found) > 1:
            continue
        field = field_at(shelf, path, "heading above" if path.above else term.parameter or "text")
        names, owners = (
            shelf.items(field) if test == "has" else (shelf.names(field), range(len(shelf.records)))
        )
        kept = frozenset(owners[at] for at in names.find(term.text, paraphrase=False).indices)
        texts = list(filter(None, shelf.texts(field)))
        if own not in kept or (path.above and len(kept) == len(texts)):
            continue
        # "Drama" alone in the shown record is still one of the genres that other records list.
        lists = test == "has" and len(owners) > len(texts) and len({*names.texts}) < 0.8 * len(owners)
        fit = (
            -min(looseness, 1),
            (many and lists) or (test == "has" and _runs_on(shelf, path)),
            test == "equals",
            name_likeness(term.parameter or "", *field_at(shelf, path, "").names, str(path.column or "")),
            round(len(texts) / len(shelf.records), 1),
            -len(shelf.texts(field)[own]) * (not term.text.isdigit()),
            round(len(set(texts)) / max(len(texts), 1), 1) * (not many),
            # The cell around a link says more in some records, as in "at <a>Boston</a>".
            sum(map(len, texts)) * (not term.text.isdigit()),
            len(path.at),
        )
        keys.append(Key(field, test, kept, not looseness, fit))
    return list(_apart(sorted(keys, key=lambda key: key.fit, reverse=True), shelf, own))


def _apart(keys: Sequence[Key], shelf: Shelf, own: int) -> Iterator[Key]:
    """A link and the cell around it are one place."""
    places: list[Node] = []
    for key in keys:
        node = shelf.nodes(key.field)[own]
        if node and not any(node.holds(other) or other.holds(node) for other in places):
            places.append(node)
            yield key
