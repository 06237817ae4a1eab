"""What is asked of the operating system in more than one package."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from showonce.errors import BadInput


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def environment(**variables: str) -> Iterator[None]:
    """Set these variables for a while. Others may be changed meanwhile, and stay so."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables.keys() - before.keys():
            os.environ.pop(name, None)
        os.environ.update(before)


@contextmanager
def alone(lock: Path, *, busy: str) -> Iterator[None]:
    """Hold the lock, which the system frees when a process dies, or refuse with the words `busy`."""
    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise BadInput(busy) from None
    with held:
        yield
