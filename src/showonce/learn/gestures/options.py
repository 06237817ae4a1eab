"""The parts of a drop-down: its control, and the options in its list."""

from showonce.learn.gestures.elements import appeared, face, near, pressable, upwards
from showonce.page.roles import says_it_opens_a_list
from showonce.page.sections import shape, surroundings, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import HIGHLIGHTS

OPTION_ROLES = ("option", "menuitemradio", "menuitemcheckbox", "treeitem")
# Anything taller is a group of options, or the list.
_TALLEST_OPTION_PX = 90


def control_of(node: Node) -> Node:
    """The element that stands for a drop-down, wherever on it the click fell."""

    def is_control(one: Node) -> bool:
        return one.attrs.get("aria-hidden") != "true" and (says_it_opens_a_list(one) or takes_text(one))

    if outer := next((one for one in upwards(node, 6) if one.role == "combobox"), None):
        inner = (one for one in outer.subtree() if one.role == "combobox" and one.name and one.visible)
        return next(inner, outer)
    pressed = face(node)
    beside = near(node, is_control, levels=3)
    if beside and says_it_opens_a_list(beside) and surroundings(beside).holds(node):
        return beside
    return beside if beside and (node.holds(beside) or pressed.holds(beside)) else pressed


def _is_repeated(node: Node) -> bool:
    return node.parent is not None and sum(shape(other) == shape(node) for other in node.parent.children) > 1


def option_of(node: Node, since: Snapshot) -> Node:
    """The whole entry of a list, though the click fell on a part of it."""
    line = upwards(node, 6) or [node]
    if stated := next((one for one in line if one.role in OPTION_ROLES), None):
        return stated
    line = [one for one in line if appeared(one, since)] or line[:2]
    if item := next((one for one in line if one.tag in ("li", "tr")), None):
        return item
    entries = [
        one
        for one in line
        if one.box and one.box.height <= _TALLEST_OPTION_PX and one.tag not in (*HIGHLIGHTS, "input")
    ]
    repeated = [one for one in entries if _is_repeated(one) and (one.block or one.tag == "label")]
    if repeated and not _stands_beside_its_like(repeated[-1]):
        return repeated[-1]
    # The only result of a search has nothing to be compared with.
    whole = (one for one in entries if one.block and not _stands_beside_its_like(one))
    return next(whole, entries[0] if entries else pressable(node))


def _stands_beside_its_like(node: Node) -> bool:
    """Whether it is one column of an entry, in a row with the others."""
    siblings = node.parent.children if node.parent else []
    tops = [one.box.y for one in siblings if one.seen and one.box]
    return len(tops) > 1 and max(tops) - min(tops) < 8


def box_in(option: Node) -> Node | None:
    return next((one for one in option.subtree() if one.role == "checkbox"), None)


def takes_several(control: Node, option: Node) -> bool:
    around = [*option.ancestors(), *surroundings(control).subtree()]
    stated = any(one.attrs.get("aria-multiselectable") == "true" or "multiple" in one.attrs for one in around)
    return stated or box_in(option) is not None
