"""`showonce explain`."""

from pathlib import Path

import click

from showonce.cli.options import program_argument
from showonce.cli.terminal import say


@click.command()
@program_argument
def explain(program: Path) -> None:
    """Say in plain English what a program does."""
    import showonce

    say(showonce.load(program).explain())
