"""Pre-training on HTML with a mixture of long-span denoising objectives."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import ceil
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from showonce.train.course import Course, Pair, count_steps
from showonce.train.data import Lines
from showonce.train.denoising import corrupt, span_count
from showonce.train.folder import Folder
from showonce.train.settings import SPANS, Progress, Settings, Tell, Trained, unheard
from showonce.train.starting import start

if TYPE_CHECKING:
    from showonce.train.models import Base

_WINDOW, _LONG_WINDOW = 512, 4096
"""Those with which T5 and HTML-T5 were pre-trained."""
_TOKENS_IN_BATCH = 4096
_MOST_IN_BATCH = 8
_MEASURED_EXAMPLES = 256


class Subtree(BaseModel):
    html: str = Field(pattern=r"\S")


class Windows:
    """The corpus, shuffled for each epoch, joined with end marks and cut into windows.

    A subtree is mostly too short to hold a span of 64 tokens, and a full window needs no padding. So that
    no more is tokenised than is trained on, a window's start is reckoned in bytes. Neighbours may therefore
    overlap or miss a few tokens.
    """

    def __init__(
        self, sizes: Sequence[int], tokens_of: Callable[[int], list[int]], *, length: int, seed: int
    ) -> None:
        self._sizes = np.asarray(sizes)
        self._tokens_of = tokens_of
        self._length = length
        self._seed = seed
        self._shuffled = lru_cache(maxsize=1)(self._shuffle)
        measured = self._shuffled(0)[0][:_MEASURED_EXAMPLES]
        tokens = sum(len(tokens_of(int(index))) for index in measured)
        self.in_epoch = ceil(tokens * self._sizes.sum() / self._sizes[measured].sum() / length)

    def _shuffle(self, epoch: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The order of the examples, and the byte at which each one ends."""
        order = np.random.default_rng([self._seed, epoch]).permutation(len(self._sizes))
        return order, np.cumsum(self._sizes[order])

    def __getitem__(self, number: int) -> list[int]:
        epoch, place = divmod(number, self.in_epoch)
        order, ends = self._shuffled(epoch)
        byte = int(ends[-1]) * place // self.in_epoch
        first = int(np.searchsorted(ends, byte, side="right"))
        tokens = self._tokens_of(int(order[first]))
        tokens = tokens[-ceil(len(tokens) * (ends[first] - byte) / self._sizes[order[first]]) :]
        # No example comes twice in a window: the model would copy the hidden spans from its twin.
        for later in range(first + 1, first + len(order)):
            if len(tokens) >= self._length:
                break
            tokens += self._tokens_of(int(order[later % len(order)]))
        return tokens[: self._length]


def _course(lines: Lines[Subtree], settings: Settings, spans: Sequence[float], base: "Base") -> Course:
    from showonce.train.tokenizer import encode, sentinels

    window = settings.window or (_LONG_WINDOW if base.is_long else _WINDOW)
    size = settings.batch_size or max(1, min(_MOST_IN_BATCH, _TOKENS_IN_BATCH // window))
    marks = sentinels(base.tokenizer, span_count(window, min(spans)))
    end = base.tokenizer.eos_token_id
    windows = Windows(
        lines.sizes,
        lambda index: [*encode(base.tokenizer, [lines[index].html])[0], end],
        length=window - 1,
        seed=settings.seed,
    )

    def pair(number: int) -> Pair:
        source, target = corrupt(
            windows[number],
            mean_span=spans[number % len(spans)],
            sentinels=marks,
            random=Random(f"{settings.seed} {number}"),
        )
        return {"input_ids": [*source, end], "labels": [*target, end]}

    return Course(
        batch=lambda step: [pair(number) for number in range(step * size, (step + 1) * size)],
        steps=count_steps(settings, in_epoch=windows.in_epoch / size, usual_epochs=1),
        examples=len(lines),
        window=window,
        most_tokens=size * window,
    )


def pretrain(
    data: Sequence[Path],
    out: Path,
    settings: Settings,
    *,
    spans: Sequence[float] = SPANS,
    replace: bool = False,
    progress: Progress = unheard,
    tell: Tell = unheard,
) -> Trained:
    """Train on the files of `build_corpus` and save the model in `out`, or resume doing so."""
    lines = Lines(data, Subtree, made_by="corpus")
    task = {"command": "pretrain", "data": lines.digest, "spans": spans}
    folder = Folder(out, settings, task, replace=replace)
    return start(folder, settings, partial(_course, lines, settings, spans), progress, tell)
