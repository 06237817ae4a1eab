"""The clicks that only opened and closed a part of the page for a request, which other rows may not need."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from showonce.learn.moves import Move
from showonce.learn.requests.deeds import deeds_of, only_opens
from showonce.page.options import Known, options_of
from showonce.page.options.openers import LEADS_ON
from showonce.page.snapshot import Node, Snapshot

_CLOSES = re.compile(r"\W*(?:done|close|ok|apply|confirm|save|back|[x×✕✖]|)\W*|(?:close|done|back) .*", re.I)


@dataclass
class Detours:
    openers: list[Move] = field(default_factory=list)
    closers: list[Move] = field(default_factory=list)

    def __contains__(self, move: Move) -> bool:
        return move in self.openers or move in self.closers

    def to(self, move: Move) -> list[Move]:
        """The openers that led to the move's element, outermost first."""
        earlier = (one for one in reversed(self.openers) if one.id < move.id)
        opener = next((one for one in earlier if _brought(one, move)), None)
        same_page = opener is not None and opener.last.event.document == move.last.event.document
        return [*self.to(opener), opener] if opener and same_page else []

    def back_from(self, move: Move) -> list[Move]:
        later = (one for one in self.closers if one.id > move.id and was_there(one.element, move.snapshot))
        return list(later)[:1]


def _brought(opener: Move, move: Move) -> bool:
    # A counter, or a radio in a table, has no words of its own by which to know it on a redrawn page.
    keys = {want.option.key for want in deeds_of(move)} & {one.key for one in options_of(move.snapshot)}

    def is_in(snapshot: Snapshot) -> bool:
        if keys and snapshot.get(move.element.id) is None:
            return any(option.shown and option.key in keys for option in options_of(snapshot))
        return was_there(move.element, snapshot)

    after = opener.last.after
    # The snapshot after a click is that of the next action, when a hover menu may have opened too.
    is_hovered = "hover" in move.parts and after is move.snapshot
    return not (is_hovered or is_in(opener.snapshot)) and (after is None or is_in(after))


def was_there(node: Node, snapshot: Snapshot) -> bool:
    """Also if the page has been drawn again since."""
    if (same := snapshot.get(node.id)) is not None:
        return same.seen or (same.visible and same.parent is not None and same.parent.seen)
    return any(one.seen and (one.tag, one.words) == (node.tag, node.words) for one in snapshot.nodes)


def find_detours(
    moves: Sequence[Move], served: Collection[Move], from_row: Callable[[Move], bool], known: Known
) -> Detours:
    def is_spare(move: Move) -> bool:
        return move.verb == "click" and not (
            move in served or move.commits or move.loads_page or from_row(move)
        )

    def may_open(at: int) -> bool:
        move = moves[at]
        following = next((one for one in moves[at + 1 :] if one in served or not is_spare(one)), None)
        reveals = following in served and following and not was_there(following.element, move.snapshot)
        return is_spare(move) and (
            only_opens(move, known) or bool(reveals and not LEADS_ON.search(move.element.words))
        )

    found = Detours()
    for at in filter(may_open, range(len(moves))):
        opener, closers, needed = moves[at], [], False
        if opener in found.closers:
            continue
        for index, move in enumerate(moves[at + 1 :], at + 1):
            if move in served or move.node is None:
                continue
            is_new = not was_there(move.element, opener.snapshot)
            if is_spare(move) and is_new and _CLOSES.fullmatch(move.element.words):
                closers.append(move)
            elif not may_open(index):
                needed |= is_new
                if move.verb in ("click", "press"):
                    break
        if not needed:
            found.openers.append(opener)
            found.closers += closers[:1]
    return found
