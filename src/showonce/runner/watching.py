"""Watching a worker's first rows, to learn whether others can share its session."""

from dataclasses import replace

from showonce.browser.footprint import fetch_again
from showonce.engine.patience import Pace
from showonce.runner.footprints import Watched, why_not_shared
from showonce.runner.orders import Order, Outcome
from showonce.runner.worker import Worker

# Rows that fail show nothing, and the other workers are waiting.
_MOST_ROWS = 5


class Watching:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._watched: list[Watched] = []
        self._rows = 0
        self._home = ""

    async def do(self, worker: Worker, order: Order) -> Outcome:
        """Do the row. Once enough has been seen, the outcome has the verdict."""
        opening = await worker.open()
        if opening.halt or opening.turned_away or not worker.is_open:
            return replace(opening, index=order.index)
        self._home, self._rows = self._home or worker.session.surface.url, self._rows + 1
        async with worker.session.watched() as footprint:
            outcome = await worker.do(order)
        if outcome.as_planned and not outcome.signed_out:
            self._watched.append(Watched(footprint, order.cells.values(), self._home))
        if len(self._watched) >= 2:
            outcome.why_not_shared = await self._verdict(worker, *self._watched[-2:])
        elif self._rows >= _MOST_ROWS:
            outcome.why_not_shared = "has not taken the first rows"
        return outcome

    async def _verdict(self, worker: Worker, first: Watched, second: Watched) -> str:
        # Not before the rest is known: loading a form can spoil the token of the one that is open.
        if second.may_have_a_message_from_the_session and not why_not_shared(first, second):
            await self._pace.turn()
            await fetch_again(worker.session.surface.page, second.footprint)
        return why_not_shared(first, second)
