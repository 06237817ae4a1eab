"""The workers of this machine: in this process, and in more once one core is not enough."""

import asyncio
import math
import time
from collections import Counter
from typing import TYPE_CHECKING

from showonce.runner.crew import Crew
from showonce.runner.orders import Order, Outcome
from showonce.runner.scouting import scout
from showonce.runner.station import Station
from showonce.system import cores

if TYPE_CHECKING:
    from showonce.runner.run import Run
    from showonce.runner.spread.processes import Process, Processes

# Python, Playwright's driver and the browser each keep a core busy.
_CORES_A_PROCESS = 3
_FEWEST_WORKERS_A_PROCESS = 2
# The driver is a single thread too, and about as busy as Python. Rows wait for both long before 100%.
_BUSY = 0.5
_MEASURE_FOR_S = 1.0
# Starting a process with its browser takes a few seconds.
_WORTH_A_PROCESS_S = 10.0


class Machine(Crew):
    def __init__(self, run: "Run") -> None:
        super().__init__(run)
        self._station = Station(run.shop)
        self._most = run.sessions.most
        self._scouted = False
        self._processes: Processes | None = None
        self._rows_at: Counter[Station | Process] = Counter()

    @property
    def most(self) -> int:
        return self._most

    async def work_off(self) -> None:
        run = self._run
        while run.gathers and run.has_rows() and not run.turned_away:
            async with self._station.worker() as worker:
                run.settle(*await worker.gather([run.next_order() for _ in range(len(run.queue))]))
        if not run.gathers:
            await self._work_rows_off()
        if self._most and run.after_is_due():
            async with self._station.worker() as worker:
                if await run.opens(worker):
                    await run.do_after(worker)
        if run.turned_away and run.program.after:
            self._most = 0

    async def _work_rows_off(self) -> None:
        run = self._run
        if min(self._most, len(run.queue)) > 1 and not self._scouted:
            self._scouted = True
            if (news := await scout(run, self._station)) and run.has_rows():
                run.observer.told(news)
                self._most = 1
            if run.settings.processes and run.has_rows():
                await self._spread_over(min(run.settings.processes, self._most))
        watching = asyncio.create_task(self._spread_when_busy())
        try:
            await self._offer_rows()
        finally:
            watching.cancel()

    async def _do(self, order: Order) -> Outcome:
        places: list[Station | Process] = [
            self._station,
            *(self._processes.living if self._processes else ()),
        ]
        place = min(places, key=self._rows_at.__getitem__)
        self._station.keeps = math.ceil(self._most / len(places))
        self._rows_at[place] += 1
        try:
            outcome = await place.do(order)
        finally:
            self._rows_at[place] -= 1
        self._most -= bool(outcome.turned_away)
        return outcome

    async def _spread_when_busy(self) -> None:
        run = self._run
        count = min(cores() // _CORES_A_PROCESS, self._most // _FEWEST_WORKERS_A_PROCESS)
        if count < 2 or run.settings.processes or run.observer.follows_steps or not run.shared.ledger.address:
            return
        while self._processes is None:
            began, used, tried = time.monotonic(), time.thread_time(), len(run.tried)
            await asyncio.sleep(_MEASURE_FOR_S)
            seconds = time.monotonic() - began
            lasts = len(run.queue) * seconds > _WORTH_A_PROCESS_S * (len(run.tried) - tried)
            if lasts and time.thread_time() - used > _BUSY * seconds:
                await self._spread_over(count)

    async def _spread_over(self, count: int) -> None:
        """This process is one of them."""
        if count > 1:
            from showonce.runner.spread.processes import Processes

            self._processes = Processes(self._run)
            await self._processes.start(count - 1)

    async def close(self) -> None:
        try:
            if self._processes:
                await self._processes.close()
                self.has_lost_workers = self._processes.has_lost_one
        finally:
            await self._station.close(keep_sign_in=not self._run.halted)
