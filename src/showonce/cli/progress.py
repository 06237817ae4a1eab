"""Showing a run while it goes."""

import asyncio
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, SpinnerColumn, Task
from rich.text import Text

from showonce.cli import terminal
from showonce.cli.doubts import ask_about
from showonce.cli.interrupts import on_interrupt
from showonce.cli.terminal import printable
from showonce.engine.requests.talk import Doubt
from showonce.errors import Ask
from showonce.program.requests import Answer
from showonce.runner.results import TROUBLES
from showonce.runner.settings import Observer


class _Figures(ProgressColumn):
    """Such as "120/500 rows, 2 failed, 0:45 left"."""

    def __init__(self) -> None:
        super().__init__()
        self.ended: Counter[str] = Counter()
        self.records = 0
        self.remark = ""

    def render(self, task: Task) -> Text:
        parts = [f"{task.completed:,.0f}/{task.total:,.0f} rows"] if task.total else []
        parts += [f"{self.ended[state]:,} {state}" for state in TROUBLES if self.ended[state]]
        if self.records:
            parts.append(f"{terminal.count(self.records, 'record')} read")
        if task.time_remaining and not self.remark:
            minutes, seconds = divmod(int(task.time_remaining), 60)
            parts.append(f"{minutes}:{seconds:02} left")
        return Text(", ".join(filter(None, [*parts, self.remark])), no_wrap=True, overflow="ellipsis")


class TerminalObserver(Observer):
    ask: Ask = staticmethod(terminal.ask)

    def __init__(self) -> None:
        # Left to itself, Rich keeps dim text under NO_COLOR, and animates a log under FORCE_COLOR.
        self._console = Console(
            stderr=True,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            force_terminal=None if sys.stderr and sys.stderr.isatty() else False,
        )
        self._figures = _Figures()
        self._bar = Progress(
            SpinnerColumn("line" if self._console.options.ascii_only else "dots"),
            BarColumn(bar_width=24),
            self._figures,
            console=self._console,
            transient=True,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("", total=None)
        if terminal.someone_is_there():
            self.ask_secret = terminal.ask_secret
            self.wait_for_person = self._wait_for_person
            self.ask_request = self._ask_request

    def _show(self, shown: bool) -> None:
        if self._console.is_interactive:
            self._bar.start() if shown else self._bar.stop()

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
        self._figures.remark = "stopping (Ctrl-C again: at once)"

    def started(self, *, to_do: int, earlier: int) -> None:
        loop = asyncio.get_running_loop()
        on_interrupt(lambda: self._interrupted(loop))
        # One row, such as a scrape, has no share that is done.
        self._bar.update(self._task, total=to_do if to_do > 1 else None)
        self._show(to_do > 0)

    def row_ended(self, line: int, state: str, note: str) -> None:
        self._bar.advance(self._task)
        self._figures.ended[state] += 1
        # The summary has the whole of it. This is to let the person stop a run that is going wrong.
        if state in TROUBLES and self._console.is_interactive:
            said = Text(printable(f"Row {line} {state}: {note}"), style="dim")
            self._console.print(said, no_wrap=True, overflow="ellipsis")

    def told(self, line: str) -> None:
        self._console.print(Text(printable(line)), soft_wrap=True)

    def record_read(self) -> None:
        self._figures.records += 1

    @contextmanager
    def showing(self) -> Iterator["TerminalObserver"]:
        try:
            yield self
        finally:
            self._show(False)
