"""A loop that opens each item by a link and only reads there. It can go from one item's page to the next."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from showonce.engine.ahead import Ahead, Picked, came_alone
from showonce.engine.items import Item
from showonce.engine.links import Links, follow, link_at
from showonce.engine.stops import Failed
from showonce.engine.surface import Surface, SurfaceError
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


def _are_plain_picks(steps: list[s.Step], program: Program) -> bool:
    """Whether another tab can do them: they read that tab, and decide nothing for the row."""
    return program.question is None and all(
        isinstance(step, s.Pick) and not (step.field or program.target_of(step).window) for step in steps
    )


def _status(surface: Surface) -> int:
    return next((request.status for request in surface.requests if request.loads_page), -1)


class Visits:
    """An item whose address gives anything unusual is done again, with a click."""

    def __init__(self, interpreter: "Interpreter", loop: s.ForEach, at: int) -> None:
        self._run = interpreter
        self._steps, self._at = loop.steps, at
        window = interpreter.program.lists[loop.for_each].window
        self._links = Links(interpreter.surface, window=window, proofs=_PROOFS)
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
        self._turn: Turn
        self._ahead = Ahead(interpreter, self._read_beside)
        self._ahead.is_safe &= _are_plain_picks(loop.steps[at + 1 :], interpreter.program)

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

    async def work(self, item: Item, turn: Turn, upcoming: Iterable[Item]) -> None:
        """`upcoming` are the items that the loop will do after this one, on this page of the list."""
        link, retries = self._link(item.record), self._to_click == item.key
        self._to_click, self._turn = None, turn
        self.went_straight = False
        await self._run.block(self._steps[: self._at], turn)
        if link and not retries and self.can_reach(item.record):
            self.went_straight, self._surprise, self._run.view = True, 0, None
            reachable = takewhile(lambda one: self.can_reach(one.record), upcoming)
            if (picked := await self._ahead.picked(item, reachable)) is not None:
                turn.picked |= picked
                turn.inputs.values |= picked
                return
            await self._follow(link, self._run)
        else:
            await self._click(link, turn)
        await self._run.block(self._steps, turn, first=self._at + 1)
        self._ahead.is_safe = self._ahead.is_safe and came_alone(self._run.surface)
        # The click has worked where the address did not, unless it got the same unusual answer.
        if link and retries and self._surprise not in self._statuses:
            self._links.distrust(link)

    async def end(self) -> None:
        await self._ahead.close()

    async def _read_beside(self, tab: "Interpreter", item: Item, asking: asyncio.Semaphore) -> Picked:
        link = self._link(item.record)
        assert link is not None
        turn = replace(self._turn, inputs=self._turn.inputs.plus({}), item=item, picked={})
        async with asking:
            await self._follow(link, tab)
        tab.view = None
        await tab.block(self._steps, turn, first=self._at + 1)
        return turn.picked

    async def _click(self, link: Node | None, turn: Turn) -> None:
        async with self._links.watching(link):
            await self._run.block([self._steps[self._at]], turn)
        if link:
            self._statuses.add(_status(self._run.surface))
            known = self._earlier.nodes if self._earlier else []
            self._lasting |= any(node.attrs.get("href") == link.attrs["href"] for node in known)
            self._earlier = link.document

    async def _follow(self, link: Node, tab: "Interpreter") -> None:
        try:
            await tab.surface.renew_if_worn()
            await follow(link, tab.surface, tab.actions)
        except SurfaceError as error:
            raise Failed(str(error)) from error
        if (status := _status(tab.surface)) not in self._statuses:
            self._surprise = status
            raise Failed(f"{link.address('href')} answered with {status}.")
