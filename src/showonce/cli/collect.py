"""`showonce train collect`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from showonce.cli import terminal
from showonce.cli.interrupts import NOT_ALL_DONE, leave_on_interrupt
from showonce.cli.options import FILE, timeout_option
from showonce.cli.terminal import count, say

if TYPE_CHECKING:
    from showonce.train.collect.collecting import Collected

_MOST_REASONS = 5


def _report(result: "Collected", out: Path, episodes: int) -> None:
    if result.drawn < episodes:
        say(f"The templates give only {count(result.drawn, 'different instruction')}.")
    earlier = f" It had {result.earlier:,} of them already." if result.earlier else ""
    say(f"{count(result.kept, 'episode')} with {count(result.steps, 'step')} added to {out}.{earlier}")
    if result.passed_over:
        say(f"Not tried again, since they were begun earlier and may have committed: {result.passed_over:,}.")
    if result.dropped:
        say(f"{count(result.dropped.total(), 'episode')} dropped:")
    for reason, number in result.dropped.most_common(_MOST_REASONS):
        say(f"  {number:,}: {reason}")
    if result.stopped:
        say(result.stopped)
    elif result.ok:
        say(f"Next: showonce train finetune {terminal.quoted(str(out))} -o planner")


@click.command()
@click.argument("templates", type=FILE, metavar="TEMPLATES.yaml")
@click.argument("programs", type=FILE, metavar="[PROGRAM.yaml|FOLDER]", required=False)
@click.option(
    "-o", "--output", "out", type=FILE, metavar="STEPS.jsonl", required=True, help="Made, or added to."
)
@click.option("--episodes", metavar="N", default=100, show_default=True, help="Instructions to try.")
@click.option("--seed", metavar="N", default=0, show_default=True, help="Decides the instructions.")
@click.option("--yes", is_flag=True, help="Let the episodes commit. Use a test copy of the site.")
@click.option("--url", metavar="URL", help="Begin here, instead of where the program was taught.")
@click.option("--model", metavar="NAME", help="The language model to use when no program fits.")
@click.option("--model-url", metavar="URL", help="Its OpenAI-compatible server.  [default: $OPENAI_BASE_URL]")
@click.option("--allow", metavar="SITE", multiple=True, help="Another site that the model may use.")
@click.option(
    "--page-tokens", metavar="N", default=500, show_default=True, help="How much of a page to keep."
)
@click.option("--workers", metavar="N", default=1, show_default=True, help="Episodes at a time.")
@timeout_option
def collect(
    templates: Path,
    programs: Path | None,
    out: Path,
    model: str | None,
    model_url: str | None,
    **options: Any,
) -> None:
    """Carry out instructions drawn from templates, and keep the steps of those that succeed.

    Nothing is committed on the site without --yes. After a kill, the same command goes on.
    """
    if model_url and not model:
        raise click.UsageError("--model-url needs --model.")
    leave_on_interrupt("Stopped. The same command goes on from here.")
    import asyncio

    from showonce.agent.models import Model
    from showonce.cli.train_progress import showing
    from showonce.train.collect import collecting

    with showing() as progress:
        work = collecting.collect(
            templates,
            out,
            programs,
            model=Model(model, url=model_url) if model else None,
            progress=progress,
            tell=say,
            ask_secret=terminal.ask_secret if terminal.someone_is_there() else None,
            **options,
        )
        result = asyncio.run(work)
    _report(result, out, options["episodes"])
    if not result.ok:
        raise SystemExit(NOT_ALL_DONE)
