"""One run of a program over the rows of a plan."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from showonce.engine.inputs import Inputs
from showonce.engine.patience import Pace
from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.program.model import Program
from showonce.runner.answers import Answers, Keep
from showonce.runner.basket import Basket
from showonce.runner.batches import Plan
from showonce.runner.binding import Binding
from showonce.runner.books import STOPPED, Shared
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry, Ledger, LedgerError
from showonce.runner.notes import unforeseen
from showonce.runner.secrets import variable
from showonce.runner.sessions import Sessions
from showonce.runner.settings import Observer, Settings
from showonce.runner.streaks import Streak
from showonce.runner.traits import fills_a_basket, gathers, reads_values
from showonce.runner.worker import Worker
from showonce.trace.secrecy import redact

# Another process sends no signal when it has finished a row.
_LOOK_AT_OTHER_RUNS_S = 0.1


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
        self.pace = Pace(per_minute=settings.rate)
        self.reads = reads_values(program)
        self.gathers = gathers(program)
        self.answers = Answers(program, ledger, observer, keep)
        self.shares_a_session = fills_a_basket(program) or bool(program.after)
        checks_out = fills_a_basket(program) and program.after and not settings.dry_run
        self.basket = (
            Basket(program, folder, plan.ids, own_session=sessions.can_restart) if checks_out else None
        )
        self.secret_columns = program.secret_columns() & set(program.needed_columns())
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
        self._queue = deque(self.asked)
        self._elsewhere: list[int] = []
        self._started = datetime.now()
        self._streak = Streak()
        self._after_tried = False
        self._announced = False
        self._workers: list[asyncio.Task[None]] = []

    async def go(self) -> None:
        self.observer.stop_at_once = self._stop_at_once
        try:
            await self._work_off()
            if await self._take_back_abandoned():
                await self._work_off()
        except LedgerError as error:
            self.halt(str(error))
        finally:
            await self.sessions.close()
        self.announce()
        if self.observer.stopping and self._is_unfinished():
            self.halted = STOPPED
        elif self.turned_away and (self._queue or self.after_is_due()):
            self.halt(self.turned_away)
        if self.halted and not self.opened.is_set() and not self.observer.stopping:
            raise BadInput(self.halted)

    def _is_unfinished(self) -> bool:
        after_waits = bool(self.program.after) and not (self._after_tried or self.gathers)
        return after_waits or len(self.tried) + len(self._elsewhere) < len(self.asked)

    def announce(self) -> None:
        if not self._announced:
            self._announced = True
            self.observer.started(to_do=len(self.asked), earlier=len(self.plan.ids) - len(self.plan.todo))

    def _stop_at_once(self) -> None:
        self.observer.stopping = True
        self.halt(STOPPED)
        for worker in self._workers:
            worker.cancel()

    async def _work_off(self) -> None:
        count = min(self.sessions.most, len(self._queue))
        self._workers = [asyncio.create_task(self._work())]
        opened = asyncio.create_task(self.opened.wait())
        try:
            # A wrong password that is tried by every worker can lock the account.
            if self.program.sign_in or self.program.login:
                await asyncio.wait([*self._workers, opened], return_when=asyncio.FIRST_COMPLETED)
            if not self._workers[0].done():
                self._workers += [asyncio.create_task(self._work()) for _ in range(count - 1)]
            await asyncio.wait(self._workers)
        finally:
            for task in (*self._workers, opened):
                task.cancel()
            await asyncio.wait([*self._workers, opened])

    async def _work(self) -> None:
        try:
            await Worker(self).work()
        except (LedgerError, BadInput) as error:
            self.halt(str(error))
        except OSError as error:
            place = error.filename or self.folder.path
            self.halt(f"{place} could not be written: {error.strerror}. Make room, and run again.")
        except Exception as error:
            self.halt(redact(f"{unforeseen(error)} Run again to go on.", self.secrets.values()))

    async def _take_back_abandoned(self) -> bool:
        """Wait for the rows that other runs were at, and say whether any is left to this one after all."""
        ledger = self.shared.ledger
        deadline = time.monotonic() + 2 * self.settings.timeout_s
        while self._elsewhere and not (self.halted or self.observer.stopping):
            ledger.recover()
            entries = ledger.entries(self.plan.ids[index] for index in self._elsewhere)
            states = {index: entry.state for index, entry in zip(self._elsewhere, entries, strict=True)}
            if not {"running", "committing"} & set(states.values()) or time.monotonic() > deadline:
                self._queue += [index for index, state in states.items() if state == "pending"]
                return self.has_rows() or self.after_is_due()
            await asyncio.sleep(_LOOK_AT_OTHER_RUNS_S)
        return False

    def _secret(self, name: str) -> str:
        if name not in self.secrets:
            raise Failed(f'The secret "{name}" is not set. Set {variable(name)}.')
        return self.secrets[name]

    def inputs(self, cells: dict[str, str]) -> Inputs:
        return Inputs(cells, self.binding.dates, self.binding.decimals, self._started, self._secret)

    def spool_path(self, entry_id: int) -> Path:
        return self.folder.part("records") / f"{entry_id}.jsonl"

    def halt(self, reason: str) -> None:
        self.halted = self.halted or reason

    def has_rows(self) -> bool:
        return bool(self._queue) and not (self.halted or self.enough or self.observer.stopping)

    def next_row(self) -> tuple[int, Entry] | None:
        """The next row that this run may try, and its entry. A dry run's entries are not the ledger's."""
        ledger = self.shared.ledger
        while self.has_rows():
            index = self._queue.popleft()
            entry_id, line = self.plan.ids[index], self.binding.sheet.lines[index]
            if self.settings.dry_run:
                kept = ledger.entry(entry_id) if entry_id >= 0 else Entry(-1)
                return index, Entry(-1 - index, line=line, corrections=kept.corrections, answers=kept.answers)
            if entry := ledger.claim(entry_id):
                return index, entry
            self.row_taken(index)
        return None

    def put_back(self, index: int) -> None:
        self._queue.appendleft(index)

    def row_taken(self, index: int) -> None:
        """Another run has it."""
        self._elsewhere.append(index)
        self.observer.row_ended(self.binding.sheet.lines[index], "elsewhere", "")

    def row_ended(self, index: int, entry: Entry, *, as_planned: bool) -> None:
        self.tried.add(index)
        self.went_wrong += not as_planned
        if self.settings.dry_run:
            self.rehearsed[index] = entry
        self.observer.row_ended(entry.line, entry.state, entry.note)
        if as_planned:
            self._streak.end()
        elif (
            not entry.doubts
            and self._streak.is_too_long_with(entry, self.binding.sheet.rows[index])
            and self._queue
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
        cut_short = self._queue or self.halted or self.observer.stopping
        if not self.program.after or self.gathers or self._after_tried or cut_short:
            return False
        if self.settings.dry_run:
            return bool(self.tried) and not self.went_wrong
        ledger = self.shared.ledger
        settled = all(entry.state in ("done", "skipped") for entry in ledger.entries(self.plan.ids))
        return settled and ledger.entry(self._after_id()).state not in ("done", "skipped")

    def claim_after(self) -> Entry | None:
        self._after_tried = True
        entry = None if self.settings.dry_run else self.shared.ledger.claim(self._after_id())
        if entry is None and not self.settings.dry_run:
            self.halt(
                "The steps after the rows may have been sent already. Settle them with showonce review."
            )
        return entry
