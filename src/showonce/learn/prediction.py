"""What the teacher will do next, and what the picks so far would read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from showonce.learn.learning import Learned
from showonce.learn.lesson import Lesson
from showonce.learn.listings import value_path
from showonce.learn.loops.model import Loop, Part, among, loops_in, name_of, records_in, same_item
from showonce.learn.loops.replay import Due, Replay, looks_alike
from showonce.learn.loops.turning import pager_of
from showonce.learn.moves import Move
from showonce.page.records import Record, find_field, find_value, read
from showonce.page.snapshot import Node, Snapshot
from showonce.program import english
from showonce.program import steps as s

_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Prediction:
    sentence: str
    node_id: int | None
    """The element in the snapshot. None for a step without one, such as going back."""


def predict(learned: Learned, snapshot: Snapshot) -> Prediction | None:
    """The next action on this page, by a program that reproduces the whole trace so far."""
    lesson = learned.lessons[-1]
    for due in _due(lesson):
        if (
            prediction := _next_item(due, learned, snapshot)
            if due.move is None
            else _go_on(due, learned, snapshot)
        ):
            return prediction
    return _as_in_earlier_row(learned, snapshot)


def _due(lesson: Lesson) -> list[Due]:
    loop = lesson.parts[-1] if lesson.parts else None
    if not isinstance(loop, Loop) or loop.choice:
        return []
    replay = Replay([move for move in lesson.moves if move.id >= loop.first.id and move.verb != "all_pages"])
    replay.follow(loop)
    return replay.due


def _records(due: Due, loop: Loop, snapshot: Snapshot) -> list[Record]:
    """The loop's records on this page. For a list inside an item, those of the item that is under way."""
    if loop.outer is None:
        return loop.records(snapshot)
    around = due.within
    while around and around.loop is not loop.outer:
        around = around.outer
    outers = _records(due, loop.outer, snapshot)
    scope = next((one for one in outers if around and same_item(around.record, one)), None)
    return records_in(snapshot, loop.shape, scope) if scope else []


def _next_item(due: Due, learned: Learned, snapshot: Snapshot) -> Prediction | None:
    loop = due.loop
    records = _records(due, loop, snapshot)
    around = due.within.first if due.within else None
    shown = [one.record for one in loop.passes if around is None or (one.outer and one.outer.first is around)]
    done = among(records, shown)
    start = done[-1].number + 1 if done and not loop.commits else 0
    for record in records[start:]:
        node = find_field(record, loop.first.path) if loop.first.path else None
        if node and record not in done and (loop.where is None or loop.where.keeps(record)):
            return _doing(loop.first, node, learned)
    pager = pager_of(loop, snapshot) if loop.pages else None
    return Prediction("Go to the next page", pager.id) if pager else None


def _go_on(due: Due, learned: Learned, snapshot: Snapshot) -> Prediction | None:
    move, this = due.move, due.within
    assert move is not None
    assert this is not None
    if move.path is None:
        return _again(move, learned, snapshot)
    record = next((one for one in _records(due, due.loop, snapshot) if same_item(this.record, one)), None)
    node = find_field(record, move.path) if record else None
    return _doing(move, node, learned) if node else None


def _again(move: Move, learned: Learned, snapshot: Snapshot) -> Prediction | None:
    """The same move on this page."""
    if move.node is None:
        return _doing(move, None, learned)
    if move.verb == "pick":
        node = find_value(snapshot, value_path(move))
        return _doing(move, node, learned) if node else None
    shown = move.element
    alike = [
        one for one in snapshot.nodes if one.tag == shown.tag and one.visible and one.words == shown.words
    ]
    alike = [one for one in alike if one.attrs.get("name") == shown.attrs.get("name")]
    return _doing(move, alike[0], learned) if len(alike) == 1 else None


def _doing(move: Move, node: Node | None, learned: Learned) -> Prediction | None:
    step = next((step for step in _steps(learned) if learned.book.origin(step) is move), None)
    if node and move.verb == "pick":
        return Prediction(f'Read {name_of(move)}: "{_picked(move, node)[:_LONGEST_QUOTE]}"', node.id)
    if node and move.path and move.verb == "click":
        return Prediction(f'Click "{node.words[:_LONGEST_QUOTE]}"', node.id)
    return Prediction(english.sentence(step), node.id if node else None) if step else None


def _steps(learned: Learned) -> Iterator[s.Step]:
    steps = (step for lesson in learned.lessons for step in s.walk(lesson.steps["steps"]))
    return (step for step in steps if not isinstance(step, s.ForEach | s.ForEachOf | s.Verify))


def _as_in_earlier_row(learned: Learned, snapshot: Snapshot) -> Prediction | None:
    """What came next in an earlier row that began as this one has."""
    *earlier, current = learned.lessons
    # Clicks that only lead back to the form are no part of the row.
    leading = len(list(takewhile(lambda move: move.verb in ("click", "go", "back"), current.moves)))
    for lesson, skipped in product(reversed(earlier), range(leading + 1)):
        shown = current.moves[skipped:]
        following = lesson.moves[len(shown) :]
        begins_alike = following and all(map(_is_same_step, lesson.moves, shown))
        if begins_alike and (prediction := _again(following[0], learned, snapshot)):
            return prediction
    return None


def _is_same_step(shown: Move, move: Move) -> bool:
    if shown.node is None or move.node is None:
        return shown.verb == move.verb
    return looks_alike(shown, move) and (move.verb == "pick" or shown.element.words == move.element.words)


def preview(learned: Learned) -> list[dict[str, str]]:
    """The table that the latest list's picks give on the page where they were made."""
    loops = [loop for lesson in learned.lessons for loop in loops_in(lesson.parts) if loop.outer is None]
    tables = (list(_table(loop, loop.first.snapshot, None)) for loop in reversed(loops))
    return next((table for table in tables if any(table)), [])


def _table(loop: Loop, snapshot: Snapshot, scope: Record | None) -> Iterator[dict[str, str]]:
    nested = [part for part in loop.body if isinstance(part, Loop) and part.outer is loop]
    for record in records_in(snapshot, loop.shape, scope):
        if loop.where is None or loop.where.keeps(record):
            own = _values(loop.body, record)
            inner = [row for one in nested for row in _table(one, snapshot, record)]
            yield from ({**own, **row} for row in inner or [{}])


def _values(body: Sequence[Part], record: Record) -> dict[str, str]:
    picks = (part for part in body if isinstance(part, Move) and part.verb == "pick")
    return {name_of(pick): _picked(pick, find_field(record, pick.path)) for pick in picks if pick.path}


def _picked(pick: Move, node: Node | None) -> str:
    picking = pick.last.event.picking
    return read(node, picking.attribute if picking else None) if node else ""
