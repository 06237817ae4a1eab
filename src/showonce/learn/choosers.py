"""A button opens a dialog or a window, a choice is made in it, and the form then shows that choice."""

from collections.abc import Sequence
from itertools import takewhile

from showonce.learn.gestures.elements import popup_of
from showonce.learn.moves import Move
from showonce.page import wording
from showonce.page.snapshot import Node
from showonce.page.widgets import counterpart, says, shown_by

# Search, press Enter, turn a page, mark a line, confirm.
_MOST_MOVES = 5


def _texts_around(node: Node) -> list[str]:
    record = next((outer for outer in node.lineage() if outer.tag in ("tr", "li")), node.parent or node)
    few = record.subtree() if record.tag in ("tr", "li") or record.end - record.index < 8 else node.subtree()
    return [node.words, *(inner.own_text for inner in few if inner.own_text)]


def texts_offered(inner: Sequence[Move]) -> list[str]:
    """What was chosen in a chooser, or stood in the same record, the latest first."""
    picks = (move for move in reversed(inner) if move.verb in ("click", "choose", "check"))
    return [text for move in picks for text in (move.value, *_texts_around(move.element)) if text]


def _is_inside(move: Move, opener: Move) -> bool:
    if move.node is None:
        return False
    same_page = move.last.event.document == opener.last.event.document
    return move.window > opener.window or (same_page and popup_of(move.node, opener.snapshot) is not None)


def _closes(last: Move) -> bool:
    # A dialog can still be fading out when the next action begins.
    in_dialog = any(outer.role == "dialog" for outer in last.element.ancestors())
    gone = last.last.after is not None and last.element.id not in last.last.after.seen_ids
    saves = last.last.writes and wording.SAVES.search(last.element.words)
    return last.verb in ("click", "choose") and (last.last.closed_window or gone or in_dialog) and not saves


def _chooser(opener: Move, following: Sequence[Move]) -> Move | None:
    if opener.verb != "click" or opener.last.writes:
        return None
    inner = list(takewhile(lambda move: _is_inside(move, opener), following[:_MOST_MOVES]))
    if not inner or not _closes(inner[-1]) or sum(move.verb == "fill" for move in inner) > 1:
        return None
    now = counterpart(opener.element, inner[-1].last.after)
    known = shown_by(opener.element)
    gained = [text for text in shown_by(now) if text not in known] if now and now.visible else []
    label = next((text for text in texts_offered(inner) if any(says(one, text) for one in gained)), None)
    # A window may hand back the record's number instead of its name.
    if label is None and not (gained and inner[-1].last.closed_window):
        return None
    actions = [action for move in (opener, *inner) for action in move.actions]
    chooser = Move("choose", actions, opener.node, opener.snapshot, [label or inner[-1].element.words])
    chooser.widget, chooser.unreadable, chooser.inner = "chooser", label is None, inner
    return chooser


def with_choosers(moves: Sequence[Move]) -> list[Move]:
    folded: list[Move] = []
    index = 0
    while index < len(moves):
        chooser = _chooser(moves[index], moves[index + 1 :])
        folded.append(chooser or moves[index])
        index += 1 + (len(chooser.inner) if chooser else 0)
    return folded
