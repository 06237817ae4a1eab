"""The page items that the teacher has already done."""

from collections.abc import Sequence

from showonce.engine.paging import keys_of
from showonce.learn.learning import Learned
from showonce.learn.loops import Loop, Part, flat
from showonce.learn.moves import Move


def taught_items(learned: Learned) -> set[str]:
    """The keys of the page items on which the teacher made a loop's commits."""
    keys = set()

    def gather(parts: Sequence[Part], prefix: str) -> None:
        for loop in (part for part in parts if isinstance(part, Loop)):
            name = next(
                (name for name, listing in learned.book.lists.items() if listing.shape == loop.shape), ""
            )
            for move in loop.shown if any(move.commits for move in flat(loop.body)) else ():
                records = loop.records(move.snapshot, move.node)
                key = (
                    prefix + f"{name}/{keys_of(records, changing=True)[records.index(record)]}"
                    if (record := loop.record_of(move))
                    else ""
                )
                if any(isinstance(part, Move) and part.commits for part in loop.body):
                    keys.add(key)
                elif move is loop.first:
                    gather(loop.body, f"{key}/")

    for lesson in learned.lessons:
        gather(lesson.parts, "")
    return keys
