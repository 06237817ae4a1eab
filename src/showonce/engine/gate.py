"""Where a person who follows a run can hold it up."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from showonce.engine.turn import Turn
from showonce.program.steps import Step

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter


@dataclass(frozen=True)
class Upcoming:
    """What the interpreter is about to do."""

    step: Step
    turn: Turn
    interpreter: "Interpreter"
    request: str = ""
    """The request that is about to be fulfilled, with the `option` that it was matched to."""
    option: str = ""
    nodes: Sequence[int] = ()
    """The option's elements."""


Gate = Callable[[Upcoming], Awaitable[bool]]
"""Returns when the run may go on, or raises a `Stop`. False rejects the option matched to a request."""
