"""What Finish asks about: constants, rival explanations and unused columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from showonce.api.demonstration import Demonstration
from showonce.learn.learning import Learned
from showonce.panel.scene import Json
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.template import Slot, literal, slots

_NOTHING_SAVES = 'No step saves. If one does, go back and mark it with "This saves".'
_UNMET = "No step was shown for {}. Check that the site has the row as it was asked for."


@dataclass
class Option:
    label: str
    template: str | None = None
    """None leaves the step as it was learned."""


@dataclass
class Doubt:
    """A step whose value may come from somewhere else."""

    field: str
    is_constant: bool
    options: list[Option]
    moves: list[int]
    """The id of the step's move in each shown row."""


def _entering(steps: Sequence[s.Step]) -> Iterator[s.EnteringStep]:
    return (step for step in s.walk(steps) if isinstance(step, s.EnteringStep))


def _moves_behind(step: s.Entering, learned: Learned) -> list[int]:
    shown = (one for lesson in learned.lessons for one in _entering(lesson.steps["steps"]))
    same = (one for one in shown if one.key == step.key and step.value in (one.value, *one.rivals))
    return [move.id for move in map(learned.book.origin, same) if move]


class Doubts:
    def __init__(self, demo: Demonstration, learned: Learned, program: Program) -> None:
        self._demo = demo
        self._program = program
        unmet = (
            one.request for lesson in learned.lessons if lesson.moves for one in lesson.served if not one.met
        )
        self._unmet = ", ".join(f'"{request}"' for request in unmet)
        needed = program.needed_columns()
        self._spare = [name for name in demo.rows.table.columns if name not in needed]
        confirmed = list(_entering(demo.base.definition.steps)) if demo.base else []
        self._doubts = [
            Doubt(english.words(step.words), not (step.rivals or step.codes), options, moves)
            for step in _entering(program.steps)
            if step not in confirmed
            and (options := self._options(step))
            and (moves := _moves_behind(step, learned))
        ]

    def _options(self, step: s.Entering) -> list[Option]:
        if isinstance(step.value, s.Secret):
            return []
        if step.rivals:
            rivals = [Option(english.value(one), one) for one in (step.value, *step.rivals)]
            return [Option("Ask me when they differ"), *rivals]
        if step.codes and len(step.codes) == 1:
            # One example cannot tell a code from a value that has nothing to do with the cell.
            [(code, meant)] = step.codes.items()
            coded = f"{english.value(step.value)}, where {code} is {meant}"
            plain = Option(f"{english.value(step.value)} as it stands", step.value)
            return [
                Option(coded),
                Option(f'Always "{meant}"', literal(meant)),
                *[plain] * isinstance(step, s.Fill),
            ]
        if slots(step.value):
            return []
        columns = dict.fromkeys([*self._spare, *self._demo.rows.table.columns])
        connections = [Option(f"The column {name}", str(Slot(name))) for name in columns]
        return [Option(f"Always {english.value(step.value)}"), *connections]

    def view(self) -> Json:
        program = self._program
        parking = {*program.columns.not_shown, *program.columns.left_alone}
        pointless = any(_entering(program.steps)) and not (
            program.picks() or s.any_commit(program.every_step())
        )
        return {
            "doubts": [
                {
                    "field": doubt.field,
                    "constant": doubt.is_constant,
                    "options": [
                        {"label": one.label, "columns": [slot.name for slot in slots(one.template or "")]}
                        for one in doubt.options
                    ],
                }
                for doubt in self._doubts
            ],
            "columns": [{"name": name, "parks": name in parking} for name in self._spare],
            "warning": _NOTHING_SAVES if pointless else self._unmet and _UNMET.format(self._unmet),
            "program": english.explain(program),
        }

    def corrections(self, answers: Sequence[int]) -> Mapping[int, str]:
        """The template for each move, from the number of the option chosen for each doubt."""
        return {
            move: template
            for doubt, answer in zip(self._doubts, answers, strict=True)
            if (template := doubt.options[answer].template) is not None
            for move in doubt.moves
        }
