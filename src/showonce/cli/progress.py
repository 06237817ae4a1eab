"""Showing a run while it goes."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from showonce.cli import terminal
from showonce.cli.doubts import ask_about
from showonce.cli.interrupts import on_interrupt
from showonce.engine.requests.talk import Doubt
from showonce.errors import Ask
from showonce.program.requests import Answer
from showonce.runner.settings import Observer


class TerminalObserver(Observer):
    ask: Ask = staticmethod(terminal.ask)

    def __init__(self) -> None:
        self._bar = None
        if sys.stderr and sys.stderr.isatty():
            from showonce.cli.bar import Bar

            self._bar = Bar()
        if terminal.someone_is_there():
            self.ask_secret = terminal.ask_secret
            self.wait_for_person = self._wait_for_person
            self.ask_request = self._ask_request

    def _show(self, shown: bool) -> None:
        if self._bar:
            self._bar.show(shown)

    async def _wait_for_person(self, request: str) -> bool:
        self._show(False)
        try:
            return await terminal.wait_for_person(request, give_up=lambda: self.stopping)
        finally:
            self._show(True)

    async def _ask_request(self, line: int, doubt: Doubt) -> Answer | None:
        self._show(False)
        try:
            terminal.say(f"Row {line} has a request without a sure match.", err=True)
            return await ask_about(
                doubt,
                lambda text: terminal.say(text, err=True),
                lambda prompt: terminal.read_line(prompt, give_up=lambda: self.stopping),
            )
        finally:
            self._show(True)

    def _interrupted(self, loop: asyncio.AbstractEventLoop) -> None:
        if self.stopping and not loop.is_closed():
            loop.call_soon_threadsafe(self.stop_at_once)
        self.stopping = True
        if self._bar:
            self._bar.figures.remark = "stopping (Ctrl-C again: at once)"

    def started(self, *, to_do: int, earlier: int) -> None:
        loop = asyncio.get_running_loop()
        on_interrupt(lambda: self._interrupted(loop))
        if self._bar:
            self._bar.expect(to_do)
        self._show(to_do > 0)

    def row_ended(self, line: int, state: str, note: str) -> None:
        if self._bar:
            self._bar.row_ended(line, state, note)

    def told(self, line: str) -> None:
        self._bar.say_above(line) if self._bar else terminal.say(line, err=True)

    def record_read(self) -> None:
        if self._bar:
            self._bar.figures.records += 1

    @contextmanager
    def showing(self) -> Iterator["TerminalObserver"]:
        try:
            yield self
        finally:
            self._show(False)
