"""A row's steps as the person reads them: with the row's own values, past, current and next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from showonce.engine.inputs import Inputs
from showonce.engine.requests.reading import requests_in
from showonce.engine.stops import Stop
from showonce.program import english
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.template import literal, slots
from showonce.trace.secrecy import HIDDEN


@dataclass(frozen=True)
class Slide:
    step: s.Step
    text: str
    depth: int
    request: str = ""


def _filled(template: str, inputs: Inputs) -> str:
    """A value that the page has yet to give keeps its name."""
    known = all(slot.name in inputs.values or inputs.cell(slot.name) for slot in slots(template))
    return literal(inputs.render(template)) if known else template


def sentence(step: s.Step, inputs: Inputs, program: Program) -> str | None:
    """None for a step that does nothing to be seen in this row."""
    if isinstance(step, s.Expect | s.Verify):
        return None
    if not isinstance(step, s.Aimed):
        return english.sentence(step).removesuffix(":")
    try:
        changes: dict[str, object] = {"section": step.section and _filled(step.section, inputs)}
        changes["at" if isinstance(step, s.Press) else step.verb] = _filled(step.words, inputs)
        if (
            isinstance(step, s.Entering)
            and isinstance(step.value, str)
            and _filled(step.value, inputs) != step.value
        ):
            if (value := inputs.value_of(step)) is None:
                return None
            hidden = program.target_of(step).secret
            changes |= {"value": HIDDEN if hidden else literal(value), "rivals": [], "codes": None}
    except Stop:
        # The interpreter will say what is wrong with the cell.
        return english.sentence(step)
    return english.sentence(step.model_copy(update=changes)) if _filled(step.words, inputs) else None


def slides(steps: Sequence[s.Step], inputs: Inputs, program: Program, depth: int = 0) -> Iterator[Slide]:
    """Of a branch on the row's cells, only the way that this row takes."""
    for step in steps:
        test = step.condition if isinstance(step, s.If) else None
        if test and test.value and _filled(test.value, inputs) != test.value:
            way = step.blocks().get("then" if inputs.meets(test) else "otherwise", [])
            yield from slides(way, inputs, program, depth)
            continue
        if isinstance(step, s.ForEachRequest):
            # A row's requests may be spread over several pages, and which is where shows only then.
            first = next(one for one in program.every_step() if isinstance(one, s.ForEachRequest))
            requests = requests_in(inputs.cell(step.for_each_request)) if step is first else []
            yield from (Slide(step, request, depth, request) for request in requests)
            continue
        if text := sentence(step, inputs, program):
            yield Slide(step, text, depth)
        for block in step.blocks().values():
            yield from slides(block, inputs, program, depth + 1)
