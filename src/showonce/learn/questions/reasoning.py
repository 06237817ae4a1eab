"""What a demonstration has shown about its question: each parameter's kind and values, and rival rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

from showonce.engine.findings import parameter_in
from showonce.learn.moves import Move
from showonce.learn.questions.wording import Term, opposites
from showonce.page.records.calling import Called
from showonce.page.records.catalogue import is_unnamed
from showonce.program.model import Program
from showonce.program.question import Kind, Parameter, Question
from showonce.program.rules import TOTALS
from showonce.trace.asked import Asked
from showonce.values.text import fold

if TYPE_CHECKING:
    from showonce.learn.learning import Learned
    from showonce.learn.lesson import Lesson
    from showonce.learn.questions.rules import Fit
    from showonce.learn.questions.scene import Scene

# The file stays readable, and a run looks at the page anyway.
MOST_VALUES = 500
_MOST_OPTIONS = 6

About = Literal["record", "field", "total"]


@dataclass(frozen=True)
class Decision:
    """A point at which several rules fit. To prefer one, put it in `Asked.chosen` under the key."""

    key: str
    about: About
    options: list[str]
    """In plain English, the likeliest first."""
    current: str


@dataclass
class Reasoning:
    question: Asked
    parameters: dict[str, Parameter] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)

    def decide(self, about: About, move: Move, options: Sequence[str]) -> tuple[str, bool]:
        """The option to go by, and whether the teacher chose it."""
        key = f"{about} {move.id}"
        told = self.question.chosen.get(key) in options
        current = self.question.chosen[key] if told else options[0]
        self.decisions[key] = Decision(key, about, list(options[:_MOST_OPTIONS]), current)
        return current, told

    def note(self, name: str, kind: Kind, values: Iterable[Called] = ()) -> None:
        """A parameter with several uses keeps the one that says most about its values."""
        kinds, known = get_args(Kind), self.parameters.get(name)
        if known and kinds.index(known.kind) <= kinds.index(kind):
            return
        named = dict(
            list({names[0]: list(names[1:]) for names in values if names and names[0]}.items())[:MOST_VALUES]
        )
        self.parameters[name] = Parameter(
            kind=kind,
            example=self.question.example[name],
            values=list(named),
            also={value: others for value, others in named.items() if others and kind != "record"},
        )

    def note_fields(self, term: Term, fields: Iterable[Called]) -> None:
        assert term.parameter is not None
        self.note(term.parameter, "field", (one for one in fields if not is_unnamed(one[0])))

    def note_total(self, template: str) -> None:
        if name := parameter_in(template):
            self.note(name, "total", ((word,) for word in opposites(name) or TOTALS))

    def note_rule(self, fit: Fit, scene: Scene) -> None:
        shelf = scene.shelf
        for term in scene.wording.parameters:
            name = term.parameter or ""
            kind, about = fit.roles.get(name, ("", None))
            if kind == "field":
                taught = [(term.text,)] * (term.text in fit.fields)
                self.note_fields(term, [*taught, *(one.names for one in scene.comparable)])
            elif kind == "order":
                self.note(name, "order", ((word,) for word in fit.rule.codes or ("most", "least")))
            elif kind == "number":
                self.note(name, "number")
            elif about:
                listed = any(match.has == term.template for match in fit.rule.where)
                self.note(name, "record", (shelf.items(about)[0] if listed else shelf.names(about)).texts)


def decisions(learned: Learned) -> list[Decision]:
    """The rule of each step of this demonstration, with the others that fit."""
    return [
        one for lesson in learned.lessons if lesson.reasoning for one in lesson.reasoning.decisions.values()
    ]


def question_of(question: Asked | None, lessons: Sequence[Lesson], base: Program | None) -> Question | None:
    if question is None:
        return base.question if base else None
    parameters = {}
    for name, example in question.example.items():
        found = [one.reasoning.parameters.get(name) for one in lessons if one.reasoning]
        known = base.question.parameters.get(name) if base and base.question else None
        parameter = known or next(filter(None, found), Parameter(kind="text", example=example))
        values = question.values.get(name, parameter.values)
        names = {fold(one) for value in values for one in (value, *parameter.also.get(value, ()))}
        # A refinement's value is one that the page does not offer.
        added = [example] * (known is not None and parameter.kind != "record" and fold(example) not in names)
        also = {value: others for value, others in parameter.also.items() if value in values}
        parameters[name] = parameter.model_copy(update={"values": [*values, *added], "also": also})
    return Question(asks=question.wording, parameters=parameters)


def unused_parameters(program: Program) -> str | None:
    """Why the program cannot answer its question, if it cannot."""
    if program.question is None:
        return None
    if not program.picks():
        return "No answer was picked. Pick the answer to the example on the page, then finish."
    used = {slot.name for slot in program.slots()}
    unused = {name: one.example for name, one in program.question.parameters.items() if name not in used}
    if not unused:
        return None
    names = " or ".join(f"{{{name}}} ({example})" for name, example in unused.items())
    ends = " For a pair of opposites, the picked record must be at that end of a field."
    ends *= any(map(opposites, unused))
    return (
        f"Nothing that was shown depends on {names}. A value must be typed, chosen or clicked, be a name in "
        f"the picked record, or name a field.{ends} Write the example as the page does, and pick its answer."
    )
