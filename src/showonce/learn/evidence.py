"""Whether a row that is still being shown has reached the site."""

from showonce.learn.lesson import Lesson
from showonce.learn.signs import was_praised
from showonce.page import wording
from showonce.trace.trace import Corrections


def looks_sent(lesson: Lesson, corrections: Corrections) -> bool:
    """A row's last click is taken to save it, even one that has only opened a section. This asks for more."""
    return any(
        move.requests
        or was_praised(move)
        or corrections.commits.get(move.id)
        or move.verb != "click"
        or wording.SAVES.search(move.element.words)
        for move in lesson.moves
        if move.commits
    )
