"""`showonce teach`."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Any

import click

from showonce.cli import terminal
from showonce.cli.options import FILE, sheet_options
from showonce.cli.terminal import say
from showonce.errors import BadInput

if TYPE_CHECKING:
    from showonce.api.programs import Program
    from showonce.runner.ledger import Entry

NOT_FINISHED = 1
_STOPPING = ("SIGINT", "SIGTERM", "SIGHUP")


@contextmanager
def _on_interrupt(stop: Callable[[], object]) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in _STOPPING if hasattr(signal, name)]
    before = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def _guide(out: Path, url: str | None, **options: Any) -> "Program | None":
    """The finished program. If the person breaks off, what they sent is kept, and they are told."""
    import asyncio

    import showonce
    from showonce.panel import Panel

    async with showonce.teach(url, **options) as demo:
        panel = Panel(demo, lambda program: program.save(out))
        loop = asyncio.get_running_loop()
        with _on_interrupt(lambda: loop.call_soon_threadsafe(panel.close)):
            say("Do the job once in the browser, then press Finish in the panel.")
            finished = None
            try:
                finished = await panel.guide()
            finally:
                if finished is None and (kept := demo.break_off()):
                    kept.save(out)
    if finished:
        return finished
    if kept is None:
        say("Teaching was broken off. No row was sent, and nothing is saved.")
    elif demo.base:
        say("Teaching was broken off. The program has no new steps, but knows what was sent.")
    else:
        say(f"Teaching was broken off. {out.name} has the steps so far, and knows what was sent.")
        say(f"Check it before a run: showonce explain {_shown(out)}")
    if "uncertain" in demo.rows.sent.values():
        say(f"The site had not confirmed the last row. Settle it with: showonce review {_shown(out)}")
    return None


def _shown(path: Path) -> str:
    return quote(str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path))


def teach_row(program: "Program", entry: "Entry") -> None:
    """Let the person enter one unsettled row, which extends the program and settles the row."""
    import asyncio

    assert program.path is not None
    # The file may have been extended since the review began.
    if asyncio.run(_guide(program.path, None, extend=program.path, entry=entry)):
        say(f"  {program.path.name} is extended.")


def _replaced(out: Path, *, replace: bool) -> "Program | None":
    """The program at `out`, which the person has agreed to lose. Its ledger stays."""
    import showonce

    if not replace and not (
        terminal.someone_is_there() and click.confirm(f"{out.name} exists. Replace its steps?", err=True)
    ):
        raise BadInput(
            f"{out.name} exists. Name another file, add to it with --extend {_shown(out)}, "
            "or teach it afresh with --replace."
        )
    try:
        return showonce.load(out)
    except BadInput:
        return None


@click.command()
@click.argument("url", required=False)
@click.option("-o", "--output", "out", type=FILE, metavar="PROGRAM.yaml", help="Where to save the program.")
@sheet_options
@click.option(
    "--extend",
    type=FILE,
    metavar="PROGRAM.yaml",
    help="Show that program one more row. URL and -o are its own, unless given.",
)
@click.option("--replace", is_flag=True, help="Replace the program at -o. The rows that it sent stay done.")
def teach(
    url: str | None, out: Path | None, rows: Path | None, extend: Path | None, replace: bool, **reading: Any
) -> None:
    """Do a job once in a browser, and get a program that repeats it.

    A panel beside the page shows the row to enter, and each step as it is understood.
    """
    import asyncio

    import showonce
    from showonce.api.programs import check_program_path

    if not (url or extend):
        raise click.UsageError("Give the URL at which the job begins.")
    target = out or extend
    if target is None:
        raise click.UsageError("Say where to save the program, with -o PROGRAM.yaml.")
    base = showonce.load(extend) if extend else None
    out = check_program_path(target)
    if not os.access(out.parent, os.W_OK):
        raise BadInput(f"{out.parent} cannot be written to. Name a file in another folder.")
    needed = base.definition.needed_columns() if base else []
    if needed and rows is None:
        raise BadInput(f"The program uses the columns {', '.join(needed)}. Give its sheet with --rows.")
    sheet = rows and showonce.read_rows(rows, expected=needed, ask=terminal.ask, **reading)
    if sheet and (missing := [name for name in needed if not sheet.column_named(name)]):
        raise BadInput(f"{rows} has no column {missing[0]!r}, which the program uses. Add it, or rename it.")
    overwrites = out.exists() and not (base and base.path == out)
    replaced = _replaced(out, replace=replace) if overwrites else None

    program = asyncio.run(_guide(out, url, rows=sheet, extend=base, replacing=replaced))
    if program is None:
        raise SystemExit(NOT_FINISHED)
    options = [f"--rows {_shown(rows)}"] if rows else []
    options += [f"--{name.replace('_', '-')} {quote(given)}" for name, given in reading.items() if given]
    options += ["-o results.csv"] * bool(program.definition.picks())
    say(f"\n{program.explain()}\n\nSaved. Run it with:\n  showonce run {' '.join([_shown(out), *options])}")
