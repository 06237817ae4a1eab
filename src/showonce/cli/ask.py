"""`showonce ask`."""

from pathlib import Path

import click

from showonce.cli.interrupts import NOT_ALL_DONE, leave_on_interrupt
from showonce.cli.options import FILE, timeout_option
from showonce.cli.terminal import say


@click.command()
@click.argument("question")
@click.argument("programs", type=FILE, metavar="PROGRAM.yaml|FOLDER", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the address and the source record.")
@timeout_option
def ask(question: str, programs: tuple[Path, ...], as_json: bool, timeout_s: float) -> None:
    """Answer a question, in your own words, with a program that was taught one like it.

    The exit status is 0 for an answer, 1 for none, and 2 for bad input.
    """
    leave_on_interrupt("Stopped.")
    import asyncio
    import json
    from dataclasses import asdict

    import showonce
    from showonce.cli.progress import TerminalObserver

    answer = asyncio.run(showonce.ask(programs, question, timeout_s=timeout_s, observer=TerminalObserver()))
    if as_json:
        say(json.dumps({"question": question, **asdict(answer)}, indent=2, default=str))
    elif answer.text is not None:
        say(answer.text)
        say(f"Read as: {answer.reading}")
    else:
        say(f"No answer. {answer.problem}", err=True)
        if answer.reading:
            say(f"Read as: {answer.reading}", err=True)
        # A problem with a name lists its own candidates.
        for candidate in () if "Nearest:" in answer.problem else answer.candidates:
            say(f"Nearest: {candidate}", err=True)
    for note in () if as_json else answer.notes:
        say(note, err=True)
    if answer.text is None:
        raise SystemExit(NOT_ALL_DONE)
