"""While a row is shown: its requests, the one that is next, and that one's best match in the page."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from showonce.api.demonstration import Demonstration
from showonce.engine.requests.reading import best_matches, requests_in
from showonce.errors import BadInput
from showonce.learn.learning import Learned
from showonce.page.snapshot import Snapshot

# A page that never rests gets this share of the time to itself.
_REST_PER_WORK = 0.5


@dataclass(frozen=True)
class Hint:
    option: str
    sure: bool


class Hints:
    def __init__(self, demo: Demonstration, edits: dict[int, list[str]]) -> None:
        """`edits` are the requests that the person has changed, by the index of their row."""
        self.edits = edits
        self.request = ""
        """The one whose match is highlighted."""
        self.hint: Hint | None = None
        self._demo = demo
        self._asked_for = ""
        self._rejected: set[tuple[str, str]] = set()
        self._snapshot: Snapshot | None = None
        self._news = asyncio.Event()

    @property
    def column(self) -> str:
        return self._demo.trace.corrections.requests.column

    def requests_of(self, index: int) -> list[str]:
        if index in self.edits:
            return self.edits[index]
        return requests_in(self._demo.rows.table.row(index)[self.column])

    def edit(self, index: int, requests: list[str]) -> None:
        rows = self._demo.rows
        if rows.is_sent(index) and index not in rows.offered:
            raise BadInput("That row has been sent, so it cannot be changed here.")
        self.edits[index] = requests

    def pass_edits_on(self) -> None:
        """Call before learning: which row a pass shows can change."""
        offered = enumerate(self._demo.rows.offered)
        edits = {at: self.edits[index] for at, index in offered if index in self.edits}
        self._demo.trace.corrections.requests.edits = edits

    def turn_to(self, request: str) -> None:
        self._asked_for = request

    def reject(self) -> None:
        if self.hint:
            self._rejected.add((self.request, self.hint.option))
            self._news.set()

    def follow(self, learned: Learned) -> None:
        """Turn to the request that the person asked for, or else the first that is not met."""
        waiting = [one.request for one in learned.lessons[-1].served if not one.met]
        request = self._asked_for if self._asked_for in waiting else next(iter(waiting), "")
        if request != self.request:
            self.request, self.hint = request, None
            self._news.set()

    async def keep_highlighting(self, on_change: Callable[[], None]) -> None:
        """After every change of the page or of the request, until cancelled."""
        recorder = self._demo.recorder
        looking = asyncio.create_task(recorder.next_snapshot())
        try:
            while True:
                news = asyncio.create_task(self._news.wait())
                await asyncio.wait([looking, news], return_when=asyncio.FIRST_COMPLETED)
                news.cancel()
                began, before = time.monotonic(), self.hint
                if looked := looking.done():
                    self._snapshot = looking.result() or self._snapshot
                if self._news.is_set() or (looked and looking.result()):
                    self._news.clear()
                    await self._highlight()
                if self.hint != before:
                    on_change()
                if looked:
                    looking = asyncio.create_task(
                        self._look_after((time.monotonic() - began) * _REST_PER_WORK)
                    )
        finally:
            looking.cancel()

    async def _look_after(self, rest_s: float) -> Snapshot | None:
        await asyncio.sleep(rest_s)
        return await self._demo.recorder.next_snapshot()

    async def _highlight(self) -> None:
        request, best, sure = self.request, None, False
        if request and self._snapshot:
            ranked, sure = await asyncio.to_thread(best_matches, request, self._snapshot)
            best = next((one for one in ranked if (request, one.name) not in self._rejected), None)
            sure = sure and best is ranked[0]
        if request == self.request:
            self.hint = Hint(best.name, sure) if best else None
            await self._demo.recorder.spotlight(best.nodes if best else [])
