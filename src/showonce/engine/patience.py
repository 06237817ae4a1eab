"""Waiting for a page, up to a deadline."""

import asyncio
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from showonce.engine.surface import Surface
from showonce.page.request import Request

CALM_S = 0.15
"""After this long without a change, a page has drawn the reply that it got."""
STILL_S = 1.5
"""After this long, nothing more is coming: pages hold a search back by up to a second."""
# Values and styles can change without an event that we hear.
_LONGEST_WAIT_S = 0.16
_USUAL_PAUSE_S = 2.0


class Patience:
    def __init__(self, surface: Surface, timeout_s: float) -> None:
        self._surface = surface
        self._changed = time.monotonic()
        self._deadline = self._changed + timeout_s

    @property
    def over(self) -> bool:
        return time.monotonic() >= self._deadline

    def quiet_for(self, seconds: float) -> bool:
        """Also true once time is up, for a page that never comes to rest."""
        return time.monotonic() - self._changed >= seconds or self.over

    async def wait(self, at_most_s: float = _LONGEST_WAIT_S) -> bool:
        """Wait until it is worth looking again. False if time is up."""
        if self.over:
            return False
        if await self._surface.changed(min(at_most_s, max(self._deadline - time.monotonic(), 0.001))):
            await self._surface.settle()
            self._changed = time.monotonic()
        return True


def asked_pause_s(request: Request) -> float | None:
    """How long the reply asks us to stay away, if it does."""
    if request.status != 429 and not (request.status == 503 and request.retry_after):
        return None
    if request.retry_after.strip().isdecimal():
        return float(request.retry_after)
    try:
        return max((parsedate_to_datetime(request.retry_after) - datetime.now(UTC)).total_seconds(), 0)
    except (TypeError, ValueError):
        return _USUAL_PAUSE_S


class Pace:
    """Spaces out the page loads of all workers."""

    def __init__(self, *, per_minute: float | None = None) -> None:
        self._gap_s = 60 / per_minute if per_minute else 0.0
        self._next = 0.0

    def hold(self, seconds: float) -> None:
        """The site is in trouble, and is to be left alone for so long."""
        self._next = max(self._next, time.monotonic() + seconds)

    async def turn(self) -> None:
        while (wait_s := self._next - time.monotonic()) > 0:
            await asyncio.sleep(wait_s)
        self._next = time.monotonic() + self._gap_s
