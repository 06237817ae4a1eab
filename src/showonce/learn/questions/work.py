"""The steps that one demonstration of a question shows. Its parameters are the cells of the shown row."""

from collections.abc import Sequence

from showonce.engine.named import is_heading, kin_of
from showonce.learn.book import Book
from showonce.learn.lesson import Lesson
from showonce.learn.loops.model import flat, loops_in
from showonce.learn.moves import Move
from showonce.learn.questions.folding import RuleFolder
from showonce.learn.questions.reasoning import spelt_out
from showonce.learn.questions.wording import Term
from showonce.learn.row_work import RowWork
from showonce.learn.table import Table
from showonce.learn.values import Explainer
from showonce.meaning.names import Names
from showonce.page.records.calling import Called, heading_names
from showonce.program import steps as s
from showonce.program.template import slots
from showonce.trace.asked import Asked
from showonce.trace.trace import Trace
from showonce.values.text import fold


def question_steps(lesson: Lesson, trace: Trace, book: Book) -> list[s.Step]:
    """Fills in the lesson as `RowWork` does, with rules in the place of loops."""
    question = trace.question
    assert question is not None
    for move in lesson.moves:
        # A search or a sort may be posted, but asking saves nothing.
        move.commits = False
    named = {move: name for move in lesson.moves if (name := _parameter_of(move, question))}
    in_lists = [move for move in named if move.verb == "click" and not _is_control(move)]
    folder = RuleFolder(lesson.moves, question, {named[one] for one in named if one not in in_lists})
    parts = folder.fold()
    cells = dict(question.example)
    for move, name in named.items():
        if move.path is None and move in flat(parts):
            folder.reasoning.note(name, "text" if move.verb in ("fill", "go") else "control", _offered(move))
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
    ruled = {
        slot.name
        for loop in loops_in(parts)
        if loop.choice
        for text in loop.choice.rule.templates()
        for slot in slots(text)
    }
    sought = [
        one
        for one in folder.wording.parameters
        if one.parameter not in ruled
        and any(named[move] == one.parameter and move.verb in ("fill", "go") for move in named)
    ]
    return _completed(steps, book, folder, sought)


def _parameter_of(move: Move, question: Asked) -> str | None:
    """The parameter that the move types, chooses or clicks."""
    for name, value in question.example.items():
        if move.verb in ("fill", "go"):
            said = fold(move.value.replace("+", " ").replace("%20", " "))
            if fold(value) == said or (len(value) > 2 and fold(value) in said):
                return name
        elif move.verb in ("click", "choose"):
            names = heading_names(move.element) if move.verb == "click" else (move.value,)
            by_heading = move.verb == "click" and is_heading(move.element) and _is_control(move)
            if names and Names([names], headings=by_heading).find(value, paraphrase=False).indices:
                return name
    return None


def _is_control(move: Move) -> bool:
    """A tab or a column's heading, as against the link of a record."""
    around = list(move.element.lineage())
    in_header = any(
        up.tag == "thead" or (up.tag == "tr" and all(c.tag == "th" for c in up.children)) for up in around
    )
    return in_header or any(up.tag == "nav" or up.role in ("tab", "columnheader") for up in around)


def _offered(move: Move) -> list[Called]:
    if move.verb == "click":
        return [spelt_out(names) for node in kin_of([move.element]) if (names := heading_names(node))]
    return [(option.label,) for option in move.element.options] if move.verb == "choose" else []


def _completed(steps: Sequence[s.Step], book: Book, folder: RuleFolder, sought: list[Term]) -> list[s.Step]:
    """With each pick's field and total, and a check that the page of a search is about what was sought."""
    done: list[s.Step] = []
    for step in steps:
        move = book.origin(step)
        if isinstance(step, s.ForEach):
            step = step.model_copy(update={"steps": _completed(step.steps, book, folder, [])})
        elif isinstance(step, s.Pick) and move:
            titles = {
                fold(node.text) for node in move.snapshot.nodes if node.tag in ("h1", "h2", "h3", "td", "dd")
            }
            done += [s.Verify(verify=term.template) for term in sought if fold(term.text) in titles]
            sought = []
            reads = folder.reads
            step = step.model_copy(update={"field": reads.fields.get(move), "total": reads.totals.get(move)})
        done.append(book.note(step, move))
    return done
