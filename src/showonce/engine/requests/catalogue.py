"""The known ways of a program, as what they say about pages that were never shown."""

from collections.abc import Iterator, Sequence

from showonce.page.options import Known, Option
from showonce.page.options.model import build_of
from showonce.page.options.seats import seats_asked
from showonce.page.snapshot import Node
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.requests import Offer
from showonce.program.targets import Target
from showonce.values.text import fold


def offered(offers: Sequence[Offer]) -> Iterator[Option]:
    for offer in offers:
        for label in offer.labels:
            seats = seats_asked(label)[0] if label.startswith(("Seat ", "Row ")) else []
            yield Option(offer.kind, label, offer.group, seat=seats[0] if seats else None)


class Catalogue:
    def __init__(self, program: Program) -> None:
        self._order = list(s.walk(program.steps))
        self.steps = [step for step in self._order if isinstance(step, s.ForEachRequest)]
        ways = [way for step in self.steps for way in step.known]
        cores = [(way.core, program.target_of(way.core)) for way in ways]
        clicks = [step for way in ways for step in way.before if isinstance(step, s.Click)]
        self.known = Known(
            buttons=tuple(target for step, target in cores if isinstance(step, s.Click)),
            toggles=tuple(target for _, target in cores if target.widget == "toggle"),
            openers=tuple((step.click, program.target_of(step)) for step in clicks),
            lists=tuple(target for _, target in cores if target.widget == "list"),
            dates=tuple((step.words, target) for step, target in cores if target.widget == "calendar"),
            memos=tuple(
                step.words for step, target in cores if isinstance(step, s.Fill) and not target.widget
            ),
        )
        self.closers = {fold(step.words) for way in ways for step in way.after}
        self.saves = any(step.commits for step, _ in cores)
        """Choosing an option is itself a commit."""
        self.loads = any(target.loads for _, target in cores)
        """Choosing an option may make the page fetch something."""
        self.is_shown = bool(cores)
        self.sent_later = any(
            isinstance(step, s.Aimed) and step.commits and not any(step is core for core, _ in cores)
            for step in self._order
        )
        """Something other than an option saves the row."""

    def take_for_tabs(self, node: Node) -> None:
        """From here on, this element and its like are opened, and never chosen."""
        self.known = self.known._replace(openers=(*self.known.openers, (node.words, build_of(node))))

    def widget(self, name: str) -> Target | None:
        """How the shown drop-down or calendar was worked. Others of the site are built like it."""
        shown = [*self.known.lists, *(target for _, target in self.known.dates)]
        return next((target for target in shown if target.widget == name), None)

    def after(self, step: s.Base) -> list[s.ForEachRequest]:
        """The places for requests that the row has yet to come to."""
        at = next((at for at, one in enumerate(self._order) if one is step), len(self._order))
        return [one for one in self._order[at + 1 :] if isinstance(one, s.ForEachRequest)]

    def to_come(self, step: s.Base) -> list[Option]:
        return [option for later in self.after(step) for option in offered(later.offers)]

    @staticmethod
    def behind_a_choice(step: s.ForEachRequest, options: Sequence[Option]) -> dict[Option, Option]:
        """The options that the page shows only once another is chosen, each with that other."""
        by_label = {fold(option.label): option for option in options if not option.on}
        return {
            option: by_label[fold(first.words)]
            for way in step.known
            for first in way.before
            if isinstance(first, s.Check) and fold(first.words) in by_label
            for option in offered(way.offers)
        }
