"""The way from demonstrations of sentences to a program.

1. Find in each sentence the words that its moves enter or click. They are the cells of its row.
2. Sort the demonstrations into ways, and give each step of a way one target.
3. From there on a demonstration is a shown row: it is understood, and blended with the others of its way.
4. Several ways become branches on the cell `action`, which each wording sets.

All the demonstrations are read again each time, since a later one can show what an earlier one meant.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from showonce.errors import BadInput
from showonce.learn.blending import blend
from showonce.learn.book import Book
from showonce.learn.instructed import clicks, counting, detours
from showonce.learn.instructed.carrying import add_picks
from showonce.learn.instructed.entries import find_entries
from showonce.learn.instructed.lists import fold_lists, with_loops
from showonce.learn.instructed.looks import PlainAimer, decide_aim
from showonce.learn.instructed.model import Demo, Said
from showonce.learn.instructed.ways import line_up, sort_into_ways
from showonce.learn.instructed.wordings import action_names, wordings_of
from showonce.learn.learning import Learned, referenced
from showonce.learn.lesson import PHASES, Lesson, Phase
from showonce.learn.moves import Move
from showonce.learn.passes import Passes, Steps
from showonce.learn.row_work import RowWork
from showonce.learn.signs import link_glances
from showonce.learn.table import Table
from showonce.learn.understanding import Learner
from showonce.learn.values import Explainer
from showonce.meaning.sentences import LONGEST_SENTENCE
from showonce.program import steps as s
from showonce.program.instructions import ACTION, Instruction
from showonce.program.model import FORMAT, Columns, Program
from showonce.program.template import Slot
from showonce.trace.actions import Action, merge
from showonce.trace.trace import Trace
from showonce.values.text import squash


@dataclass
class _Learner(Learner):
    """Understands moves that the sentence has been laid beside."""

    prepared: Sequence[Move] = field(default_factory=list)

    def as_shown(self, actions: Sequence[Action]) -> list[Move]:
        return super()._moves(actions)

    def _moves(self, actions: Sequence[Action]) -> list[Move]:
        return list(self.prepared)


def _demo(trace: Trace) -> Demo:
    link_glances(trace.events)
    actions, background = merge(trace.events)
    demo = Demo(trace, squash(trace.instruction), actions, background)
    demo.moves = list(map(Said.like, _Learner(trace, Table(), Book(), background).as_shown(actions)))
    detours.with_last_click(demo)
    detours.mark_interruptions(demo)
    clicks.as_kinds_of_field(demo)
    find_entries(demo)
    clicks.find_clicks(demo)
    counting.find_counts(demo)
    add_picks(demo)
    return demo


def _table(way: Sequence[Demo], *, only_choices: bool = False) -> Table:
    """The way's demonstrations as a sheet. Only a cell that names something can be what a branch is for."""
    mentions = (one for demo in way for one in demo.mentions() if one.kind == "name" or not only_choices)
    columns = list(dict.fromkeys(one.name for one in mentions))
    return Table(columns, [[demo.cells().get(name, "") for name in columns] for demo in way])


def _with_counts(demo: Demo, lesson: Lesson, book: Book) -> Steps:
    """The lesson's steps, with what the sentence says about which, how many and how long."""
    steps = [
        step
        for step in lesson.steps["steps"]
        if not (
            isinstance(step, s.Verify) and demo.is_echo(lesson.inputs.render(step.verify).partition("*")[0])
        )
    ]
    for at, step in enumerate(steps):
        move = book.origin(step)
        if isinstance(step, s.Pick) and isinstance(move, Said) and "field" in move.sure:
            steps[at] = book.note(step.model_copy(update={"field": str(Slot(move.sure["field"].name))}), move)
        elif isinstance(step, s.Click) and isinstance(move, Said):
            said = {role: str(Slot(one.name)) for role, one in move.sure.items()}
            goal = (
                next((one for one in steps[at + 1 :] if isinstance(one, s.Aimed)), None)
                if move.repeated
                else None
            )
            changes = {
                "nth": said.get("nth"),
                "take": "all" if move.takes_all else said.get("take"),
                "until": goal and s.Condition(shows=goal.words, section=goal.section, target=goal.target),
            }
            steps[at] = book.note(step.model_copy(update=changes), move)
    return steps


def _learn_way(way: Sequence[Demo], book: Book) -> tuple[Steps, list[Lesson]]:
    table = _table(way)
    aimers = {
        demo: PlainAimer(table, table.with_cells(demo.cells()), set(), demo.trace.secrets()) for demo in way
    }
    for examples in line_up(way):
        decide_aim([(demo, move, aimers[demo]) for demo, move in examples])
    steps: Steps = []
    lessons: list[Lesson] = []
    for demo in way:
        book.secrets.clear()
        learner = _Learner(demo.trace, table, book, demo.background, prepared=demo.moves)
        lesson = learner.understand(demo.actions, dict.fromkeys(table.columns, "") | demo.cells(), None)
        if any(move.superlative for move in demo.moves):
            ruled = {move: counting.by_rule(demo, move) for move in demo.moves if move.superlative}
            parts = [ruled.get(move) or move if isinstance(move, Said) else move for move in lesson.moves]
            work = RowWork(
                lesson,
                Explainer(table, demo.trace.today),
                demo.trace.corrections.values,
                demo.trace.secrets(),
            )
            lesson.steps["steps"] = work.steps(book, parts=parts)
        own = lesson.steps["steps"] = _with_counts(demo, lesson, book)
        passes = Passes(book, _table(way, only_choices=True), list(lessons), lesson, extending=True)
        steps = blend(passes, steps) if steps and own else steps or own
        lessons.append(lesson)
    for demo, lesson in zip(way, lessons, strict=True):
        steps = with_loops(steps, demo, Passes(book, table, [], lesson, extending=True))
    return steps, lessons


def _branches(ways: Sequence[tuple[str, Steps]], otherwise: Steps | None) -> Steps:
    rest = otherwise
    for name, steps in reversed(ways):
        test = s.Condition(value=str(Slot(ACTION)), equals=name)
        rest = [s.If(condition=test, then=steps, otherwise=rest or "ask")]
    return rest or []


def _learn(traces: Sequence[Trace], kept: Program | None, base: Program | None) -> Learned:
    """`kept` is a program whose steps stay as they are, beside the new ones."""
    demos = list(map(_demo, traces))
    for demo in demos:
        detours.drop_searching(demo)
        detours.join_repeated(demo)
        fold_lists(demo)
        for move in demo.moves:
            move.dismisses = False if move.sure else move.dismisses
    book = Book(dict(kept.targets), dict(kept.lists)) if kept else Book()
    ways = [(way, *_learn_way(way, book)) for way in sort_into_ways(demos)]
    by_demo = {demo: lesson for way, _, lessons in ways for demo, lesson in zip(way, lessons, strict=True)}
    ways = [way for way in ways if way[1]]
    steps: dict[Phase, Steps] = {phase: list(getattr(kept, phase, [])) for phase in PHASES}
    for lesson in (by_demo[demo] for demo in demos if demo in by_demo):
        steps["sign_in"] = lesson.steps["sign_in"] or steps["sign_in"]
        for phase in ("dismiss", "before", "after"):
            steps[phase] += [step for step in lesson.steps[phase] if step not in steps[phase]]
    shown = [by_demo[demos[-1]]] if demos[-1] in by_demo else _learn_way(demos[-1:], Book())[1]
    if not shown[0].steps["steps"]:
        return Learned(None, steps, shown, book)
    known: list[Instruction] = kept.instructions if kept else []
    names = action_names([(way, own) for way, own, _ in ways], {one.sets.get(ACTION, "") for one in known})
    branched = len(ways) > 1 or kept is not None
    named = [(name, own) for name, (_, own, _) in zip(names, ways, strict=True)]
    steps["steps"] = _branches(named, kept.steps if kept else None) if branched else named[0][1]
    instructions = [
        wording.model_copy(update={"sets": {ACTION: name} if branched else {}})
        for name, (way, _, _) in zip(names, ways, strict=True)
        for wording in wordings_of(way)
    ]
    new = {one.says for one in instructions}
    lessons = list(by_demo.values())
    columns = Columns(
        dates={name: order for one in lessons for name, order in one.inputs.dates.items()},
        decimals={name: mark for one in lessons for name, mark in one.inputs.decimals.items()},
    )
    if kept:
        columns = Columns(
            dates=kept.columns.dates | columns.dates, decimals=kept.columns.decimals | columns.decimals
        )
    every = [step for phase in PHASES for step in steps[phase]]
    start = base.start if base else traces[0].start
    by_hand = traces[-1].signed_in_by_hand or any(lesson.codes for lesson in lessons)
    content = {
        "showonce": FORMAT,
        "start": start,
        "login": (base and base.login) or (start if by_hand else None),
        "instructions": [*instructions, *(one for one in known if one.says not in new)],
        "columns": columns,
        "targets": {key: book.targets[key] for key in referenced(every, book) if key in book.targets},
        "lists": {
            one.for_each: book.lists[one.for_each] for one in s.walk(every) if isinstance(one, s.ForEach)
        },
    }
    return Learned(Program.model_validate({**content, **steps}), steps, shown, book)


def learn_instructions(
    trace: Trace, *, base: Program | None = None, earlier: Sequence[Trace] = ()
) -> Learned:
    """The program for this demonstration and the `earlier` ones, which are behind `base`."""
    earlier = [one for one in earlier if one.instruction]
    before = _learn(earlier, None, base).program if base and earlier else None
    parts = ("instructions", *PHASES)
    if base is None or (before and all(getattr(before, part) == getattr(base, part) for part in parts)):
        return _learn([*earlier, trace], None, base)
    # It has been edited, or has lost its demonstrations, and learning it again would undo that.
    return _learn([trace], base, base)


def to_teach(instruction: str | None, base: Program | None, *, has_rows: bool) -> str:
    """The checked sentence of a new demonstration. Empty for one that has none."""
    if instruction is None:
        if base and base.instructions and not has_rows:
            raise BadInput("This program carries out instructions. Give the one that you are going to show.")
        return ""
    sentence = squash(instruction)
    if not sentence or len(sentence) > LONGEST_SENTENCE:
        raise BadInput(f"An instruction is a sentence of 1 to {LONGEST_SENTENCE} characters.")
    if has_rows:
        raise BadInput(
            "An instruction brings its own values. Teach it without rows; it can run on a sheet later."
        )
    if base and not base.instructions:
        raise BadInput("That program was not taught with an instruction. Teach this as a program of its own.")
    return sentence
