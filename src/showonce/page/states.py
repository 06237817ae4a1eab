"""What state a whole page is in."""

from showonce.page import wording
from showonce.page.snapshot import Snapshot


def is_busy(snapshot: Snapshot) -> bool:
    return any(
        node.attrs.get("aria-busy") == "true"
        or (len(node.own_text) < 20 and wording.BUSY.match(node.own_text))
        for node in snapshot.nodes
        if node.seen
    )
