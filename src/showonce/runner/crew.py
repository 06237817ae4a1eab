"""Whoever does a run's rows: the workers of this machine, or those of a cluster."""

import asyncio
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from showonce.runner.orders import Order, Outcome

if TYPE_CHECKING:
    from showonce.runner.run import Run


class Crew(ABC):
    def __init__(self, run: "Run") -> None:
        self.has_lost_workers = False
        """A process has died, or was cut off, so that a row may have ended unreported."""
        self._run = run
        self._changed = asyncio.Event()
        """Set this when there may be room for more rows."""

    @property
    @abstractmethod
    def most(self) -> int:
        """How many rows can be worked on at once."""

    @property
    def _most_offered(self) -> int:
        return self.most

    @property
    def can_go_on(self) -> bool:
        return self.most > 0

    @abstractmethod
    async def _do(self, order: Order) -> Outcome: ...

    @abstractmethod
    async def work_off(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    def _room(self) -> int:
        width = self._run.pace.width
        width.most = self.most
        return self._most_offered if width.limit is None else min(width.limit, self.most)

    async def _offer_rows(self) -> None:
        """Offer the waiting rows in order, as many at once as the workers and the site can take."""
        run, width = self._run, self._run.pace.width
        eras: dict[asyncio.Task[Outcome], int] = {}
        try:
            while eras or (run.has_rows() and self.can_go_on):
                self._changed.clear()
                while run.has_rows() and len(eras) < self._room():
                    task = asyncio.create_task(self._do(run.next_order()))
                    task.add_done_callback(lambda _: self._changed.set())
                    eras[task] = width.era
                await self._changed.wait()
                for task in [task for task in eras if task.done()]:
                    outcome = task.result()
                    width.note(eras.pop(task), outcome.step_s, signed_out=outcome.signed_out)
                    run.settle(outcome)
        finally:
            for task in eras:
                task.cancel()
            await asyncio.gather(*eras, return_exceptions=True)
