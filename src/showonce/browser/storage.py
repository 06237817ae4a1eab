"""What a site has stored in a session or a tab, so that another can go on with it."""

import json
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Error

from showonce.engine.surface import BrowserGone


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def restoring(sessions: Mapping[str, Mapping[str, str]]) -> str:
    """A script that gives a tab the session storage of each origin."""
    restore = (Path(__file__).parent / "scripts" / "session.js").read_text(encoding="utf-8")
    return f"({restore})({json.dumps(sessions)}, {json.dumps(secrets.token_hex(4))})"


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
