"""One run of a program over the rows of a plan."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from showonce.errors import BadInput
from showonce.program.model import Program
from showonce.runner.answers import Answers, Keep
from showonce.runner.basket import Basket
from showonce.runner.batches import Plan
from showonce.runner.binding import Binding
from showonce.runner.books import STOPPED, Shared
from showonce.runner.crew import Crew
from showonce.runner.files import Files, spool_path
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry, Ledger, LedgerError
from showonce.runner.liveness import LEASE_S
from showonce.runner.machine import Machine
from showonce.runner.orders import Order, Outcome
from showonce.runner.pacing import Throttle
from showonce.runner.sessions import Sessions
from showonce.runner.settings import Observer, Settings
from showonce.runner.streaks import Streak
from showonce.runner.traits import fills_a_basket, gathers, reads_values
from showonce.runner.worker import Worker
from showonce.runner.workshop import Terms, Workshop

# Another process sends no signal when it has finished a row.
_LOOK_AT_OTHER_RUNS_S = 0.1
# A row that is pending and still cannot be claimed must not hold the run for ever.
_MOST_OFFERS = 5


class Run:
    def __init__(
        self,
        program: Program,
        binding: Binding,
        plan: Plan,
        *,
        ledger: Ledger,
        folder: Folder,
        sessions: Sessions,
        secrets: Mapping[str, str],
        settings: Settings,
        observer: Observer,
        keep: Keep,
    ) -> None:
        self.program = program
        self.binding = binding
        self.plan = plan
        self.folder = folder
        self.sessions = sessions
        self.secrets = secrets
        self.settings = settings
        self.observer = observer
        self.pace = Throttle(per_minute=settings.rate)
        self.reads = reads_values(program)
        self.gathers = gathers(program)
        has_rows = bool(binding.sheet.columns)
        self.shared = Shared(
            ledger,
            settings.dry_run,
            folder.taught_items,
            records_left=float("inf") if has_rows else settings.limit or float("inf"),
            stopping=lambda: observer.stopping,
            on_record=observer.record_read,
        )
        self.asked = plan.todo[: settings.limit if has_rows else None]
        """The rows that this run is to try."""
        sessions.has_one_row = len(self.asked) == 1
        self.tried: set[int] = set()
        self.went_wrong = 0
        self.rehearsed: dict[int, Entry] = {}
        self.halted = ""
        """Why the run stopped early."""
        self.turned_away = ""
        """Why a worker could not begin. That is no reason to stop the others."""
        self.opened = asyncio.Event()
        """Set once a worker has got as far as the rows."""
        self.enough = False
        self.queue = deque(self.asked)
        self._elsewhere: set[int] = set()
        self._unanswered: Counter[int] = Counter()
        """How often each row was offered and came back untried."""
        self._started = datetime.now()
        self._streak = Streak()
        self._after_tried = False
        self._announced = False
        checks_out = fills_a_basket(program) and program.after and not settings.dry_run
        self.shop = Workshop(
            terms=Terms(program, settings, binding.dates, binding.decimals, self._started),
            shared=self.shared,
            sessions=sessions,
            secrets=secrets,
            observer=observer,
            pace=self.pace,
            answers=Answers(program, ledger, observer, keep),
            new_files=lambda: Files(folder, binding.files),
            is_over=self.is_over,
            on_browser=self.announce,
            on_open=self.opened.set,
            basket=Basket(program, folder, plan.ids, own_session=sessions.can_restart)
            if checks_out
            else None,
        )

    def _crew(self) -> Crew:
        if self.settings.cluster is None:
            return Machine(self)
        from showonce.runner.spread.cluster import Cluster

        return Cluster(self, self.settings.cluster)

    async def go(self) -> None:
        crew = self._crew()
        working = asyncio.create_task(self._work(crew))

        def stop_at_once() -> None:
            self.observer.stopping = True
            self.halt(STOPPED)
            working.cancel()

        self.observer.stop_at_once = stop_at_once
        try:
            await asyncio.wait([working])
        finally:
            working.cancel()
            await asyncio.wait([working])
            await crew.close()
        try:
            if not working.cancelled():
                working.result()
            if crew.has_lost_workers:
                self._count_the_lost()
        except (LedgerError, BadInput) as error:
            self.halt(str(error))
        self.announce()
        if self.observer.stopping and self._is_unfinished():
            self.halted = STOPPED
        elif self.turned_away and (self.queue or self.after_is_due()):
            self.halt(self.turned_away)
        if self.halted and not self.opened.is_set() and not self.observer.stopping:
            raise BadInput(self.halted)

    async def _work(self, crew: Crew) -> None:
        await crew.work_off()
        while await self._take_back_abandoned() and crew.can_go_on:
            await crew.work_off()

    def _is_unfinished(self) -> bool:
        after_waits = bool(self.program.after) and not (self._after_tried or self.gathers)
        return after_waits or len(self.tried | self._elsewhere) < len(self.asked)

    def announce(self) -> None:
        if not self._announced:
            self._announced = True
            self.observer.started(to_do=len(self.asked), earlier=len(self.plan.ids) - len(self.plan.todo))

    def _states(self, indexes: list[int]) -> dict[int, str]:
        self.shared.ledger.recover()
        states = self.shared.ledger.states(self.plan.ids[index] for index in indexes)
        return dict(zip(indexes, states, strict=True))

    async def _take_back_abandoned(self) -> bool:
        """Wait for the rows that others were at, and say whether anything is left to this run after all."""
        patience_s = 2 * self.settings.timeout_s + (LEASE_S if self.shared.ledger.is_shared else 0)
        deadline, open_rows = time.monotonic() + patience_s, sorted(self._elsewhere)
        while open_rows and not self.is_over() and time.monotonic() < deadline:
            states = self._states(open_rows)
            free = [at for at in open_rows if states[at] == "pending" and self._unanswered[at] < _MOST_OFFERS]
            self._elsewhere -= set(free)
            self.queue += free
            open_rows = [index for index in open_rows if states[index] in ("running", "committing")]
            if free or not open_rows:
                return self.has_rows() or self.after_is_due()
            await asyncio.sleep(_LOOK_AT_OTHER_RUNS_S)
        return False

    def _count_the_lost(self) -> None:
        """A worker that has died may have finished its row, which then is no row that was done earlier."""
        if not self.settings.dry_run:
            self.tried |= {
                at for at, state in self._states(list(self._unanswered)).items() if state == "done"
            }

    def spool_path(self, entry_id: int) -> Path:
        return spool_path(self.folder, entry_id)

    def halt(self, reason: str) -> None:
        self.halted = self.halted or reason

    def is_over(self) -> bool:
        return bool(self.halted or self.enough or self.observer.stopping)

    def has_rows(self) -> bool:
        return bool(self.queue) and not self.is_over()

    def next_order(self) -> Order:
        index, binding = self.queue.popleft(), self.binding
        line = binding.sheet.lines[index]
        return Order(index, self.plan.ids[index], line, binding.cells(index))

    def heed(self, outcome: Outcome) -> None:
        """Take in what an outcome says about the run as a whole."""
        self.halt(outcome.halt)
        self.turned_away = outcome.turned_away or self.turned_away
        self.enough |= outcome.enough

    async def opens(self, worker: Worker) -> bool:
        self.heed(outcome := await worker.open())
        return not (outcome.turned_away or self.is_over())

    def settle(self, *outcomes: Outcome) -> None:
        untried = []
        for outcome in outcomes:
            self.heed(outcome)
            if outcome.entry:
                self._row_ended(outcome, outcome.entry)
                continue
            self._unanswered[outcome.index] += 1
            if outcome.taken:
                self._elsewhere.add(outcome.index)
                self.observer.row_ended(self.binding.sheet.lines[outcome.index], "elsewhere", "")
            else:
                untried.append(outcome.index)
        self.queue.extendleft(reversed(untried))

    def _row_ended(self, outcome: Outcome, entry: Entry) -> None:
        index = outcome.index
        self.tried.add(index)
        self.went_wrong += not outcome.as_planned
        if outcome.enough and entry.state == "pending":
            self.asked.remove(index)
        if self.settings.dry_run:
            self.rehearsed[index] = entry
        self.observer.row_ended(entry.line, entry.state, entry.note)
        if outcome.as_planned:
            self._streak.end()
        elif (
            not entry.doubts
            and self._streak.is_too_long_with(entry, self.binding.sheet.rows[index])
            and self.queue
        ):
            self.halt(
                f"The last {self._streak.length} rows ended the same way, so the rest were not tried. "
                "Mend the cause, or run again to go on past them."
            )

    def _after_id(self) -> int:
        ledger = self.shared.ledger
        return ledger.item(ledger.entry(max(self.plan.ids)), "after", {"Steps": "after the rows"})

    def after_is_due(self) -> bool:
        """Once, when every row is settled. Rows that are gathered bring their own `after`."""
        cut_short = self.queue or self.halted or self.observer.stopping
        if not self.program.after or self.gathers or self._after_tried or cut_short:
            return False
        if self.settings.dry_run:
            return bool(self.tried) and not self.went_wrong
        ledger = self.shared.ledger
        settled = all(state in ("done", "skipped") for state in ledger.states(self.plan.ids))
        return settled and ledger.entry(self._after_id()).state not in ("done", "skipped")

    async def do_after(self, worker: Worker) -> None:
        self._after_tried = True
        entry = None if self.settings.dry_run else self.shared.ledger.claim(self._after_id())
        if entry is None and not self.settings.dry_run:
            self.halt(
                "The steps after the rows may have been sent already. Settle them with showonce review."
            )
        else:
            self.heed(await worker.after(entry))
