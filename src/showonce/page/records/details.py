"""A single value on a detail page, found again on the next page of the same template."""

from collections.abc import Iterator
from itertools import pairwise

from showonce.page.records.labelled import find_labelled, labelled_path, labels_of
from showonce.page.records.labels import label_before
from showonce.page.records.marks import classes_of, is_generated, is_stable
from showonce.page.records.paths import Path, Step, landmark_step, parse, write
from showonce.page.records.reading import is_form_field, text_of
from showonce.page.records.routes import best_route, follow, names_of, only
from showonce.page.records.tables import Table, Tables, is_cell, is_row
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath
from showonce.values.text import fold


def describe_value(node: Node) -> FieldPath:
    """How to find this element's counterpart on a page with other data.

    In order: a form field's name or label, a table's headings, a label, the element's own names, words
    that stand before it as a label does, and its place.
    """
    tops = node.document.nodes[:1]
    if is_form_field(node):
        name = node.attrs.get("name", "")
        by_name = (Step(node.tag, attribute=("name", name)),)
        if is_stable(name) and follow(by_name, tops) == [node]:
            return FieldPath(at=write(by_name))
        if node.name and _fields(tops[0], node.name) == [node]:
            return FieldPath(field=node.name)
    return next(filter(None, _descriptions(node, tops)))


def _descriptions(node: Node, tops: list[Node]) -> Iterator[FieldPath | None]:
    labels = list(labels_of(node, tops))
    yield _by_headings(node)
    # What the page declares for machines outlasts a label such as "Special offer:".
    if "itemprop" in node.attrs:
        yield _by_own_name(node, tops)
    yield from (labelled_path(node, label, tops, []) for label in labels if label.plain)
    yield _by_own_name(node, tops)
    yield from (labelled_path(node, label, tops, []) for label in labels if _paired(label.holder))
    yield best_route(node, tops, [], once=True)


def find_value(snapshot: Snapshot, path: FieldPath) -> Node | None:
    """The element, in the first document that has it. None if it is absent or ambiguous."""
    for document in snapshot.documents:
        found = _find(document.nodes[0], path, snapshot.remember(Tables, Tables)) if document.nodes else []
        if found:
            return only(found)
    return None


def _find(top: Node, path: FieldPath, tables: Tables) -> list[Node]:
    steps = parse(path.at)
    if path.field is not None:
        return _fields(top, path.field)
    if path.column is not None:
        cells = _cells(top, path.column, path.label, tables)
        return [n for cell in cells for n in follow(steps, cell.children, path.like)] if steps else cells
    if path.label is not None:
        return find_labelled([top], path.label, steps, path.like)
    if path.otherwise is not None:
        present = {name for node in top.subtree() for name in classes_of(node)}
        if any(is_generated(name) and name not in present for step in steps for name in step.classes):
            steps = parse(path.otherwise)
    return follow(steps, [top], path.like)


def _fields(top: Node, name: str) -> list[Node]:
    return [n for n in top.subtree() if n.name and is_form_field(n) and fold(n.name) == fold(name)]


def _by_own_name(node: Node, tops: list[Node]) -> FieldPath | None:
    """A name that the page has once, inside a named part: the next page may use it for related items too."""
    names = [step for step in names_of(node, once=True) if not any(map(is_generated, step.classes))]
    if node.tag == "h1":
        names.insert(0, Step("h1"))
    around = next((step for up in node.ancestors() if (step := landmark_step(up)).named), None)
    for name in names:
        path: Path = (name,)
        if around is not None and name.classes:
            path = (around._replace(classes=around.classes[:1]), name)
        if follow(path, tops) == [node] and (not name.classes or not _paired(node, alike=True)):
            return FieldPath(at=write(path))
    return None


def _paired(holder: Node, *, alike: bool = False) -> bool:
    """Whether the words before it are a label, going by other such pairs beside it.

    A title with a line under it looks the same as a label with a value, but it does not repeat.
    With `alike`, the other values must also have its classes.
    """
    parent = holder.parent
    label = label_before(holder)[0]
    if (
        parent is None
        or holder is parent.children[0]
        or not label
        or fold(label) in fold(holder.document.title)
    ):
        return False
    before = parent.children[parent.children.index(holder) - 1]
    if before.tag == "h1":
        return False
    if before.tag in ("h2", "h3", "h4", "h5", "h6") and not alike and _has_title(holder):
        return True
    # Among equal siblings, as in a table row, only the first can be a label.
    reach = 2 if _kind(before) == _kind(holder) else None
    cousins = [p for p in (parent.parent.children if parent.parent else []) if p.tag == parent.tag]
    pairs = [pair for cousin in cousins for pair in pairwise(cousin.children[:reach])]
    return (before, holder) in pairs and sum(
        _kind(first) == _kind(before)
        and (not alike or _kind(second) == _kind(holder))
        and bool(label_before(second)[0])
        for first, second in pairs
    ) > 1


def _kind(node: Node) -> tuple[str, ...]:
    return node.tag, *classes_of(node)


def _has_title(node: Node) -> bool:
    """Where the page's subject stands in an earlier `h1`, a lower heading names a section."""
    titles = [other for other in node.document.nodes[: node.index] if other.tag == "h1"]
    return any(
        not any(up.tag == "header" or up.attrs.get("id") == "header" for up in t.ancestors()) for t in titles
    )


def _by_headings(node: Node) -> FieldPath | None:
    """A cell by its column, and in a table of several rows by the words that start its row."""
    cell = next(filter(is_cell, node.lineage()), None)
    row = cell.parent if cell else None
    table = Tables().of(row) if row is not None and is_row(row) else None
    if (
        cell is None
        or row is None
        or table is None
        or not isinstance(column := table.column_of(row, cell), str)
    ):
        return None
    label = None
    if len(_body(table)) > 1:
        label = text_of(row.children[0])
        if cell is row.children[0] or not label or any(sign.isdigit() for sign in label):
            return None
    inner = FieldPath() if cell is node else best_route(node, cell.children, [])
    path = inner.model_copy(update={"column": column, "label": label})
    return path if _find(node.document.nodes[0], path, Tables()) == [node] else None


def _body(table: Table) -> list[Node]:
    return [row for row in table.rows if row.children and row not in table.header]


def _cells(top: Node, column: str | int, label: str | None, tables: Tables) -> list[Node]:
    return [
        cell
        for table in dict.fromkeys(tables.of(node) for node in top.subtree() if is_row(node))
        if table is not None
        for row in _body(table)
        if (label is None or fold(text_of(row.children[0])) == fold(label))
        and (cell := table.cell(row, column))
    ]
