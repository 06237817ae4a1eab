"""`showonce report`."""

from pathlib import Path

import click

from showonce.cli.options import FILE, program_argument
from showonce.cli.terminal import say


@click.command()
@program_argument
@click.option(
    "-o", "--output", "out", type=FILE, metavar="FILE.html", help="By default, PROGRAM-report.html."
)
@click.option("--ledger", metavar="URL", help="The PostgreSQL database with the ledger, as for run.")
def report(program: Path, out: Path | None, ledger: str | None) -> None:
    """Write one HTML page with each row's outcome and the screenshots of failures.

    It shows the batch that was last worked on, and sends nothing.
    """
    from showonce.api import reporting

    out = out or program.parent / f"{program.stem}-report.html"
    say(f"Report: {reporting.report(program, out, ledger=ledger)}")
