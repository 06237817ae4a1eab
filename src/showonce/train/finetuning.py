"""Fine-tuning on the steps of successful episodes."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from math import ceil
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from showonce.agent.examples import Example
from showonce.agent.habits import save_habits
from showonce.errors import BadInput
from showonce.train.course import Course, Pair, count_steps
from showonce.train.data import Lines
from showonce.train.folder import Folder
from showonce.train.settings import HELD_OUT, Progress, Settings, Tell, Trained, unheard
from showonce.train.starting import start

if TYPE_CHECKING:
    from showonce.train.models import Base

_WINDOW, _LONG_WINDOW = 2048, 16384
"""What full attention can afford, and the window with which HTML-T5 was fine-tuned."""
_TOKENS_IN_BATCH = 8192
_MOST_IN_BATCH = 8
_BATCHES_SORTED_TOGETHER = 8
"""More would save little more padding, and would fill each batch with the same step of the same site."""


def _plain(instruction: str) -> str:
    return " ".join(instruction.casefold().split())


def hold_out(instructions: Iterable[str], *, share: float, seed: int) -> set[str]:
    """Those not to train on. Wordings that differ only in letter case or spacing stay together."""
    wordings = set(instructions)
    distinct = sorted(
        {_plain(wording) for wording in wordings},
        key=lambda plain: hashlib.sha256(f"{seed} {plain}".encode()).digest(),
    )
    if share and len(distinct) < 2:
        raise BadInput(
            "All the examples have one instruction, so none can be held out. "
            "Collect more, or train on it with --held-out 0."
        )
    held = set(distinct[: min(len(distinct) - 1, max(1, round(share * len(distinct))))] if share else ())
    return {wording for wording in wordings if _plain(wording) in held}


def batches(lengths: Sequence[int], size: int, random: Random) -> list[list[int]]:
    """One epoch: each index once, in a random order, beside others of about its length."""
    order = random.sample(range(len(lengths)), len(lengths))
    pool = size * _BATCHES_SORTED_TOGETHER
    order = [
        index
        for first in range(0, len(order), pool)
        for index in sorted(order[first : first + pool], key=lengths.__getitem__)
    ]
    cut = [order[first : first + size] for first in range(0, len(order), size)]
    return random.sample(cut, len(cut))


def _course(lines: Lines[Example], held: set[str], settings: Settings, tell: Tell, base: "Base") -> Course:
    from showonce.train.tokenizer import encode

    window = settings.window or (_LONG_WINDOW if base.is_long else _WINDOW)
    end = base.tokenizer.eos_token_id

    def pair(index: int) -> Pair:
        example = lines[index]
        source, target = encode(base.tokenizer, [example.prompt, example.target])
        return {"input_ids": [*source[: window - 1], end], "labels": [*target, end]}

    trained_on: list[int] = []
    held_out: list[int] = []
    lengths = []
    for index, example in enumerate(lines):
        (held_out if example.instruction in held else trained_on).append(index)
        lengths.append(len(encode(base.tokenizer, [example.prompt])[0]) + 1)
    if cut := sum(length > window for length in lengths):
        tell(
            f"{cut:,} of {len(lines):,} inputs lose the end of their page to a window of {window:,} tokens. "
            f"All would fit with --window {max(lengths)}."
        )
    longest = min(window, max(lengths))
    size = settings.batch_size or max(1, min(_MOST_IN_BATCH, _TOKENS_IN_BATCH // longest))
    in_epoch = ceil(len(trained_on) / size)

    @lru_cache(maxsize=1)
    def epoch(number: int) -> list[list[int]]:
        return batches([lengths[index] for index in trained_on], size, Random(f"{settings.seed} {number}"))

    held_out.sort(key=lengths.__getitem__)
    return Course(
        batch=lambda step: [pair(trained_on[place]) for place in epoch(step // in_epoch)[step % in_epoch]],
        steps=count_steps(settings, in_epoch=in_epoch, usual_epochs=3),
        examples=len(trained_on),
        window=window,
        most_tokens=size * longest,
        held_out=[list(map(pair, held_out[first : first + size])) for first in range(0, len(held_out), size)],
        held_out_instructions=sorted(held),
        save_beside=lambda folder: save_habits(folder, [lines[index] for index in trained_on]),
    )


def finetune(
    data: Sequence[Path],
    out: Path,
    settings: Settings,
    *,
    held_out: float = HELD_OUT,
    replace: bool = False,
    progress: Progress = unheard,
    tell: Tell = unheard,
) -> Trained:
    """Train on collected steps and save the planner in `out`, or resume doing so."""
    lines = Lines(data, Example, made_by="collect")
    held = hold_out((example.instruction for example in lines), share=held_out, seed=settings.seed)
    task = {"command": "finetune", "data": lines.digest, "held_out": held_out}
    folder = Folder(out, settings, task, replace=replace)
    return start(folder, settings, partial(_course, lines, held, settings, tell), progress, tell)
