"""Clicks that choose among several elements by their place or number, or go on until something shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from showonce.engine.patience import CALM_S
from showonce.engine.stops import Failed, Parked
from showonce.engine.turn import Turn
from showonce.page.finding import Query, record_of
from showonce.page.pager import find_pager
from showonce.page.snapshot import Node
from showonce.page.widgets import is_on
from showonce.program import english
from showonce.program import steps as s
from showonce.values.ordinals import LAST, parse_count, parse_ordinal

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

MOST_REPEATS = 200


def _around(node: Node, query: Query) -> str:
    return (record_of(node, query.target.record or "tr") or node).text


class Several:
    """One such step. Each of its clicks is an ordinary step, pinned to one element."""

    def __init__(self, interpreter: "Interpreter", step: s.Click, then: Sequence[s.Step], turn: Turn) -> None:
        self._interpreter = interpreter
        self._finder = interpreter.finder
        self._step = step
        self._turn = turn
        self._query, _ = interpreter.lookups.query(step, turn.inputs)
        plain = step.model_copy(update={"nth": None, "take": None, "until": None})
        self._once: list[s.Step] = [
            plain,
            *(one for one in then[:1] if step.commits and isinstance(one, s.Expect)),
        ]
        self._pages: set[str] = set()

    async def run(self) -> int:
        """Return how many steps that was, since a commit takes its sign of success along."""
        step, inputs = self._step, self._turn.inputs
        if step.until:
            await self._until(step.until)
        elif step.nth:
            said = inputs.render(step.nth)
            if (place := parse_ordinal(said)) is None:
                raise Parked(f'"{said}" is not a place in a list, such as 3rd or last.')
            await self._nth(place)
        else:
            said = inputs.render(step.take or "")
            if (count := parse_count(said)) is None and said.casefold() != "all":
                raise Parked(f'"{said}" does not say how many. Give a number, or "all".')
            await self._take(count)
        return len(self._once)

    async def _click(self, node: Node) -> None:
        self._finder.pinned = self._query, node.id
        try:
            await self._interpreter.block(self._once, self._turn)
        finally:
            self._finder.pinned = None

    async def _listed(self, *, other_than: Sequence[Node] = ()) -> list[Node]:
        """What fits once the page is calm, and no longer shows the page before."""
        patience = self._finder.patience()
        old = [(node.id, _around(node, self._query)) for node in other_than]
        while True:
            found = self._finder.matches(await self._finder.look(), self._query)
            is_stale = bool(old) and old == [(node.id, _around(node, self._query)) for node in found]
            may_be_none = bool(self._pages) or find_pager(self._finder.snapshot) is not None
            if not is_stale and patience.quiet_for(CALM_S) and (found or may_be_none):
                return found
            if not await patience.wait():
                raise Failed("The next page of the list did not come.") if is_stale else self._too_few(0)

    async def _next_page(self, found: Sequence[Node]) -> list[Node] | None:
        turned = await self._finder.turn_page(await self._finder.look(), self._pages)
        return await self._listed(other_than=found) if turned else None

    def _too_few(self, count: int) -> Parked:
        where = f' with "{self._query.section}"' if self._query.section else ""
        return Parked(f'The page has {count or "none"} of "{self._query.words}"{where}, which is too few.')

    async def _nth(self, place: int) -> None:
        found, passed = await self._listed(), 0
        while place == LAST or place > passed + len(found):
            if (following := await self._next_page(found)) is None:
                if place == LAST and found:
                    return await self._click(found[-1])
                raise self._too_few(passed + len(found))
            found, passed = following, passed + len(found)
        return await self._click(found[place - passed - 1])

    async def _again(self, node: Node) -> Node:
        """The element now. A click on the one before may have made the page draw its list anew."""
        found = self._finder.matches(await self._finder.look(), self._query)
        same = [one for one in found if one.id == node.id]
        same = same or [one for one in found if _around(one, self._query) == _around(node, self._query)]
        if len(same) != 1:
            raise Failed(f'"{_around(node, self._query)[:60]}" is no longer to be found in the list.')
        return same[0]

    async def _take(self, count: int | None) -> None:
        found: list[Node] | None = await self._listed()
        if count and len(found or ()) < count and find_pager(self._finder.snapshot) is None:
            raise self._too_few(len(found or ()))
        done = 0
        while found is not None:
            for node in found[: None if count is None else count - done]:
                # A second click on a switch would undo it.
                if not is_on(now := await self._again(node)):
                    await self._click(now)
                done += 1
            if done == count:
                return
            found = await self._next_page(found)
        if count or not done:
            raise self._too_few(done)

    async def _until(self, test: s.Condition) -> None:
        inputs = self._turn.inputs
        goal = self._interpreter.lookups.query(test.probe(), inputs)[0] if test.shows else None
        for _ in range(MOST_REPEATS):
            patience = self._finder.patience()
            while True:
                if self._finder.matches(await self._finder.look(), goal) if goal else inputs.meets(test):
                    return
                if patience.quiet_for(CALM_S):
                    break
                await patience.wait()
            await self._interpreter.block(self._once, self._turn)
        raise Parked(f"After {MOST_REPEATS} clicks it is still not so that {english.condition(test)}.")
