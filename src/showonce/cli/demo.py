"""`showonce demo`."""

import click


@click.command()
def demo() -> None:
    """Teach and run a job on the bundled practice site."""
    raise NotImplementedError
