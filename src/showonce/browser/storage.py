"""A session's cookies and local storage, so that a later session can go on with it."""

from typing import Any

from playwright.async_api import BrowserContext, Error

from showonce.engine.surface import BrowserGone


async def storage_of(context: BrowserContext) -> Any:
    """None if the browser has died."""
    try:
        return await context.storage_state()
    except Error:
        return None


async def restore_storage(context: BrowserContext, storage: Any) -> None:
    try:
        await context.set_storage_state(storage)
    except Error as error:
        raise BrowserGone(error.message.splitlines()[0]) from None
