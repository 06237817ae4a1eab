"""Whose turn it is, and handing it back and forth."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Literal

from showonce.api.guided.hands import Hands, watching
from showonce.program.model import Program

if TYPE_CHECKING:
    from playwright.async_api import Page

Awaited = Literal["step", "request", "trouble", "question", "end"]
Reply = Literal["go", "start_over", "reject", "park", "leave", "saved"]
"""`saved` is nobody's choice: the person seems to have saved the row in the page."""


class Turns:
    def __init__(self, page: "Page", on_change: Callable[[], None]) -> None:
        self.awaited: Awaited | None = None
        """What the person is to see to. None while it is showonce's turn."""
        self.number = 0
        """Counts the person's turns, so that a reply to an earlier one can be told."""
        self.paused = False
        self.leaving = False
        self.left_the_page = False
        """In their last turn, the person went to another page."""
        self._page = page
        self._on_change = on_change
        self._reply: Reply = "go"
        self._woken = asyncio.Event()

    def reply(self, reply: Reply) -> None:
        if self.awaited:
            self._reply, self.awaited = reply, None
            self._woken.set()

    def pause(self) -> None:
        self.paused = True
        if not self.awaited:
            self._woken.set()

    def leave(self) -> None:
        """This wait and every later one end with `leave`."""
        self.leaving = True
        self.reply("leave")
        self._woken.set()

    async def linger(self, seconds: float, program: Program, *, guarded: bool) -> bool:
        """Give the person time to see what comes, and to pause. True if they may have saved the row."""
        self._woken.clear()
        hands = Hands(program, self._woken.set)
        if not (self.paused or self.leaving):
            async with watching(self._page, hands) if guarded else nullcontext():
                self._on_change()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), seconds)
        return hands.may_have_saved

    async def wait(self, awaited: Awaited, program: Program, *, guarded: bool = True) -> Reply:
        """The person's turn. If the page holds a row that is not sent yet, it is `guarded`."""
        if self.leaving:
            return "leave"
        hands = Hands(program, lambda: self.reply("saved"))
        async with watching(self._page, hands) if guarded else nullcontext():
            if not (self.leaving or hands.may_have_saved):
                self._woken.clear()
                self.awaited, self.number = awaited, self.number + 1
                self._on_change()
                await self._woken.wait()
        self.left_the_page = hands.left_the_page
        self._on_change()
        return "saved" if hands.may_have_saved else "leave" if self.leaving else self._reply
