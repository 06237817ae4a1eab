"""`showonce demo`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from showonce.cli.terminal import count, say

if TYPE_CHECKING:
    from showonce.documents.sheet import Sheet
    from showonce.practice import PracticeSite

# A program keeps its address, so the site should come back at the same one.
_USUAL_PORT = 8470
_INVITATION = """
Now teach the practice site yourself. This keeps it running, and prints the commands:

  showonce demo --serve"""
_INSTRUCTIONS = """\
The practice site is at {site.url}. Sign in as {user}, with the password {password}.
Its sheet is {sheet}. In another terminal, in this folder:

Enter one customer in the window that opens, and press Finish in the panel. Then let showonce do the rest.

  showonce teach {site.form_url} --rows {sheet} -o {program}
  showonce run {program} --rows {sheet}

Or pick a name and a price from the list of plants, press All pages, and get the whole table.

  showonce teach {site.list_url} -o {picker}
  showonce run {picker} -o {table}

Press Ctrl-C to stop the site. It forgets its customers."""


async def _teach_and_run(site: "PracticeSite", sheet: "Sheet") -> bool:
    """Whether the site ends up with every row, exactly and once."""
    import textwrap
    import time

    import showonce
    from showonce.practice import customer_for, teacher

    say("1. A script signs in to the practice site and enters one row, while showonce watches.\n")
    async with showonce.teach(site.form_url, rows=sheet, headless=True) as demonstration:
        say("\n".join(f"   {name}: {cell}" for name, cell in demonstration.row.items()))
        await teacher.sign_in(demonstration.page)
        await teacher.enter(demonstration.page, demonstration.row)
        program = await demonstration.finish()
    say(f"\n2. showonce has written this program.\n\n{textwrap.indent(program.explain(), '   ')}")

    say("\n3. It runs the program for the other rows.\n")
    started = time.monotonic()
    result = await showonce.run(program, sheet)
    for problem in result.problems:
        say(f"   {problem}")
    say(f"   {count(result.counts['done'], 'row')} done in {time.monotonic() - started:.1f} s.")

    wanted = [customer_for(sheet.row(index)) for index in range(len(sheet.rows))]
    right = sum(site.customers.count(customer) == 1 for customer in wanted)
    stored = count(len(site.customers), "customer")
    say(f"\n4. The site holds {stored}; {right} of {len(wanted)} match the sheet.")
    return result.ok and right == len(wanted) == len(site.customers)


def _show() -> None:
    import asyncio
    import tempfile
    from importlib.resources import as_file

    import showonce
    from showonce.practice import PASSWORD, SHEET, PracticeSite
    from showonce.system import environment

    with (
        tempfile.TemporaryDirectory(prefix="showonce-") as home,
        environment(SHOWONCE_HOME=home, SHOWONCE_SECRET_PASSWORD=PASSWORD),
        as_file(SHEET) as path,
        PracticeSite() as site,
    ):
        if not asyncio.run(_teach_and_run(site, showonce.read_rows(path))):
            raise click.ClickException(
                "The site does not hold what the sheet says. Please report this output."
            )
    say(_INVITATION)


def _free_name(name: str, *, unless_it_holds: bytes | None = None) -> Path:
    """The name, or the name with a number if this folder has such a file."""
    first = path = Path(name)
    number = 1
    while os.path.lexists(path) and not (
        unless_it_holds and path.is_file() and path.read_bytes() == unless_it_holds
    ):
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    return path


def _serve(port: int | None) -> None:
    import time

    from showonce.errors import BadInput
    from showonce.practice import PASSWORD, SHEET, USER, PracticeSite

    try:
        site = PracticeSite(port=_USUAL_PORT if port is None else port)
    except BadInput:
        if port is not None:
            raise
        site = PracticeSite()
    with site, suppress(KeyboardInterrupt):
        sheet = _free_name("customers.csv", unless_it_holds=SHEET.read_bytes())
        if not sheet.exists():
            sheet.write_bytes(SHEET.read_bytes())
        names = {"program": "customers.yaml", "picker": "plants.yaml", "table": "plants.csv"}
        files = {key: _free_name(name) for key, name in names.items()}
        say(_INSTRUCTIONS.format(site=site, user=USER, password=PASSWORD, sheet=sheet, **files))
        while True:
            time.sleep(3600)


@click.command()
@click.option(
    "--serve", is_flag=True, help="Keep the practice site up, and write its sheet into this folder."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port for --serve; 0 is any free one."
)
def demo(serve: bool, port: int | None) -> None:
    """Teach and run a job on the bundled practice site.

    It needs no screen, network or input, and leaves nothing behind.
    """
    if serve:
        _serve(port)
    elif port is None:
        _show()
    else:
        raise click.UsageError("--port goes with --serve.")
