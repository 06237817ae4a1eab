"""`showonce mcp`."""

from functools import partial
from pathlib import Path

import click

from showonce.cli.interrupts import leave_on_interrupt
from showonce.cli.options import FILE, timeout_option
from showonce.cli.terminal import say
from showonce.errors import BadInput


@click.command()
@click.argument("folder", type=FILE, metavar="DIR")
@timeout_option
def mcp(folder: Path, timeout_s: float) -> None:
    """Offer the programs in a folder to an assistant, as tools of the Model Context Protocol.

    The assistant's client starts this command, and talks to it over standard input and output.
    """
    leave_on_interrupt("Stopped.")
    import asyncio

    from showonce.extras import require
    from showonce.runner.settings import Settings

    require("mcp", "mcp", purpose="showonce mcp")
    from showonce.mcp.server import serve

    folder = folder.expanduser().absolute()
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder. Name the one that holds the programs.")
    asyncio.run(serve(folder, timeout_s=Settings(timeout_s=timeout_s).timeout_s, tell=partial(say, err=True)))
