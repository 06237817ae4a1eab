"""One thing that the panel is busy with, such as a demonstration or a run."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Json = dict[str, Any]
Show = Callable[[Json], Awaitable[None]]


def turn(text: str, *, yours: bool = True) -> Json:
    return {"yours": yours, "text": text}


class Scene:
    name: str
    """That of its part of the window."""

    def __init__(self) -> None:
        self.commands: dict[str, Callable[..., Awaitable[None] | None]] = {}
        """What the window may ask for. Each may raise `BadInput`, which the person then reads."""
        self.stale = asyncio.Event()
        self.over = asyncio.Event()
        self.notice = ""
        self.error = ""

    def secrets(self) -> set[str]:
        """What has been typed into password fields."""
        return set()

    def state(self) -> Json:
        raise NotImplementedError

    async def refresh(self, show: Show) -> None:
        await show(self.state())

    async def wait_for_news(self) -> None:
        await self.stale.wait()
        self.stale.clear()

    async def work(self) -> None:
        """The scene lasts as long as this does. It is never cancelled, but must end after `stop`."""
        await self.over.wait()

    def stop(self) -> None:
        self.over.set()
