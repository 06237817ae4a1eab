"""Folding a pass's moves into loops, after WebRobot.

1. A move may begin a loop if it picks `every`, or if a later move does the same to another record of a
   list that both lie in (`proposing`).
2. The moves up to that later one, or those that stay with the first item (`extent`), are the first pass.
   Loops inside them are folded first.
3. The loop is replayed on the recorded snapshots (`replay`). Whatever it reproduces, node for node, belongs
   to it, page turns included (`turning`). The list that reproduces most wins.
4. A loop that nobody asked for must look meant, and the records that it skipped need a reason (`intent`).
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from showonce.learn.loops import intent
from showonce.learn.loops.extent import first_pass_length
from showonce.learn.loops.headings import dividing_headings, with_headings
from showonce.learn.loops.model import Loop, Part, flat, loops_in, name_of, picks_every, same_item
from showonce.learn.loops.proposing import inner_list, lists_of, picked_together
from showonce.learn.loops.replay import LEAVING, Replay, looks_alike, repeats
from showonce.learn.loops.turning import brings_more, is_pager, pager_of
from showonce.learn.moves import ENTERING, Move
from showonce.program.lists import ListShape

_MOST_PROPOSALS = 4


class _Found(NamedTuple):
    loop: Loop
    length: int


class Folder:
    def __init__(
        self, moves: Sequence[Move], *, named_by_row: Collection[Move], has_rows: bool = False
    ) -> None:
        """`named_by_row` are the moves whose element a cell chooses."""
        self._marks = [move for move in moves if move.verb == "all_pages"]
        self._all = [move for move in moves if move.verb != "all_pages"]
        self._named_by_row = named_by_row
        self._has_rows = has_rows

    def fold(self) -> list[Part]:
        headings = dividing_headings(self._all)
        self._all = [move for move in self._all if move not in headings]
        parts = with_headings(self._fold(self._all, None), headings)
        loops = [loop for loop in loops_in(parts) if loop.outer is None]
        for mark in self._marks if loops else ():
            max(reversed(loops), key=lambda loop: _nearness(loop, mark)).pages = True
        return parts

    def _fold(self, moves: Sequence[Move], outer: Loop | None) -> list[Part]:
        parts: list[Part] = []
        at = 0
        while at < len(moves):
            move = moves[at]
            found = None if outer and move is outer.first else self._loop_at(moves[at:], outer)
            if found:
                while parts and isinstance(parts[-1], Move) and is_pager(found.loop, parts[-1]):
                    found.loop.pages = True
                    parts.pop()
            else:
                move.path = outer.path_of(move) if outer else None
            parts.append(found.loop if found else move)
            at += found.length if found else 1
        return parts

    def _loop_at(self, moves: Sequence[Move], outer: Loop | None) -> _Found | None:
        first = moves[0]
        if first.verb not in ("pick", "click", "check", "fill", "choose"):
            return None
        inside = outer if outer and outer.listed(first) else None
        picks = picked_together(moves)
        asked = next(filter(picks_every, picks), None)
        inner = self._inner_list(first, inside) if inside and asked is first else None
        asked = None if inside and inner is None else asked
        later = [at for at, move in enumerate(moves) if at and _may_repeat(first, move)]
        if not asked and not (later and self._may_be_meant(moves[: later[-1]])):
            return None
        lists = lists_of(asked or first, picks, inside, filtered=self._was_filtered(first))
        shapes = chain([inner] if inner else (), (proposal.shape for proposal in lists[:_MOST_PROPOSALS]))
        holding = (shape for shape in shapes if self._holds(Loop(first, shape, inside), asked))
        best: tuple[int, ListShape, int] | None = None
        for shape, end in self._windows(moves, holding, inside, later, asked=asked is not None):
            found = self._tried(Loop(first, shape, inside), moves, end, asked=asked is not None)
            if found and (best is None or found.length > best[0]):
                best = found.length, shape, end
                if found.length == len(moves):
                    return found
        # Each try leaves its own paths on the moves.
        return best and self._tried(Loop(first, best[1], inside), moves, best[2], asked=asked is not None)

    def _inner_list(self, pick: Move, outer: Loop) -> ListShape | None:
        picks = picked_together(self._all[self._all.index(pick) :])
        picks += (move for move in self._before(pick) if move.verb == "pick" and move.id >= outer.first.id)
        return inner_list(pick, outer, [move for move in picks if name_of(move) != name_of(pick)])

    def _may_be_meant(self, moves: Sequence[Move]) -> bool:
        """A quick test, since proposing lists for every click of an entry job would be slow."""
        if moves[0].verb == "check" and not self._has_rows:
            return True
        return any(move.verb == "pick" or _writes(move) or move.last.download is not None for move in moves)

    @staticmethod
    def _holds(loop: Loop, asked: Move | None) -> bool:
        own = loop.record_of(loop.first)
        other = loop.record_of(asked) if asked else own
        return own is not None and other is not None and same_item(own, other)

    def _windows(
        self,
        moves: Sequence[Move],
        shapes: Iterator[ListShape],
        outer: Loop | None,
        later: Sequence[int],
        *,
        asked: bool,
    ) -> Iterator[tuple[ListShape, int]]:
        """Each list that is worth a try, with the length of its first pass."""
        for rank, shape in enumerate(shapes):
            loop = Loop(moves[0], shape, outer)
            loop.first.path = loop.path_of(loop.first)
            second = next((at for at in later if _is_another_item(loop, moves[at])), None)
            if second is not None:
                yield shape, _without_page_turn(loop, moves, second)
            elif asked and rank == 0:
                yield shape, first_pass_length(loop, moves)
            if asked and not later:
                return

    def _tried(self, loop: Loop, moves: Sequence[Move], end: int, *, asked: bool) -> _Found | None:
        loop.body = self._fold(moves[:end], loop)
        replay = Replay(moves)
        replay.follow(loop)
        for one in loops_in([loop]):
            one.passes = [shown for shown in replay.passes if shown.loop is one] or one.passes
        overlooked = _overlooked_commits(replay)
        for move in overlooked:
            move.commits = True
        if not loop.passes or not (asked or self._is_meant(loop)):
            for move in overlooked:
                move.commits = False
            return None
        loop.where = loop.where or intent.offered_action(loop)
        for turned, click in replay.turns:
            # A pager may post a form, which saves nothing.
            turned.pages, click.commits = True, False
            turned.pager = turned.pager or (None if pager_of(turned, click.snapshot) else click)
        return _Found(loop, max(end, replay.at))

    def _is_meant(self, loop: Loop) -> bool:
        if loop.first in self._named_by_row and not intent.all_fit_the_search(loop, self._before(loop.first)):
            return False
        if not intent.is_meant(loop, self._before(loop.first), has_rows=self._has_rows):
            return False
        shown, skipped = intent.skipped_records(loop)
        if not skipped:
            return True
        loop.where = intent.condition(loop, shown, skipped) or intent.offered_action(loop)
        explained = loop.where is not None and not any(map(loop.where.keeps, skipped))
        # Reading too much does no harm. Changing too much does.
        return explained or not any(move.commits or move.verb in ENTERING for move in flat(loop.body))

    def _before(self, move: Move) -> Sequence[Move]:
        return self._all[: self._all.index(move)]

    def _was_filtered(self, move: Move) -> bool:
        """Whether the teacher may have hidden records of this page."""
        document = move.last.event.document
        earlier = (one for one in self._before(move) if one.node and one.last.event.document == document)
        return any(one.verb in ENTERING or (one.verb == "click" and _hid_something(one)) for one in earlier)


def _writes(move: Move) -> bool:
    return move.commits or any(request.writes for request in move.requests)


def _overlooked_commits(replay: Replay) -> list[Move]:
    """Seen without its loop, a save that is made again later looks like a step on the way to that one."""
    saving = (alike for alike in replay.repeated.values() if any(move.commits for move in alike))
    return [move for alike in saving for move in alike if _writes(move) and not move.commits]


def _hid_something(click: Move) -> bool:
    after = click.last.after
    gone = click.snapshot.seen_ids - after.seen_ids if after else set()
    return click.element.id not in gone and any(after and after.get(node_id) for node_id in gone)


def _may_repeat(first: Move, later: Move) -> bool:
    if not looks_alike(first, later) or later.window != first.window:
        return False
    return first.verb == "pick" or _tags(first) == _tags(later)


def _tags(move: Move) -> tuple[str, ...]:
    return move.snapshot.remember(
        ("tags", move.element.id), lambda: tuple(node.tag for node in move.element.lineage())
    )


def _is_another_item(loop: Loop, move: Move) -> bool:
    record = loop.record_of(move)
    if record is None or same_item(loop.item, record) or not repeats(loop.first, move, loop):
        return False
    if loop.outer is None:
        return True
    around, first_around = loop.outer.record_of(move), loop.outer.record_of(loop.first)
    return around is not None and first_around is not None and same_item(first_around, around)


def _without_page_turn(loop: Loop, moves: Sequence[Move], second: int) -> int:
    """The second item may be on the next page."""
    before = moves[second - 1]
    on_first_page = (
        second > 1 and before.verb not in LEAVING and before.snapshot.url == loop.first.snapshot.url
    )
    return second - (on_first_page and (is_pager(loop, before) or brings_more(loop, before)))


def _nearness(loop: Loop, mark: Move) -> tuple[bool, bool, int]:
    """How likely it is that `all_pages` meant this loop: by the page it was said on, then by when."""
    shown = bool(loop.records(mark.snapshot))
    same_page = mark.snapshot.url == loop.first.snapshot.url
    last = max(move.id for move in flat(loop.body))
    return shown and loop.is_on(mark.snapshot), same_page, -max(loop.first.id - mark.id, mark.id - last, 0)
