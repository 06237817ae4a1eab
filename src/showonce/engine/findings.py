"""How the parameters of one row were understood, and where its values were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from showonce.engine.stops import Parked
from showonce.meaning.names import Names
from showonce.page.snapshot import Node
from showonce.program.template import Slot, parse


class Unsure(Parked):
    """A parameter names nothing on the page, or more than one thing."""

    def __init__(
        self, message: str, *, parameter: str | None, candidates: Sequence[str] = (), ambiguous: bool = False
    ) -> None:
        listed = ", ".join(f'"{one}"' for one in candidates)
        super().__init__(f"{message} Nearest: {listed}." if candidates else message)
        self.parameter = parameter
        self.ambiguous = ambiguous
        self.candidates = list(candidates)


@dataclass
class Source:
    """One record behind an answer."""

    url: str
    fields: dict[str, str]
    nodes: list[Node] = field(default_factory=list)
    """The elements that were read."""


def parameter_in(template: str | None) -> str | None:
    """The name of the one cell that the template consists of."""
    parts = parse(template or "")
    return parts[0].name if len(parts) == 1 and isinstance(parts[0], Slot) else None


@dataclass
class Findings:
    readings: dict[str, str] = field(default_factory=dict)
    """What each parameter was taken for."""
    sources: list[Source] = field(default_factory=list)

    def resolve(self, template: str, said: str, names: Names, *, what: str) -> tuple[int, ...]:
        """The places of the name that was said. Raises `Unsure` rather than take a near one."""
        parameter, found = parameter_in(template), names.resolve(said)
        if not found.indices:
            if not said.strip():
                message = f"{parameter or what} is empty."
            elif found.ambiguous:
                message = f'"{said}" fits more than one {what}.'
            else:
                message = f'The page has no {what} "{said}".'
            raise Unsure(message, parameter=parameter, candidates=found.nearest, ambiguous=found.ambiguous)
        if parameter:
            self.readings[parameter] = names.shown(found.indices[0])
        return found.indices
