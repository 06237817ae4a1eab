"""The fields that a list or a detail page offers, each under all the names that a person may call it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from showonce.page.records.calling import Called, distinct, heading_names, run_text, value_text
from showonce.page.records.fields import find_field, table_of
from showonce.page.records.labels import is_label, leading_label, previous_siblings, words_before
from showonce.page.records.likeness import sample
from showonce.page.records.marks import classes_of, is_stable, naming_attribute
from showonce.page.records.naming import NAME_REACH, fields_of
from showonce.page.records.reading import has_text, read, sort_of, text_of
from showonce.page.records.tables import cells_of, is_cell
from showonce.page.records.view import Record
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath
from showonce.values.text import fold

# How many records show what a field is called.
_SAMPLE = 40
_NUMBERED = re.compile(r" \(\d+\)$")
_UNIT = re.compile(r"[\d.,\s]+\+? ?([^\W\d]{3,}(?: [^\W\d]+)?)")
_DURATION = re.compile(r"\d+ ?h(?:rs?|ours?)?(?: ?\d+ ?m(?:ins?)?)?|\d+ ?min(?:s|utes)?")
# What people call the only field of its sort.
_BY_SORT = {
    "money": ("price", "cost"),
    "date": ("date",),
    "time": ("time",),
    "phone": ("phone", "phone number"),
    "email": ("email", "email address"),
    "duration": ("duration", "runtime", "running time", "length"),
    "year": ("year",),
}


@dataclass(frozen=True)
class Field:
    names: Called
    paths: tuple[FieldPath, ...]
    """Several where records build it differently, or say "Director" and "Directors"."""

    @property
    def name(self) -> str:
        return self.names[0]

    def node(self, record: Record) -> Node | None:
        for path in self.paths:
            if (found := find_field(record, path)) is not None:
                return found
        return None

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        label = self.paths[0].label
        return labelled_text(node, label) if label else read(node)


def labelled_text(node: Node, label: str) -> str:
    own = leading_label(node)
    return value_text(node) if own and stem(own) == stem(label) else run_text(node)


def stem(name: str) -> str:
    return fold(name).removesuffix("s")


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]+", " ", name.split("__")[-1]).lower()


def columns_of(records: Sequence[Record]) -> list[Field]:
    """The columns under a table's headings. Empty for a list that has none."""
    table = table_of(records[0]) if records else None
    if table is None or not table.header:
        return []
    fields = []
    for place, heading in enumerate(table.headings):
        cells = table.heading_cells(place)
        own = heading_names(cells[-1]) if cells else ()
        above = " ".join(filter(None, (next(iter(heading_names(cell)), "") for cell in cells[:-1])))
        if _NUMBERED.search(heading):
            names = distinct([heading, *own[1:]])
        else:
            names = distinct([*(f"{above} {name}" for name in own), heading, *own])
        fields.append(Field(names or (f"column {place + 1}",), (FieldPath(column=heading or place + 1),)))
    return fields


def fields_named(records: Sequence[Record]) -> list[Field]:
    """The columns of a table, and what cards, or the cells of a table, hold under a label or a class."""
    columns = columns_of(records)
    some = sample(records, _SAMPLE)
    if columns and len(records[0].nodes) == 1:
        return columns + _within_cells(some, {fold(name) for one in columns for name in one.names})
    found: list[tuple[Field, list[Node | None]]] = []
    for name, path in fields_of(records).items():
        if columns and path.column is not None:
            continue
        nodes = [find_field(record, path) for record in some]
        field = Field(distinct([_NUMBERED.sub("", name), *_other_names(nodes, some)]), (path,))
        for at, (known, theirs) in enumerate(found):
            apart = not any(a and b and a is not b for a, b in zip(nodes, theirs, strict=True))
            if apart and stem(known.name) == stem(field.name):
                merged = Field(distinct([*known.names, *field.names]), (*known.paths, path))
                found[at] = merged, [a or b for a, b in zip(theirs, nodes, strict=True)]
                break
        else:
            found.append((field, nodes))
    return columns + _with_sorts(found)


def _within_cells(records: Sequence[Record], taken: set[str]) -> list[Field]:
    """Parts of a cell that the page names, such as a player's position beside the name."""
    fields: dict[str, Field] = {}
    for record in records:
        table = table_of(record)
        for cell in cells_of(record.nodes[0]) if table else ():
            for node in cell.subtree()[1:]:
                name = next(filter(is_stable, reversed(classes_of(node))), "")
                if name and table and has_text(node) and text_of(node) != text_of(cell):
                    path = FieldPath(column=table.column_of(record.nodes[0], cell), at=f"{node.tag}.{name}")
                    fields.setdefault(_words(name), Field((_words(name),), (path,)))
    return [field for name, field in fields.items() if name not in taken]


def _other_names(nodes: Sequence[Node | None], records: Sequence[Record]) -> list[str]:
    """Those that most records give the field. Anything else is one record's data."""
    pairs = [(node, record) for node, record in zip(nodes, records, strict=True) if node]
    counts = Counter(name for node, record in pairs for name in distinct(_names_around(node, record)))
    return [name for name, count in counts.items() if 2 * count > len(pairs)]


def _names_around(node: Node, record: Record) -> Iterator[str]:
    text = text_of(node)
    if unit := _UNIT.fullmatch(text):
        yield unit[1]
    for holder in list(node.lineage())[:NAME_REACH]:
        if holder is not node and (holder in record.nodes or text_of(holder) != text):
            break
        yield from _own_names(holder)
        before = next((one for child, one in _siblings(holder) if child is holder), None)
        for icon in (*holder.children[:1], *([before] if before else ())):
            if not text_of(icon):
                yield from (icon.attrs.get(name, "") for name in ("alt", "title", "aria-label"))


def _siblings(node: Node) -> Iterator[tuple[Node, Node]]:
    children = node.parent.children if node.parent else []
    return zip(children[1:], children, strict=False)


def _own_names(node: Node) -> Iterator[str]:
    attribute = naming_attribute(node)
    if attribute and attribute[0] != "role":
        yield _words(attribute[1])
    for name in ("data-label", "data-title", "title", "aria-label"):
        said = node.attrs.get(name, "").partition(":")[0]
        if not any(map(str.isdigit, said)) and fold(said) != fold(text_of(node)):
            yield said
    yield from (_words(name) for name in reversed(classes_of(node)) if is_stable(name))


def _sort(text: str) -> str:
    if re.fullmatch(r"\(?(?:1[89]|20)\d\d\)?", text):
        return "year"
    return "duration" if _DURATION.fullmatch(text) else sort_of(text)


def _with_sorts(found: Sequence[tuple[Field, Sequence[Node | None]]]) -> list[Field]:
    sorts = [{_sort(field.text(node)) for node in nodes if node} - {"empty"} for field, nodes in found]
    taken = {fold(name) for field, _ in found for name in field.names}
    fields = []
    for (field, _), own in zip(found, sorts, strict=True):
        only = len(own) == 1 and sum(bool(own & other) for other in sorts) == 1
        # Money under the label "Gross" is no price.
        usual = _BY_SORT.get(min(own), ()) if only and not (own == {"money"} and field.paths[0].label) else ()
        more = [name for name in usual if name not in taken]
        unnamed = more and re.fullmatch(r"field \d+", field.name)
        fields.append(Field(distinct([*field.names[bool(unnamed) :], *more]), field.paths))
    return fields


@dataclass(frozen=True)
class Detail:
    """A value on a page about one thing."""

    names: Called
    node: Node
    text: str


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
    named = [(distinct(_own_names(node)), node) for node in snapshot.nodes if node.visible and has_text(node)]
    counts = Counter(name for names, _ in named for name in names)
    counts.update(fold(one.names[0]) for one in labelled)
    own = ((tuple(name for name in names if counts[name] == 1), node) for names, node in named)
    return [Detail(names, node, read(node)) for names, node in own if names]
