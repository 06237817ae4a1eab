"""What one pass, the teacher's work on one row, has been understood as."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from showonce.engine.inputs import Inputs
from showonce.learn.explanations import Explanation
from showonce.learn.loops import Part
from showonce.learn.moves import Move
from showonce.learn.requests.serving import Served
from showonce.learn.table import Table
from showonce.program import steps as s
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


def left_alone(lessons: Sequence[Lesson], column: str, table: Table) -> Literal["yes", "no"] | None:
    """What an unused yes/no column said in every shown row, if an untouched box may be what it is for."""
    said = {as_yes_no(lesson.inputs.cell(column)) for lesson in lessons}
    if (
        table.is_yes_no(column)
        and len(said) == 1
        and all(said <= lesson.untouched_boxes for lesson in lessons)
    ):
        return "yes" if said.pop() else "no"
    return None
