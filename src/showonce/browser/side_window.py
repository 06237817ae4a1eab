"""A window of our own beside a page."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from playwright.async_api import Error, Page

from showonce.browser.launch import close_quietly
from showonce.errors import BadInput

_WIDTH = 420
# Wider than this, the panel would be far from the form that the eye is on.
_WIDEST_PAGE = 1500


async def _place(page: Page, **bounds: int) -> None:
    # Some desktops place windows themselves, and refuse.
    with suppress(Error):
        session = await page.context.new_cdp_session(page)
        window = await session.send("Browser.getWindowForTarget")
        await session.send("Browser.setWindowBounds", {"windowId": window["windowId"], "bounds": bounds})
        await session.detach()


class SideWindow:
    """Its document defines `show(state)`, and calls `send(message)`."""

    def __init__(self, page: Page, html: str) -> None:
        self._page = page
        self._html = html
        self._state: object = None

    async def show(self, state: object) -> None:
        """Does nothing once the window is closed."""
        self._state = state
        with suppress(Error):
            await self._page.evaluate("json => show(JSON.parse(json))", json.dumps(state))

    async def draw(self, *_: object) -> None:
        """Put the document in place. It has no address, so a reload leaves the window blank."""
        with suppress(Error):
            if not await self._page.title():
                await self._page.set_content(self._html)
                if self._state is not None:
                    await self.show(self._state)


@asynccontextmanager
async def side_window(
    beside: Page, html: str, *, on_message: Callable[[Any], None], on_close: Callable[[], None]
) -> AsyncIterator[SideWindow]:
    """`on_close` is called when the person closes this window or the page's.

    The window has a browser context of its own and no address, so no page can name, read or message it.
    """
    browser = beside.context.browser
    assert browser is not None
    try:
        context = await browser.new_context(no_viewport=True, offline=True)
        opener = await context.new_page()
        # Only a pop-up has no tabs and can be this narrow.
        async with opener.expect_popup() as opening:
            await opener.evaluate("() => void open('', '', 'popup')")
        page = await opening.value
        await opener.close()
        await page.expose_function("send", on_message)
        left, top, width, height = await page.evaluate(
            "[screen.availLeft, screen.availTop, screen.availWidth, screen.availHeight]"
        )
    except Error:
        raise BadInput("The browser was closed before teaching began. Start again.") from None
    page_width = min(width - _WIDTH, _WIDEST_PAGE)
    await _place(beside, left=left, top=top, width=page_width, height=height)
    await _place(page, left=left + page_width, top=top, width=_WIDTH, height=height)
    window = SideWindow(page, html)
    await window.draw()
    page.on("load", window.draw)
    for one in (page, beside):
        one.on("close", lambda _: on_close())
        one.on("crash", lambda _: on_close())
        if one.is_closed():
            on_close()
    with suppress(Error):
        await beside.bring_to_front()
    try:
        yield window
    finally:
        await close_quietly(context)
