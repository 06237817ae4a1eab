"""A single value on a detail page, found again on the next page of the same template."""

from showonce.page.records.fields import best_route, by_label, find_labelled, only
from showonce.page.records.paths import parse
from showonce.page.records.reading import is_form_field
from showonce.page.records.routes import follow
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath
from showonce.values.text import fold


def describe_value(node: Node) -> FieldPath:
    """How to find this element's counterpart on a page with other data."""
    tops = node.document.nodes[:1]
    if is_form_field(node) and node.name and _fields(tops[0], node.name) == [node]:
        return FieldPath(field=node.name)
    return by_label(node, tops, []) or best_route(node, tops, [], once=True)


def find_value(snapshot: Snapshot, path: FieldPath) -> Node | None:
    """The element, in the first document that has it. None if it is absent or ambiguous."""
    steps = parse(path.at)
    for document in snapshot.documents:
        tops = document.nodes[:1]
        if not tops:
            continue
        if path.field is not None:
            found = _fields(tops[0], path.field)
        elif path.label is not None:
            found = find_labelled(tops, path.label, steps, path.like)
        else:
            found = follow(steps, tops, path.like)
        if found:
            return only(found)
    return None


def _fields(top: Node, name: str) -> list[Node]:
    return [n for n in top.subtree() if n.name and is_form_field(n) and fold(n.name) == fold(name)]
