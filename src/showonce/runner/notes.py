"""The words in which a run says why a row stopped."""

import traceback
from collections.abc import Sequence
from pathlib import Path

from showonce.engine.stops import Failed, Stop
from showonce.program import english
from showonce.program.model import Program
from showonce.program.steps import walk

_MOST_SHORTFALLS = 3


def explained(stop: Stop, program: Program) -> str:
    """The reason, followed by the step."""
    phases = {
        "Sign-in step": program.sign_in,
        "Step": program.steps,
        "First step": program.before,
        "Last step": program.after,
    }
    for phase, steps in phases.items():
        for number, step in enumerate(steps, 1):
            for inner in (inner for inner in walk([step]) if inner is stop.step):
                doing = english.sentence(inner).removesuffix(":").removesuffix(" (this saves)")
                return f"{stop} [{phase} {number}: {doing}]"
    return str(stop)


def first_few(shortfalls: Sequence[str]) -> list[str]:
    more = len(shortfalls) - _MOST_SHORTFALLS
    return [*shortfalls[:_MOST_SHORTFALLS], *([f"And {more} more."] if more > 0 else [])]


def unforeseen(error: Exception) -> Stop:
    """What a fault of ours, or of the browser's driver, comes to at the boundary of a row."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    return Failed(f"Something unforeseen happened ({cause}, at {Path(place.filename).name}:{place.lineno}).")
