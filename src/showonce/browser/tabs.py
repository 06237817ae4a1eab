"""A job's tabs: turning to them, loading pages, waiting, and the dialogs and files that they bring."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from playwright.async_api import Dialog, Download, Error, Page

from showonce.browser.downloads import keep_download, keep_inline_pdf
from showonce.browser.source import ACTING, script
from showonce.browser.window import Navigated, Window, World
from showonce.browser.windows import Windows
from showonce.engine.surface import Answerer, BrowserGone, SocketState, SurfaceError, Unreachable
from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot

# A page script may itself wait this long for the load event; see `glance.js`.
_SCRIPT_PATIENCE_S = 4
# Pages that redirect by script replace the document several times in a row.
_MOST_REPLACEMENTS = 10
# Looking again at every change would keep an animated page busy.
_GATHER_CHANGES_S = 0.01
# A page that polls must not fill the memory of a long wait.
_MOST_REQUESTS = 1000


class Look(NamedTuple):
    snapshot: Snapshot
    window: Window
    at: float


class Tabs:
    """The half of a surface that goes from page to page; `LiveSurface` adds what is done on one."""

    def __init__(self, page: Page, *, timeout_s: float, frames: bool, downloads: Path) -> None:
        self.requests: list[Request] = []
        self.dialogs: list[str] = []
        self.marked = Glance()
        self.selectors: list[str] = []
        self.answerer: Answerer = lambda kind, message: kind in ("alert", "beforeunload")
        self._timeout_s = timeout_s
        self._folder = downloads
        self._downloads: list[Download] = []
        self._windows = Windows(
            page,
            source=script(*ACTING),
            world="",
            frames=frames,
            on_request=self._requested,
            on_window=self._watch,
        )
        self._current = self._windows.first
        self._signal = self._windows.signal
        self._last_look: Look | None = None
        """For as long as the browser has been asked nothing else."""

    @classmethod
    @asynccontextmanager
    async def on(cls, page: Page, *, timeout_s: float, frames: bool, downloads: Path) -> AsyncIterator[Self]:
        """Work this page, and leave it as it is afterwards."""
        surface = cls(page, timeout_s=timeout_s, frames=frames, downloads=downloads)
        with surface._translated():
            await surface._windows.attach()
        try:
            yield surface
        finally:
            page.remove_listener("dialog", surface._answer)
            page.remove_listener("download", surface._downloaded)
            await surface._windows.detach()

    def _watch(self, window: Window) -> None:
        window.page.on("dialog", self._answer)
        window.page.on("download", self._downloaded)

    def _requested(self, request: Request) -> None:
        if len(self.requests) < _MOST_REQUESTS or request.writes:
            self.requests.append(request)

    def _downloaded(self, download: Download) -> None:
        self._downloads.append(download)
        self._signal.notify()

    async def _answer(self, dialog: Dialog) -> None:
        answer = self.answerer(dialog.type, dialog.message)
        if dialog.type != "beforeunload":
            self.dialogs.append(dialog.message)
        with suppress(Error):
            if answer is False:
                await dialog.dismiss()
            else:
                await dialog.accept(answer if isinstance(answer, str) else None)
        self._signal.notify()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        self._last_look = None
        try:
            yield
        except Error as error:
            if self._windows.first.gone or "closed" in error.message:
                raise BrowserGone("The browser or its tab was closed.") from None
            raise SurfaceError(error.message.splitlines()[0]) from None

    @property
    def _window(self) -> Window:
        if self._current.page.is_closed() and self._windows.open:
            self._current = self._windows.open[-1]
        return self._current

    @property
    def page(self) -> Page:
        return self._window.page

    @property
    def gone(self) -> bool:
        return self._windows.first.gone

    @property
    def url(self) -> str:
        return self.page.url

    @property
    def loads(self) -> int:
        return self._window.loads

    @property
    def window(self) -> int:
        return self._window.depth

    @property
    def socket(self) -> SocketState:
        return self._window.sockets.state

    def forget(self) -> None:
        self.requests, self.dialogs, self._downloads = [], [], []
        self._windows.traffic.step_begins()

    def scripts_made_to_order(self) -> list[str]:
        return self._windows.traffic.scripts_made_to_order()

    def has_late_scripts(self) -> bool:
        return self._windows.traffic.late_scripts.are_at_work()

    async def wait_for_late_scripts(self) -> None:
        await self._windows.traffic.late_scripts.wait()

    def use_window(self, depth: int) -> bool:
        found = [window for window in self._windows.open if window.depth == depth]
        if found:
            self._current = found[-1]
        return bool(found) or depth == 0

    async def close_windows(self, *, newest_only: bool = False) -> None:
        others = (await self._windows.all())[1:]
        with self._translated():
            for window in others[-1:] if newest_only else others:
                await window.page.close()

    async def _navigate(self, method: str, parameters: dict[str, Any]) -> dict[str, Any]:
        window = self._window
        try:
            with self._translated():
                async with asyncio.timeout(self._timeout_s):
                    reply: dict[str, Any] = await window.session.send(method, parameters)
                    return reply
        except TimeoutError:
            raise Unreachable(f"The site did not answer within {self._timeout_s:g} s.") from None

    async def go(self, url: str, *, fresh: bool = False, referrer: str = "") -> None:
        window = self._window
        old = window.worlds.get(window.main_frame)
        self._windows.traffic.page_left()
        reply = await self._navigate("Page.navigate", {"url": url, "referrer": referrer})
        # A refusal without a body counts as a failure, but it is an answer, and may name a pause.
        is_refusal = "HTTP_RESPONSE_CODE" in reply.get("errorText", "") and await self._signal.until(
            lambda: any(one.status == 429 or one.retry_after for one in self.requests[-1:]), 0.5
        )
        if reply.get("errorText") and not (reply.get("isDownload") or is_refusal):
            raise Unreachable(f"{url} did not load ({reply['errorText']}).")
        if "loaderId" not in reply and fresh:
            await self._navigate("Page.reload", {})
        if old and not reply.get("isDownload") and ("loaderId" in reply or fresh):
            window.drop(old)

    async def back(self) -> None:
        with self._translated():
            await self.page.go_back(wait_until="commit", timeout=self._timeout_s * 1000)

    async def _call(self, world: World, function: str, argument: object = None) -> Any:
        self._last_look = None
        return await self._window.call(
            world, function, argument, timeout_s=self._timeout_s + _SCRIPT_PATIENCE_S
        )

    async def _call_top(self, function: str, argument: object = None) -> tuple[World, Any]:
        for _ in range(_MOST_REPLACEMENTS):
            window = self._window
            try:
                world = await window.top(self._timeout_s)
                return world, await self._call(world, function, argument)
            except Navigated:
                continue
            except BrowserGone:
                # A pop-up that closes itself hands over to the tab that opened it.
                if window is self._windows.first:
                    raise
                await self._signal.until(window.page.is_closed, 1)
        raise SurfaceError("The page keeps loading other pages.")

    async def _call_all(self, function: str, argument: object = None) -> list[tuple[World, Any]]:
        replies = [await self._call_top(function, argument)]
        for world in await self._window.inner_worlds():
            with suppress(SurfaceError):
                replies.append((world, await self._call(world, function, argument)))
        return replies

    async def settle(self) -> None:
        await self._windows.traffic.quiet(self._timeout_s)
        window = self._window
        if not await self._signal.until(lambda: window.gone or not window.navigating, self._timeout_s):
            window.navigating.clear()
            raise Unreachable(f"The site did not answer within {self._timeout_s:g} s.")

    async def changed(self, timeout_s: float) -> bool:
        window = self._window
        worlds = [world for frame, world in window.worlds.items() if frame == window.main_frame]
        worlds += await window.inner_worlds()

        async def in_world(world: World) -> bool:
            try:
                return bool(await self._call(world, "changed", timeout_s * 1000))
            except SurfaceError:
                return True

        async def in_browser() -> bool:
            await self._signal.wait()
            return True

        waits = [asyncio.create_task(wait) for wait in (in_browser(), *map(in_world, worlds))]
        done, _ = await asyncio.wait(waits, timeout=timeout_s + 0.05, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if not any(wait.result() for wait in done):
            return False
        await asyncio.sleep(_GATHER_CHANGES_S)
        return True

    async def download(self, name: str) -> str | None:
        inline = [request.url for request in self.requests if request.is_file]
        inline += [window.page.url for window in self._windows.open if window.page.url.startswith("blob:")]
        # A browser without a viewer announces the download just after the reply.
        if inline:
            await self._signal.until(lambda: self._downloads, 0.5)
        try:
            with self._translated():
                if self._downloads:
                    return str(await keep_download(self._downloads.pop(0), self._folder, name))
                if not inline:
                    return None
                path = await keep_inline_pdf(self._windows.first.page, inline[-1], self._folder, name)
        except OSError as error:
            raise SurfaceError(
                f"The download could not be kept in {self._folder}: {error.strerror}."
            ) from None
        if self._windows.open[-1].page.url == inline[-1]:
            await (self.close_windows(newest_only=True) if len(self._windows.open) > 1 else self.back())
        return str(path)
