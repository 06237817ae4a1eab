"""Listeners for the events that come with every page."""

import inspect
from collections.abc import Callable
from typing import Any

_ONE_ARGUMENT = inspect.signature(lambda event: None)


class Listener:
    """Playwright works out a listener's signature at each event, unless the listener states it."""

    __signature__ = _ONE_ARGUMENT

    def __init__(self, handle: Callable[[Any], None]) -> None:
        self._handle = handle

    def __call__(self, event: Any = None) -> None:
        self._handle(event)
