"""Sign-ins that a person made by hand, kept in files that only they can read."""

import asyncio
import json
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs
from playwright.async_api import Browser, BrowserContext, Error

from showonce.browser.launch import browsers, open_address
from showonce.errors import BadInput

FORMAT = 1


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def login_path(url: str) -> Path:
    folder = Path(os.environ.get("SHOWONCE_HOME") or platformdirs.user_data_dir("showonce", appauthor=False))
    return folder / "logins" / (re.sub(r"[^\w.-]+", "_", _origin(url)) + ".json")


async def keep_login(context: BrowserContext, url: str) -> Path:
    """Cookies, local storage, IndexedDB, and the session storage of the open tabs."""
    sessions = {}
    for page in context.pages:
        with suppress(Error):
            sessions[_origin(page.url)] = await page.evaluate("({...sessionStorage})")
    content = {"format": FORMAT, "state": await context.storage_state(indexed_db=True), "sessions": sessions}
    path = login_path(url)
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    # A temporary file is made readable by its owner alone.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        json.dump(content, file)
    Path(file.name).replace(path)
    return path


def _kept(login: str) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(login_path(login).read_bytes())
    except (ValueError, OSError):
        content = {}
    if content.get("format") != FORMAT:
        raise BadInput(f"The kept sign-in cannot be read. Make it again with: showonce login {login}")
    return content


async def adopt_login(context: BrowserContext, login: str) -> None:
    """Replace a session's sign-in with the one that is kept for the address."""
    content = _kept(login)
    await context.set_storage_state(content["state"])
    if any(content["sessions"].values()):
        restore = (Path(__file__).parent / "scripts" / "session.js").read_text(encoding="utf-8")
        await context.add_init_script(
            f"({restore})({json.dumps(content['sessions'])}, {json.dumps(secrets.token_hex(4))})"
        )


async def new_context(browser: Browser, *, login: str | None, **options: Any) -> BrowserContext:
    """A session of its own, with the sign-in that is kept for that address if there is one."""
    context = await browser.new_context(**options)
    if login is not None and login_path(login).exists():
        await adopt_login(context, login)
    return context


async def sign_in_window(url: str, wait: Callable[[], None]) -> Path:
    """Open a window at the address, and keep the sign-in that it has when `wait` returns."""
    async with browsers(headless=False) as source:
        context = await (await source.get()).new_context(no_viewport=True)
        page = await context.new_page()
        page.on("dialog", lambda dialog: None)
        await open_address(page, url)
        await asyncio.to_thread(wait)
        if not context.pages:
            raise BadInput(
                "The window was closed, and the sign-in with it. Leave it open until showonce has kept the sign-in."
            )
        return await keep_login(context, url)
