"""Telling the click that turns a list's page from all other clicks."""

from showonce.learn.loops.model import Loop
from showonce.learn.moves import Move
from showonce.page.pager import find_pager
from showonce.page.snapshot import Node, Snapshot, common_ancestor

# Page numbers share an element of at most this size with their "next".
_LARGEST_PAGER = 80


def pager_of(loop: Loop, snapshot: Snapshot) -> Node | None:
    """The pager that a run would find by itself."""
    near = [record.nodes[0] for record in loop.records(snapshot)]
    pager = snapshot.remember(
        ("pager", loop.shape), lambda: find_pager(snapshot, near=near) if near else None
    )
    return pager.node if pager else None


def _is_beside_the_list(loop: Loop, move: Move) -> bool:
    if move.verb != "click" or loop.outer or move.window != loop.first.window:
        return False
    return bool(loop.records(move.snapshot)) and loop.record_of(move) is None


def is_pager(loop: Loop, move: Move) -> bool:
    if not _is_beside_the_list(loop, move):
        return False
    clicked = move.element
    if loop.pager and clicked.words == loop.pager.element.words:
        return True
    pager = pager_of(loop, move.snapshot)
    if pager is None:
        return False
    if pager.holds(clicked) or clicked.holds(pager) or (clicked.words and clicked.words == pager.words):
        return True
    if "#" not in pager.attrs.get("href", "#") and pager.address("href") == clicked.address("href"):
        return True
    around = common_ancestor(pager, clicked)
    return clicked.words.isdecimal() and around is not None and around.end - around.index <= _LARGEST_PAGER


def brings_more(loop: Loop, move: Move) -> bool:
    """Whether an unknown control acted as a pager: new records came, after the old ones or instead.

    A sort or a filter keeps some of the old records. A tab or a menu link keeps none, and is told by its role
    and by the pager that the list has besides.
    """
    after = move.last.after
    if after is None or not _is_beside_the_list(loop, move) or pager_of(loop, move.snapshot):
        return False
    if move.element.role in ("tab", "menuitem") or any(up.tag == "th" for up in move.element.lineage()):
        return False
    old, new = ([record.key for record in loop.records(snapshot)] for snapshot in (move.snapshot, after))
    appended = len(new) > len(old) and new[: len(old)] == old
    return appended or (bool(new) and not move.commits and len(set(old) & set(new)) * 2 < len(new))
