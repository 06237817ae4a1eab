"""Showing a run while it goes, and when it is over."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import quote

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from showonce.cli import terminal
from showonce.cli.terminal import count, printable, say
from showonce.errors import Ask
from showonce.runner.results import Result
from showonce.runner.settings import Observer

_STATES = {
    "done": "done",
    "earlier": "done earlier",
    "failed": "failed",
    "parked": "parked",
    "uncertain": "uncertain",
    "skipped": "skipped",
    "pending": "not sent",
    "running": "with another run",
    "committing": "being sent by another run",
}
_MOST_PROBLEMS = 10


class TerminalObserver(Observer):
    ask: Ask = staticmethod(terminal.ask)

    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = (
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("rows,"),
            TimeRemainingColumn(),
            TextColumn("left {task.description}"),
        )
        self._bar = Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4
        )
        self._task = self._bar.add_task("", total=None)
        self._records = 0
        if terminal.someone_is_there():
            self.ask_secret = terminal.ask_secret
            self.wait_for_person = self._wait_for_person

    def _wait_for_person(self, request: str) -> None:
        self._bar.stop()
        terminal.wait_for_person(request)
        self._bar.start()

    def _interrupted(self, task: asyncio.Task[object], loop: asyncio.AbstractEventLoop) -> None:
        if self.stopping:
            loop.call_soon_threadsafe(task.cancel)
        self.stopping = True
        self._bar.update(self._task, description="(stopping after this row; Ctrl-C again to stop at once)")

    def started(self, *, to_do: int, earlier: int) -> None:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task is not None
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self._interrupted(task, loop))
        self._bar.reset(self._task, total=to_do)
        self._bar.start()

    def row_ended(self, line: int, state: str, note: str) -> None:
        self._bar.advance(self._task)
        if state in ("failed", "parked", "uncertain") and not self._bar.disable:
            self._bar.console.print(
                printable(f"Row {line} {state}: {note}"), markup=False, highlight=False, style="dim"
            )

    def record_read(self) -> None:
        self._records += 1
        if self._records % 10 == 0 and not self.stopping:
            self._bar.update(self._task, description=f"({self._records:,} records read)")

    @contextmanager
    def showing(self) -> Iterator["TerminalObserver"]:
        try:
            yield self
        finally:
            if not self._bar.disable:
                self._bar.stop()


def summarise(result: Result, *, program: Path, has_rows: bool, dry_run: bool, seconds: float) -> None:
    counts = result.counts
    for problem in result.problems[:_MOST_PROBLEMS]:
        say(problem)
    troubled = counts["failed"] + counts["parked"] + counts["uncertain"]
    if troubled > _MOST_PROBLEMS:
        say(f"… and {troubled - _MOST_PROBLEMS:,} more.")
    if result.stopped and not any(result.stopped in problem for problem in result.problems[:_MOST_PROBLEMS]):
        say(result.stopped)
    states = ", ".join(f"{counts[state]:,} {words}" for state, words in _STATES.items() if counts[state])
    read = (
        f" {count(result.picked, 'record')} read." if result.picked or (not has_rows and result.file) else ""
    )
    head = (
        f"{count(counts.total(), 'row')}: {states}" if has_rows else "Done" if result.ok else "Not finished"
    )
    say(f"{'Dry run, nothing was sent. ' * dry_run}{head} ({seconds:.1f} s).{read}")
    if result.file:
        say(
            f"Results: {result.file}"
            + " (the earlier file was left as it was)" * result.file.stem.endswith(".partial")
        )
    if troubled and not dry_run and (has_rows or counts["uncertain"]):
        say(f"Settle them with: showonce review {quote(str(program))}")
    elif counts["pending"] and not dry_run:
        say("Run the same command again to go on.")
