"""Listening to what a teacher does in a browser."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from typing import Any

from playwright.async_api import CDPSession, Download, Locator, Page

from showonce.browser.launch import open_address
from showonce.browser.source import RECORDING, script
from showonce.browser.window import BINDING, Message, Navigated, Window
from showonce.browser.windows import Windows
from showonce.engine.surface import SurfaceError
from showonce.errors import BadInput
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot
from showonce.trace.events import Event, Picking
from showonce.trace.reuse import States

_TIMEOUT_S = 15.0
# A reply is drawn, and a debounced request begun, within this long.
_CALM_S = 0.15
_LONGEST_UNREST_S = 1.5
# A wait for a change is begun anew this often, in case the person has turned to another tab.
_LOOK_AT_TAB_S = 0.5


class Recorder:
    def __init__(self, page: Page, events: list[Event], *, person: bool) -> None:
        """`person` leaves the browser's dialogs for a person to answer; Playwright would dismiss them."""
        self._events = events
        self._person = person
        self.on_event: Callable[[Event], None] = lambda event: None
        """Called for everything that is heard."""
        self._in_dialog: set[Window] = set()
        self._states = States()
        self._ending_pick: asyncio.Task[None] | None = None
        self._stopped = False
        self._listening = ExitStack()
        self._heard = 0.0
        self.picking: Picking | None = None
        """What the next picked element is for."""
        self.active: Window
        """The tab of the last action."""
        # A name of its own, so that a second demonstration on the caller's page starts afresh.
        self._windows = Windows(
            page,
            source=script(*RECORDING),
            world=f"showonce-{secrets.token_hex(4)}",
            frames=True,
            on_request=self._requested,
            on_window=self._watch,
            prepare=self._listen,
        )
        self.active = self._windows.first

    @classmethod
    @asynccontextmanager
    async def on(
        cls, page: Page, events: list[Event], *, url: str | None, person: bool
    ) -> AsyncIterator["Recorder"]:
        recorder = cls(page, events, person=person)
        await recorder._windows.attach()
        try:
            if url is not None:
                await open_address(page, url)
                events[:] = [event for event in events if event.type != "go"]
            yield recorder
        finally:
            await recorder.stop()

    @property
    def awaits_answer(self) -> bool:
        """Whether a page shows the person a dialog. Its scripts, and ours, stand still until the answer."""
        return self._person and any(not window.gone for window in self._in_dialog)

    async def stop(self) -> None:
        if self._stopped:
            return
        await self._call_everywhere("stop")
        self._stopped = True
        if not self.awaits_answer:
            self._listening.close()
            await self._windows.detach()

    def add(self, event: Event) -> None:
        if not self._stopped:
            event.time = self._heard = time.monotonic()
            self._events.append(event)
            self.on_event(event)
            self._windows.signal.notify()

    def _requested(self, request: Request) -> None:
        self.add(Event("request", request=request))

    def _watch(self, window: Window) -> None:
        def downloaded(download: Download) -> None:
            self.add(Event("download", window=window.depth, value=download.suggested_filename))

        def left_open(dialog: object) -> None: ...

        window.page.on("download", downloaded)
        self._listening.callback(window.page.remove_listener, "download", downloaded)
        if self._person:
            window.page.on("dialog", left_open)
            self._listening.callback(window.page.remove_listener, "dialog", left_open)
        if window.depth:
            self.add(Event("opened", window=window.depth))
            window.page.on("close", lambda _: self.add(Event("closed", window=window.depth)))

    def _listen(self, window: Window, session: CDPSession) -> None:
        asked_for: set[str] = set()
        dialog: Message = {}

        def emitted(message: Message) -> None:
            if message["name"] == BINDING:
                self._from_page(window, json.loads(message["payload"]))

        def navigating(message: Message) -> None:
            if message["frameId"] != window.main_frame:
                return
            by_page, how = message["url"] in asked_for, message["navigationType"]
            asked_for.clear()
            opens_tab = window.depth and not window.loads
            if how.startswith("history"):
                self.add(Event("back", window=window.depth))
            elif not (by_page or opens_tab or how.startswith(("reload", "restore"))):
                self.add(Event("go", window=window.depth, value=message["url"]))

        def asking(message: Message) -> None:
            dialog.update(message)
            self._in_dialog.add(window)

        def answered(message: Message) -> None:
            self._in_dialog.discard(window)
            if dialog.get("type") != "beforeunload":
                event = Event("dialog", window=window.depth, value=dialog.get("message", ""))
                event.checked = None if dialog.get("type") == "alert" else message["result"]
                event.reply = message["userInput"]
                self.add(event)

        session.on("Runtime.bindingCalled", emitted)
        session.on("Page.frameRequestedNavigation", lambda message: asked_for.add(message["url"]))
        session.on("Page.frameStartedNavigating", navigating)
        session.on("Page.javascriptDialogOpening", asking)
        session.on("Page.javascriptDialogClosed", answered)

    def _from_page(self, window: Window, data: dict[str, Any]) -> None:
        snapshot, glance = self._states.restored(data.pop("snapshot", None), data.pop("glance", None))
        event = Event(
            **{**data, "value": data.get("value") or ""},
            window=window.depth,
            snapshot=snapshot,
            glance=glance,
        )
        if event.type == "pick":
            event.picking, self.picking = self.picking or Picking(""), None
            if self._person:
                # The other frames are still waiting for the click.
                self._ending_pick = asyncio.create_task(self._call_everywhere("startPicking", False))
        if event.node:
            self.active = window
        self.add(event)

    async def _call_everywhere(self, function: str, argument: object = None) -> None:
        for window in () if self.awaits_answer else await self._windows.all():
            top = window.worlds.get(window.main_frame)
            for world in filter(None, [*await window.inner_worlds(), top]):
                with suppress(SurfaceError):
                    await window.call(world, function, argument, timeout_s=_TIMEOUT_S)

    async def _arrived(self) -> None:
        await self._windows.traffic.quiet(_TIMEOUT_S)
        for window in await self._windows.all():
            with suppress(SurfaceError):
                await window.top(_TIMEOUT_S)

    async def rest(self, *, patient: bool = True) -> None:
        """Wait for what the last action set off, and note the state that it led to."""
        if self.awaits_answer:
            raise BadInput("The page is asking something. Answer it first.")
        await self._call_everywhere("flush")
        await self._arrived()
        deadline = time.monotonic() + _LONGEST_UNREST_S
        while patient and (wait_s := min(self._heard + _CALM_S, deadline) - time.monotonic()) > 0:
            await asyncio.sleep(wait_s)
            await self._arrived()
        for window in await self._windows.all():
            with suppress(SurfaceError):
                await window.call(await window.top(_TIMEOUT_S), "rest", timeout_s=_TIMEOUT_S)
            for world in await window.inner_worlds():
                with suppress(SurfaceError):
                    await window.call(world, "rest", timeout_s=_TIMEOUT_S)

    async def wait_for_news(self, timeout_s: float) -> bool:
        count = len(self._events)
        return await self._windows.signal.until(lambda: len(self._events) > count, timeout_s)

    async def pick(self, locator: Locator, picking: Picking) -> Event:
        await locator.wait_for(state="attached")
        await self._arrived()
        name = f"showonce-{secrets.token_hex(8)}"
        await self._call_everywhere("expectElement", name)
        self.picking = picking
        await locator.dispatch_event(name, {"bubbles": False})
        await self._windows.signal.until(lambda: self.picking is None, _TIMEOUT_S)
        picked = next((event for event in reversed(self._events) if event.picking is picking), None)
        if picked is None:
            raise BadInput("That element is not on a page of this demonstration.")
        return picked

    async def start_picking(self, picking: Picking | None) -> None:
        """Make the person's next click a pick, or with None an ordinary click again."""
        self.picking = picking
        await self._call_everywhere("startPicking", picking is not None)

    async def highlight(self, groups: Sequence[Sequence[int]]) -> None:
        """Outline each group of nodes, and nothing else."""
        await self._call_everywhere("highlight", groups)

    async def spotlight(self, node_ids: Sequence[int]) -> None:
        """Mark these nodes as a match, beside whatever is outlined."""
        await self._call_everywhere("spotlight", {"nodes": list(node_ids), "reveal": False})

    async def next_snapshot(self) -> Snapshot | None:
        """The page, as soon as it differs from what this gave last. None if it has stayed, or gone."""
        window = self.active if not self.active.gone else self._windows.first
        try:
            if not self.awaits_answer:
                top = await window.top(_TIMEOUT_S)
                document = await window.call(top, "nextChange", _LOOK_AT_TAB_S * 1000, timeout_s=_TIMEOUT_S)
                return document and Snapshot([document])
        except Navigated:
            return None
        except SurfaceError:
            pass
        await asyncio.sleep(_LOOK_AT_TAB_S)
        return None

    async def current_snapshot(self) -> Snapshot | None:
        if self.awaits_answer:
            return None
        with suppress(SurfaceError):
            window = self.active if not self.active.gone else self._windows.first
            return Snapshot([await window.call(await window.top(_TIMEOUT_S), "look", timeout_s=_TIMEOUT_S)])
        return None
