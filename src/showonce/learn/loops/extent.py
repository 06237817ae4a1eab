"""How far the first pass reaches when only one item was shown."""

from collections.abc import Sequence

from showonce.learn.loops.model import Loop, same_item
from showonce.learn.loops.turning import is_pager
from showonce.learn.moves import ENTERING, Move

# Shorter texts turn up in other values by chance.
_SHORTEST_SOUGHT = 3


def first_pass_length(loop: Loop, moves: Sequence[Move]) -> int:
    """The pass holds the item's own moves, what they opened, and whatever uses a value picked from it."""
    reach = _reach(loop, moves)
    moves = moves[:reach]
    end = 0
    opened = False
    for at, move in enumerate(moves):
        own = loop.listed(move) is not None
        if not (own or opened or _is_needed_later(loop, moves, at)):
            break
        opened = (opened or move.verb != "pick") and not _is_back(loop, move, own=own)
        end = at + 1
    return end


def _reach(loop: Loop, moves: Sequence[Move]) -> int:
    """Up to the first move on another item, or on the pager."""
    for at, move in enumerate(moves):
        record = loop.listed(move)
        if record and not same_item(loop.item, record):
            return at
        if move.snapshot.url == loop.first.snapshot.url and is_pager(loop, move):
            return at
    return len(moves)


def uses_a_pick(move: Move, earlier: Sequence[Move]) -> bool:
    if move.verb not in (*ENTERING, "go"):
        return False
    picked = (one.value for one in earlier if one.verb == "pick" and one.value)
    return any(
        text == move.value or (len(text) >= _SHORTEST_SOUGHT and text in move.value) for text in picked
    )


def _is_needed_later(loop: Loop, moves: Sequence[Move], at: int) -> bool:
    return any(loop.listed(move) or uses_a_pick(move, moves[:at]) for move in moves[at:])


def _is_back(loop: Loop, move: Move, *, own: bool) -> bool:
    """Whether the move ends what the item began, and leaves the list as it was."""
    after = move.last.after
    if move.verb == "pick" or after is None or not loop.is_on(after):
        return False
    if move.commits:
        return not _shows_a_dialog(loop, move)
    if after.url != loop.first.snapshot.url or own:
        return False
    if move.node is None or move.snapshot.url != after.url:
        return True
    # The button that closes a layer came with the layer, and goes with it.
    in_layer = move.element.id not in loop.first.snapshot.seen_ids
    return move.verb == "click" and in_layer and move.element.id not in after.seen_ids


def _shows_a_dialog(loop: Loop, move: Move) -> bool:
    after = move.last.after
    assert after is not None
    known = loop.first.snapshot.seen_ids
    return any(node.role == "dialog" and node.seen and node.id not in known for node in after.nodes)
