"""The browser sessions that workers use: one each, so that no two share a form or a basket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.browser.footprint import Footprint, Watch, watching
from showonce.browser.launch import Browsers, browsers, close_quietly, is_alive
from showonce.browser.live import LiveSurface
from showonce.browser.logins import (
    Login,
    adopt_login,
    borrow_login,
    login_of,
    login_path,
    new_page,
    refresh_login,
    sign_in_window,
)
from showonce.browser.resends import Resends, guarded
from showonce.engine.outcome import asks_for_a_human
from showonce.engine.surface import BrowserGone
from showonce.errors import BadInput
from showonce.program.model import Program
from showonce.program.steps import any_commit
from showonce.runner.settings import Observer, Settings
from showonce.runner.traits import could_mix_rows, fills_a_basket, uses_frames

if TYPE_CHECKING:
    from playwright.async_api import Page

# A browser keeps six connections to a site.
_MOST_PAGES_AHEAD = 6


class Session:
    """One worker's tab, and the way to the person for it. Implements `engine.signing_in.Person`."""

    def __init__(self, sessions: "Sessions", surface: LiveSurface, resends: Resends) -> None:
        self.surface = surface
        self.resends = resends
        self._sessions = sessions
        self._renewals = sessions.renewals
        self._cut_off = False
        self.watch: Watch | None = None
        """Set while a row is watched, to learn whether the session can be shared."""

    @property
    def gone(self) -> bool:
        return self._cut_off or self.surface.gone

    async def check_alive(self) -> None:
        """Bring `gone` up to date after something has gone wrong."""
        self._cut_off = not await is_alive(self.surface.page.context)

    async def sign_in(self) -> bool:
        login = self._sessions.login
        if login is None or not await self._sessions.renew_login(login, seen=self._renewals):
            return False
        self._renewals = self._sessions.renewals
        await adopt_login(self.surface.page.context, login)
        return True

    async def answer_captcha(self) -> bool:
        sessions = self._sessions
        if not sessions.is_watched or not asks_for_a_human(await self.surface.snapshot()):
            return False
        return await sessions.ask_person(
            "The site shows a CAPTCHA. Answer it in the window, but save nothing."
        )

    async def commit_comes(self) -> None:
        await self.answer_captcha()
        if self.watch:
            await self.watch.commit_comes(self.surface.page)

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[Footprint]:
        try:
            async with watching(self.surface.page) as self.watch:
                yield self.watch.footprint
        finally:
            self.watch = None

    async def login(self) -> Login | None:
        return await login_of(self.surface.page.context)

    async def adopt(self, login: Login) -> None:
        await borrow_login(self.surface.page.context, login)

    async def keep_sign_in(self) -> None:
        """Sites replace their cookies as they are used, and the next run needs the newest."""
        if self._sessions.login and self._renewals == self._sessions.renewals:
            await refresh_login(self.surface.page.context, self._sessions.login)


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
        self.login = program.login if page is None else None
        """The address of the sign-in that these sessions take from `showonce login`."""
        self.renewals = 0
        """How often the person has signed in during this run."""
        self.is_watched = settings.watch and observer.wait_for_person is not None
        self.has_one_row = False
        """If so, the workers have no rows to share, and take the pages of its items."""
        self._program = program
        self._settings = settings
        self._observer = observer
        self._page = page
        self._downloads = downloads
        self._stack = AsyncExitStack()
        self._browsers: Browsers | None = None
        self._launching = asyncio.Lock()
        self._asking = asyncio.Lock()
        self._declined = False

    @property
    def _kept_for(self) -> str | None:
        return self._program.login or self._program.start

    @property
    def has_kept_sign_in(self) -> bool:
        return self._page is None and self._kept_for is not None and login_path(self._kept_for).exists()

    @property
    def _could_mix(self) -> bool:
        """With one kept sign-in, the site sees all workers as one session."""
        return self.has_kept_sign_in and could_mix_rows(self._program)

    @property
    def most(self) -> int:
        """How many can work at once."""
        # Rows that fill one basket for the steps after them must share one session.
        needs_one = self._program.after or fills_a_basket(self._program) or self._could_mix or self._page
        return 1 if needs_one else self._settings.workers or 1

    @property
    def _pages_ahead(self) -> int:
        """With a limit, a page that is read ahead may be one too many."""
        settings = self._settings
        if settings.watch or settings.limit or settings.cluster or (self.most > 1 and not self.has_one_row):
            return 0
        return min(self.most, _MOST_PAGES_AHEAD)

    @property
    def can_restart(self) -> bool:
        return self._page is None

    async def close(self) -> None:
        await self._stack.aclose()

    async def _new_page(self) -> "Page":
        async with self._launching:
            if self._browsers is None:
                source = browsers(headless=not self._settings.watch)
                self._browsers = await self._stack.enter_async_context(source)
            try:
                return await new_page(self._browsers, login=self._kept_for)
            except BrowserGone:
                # Playwright's driver may be what has died.
                self._browsers = None
                raise

    @asynccontextmanager
    async def open(self, *, downloads: Path | None = None) -> AsyncIterator[Session]:
        program, resends = self._program, Resends(ours=self._page is None)
        async with AsyncExitStack() as stack:
            page = self._page or await self._new_page()
            if any_commit(program.every_step()):
                await stack.enter_async_context(guarded(page, resends))
            surface = LiveSurface.on(
                page,
                timeout_s=self._settings.timeout_s,
                frames=uses_frames(program),
                downloads=downloads or self._downloads,
            )
            session = Session(self, await stack.enter_async_context(surface), resends)
            session.surface.unobserved = self._page is None and self._observer.gate is None
            session.surface.pages_ahead = self._pages_ahead if session.surface.unobserved else 0
            try:
                yield session
            finally:
                # Letting go of a tab waits for a reply that the site is holding back. Closing it does not.
                if self._page is None:
                    await close_quietly(page.context)

    async def ask_person(self, request: str) -> bool:
        wait = self._observer.wait_for_person
        async with self._asking:
            return wait is not None and await wait(request)

    async def renew_login(self, login: str, *, seen: int) -> bool:
        """Have the person sign in, once for all the workers whose sign-in is the `seen` one."""
        wait = self._observer.wait_for_person
        async with self._asking:
            if wait is not None and seen == self.renewals and not self._declined:
                request = "The sign-in has run out. Sign in again in the new window."
                try:
                    await sign_in_window(login, lambda: wait(request))
                    self.renewals += 1
                except BadInput:
                    self._declined = True
            return seen != self.renewals
