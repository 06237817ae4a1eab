"""Running a loop on the recorded snapshots, to see how much of the trace it reproduces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from showonce.learn.loops.model import Loop, Pass, name_of, same_item
from showonce.learn.loops.turning import brings_more, is_pager
from showonce.learn.moves import ENTERING, Move
from showonce.page.records import find_field

LEAVING = ("back", "close")


class Due(NamedTuple):
    """What a loop would do next, had the trace gone on."""

    loop: Loop
    move: Move | None
    """None to begin another item."""
    within: Pass | None
    """The pass that the move belongs to, or else the pass around the loop."""


def looks_alike(shown: Move, move: Move) -> bool:
    if move.verb != shown.verb or move.node is None or shown.node is None:
        return False
    if shown.verb == "pick":
        return name_of(shown) == name_of(move)
    return (shown.element.role, shown.element.tag) == (move.element.role, move.element.tag)


def repeats(shown: Move, move: Move, loop: Loop) -> bool:
    """Whether the step made from `shown` would work the element that `move` did."""
    if shown.node is None or move.node is None:
        return shown.verb == move.verb and shown.node is move.node
    if not looks_alike(shown, move):
        return False
    if shown.path is None:
        return shown.verb == "pick" or shown.element.words == move.element.words
    record, path, node = loop.record_of(move), shown.path, move.element
    if record is None:
        return False
    found = move.snapshot.remember((record, path), lambda: find_field(record, path))
    return found is not None and (node.holds(found) or found.holds(node))


@dataclass
class Replay:
    """Follows moves through a loop and the loops inside it. It changes none of them."""

    moves: Sequence[Move]
    at: int = 0
    passes: list[Pass] = field(default_factory=list)
    turns: list[tuple[Loop, Move]] = field(default_factory=list)
    """The clicks that turned a page."""
    repeated: dict[Move, list[Move]] = field(default_factory=dict)
    """For each move of a body, those that it reproduced."""
    due: list[Due] = field(default_factory=list)
    """If the moves ran out inside the loop, what could come next, innermost first."""

    @property
    def _next(self) -> Move | None:
        return self.moves[self.at] if self.at < len(self.moves) else None

    def follow(self, loop: Loop, outer: Pass | None = None) -> None:
        """Go through as many passes and page turns as there are."""
        last: Pass | None = None
        while move := self._next:
            if self._begins(loop, move, outer, last):
                last = self._pass(loop, move, outer)
            elif last and self._turns(loop, move):
                self.turns.append((loop, move))
                self.at += 1
            elif last and self._returns(loop, move):
                self.at += 1
            else:
                return
        self.due.append(Due(loop, None, outer))

    def _begins(self, loop: Loop, move: Move, outer: Pass | None, last: Pass | None) -> bool:
        record = loop.record_of(move)
        if record is None or (last and same_item(last.record, record) and not loop.commits):
            return False
        if not repeats(loop.first, move, loop):
            return False
        if outer is None:
            return True
        if loop.outer:
            around = loop.outer.record_of(move)
            return around is not None and same_item(outer.record, around)
        # The lists of two levels can be built alike.
        return outer.loop.listed(move) is None or outer.loop.listed(loop.first) is not None

    def _turns(self, loop: Loop, move: Move) -> bool:
        if is_pager(loop, move):
            return True
        following = self.moves[self.at + 1 : self.at + 2]
        goes_on = not following or following[0].verb in LEAVING or repeats(loop.first, following[0], loop)
        return goes_on and brings_more(loop, move)

    def _returns(self, loop: Loop, move: Move) -> bool:
        """A way back to the list that the first pass did without."""
        away = not loop.is_on(move.snapshot) if move.node else move.verb in (*LEAVING, "go")
        following = self.moves[self.at + 1 : self.at + 2]
        goes_on = bool(following) and (
            repeats(loop.first, following[0], loop) or is_pager(loop, following[0])
        )
        return away and goes_on and not move.commits and move.verb not in (*ENTERING, "pick")

    def _pass(self, loop: Loop, first: Move, outer: Pass | None) -> Pass:
        record = loop.record_of(first)
        assert record is not None
        this = Pass(loop, record, outer, first=first)
        self.passes.append(this)
        for part in loop.body:
            move = self._next
            if isinstance(part, Loop):
                self.follow(part, this)
            elif move is None:
                self.due.append(Due(loop, part, this))
                return this
            elif move is part or self._continues(this, part, move):
                this.moves.append(move)
                self.repeated.setdefault(part, []).append(move)
                self.at += 1
            elif part.verb not in LEAVING and not (part.verb == "pick" and this.moves):
                # A field that this item lacks is not picked, and there is more than one way back.
                return this
        this.whole = True
        return this

    @staticmethod
    def _continues(this: Pass, shown: Move, move: Move) -> bool:
        if not repeats(shown, move, this.loop):
            return False
        record = this.loop.record_of(move)
        return (
            shown.path is None
            or move is this.first
            or (record is not None and same_item(this.record, record))
        )
