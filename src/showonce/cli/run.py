"""`showonce run`."""

from pathlib import Path
from typing import Any

import click

from showonce.cli.interrupts import NOT_ALL_DONE, leave_on_interrupt
from showonce.cli.options import FILE, program_argument, sheet_options
from showonce.cli.summary import preview, summarise


def _pairs(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [text for text in given if "=" not in text]:
        raise click.BadParameter(f'"{wrong[0]}" is not of the form NAME=VALUE.')
    return {name.strip(): value for name, _, value in (text.partition("=") for text in given)}


@click.command()
@program_argument
@sheet_options
@click.option(
    "--set",
    "values",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="One value of a column for every row.",
)
@click.option(
    "-o",
    "--output",
    "out",
    type=FILE,
    metavar="FILE",
    help="Write the results as .csv, .xlsx, .json or .jsonl.",
)
@click.option(
    "--workers", type=int, default=1, show_default=True, metavar="N", help="Work on this many rows at once."
)
@click.option(
    "--timeout",
    "timeout_s",
    type=float,
    default=15,
    show_default=True,
    metavar="SECONDS",
    help="The longest wait for each step.",
)
@click.option(
    "--limit",
    type=int,
    metavar="N",
    help="Try at most this many rows or, without rows, read this many records.",
)
@click.option("--rate", type=float, metavar="N", help="Load or send at most this many pages a minute.")
@click.option("--dry-run", is_flag=True, help="Do everything but the commit.")
@click.option("--watch", is_flag=True, help="Show the browser.")
@click.option(
    "--again", is_flag=True, help="Start a new batch: send every row, also those that were sent before."
)
@click.option("--continue", "go_on", is_flag=True, help="Take an edited sheet for the same batch as before.")
@click.option(
    "--new",
    "only_new",
    is_flag=True,
    help="Give only the records that are new or changed since the last complete run.",
)
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="For a column whose cells do not show their order.",
)
@click.option(
    "--decimal",
    type=click.Choice(["point", "comma"]),
    help="For a column whose cells do not show their decimal mark.",
)
def run(
    program: Path, rows: Path | None, again: bool, go_on: bool, dates: str | None, **options: Any
) -> None:
    """Run a program for each row of a sheet that is not done yet.

    The exit status is 0 if all is done, 1 if some rows are not, and 2 for bad input.
    """
    leave_on_interrupt("Stopped. Nothing was sent.")
    import asyncio
    import logging
    import time

    import showonce
    from showonce.cli.progress import TerminalObserver

    if again and go_on:
        raise click.UsageError(
            "--again starts a new batch and --continue goes on with the last. Give one of them."
        )
    # The run reports a dead driver itself. Playwright leaves that error in a future that nobody reads.
    logging.getLogger("asyncio").addFilter(lambda record: "from the driver" not in record.getMessage())
    started = time.monotonic()
    loaded = showonce.load(program)
    reading = {name: options.pop(name) for name in ("sheet", "hidden_rows", "totals_row")}
    previews = options["out"] is None and bool(loaded.definition.picks())
    options |= {
        "batch": "again" if again else "continue" if go_on else "auto",
        "dates": dates and dates.replace("-", " "),
    }
    with TerminalObserver().showing() as observer:
        sheet = rows and showonce.read_rows(
            rows, expected=loaded.definition.needed_columns(), ask=observer.ask, **reading
        )
        result = asyncio.run(showonce.run(loaded, sheet, keep_records=previews, observer=observer, **options))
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
