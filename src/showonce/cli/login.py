"""`showonce login`."""

import click

from showonce.cli.interrupts import leave_on_interrupt
from showonce.cli.terminal import say, wait_for_person


@click.command()
@click.argument("url")
def login(url: str) -> None:
    """Sign in by hand once, for single sign-on or a second factor.

    Teaching and runs that start on the same site then use that sign-in.
    """
    leave_on_interrupt("Stopped, and no sign-in was kept.")
    import asyncio

    from showonce.api.teaching import login as keep

    path = asyncio.run(keep(url, lambda: wait_for_person("Sign in in the browser window.")))
    say(f"The sign-in is kept in {path}, which only you can read. Delete that file to forget it.")
