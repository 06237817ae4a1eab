"""All the fields that a list's records show, with names a person would recognise."""

from collections.abc import Iterator, Sequence

from showonce.page.records.fields import describe_field, find_field
from showonce.page.records.labels import is_label
from showonce.page.records.likeness import sample
from showonce.page.records.marks import classes_of, is_stable, naming_attribute
from showonce.page.records.reading import has_text, is_form_field
from showonce.page.records.view import Record
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath

# Records of this many different builds are searched for fields that the others lack.
MOST_BUILDS = 24
MOST_FIELDS = 60
# A value is named after a wrapper at most this far out.
NAME_REACH = 3


def fields_of(records: Sequence[Record]) -> dict[str, FieldPath]:
    """Each field by its column heading, its label, its class, or else as "field 3"."""
    fields: dict[str, FieldPath] = {}
    builds: dict[tuple[object, ...], Record] = {}
    for record in records:
        inside = (node for root in record.nodes for node in root.subtree())
        builds.setdefault(tuple((n.tag, classes_of(n), is_label(n) and n.lead) for n in inside), record)
    for record in sample(list(builds.values()), MOST_BUILDS):
        covered = {find_field(record, path) for path in fields.values()}
        for node in _values(record):
            if node in covered or len(fields) >= MOST_FIELDS:
                continue
            path = describe_field(records, record, node)
            if path not in fields.values():
                name = base = _name(path, node, record) or f"field {len(fields) + 1}"
                repeat = 1
                while name in fields:
                    repeat += 1
                    name = f"{base} ({repeat})"
                fields[name] = path
    return fields


def _values(record: Record) -> Iterator[Node]:
    row = record.nodes[0]
    table = record.listing.tables.of(row)
    stack = list(reversed(record.nodes))
    if table is not None and table.header:
        yield from dict.fromkeys(cell for cell in table.grid.get(row, ()) if cell)
        stack.pop()
    while stack:
        node = stack.pop()
        if is_form_field(node):
            yield node
        elif node in record.nodes or not is_label(node) or (node.tag == "th" and node.parent is row):
            if has_text(node) and not (node.children and node.own_text.endswith(":")):
                yield node
            stack += reversed(node.children)


def _name(path: FieldPath, node: Node, record: Record) -> str:
    if isinstance(path.column, str):
        return path.column
    if path.label or (is_form_field(node) and node.name and node.input_type != "checkbox"):
        return path.label or node.name or ""
    for holder in list(node.lineage())[:NAME_REACH]:
        if not record.holds(holder) or (holder is not node and holder in record.nodes):
            break
        attribute = naming_attribute(holder)
        names = [attribute[1]] if attribute and attribute[0] != "role" else classes_of(holder)
        name = next(filter(is_stable, reversed(names)), "")
        if name:
            return " ".join(name.split("__")[-1].replace("-", " ").replace("_", " ").split())
        if holder.tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
            return "title"
    return ""
