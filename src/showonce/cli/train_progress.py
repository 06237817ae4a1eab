"""Showing a long job: a bar at a terminal, and a line now and then in a log."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from rich.progress import BarColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar

from showonce.cli.bar import error_console
from showonce.cli.interrupts import NOT_ALL_DONE
from showonce.cli.terminal import printable, say
from showonce.train.settings import Progress

_LINE_EVERY_S = 10.0


def tell(line: str) -> None:
    say(line, err=True)


@contextmanager
def showing() -> Iterator[Progress]:
    """Shows, for instance, "120/500 steps, loss 0.412", whose last part is the remark."""
    console = error_console()
    words = TextColumn("{task.description}", markup=False)
    bar = Bar(BarColumn(bar_width=24), words, TimeRemainingColumn(), console=console, transient=True)
    task = bar.add_task("", total=None)
    next_line_at = 0.0

    def progress(done: int, total: int, remark: str) -> None:
        nonlocal next_line_at
        text = printable(f"{done:,}/{total:,} {remark}")
        if console.is_interactive:
            if total != bar.tasks[0].total:
                bar.reset(task, total=total, completed=done)
            bar.update(task, completed=done, description=text)
            bar.start()
        elif monotonic() >= next_line_at or done == total:
            tell(text)
            next_line_at = monotonic() + _LINE_EVERY_S

    try:
        yield progress
    finally:
        if console.is_interactive:
            bar.stop()


@contextmanager
def resumable() -> Iterator[dict[str, Any]]:
    """The listeners of a job that may be stopped at any moment."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with showing() as progress:
            yield {"progress": progress, "tell": tell}
    except KeyboardInterrupt:
        tell("Stopped. Run the same command again to resume.")
        raise SystemExit(NOT_ALL_DONE) from None
    finally:
        signal.signal(signal.SIGTERM, earlier)
