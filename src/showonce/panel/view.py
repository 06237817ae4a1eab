"""What the panel shows of the row and its steps, as JSON."""

from collections.abc import Iterator, Sequence

from showonce.api.demonstration import Demonstration
from showonce.api.shown_rows import state_after
from showonce.learn.evidence import looks_sent
from showonce.learn.learning import Learned
from showonce.learn.lesson import Phase
from showonce.learn.moves import Move
from showonce.panel.scene import Json
from showonce.program import english
from showonce.program import steps as s
from showonce.trace.secrecy import may_be_secret

ROW_STAGES = ("Show", "Confirm", "Automatic")
QUESTION_STAGES = ("Name", "Show", "Try")
_TITLES: dict[Phase, str] = {
    "sign_in": "Sign in",
    "dismiss": "Whenever it is in the way",
    "before": "Once, before the rows",
    "steps": "For each row",
    "after": "Once, after the rows",
}
_MOVABLE = ("before", "steps", "after")


def secret_columns(demo: Demonstration, learned: Learned) -> set[str]:
    known = learned.program.secret_columns() if learned.program else set()
    typed = demo.trace.secrets()
    cells = demo.trace.rows[-1].items()
    return known | {name for name, cell in cells if cell in typed or may_be_secret(name)}


def is_sent(demo: Demonstration, learned: Learned) -> bool:
    """Whether the site has the row that is being shown."""
    last = learned.lessons[-1]
    return demo.row_index in demo.rows.sent or bool(
        state_after(last) and looks_sent(last, demo.trace.corrections)
    )


def rows_are_left(demo: Demonstration) -> bool:
    """Whether a run would have something to do after this demonstration."""
    sent = {*demo.rows.offered[:-1], demo.row_index}
    return any(at not in sent and not demo.rows.is_sent(at) for at in range(len(demo.rows.table.rows)))


def stages(names: Sequence[str], current: int | None) -> Json:
    return {"names": list(names), "current": current}


def row(demo: Demonstration, learned: Learned) -> Json | None:
    sheet, index = demo.rows.sheet, demo.row_index
    if sheet is None or index is None:
        return None
    used = learned.program.needed_columns() if learned.program else []
    secret = secret_columns(demo, learned)
    return {
        "line": sheet.lines[index],
        "sent": is_sent(demo, learned),
        "alone": len(sheet.rows) == 1,
        "cells": [
            {"name": name, "value": cell, "used": name in used, "secret": name in secret}
            for name, cell in demo.rows.table.row(index).items()
        ],
    }


def _action_of(step: s.Step, learned: Learned) -> Move | None:
    """The move that the step repeats. Checks and loops have an origin too, but are nobody's action."""
    derived = isinstance(step, s.Expect | s.Verify) or step.blocks()
    return None if derived else learned.book.origin(step)


def _lines(steps: Sequence[s.Step], phase: Phase, learned: Learned, depth: int = 0) -> Iterator[Json]:
    for step in steps:
        # Requests have a list of their own, in which what was done for each can be corrected.
        is_for_requests = isinstance(step, s.ForEachRequest)
        if is_for_requests and not any(one.moves for one in learned.lessons[-1].served):
            continue
        move = _action_of(step, learned)
        movable = phase in _MOVABLE
        yield {
            "text": english.sentence(step),
            "depth": depth,
            "id": move.id if move else None,
            "when": phase if move and movable and not depth else None,
            "saves": step.commits if isinstance(step, s.Aimed) and movable else None,
        }
        for block in () if is_for_requests else step.blocks().values():
            yield from _lines(block, phase, learned, depth + 1)


def groups(learned: Learned, *, has_rows: bool) -> list[Json]:
    """The steps of the row that is being shown."""
    titles = _TITLES if has_rows else _TITLES | {"before": "First", "steps": "Then", "after": "At the end"}
    phases = {phase: steps for phase, steps in learned.lessons[-1].steps.items() if steps}
    return [
        {
            "title": titles[phase] if has_rows or len(phases) > 1 else "",
            "steps": list(_lines(steps, phase, learned)),
        }
        for phase, steps in phases.items()
    ]


def listed(learned: Learned) -> list[object]:
    """All that the person sees as done: the steps, and what served each request."""
    served = (move.id for request in learned.lessons[-1].served for move in request.moves)
    return [*groups(learned, has_rows=True), *served]


def moves(learned: Learned) -> list[Move]:
    """Those of the row that is being shown, oldest first."""
    lesson = learned.lessons[-1]
    steps = (step for phase in lesson.steps.values() for step in s.walk(phase))
    found = {*lesson.moves, *filter(None, map(learned.book.origin, steps))}
    return sorted(found, key=lambda move: move.id)
