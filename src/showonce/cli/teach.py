"""`showonce teach`."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from showonce.cli import terminal
from showonce.cli.interrupts import signals
from showonce.cli.options import FILE, pairs, sheet_options
from showonce.cli.terminal import quoted, say
from showonce.errors import BadInput

if TYPE_CHECKING:
    from showonce.api.guided.marking import Marking
    from showonce.api.programs import Program
    from showonce.panel import Session
    from showonce.runner.ledger import Entry

NOT_FINISHED = 1


@contextmanager
def _on_interrupt(stop: Callable[[], object]) -> Iterator[None]:
    before = {number: signal.signal(number, lambda *_: stop()) for number in signals("SIGHUP")}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def _guide(
    out: Path, url: str | None, *, marking: "Marking | None" = None, **options: Any
) -> "Session | None":
    """None if the person breaks off. Then what they sent is kept, and they are told."""
    import asyncio

    import showonce
    from showonce.panel import Session

    async with showonce.teach(url, **options) as demo:
        session = Session(demo, lambda program: program.save(out))
        loop = asyncio.get_running_loop()
        with _on_interrupt(lambda: loop.call_soon_threadsafe(session.close)):
            say("Do the job once in the browser, then press Finish in the panel.")
            try:
                await session.guide(marking)
            finally:
                if session.program is None and (kept := demo.break_off()):
                    kept.save(out)
    if session.program:
        return session
    if kept is None:
        say("Teaching was broken off. No row was sent, and nothing is saved.")
    elif demo.base:
        say("Teaching was broken off. The program has no new steps, but knows what was sent.")
    else:
        say(f"Teaching was broken off. {out.name} has the steps so far, and knows what was sent.")
        say(f"Check it before a run: showonce explain {_shown(out)}")
    if "uncertain" in demo.rows.sent.values():
        say(f"The site had not confirmed the last row. Settle it with: showonce review {_shown(out)}")
    return None


def _shown(path: Path) -> str:
    return quoted(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def teach_row(program: "Program", entry: "Entry") -> None:
    """Let the person enter one unsettled row, which extends the program and settles the row."""
    import asyncio

    assert program.path is not None
    # The file may have been extended since the review began.
    if asyncio.run(_guide(program.path, None, extend=program.path, entry=entry)):
        say(f"  {program.path.name} is extended.")


def _replaced(out: Path, *, replace: bool) -> "Program | None":
    """The program at `out`, which the person has agreed to lose. Its ledger stays."""
    import showonce

    if not replace and not (
        terminal.someone_is_there() and click.confirm(f"{out.name} exists. Replace its steps?", err=True)
    ):
        raise BadInput(
            f"{out.name} exists. Name another file, add to it with --extend {_shown(out)}, "
            "or teach it afresh with --replace."
        )
    try:
        return showonce.load(out)
    except BadInput:
        return None


def _wording(question: str | None, example: dict[str, str], instruction: str | None) -> dict[str, Any]:
    """What `_guide` needs to know of these options."""
    if question is None:
        return {"instruction": instruction, "example": example or None}
    from showonce.api.guided.marking import Marking

    return {"marking": Marking(question, example)}


def _next_command(session: "Session", out: Path, options: list[str]) -> str:
    assert session.program is not None
    definition = session.program.definition
    if definition.question:
        return f'Saved. Ask it with:\n  showonce ask "QUESTION" {_shown(out)}'
    if definition.instructions:
        return f'Saved. Use it with:\n  showonce do "INSTRUCTION" {_shown(out)}'
    options += ["-o results.csv"] * bool(definition.picks())
    command = f"  showonce run {' '.join([_shown(out), *options])}"
    if not session.counts:
        return f"Saved. Run it with:\n{command}"
    lines = [f"Saved. Rows: {session.counts}."]
    if "unsure" in session.counts:
        lines.append(f"Settle the unsure ones with:\n  showonce review {_shown(out)}")
    if session.rows_are_left or definition.picks():
        lines.append(f"{'Run the rest' if session.rows_are_left else 'Get the results'} with:\n{command}")
    return "\n".join(lines)


@click.command()
@click.argument("url", required=False)
@click.option("-o", "--output", "out", type=FILE, metavar="PROGRAM.yaml", help="Where to save the program.")
@sheet_options
@click.option("--requests", metavar="COLUMN", help="That column holds requests in people's own words.")
@click.option("--question", metavar="QUESTION", help="Show the answer to this, and to all questions like it.")
@click.option(
    "--example",
    metavar="NAME=VALUE",
    multiple=True,
    callback=pairs,
    help="The value that you will show for a {NAME} in the question.",
)
@click.option("--instruction", metavar="SENTENCE", help="Show how to do this, and all instructions like it.")
@click.option(
    "--extend",
    type=FILE,
    metavar="PROGRAM.yaml",
    help="Show that program one more row. URL and -o are its own, unless given.",
)
@click.option("--replace", is_flag=True, help="Replace the program at -o. The rows that it sent stay done.")
def teach(
    url: str | None,
    out: Path | None,
    rows: Path | None,
    requests: str | None,
    question: str | None,
    example: dict[str, str],
    instruction: str | None,
    extend: Path | None,
    replace: bool,
    **reading: Any,
) -> None:
    """Do a job once in a browser, and get a program that repeats it.

    A panel beside the page shows the row to enter, and each step as it is understood.
    """
    import asyncio

    import showonce
    from showonce.api.programs import check_program_path

    if not (url or extend):
        raise click.UsageError("Give the URL at which the job begins.")
    if sum(given is not None for given in (rows, question, instruction)) > 1:
        raise click.UsageError("Give only one of --rows, --question and --instruction.")
    if question is not None and extend:
        raise click.UsageError("A program keeps its question. Say which case you will show, with --example.")
    if example and question is None and not extend:
        raise click.UsageError("--example goes with --question.")
    wording = _wording(question, example, instruction)
    target = out or extend
    if target is None:
        raise click.UsageError("Say where to save the program, with -o PROGRAM.yaml.")
    base = showonce.load(extend) if extend else None
    out = check_program_path(target)
    if not os.access(out.parent, os.W_OK):
        raise BadInput(f"{out.parent} cannot be written to. Name a file in another folder.")
    by_words = base and rows is None and (base.definition.question or instruction)
    needed = base.definition.needed_columns() if base and not by_words else []
    if needed and rows is None:
        raise BadInput(f"The program uses the columns {', '.join(needed)}. Give its sheet with --rows.")
    sheet = rows and showonce.read_rows(rows, expected=needed, ask=terminal.ask, **reading)
    if sheet and (missing := [name for name in needed if not sheet.column_named(name)]):
        raise BadInput(f"{rows} has no column {missing[0]!r}, which the program uses. Add it, or rename it.")
    overwrites = out.exists() and not (base and base.path == out)
    replaced = _replaced(out, replace=replace) if overwrites else None

    session = asyncio.run(
        _guide(out, url, rows=sheet, requests=requests, extend=base, replacing=replaced, **wording)
    )
    if session is None or session.program is None:
        raise SystemExit(NOT_FINISHED)
    options = [f"--rows {_shown(rows)}"] if rows else []
    flags = {option.name: option.opts[0] for option in teach.params}
    options += [f"{flags[name]} {quoted(given)}" for name, given in reading.items() if given]
    say(f"\n{session.program.explain()}\n\n{_next_command(session, out, options)}")
