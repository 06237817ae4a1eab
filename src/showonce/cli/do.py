"""`showonce do`."""

from pathlib import Path
from typing import Any

import click

from showonce.cli.agent import agent_options, report_agent
from showonce.cli.interrupts import NOT_ALL_DONE, leave_on_interrupt
from showonce.cli.options import FILE, timeout_option
from showonce.cli.summary import preview, summarise


@click.command()
@click.argument("instruction")
@click.argument("programs", type=FILE, metavar="[PROGRAM.yaml|FOLDER]", required=False)
@click.option("--url", metavar="URL", help="Begin here, instead of where the program was taught.")
@timeout_option
@click.option("--dry-run", is_flag=True, help="Do everything but the commit.")
@click.option("--watch", is_flag=True, help="Show the browser.")
@agent_options
def do(instruction: str, programs: Path | None, agent: dict[str, Any], **options: Any) -> None:
    """Carry out an instruction with the program that fits it.

    The exit status is 0 if it is done, 1 if it is not or no program fits, and 2 for bad input.
    """
    leave_on_interrupt("Stopped.")
    import asyncio
    import time

    import showonce
    from showonce.cli.progress import TerminalObserver

    started = time.monotonic()
    with TerminalObserver().showing() as observer:
        result = asyncio.run(showonce.do(programs, instruction, observer=observer, **agent, **options))
    report_agent(result)
    if result.picked:
        preview(result)
    seconds = time.monotonic() - started
    summarise(
        result,
        program=programs or Path("P.yaml"),
        has_rows=False,
        dry_run=options["dry_run"],
        seconds=seconds,
    )
    if not result.ok:
        raise SystemExit(NOT_ALL_DONE)
