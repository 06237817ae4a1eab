"""Writing loops and picks as steps."""

from dataclasses import replace
from typing import TYPE_CHECKING

from showonce.learn.arrays import Repeat
from showonce.learn.loops import Loop, flat, value_path
from showonce.learn.moves import ENTERING, Move
from showonce.page.finding import Query, find
from showonce.program import steps as s
from showonce.program.targets import Listing, Target

if TYPE_CHECKING:
    from showonce.learn.writing import Writer


def write_repeat(writer: "Writer", repeat: Repeat) -> s.Step:
    inner = replace(writer, repeats=(), searched={})
    steps = [writer.book.note(step, move) for move in repeat.body for step in inner.steps_of(move, repeat)]
    return s.ForEachOf(for_each_of=repeat.column, between=inner.write(repeat.between), steps=steps)


def write_loop(writer: "Writer", loop: Loop) -> s.Step:
    listing = Listing(
        shape=loop.shape,
        fields={loop.where[0]: loop.where[1]} if loop.where else {},
        pager=writer.aimer.part(loop.pager.element, loop.pager.snapshot) if loop.pager else None,
        window=loop.first.window,
        nested=loop.outer is not None,
        searched=writer.in_loop or bool(writer.searched),
    )
    names = (f"items {number}" if number > 1 else "items" for number in range(1, 1000))
    name = next(name for name in names if writer.book.lists.setdefault(name, listing).shape == listing.shape)
    where = loop.where and s.Where(field=loop.where[0], equals=writer.text(loop.where[2]))
    steps = replace(writer, in_loop=True, searched={}).write(loop.body)
    writer.filled = [move for move in flat(loop.body) if move.verb in ENTERING and not move.commits]
    return s.ForEach(for_each=name, where=where, pages="all" if loop.pages else "this", steps=steps)


def write_pick(writer: "Writer", move: Move) -> s.Step:
    picking = move.last.event.picking
    assert picking is not None
    target = Target(path=move.path or value_path(move), anywhere=move.path is None, window=move.window)
    key = writer.book.enter(picking.name, target)
    return s.Pick(pick=picking.name, attribute=picking.attribute, target=None if key == picking.name else key)


def line_place(move: Move, repeat: Repeat, words: str, target: Target) -> dict[str, object]:
    """A field of a form's line goes by its position, since its attributes count the lines."""
    plain = Query(
        "", move.element.words, None, Target(role=target.role, tag=target.tag, framed=target.framed)
    )
    nth = find(move.snapshot, plain).index(move.element) + 1
    second = repeat.second.get(move)
    later = (
        find(second.snapshot, plain).index(second.element) + 1
        if second
        else nth + (repeat.body[-1].verb in ENTERING)
    )
    return {"attributes": {}, "twins": 0, "nth": nth, "stride": later - nth, "fingerprint": None}
