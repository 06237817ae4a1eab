"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
program_argument = click.argument("program", type=FILE, metavar="PROGRAM.yaml")
timeout_option = click.option(
    "--timeout",
    "timeout_s",
    metavar="SECONDS",
    default=15.0,
    show_default=True,
    help="The longest wait for each step.",
)
_DAY: dict[str, Any] = {
    "type": click.DateTime(["%Y-%m-%d"]),
    "metavar": "YYYY-MM-DD",
    "callback": lambda context, parameter, moment: moment and moment.date(),
}
_INCLUDE_OR_SKIP = click.Choice(["include", "skip"])
READING = ("sheet", "hidden_rows", "totals_row", "first_day", "last_day", "time_zone")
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
            help="A sheet (CSV, text, xlsx, xls, ods, JSON, JSON Lines), a calendar (ics) or a folder.",
        ),
        click.option("--sheet", metavar="NAME", help="The worksheet, in a workbook that has several."),
        click.option(
            "--hidden-rows", type=_INCLUDE_OR_SKIP, help="What to do with rows that a filter hides."
        ),
        click.option(
            "--totals-row", type=_INCLUDE_OR_SKIP, help="What to do with a row that looks like a total."
        ),
        click.option("--from", "first_day", help="A calendar's events from this day on.", **_DAY),
        click.option("--to", "last_day", help="A calendar's events up to and on this day.", **_DAY),
        click.option("--time-zone", metavar="ZONE", help="For a calendar's times, such as Europe/London."),
    )
    for option in reversed(options):
        command = option(command)
    return command
