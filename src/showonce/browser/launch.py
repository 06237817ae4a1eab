"""Finding and starting a browser."""

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    ExitStack,
    asynccontextmanager,
    nullcontext,
    suppress,
)
from contextvars import ContextVar
from http import HTTPStatus
from pathlib import Path
from typing import Any

import platformdirs
from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from showonce.browser.authorities import trusting
from showonce.browser.notebooks import able_to_start_processes
from showonce.browser.switches import SWITCHES
from showonce.errors import BadInput
from showonce.network import advice, proxies
from showonce.system import environment

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_ON_PATH = ("google-chrome", "google-chrome-stable", "microsoft-edge", "chromium", "chromium-browser")
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
# cron's PATH has only /usr/bin and /bin.
_OFF_PATH = ("/usr/local/bin", "/snap/bin", "/opt/homebrew/bin")


def _installed(*, headless: bool) -> Iterator[str]:
    # The headless shell loads a page in about half the time of a whole browser without a window.
    names = (*(_SHELLS if headless else ()), *_ON_PATH)
    yield from filter(None, map(shutil.which, names))
    places = [Path(folder, name) for name in names for folder in _OFF_PATH]
    for root in filter(None, ("/", os.environ.get("HOME"))):
        places += [Path(root, f"Applications/{name}.app/Contents/MacOS/{name}") for name in _ON_MACOS]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if variable in os.environ:
            places += [Path(os.environ[variable], name) for name in _ON_WINDOWS]
    yield from (str(place) for place in places if place.is_file())


def find_browser(*, headless: bool) -> str | None:
    """The browser that `SHOWONCE_BROWSER` names, else an installed one. None leaves it to Playwright."""
    named = os.environ.get("SHOWONCE_BROWSER")
    if not named:
        return next(_installed(headless=headless), None)
    found = shutil.which(named)
    if found is None:
        raise BadInput(
            f"SHOWONCE_BROWSER names {named}, which is not a program on this machine. "
            "Set it to the path of Chrome, Edge or Chromium, or unset it."
        )
    return found


def _through_proxies() -> dict[str, Any]:
    """Chromium reads the variables only on Linux without a desktop, and never the password in them."""
    found = proxies()
    if found is None:
        return {"args": SWITCHES}
    # Playwright answers the proxy's challenge. It takes one server, so our later switch has the last word.
    proxy = {"server": found.servers.get("https") or found.servers["http"], "bypass": ",".join(found.direct)}
    if found.credentials:
        proxy["username"], proxy["password"] = found.credentials
    servers = ";".join(f"{scheme}={server}" for scheme, server in found.servers.items())
    return {"proxy": proxy, "args": [*SWITCHES, f"--proxy-server={servers}"]}


async def _start(playwright: Playwright, variables: Mapping[str, str], *, headless: bool) -> Browser:
    if not headless and sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        raise BadInput("This needs a browser window, and there is no screen. Run it on a desktop.")
    path = find_browser(headless=headless)
    try:
        return await playwright.chromium.launch(
            executable_path=path,
            headless=headless,
            env={**os.environ, **variables},
            **_through_proxies(),
            # Ctrl-C must let the rows in flight finish, so the browser has to outlive it.
            handle_sigint=False,
        )
    except Error as error:
        if path is None and "Executable doesn't exist" in error.message:
            raise BadInput(
                "No Chrome, Edge or Chromium was found. Get one with:\n"
                f"  {sys.executable} -m playwright install --with-deps chromium"
            ) from None
        raise BadInput(
            f"The browser {path or ''} did not start: {error.message.splitlines()[0]}. "
            "Set SHOWONCE_BROWSER to the path of Chrome, Edge or Chromium."
        ) from None


class Browsers:
    """One browser, started on first use and again if it has died."""

    def __init__(self, playwright: Playwright, variables: Mapping[str, str], *, headless: bool) -> None:
        self._playwright = playwright
        self._variables = variables
        self.headless = headless
        self._browser: Browser | None = None
        self.blank: Page | None = None
        """One that was opened before it was asked for."""

    async def get(self) -> Browser:
        if self._browser is None or not self._browser.is_connected():
            self._browser = await _start(self._playwright, self._variables, headless=self.headless)
        return self._browser

    async def blank_page(self) -> Page:
        """A tab in a session of its own."""
        page, self.blank = self.blank, None
        if page is None or page.is_closed():
            page = await (await (await self.get()).new_context()).new_page()
        return page


STARTED_EARLY: ContextVar[list[asyncio.Task[Browsers]]] = ContextVar("STARTED_EARLY")
"""Holds the browser that `early.py` is starting, until it is taken."""


def _keeping_the_driver_compiled() -> AbstractContextManager[None]:
    """Compiling is a third of the driver's start. Node passes over a cache that is damaged or out of reach.

    The cache is code, so it is not left in the temporary folder, where another user could put theirs.
    """
    if "NODE_COMPILE_CACHE" in os.environ:
        return nullcontext()
    folder = platformdirs.user_cache_path("showonce", appauthor=False) / "driver"
    return environment(NODE_COMPILE_CACHE=str(folder))


@asynccontextmanager
async def browsers(*, headless: bool) -> AsyncIterator[Browsers]:
    if headless and (early := STARTED_EARLY.get(None)):
        # Whoever started it closes it.
        yield await asyncio.shield(early.pop())
        return
    async with AsyncExitStack() as stack:
        # The certificates are set up while Playwright's driver starts.
        with _keeping_the_driver_compiled(), ThreadPoolExecutor(1) as thread, able_to_start_processes():
            variables = thread.submit(stack.enter_context(ExitStack()).enter_context, trusting())
            playwright = await stack.enter_async_context(async_playwright())
        yield Browsers(playwright, variables.result(), headless=headless)


async def open_address(page: Page, url: str) -> None:
    try:
        reply = await page.goto(url, wait_until="domcontentloaded")
        if reply is None or reply.status != HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            return
        reason = f"error {reply.status}"
    except Error as error:
        reason = error.message.splitlines()[0].removeprefix("Page.goto: ").partition(" at ")[0]
    next_step = advice(reason) or "Check that the site is up and the address is right."
    raise BadInput(f"{url} did not load ({reason}). {next_step}")


async def is_alive(context: BrowserContext) -> bool:
    """When Playwright's driver dies, no page or browser reports that it has closed."""
    try:
        await context.cookies()
    except Error:
        return False
    return True


async def close_quietly(context: BrowserContext) -> None:
    """The browser may have died, or the person may have closed it."""
    with suppress(Error):
        await context.close()
