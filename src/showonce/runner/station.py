"""The workers of one process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from showonce.runner.orders import Order, Outcome
from showonce.runner.settings import MOST_WORKERS
from showonce.runner.watching import Watching
from showonce.runner.worker import Worker
from showonce.runner.workshop import Workshop


class Station:
    """Makes a worker whenever none is free, and keeps it, with its session, for the next row."""

    def __init__(self, shop: Workshop) -> None:
        self.keeps = MOST_WORKERS
        """How many workers are worth their memory."""
        self._shop = shop
        self._watching = Watching(shop.pace)
        self._all: list[Worker] = []
        self._free: list[Worker] = []

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Worker]:
        if not self._free:
            self._all.append(Worker(self._shop))
            self._free.append(self._all[-1])
        # The last one used, so that fewer rows at once also means fewer sessions in use.
        worker = self._free.pop()
        try:
            yield worker
        finally:
            self._free.insert(len(self._free) if worker.is_open else 0, worker)

    async def do(self, order: Order) -> Outcome:
        async with self.worker() as worker:
            outcome = await (self._watching.do(worker, order) if order.is_watched else worker.do(order))
            if sum(one.is_open for one in self._all) > self.keeps:
                await worker.close()
        return outcome

    async def close(self, *, keep_sign_in: bool) -> None:
        try:
            await asyncio.gather(*(worker.close(keep_sign_in=keep_sign_in) for worker in self._all))
        finally:
            await self._shop.sessions.close()
