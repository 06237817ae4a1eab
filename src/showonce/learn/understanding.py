"""Understanding one pass: which row it entered, and which of its moves belong to which phase."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from showonce.engine.inputs import Inputs
from showonce.learn import explanations as ex
from showonce.learn.aiming import Aimer
from showonce.learn.believing import believe
from showonce.learn.book import Book
from showonce.learn.commits import mark_commits
from showonce.learn.explanations import Row
from showonce.learn.groups import as_one_choice
from showonce.learn.lesson import PHASES, Lesson, Phase
from showonce.learn.moves import ENTERING, Move
from showonce.learn.openings import answers_a_captcha, dismisses, split_sign_in
from showonce.learn.questions import question_steps
from showonce.learn.reading import read_moves
from showonce.learn.requests.checkout import Basket
from showonce.learn.requests.work import RequestWork
from showonce.learn.row_work import RowWork
from showonce.learn.signs import refusal
from showonce.learn.table import Table
from showonce.learn.values import Explainer
from showonce.learn.writing import Writer
from showonce.trace.actions import MARKS, Action
from showonce.trace.trace import Trace


def entered_row(moves: Sequence[Move], table: Table, offered: int, requests: str) -> int:
    """The teacher may have entered another row than the one that was offered."""
    typed = {move.value.lower() for move in moves if move.verb in ("fill", "choose") and move.value}
    together = "\n".join(typed)

    def score(index: int) -> int:
        cells = {cell.lower() for name, cell in table.row(index).items() if name != requests}
        return sum(cell in typed or (len(cell) > 2 and cell in together) for cell in cells)

    own = [cell.lower() for cell in table.rows[offered] if cell]
    if all(any(cell in text for cell in own) for text in typed):
        return offered
    best = max(range(len(table.rows)), key=score)
    return best if score(best) > score(offered) else offered


def _phase_of(move: Move, trace: Trace, marks: Sequence[Action]) -> Phase:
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
    basket: Basket = field(default_factory=Basket)

    def _moves(self, actions: Sequence[Action]) -> list[Move]:
        undone = self.trace.corrections.undone
        own = [
            one
            for one in actions
            if one.id not in undone and (one.kind not in MARKS or one.kind == "all_pages")
        ]
        return [move for move in read_moves(own) if not answers_a_captcha(move)]

    def _mark_commits(self, moves: Sequence[Move], *, has_rows: bool) -> None:
        mark_commits(moves, self.background, has_rows=has_rows)
        for move in moves:
            if move.node is not None and move.verb != "pick":
                move.commits = self.trace.corrections.commits.get(move.id, move.commits)

    def understand(self, actions: Sequence[Action], cells: dict[str, str], row_index: int | None) -> Lesson:
        trace, table = self.trace, self.table
        explainer = Explainer(table, trace.today)
        moves = self._moves(actions)
        dismissals = [
            move for move, previous in zip(moves, [None, *moves], strict=False) if dismisses(move, previous)
        ]
        moves = [move for move in moves if move not in dismissals]
        if row_index is not None:
            row_index = entered_row(moves, table, row_index, trace.corrections.requests.column)
            cells = table.row(row_index)
        has_rows = bool(cells)
        requests = RequestWork(trace, explainer, self.book, actions, cells, self.background, self.basket)
        cells = requests.cells

        def from_row(move: Move) -> bool:
            return any(way.cost <= ex.JOINED for way in explainer.ways(move, table.with_cells(cells)))

        sign_in, moves, codes = split_sign_in(moves, from_row)
        moves = as_one_choice(moves, cells)
        self._mark_commits(moves, has_rows=has_rows)
        marks = [action for action in actions if action.kind in MARKS]
        by_phase: dict[Phase, list[Move]] = {
            "sign_in": sign_in,
            "dismiss": dismissals,
            "before": [],
            "steps": [],
            "after": [],
        }
        for move in moves:
            by_phase[_phase_of(move, trace, marks)].append(move)
        requests.sort(by_phase)

        inputs = Inputs(dict(cells), dict(table.dates), dict(table.decimals), trace.today)
        lesson = Lesson(inputs, row_index, moves=by_phase["steps"], codes=codes)
        lesson.refusal = next((refusal(move) for move in reversed(moves) if move.commits), "")
        secrets = trace.secrets()
        for phase in PHASES:
            if phase == "steps" and trace.question:
                lesson.steps[phase] = question_steps(lesson, trace, self.book)
            elif phase == "steps":
                lesson.steps[phase] = RowWork(lesson, explainer, requests.told, secrets).steps(self.book)
            else:
                # What is done once cannot depend on a row.
                ways = {
                    move: explainer.ways(move, Row({})) for move in by_phase[phase] if move.verb in ENTERING
                }
                writer = Writer(self.book, Aimer(table, Row({}), set(), secrets), believe(ways))
                lesson.steps[phase] = writer.write(by_phase[phase])
        requests.write(lesson)
        return lesson
