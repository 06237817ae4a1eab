"""Finding loops over a page's items in a pass.

1. A move may begin a loop if it picks `every`, or if a later move does the same to another record of a
   list that both lie in.
2. The moves up to that later one, or those that stay with the first item, are the first pass. Loops
   inside them are folded first.
3. The first pass is replayed on the recorded snapshots. Whatever it reproduces, node for node, belongs to
   the loop. Without `every`, it must reproduce a whole second pass, or all that is left of the trace.
4. Records that were skipped between the shown ones need a field that tells them apart.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from showonce.learn.moves import ENTERING, Move
from showonce.page import wording
from showonce.page.pager import find_pager
from showonce.page.records import (
    Proposal,
    Record,
    describe_field,
    describe_value,
    fields_of,
    find_field,
    find_records,
    find_value,
    propose_lists,
    read,
)
from showonce.page.snapshot import Node, Snapshot
from showonce.program.lists import FieldPath, ListShape

_MOST_PROPOSALS = 4


@dataclass(eq=False)
class Loop:
    first: Move
    shape: ListShape
    outer: Loop | None
    """The loop in whose item this list lies."""
    body: list[Move | Loop] = field(default_factory=list)
    where: tuple[str, FieldPath, str] | None = None
    pages: bool = False
    pager: Move | None = None
    shown: list[Move] = field(default_factory=list)
    """The move that began each shown pass."""

    def records(self, snapshot: Snapshot, around: Node | None = None) -> list[Record]:
        """For a list inside an item, those of the item that holds `around`."""
        scope = self.outer.record(snapshot, around) if self.outer and around else None
        if self.outer and scope is None:
            return []
        nodes = scope.nodes if scope else None
        key = self.shape, nodes and nodes[0].id
        return snapshot.remember(key, lambda: find_records(snapshot, self.shape, scope=nodes) or [])

    def record(self, snapshot: Snapshot, node: Node) -> Record | None:
        return snapshot.remember(
            (self.shape, "holding", node.id),
            lambda: next((one for one in self.records(snapshot, node) if one.holds(node)), None),
        )

    def record_of(self, move: Move) -> Record | None:
        return self.record(move.snapshot, move.node) if move.node else None


Part = Move | Loop


def flat(parts: Sequence[Part]) -> Iterator[Move]:
    for part in parts:
        yield from flat(part.body) if isinstance(part, Loop) else [part]


def proposals(move: Move, outer: Loop | None = None, *, filtered: bool = False) -> list[Proposal]:
    picking, snapshot = move.last.event.picking, move.snapshot
    scope = outer.record_of(move) if outer else None
    include, exclude = (tuple(picking.include), tuple(picking.exclude)) if picking else ((), ())

    def propose() -> list[Proposal]:
        nodes = [[node for node in map(snapshot.get, ids) if node] for ids in (include, exclude)]
        return propose_lists(
            snapshot,
            [move.element],
            scope=scope.nodes if scope else None,
            include=nodes[0],
            exclude=nodes[1],
            filtered=filtered,
        )

    return snapshot.remember(
        ("proposals", move.element.id, scope and scope.nodes[0].id, include, exclude, filtered), propose
    )


def _every(move: Move) -> bool:
    return move.verb == "pick" and move.last.event.picking is not None and move.last.event.picking.every


def _same_list(first: Sequence[Record], second: Sequence[Record]) -> bool:
    return len(first) == len(second) and all(
        a.holds(b.nodes[0]) or b.holds(a.nodes[0]) for a, b in zip(first[:3], second[:3], strict=True)
    )


def _looks_alike(first: Move, later: Move) -> bool:
    if later.verb != first.verb or later.node is None or later.element.tag != first.element.tag:
        return False
    if first.verb == "pick":
        names = (move.last.event.picking and move.last.event.picking.name for move in (first, later))
        return len(set(names)) == 1
    return later.element.role == first.element.role and later.window == first.window


def _path(loop: Loop, move: Move, record: Record) -> FieldPath:
    return move.snapshot.remember(
        (loop.shape, "path", move.element.id),
        lambda: describe_field(loop.records(move.snapshot, move.element), record, move.element),
    )


def value_path(move: Move) -> FieldPath:
    return move.snapshot.remember(("value", move.element.id), lambda: describe_value(move.element))


def repeats(shown: Move, move: Move, loop: Loop) -> bool:
    """Whether the step made from `shown` would do what `move` did."""
    if move.verb != shown.verb:
        return False
    if shown.node is None or move.node is None:
        return shown.node is move.node
    if shown.path is not None:
        record = loop.record_of(move)
        found = record and find_field(record, shown.path)
        return bool(found) and (move.element.holds(found) or found.holds(move.element))  # type: ignore[arg-type,union-attr]
    if shown.verb == "pick":
        return _looks_alike(shown, move) or find_value(move.snapshot, value_path(shown)) is move.node
    return (shown.element.role, shown.element.words) == (move.element.role, move.element.words)


def is_pager(loop: Loop, move: Move) -> bool:
    if (
        move.verb != "click"
        or loop.outer
        or loop.record_of(move)
        or not (records := loop.records(move.snapshot))
    ):
        return False
    if loop.pager and move.element.words == loop.pager.element.words:
        return True
    pager = move.snapshot.remember(
        ("pager", loop.shape), lambda: find_pager(move.snapshot, near=[one.nodes[0] for one in records])
    )
    if pager is None:
        return False
    same_address = (
        "href" in pager.node.attrs
        and pager.node.address("href") == move.element.address("href")
        and "#" not in pager.node.attrs["href"]
    )
    return same_address or pager.node.holds(move.element) or move.element.holds(pager.node)


@dataclass
class Replay:
    """Follows recorded moves through loops. `due` is what would come next when the moves run out."""

    moves: Sequence[Move]
    at: int
    due: list[tuple[Loop, Move, bool]] = field(default_factory=list)
    """Innermost first: a loop, a move of its body, and whether that would begin a new item."""
    latest: dict[Loop, Move] = field(default_factory=dict)
    """The move that began each loop's current pass."""

    def one_pass(self, loop: Loop) -> bool:
        """Whether the whole body was reproduced."""
        start = self.at
        for part in loop.body:
            if isinstance(part, Loop):
                self.passes(part)
                continue
            if self.at == len(self.moves):
                self.due.append((loop, part, self.at == start))
                return False
            if repeats(part, self.moves[self.at], loop):
                self.at += 1
            elif part.verb not in ("back", "close") or self.at == start:
                return False
            if self.at == start + 1:
                self.latest[loop] = self.moves[start]
        return self.at > start

    def passes(self, loop: Loop) -> int:
        """Go through as many passes and page turns as there are, and count the whole ones."""
        whole = 0
        while True:
            start = self.at
            move = self.moves[start] if start < len(self.moves) else None
            if move and (
                is_pager(loop, move)
                or (move.verb == "back" and loop in self.latest and self._returns(loop, start))
            ):
                loop.pages |= move.verb == "click"
                self.at += 1
                continue
            if move and move.verb == "click" and not loop.outer and self._turns_page(loop, start):
                loop.pages, loop.pager = True, move
                self.at += 1
                continue
            outer_item = loop.outer and self.latest.get(loop.outer)
            if (
                move
                and loop.outer
                and outer_item
                and (one := loop.outer.record_of(move))
                and (other := loop.outer.record_of(outer_item))
                and one.key != other.key
            ):
                return whole
            whole += self.one_pass(loop)
            if self.at == start:
                return whole
            if self.moves[start] not in loop.shown:
                loop.shown.append(self.moves[start])
            if self.at == len(self.moves) and self.due:
                return whole

    def _returns(self, loop: Loop, at: int) -> bool:
        after = self.moves[at].last.after
        return after is not None and after.url == self.latest[loop].snapshot.url

    def _turns_page(self, loop: Loop, at: int) -> bool:
        """A click outside the list, after which the body begins again on other records."""
        click, after = self.moves[at], self.moves[at + 1 : at + 2]
        if (
            not after
            or loop.record_of(click)
            or not repeats(loop.first, after[0], loop)
            or self.enclosed(click)
        ):
            return False
        before = [record.key for record in loop.records(click.snapshot)]
        return bool(before) and before != [record.key for record in loop.records(after[0].snapshot)]

    def enclosed(self, click: Move) -> bool:
        return any(loop.record_of(click) for loop in self.latest)


def _condition(loop: Loop) -> tuple[str, FieldPath, str] | bool:
    """A field that tells the shown records from those skipped. True if none was skipped, False if none does."""
    records = loop.records(loop.first.snapshot, loop.first.node)
    keys = {record.key for move in loop.shown if (record := loop.record_of(move))}
    chosen = [record for record in records if record.key in keys]
    skipped = [record for record in records[: records.index(chosen[-1])] if record.key not in keys]
    if not skipped:
        return True

    def value(record: Record, path: FieldPath) -> str:
        node = find_field(record, path)
        return read(node, None) if node else ""

    # A record without the control could not have been worked anyway.
    if loop.first.path and all(find_field(record, loop.first.path) is None for record in skipped):
        return True
    fitting = []
    for name, path in fields_of(records).items():
        wanted = {value(record, path) for record in chosen}
        if len(wanted) == 1 and len(chosen) > 1 and not wanted & {value(record, path) for record in skipped}:
            fitting.append((len({value(record, path) for record in records}), name, path, wanted.pop()))
    return min(fitting, key=lambda one: one[0])[1:] if fitting else False


class Folder:
    def __init__(self, moves: Sequence[Move], *, named_by_row: set[Move]) -> None:
        self._page_turns = [move for move in moves if move.verb == "all_pages"]
        self._all = [move for move in moves if move.verb != "all_pages"]
        self._named_by_row = named_by_row

    def fold(self) -> list[Part]:
        return self._fold(self._all, None)

    def _fold(self, moves: Sequence[Move], outer: Loop | None) -> list[Part]:
        parts: list[Part] = []
        at = 0
        while at < len(moves):
            move = moves[at]
            found = self._loop_at(moves[at:], outer, first_of_outer=outer is not None and move is outer.first)
            if found:
                parts.append(found[0])
                at += found[1]
                continue
            record = (
                outer.record_of(move) if outer and move.snapshot.url == outer.first.snapshot.url else None
            )
            move.path = _path(outer, move, record) if outer and record else None
            parts.append(move)
            at += 1
        return parts

    def _was_filtered(self, move: Move) -> bool:
        earlier = [
            one
            for one in self._all[: self._all.index(move)]
            if one.verb != "pick" and one.last.event.document == move.last.event.document
        ]
        return any(
            one.verb in ENTERING or "filter" in one.element.words.lower() for one in earlier if one.node
        )

    def _loop_at(
        self, moves: Sequence[Move], outer: Loop | None, *, first_of_outer: bool
    ) -> tuple[Loop, int] | None:
        first = moves[0]
        if first.verb not in ("pick", "click", "check") or first in self._named_by_row or first_of_outer:
            return None
        inside = (
            outer
            if outer and first.snapshot.url == outer.first.snapshot.url and outer.record_of(first)
            else None
        )
        together = [
            move for move in moves[:12] if move.snapshot.url == first.snapshot.url and move.verb == "pick"
        ]
        asked = next(filter(_every, together if first.verb == "pick" else ()), None)
        if asked and inside and (asked is not first or self._is_field(asked, inside)):
            asked = None
        repeated = [
            move for move in moves[1:] if _looks_alike(first, move) and move.element.id != first.element.id
        ]
        if not asked and not repeated:
            return None
        offered = proposals(asked or first, inside, filtered=self._was_filtered(first))
        chosen = asked.last.event.picking.proposal if asked and asked.last.event.picking else 0
        fallback = None
        for proposal in offered[chosen : chosen + (1 if chosen else _MOST_PROPOSALS)]:
            loop = Loop(first, proposal.shape, inside)
            record = loop.record_of(first)
            if record is None or (
                asked and asked is not first and (loop.record_of(asked) or record).key != record.key
            ):
                break
            first.path = _path(loop, first, record)
            second = next((move for move in repeated if self._begins_another(loop, record, move)), None)
            if second and (
                found := self._with_second_pass(loop, moves, moves.index(second), sure=asked is not None)
            ):
                return found
            fallback = fallback or (asked and loop)
        first.path = None
        return self._with_one_pass(replace(fallback, body=[], shown=[]), moves) if fallback else None

    def _is_field(self, move: Move, outer: Loop) -> bool:
        """Whether `every` on a later pick means the same list again, and not a list inside the item."""
        offered = proposals(move)
        inner = proposals(move, outer)
        same = bool(offered) and _same_list(offered[0].records, outer.records(move.snapshot, move.node))
        return same or not inner or len(inner[0].records) < 2

    def _begins_another(self, loop: Loop, record: Record, move: Move) -> bool:
        other = loop.record_of(move)
        if other is None or not repeats(loop.first, move, loop):
            return False
        if (
            loop.outer
            and (loop.outer.record_of(move) or other).key != (loop.outer.record_of(loop.first) or other).key
        ):
            return False
        return other.key != record.key or (
            other.nodes[0].id != record.nodes[0].id
            and move.last.event.document == loop.first.last.event.document
        )

    def _close(self, loop: Loop, moves: Sequence[Move], end: int) -> tuple[Replay, int]:
        loop.body = self._fold(moves[:end], loop)
        loop.shown = [loop.first]
        loop.pages |= not loop.outer and any(
            turn.snapshot.url == loop.first.snapshot.url for turn in self._page_turns
        )
        replay = Replay(moves, end, latest={loop: loop.first})
        return replay, replay.passes(loop)

    def _with_second_pass(
        self, loop: Loop, moves: Sequence[Move], second: int, *, sure: bool
    ) -> tuple[Loop, int] | None:
        before = moves[second - 1]
        turned = (
            second > 1
            and before.verb == "click"
            and (
                is_pager(loop, before)
                or (
                    sure
                    and Replay(moves, 0)._turns_page(loop, second - 1)
                    and before.snapshot.url == loop.first.snapshot.url
                    and not before.commits
                )
            )
        )
        replay, whole = self._close(loop, moves, second - turned)
        if not sure and not (self._is_plausible(loop, moves[second]) and (whole or replay.at == len(moves))):
            return None
        if not sure:
            condition = _condition(loop)
            if condition is False and any(move.verb != "pick" and move.commits for move in flat(loop.body)):
                return None
            loop.where = None if isinstance(condition, bool) else condition
        return loop, replay.at

    def _is_plausible(self, loop: Loop, second: Move) -> bool:
        """Two tabs, or two boxes of a form, lie in a list too; but nobody means all the others."""
        body = list(flat(loop.body))
        record = loop.record_of(loop.first)
        assert record is not None
        if any(move.verb == "pick" for move in body):
            return True
        has_data = sum(bool(node.own_text) for root in record.nodes for node in root.subtree()) > 1
        if loop.first.verb == "check":
            return has_data and record.nodes[0].tag == "tr" and not any(m.verb == "fill" for m in self._all)
        same_words = loop.first.element.words == second.element.words and not wording.ONWARD.search(
            second.element.words
        )
        return (has_data and same_words) or any(
            move.commits or move.last.download is not None for move in body
        )

    def _with_one_pass(self, loop: Loop, moves: Sequence[Move]) -> tuple[Loop, int]:
        """The body is what stays with the first item: its own parts, and the pages that it leads to."""
        first = loop.first
        record = loop.record_of(first)
        assert record is not None
        picked: set[str] = set()
        away = False
        end = 0
        for move in moves:
            on_list = (
                move.node is not None
                and move.window == first.window
                and move.snapshot.url == first.snapshot.url
            )
            own = loop.record_of(move) if on_list else None
            uses_pick = any(
                m.verb in (*ENTERING, "go") and any(text in m.value for text in picked) for m in moves[end:]
            )
            if own is not None and own.key != record.key:
                break
            if own is None and not uses_pick:
                reloaded = move.last.event.document != first.last.event.document
                in_layer = (
                    away
                    and move.node is not None
                    and not reloaded
                    and move.element.id not in first.snapshot.seen_ids
                )
                sends = move.commits and any(m.verb in ENTERING for m in moves[:end]) and bool(picked)
                if not (
                    sends or in_layer or (away and not (on_list and loop.records(move.snapshot, move.node)))
                ) or (is_pager(loop, move) and on_list):
                    break
            if move.verb == "pick" and len(move.value) > 2:
                picked.add(move.value)
            returned = (
                move.verb in ("back", "close")
                and move.last.after is not None
                and move.last.after.url == first.snapshot.url
            )
            away = (away or move.verb in ("click", "go")) and not returned
            end += 1
        replay, _ = self._close(loop, moves, end)
        return loop, replay.at
