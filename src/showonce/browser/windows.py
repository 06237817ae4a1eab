"""A first tab and those that it opens."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from playwright.async_api import CDPSession, Error, Page

from showonce.browser.signal import Signal
from showonce.browser.traffic import Traffic
from showonce.browser.window import Window
from showonce.page.request import Request


class Windows:
    def __init__(
        self,
        page: Page,
        *,
        source: str,
        world: str,
        frames: bool,
        on_request: Callable[[Request], None],
        on_window: Callable[[Window], None],
        prepare: Callable[[Window, CDPSession], None] | None = None,
    ) -> None:
        self.signal = Signal()
        self._pages: set[Page] = set()
        self._all: list[Window] = []
        self._attaching: set[asyncio.Task[None]] = set()
        self._listeners: dict[Page, Callable[[Page], None]] = {}

        def make(tab: Page, depth: int) -> Window:
            self._pages.add(tab)
            self._listeners[tab] = lambda popup: self._opened(make(popup, window.depth + 1))
            tab.on("popup", self._listeners[tab])
            window = Window(
                tab,
                depth=depth,
                source=source,
                world=world,
                signal=self.signal,
                frames=frames,
                prepare=prepare,
            )
            on_window(window)
            return window

        self.first = make(page, 0)
        self.traffic = Traffic(
            page.context, self.signal, ours=self._pages.__contains__, report=on_request, bodies=bool(prepare)
        )

    async def attach(self) -> None:
        await self.first.attach()
        self._all.append(self.first)

    async def detach(self) -> None:
        self.traffic.close()
        for tab, listener in self._listeners.items():
            tab.remove_listener("popup", listener)
        for window in await self.all():
            await window.detach()

    def _opened(self, window: Window) -> None:
        async def attach() -> None:
            # A tab that only starts a download closes again at once.
            with suppress(Error):
                await window.attach()
                self._all.append(window)
                self.signal.notify()

        task = asyncio.create_task(attach())
        self._attaching.add(task)
        task.add_done_callback(self._attaching.discard)

    @property
    def open(self) -> list[Window]:
        """Oldest first."""
        for window in self._all:
            if window.page.is_closed():
                self._pages.discard(window.page)
                self._listeners.pop(window.page, None)
        self._all = [window for window in self._all if not window.page.is_closed()]
        return self._all

    async def all(self) -> list[Window]:
        """The open tabs, once those that have just appeared are ready."""
        await asyncio.gather(*self._attaching)
        return self.open
