"""Understanding one pass: the teacher's work on one row."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from showonce.engine.inputs import Inputs
from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.arrays import find_repeats
from showonce.learn.book import Book
from showonce.learn.commits import mark_commits, refusal
from showonce.learn.explanations import Explanation, Row
from showonce.learn.loops import Folder, Part, flat
from showonce.learn.moves import ENTERING, Move
from showonce.learn.openings import answers_a_captcha, dismisses, split_sign_in
from showonce.learn.reading import leads_back, read_moves
from showonce.learn.table import Table
from showonce.learn.untouched import as_one_choice, implied_moves, untouched_fields
from showonce.learn.values import Explainer, believe
from showonce.learn.writing import Writer
from showonce.program import steps as s
from showonce.program.template import slots
from showonce.trace.actions import MARKS, Action
from showonce.trace.trace import Trace
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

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
    refusal: str = ""
    """What the site said against the last commit, if it did not take it."""
    untouched_boxes: set[bool] = field(default_factory=set)
    """The states of the boxes that were left alone."""


def _entered_row(moves: Sequence[Move], table: Table, offered: int) -> int:
    """The teacher may have entered another row than the one that was offered."""
    typed = {fold(move.value) for move in moves if move.verb in ("fill", "choose") and move.value}

    def score(index: int) -> int:
        return len(typed.intersection(map(fold, table.rows[index])))

    if score(offered) >= min(len(typed), sum(map(bool, table.rows[offered]))) - 1 and score(offered) > 1:
        return offered
    wanted = {move.value for move in moves if move.verb in ("fill", "choose") and move.value}
    likely = (index for index, row in enumerate(table.rows) if not wanted.isdisjoint(row))
    best = max(likely, key=score, default=offered)
    return best if score(best) > score(offered) + (score(offered) > 0) else offered


def phase_of(move: Move, trace: Trace, marks: Sequence[Action]) -> Phase:
    if move.id in trace.corrections.once:
        return trace.corrections.once[move.id]
    if any(mark.kind == "start_rows" and move.id < mark.id for mark in marks):
        return "before"
    return "after" if any(mark.kind == "end_rows" and move.id > mark.id for mark in marks) else "steps"


@dataclass
class Learner:
    trace: Trace
    table: Table
    book: Book
    background: set[str]

    def moves(self, actions: Sequence[Action]) -> list[Move]:
        own = [action for action in actions if action.kind not in MARKS or action.kind == "all_pages"]
        undone = self.trace.corrections.undone
        return [
            move for move in read_moves([a for a in own if a.id not in undone]) if not answers_a_captcha(move)
        ]

    def understand(self, actions: Sequence[Action], cells: dict[str, str], row_index: int | None) -> Lesson:
        trace, table = self.trace, self.table
        explainer = Explainer(table, trace.today)
        moves = self.moves(actions)
        dismissals = [
            move for move, previous in zip(moves, [None, *moves], strict=False) if dismisses(move, previous)
        ]
        moves = [move for move in moves if move not in dismissals]
        if row_index is not None:
            row_index = _entered_row(moves, table, row_index)
            cells = table.row(row_index)
        row = Row(cells, table.dates, table.decimals)
        sign_in, moves, codes = split_sign_in(
            moves, lambda move: any(way.cost <= ex.JOINED for way in explainer.ways(move, row))
        )
        moves = as_one_choice(moves, cells)
        mark_commits(moves, self.background, has_rows=bool(cells))
        for move in moves:
            move.commits = (
                trace.corrections.commits.get(move.id, move.commits)
                and move.node is not None
                and move.verb != "pick"
            )

        marks = [action for action in actions if action.kind in MARKS]
        by_phase: dict[Phase, list[Move]] = {phase: [] for phase in PHASES}
        by_phase |= {"sign_in": sign_in, "dismiss": dismissals}
        for move in moves:
            by_phase[phase_of(move, trace, marks)].append(move)
        lesson = Lesson(
            Inputs(dict(cells), dict(table.dates), dict(table.decimals), trace.today), row_index, codes=codes
        )
        lesson.moves = by_phase["steps"]
        lesson.refusal = next((refusal(move) for move in reversed(moves) if move.commits), "")
        secrets = trace.secrets()
        for phase in PHASES:
            if phase == "steps":
                lesson.steps[phase] = self._row_steps(lesson, explainer, secrets)
            else:
                # What is done once cannot depend on a row.
                aimer = Aimer(table, Row({}), set(), secrets)
                ways = {
                    move: explainer.ways(move, Row({})) for move in by_phase[phase] if move.verb in ENTERING
                }
                lesson.steps[phase] = Writer(self.book, aimer, believe(ways)).write(by_phase[phase])
        return lesson

    def _row_steps(self, lesson: Lesson, explainer: Explainer, secrets: set[str]) -> list[s.Step]:
        table, cells = self.table, dict(lesson.inputs.values)
        row = Row(cells, table.dates, table.decimals)
        probe = Aimer(table, row, set(), secrets)
        named = {
            move
            for move in lesson.moves
            if cells
            and move.verb in ("click", "check")
            and any(slots(text or "") for text in probe.aim(move)[:2])
        }
        parts = Folder(lesson.moves, named_by_row=named).fold()
        plain = [part for part in parts if isinstance(part, Move)]
        last = max(
            (at for at, part in enumerate(parts) if isinstance(part, Move) and part.commits),
            default=len(parts),
        )
        trailing = parts[last + 1 :]
        if (
            trailing
            and all(part in plain for part in trailing)
            and leads_back(list(flat(trailing)), list(flat(parts[: last + 1])))
        ):
            parts = parts[: last + 1]
        repeats = find_repeats(plain, cells, explainer)

        def explain() -> None:
            known = dict(cells)
            for move in flat(parts):
                repeat = next((one for one in repeats if move in one.covers), None)
                if move.verb == "pick" and move.last.event.picking:
                    known.setdefault(move.last.event.picking.name, move.value)
                elif (
                    move.verb in ENTERING
                    and move not in lesson.ways
                    and (repeat is None or move in (*repeat.body, *repeat.between))
                ):
                    offered = Row({**known, **(repeat.cells if repeat else {})}, table.dates, table.decimals)
                    ways = explainer.ways(move, offered)
                    own = [way for way in ways if repeat and set(way.columns) & set(repeat.cells)]
                    lesson.ways[move] = [*own, ways[-1]] if own else ways
            lesson.believed = believe(lesson.ways)
            for move in lesson.believed.keys() & {
                move for move in lesson.ways if move.id in self.trace.corrections.values
            }:
                template = self.trace.corrections.values[move.id]
                lesson.believed[move] = [
                    Explanation(template, ex.WHOLE, tuple(slot.name for slot in slots(template)))
                ]
            lesson.inputs.values = known

        def entered() -> set[str]:
            used = {column for ways in lesson.believed.values() for way in ways for column in way.columns}
            return used | {repeat.column for repeat in repeats}

        explain()
        senders = [
            move
            for move in plain
            if move in parts and move.verb in ("click", "press") and (move.commits or move.loads_page)
        ]
        for sender in reversed(senders):
            on_form = [
                m
                for m in flat(parts)
                if m.verb in ENTERING and m.last.event.document == sender.last.event.document
            ]
            if on_form:
                unused = {name: cell for name, cell in cells.items() if cell and name not in entered()}
                at = parts.index(sender)
                parts[at:at] = implied_moves(sender, list(flat(parts)), unused, table)
                boxes = (
                    node
                    for node in untouched_fields(sender, list(flat(parts)))
                    if node.role in ("checkbox", "switch")
                )
                lesson.untouched_boxes |= {bool(node.checked) for node in boxes}
                explain()
        for ways in lesson.believed.values():
            for column in ways[0].columns[:1]:
                lesson.inputs.dates = {
                    **({column: ways[0].order} if ways[0].order else {}),
                    **lesson.inputs.dates,
                }
                lesson.inputs.decimals = {
                    **({column: ways[0].mark} if ways[0].mark else {}),
                    **lesson.inputs.decimals,
                }
        lesson.parts = parts
        aimer = Aimer(table, Row(lesson.inputs.values, table.dates, table.decimals), entered(), secrets)
        return Writer(self.book, aimer, lesson.believed, repeats).write(parts)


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
