"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
program_argument = click.argument("program", type=FILE, metavar="PROGRAM.yaml")
_INCLUDE_OR_SKIP = click.Choice(["include", "skip"])
READING = ("sheet", "hidden_rows", "totals_row")
"""The keywords of `read_rows` that `sheet_options` adds."""


def pairs(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [text for text in given if "=" not in text]:
        raise click.BadParameter(f'"{wrong[0]}" is not of the form NAME=VALUE.')
    return {name.strip(): value for name, _, value in (text.partition("=") for text in given)}


def sheet_options(command: Command) -> Command:
    """`--rows` and the answers to what reading it may ask. Their names are the keywords of `read_rows`."""
    options = (
        click.option(
            "--rows",
            type=FILE,
            metavar="FILE",
            help="The sheet: CSV, text, xlsx, xls, ods, JSON or JSON Lines.",
        ),
        click.option("--sheet", metavar="NAME", help="The worksheet, in a workbook that has several."),
        click.option(
            "--hidden-rows", type=_INCLUDE_OR_SKIP, help="What to do with rows that a filter hides."
        ),
        click.option(
            "--totals-row", type=_INCLUDE_OR_SKIP, help="What to do with a row that looks like a total."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command
