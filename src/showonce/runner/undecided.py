"""Asking what the demonstrations left open, before a run sends anything."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from showonce.engine.inputs import Inputs
from showonce.engine.job import check_row
from showonce.engine.stops import Stop, Undecided
from showonce.errors import Ask, Question, Unanswered
from showonce.program import english
from showonce.program.model import Program
from showonce.program.steps import Entering
from showonce.program.template import slots
from showonce.runner.batching.sheet import picker
from showonce.runner.binding import Binding

Amend = Callable[[int, Entering], Program]
"""Replaces the row step at an index, in the file too, and returns the changed program."""

_LATER = "later"
# Checking a row takes some 50 µs, so a million would hold back the first for a minute.
_ALL_CHECKED, _MOST_VALUES_CHECKED = 5_000, 5_000


def _answered(doubt: Undecided, line: int, ask: Ask) -> Entering | None:
    step = doubt.entering
    if doubt.code is not None:
        meant = ask(
            Question(
                f"Row {line}: {doubt} Type it as the page shows it, or nothing to park such rows.", {}, ""
            )
        )
        return step.model_copy(update={"codes": {**(step.codes or {}), doubt.code: meant}}) if meant else None
    choices = {template: f'{english.value(template)}: "{text}"' for template, text in doubt.options.items()}
    answer = ask(
        Question(f"Row {line}: what goes into {step.words}?", {**choices, _LATER: "park such rows"}, "")
    )
    if answer == _LATER:
        return None
    value, *rivals = (template for template, text in doubt.options.items() if text == doubt.options[answer])
    return step.model_copy(update={"value": value, "rivals": rivals})


def _open_steps(program: Program) -> list[Entering]:
    return [step for step in program.steps if isinstance(step, Entering) and (step.rivals or step.codes)]


def worth_checking(binding: Binding, todo: Sequence[int]) -> Iterator[int]:
    """The first rows, and of the rest those that bring an open step a new value, up to a limit.

    A row that is left out here and proves doubtful is parked in its turn, and asked about by the next run.
    """
    yield from todo[:_ALL_CHECKED]
    rows, later = binding.sheet.rows, set[int]()
    for step in _open_steps(binding.program):
        pick = picker(binding.places({slot.name for text in step.templates() for slot in slots(text)}))
        first: dict[tuple[str, ...], int] = {}
        for index in islice(todo, _ALL_CHECKED, None):
            first.setdefault(pick(rows[index]), index)
            if len(first) == _MOST_VALUES_CHECKED:
                break
        later.update(first.values())
    yield from sorted(later)


def decide(program: Program, rows: Iterable[tuple[int, Inputs]], ask: Ask, amend: Amend) -> Program:
    """With nobody there the program stays as it is, and such rows are parked when their turn comes."""
    if not _open_steps(program):
        return program
    put_off: set[tuple[str, str | None]] = set()
    with suppress(Unanswered):
        for line, inputs in rows:
            while True:
                try:
                    check_row(program, inputs)
                except Undecided as doubt:
                    topic = doubt.entering.key, doubt.code
                    if topic not in put_off and (step := _answered(doubt, line, ask)):
                        program = amend([id(one) for one in program.steps].index(id(doubt.entering)), step)
                        continue
                    put_off.add(topic)
                except Stop:
                    pass
                break
    return program
