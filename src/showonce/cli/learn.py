"""`showonce learn` and `showonce undo`."""

import os
import stat
from pathlib import Path
from typing import Any

import click

from showonce.cli import terminal
from showonce.cli.interrupts import NOT_ALL_DONE, leave_on_interrupt, on_interrupt
from showonce.cli.options import FILE, program_argument
from showonce.cli.terminal import count, quoted, say
from showonce.errors import BadInput

_LOOK_AT_KEYS_S = 0.05
_MOST_LEFT = 10


async def _user_is_done() -> None:
    """Enter, the end of the input, or Ctrl-C."""
    import asyncio
    from threading import Event, Thread

    done = Event()

    def read() -> None:
        try:
            # The null device ends at once, which says nothing.
            is_null = stat.S_ISCHR(os.fstat(0).st_mode) and not os.isatty(0)
            if os.read(0, 4096) or not is_null:
                done.set()
        except OSError:
            return

    on_interrupt(done.set)
    Thread(target=read, daemon=True).start()
    say("Press Enter here when you have finished.")
    while not done.is_set():
        await asyncio.sleep(_LOOK_AT_KEYS_S)
    leave_on_interrupt("Stopped. Nothing was saved.")


@click.command()
@click.option(
    "--example", required=True, type=FILE, metavar="SOURCE", help="The calendar, sheet, folder or file."
)
@click.option("--before", type=FILE, metavar="TARGET", help="A copy of the target from before the example.")
@click.option("--after", type=FILE, metavar="TARGET", help="The target with the example in it.")
@click.option("--watch", type=FILE, metavar="TARGET", help="Follow the target while you do the example.")
@click.option(
    "-o", "--output", "out", required=True, type=FILE, metavar="PROGRAM.yaml", help="Where to save it."
)
@click.option("--heed", multiple=True, metavar="WHAT", help="case, format, or a column that wins a tie.")
@click.option("--ignore", multiple=True, metavar="WHAT", help="case, format, or a column to leave out.")
@click.option("--sheet", metavar="NAME", help="The source's worksheet.")
@click.option("--time-zone", metavar="ZONE", help="The zone in which you read the source's calendar.")
@click.option("--replace", is_flag=True, help="Replace the program at -o. The rows that it did stay done.")
def learn(example: Path, out: Path, replace: bool, **options: Any) -> None:
    """Learn a job on a sheet, a calendar or a folder from one example that you do yourself.

    Copy one record of SOURCE into a sheet or a calendar, or move, rename and copy one file.
    """
    leave_on_interrupt("Stopped. Nothing was saved.")
    import asyncio

    from showonce.api import learning
    from showonce.api.programs import Program, check_program_path
    from showonce.runner.settings import Observer

    watch, states = options["watch"], [options["before"], options["after"]]
    if any(states) if watch else not all(states):
        raise click.UsageError("Give either --before and --after, or --watch.")
    if check_program_path(out).exists() and not replace:
        raise BadInput(f"{out} exists. Name another file, or learn it afresh with --replace.")

    class Teller(Observer):
        ask = staticmethod(terminal.ask)

        def told(self, line: str) -> None:
            say(line)

    async def learned() -> Program:
        until = asyncio.ensure_future(_user_is_done()) if watch else None
        return await learning.learn_from(example, until=until, observer=Teller(), **options)

    program = asyncio.run(learned())
    program.save(out)
    target = watch or options["after"]
    rows = "FOLDER" if target.is_dir() and not example.is_dir() else quoted(example)
    say(f"{program.explain()}\n\nSaved. See what it would do with:")
    say(f"  showonce run {quoted(out)} --rows {rows} --into {quoted(target)} --dry-run")


@click.command()
@program_argument
def undo(program: Path) -> None:
    """Take back a program's last run on a sheet, a calendar or a folder."""
    leave_on_interrupt("Stopped. Undo again to finish.")
    import asyncio

    from showonce.api import transferring

    undone = asyncio.run(transferring.undo(program))
    for line in undone.left[:_MOST_LEFT]:
        say(line)
    if len(undone.left) > _MOST_LEFT:
        say(f"… and {len(undone.left) - _MOST_LEFT:,} more.")
    say(f"Took back {count(undone.rows, 'file' if undone.target.is_dir() else 'row')} in {undone.target}.")
    if undone.left:
        raise SystemExit(NOT_ALL_DONE)
