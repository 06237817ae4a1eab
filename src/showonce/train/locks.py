"""One writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from showonce.errors import BadInput


@contextmanager
def alone(path: Path, busy: str) -> Iterator[None]:
    """Hold the lock at `path`, which the system frees when a process dies, or refuse with `busy`."""
    lock = FileLock(path, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise BadInput(f"{busy} Wait for it, or name another place with -o.") from None
    try:
        yield
    finally:
        lock.release()
