"""The browser sessions that workers use: one each, so that no two share a form or a basket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.browser.launch import Browsers, browsers, close_quietly
from showonce.browser.live import LiveSurface
from showonce.browser.logins import adopt_login, keep_login, login_path, new_context, sign_in_window
from showonce.errors import BadInput
from showonce.program import steps as s
from showonce.program.model import NO_TARGET, Program
from showonce.runner.settings import Observer, Settings

if TYPE_CHECKING:
    from playwright.async_api import Page


def _uses_frames(program: Program) -> bool:
    """Looking into every advert costs time, so frames are watched only for a program that may need them."""
    by_words_alone = any(
        isinstance(step, s.Aimed) and program.target_of(step) is NO_TARGET for step in program.every_step()
    )
    reads = any(isinstance(step, s.Pick) for step in program.every_step())
    return by_words_alone or reads or any(target.framed for target in program.targets.values())


class Sessions:
    def __init__(
        self,
        program: Program,
        settings: Settings,
        observer: Observer,
        *,
        page: "Page | None",
        downloads: Path,
    ) -> None:
        self._program = program
        self._settings = settings
        self._observer = observer
        self._page = page
        self._downloads = downloads
        self._stack = AsyncExitStack()
        self._browsers: Browsers | None = None
        self._one_at_a_time = asyncio.Lock()
        self._renewals = 0

    async def close(self) -> None:
        await self._stack.aclose()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[LiveSurface]:
        page = self._page
        if page is None:
            async with self._one_at_a_time:
                self._browsers = self._browsers or await self._stack.enter_async_context(
                    browsers(headless=not self._settings.watch)
                )
                browser = await self._browsers.get()
            page = await (await new_context(browser, login=self._program.start)).new_page()
        try:
            frames = _uses_frames(self._program)
            async with LiveSurface.on(
                page, timeout_s=self._settings.timeout_s, frames=frames, downloads=self._downloads
            ) as surface:
                yield surface
        finally:
            if self._page is None:
                await close_quietly(page.context)

    async def keep_sign_in(self, surface: LiveSurface) -> None:
        """Sites replace their cookies as they are used, and the next run needs the newest."""
        login = self._program.login
        if login and self._page is None and login_path(login).exists() and not surface.gone:
            await keep_login(surface.page.context, login)

    async def sign_in_by_hand(self, surface: LiveSurface) -> bool:
        """Have the person sign in, once for all the workers that are waiting."""
        login, wait = self._program.login, self._observer.wait_for_person
        if login is None or wait is None or self._page is not None:
            return False
        renewals = self._renewals
        async with self._one_at_a_time:
            if renewals == self._renewals:
                try:
                    await sign_in_window(
                        login, lambda: wait("The sign-in has run out. Sign in again in the new window.")
                    )
                except BadInput:
                    return False
                self._renewals += 1
        await adopt_login(surface.page.context, login)
        return True
