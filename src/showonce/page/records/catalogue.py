"""The fields that a list offers, each under all the names that a person may call it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from showonce.page.records.calling import Called, distinct, heading_names, run_text, value_text
from showonce.page.records.fields import find_field, table_of
from showonce.page.records.labels import is_label, leading_label, previous_siblings, words_before
from showonce.page.records.likeness import sample
from showonce.page.records.marks import classes_of, is_stable, naming_attribute
from showonce.page.records.naming import NAME_REACH, fields_of
from showonce.page.records.reading import has_text, read, sort_of, text_of
from showonce.page.records.tables import cells_of
from showonce.page.records.view import Record
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath
from showonce.values.text import fold, split_camel_case

# How many records show what a field is called.
_SAMPLE = 40
_SEARCHED_FOR_LABELS = 200
_FORMER = "old price"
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
    lists: bool = False
    """It is a run of elements that are built alike, such as tags."""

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
        if self.lists and node.parent:
            return ", ".join(read(one).strip(",;") for one in node.parent.children if _are_alike(one, node))
        label = self.paths[0].label
        return labelled_text(node, label) if label else read(node)


def _only_labels(nodes: Sequence[Node]) -> bool:
    """Whether the elements only wrap other values, as in `Director: <a>A</a> | Stars: <a>B</a>`."""
    own = {re.sub(r"[^:]*:|\W", "", node.own_text) for node in nodes}
    wraps = all(any(text_of(child) and not is_label(child) for child in node.children) for node in nodes)
    return wraps and (own == {""} or (len(own) == 1 and len(nodes) > 2 and min(own).isalpha()))


def is_unnamed(name: str) -> bool:
    return re.fullmatch(r"(?:field|column) \d+", name) is not None


def _is_struck(node: Node) -> bool:
    return any(up.tag in ("del", "s", "strike") for up in list(node.lineage())[:NAME_REACH])


def _are_alike(one: Node, other: Node) -> bool:
    return (
        one.parent is other.parent
        and bool(one.classes)
        and (one.tag, one.classes) == (other.tag, other.classes)
    )


def labelled_text(node: Node, label: str) -> str:
    own = leading_label(node)
    return value_text(node) if own and stem(own) == stem(label) else run_text(node)


def stem(name: str) -> str:
    return fold(name).removesuffix("s")


def _words(name: str) -> str:
    return re.sub(r"[-_]+", " ", split_camel_case(name.split("__")[-1])).lower()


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
            names = distinct([*(f"{above} {name}" for name in own), *own, heading])
        fields.append(Field(names or (f"column {place + 1}",), (FieldPath(column=heading or place + 1),)))
    return fields


def fields_named(records: Sequence[Record]) -> list[Field]:
    """The columns of a table, and what cards, or the cells of a table, hold under a label or a class."""
    columns = columns_of(records)
    some = sample(records, _SAMPLE)
    if columns and len(records[0].nodes) == 1:
        return columns + _within_cells(some, {fold(name) for one in columns for name in one.names})
    found: list[tuple[Field, list[Node | None]]] = []
    paths = fields_of(records)
    for name, path in [*paths.items(), *_rare_labels(records, paths.values())]:
        if columns and path.column is not None:
            continue
        nodes = [find_field(record, path) for record in some]
        if _only_labels(list(filter(None, nodes))):
            continue
        names = distinct([_NUMBERED.sub("", name), *_other_names(nodes, some)])
        if any(nodes) and all(map(_is_struck, filter(None, nodes))):
            names = distinct([*(one for one in names if one != "price" and not is_unnamed(one)), _FORMER])
        field = Field(names, (path,))
        for at, (known, theirs) in enumerate(found):
            both = [(a, b) for a, b in zip(nodes, theirs, strict=True) if a and b and a is not b]
            are_tags = all(
                _are_alike(a, b) and sort_of(read(a)) == sort_of(read(b)) == "words" for a, b in both
            )
            if are_tags and stem(known.name) == stem(field.name):
                names = distinct([*known.names, *field.names])
                merged = Field(names, (*known.paths, path), known.lists or bool(both))
                found[at] = merged, [a or b for a, b in zip(theirs, nodes, strict=True)]
                break
        else:
            found.append((field, nodes))
    return columns + _with_short_names(_with_sorts(found), [nodes for _, nodes in found])


def _rare_labels(records: Sequence[Record], known: Iterable[FieldPath]) -> Iterator[tuple[str, FieldPath]]:
    """A label that one record has is no evidence for a path, but it is what a person would ask by."""
    met = {path.label for path in known}
    for record in sample(records, _SEARCHED_FOR_LABELS):
        for parent in (node for root in record.nodes for node in root.subtree()):
            for node, previous in previous_siblings(parent):
                label, plain = words_before(node, previous)
                if plain and label and label not in met and not is_label(node):
                    met.add(label)
                    yield label, FieldPath(label=label, at=node.tag)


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
    if node.parent and len(node.parent.children) == 1 and node.tail.strip().isalpha():
        yield node.tail
    for holder in list(node.lineage())[:NAME_REACH]:
        if holder is not node and (holder in record.nodes or text_of(holder) != text):
            break
        yield from own_names(holder)
        before = next((one for child, one in _siblings(holder) if child is holder), None)
        for icon in (*holder.children[:1], *([before] if before else ())):
            if not text_of(icon):
                yield from (icon.attrs.get(name, "") for name in ("alt", "title", "aria-label"))


def _siblings(node: Node) -> Iterator[tuple[Node, Node]]:
    children = node.parent.children if node.parent else []
    return zip(children[1:], children, strict=False)


def own_names(node: Node) -> Iterator[str]:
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


def _with_short_names(fields: Sequence[Field], nodes: Sequence[Sequence[Node | None]]) -> list[Field]:
    """The class `imdb-rating` names a rating, if no other field ends so. `sale-price` is not the price."""
    ends = [{name.split()[-1].lower() for name in field.names} - {"price", "date"} for field in fields]
    counts = Counter(word for own in ends for word in own)
    named = []
    for field, own, found in zip(fields, ends, nodes, strict=True):
        usual = field.paths[0].label is None and 2 * sum(map(bool, found)) > len(found)
        short = sorted(word for word in own if usual and counts[word] == 1 and word.isalpha())
        named.append(replace(field, names=distinct([*field.names, *short])))
    return named


def _usual_sorts(texts: Sequence[str]) -> set[str]:
    counts = Counter(map(_sort, filter(None, texts)))
    return {sort for sort, count in counts.items() if 4 * count > counts.total()}


def _with_sorts(found: Sequence[tuple[Field, Sequence[Node | None]]]) -> list[Field]:
    sorts = [
        set() if _FORMER in field.names else _usual_sorts(list(map(field.text, nodes)))
        for field, nodes in found
    ]
    taken = {fold(name) for field, _ in found for name in field.names}
    fields = []
    for (field, _), own in zip(found, sorts, strict=True):
        only = len(own) == 1 and sum(bool(own & other) for other in sorts) == 1
        # Money under the label "Gross" is no price.
        usual = _BY_SORT.get(min(own), ()) if only and not (own == {"money"} and field.paths[0].label) else ()
        more = [name for name in usual if name not in taken]
        unnamed = more and is_unnamed(field.name)
        fields.append(replace(field, names=distinct([*field.names[bool(unnamed) :], *more])))
    return fields
