"""What the interpreter tells, and asks of, whoever keeps the books for a row."""

from collections.abc import Mapping
from typing import Any, Protocol

from showonce.engine.stops import Stop


class Enough(Exception):
    """The run has all the records that were asked for."""


class Journal(Protocol):
    resume: Mapping[str, Any] | None
    """What was saved with the last finished commit, if an earlier attempt got that far."""
    bookmark: Mapping[str, Any] | None
    """Where an earlier attempt was in the outermost list."""

    async def committing(self) -> None:
        """A commit is about to be sent. Raises if it must not be."""

    def committed(self, resume: Mapping[str, Any]) -> None: ...

    def refused(self) -> None:
        """The site is known not to have kept the commit."""

    def emit(self, record: Mapping[str, str]) -> None:
        """One record of picked values. Raises `Enough` at the run's limit."""

    def set_bookmark(self, bookmark: Mapping[str, Any]) -> None:
        """The records so far are complete up to this place."""

    def item(self, key: str, cells: Mapping[str, str]) -> "Journal | None":
        """The books of one page item with commits, or None if that is not to be tried."""

    async def ended(self, stop: Stop | None) -> None:
        """How an item ended."""

    def progressed(self) -> bool:
        """Whether this attempt has moved the bookmark or finished an item."""

    def restart(self) -> None:
        """The row is tried again: forget the records since the bookmark."""

    def fell_short(self, reason: str) -> None:
        """The row goes on, but its result is incomplete."""
