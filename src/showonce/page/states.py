"""What state a whole page is in."""

from showonce.page import wording
from showonce.page.snapshot import Node, Snapshot

_FURNITURE = ("a", "button", "label", "nav", "header", "footer", "aside")


def is_busy(snapshot: Snapshot) -> bool:
    def busy(node: Node) -> bool:
        says_so = wording.says_busy(node.lead) and wording.says_busy(
            node.lead, is_name=any(outer.tag in wording.NAMING_TAGS for outer in node.lineage())
        )
        return (node.attrs.get("aria-busy") == "true" or says_so) and node.seen

    return snapshot.remember("busy", lambda: any(map(busy, snapshot.nodes)))


def says_nothing_found(snapshot: Snapshot) -> bool:
    """Whether the page's content says that there is nothing. "Basket (0)" in its header does not."""
    return any(
        node.seen
        and wording.NOTHING_FOUND.search(node.own_text)
        and not any(outer.tag in _FURNITURE for outer in node.lineage())
        for node in snapshot.nodes
    )


def open_dialogs(snapshot: Snapshot) -> int:
    return sum(node.role in ("dialog", "alertdialog") and node.seen for node in snapshot.nodes)
