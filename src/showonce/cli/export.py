"""`showonce export`."""

from pathlib import Path

import click

from showonce.cli.options import FILE, program_argument
from showonce.cli.terminal import say


@click.command()
@program_argument
@click.option(
    "-o", "--out", type=FILE, metavar="SCRIPT.py", help="Where to write it, if not to standard output."
)
def export(program: Path, out: Path | None) -> None:
    """Write a program as a Playwright script that needs no showonce.

    The script has no ledger, so it sends every row that it is given.
    """
    from showonce.api.exporting import export as export_program

    text = export_program(program, out)
    if out is None:
        click.echo(text.encode(), nl=False)
    else:
        say(f"Wrote {out}. Its first lines say how to run it, and which guarantees it lacks.")
