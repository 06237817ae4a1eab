"""The values on a page about one thing, each under its names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from showonce.page.records.calling import Called, distinct, heading_names, run_text, value_text
from showonce.page.records.catalogue import columns_of, own_names
from showonce.page.records.details import find_value
from showonce.page.records.labels import is_label, leading_label, previous_siblings, words_before
from showonce.page.records.reading import has_text, read
from showonce.page.records.tables import Tables, is_cell, is_row
from showonce.page.records.view import Listing
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath, ListShape
from showonce.values.text import fold


@dataclass(frozen=True)
class Detail:
    """A value on a page about one thing."""

    names: Called
    node: Node
    text: str
    labelled: bool = True
    """A person can see its name."""


def details_beside(snapshot: Snapshot, shown: FieldPath) -> list[Detail]:
    """The values of a page that could be asked for instead of the shown one."""

    def work() -> list[Detail]:
        node = find_value(snapshot, shown) if isinstance(shown.column, str) else None
        row = next(filter(is_row, node.ancestors()), None) if node else None
        if row is None:
            return details_of(snapshot, by_class=shown.label is None)
        records = Listing([(row,)], Tables(), ListShape(item="")).records
        cells = ((field.names, field.node(records[0])) for field in columns_of(records))
        return [Detail(names, cell, read(cell)) for names, cell in cells if cell]

    return snapshot.remember(("details", shown), work)


def details_of(snapshot: Snapshot, *, by_class: bool) -> list[Detail]:
    """Each labelled value of the page and, with `by_class`, each that is alone in having its class."""
    details: list[Detail] = []
    for parent in snapshot.nodes:
        pairs = previous_siblings(parent) if parent.visible else []
        for node, previous in pairs:
            label, plain = words_before(node, previous)
            is_pair = len(pairs) == 2 and previous is not None and (is_cell(node) or _is_bold(previous))
            if label and (plain or is_pair) and not is_label(node):
                names = heading_names(previous) if previous and fold(label) in fold(previous.text) else ()
                details.append(Detail(distinct([label, *names]), node, _definition(node)))
            elif node.own_text and node.tag != "a" and (label := leading_label(node)):
                details.append(Detail((label,), node, value_text(node)))
    # `<p>Price: <b>5</b></p>` says it twice.
    details = [
        one
        for one in details
        if not any(o is not one and o.names[0] == one.names[0] and o.node.holds(one.node) for o in details)
    ]
    return details + (_by_class(snapshot, details) if by_class else [])


def _is_bold(node: Node) -> bool:
    return node.tag in ("b", "strong")


def _definition(node: Node) -> str:
    """A term may have several."""
    if node.tag != "dd" or node.parent is None:
        return run_text(node)
    rest = node.parent.children[node.parent.children.index(node) :]
    end = next((at for at, one in enumerate(rest) if one.tag != "dd"), len(rest))
    return ", ".join(map(read, rest[:end]))


def _by_class(snapshot: Snapshot, labelled: Sequence[Detail]) -> list[Detail]:
    named = [(distinct(own_names(node)), node) for node in snapshot.nodes if node.visible and has_text(node)]
    counts = Counter(name for names, _ in named for name in names)
    counts.update(fold(one.names[0]) for one in labelled)
    own = ((tuple(name for name in names if counts[name] == 1), node) for names, node in named)
    return [Detail(names, node, read(node), labelled=False) for names, node in own if names]
