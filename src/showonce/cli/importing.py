"""`showonce import`."""

from pathlib import Path
from typing import Any

import click

from showonce.cli import terminal
from showonce.cli.interrupts import leave_on_interrupt
from showonce.cli.options import FILE, sheet_options
from showonce.cli.terminal import quoted, say
from showonce.errors import BadInput


@click.command("import")
@click.argument("recording", type=FILE)
@click.option(
    "-o", "--output", "out", required=True, type=FILE, metavar="PROGRAM.yaml", help="Where to save it."
)
@sheet_options
@click.option("--test", metavar="NAME", help="The test or suite, in a Selenium IDE project that has several.")
@click.option(
    "--secret",
    "secret_fields",
    multiple=True,
    metavar="FIELD",
    help="A field that holds a secret, though its name does not say so.",
)
@click.option(
    "--sent/--not-sent", default=None, help="Whether the site already has the row that was recorded."
)
@click.option("--replace", is_flag=True, help="Replace the program at -o. The rows that it sent stay done.")
def import_(
    recording: Path,
    out: Path,
    rows: Path | None,
    test: str | None,
    secret_fields: tuple[str, ...],
    sent: bool | None,
    replace: bool,
    **reading: Any,
) -> None:
    """Make a program of a Chrome DevTools Recorder JSON file or a Selenium IDE .side file.

    With --rows, the recorded values become columns. Nothing is sent to the site.
    """
    leave_on_interrupt("Stopped. Nothing was saved.")
    import asyncio

    from showonce.api.importing import import_recording
    from showonce.api.programs import check_program_path
    from showonce.documents.reading import read_rows
    from showonce.runner.secrets import variable
    from showonce.runner.settings import Observer

    if check_program_path(out).exists() and not replace:
        raise BadInput(f"{out} exists. Name another file, or import afresh with --replace.")
    remarks: list[str] = []

    class Listener(Observer):
        ask = staticmethod(terminal.ask)

        def told(self, line: str) -> None:
            remarks.append(line)

    sheet = read_rows(rows, ask=terminal.ask, **reading) if rows else None
    options: dict[str, Any] = {"test": test, "secret_fields": secret_fields, "sent": sent}
    program = asyncio.run(import_recording(recording, sheet, observer=Listener(), **options))
    program.save(out)
    if names := program.definition.secrets():
        remarks.append(
            f"A run asks for the password, or takes it from {', '.join(map(variable, names))}. "
            f"{recording.name} still holds it as plain text."
        )
    arguments = quoted(out) + (f" --rows {quoted(rows)}" if rows else "")
    say("\n\n".join(filter(None, (program.explain(), "\n".join(remarks)))))
    say(
        f"\nSaved. Try it, with nothing sent:\n  showonce run {arguments} --dry-run"
        + " --limit 1" * bool(rows)
    )
