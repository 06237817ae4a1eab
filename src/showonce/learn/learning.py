"""The way from a demonstration to a program.

1. Merge the events into actions, and cut them into one pass for each shown row.
2. Understand each pass by itself, as a lesson: its moves, their values, commits and loops.
3. Blend the lessons, one after another, into the program.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from showonce.engine.job import unentered_keys
from showonce.learn.blending import blend
from showonce.learn.book import Book
from showonce.learn.lesson import PHASES, Lesson, Phase, left_alone
from showonce.learn.passes import Passes
from showonce.learn.questions import question_of, refine
from showonce.learn.requests.work import kept_by
from showonce.learn.signs import link_glances
from showonce.learn.table import Table
from showonce.learn.understanding import Learner
from showonce.program import steps as s
from showonce.program.model import FORMAT, Columns, Program
from showonce.program.template import slots
from showonce.trace.actions import Action, merge
from showonce.trace.trace import Trace
from showonce.values.lists import as_array


@dataclass
class Learned:
    program: Program | None
    """None until the demonstration has a step for the rows."""
    steps: dict[Phase, list[s.Step]]
    lessons: list[Lesson]
    book: Book


def _passes(actions: Sequence[Action]) -> Iterator[list[Action]]:
    current: list[Action] = []
    for action in actions:
        if action.kind == "next_row":
            yield current
            current = []
        else:
            current.append(action)
    yield current


def _lessons(trace: Trace, table: Table, book: Book, offered: Sequence[int] = ()) -> list[Lesson]:
    link_glances(trace.events)
    actions, background = merge(trace.events)
    learner = Learner(trace, table, book, background)
    return [
        learner.understand(
            part, trace.rows[at] if at < len(trace.rows) else {}, offered[at] if at < len(offered) else None
        )
        for at, part in enumerate(_passes(actions))
    ]


def _once_before(first: list[s.Step], second: list[s.Step], passes: Passes) -> int:
    """How many steps at the start of the first row set something up that the second row did without."""
    later = set(map(passes.signature, second))
    count = next((at for at, step in enumerate(first) if passes.signature(step) in later), 0)
    head = first[:count]
    fixed = not any(slots(text) for step in head for text in step.templates())
    setting_up = [
        at for at, step in enumerate(head) if isinstance(step, s.Entering | s.Expect) or s.any_commit([step])
    ]
    if not fixed or not setting_up:
        return 0
    # The click that confirms a setting belongs to it; those after it lead to the form.
    end = setting_up[-1] + 1
    return end + (end < count and isinstance(first[end - 1], s.Entering))


def _spare_keys(program: Program, lessons: Sequence[Lesson]) -> list[str]:
    """The keys of array elements that were shown filled and not entered, inner arrays apart."""
    filled = (pair for lesson in lessons for pair in unentered_keys(program, lesson.inputs))
    return list(dict.fromkeys(key for key, cell in filled if as_array(cell) is None))


def columns_of(program: Program, lessons: Sequence[Lesson], table: Table, base: Program | None) -> Columns:
    needed = set(program.needed_columns())
    known = base.columns if base else Columns()
    spare = [
        name
        for name in dict.fromkeys([*table.columns, *known.unused, *known.not_shown])
        if name not in needed
    ]
    shown = {name for lesson in lessons for name, cell in lesson.inputs.values.items() if cell}
    never = [name for name in spare if name not in shown and name not in known.unused]
    alone = {
        name: said
        for name in spare
        if name not in known.unused and (said := left_alone(lessons, name, table, needed))
    }
    converted = {(how.kind, slot.name) for slot in program.slots() for how in slot.filters}
    dates, decimals = dict(known.dates), dict(known.decimals)
    for lesson in lessons:
        dates |= {name: order for name, order in lesson.inputs.dates.items() if ("date", name) in converted}
        decimals |= {
            name: mark for name, mark in lesson.inputs.decimals.items() if ("number", name) in converted
        }
    unused = [name for name in spare if name not in never and name not in alone]
    unused += [key for key in _spare_keys(program, lessons) if key not in unused]
    options = [name for name in known.maybe_options if name in unused]
    return Columns(
        unused=unused,
        not_shown=never,
        left_alone=alone,
        maybe_options=options,
        dates=dates,
        decimals=decimals,
    )


def referenced(steps: Sequence[s.Step], book: Book) -> Iterator[str]:
    for step in s.walk(steps):
        if isinstance(step, s.Aimed | s.Pick):
            yield step.key
            yield from referenced(book.targets[step.key].steps, book) if step.key in book.targets else ()
        elif isinstance(step, s.RequestStep):
            yield step.key
        elif isinstance(step, s.Expect) and isinstance(step.expect, s.Sign) and step.expect.watched:
            yield step.expect.watched
        elif isinstance(step, s.Verify) and step.field:
            yield step.field


def learn(
    trace: Trace,
    table: Table,
    *,
    offered: Sequence[int] = (),
    base: Program | None = None,
    earlier: Sequence[Trace] = (),
) -> Learned:
    """The program that a demonstration shows, or `base` extended by it.

    `offered` is the sheet's row for each pass, and `earlier` are the demonstrations behind `base`.
    """
    book = Book(dict(base.targets), dict(base.lists)) if base else Book()
    known = [lesson for one in earlier for lesson in _lessons(one, table, book) if lesson.steps["steps"]]
    book.secrets.clear()
    lessons = _lessons(trace, table, book, offered)
    steps: dict[Phase, list[s.Step]] = {phase: list(getattr(base, phase, [])) for phase in PHASES}
    for lesson in lessons:
        steps["sign_in"] = lesson.steps["sign_in"] or steps["sign_in"]
        for phase in ("dismiss", "before", "after"):
            steps[phase] += [
                step
                for step in lesson.steps[phase]
                if not (step in steps[phase] and (base or phase == "dismiss"))
            ]
        if not lesson.steps["steps"]:
            continue
        passes = Passes(book, table, known, lesson, extending=base is not None and lesson is lessons[0])
        if steps["steps"] and trace.question:
            steps["steps"] = refine(steps["steps"], lesson, base)
        elif steps["steps"]:
            if (
                base is None
                and len(known) == 1
                and (count := _once_before(steps["steps"], lesson.steps["steps"], passes))
            ):
                steps["before"] += steps["steps"][:count]
                del steps["steps"][:count]
            steps["steps"] = blend(passes, steps["steps"])
        else:
            steps["steps"] = list(lesson.steps["steps"])
        known.append(lesson)
    if not steps["steps"]:
        return Learned(None, steps, lessons, book)
    every = [step for phase in PHASES for step in steps[phase]]
    by_hand = trace.signed_in_by_hand or any(lesson.codes for lesson in lessons)
    start = base.start if base else trace.start
    content: dict[str, Any] = {
        "showonce": FORMAT,
        "question": question_of(trace.question, lessons, base),
        "start": start,
        "requests": kept_by(trace, lessons, base),
        "login": (base and base.login) or (start if by_hand else None),
        "targets": {key: book.targets[key] for key in referenced(every, book) if key in book.targets},
        "lists": {
            step.for_each: book.lists[step.for_each] for step in s.walk(every) if isinstance(step, s.ForEach)
        },
    }
    program = Program.model_validate({**content, **steps})
    return Learned(
        program.model_copy(update={"columns": columns_of(program, known, table, base)}), steps, lessons, book
    )
