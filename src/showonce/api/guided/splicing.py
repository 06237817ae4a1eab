"""Putting what a person has shown in the place of one step of a program."""

from collections.abc import Sequence

from showonce.errors import BadInput
from showonce.learn.book import Book
from showonce.learn.learning import Learned
from showonce.program import steps as s
from showonce.program.model import Program


def _shown(learned: Learned, old: s.Aimed, book: Book) -> list[s.Step]:
    """The new steps, with their targets entered in the book."""
    steps: list[s.Step] = []
    for step in learned.lessons[-1].steps["steps"]:
        if step.blocks() or isinstance(step, s.Pick):
            raise BadInput("That is more than one step can be replaced by. Cancel, and show the whole row.")
        if isinstance(step, s.Aimed):
            move = learned.book.origin(step)
            changes: dict[str, object] = {}
            # The last click of a demonstration is taken to save, but this one is only a part of a row.
            if not old.commits and move and not any(request.writes for request in move.requests):
                changes["commits"] = False
            if (target := learned.book.targets.get(step.key)) and not target.steps:
                key = book.enter(step.key, target)
                changes |= {"target": key} if key != step.key else {}
            elif target:
                raise BadInput(
                    "A value that is chosen in a window needs the whole row. Cancel, and show that."
                )
            step = step.model_copy(update=changes)
        steps.append(step)
    if not any(isinstance(step, s.Aimed | s.Go | s.Leave) for step in steps):
        raise BadInput("Nothing has been shown yet. Do the step in the page, or cancel.")
    if old.commits and not s.any_commit(steps):
        raise BadInput("That step saves the row, and what you showed does not. Save the row, or cancel.")
    return steps


def _aim(step: s.Step) -> tuple[str, str] | None:
    return (step.verb, step.words) if isinstance(step, s.Aimed) else None


def _end(block: Sequence[s.Step], at: int, new: Sequence[s.Step]) -> int:
    """Where the old steps go on. A person who went on past the step has shown the next ones too."""
    end = at + 1
    commits = [
        index for index in range(at, len(block)) if _aim(block[index]) and s.any_commit([block[index]])
    ]
    shown = sum(s.any_commit([step]) for step in new)
    if shown > len(commits):
        raise BadInput("That saved the row, which this step does not. Cancel, and show a whole row instead.")
    if shown:
        end = commits[shown - 1] + 1
        expects = any(isinstance(step, s.Expect) for step in new)
        end += expects and end < len(block) and isinstance(block[end], s.Expect)
    aims = set(filter(None, map(_aim, new[1:])))
    while end < len(block) and _aim(block[end]) in aims and not s.any_commit([block[end]]):
        end += 1
    return end


def _replaced(block: Sequence[s.Step], old: s.Aimed, new: Sequence[s.Step]) -> list[s.Step]:
    for at, step in enumerate(block):
        if step is old:
            return [*block[:at], *new, *block[_end(block, at, new) :]]
    return [
        step.model_copy(update={name: _replaced(inner, old, new) for name, inner in step.blocks().items()})
        if any(inner is old for inner in s.walk([step]))
        else step
        for step in block
    ]


def splice(program: Program, old: s.Aimed, learned: Learned) -> Program:
    """The program with the steps of `learned` instead of `old`, which is one of those for each row."""
    others = {step.key for step in program.every_step() if isinstance(step, s.Aimed) and step is not old}
    book = Book({key: one for key, one in program.targets.items() if key != old.key or key in others})
    steps = _replaced(program.steps, old, _shown(learned, old, book))
    changed = program.model_copy(update={"steps": steps, "targets": book.targets})
    was, now = program.needed_columns(), changed.needed_columns()
    known = program.columns
    columns = {
        "unused": [name for name in dict.fromkeys([*known.unused, *was]) if name not in now],
        "not_shown": [name for name in known.not_shown if name not in now],
        "left_alone": {name: said for name, said in known.left_alone.items() if name not in now},
    }
    return changed.model_copy(update={"columns": known.model_copy(update=columns)})
