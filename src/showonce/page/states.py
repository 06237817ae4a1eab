"""What state a whole page is in."""

import re

from showonce.page import wording
from showonce.page.snapshot import Node, Snapshot

_LONGEST_SIGN = 40
_WAITING = re.compile(r"loading(?: \w+){0,2}\W*|please wait\W*", re.IGNORECASE)
_FURNITURE = ("a", "button", "label", "nav", "header", "footer", "aside")


def says_busy(text: str) -> bool:
    """Without its dots, "Processing" is as likely to be the status of an order."""
    text = text.strip()
    if not 0 < len(text) < _LONGEST_SIGN:
        return False
    return bool(_WAITING.fullmatch(text) or (text.endswith(("…", "...")) and wording.BUSY.match(text)))


def is_busy(snapshot: Snapshot) -> bool:
    def busy(node: Node) -> bool:
        return (node.attrs.get("aria-busy") == "true" or says_busy(node.lead)) and node.seen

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
