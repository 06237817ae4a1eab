"""What a training is asked for, and what it reports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Progress = Callable[[int, int, str], None]
"""Is told how much is done, out of how much, and a remark."""
Tell = Callable[[str], None]
"""Is told a line that the person should see."""
Attention = Literal["local", "transient-global"]

SPANS = (8, 64)
"""The mean lengths, in tokens, of the spans that HTML-T5 learns to restore."""
HELD_OUT = 0.1
"""The share of the instructions that fine-tuning never sees."""


def unheard(*_: object) -> None:
    """The `Progress` and `Tell` of a caller that does not listen."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What is left as None is chosen to suit the task, the model and the data."""

    model: str = "google/flan-t5-small"
    """A folder, or a name on the Hugging Face hub."""
    attention: Attention | None = None
    """Makes the model a LongT5 with this attention in its encoder."""
    window: int | None = None
    """The longest input, in tokens."""
    steps: int | None = None
    epochs: float | None = None
    batch_size: int | None = None
    learning_rate: float = 5e-4
    dropout: float = 0.0
    seed: int = 0
    save_every: int | None = None
    """Steps between checkpoints. It has no bearing on the result."""


@dataclass(frozen=True, kw_only=True)
class Trained:
    steps: int
    examples: int
    window: int
    first_loss: float
    last_loss: float
    """Like `first_loss`, a mean over a tenth of the steps: the loss of one batch says little."""
    held_out_before: float | None
    held_out_loss: float | None
    held_out_instructions: list[str]
    seconds: float
    """Of the steps alone, since the last start."""
