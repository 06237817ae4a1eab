"""A loop that opens each item by a link and only reads there. It can go from one item's page to the next."""

from typing import TYPE_CHECKING

from showonce.engine.items import Item
from showonce.engine.links import Links, link_at
from showonce.engine.stops import Failed
from showonce.engine.surface import SurfaceError
from showonce.engine.turn import Turn
from showonce.page.records import Record, find_field
from showonce.page.snapshot import Document, Node
from showonce.program import steps as s
from showonce.program.model import Program

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

# One would not do: its script may store just what it has stored already, during the demonstration.
_PROOFS = 2


def opening_click(loop: s.ForEach, program: Program) -> int | None:
    """The index of the click that opens the item, if no other step needs the list to be in the tab."""
    steps = loop.steps
    at = next((at for at, step in enumerate(steps) if not isinstance(step, s.Pick)), None)
    if at is None or s.any_commit(steps) or not isinstance(click := steps[at], s.Click):
        return None
    target = program.target_of(click)
    simple = not (click.dialogs or click.nth or click.take or click.until) and click.download is None
    reads_there = all(
        isinstance(step, s.Pick) or (isinstance(step, s.ForEach) and not program.lists[step.for_each].nested)
        for step in steps[at + 1 :]
    )
    return at if simple and reads_there and target.path is not None and not target.anywhere else None


class Visits:
    """An item whose address gives anything unusual is done again, with a click."""

    def __init__(self, interpreter: "Interpreter", loop: s.ForEach, at: int) -> None:
        self._run = interpreter
        self._steps, self._at = loop.steps, at
        window = interpreter.program.lists[loop.for_each].window
        self._links = Links(interpreter.surface, interpreter.actions, window=window, proofs=_PROOFS)
        self._earlier: Document | None = None
        """The list at the last click."""
        self._lasting = False
        """Whether a link has outlasted a return to the list. One that holds a ticket for one use does not."""
        self._statuses: set[int] = set()
        """How the site has answered clicks."""
        self._surprise = 0
        """How else it has answered an address."""
        self._to_click: str | None = None
        self.went_straight = False
        """Whether the last item was opened without a click."""

    def _link(self, record: Record) -> Node | None:
        click = self._steps[self._at]
        assert isinstance(click, s.Click)
        path = self._run.program.target_of(click).path
        return link_at(find_field(record, path)) if path else None

    def can_reach(self, record: Record) -> bool:
        """Whether it can be opened from any page."""
        link = self._link(record)
        return self._lasting and link is not None and self._links.can_follow(link)

    def click_next_time(self, item: Item) -> None:
        self._to_click = item.key

    async def work(self, item: Item, turn: Turn) -> None:
        link, retries = self._link(item.record), self._to_click == item.key
        self._to_click, self.went_straight = None, False
        await self._run.block(self._steps[: self._at], turn)
        if link and not retries and self.can_reach(item.record):
            await self._follow(link)
        else:
            await self._click(link, turn)
        await self._run.block(self._steps, turn, first=self._at + 1)
        # The click has worked where the address did not, unless it got the same unusual answer.
        if link and retries and self._surprise not in self._statuses:
            self._links.distrust(link)

    def _status(self) -> int:
        return next((request.status for request in self._run.surface.requests if request.loads_page), -1)

    async def _click(self, link: Node | None, turn: Turn) -> None:
        async with self._links.watching(link):
            await self._run.block([self._steps[self._at]], turn)
        if link:
            self._statuses.add(self._status())
            known = self._earlier.nodes if self._earlier else []
            self._lasting |= any(node.attrs.get("href") == link.attrs["href"] for node in known)
            self._earlier = link.document

    async def _follow(self, link: Node) -> None:
        self.went_straight, self._surprise, self._run.view = True, 0, None
        try:
            await self._links.follow(link)
        except SurfaceError as error:
            raise Failed(str(error)) from error
        if (status := self._status()) not in self._statuses:
            self._surprise = status
            raise Failed(f"{link.address('href')} answered with {status}.")
