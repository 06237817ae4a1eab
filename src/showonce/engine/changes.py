"""What a row's steps come to in a sheet, a calendar or a folder, where there is no page to wait for."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from showonce.engine.inputs import Inputs
from showonce.engine.stops import Parked, Stop
from showonce.program import english
from showonce.program import steps as s
from showonce.program.template import Slot, parse
from showonce.values.dates import parse_date

# A file need not have one.
_EXTENSION = "Extension"
_HAS_CLOCK = re.compile(r"\d[:h]\d|\d ?(?:[ap]\.? ?m|uhr)", re.IGNORECASE)


@dataclass
class CellInputs(Inputs):
    """A date without a time has no time, rather than midnight."""

    def fill(self, slot: Slot) -> str:
        if len(slot.filters) == 1 and slot.filters[0].kind == "date":
            cell, pattern = self.cell(slot.name), re.sub(r"'[^']*'", "", slot.filters[0].argument)
            only_time = not re.search(r"[yMdE]", pattern)
            if only_time and not _HAS_CLOCK.search(cell) and parse_date(cell, self.dates.get(slot.name)):
                return ""
        return super().fill(slot)


@dataclass
class PathInputs(Inputs):
    """Only the program's own slashes divide a path, and no part of it may be missing."""

    def is_blank(self, template: str) -> bool:
        return False

    def render(self, template: str, *, escape: Callable[[str], str] | None = None) -> str:
        return "".join(part if isinstance(part, str) else self._name(part) for part in parse(template))

    def _name(self, slot: Slot) -> str:
        text = self.fill(slot)
        if not text and slot.name != _EXTENSION:
            raise Parked(f"The path needs {english.value(str(slot))}, which this file does not have.")
        if "/" in text and not any(how.kind == "date" for how in slot.filters):
            raise Parked(f'{slot.name} gives "{text}", and a name cannot hold a slash.')
        return text


def entered(steps: Sequence[s.Step], inputs: Inputs) -> Iterator[tuple[s.Entering, str]]:
    """Each step that the row takes, with its value. Raises a `Stop` if the row cannot be done."""
    for step in steps:
        try:
            if isinstance(step, s.If):
                block = step.then if inputs.meets(step.condition) else step.otherwise
                if block == "ask":
                    subject = step.condition.value or ""
                    raise Parked(
                        f'{english.value(subject)} is "{Inputs(inputs.values).render(subject)}", '
                        "and no example says what to do then. Show one with it."
                    )
                yield from entered(block, inputs)
            elif isinstance(step, s.Entering) and (value := inputs.value_of(step)):
                yield step, value
        except Stop as stop:
            stop.step = stop.step or step
            raise
