"""What one pass, the teacher's work on one row, has been understood as."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from showonce.engine.inputs import Inputs
from showonce.learn.explanations import Explanation
from showonce.learn.loops import Part
from showonce.learn.moves import Move
from showonce.learn.requests.serving import Served
from showonce.learn.table import Table
from showonce.page.sections import shape
from showonce.page.widgets import divided_text, says
from showonce.program import steps as s
from showonce.values.lists import split_list
from showonce.values.truth import as_yes_no

if TYPE_CHECKING:
    from showonce.learn.questions.reasoning import Reasoning

Phase = Literal["sign_in", "dismiss", "before", "steps", "after"]
PHASES: tuple[Phase, ...] = ("sign_in", "dismiss", "before", "steps", "after")


@dataclass
class Lesson:
    inputs: Inputs
    row_index: int | None
    """Which row of the teaching sheet was entered."""
    steps: dict[Phase, list[s.Step]] = field(default_factory=dict)
    parts: list[Part] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    """All of the row's own, those of repeated passes too."""
    ways: dict[Move, list[Explanation]] = field(default_factory=dict)
    believed: dict[Move, list[Explanation]] = field(default_factory=dict)
    codes: list[Move] = field(default_factory=list)
    reasoning: "Reasoning | None" = None
    """For a question: its parameters and rival rules."""
    served: list[Served] = field(default_factory=list)
    """The row's requests, each with the moves that served it."""
    refusal: str = ""
    """What the site said against the last commit, if it did not take it."""
    untouched_boxes: set[bool] = field(default_factory=set)
    """The states of the boxes that were left alone."""


def _clicks_on_it(lesson: Lesson, column: str, needed: Collection[str]) -> bool:
    """Whether one of several entries was clicked that names a value of the cell, and no needed cell."""
    values = [value for value in split_list(lesson.inputs.cell(column)) if as_yes_no(value) is None]
    others = [cell for name in needed if (cell := lesson.inputs.cell(name))]
    for move in lesson.moves:
        if (
            move.verb == "click"
            and not move.commits
            and move.path is None
            and (parent := move.element.parent)
        ):
            text = divided_text(move.element)
            is_one_of_several = sum(shape(one) == shape(move.element) for one in parent.children) > 1
            is_named = any(says(text, value) for value in values)
            if is_named and is_one_of_several and not any(says(text, cell) for cell in others):
                return True
    return False


def left_alone(lessons: Sequence[Lesson], column: str, table: Table, needed: Collection[str]) -> str | None:
    """What an unused column said in every shown row, if an untouched box or a click may stand for it."""
    cells = {lesson.inputs.cell(column) for lesson in lessons}
    if len(cells) == 1 and all(_clicks_on_it(lesson, column, needed) for lesson in lessons):
        return cells.pop()
    said = {as_yes_no(lesson.inputs.cell(column)) for lesson in lessons}
    if (
        table.is_yes_no(column)
        and len(said) == 1
        and all(said <= lesson.untouched_boxes for lesson in lessons)
    ):
        return "yes" if said.pop() else "no"
    return None
