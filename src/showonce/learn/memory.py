"""Keeping the garbage collector away from a long demonstration's snapshots.

They are millions of objects that live until the end. A full collection walks them all, and would hold a
prediction up for a second.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def lasting_snapshots() -> Iterator[Callable[[], None]]:
    """Gives a function to call after each action, which sets aside what has survived so far."""

    def set_aside() -> None:
        gc.collect()
        gc.freeze()

    try:
        yield set_aside
    finally:
        gc.unfreeze()
