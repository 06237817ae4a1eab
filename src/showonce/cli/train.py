"""`showonce train`."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from showonce.cli.collect import collect
from showonce.cli.options import FILE, Command
from showonce.cli.terminal import count, quoted, say
from showonce.train.settings import HELD_OUT, SPANS, Settings

if TYPE_CHECKING:
    from showonce.train.settings import Trained

_AT_LEAST_ONE = click.IntRange(min=1)
_SHORTEST_WINDOW = 16


class _Number(click.FloatRange):
    """Click's own lets "nan" and "inf" through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not math.isfinite(number := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


_POSITIVE = _Number(min=0, min_open=True)
_SHARE = _Number(0, 1, max_open=True)


def _option(*names: str, **described: Any) -> Callable[[Command], Command]:
    return click.option(*names, show_default=True, **described)


_seed_option = _option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    metavar="N",
    help="For all that is drawn at random.",
)
_replace_option = _option("--replace", is_flag=True, help="Start afresh, in place of what -o holds.")


def _training_options(command: Command) -> Command:
    """Apart from -o and --replace, their names are the fields of `Settings`."""
    options: tuple[Callable[[Command], Command], ...] = (
        _option("-o", "--output", "out", required=True, type=FILE, metavar="FOLDER", help="For the model."),
        _option(
            "--model", default=Settings.model, metavar="NAME|FOLDER", help="The T5 or LongT5 to start from."
        ),
        _option(
            "--attention",
            type=click.Choice(["local", "transient-global"]),
            help="Make the model a LongT5 with this attention, for long windows.",
        ),
        _option(
            "--window",
            type=click.IntRange(min=_SHORTEST_WINDOW),
            metavar="TOKENS",
            help="The longest input, such as 4096 or 16384.",
        ),
        _option("--steps", type=_AT_LEAST_ONE, metavar="N", help="How many batches to train on."),
        _option("--epochs", type=_POSITIVE, metavar="N", help="Or: how many times to go through the data."),
        _option(
            "--batch-size", type=_AT_LEAST_ONE, metavar="N", help="Inputs a step: 8, or fewer long ones."
        ),
        _option(
            "--learning-rate",
            "--lr",
            type=_POSITIVE,
            default=Settings.learning_rate,
            metavar="X",
            help="At its peak.",
        ),
        _option("--dropout", type=_SHARE, default=Settings.dropout, metavar="SHARE", help="Such as 0.1."),
        _seed_option,
        _option("--save-every", type=_AT_LEAST_ONE, metavar="STEPS", help="The steps between checkpoints."),
        _replace_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def _report(trained: "Trained", out: Path) -> None:
    say(
        f"Trained for {count(trained.steps, 'step')} on {count(trained.examples, 'example')}. "
        f"The loss went from {trained.first_loss:.3f} to {trained.last_loss:.3f}."
    )
    if trained.held_out_loss is not None:
        say(
            f"On {count(len(trained.held_out_instructions), 'held-out instruction')} "
            f"it went from {trained.held_out_before:.3f} to {trained.held_out_loss:.3f}."
        )
    say(f"The model is in {out}. Next:")


def _spans(context: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    if not re.fullmatch(r"[1-9]\d{0,5}([, ]+[1-9]\d{0,5})*", text.strip()):
        raise click.BadParameter(f'"{text}" is not a list of lengths, such as 8,64.')
    return [int(length) for length in re.findall(r"\d+", text)]


@click.command()
@click.argument("warcs", nargs=-1, required=True, type=FILE, metavar="WARC...")
@_option("-o", "--output", "out", required=True, type=FILE, metavar="CORPUS.jsonl", help="Where to write it.")
@_option(
    "--workers", type=click.IntRange(1, 256), metavar="N", help="Processes. By default, one for each core."
)
@_option(
    "--sample",
    type=_Number(0, 1, min_open=True),
    default=1.0,
    metavar="SHARE",
    help="Of the examples to keep.",
)
@_seed_option
@_replace_option
def corpus(warcs: tuple[Path, ...], out: Path, **options: Any) -> None:
    """Extract the HTML around each labelled input from web archives."""
    from showonce.cli.train_progress import resumable
    from showonce.extras import require

    require("corpus", "warcio", purpose="Reading WARC files")
    with resumable() as listeners:
        from showonce.train.corpus import build_corpus

        counts = build_corpus(warcs, out, **options, **listeners)
    say(
        f"{out} holds {count(counts.examples, 'example')} from {count(counts.pages, 'page')}, "
        f"with {count(counts.duplicates, 'duplicate')} left out.\n{counts.describe()}"
    )


@click.command()
@click.argument("data", nargs=-1, required=True, type=FILE, metavar="CORPUS.jsonl...")
@_training_options
@_option(
    "--spans",
    default=",".join(map(str, SPANS)),
    callback=_spans,
    metavar="N,N",
    help="The mean span, in tokens, of each denoising objective.",
)
def pretrain(data: tuple[Path, ...], out: Path, spans: list[int], replace: bool, **settings: Any) -> None:
    """Teach a T5 or LongT5 model HTML.

    It learns to restore long hidden spans. By default it goes through the corpus once, in windows of 512
    tokens, or 4096 for a LongT5.
    """
    from showonce.cli.train_progress import resumable

    with resumable() as listeners:
        from showonce.train import pretraining

        trained = pretraining.pretrain(
            data, out, Settings(**settings), spans=spans, replace=replace, **listeners
        )
    _report(trained, out)
    say(f"  showonce train finetune STEPS.jsonl --model {quoted(str(out))} -o FOLDER")


@click.command()
@click.argument("data", nargs=-1, required=True, type=FILE, metavar="STEPS.jsonl...")
@_training_options
@_option(
    "--held-out", type=_SHARE, default=HELD_OUT, metavar="SHARE", help="Of the instructions, to test on."
)
def finetune(data: tuple[Path, ...], out: Path, held_out: float, replace: bool, **settings: Any) -> None:
    """Teach a model to plan, from the steps that "train collect" kept.

    By default it goes through them three times, in a window of 2048 tokens, or 16384 for a LongT5.
    """
    from showonce.cli.train_progress import resumable

    with resumable() as listeners:
        from showonce.train import finetuning

        trained = finetuning.finetune(
            data, out, Settings(**settings), held_out=held_out, replace=replace, **listeners
        )
    _report(trained, out)
    say(f'  showonce do "INSTRUCTION" --url URL --model {quoted(str(out))}')


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder, commands=[corpus, pretrain, collect, finetune])
def train() -> None:
    """Train a private planner on your own sites.

    The commands are listed in the order of their use. Each resumes when it is run again after a stop.
    """
