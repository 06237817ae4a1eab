"""The command line. Each command imports what it needs when it runs, so that help appears at once."""

import click

from showonce.cli.ask import ask
from showonce.cli.demo import demo
from showonce.cli.do import do
from showonce.cli.explain import explain
from showonce.cli.export import export
from showonce.cli.importing import import_
from showonce.cli.learn import learn, undo
from showonce.cli.login import login
from showonce.cli.mcp import mcp
from showonce.cli.report import report
from showonce.cli.review import review
from showonce.cli.run import run
from showonce.cli.setting_up import completion, schema
from showonce.cli.teach import teach
from showonce.cli.terminal import prepare_output, say
from showonce.cli.train import train
from showonce.errors import ShowonceError

BAD_INPUT = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> object:
        prepare_output()
        try:
            return super().invoke(ctx)
        except ShowonceError as error:
            message = str(error)
        except BrokenPipeError:
            # Click ends quietly when the reader of the output has gone.
            raise
        except OSError as error:
            message = (
                f"{error.filename or 'A file'} cannot be used: {error.strerror}. Mend that, and try again."
            )
        say(f"Error: {message}", err=True)
        raise SystemExit(BAD_INPUT)


@click.group(
    cls=_Commands,
    commands=[
        demo,
        teach,
        learn,
        run,
        undo,
        ask,
        do,
        review,
        report,
        explain,
        login,
        export,
        import_,
        train,
        mcp,
        schema,
        completion,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="showonce")
def main() -> None:
    """Show a browser job once, and let a small readable program do the rest.

    New here? Try: showonce demo
    """
