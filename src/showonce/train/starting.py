"""The point from which torch is needed. All that can be refused without it has been by now."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from showonce.errors import BadInput
from showonce.extras import require
from showonce.train.course import Course
from showonce.train.folder import Folder
from showonce.train.settings import Progress, Settings, Tell, Trained

if TYPE_CHECKING:
    from showonce.train.models import Base


def start(
    folder: Folder, settings: Settings, course_for: Callable[["Base"], Course], progress: Progress, tell: Tell
) -> Trained:
    if settings.steps and settings.epochs:
        raise BadInput("Give --steps or --epochs, not both.")
    if result := folder.finished():
        tell("This training had finished already.")
        return result
    require("train", "torch", "transformers", "accelerate", purpose="Training")
    tell(f"Loading {settings.model}.")
    from showonce.train.loop import train

    return train(folder, settings, course_for, progress, tell)
