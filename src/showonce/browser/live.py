"""The interpreter's surface on a real browser: looking at a page, and working it."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.async_api import Error

from showonce.browser.storage import origin_of, restoring
from showonce.browser.tabs import Look, Tabs
from showonce.browser.window import Navigated, Window, World
from showonce.engine.surface import BrowserGone, Contents, Op, Point, Report, SurfaceError
from showonce.page.glance import Glance
from showonce.page.snapshot import Snapshot

# Playwright holds on to a tab's last 10,000 requests, at 25 kB each, until the tab is closed.
_REQUESTS_A_TAB = 2000
# The browser frees the pages that it has left ever more rarely, until they take gigabytes.
_LOADS_A_SWEEP = 100
# A session's cache is in memory, and has a page for each row.
_SWEEPS_A_CACHE = 20
# Any snapshot is about this old by the time that it is acted on.
_FRESH_S = 0.01


def _wire(op: Op) -> dict[str, Any]:
    at = {"id": op.at} if isinstance(op.at, int) else op.at._asdict()
    return {
        "do": op.do,
        "at": at,
        "value": op.value,
        "indexes": op.indexes,
        "typed": op.typed,
        "loose": op.loose,
    }


class LiveSurface(Tabs):
    """Implements `engine.surface.Surface`."""

    unobserved = False
    """Only the page's own scripts can be listening to it: no recorder, and none of a caller's."""
    pages_ahead = 0
    passes_faded = has_passed = False
    _sweeps = 0

    async def snapshot(self, *, or_last: bool = False) -> Snapshot:
        last = self._last_look
        if or_last and last and last.window is self._window and time.monotonic() - last.at < _FRESH_S:
            return last.snapshot
        replies = await self._call_all("look", self.selectors)
        for world, document in replies:
            world.document = document["id"]
        snapshot = Snapshot([document for _, document in replies])
        self._last_look = Look(snapshot, self._window, time.monotonic())
        return snapshot

    async def contents(self) -> Contents:
        return Contents(**(await self._call_top("contents"))[1])

    async def stamp(self) -> str:
        return " ".join(stamp for _, stamp in await self._call_all("stamp"))

    async def glance(self, *, thorough: bool = False, containing: str = "", mark: bool = False) -> Glance:
        options = {"thorough": thorough, "containing": containing, "mark": mark}
        top, *frames = (Glance(**reply) for _, reply in await self._call_all("glance", options))
        for frame in frames:
            top.include(frame)
        return top

    def _world_of(self, at: object) -> World | None:
        """The inner frame that holds a node. None stands for the top document."""
        window = self._window
        if len(window.worlds) < 2 or not isinstance(at, int):
            return None
        return next((w for f, w in window.worlds.items() if f != window.main_frame and w.holds(at)), None)

    async def operate(self, ops: Sequence[Op], *, leave: bool = False, mark: bool = False) -> list[Report]:
        reports: list[Report] = []
        framed = bool(await self._window.inner_worlds())
        groups = [
            (world, list(group)) for world, group in itertools.groupby(ops, lambda op: self._world_of(op.at))
        ]
        for world, group in groups or [(None, [])]:
            request = {"ops": [_wire(op) for op in group], "leave": leave, "mark": mark and not framed}
            request |= {"unobserved": self.unobserved, "passesFaded": self.passes_faded}
            try:
                reply = await self._call(world, "operate", request) if world else None
            except Navigated:
                reports += [Report("missing") for _ in group]
                continue
            reply = reply or (await self._call_top("operate", request))[1]
            reports += [Report(**report) for report in reply["reports"]]
            self.has_passed |= reply["passed"]
            if reply["glance"]:
                self.marked = Glance(**reply["glance"])
            if group and reports[-1].status != "ok" and group[len(reply["reports"]) - 1].do != "read":
                break
        if mark and framed:
            self.marked = await self.glance(mark=True)
        return reports

    async def _in_tab(self, aimed: Report) -> Point:
        assert aimed.point is not None
        world = self._world_of(aimed.id)
        if world is None:
            return aimed.point
        # The frame knows only that the point is inside its own view, and the browser routes the mouse
        # by where frames were last drawn.
        await self._call(world, "expose", aimed.id)
        await self._call_top("drawn")
        point = await self._call(world, "aimedAt")
        x, y = await self._window.origin(world)
        return x + point[0], y + point[1]

    async def click(self, aimed: Sequence[Report], *, twice: bool = False) -> bool:
        window = self._window
        world = self._world_of(aimed[0].id) or window.worlds.get(window.main_frame)
        if world is None:
            return False
        try:
            if aimed[0].pressable and not twice:
                return bool(
                    await window.call(world, "press", aimed[0].id, timeout_s=self._timeout_s, by_hand=True)
                )
            with self._translated():
                points = [await self._in_tab(one) for one in aimed]
                events = [
                    {"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": count}
                    for x, y in points
                    for count in ((1, 2) if twice else (1,))
                    for kind, buttons in (("mousePressed", 1), ("mouseReleased", 0))
                ]
                # Sent together: the browser keeps their order, and each reply would cost a round trip.
                async with asyncio.timeout(self._timeout_s):
                    await asyncio.gather(
                        *(window.session.send("Input.dispatchMouseEvent", e) for e in events)
                    )
            # This also lets the events of a page load that the click began reach us first.
            if world.frame in window.navigating or window.worlds.get(world.frame) is not world:
                return True
            return bool(await window.call(world, "landed", timeout_s=self._timeout_s))
        except TimeoutError:
            raise SurfaceError(f"The page did not respond within {self._timeout_s:g} s.") from None
        except Navigated:
            return True
        except BrowserGone:
            if window is self._windows.first:
                raise
            return True

    async def next_click_is_plain(self, href: str) -> bool | None:
        try:
            return bool(await self._call(await self._window.top(self._timeout_s), "nextClickIsPlain", href))
        except SurfaceError:
            return None

    async def _unguarded(self, aimed: Report) -> Point:
        point = await self._in_tab(aimed)
        await self._call_all("unguard")
        return point

    async def highlight(self, node_ids: Sequence[int]) -> None:
        await self._call_all("spotlight", {"nodes": list(node_ids), "reveal": True})

    async def hover(self, aimed: Report) -> None:
        with self._translated():
            await self.page.mouse.move(*await self._unguarded(aimed))

    async def drag(self, source: Report, destination: Callable[[], Awaitable[Report]]) -> None:
        # Playwright's mouse also carries the browser's own drag and drop.
        mouse = self.page.mouse
        with self._translated():
            x, y = await self._unguarded(source)
            await mouse.move(x, y)
            await mouse.down()
            try:
                await mouse.move(x + 6, y + 6, steps=2)
                await mouse.move(*await self._unguarded(await destination()), steps=4)
            finally:
                await mouse.up()
        await self._call_top("flush")

    async def press(self, *keys: str) -> None:
        window = self._window
        try:
            with self._translated():
                for key in keys:
                    await window.page.keyboard.press(key)
        except BrowserGone:
            if window is self._windows.first:
                raise
        await self._call_top("flush")

    async def type_keys(self, text: str) -> None:
        with self._translated():
            await self.page.keyboard.type(text)

    async def insert(self, text: str) -> None:
        with self._translated():
            await self.page.keyboard.insert_text(text)

    async def upload(self, node_id: int, paths: Sequence[str]) -> None:
        window = self._window
        world = self._world_of(node_id) or await window.top(self._timeout_s)
        element = await window.evaluate(world, f"showonce.element({node_id})", self._timeout_s)
        if "objectId" not in element:
            raise SurfaceError("The upload field has left the page.")
        with self._translated():
            await world.session.send(
                "DOM.setFileInputFiles", {"files": paths, "objectId": element["objectId"]}
            )

    async def _sweep(self, window: Window) -> None:
        if window.loads - window.swept_at >= _LOADS_A_SWEEP:
            window.swept_at = window.loads
            self._sweeps += 1
            # A page that has hung or gone is for the next step to report.
            with suppress(TimeoutError, Error):
                async with asyncio.timeout(self._timeout_s):
                    await window.page.request_gc()
                    if self.unobserved and self._sweeps % _SWEEPS_A_CACHE == 0:
                        await window.session.send("Network.clearBrowserCache")

    async def renew_if_worn(self) -> bool:
        windows, old = self._windows, self._windows.first
        await self._sweep(old)
        if not self.unobserved or windows.traffic.count < _REQUESTS_A_TAB or windows.open != [old]:
            return False
        windows.traffic.count = 0
        _, opened = await self._call_top("openTwin")
        if not (opened and await self._signal.until(lambda: windows.open[1:], self._timeout_s)):
            return False
        self._current = windows.first = windows.open[1]
        windows.first.depth = 0
        with self._translated():
            await old.page.close()
        return True

    async def tab_storage(self) -> dict[str, str]:
        storage: dict[str, str] = (await self._call_top("tabStorage"))[1]
        return storage

    @asynccontextmanager
    async def beside(self, storage: Mapping[str, str]) -> AsyncIterator["LiveSurface"]:
        with self._translated():
            page = await self.page.context.new_page()
            if storage:
                await page.add_init_script(restoring({origin_of(self.url): storage}))
        async with self.on(page, timeout_s=self._timeout_s, frames=True, downloads=self._folder) as other:
            other.unobserved = self.unobserved
            try:
                yield other
            finally:
                for window in other._windows.open:
                    with suppress(Error):
                        await window.page.close()

    async def screenshot(self, path: Path, *, hide: Sequence[str]) -> bool:
        """Picture the current tab without its password fields and these texts. False if it cannot be."""
        try:
            await self._call_all("hideSecrets", list(hide))
            await self.page.screenshot(path=path, full_page=True, timeout=self._timeout_s * 1000)
            await self._call_all("showSecrets")
        except (Error, SurfaceError, OSError):
            return False
        return True
