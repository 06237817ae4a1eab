"""The progress bar, for a terminal."""

import os
import sys
from collections import Counter

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, SpinnerColumn, Task
from rich.text import Text

from showonce.cli import terminal
from showonce.runner.store.entry import TROUBLES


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


def error_console() -> Console:
    """Left to itself, Rich keeps dim text under NO_COLOR, and animates a log under FORCE_COLOR."""
    return Console(
        stderr=True,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        force_terminal=None if sys.stderr and sys.stderr.isatty() else False,
    )


class Bar:
    def __init__(self) -> None:
        self._console = error_console()
        self.figures = _Figures()
        self._progress = Progress(
            SpinnerColumn("line" if self._console.options.ascii_only else "dots"),
            BarColumn(bar_width=24),
            self.figures,
            console=self._console,
            transient=True,
            refresh_per_second=4,
        )
        self._task = self._progress.add_task("", total=None)

    def show(self, shown: bool) -> None:
        if self._console.is_interactive:
            self._progress.start() if shown else self._progress.stop()

    def expect(self, rows: int) -> None:
        # One row, such as a scrape, has no share that is done.
        self._progress.update(self._task, total=rows if rows > 1 else None)

    def row_ended(self, line: int, state: str, note: str) -> None:
        self._progress.advance(self._task)
        self.figures.ended[state] += 1
        # The summary has the whole of it. This is to let the person stop a run that is going wrong.
        if state in TROUBLES and self._console.is_interactive:
            said = Text(terminal.printable(f"Row {line} {state}: {note}"), style="dim")
            self._console.print(said, no_wrap=True, overflow="ellipsis")

    def say_above(self, line: str) -> None:
        self._console.print(Text(terminal.printable(line)), soft_wrap=True)
