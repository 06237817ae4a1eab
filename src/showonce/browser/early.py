"""Starting the browser while Python still imports and plans. Each takes about as long as the other."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

from playwright.async_api import Error

from showonce.browser.launch import STARTED_EARLY, Browsers, browsers
from showonce.errors import BadInput


async def _start(stack: AsyncExitStack) -> Browsers:
    source = await stack.enter_async_context(browsers(headless=True))
    # Whoever turns out to need a browser tries again, and reports it.
    with suppress(BadInput, Error):
        source.blank = await source.blank_page()
    return source


@contextmanager
def early_browser(runner: asyncio.Runner) -> Iterator[None]:
    """The first `browsers(headless=True)` in this runner gets it. It starts whenever the runner runs."""
    stack = AsyncExitStack()

    async def begin() -> Awaitable[Browsers]:
        starting = asyncio.create_task(_start(stack))
        STARTED_EARLY.set([starting])
        return starting

    async def end() -> None:
        await asyncio.gather(starting, return_exceptions=True)
        await stack.aclose()

    starting = runner.run(begin())
    try:
        yield
    finally:
        runner.run(end())
