"""What stands around an element: the heading above it, and the record that holds it."""

from collections.abc import Iterator
from itertools import islice

from showonce.page.snapshot import Node

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption"}
_GROUPS = {"group", "radiogroup", "dialog", "alertdialog"}
_FIELD_ROLES = {
    "textbox",
    "searchbox",
    "combobox",
    "spinbutton",
    "slider",
    "checkbox",
    "radio",
    "switch",
    "file",
}
_LONGEST_TITLE = 60


def is_field(node: Node) -> bool:
    return node.role in _FIELD_ROLES or node.tag == "select"


def takes_text(node: Node) -> bool:
    typed = node.tag == "input" and node.role in ("textbox", "searchbox", "combobox", "spinbutton")
    return typed or node.editor or node.tag == "textarea"


def _earlier_siblings(node: Node) -> list[Node]:
    return [] if node.parent is None else [n for n in node.parent.children if n.index < node.index][::-1]


def _heading_in(sibling: Node) -> Node | None:
    inside = sibling.subtree()
    # A heading beside other fields or controls belongs to them.
    if len(inside) > 12 or any(is_field(node) or node.role == "button" for node in inside):
        return None
    headings = (node for node in inside if node.tag in _HEADINGS or node.role == "heading")
    return next((node for node in headings if node.visible), None)


def _titles(node: Node) -> Iterator[str]:
    for level in node.lineage():
        if level is not node:
            if level.role in _GROUPS and level.name:
                yield level.name
            elif "aria-label" in level.attrs:
                yield level.attrs["aria-label"]
        if heading := next(filter(None, map(_heading_in, _earlier_siblings(level))), None):
            yield heading.text
        if level.tag in ("td", "th") and level.parent and level.parent.children[0] is not level:
            yield level.parent.children[0].text


def titles(node: Node) -> list[str]:
    """The names of the sections that the node lies in, innermost first."""
    tidy = (title.strip(" :*") for title in _titles(node))
    return list(dict.fromkeys(title for title in tidy if 0 < len(title) <= _LONGEST_TITLE))


def _is_another_field(node: Node) -> bool:
    inside = node.subtree()
    ids = {one.attrs["id"] for one in inside if "id" in one.attrs}
    return "for" in node.attrs or any(is_field(one) or one.attrs.get("for") in ids for one in inside)


def caption(node: Node) -> str:
    """The name of a group of controls: its legend, or the text just before it."""
    for level in list(node.lineage())[:4]:
        if level.role in _GROUPS and level.name:
            return level.name.strip(" :*")
        first = level.children[0] if level.children else None
        before = [first] if first and level is node and not any(map(is_field, first.subtree())) else []
        for sibling in [*before, *_earlier_siblings(level)[:1]]:
            if sibling.text and not _is_another_field(sibling):
                return sibling.text[:_LONGEST_TITLE].strip(" :*")
        if level.lead.strip(" \n\t:*"):
            return " ".join(level.lead.split())[:_LONGEST_TITLE].strip(" :*")
    return ""


def shape(node: Node) -> str:
    """The tag, with the first class for tags that say nothing by themselves."""
    if node.tag in ("tr", "li", "article") or not node.classes:
        return node.tag
    return f"{node.tag}.{node.classes[0]}"


def _is_rival(other: Node, control: Node) -> bool:
    """Whether it is another field, or another widget of the control's kind."""
    if not other.seen or other.holds(control) or control.holds(other):
        return False
    if is_field(other):
        return other.attrs.get("aria-hidden") != "true"
    return not is_field(control) and bool(control.classes) and shape(other) == shape(control)


def surroundings(node: Node, *, levels: int = 5) -> Node:
    """The largest wrapper of a control that holds no other field, bar the one that a button fills."""
    wrapper = node
    for outer in list(node.ancestors())[:levels]:
        if outer.tag in ("form", "main", "body") or any(n.tag in ("h1", "h2") for n in outer.children):
            break
        rivals = list(islice((other for other in outer.subtree() if _is_rival(other, node)), 2))
        fills_it = len(rivals) == 1 and node.role in ("button", "link") and takes_text(rivals[0])
        if rivals and not fills_it:
            break
        wrapper = outer
    return wrapper
