"""A run's side of a Dask cluster: each row is a task, and Dask decides where and when it runs.

Only twice as many tasks as there are threads are out at a time. So a stop, a back-off and a worker that
joins take effect at once, and a million rows cost the scheduler no more than a hundred.
"""

import asyncio
import logging
import pickle
import uuid
from collections import Counter
from collections.abc import Coroutine
from concurrent.futures import CancelledError
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from distributed import Client, KilledWorker

from showonce.errors import BadInput
from showonce.runner.crew import Crew
from showonce.runner.orders import Order, Outcome
from showonce.runner.scouting import kept_sign_in_is_for_one
from showonce.runner.spread.carrying import Depot
from showonce.runner.spread.line import Line
from showonce.runner.spread.mailbox import Mailbox
from showonce.runner.spread.roster import Roster
from showonce.runner.spread.task import do_row
from showonce.runner.traits import could_mix_rows, has_short_rows

if TYPE_CHECKING:
    from showonce.runner.run import Run

_LOOK_AT_THE_CLUSTER_S = 0.5
# Dask gives a task up after `allowed-failures` deaths, and counts those of workers where it only waited.
_MOST_LOSSES = 5
# For the results of the rows that have ended to come in.
_LAST_RESULTS_S = 2.0


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def _is_news(record: logging.LogRecord) -> bool:
    """Dask's client also logs a lost worker or scheduler, which the run deals with or reports itself."""
    gave_up = isinstance(record.exc_info, tuple) and record.exc_info[0] is asyncio.CancelledError
    return not (gave_up or record.getMessage().startswith(("Couldn't gather", "Failed to reconnect")))


class Cluster(Crew):
    def __init__(self, run: "Run", address: str) -> None:
        super().__init__(run)
        self._address = address
        self._stack = AsyncExitStack()
        self._chores: list[asyncio.Task[None]] = []
        self._lines: dict[str, Line] = {}
        """To each worker's outpost."""
        self._outboxes: dict[str, Mailbox] = {}
        self._awaited: dict[asyncio.Future[tuple[str, bytes]], list[str]] = {}
        """The results of the tasks that are out, each with the workers that may give it."""
        self._losses: Counter[int] = Counter()
        # The workers may all have a copy of one kept sign-in.
        self._cap = 1 if run.program.login and could_mix_rows(run.program) else run.settings.workers
        self._is_watching = bool(run.program.login) and has_short_rows(run.program) and self._cap != 1
        self._client: Client
        self._roster: Roster
        self._depot: Depot

    @property
    def _is_first_to_sign_in(self) -> bool:
        return bool(self._run.program.sign_in) and not self._run.opened.is_set()

    def _capped(self, rows: int) -> int:
        # A wrong password that is tried by every worker can lock the account.
        return min(rows, 1 if self._is_first_to_sign_in or self._is_watching else self._cap or rows)

    @property
    def most(self) -> int:
        return self._capped(sum(self._roster.threads[worker] for worker in self._roster.fit))

    @property
    def _most_offered(self) -> int:
        """With its next row at hand, a thread does not wait for the way here and back."""
        return self._capped(2 * self.most)

    @property
    def can_go_on(self) -> bool:
        return True

    async def work_off(self) -> None:
        if self._run.has_rows():
            if not self._chores:
                await self._connect()
            await self._offer_rows()

    async def _connect(self) -> None:
        run, stack, log = self._run, self._stack, logging.getLogger("distributed.client")
        log.addFilter(_is_news)
        stack.callback(log.removeFilter, _is_news)
        try:
            client = Client(
                self._address, asynchronous=True, set_as_default=False, timeout=run.settings.timeout_s
            )
            self._client = await stack.enter_async_context(client)
        except (OSError, ValueError, TypeError, ImportError) as error:
            raise BadInput(
                f"No Dask scheduler can be used at {self._address} ({_first_line(error)}). "
                "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
            ) from None
        run.announce()
        inbox = await Mailbox.open(client, client.id)
        self._roster = Roster(client, self._address, run.observer.told)
        self._depot = Depot(run, is_alone=self._cap == 1)
        stack.push_async_callback(self._leave, inbox)
        self._begin(self._listen(inbox))
        self._begin(self._watch())

    def _begin(self, chore: Coroutine[None, None, None]) -> None:
        self._chores.append(asyncio.create_task(self._until_lost(chore)))

    async def _until_lost(self, chore: Coroutine[None, None, None]) -> None:
        """No chore ends by itself while the scheduler is there."""
        try:
            await chore
            cause = ""
        except Exception as error:
            cause = f" ({_first_line(error)})"
        self._run.halt(f"The Dask scheduler at {self._address} was lost{cause}. Run again to go on.")
        self._give_up_all_but(set())

    async def _listen(self, inbox: Mailbox) -> None:
        async for worker, outpost, message in inbox.messages():
            if outpost not in self._outboxes:
                self._outboxes[outpost] = await Mailbox.open(self._client, outpost)
                self._cut(worker)
                self._lines[worker] = Line(self._outboxes[outpost].post, self._depot)
                self._depot.connect(self._lines[worker])
            self._lines[worker].receive(message)

    async def _watch(self) -> None:
        winding_down = None
        try:
            while self._client.status == "running":
                known = dict(self._lines)
                await self._roster.look(_LOOK_AT_THE_CLUSTER_S)
                # A worker that has spoken since the question was asked may be too new for the answer.
                new = {worker for worker, line in self._lines.items() if line is not known.get(worker)}
                self._give_up_all_but(self._roster.threads.keys() | new)
                if not self._run.is_over():
                    self._run.halt(self._roster.review())
                if self._run.is_over() and winding_down is None:
                    winding_down = asyncio.create_task(self._wind_down())
                await asyncio.sleep(_LOOK_AT_THE_CLUSTER_S)
        finally:
            if winding_down:
                winding_down.cancel()

    def _cut(self, worker: str) -> None:
        if (line := self._lines.get(worker)) and not line.is_cut:
            line.cut()
            self.has_lost_workers = True

    def _give_up_all_but(self, living: set[str]) -> None:
        for worker in self._lines.keys() - living:
            self._cut(worker)
        for result, workers in self._awaited.items():
            if living.isdisjoint(workers):
                result.cancel()
        self._changed.set()

    async def _wind_down(self) -> None:
        """The remaining tasks would do nothing, and may be queued behind somebody else's."""
        await self._depot.wait_for_rows()
        await asyncio.sleep(_LAST_RESULTS_S)
        for result in self._awaited:
            result.cancel()

    async def _do(self, order: Order) -> Outcome:
        if not (workers := self._roster.fit) or self._client.status != "running":
            # The watch will learn of it in a moment.
            await asyncio.sleep(_LOOK_AT_THE_CLUSTER_S)
            return Outcome(order.index)
        if self._is_watching:
            order, workers = replace(order, is_watched=True), workers[:1]
        key = f"showonce-{uuid.uuid4().hex}"
        task = self._client.submit(do_row, self._client.id, pickle.dumps(order), key=key, workers=workers)
        self._awaited[result := asyncio.ensure_future(task)] = workers
        try:
            await asyncio.wait([result])
            return self._outcome(order, result)
        finally:
            del self._awaited[result]
            result.cancel()
            task.release()

    def _outcome(self, order: Order, result: asyncio.Future[tuple[str, bytes]]) -> Outcome:
        if result.cancelled() or result.exception():
            return self._lost(order, None if result.cancelled() else result.exception())
        worker, packed = result.result()
        outcome: Outcome = pickle.loads(packed)
        if outcome.why_not_shared is not None:
            self._is_watching = False
        if outcome.why_not_shared:
            self._run.observer.told(kept_sign_in_is_for_one(outcome.why_not_shared))
            self._cap = 1
        if outcome.turned_away and self._is_first_to_sign_in and not outcome.is_unfit:
            outcome.halt = outcome.turned_away
        elif outcome.turned_away:
            self._roster.leave_out(worker, outcome.turned_away)
            outcome.turned_away = ""
        return outcome

    def _lost(self, order: Order, error: BaseException | None) -> Outcome:
        """The row is offered again. If it was sent meanwhile, the ledger will say so."""
        self.has_lost_workers = True
        if error is None or isinstance(error, CancelledError):
            return Outcome(order.index)
        self._losses[order.index] += 1
        if self._losses[order.index] < _MOST_LOSSES:
            return Outcome(order.index)
        cause = "its workers keep dying" if isinstance(error, KilledWorker) else repr(error)
        return Outcome(order.index, halt=f"Dask cannot run row {order.line}: {cause}. See the workers' logs.")

    async def _leave(self, inbox: Mailbox) -> None:
        await self._depot.dismiss()
        self._roster.close()
        for chore in self._chores:
            chore.cancel()
        await asyncio.wait(self._chores)
        for outbox in self._outboxes.values():
            outbox.let_go()
        await inbox.close()

    async def close(self) -> None:
        with suppress(OSError):
            await self._stack.aclose()
