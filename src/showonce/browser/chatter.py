"""Telling the requests that a page makes by itself from those that a step set off."""

import re
import time
from collections import Counter

from showonce.page.request import Request

# The same request this often, with no step between, is a heartbeat.
_BEATS = 4
# A long poll is held open for at least this long, and is made again at once when it ends.
_HELD_S = 1.0
_AT_ONCE_S = 0.2

_Key = tuple[str, str, int]


class Chatter:
    def __init__(self) -> None:
        self._seen: Counter[_Key] = Counter()
        self._heartbeats: set[_Key] = set()
        self._held_until: dict[str, float] = {}
        self.long_polls: set[str] = set()
        """The endpoints whose requests are not waited for."""

    def step_begins(self) -> None:
        self._seen.clear()
        self._held_until.clear()

    def is_heartbeat(self, request: Request, body_size: int) -> bool:
        """Called once for each request, as it starts."""
        if request.loads_page:
            return False
        if time.monotonic() - self._held_until.pop(request.endpoint, -_AT_ONCE_S) < _AT_ONCE_S:
            self.long_polls.add(request.endpoint)
        key = request.method, re.sub(r"\d{6,}|0\.\d+", "", request.url), body_size
        self._seen[key] += 1
        if self._seen[key] >= _BEATS:
            self._heartbeats.add(key)
        return key in self._heartbeats

    def ended(self, request: Request, *, lasted_s: float) -> None:
        if lasted_s >= _HELD_S:
            self._held_until[request.endpoint] = time.monotonic()
        elif request.status:
            self.long_polls.discard(request.endpoint)
