"""Sign-ins that a person made by hand, kept in files that only they can read."""

import asyncio
import json
import os
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
from playwright.async_api import Browser, BrowserContext, Error, Page

from showonce.browser.launch import Browsers, browsers, open_address
from showonce.browser.storage import origin_of, restoring
from showonce.documents.atomic import write_atomically
from showonce.engine.surface import BrowserGone
from showonce.errors import BadInput

FORMAT = 1
Login = dict[str, Any]
"""All that keeps a session signed in."""
# Session storage goes with its tab, so it is read while the tab is open.
_LOOK_AT_TABS_S = 0.25


def login_path(url: str) -> Path:
    folder = Path(os.environ.get("SHOWONCE_HOME") or platformdirs.user_data_dir("showonce", appauthor=False))
    return folder / "logins" / (re.sub(r"[^\w.-]+", "_", origin_of(url)) + ".json")


async def _session_storage(context: BrowserContext) -> dict[str, Any]:
    sessions = {}
    for page in context.pages:
        with suppress(Error):
            sessions[origin_of(page.url)] = await page.evaluate("({...sessionStorage})")
    return sessions


async def _login_of(context: BrowserContext, closed: Mapping[str, Any] | None = None) -> Login:
    """Cookies, local storage, IndexedDB, and the session storage of the open and the `closed` tabs."""
    sessions = {**(closed or {}), **await _session_storage(context)}
    return {"format": FORMAT, "state": await context.storage_state(indexed_db=True), "sessions": sessions}


async def login_of(context: BrowserContext) -> Login | None:
    """None if it cannot be read, as when the browser has died."""
    try:
        return await _login_of(context)
    except Error:
        return None


async def keep_login(context: BrowserContext, url: str, *, closed: Mapping[str, Any] | None = None) -> Path:
    content = await _login_of(context, closed)
    path = login_path(url)
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    write_atomically(path, json.dumps(content).encode())
    return path


async def refresh_login(context: BrowserContext, url: str) -> None:
    """If this fails, the older sign-in is still there."""
    with suppress(Error, OSError):
        await keep_login(context, url)


def _kept(login: str) -> Login:
    try:
        content: dict[str, Any] = json.loads(login_path(login).read_bytes())
    except (ValueError, OSError):
        content = {}
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise BadInput(f"The kept sign-in cannot be read. Make it again with: showonce login {login}")
    return content


async def adopt_login(context: BrowserContext, login: str) -> None:
    """Replace a session's sign-in with the one that is kept for the address."""
    await _adopt(context, _kept(login))


async def borrow_login(context: BrowserContext, content: Login) -> None:
    """Replace a session's sign-in with another session's. If that fails, it can still make its own."""
    with suppress(Error):
        await _adopt(context, content)


async def _adopt(context: BrowserContext, content: Login) -> None:
    await context.set_storage_state(content["state"])
    if any(content["sessions"].values()):
        await context.add_init_script(restoring(content["sessions"]))


async def _adopt_if_kept(context: BrowserContext, login: str | None) -> None:
    if login is not None and login_path(login).exists():
        await adopt_login(context, login)


async def new_context(browser: Browser, *, login: str | None, **options: Any) -> BrowserContext:
    """A session of its own, with the sign-in that is kept for that address if there is one."""
    context = await browser.new_context(**options)
    await _adopt_if_kept(context, login)
    return context


async def new_page(source: Browsers, *, login: str | None) -> Page:
    try:
        page = await source.blank_page()
        await _adopt_if_kept(page.context, login)
        return page
    except Error as error:
        raise BrowserGone(error.message.splitlines()[0]) from None


async def sign_in_window(url: str, wait: Callable[[], Awaitable[bool]]) -> Path:
    """Open a window at the address, and keep its sign-in once it is closed or `wait` says so."""
    async with browsers(headless=False) as source:
        context = await (await source.get()).new_context(no_viewport=True)
        page = await context.new_page()
        # Without a listener, Playwright would dismiss the person's dialogs.
        page.on("dialog", lambda dialog: None)
        await open_address(page, url)
        person = asyncio.ensure_future(wait())
        sessions: dict[str, Any] = {}
        try:
            while context.pages and not person.done():
                sessions |= await _session_storage(context)
                await asyncio.wait([person], timeout=_LOOK_AT_TABS_S)
            if person.done() and not person.result():
                raise BadInput("Stopped, and no sign-in was kept.")
            return await keep_login(context, url, closed=sessions)
        except Error:
            raise BadInput(
                "The browser was quit, and the sign-in with it. Try again, and leave its window open."
            ) from None
        finally:
            person.cancel()
