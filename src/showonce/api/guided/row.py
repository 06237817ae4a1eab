"""One row of a guided run: how far it has got, and what the person has agreed to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from showonce.api.guided.carousel import Slide, slides
from showonce.engine.gate import Upcoming
from showonce.engine.inputs import Inputs
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.runner.traits import gathers


@dataclass
class GuidedRow:
    """Going back is loading the row's page again, and doing the steps that are still `agreed` unasked."""

    index: int | None
    """None for the steps that are done once."""
    inputs: Inputs
    steps: list[s.Step]
    program: Program
    agreed: list[str] = field(default_factory=list)
    rejected: set[tuple[str, str]] = field(default_factory=set)
    """The requests and options that do not go together."""
    done: int = 0
    """How many of `agreed` the page has."""
    saved: bool = False
    """Whether a step that saves has been let through. Nothing goes back after that."""
    put_off: bool = False
    chosen: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The options for each request that is met."""
    picked: Mapping[str, str] = field(default_factory=dict)
    slides: list[Slide] = field(default_factory=list)
    passed: set[int] = field(default_factory=set)
    current: int | None = None
    upcoming: Upcoming | None = None

    def __post_init__(self) -> None:
        self.begin()

    @property
    def can_go_back(self) -> bool:
        """Rows that are saved together share a page, so one of them cannot begin again alone."""
        return self.index is not None and not self.saved and not gathers(self.program)

    def begin(self) -> None:
        self.slides = list(slides(self.steps, self.inputs, self.program))
        self.chosen.clear()
        self.done, self.passed, self.current, self.upcoming = 0, set(), None, None

    def arrive(self, upcoming: Upcoming, text: str) -> None:
        self.upcoming = upcoming
        if self.current is not None:
            self.passed.add(self.current)
        slide = Slide(upcoming.step, text, 0, upcoming.request)
        same = (
            at
            for at, one in enumerate(self.slides)
            if (one.request == slide.request if slide.request else one.step is slide.step)
        )
        at = next(same, None)
        if at is None:
            # The page's own labels, or a rewording, have made a request that the cell alone did not show.
            at = 0 if self.current is None else self.current + 1
            self.slides.insert(at, slide)
            self.passed = {one + (one >= at) for one in self.passed}
        else:
            self.slides[at] = Slide(slide.step, text, self.slides[at].depth, slide.request)
        # Requests are met in any order, but a step comes again only in the next pass of a loop.
        self.passed = {one for one in self.passed if one < at or (slide.request and one != at)}
        self.current = at

    def pass_by(self, step: s.Step) -> None:
        """A step that only looks or decides needs no agreement."""
        self.passed |= {at for at, one in enumerate(self.slides) if one.step is step and not one.request}

    def is_agreed(self, text: str) -> bool:
        return self.agreed[self.done : self.done + 1] == [text]

    def agree(self, text: str) -> None:
        if not self.is_agreed(text):
            self.agreed[self.done :] = [text]
        self.done += 1

    def take_back(self) -> None:
        del self.agreed[self.done - 1 :]
