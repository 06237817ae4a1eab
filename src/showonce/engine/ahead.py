"""Reading items' pages in tabs of their own, so that one is drawn and read while the site sends the next.

The site is asked in the list's order, for no more pages at once than the run has workers. A page that asks
for anything more may get the record that the session saw last, so it is read again with no other tab at work.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack
from itertools import islice
from typing import TYPE_CHECKING

from showonce.engine.items import Item
from showonce.engine.surface import Surface, SurfaceError
from showonce.page.request import same_site
from showonce.page.snapshot import Snapshot

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

# Opening the tabs takes as long as they save on about this many items.
_FEWEST_ITEMS = 12
# One tab goes on while another waits for a value.
_MOST_AHEAD = 12

Picked = dict[str, str]
Read = Callable[["Interpreter", Item, asyncio.Semaphore], Awaitable[Picked]]
"""Opens the item with that interpreter, holding the semaphore until the site has answered, and reads it."""


def came_alone(surface: Surface) -> bool:
    """Whether the page was all that its site had to work out: no redirect, frame, data or script."""
    urls = [*(request.url for request in surface.requests), *surface.scripts_made_to_order()]
    return sum(same_site(url, surface.url) for url in urls) == 1


class Ahead:
    def __init__(self, interpreter: "Interpreter", read: Read) -> None:
        self._run, self._read = interpreter, read
        self._at_once = interpreter.surface.pages_ahead
        self.is_safe = self._at_once > 0
        self._asking = asyncio.Semaphore(self._at_once)
        self._stack = AsyncExitStack()
        self._free: asyncio.Queue[Interpreter] | None = None
        """None while the tabs are closed."""
        self._readings: dict[str, asyncio.Task[Picked | None]] = {}
        self._is_upset = False
        """A reading has gone wrong, so no more are begun."""
        self._list: Snapshot | None = None
        self._storage: dict[str, str] = {}
        self._passed = 0
        """How many items were read without the tabs."""

    async def picked(self, item: Item, upcoming: Iterable[Item]) -> Picked | None:
        """None leaves the item to the job's own tab. Raises what reading it raised."""
        if not (self.is_safe or self._readings):
            return None
        items = [item, *islice(upcoming, _MOST_AHEAD)]
        if (tabs := await self._tabs_for(items)) is None:
            self._passed += 1
            return None
        for one in items:
            if one.key not in self._readings:
                self._readings[one.key] = asyncio.create_task(self._read_in(tabs, one))
        task = self._readings[item.key]
        await asyncio.wait([task])
        if task.exception() or task.result() is None:
            # The site may still be at a request that we no longer wait for.
            await asyncio.wait(self._readings.values())
            await self.close()
        self._readings.pop(item.key, None)
        return task.result()

    async def _read_in(self, tabs: "asyncio.Queue[Interpreter]", item: Item) -> Picked | None:
        tab = await tabs.get()
        picked = None
        try:
            if self.is_safe and not self._is_upset:
                picked = await self._read(tab, item, self._asking)
                if not came_alone(tab.surface):
                    picked, self.is_safe = None, False
            return picked
        finally:
            self._is_upset |= picked is None
            tabs.put_nowait(tab)

    async def _tabs_for(self, items: list[Item]) -> "asyncio.Queue[Interpreter] | None":
        if self._free is None and self._passed + len(items) < _FEWEST_ITEMS:
            return None
        surface = self._run.surface
        try:
            # Each page of the list may have left something else for its items' pages.
            if items[0].snapshot is not self._list:
                storage = await surface.tab_storage()
                if storage != self._storage or self._readings:
                    await self.close()
                self._list, self._storage = items[0].snapshot, storage
            if self._free is None:
                self._free = asyncio.Queue()
                for _ in range(self._at_once + 1):
                    tab = await self._stack.enter_async_context(surface.beside(self._storage))
                    self._free.put_nowait(self._run.beside(tab))
        except SurfaceError:
            self.is_safe = False
            await self.close()
        return self._free

    async def close(self) -> None:
        readings, self._readings = self._readings.values(), {}
        for reading in readings:
            reading.cancel()
        await asyncio.gather(*readings, return_exceptions=True)
        self._free, self._list, self._is_upset, self._passed = None, None, False, 0
        await self._stack.aclose()
