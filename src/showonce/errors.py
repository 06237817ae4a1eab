"""The errors that showonce raises on purpose, and the questions that it cannot settle alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


class ShowonceError(Exception):
    """Base of every error whose text is meant for the user: the cause, then the next step."""


class BadInput(ShowonceError):
    """A file, option or address cannot be used. Nothing was sent."""


@dataclass(frozen=True)
class Question:
    """Something that only a person can settle."""

    text: str
    choices: Mapping[str, str]
    """Each possible answer, with the words that describe it."""
    unattended: str
    """How to give the answer when nobody is there to ask, such as an option to pass."""


class Unanswered(BadInput):
    """A question had to be settled first, and nobody was there to answer it."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"{question.text} {question.unattended}")
        self.question = question


Ask = Callable[[Question], str]
"""Puts a question to the person and returns one key of its `choices`."""


def nobody(question: Question) -> str:
    """The `Ask` of an unattended run."""
    raise Unanswered(question)
