"""Ctrl-C, at whatever moment it comes."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

NOT_ALL_DONE = 1
"""The exit status of a command that was stopped, or that left rows undone."""


def signals(*more: str) -> list[int]:
    """Those that ask a program to stop, as far as this system has them. Windows has Ctrl-Break."""
    return [
        getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK", *more) if hasattr(signal, name)
    ]


def on_interrupt(react: Callable[[], None]) -> None:
    for number in signals():
        signal.signal(number, lambda *_: react())


def leave_on_interrupt(message: str) -> None:
    """For a time when nothing is at stake.

    An exception cannot be raised safely in the middle of an import, or of the browser's start. The ledger
    is made to survive this, and the browser goes when its pipe closes.
    """

    def leave() -> None:
        os.write(2, f"\n{message}\n".encode())
        os._exit(NOT_ALL_DONE)

    on_interrupt(leave)


@contextmanager
def interrupt_raises() -> Iterator[None]:
    """For a prompt, which has to give the terminal back as it found it."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
