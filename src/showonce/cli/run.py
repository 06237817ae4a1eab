"""`showonce run`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from showonce.cli.interrupts import NOT_ALL_DONE, leave_on_interrupt
from showonce.cli.options import (
    FILE,
    READING,
    Command,
    pairs,
    program_argument,
    sheet_options,
    timeout_option,
)
from showonce.cli.summary import preview, summarise

_DATE_ORDERS = click.Choice(["day-first", "month-first"])
_DECIMAL_MARKS = click.Choice(["point", "comma"])


def _value(*names: str, metavar: str, help: str, **more: Any) -> Callable[[Command], Command]:
    return click.option(*names, metavar=metavar, help=help, show_default=True, **more)


def _flag(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, is_flag=True, help=help)


@click.command()
@program_argument
@sheet_options
@_value("--into", metavar="TARGET", type=FILE, help="The sheet, calendar or folder, for a job on files.")
@_value("--set", "values", metavar="NAME=VALUE", multiple=True, callback=pairs, help="A cell for every row.")
@_value("-o", "--output", "out", metavar="FILE", type=FILE, help="Results, as .csv, .xlsx, .json or .jsonl.")
@_value("--report", metavar="FILE", type=FILE, help="A page with each row's outcome, as .html.")
@_value("--workers", metavar="N", type=int, help="Rows at once: one, or one for each thread of a cluster.")
@_value("--processes", metavar="N", type=int, help="Spread the workers over N processes from the start.")
@_value("--cluster", metavar="ADDRESS", help="Spread the rows over the workers of this Dask scheduler.")
@_value("--ledger", metavar="URL", help="Keep the ledger in this PostgreSQL database, from now on.")
@timeout_option
@_value("--limit", metavar="N", type=int, help="Try at most N rows or, without rows, read N records.")
@_value("--rate", metavar="N", type=float, help="Load or send at most this many pages a minute.")
@_flag("--dry-run", help="Do everything but the commit.")
@_flag("--watch", help="Show the browser.")
@_flag("--again", help="Start a new batch: send every row, also those that were sent before.")
@_flag("--continue", "go_on", help="Take an edited sheet for the same batch as before.")
@_flag("--new", "only_new", help="Give only the records that are new or changed since the last complete run.")
@click.option("--dates", type=_DATE_ORDERS, help="For a column whose cells do not show their order.")
@click.option("--decimal", type=_DECIMAL_MARKS, help="For a column whose cells do not show their mark.")
def run(
    program: Path, rows: Path | None, again: bool, go_on: bool, dates: str | None, **options: Any
) -> None:
    """Run a program for each row of a sheet that is not done yet.

    The exit status is 0 if all is done, 1 if some rows are not, and 2 for bad input.
    """
    leave_on_interrupt("Stopped. Nothing was sent.")
    import logging
    import time

    import showonce
    from showonce.cli.head_start import head_start

    if again and go_on:
        raise click.UsageError(
            "--again starts a new batch and --continue goes on with the last. Give one of them."
        )
    # The run reports a dead driver itself. Playwright leaves that error in a future that nobody reads.
    logging.getLogger("asyncio").addFilter(lambda record: "from the driver" not in record.getMessage())
    started = time.monotonic()
    reading = {name: options.pop(name) for name in READING}
    options |= {
        "batch": "again" if again else "continue" if go_on else "auto",
        "dates": dates and dates.replace("-", " "),
    }
    with head_start(program, headless_here=not (options["watch"] or options["cluster"])) as (runner, loaded):
        from showonce.api.sources import rows_for
        from showonce.cli.progress import TerminalObserver

        options["keep_records"] = options["out"] is None and bool(loaded.definition.picks())
        with TerminalObserver().showing() as observer:
            sheet = rows and rows_for(loaded.definition, rows, ask=observer.ask, **reading)
            result = runner.run(showonce.run(loaded, sheet, observer=observer, **options))
    preview(result)
    summarise(
        result,
        program=program,
        has_rows=rows is not None,
        dry_run=options["dry_run"],
        seconds=time.monotonic() - started,
    )
    if not result.ok:
        raise SystemExit(NOT_ALL_DONE)
