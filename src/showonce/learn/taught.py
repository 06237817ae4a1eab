"""The page items that the teacher has already done."""

from showonce.engine.items import keys_of, ledger_key, name_of
from showonce.learn.learning import Learned
from showonce.learn.lesson import Lesson
from showonce.learn.loops.model import Pass, loops_in


def taught_items(learned: Learned) -> set[str]:
    """The ledger's keys for the items on which the teacher made a commit."""
    loops = (loop for lesson in learned.lessons for loop in loops_in(lesson.parts))
    return {
        _key(shown, learned)
        for loop in loops
        for shown in loop.passes
        if any(move.commits for move in shown.moves) and not _left_a_twin(shown, learned)
    }


def finishes_its_row(lesson: Lesson) -> bool:
    """Whether the shown row counts as sent. Not so if its commits were for a few of its items."""
    in_loops = {move for loop in loops_in(lesson.parts) for shown in loop.passes for move in shown.moves}
    return any(move.commits and move not in in_loops for move in lesson.moves)


def _names(shown: Pass, learned: Learned) -> list[str]:
    shape = learned.book.lists[shown.loop.name].shape
    return [name_of(record, shape) for record in shown.record.listing.records]


def _key(shown: Pass, learned: Learned) -> str:
    own = ledger_key(shown.loop.name, keys_of(_names(shown, learned))[shown.record.number])
    return f"{_key(shown.outer, learned)}/{own}" if shown.outer else own


def _left_a_twin(shown: Pass, learned: Learned) -> bool:
    """An item that has left the list hands its key on to an equal one, which is still to do."""
    loop, after = shown.loop, shown.moves[-1].last.after
    if after is None or not loop.is_on(after):
        return False
    names = _names(shown, learned)
    name, shape = names[shown.record.number], learned.book.lists[loop.name].shape
    return 0 < sum(name_of(record, shape) == name for record in loop.records(after)) < names.count(name)
