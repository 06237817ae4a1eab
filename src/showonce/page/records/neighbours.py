"""Whether a pager or a total belongs to the list at hand, or to another one on the page."""

from collections.abc import Sequence

from showonce.page.snapshot import Node

# Smaller repeated elements are page numbers, sort options or menu entries.
SMALLEST_RECORD = 4


def serves_other_list(node: Node, records: Sequence[Node]) -> bool:
    """Whether the element stands with a larger list, in a part of the page that does not hold ours.

    A shop's menu of categories must not take the pager and the total of the products beside it.
    """
    parts = [up for up in node.ancestors() if not up.holds(records[0])]
    if not parts:
        return False
    ours = sum(record.end - record.index for record in records)
    for parent in parts[-1].subtree():
        if len(parent.children) > 1 and parent.end - parent.index > ours and parent.visible:
            sizes: dict[tuple[str, ...], list[int]] = {}
            for child in parent.children:
                if child.end - child.index >= SMALLEST_RECORD and not child.holds(node):
                    sizes.setdefault((child.tag, *child.classes[:1]), []).append(child.end - child.index)
            if any(len(alike) > 1 and sum(alike) > ours for alike in sizes.values()):
                return True
    return False
