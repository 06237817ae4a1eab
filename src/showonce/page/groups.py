"""Which radio buttons or boxes belong together, and what they are called."""

from collections.abc import Sequence

from showonce.page.sections import caption
from showonce.page.snapshot import Node

_NAMING_OPTIONS = 3


def group_of(node: Node) -> list[Node]:
    """The radio buttons or boxes that belong with this one."""

    def kin(scope: Node) -> list[Node]:
        return [other for other in scope.subtree() if other.role == node.role and other.visible]

    if name := node.attrs.get("name"):
        form = next((outer for outer in node.ancestors() if outer.tag == "form"), node.document.nodes[0])
        same = [other for other in kin(form) if other.attrs.get("name") == name]
        if len(same) > 1:
            return same
    near = next((found for outer in node.ancestors() if len(found := kin(outer)) > 1), [node])
    # A page that unticks the others by script may give each button a name of its own.
    names = {other.attrs.get("name") for other in near}
    return [node] if name and node.role == "radio" and len(names) < len(near) else near


def stated_name(group: Sequence[Node]) -> str:
    holder = next(outer for outer in group[0].lineage() if outer.holds(group[-1]))
    # A custom element keeps the legend in its shadow root, beside the slot for the buttons.
    inner = (node.name for node in holder.subtree() if node.in_shadow and node.role == "radiogroup")
    return next(filter(None, inner), "") or caption(holder) or group[0].attrs.get("name", "")


def group_name(group: Sequence[Node]) -> str:
    """Without a name of its own it goes by its first options, as "Yes / No"."""
    return stated_name(group) or " / ".join(node.words for node in group[:_NAMING_OPTIONS]) or "Options"
