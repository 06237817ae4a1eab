"""A new pass beside the earlier ones: what blending, narrowing and branching all need to know."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Stop
from showonce.learn.book import Book
from showonce.learn.lesson import Lesson
from showonce.learn.moves import Move
from showonce.learn.table import Table
from showonce.page.finding import Query, find, find_group
from showonce.page.snapshot import Node, Snapshot
from showonce.program import steps as s
from showonce.program.model import NO_TARGET
from showonce.program.template import slots
from showonce.values.text import fold

Steps = list[s.Step]
Example = tuple[Lesson, Move]
_Step = TypeVar("_Step", bound=s.Step)


def columns_of(*steps: s.Step) -> set[str]:
    return {slot.name for step in steps for text in step.templates() for slot in slots(text)}


def value_for(step: s.Entering, inputs: Inputs) -> str | None:
    try:
        return inputs.value_of(step)
    except Stop:
        return None


@dataclass
class Passes:
    book: Book
    table: Table
    earlier: Sequence[Lesson]
    new: Lesson
    extending: bool
    """The new pass is a demonstration of its own, made from the start, and perhaps on a changed site."""

    def signature(self, step: s.Step) -> tuple[object, ...]:
        """Equal for the steps of two passes that do the same thing, whatever values they enter."""
        if isinstance(step, s.Aimed):
            target = self.book.targets.get(step.key, NO_TARGET)
            return step.verb, fold(step.words), step.section, target.nth, target.window
        if isinstance(step, s.Pick | s.ForEachOf | s.Go | s.Leave):
            return step.verb, getattr(step, step.verb)
        return (step.verb,)

    def examples(self, step: s.Step) -> list[Example]:
        """The earlier passes that did this step, each with its move."""
        found = []
        for lesson in self.earlier:
            same = (
                one for one in s.walk(lesson.steps["steps"]) if self.signature(one) == self.signature(step)
            )
            if move := next(filter(None, map(self.book.origin, same)), None):
                found.append((lesson, move))
        return found

    def changed(self, step: _Step, **changes: object) -> s.Step:
        return self.book.note(step.model_copy(update=changes), self.book.origin(step))

    def found(self, step: s.Aimed, snapshot: Snapshot, inputs: Inputs) -> list[Node]:
        target = self.book.targets.get(step.key, NO_TARGET)
        query = Query(
            step.verb, inputs.render(step.words), step.section and inputs.render(step.section), target
        )
        if target.widget in ("radios", "boxes"):
            return [node for group in find_group(snapshot, query) for node in group]
        return find(snapshot, query)

    def is_there_for(self, step: s.Aimed, new_step: s.Step) -> bool:
        """Whether the new pass could have done `step` when it did `new_step`."""
        move = self.book.origin(new_step)
        return move is not None and bool(self.found(step, move.snapshot, self.new.inputs))
