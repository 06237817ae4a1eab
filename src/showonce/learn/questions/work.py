"""The steps that one demonstration of a question shows. Its parameters are the cells of the shown row."""

from collections.abc import Sequence

from showonce.learn.book import Book
from showonce.learn.lesson import Lesson
from showonce.learn.loops.model import flat, loops_in
from showonce.learn.questions.controls import is_control, offered_with, parameter_of
from showonce.learn.questions.folding import RuleFolder
from showonce.learn.questions.wording import Term
from showonce.learn.row_work import RowWork
from showonce.learn.table import Table
from showonce.learn.values import Explainer
from showonce.program import steps as s
from showonce.program.template import slots
from showonce.trace.trace import Trace
from showonce.values.text import fold


def question_steps(lesson: Lesson, trace: Trace, book: Book) -> list[s.Step]:
    """Fills in the lesson as `RowWork` does, with rules in the place of loops."""
    question = trace.question
    assert question is not None
    for move in lesson.moves:
        # A search or a sort may be posted, but asking saves nothing.
        move.commits = False
    named = {move: name for move in lesson.moves if (name := parameter_of(move, question))}
    in_lists = [move for move in named if move.verb == "click" and not is_control(move.element)]
    folder = RuleFolder(lesson.moves, question, {named[one] for one in named if one not in in_lists})
    parts = folder.fold()
    cells = dict(question.example)
    for move, name in named.items():
        if move.path is None and move in flat(parts):
            folder.reasoning.note(
                name, "text" if move.verb in ("fill", "go") else "control", offered_with(move)
            )
            typed = any(other.verb == "fill" and named[other] == name for other in named)
            if not typed and move.verb != "go":
                cells[name] = move.element.words if move.verb == "click" else move.value
    picks = [move for move in flat(parts) if move.verb == "pick"]

    def free() -> list[Term]:
        return [one for one in folder.wording.parameters if one.parameter not in folder.reasoning.parameters]

    folder.reads.note_details(picks, free())
    if not question.refines:
        folder.reads.guess(picks, free())
    lesson.reasoning, lesson.inputs.values = folder.reasoning, cells
    explainer = Explainer(Table(list(cells), [list(cells.values())]), trace.today)
    steps = RowWork(lesson, explainer, trace.corrections.values, trace.secrets()).steps(book, parts=parts)
    lesson.inputs.values |= question.example
    rules = (loop.choice.rule for loop in loops_in(parts) if loop.choice)
    ruled = {slot.name for rule in rules for text in rule.templates() for slot in slots(text)}
    sought = {name for move, name in named.items() if move.verb in ("fill", "go")} - ruled
    return _completed(
        steps, book, folder, [one for one in folder.wording.parameters if one.parameter in sought]
    )


def _completed(steps: Sequence[s.Step], book: Book, folder: RuleFolder, sought: list[Term]) -> list[s.Step]:
    """With each pick's field and total, and a check that the page of a search is about what was sought."""
    done: list[s.Step] = []
    for step in steps:
        move = book.origin(step)
        if isinstance(step, s.Verify):
            # It guards a form that is about to be changed, and would take a tab for a record's key.
            continue
        if isinstance(step, s.Pick | s.ForEach) and move and sought:
            # One of many records may read like what was sought by chance.
            tags = ("h1", "h2") if isinstance(step, s.ForEach) else ("h1", "h2", "h3", "td", "dd")
            titles = {fold(node.text) for node in move.snapshot.nodes if node.tag in tags}
            done += [s.Verify(verify=term.template) for term in sought if fold(term.text) in titles]
            sought = []
        if isinstance(step, s.ForEach):
            step = step.model_copy(update={"steps": _completed(step.steps, book, folder, [])})
        elif isinstance(step, s.Pick) and move:
            reads = folder.reads
            step = step.model_copy(update={"field": reads.fields.get(move), "total": reads.totals.get(move)})
        done.append(book.note(step, move))
    return done
