"""What a model is shown, step by step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from showonce.train.settings import Settings, unheard

Pair = dict[str, list[int]]
"""The `input_ids` and the `labels` of one example."""


@dataclass(frozen=True, kw_only=True)
class Course:
    """Each batch follows from the seed and its step alone, so a resumed training sees the same ones."""

    batch: Callable[[int], list[Pair]]
    steps: int
    examples: int
    window: int
    most_tokens: int
    """In the inputs of one batch."""
    held_out: Sequence[list[Pair]] = ()
    """In batches."""
    held_out_instructions: Sequence[str] = ()
    save_beside: Callable[[Path], None] = unheard
    """Adds to the model's folder what else was learned."""


def count_steps(settings: Settings, *, in_epoch: float, usual_epochs: float) -> int:
    return settings.steps or ceil((settings.epochs or usual_epochs) * in_epoch)
