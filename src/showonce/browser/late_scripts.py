"""Scripts that a page fetches after it has loaded, and so may still be setting it up."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from playwright import async_api as playwright

from showonce.browser.listening import Listener
from showonce.page.request import same_site

# The page may look for such a script on a timer.
_TAKES_EFFECT_S = 0.25
_LONGEST_WAIT_S = 2.0
_POLL_S = 0.01


class LateScripts:
    def __init__(self, ours: Callable[[playwright.Page], bool]) -> None:
        self._ours = ours
        self._is_loading = False
        self._due: dict[playwright.Request, float] = {}
        """Each script, with the time by which it has had its effect, or is given up."""

    def page_begins(self, page: playwright.Page) -> None:
        def loaded(_: playwright.Page) -> None:
            self._is_loading = False

        self._is_loading = True
        self._due.clear()
        page.once("load", Listener(loaded))

    def started(self, sent: playwright.Request) -> None:
        self._due[sent] = time.monotonic() + _LONGEST_WAIT_S

    def answered(self, sent: playwright.Request) -> None:
        if self._is_loading:
            self._due.pop(sent, None)

    def ended(self, sent: playwright.Request) -> None:
        if sent in self._due:
            self._due[sent] = min(self._due[sent], time.monotonic() + _TAKES_EFFECT_S)

    def _is_the_sites_own(self, sent: playwright.Request) -> bool:
        # A worker's script has no frame.
        with suppress(playwright.Error):
            return self._ours(page := sent.frame.page) and same_site(sent.url, page.url)
        return False

    def are_at_work(self) -> bool:
        now = time.monotonic()
        self._due = {
            sent: due for sent, due in self._due.items() if due > now and self._is_the_sites_own(sent)
        }
        return bool(self._due)

    async def wait(self) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT_S
        while self.are_at_work() and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_S)
