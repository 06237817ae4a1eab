"""`showonce review`."""

from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING

import click

from showonce.cli.options import program_argument
from showonce.cli.terminal import count, say

if TYPE_CHECKING:
    from showonce.api.programs import Program
    from showonce.runner.ledger import Entry

_ANSWERS = {
    "d": "done: it is in the site as it should be",
    "a": "again: the next run sends it",
    "c": "correct a cell, and the next run sends it",
    "s": "skip: it is never sent",
    "t": "teach: show this row in the browser",
    "o": "open the screenshot",
    "l": "leave it for later",
    "q": "quit",
}


def _show(entry: "Entry", number: int, total: int) -> None:
    say(f"\n[{number}/{total}] Row {entry.line} is {entry.state}. {entry.note}")
    for name, cell in {**entry.cells, **entry.corrections}.items():
        say(f"    {name}: {cell}")
    if entry.screenshot:
        say(f"  Screenshot: {entry.screenshot}")
    if entry.state == "uncertain":
        say("  Look in the site before you answer: sending it again could enter it twice.")


def _corrections(entry: "Entry") -> dict[str, str]:
    column = click.prompt("  Column", type=click.Choice(list(entry.cells), case_sensitive=False))
    corrections = {column: click.prompt(f"  {column}", default="", show_default=False)}
    return corrections | (_corrections(entry) if click.confirm("  Correct another cell?") else {})


def _settle(program: "Program", entry: "Entry") -> bool:
    """False if the person has had enough."""
    import showonce

    while True:
        answer = click.prompt(
            "  What now", type=click.Choice(list(_ANSWERS), case_sensitive=False), default="l"
        )
        if answer == "o" and entry.screenshot:
            click.launch(entry.screenshot)
        elif answer != "o":
            break
    if answer == "t":
        from showonce.cli.teach import teach_row

        teach_row(program, entry)
    elif answer in "ds":
        showonce.settle(program, entry, "done" if answer == "d" else "skip")
    elif answer in "ac":
        corrections = _corrections(entry) if answer == "c" else None
        undone = entry.commits > 0 and click.confirm(
            "  A part was saved. Have you removed that part from the site?"
        )
        showonce.settle(program, entry, "again", corrections=corrections, from_start=undone)
    return answer != "q"


@click.command()
@program_argument
def review(program: Path) -> None:
    """Settle the rows that are parked, uncertain or failed.

    Each is shown with its reason and screenshot. Without answers on standard input, they are only listed.
    """
    import showonce

    loaded = showonce.load(program)
    entries = showonce.unsettled(loaded)
    if not entries:
        say("Nothing to review.")
        return
    say(f"{count(len(entries), 'row')} to review. For each, answer:")
    for key, meaning in _ANSWERS.items():
        say(f"  {key}  {meaning}")
    answering = True
    for number, entry in enumerate(entries, 1):
        _show(entry, number, len(entries))
        try:
            if answering and not _settle(loaded, entry):
                break
        except click.Abort:
            answering = False
    say(f"\nRows to be sent again go with the next: showonce run {quote(str(program))} --rows …")
