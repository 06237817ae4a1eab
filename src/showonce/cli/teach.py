"""`showonce teach`."""

import click


@click.command()
def teach() -> None:
    """Teach and run a job on the bundled practice site."""
    raise NotImplementedError
