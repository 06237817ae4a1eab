"""From the element under the pointer to the control that the teacher meant."""

from collections.abc import Callable
from itertools import islice

from showonce.page.sections import is_field
from showonce.page.snapshot import Node, Snapshot
from showonce.trace.actions import Action

_PRESSED = ("button", "link", "tab", "menuitem", "option", "treeitem", "menuitemradio", "menuitemcheckbox")
_LARGEST_WIDGET = 400
"""In nodes."""


def upwards(node: Node, levels: int) -> list[Node]:
    """The node and its nearest wrappers, within its form."""
    line = list(islice(node.lineage(), levels))
    return line[: next((at for at, one in enumerate(line) if one.tag in ("form", "body", "html")), levels)]


def appeared(node: Node | None, since: Snapshot) -> bool:
    return node is not None and node.id not in since.seen_ids


def vanished(node: Node, action: Action) -> bool:
    return action.after is not None and node.id not in action.after.seen_ids


def popup_of(node: Node, since: Snapshot) -> Node | None:
    """The outermost wrapper of the node that was not to be seen before."""
    new = [one for one in node.lineage() if one.seen and appeared(one, since)]
    inside_page = [one for one in new if one.tag not in ("html", "body")]
    return inside_page[-1] if inside_page and appeared(node, since) else None


def same_page(first: Action, later: Action) -> bool:
    return later.event.document == first.event.document and not later.loads_page


def near(node: Node, wanted: Callable[[Node], bool], *, levels: int) -> Node | None:
    """The one wanted element in the smallest wrapper around the node that has any."""
    for wrapper in upwards(node, levels + 1):
        if wrapper.end - wrapper.index > _LARGEST_WIDGET:
            break
        if found := [inner for inner in wrapper.subtree() if inner.visible and wanted(inner)]:
            return found[0] if found[0].holds(found[-1]) else None
    return None


def _is_one_of_a_row(icon: Node) -> bool:
    """Icons side by side, such as a star and a bin, each do their own thing."""
    box = icon.box
    if icon.text or box is None or icon.parent is None or not icon.classes:
        return False
    others = (one for one in icon.parent.children if one is not icon and one.seen and one.tag == icon.tag)
    return any(one.box and abs(one.box.x - box.x) >= min(one.box.width, box.width) for one in others)


def pressable(node: Node) -> Node:
    """The control that a click on this node works."""
    if stated := next((one for one in islice(node.lineage(), 8) if one.role in _PRESSED), None):
        return stated
    # The hand cursor is inherited, so the outermost element that has it is the one that set it.
    while node.parent and (
        node.tag in ("svg", "path", "use")
        or (node.parent.clickable and node.parent.text == node.text and not _is_one_of_a_row(node))
    ):
        node = node.parent
    return node


def face(node: Node) -> Node:
    """The whole of a closed widget, though the click fell on its text or its arrow."""
    node = pressable(node)
    for outer in upwards(node, 4)[1:]:
        is_part = outer.clickable or not (node.block or node.clickable)
        has_more = any(is_field(one) or one.tag == "label" for one in outer.subtree() if one.seen)
        if node.role or not is_part or has_more:
            break
        node = outer
    return node
