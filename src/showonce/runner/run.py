"""One run of a program over the rows of a plan."""

import asyncio
import re
from collections import deque
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from showonce.engine.inputs import Inputs
from showonce.engine.patience import Pace
from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.runner.batches import Plan
from showonce.runner.binding import Binding
from showonce.runner.books import Shared
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry, Ledger, LedgerError
from showonce.runner.sessions import Sessions
from showonce.runner.settings import Observer, Settings
from showonce.runner.worker import Worker

# This many rows that end the same way, one after another, point to the site or the program and not to the
# rows. Each uncertain row costs a person a look, so fewer of those are enough.
_LIKE_ENDINGS = {"failed": 5, "uncertain": 3}


def reads_values(program: Program) -> bool:
    return any(
        isinstance(step, s.Pick) or (isinstance(step, s.Click) and step.download is not None)
        for step in program.every_step()
    )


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
        self.opened = False
        self.enough = False
        self._queue = deque(self.asked)
        self._started = datetime.now()
        self._like_endings: tuple[str, int] = "", 0
        self._after_tried = False

    async def go(self) -> None:
        # Rows that fill one basket for the steps after them must share one session.
        count = 1 if self.program.after else min(self.settings.workers, max(len(self._queue), 1))
        self.observer.started(to_do=len(self.asked), earlier=len(self.plan.ids) - len(self.plan.todo))
        workers = [asyncio.create_task(self._work()) for _ in range(count)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
            await self.sessions.close()
        if self.halted and not self.opened:
            raise BadInput(self.halted)
        if self.observer.stopping and len(self.tried) < len(self.asked):
            self.halt("Stopped.")

    async def _work(self) -> None:
        try:
            await Worker(self).work()
        except LedgerError as error:
            self.halt(str(error))
        except OSError as error:
            self.halt(
                f"{error.filename or self.folder.path} could not be written: {error.strerror}. Make room, and run again."
            )

    def _secret(self, name: str) -> str:
        if name not in self.secrets:
            raise Failed(f'The secret "{name}" is not set.')
        return self.secrets[name]

    def inputs(self, cells: dict[str, str]) -> Inputs:
        return Inputs(cells, self.binding.dates, self.binding.decimals, self._started, self._secret)

    def spool_path(self, entry_id: int) -> Path:
        return self.folder.part("records") / f"{entry_id}.jsonl"

    def halt(self, reason: str, *, at_start: bool = False) -> None:
        """One more worker that the site will not let in is no reason to stop the others."""
        if not (at_start and self.opened and self.settings.workers > 1):
            self.halted = self.halted or reason

    def has_rows(self) -> bool:
        return bool(self._queue) and not (self.halted or self.enough or self.observer.stopping)

    def next_row(self) -> int | None:
        return self._queue.popleft() if self.has_rows() else None

    def put_back(self, index: int) -> None:
        self._queue.appendleft(index)

    def row_taken(self, index: int) -> None:
        """Another run has it."""
        self.observer.row_ended(self.binding.sheet.lines[index], "elsewhere", "")

    def row_ended(self, index: int, entry: Entry, *, as_planned: bool) -> None:
        self.tried.add(index)
        self.went_wrong += not as_planned
        if self.settings.dry_run:
            self.rehearsed[index] = entry
        self.observer.row_ended(entry.line, entry.state, entry.note)
        if entry.state not in _LIKE_ENDINGS:
            self._like_endings = ("", 0) if as_planned else self._like_endings
        # Rows that failed in earlier runs come up one after another in this one.
        elif entry.attempt <= 1 or entry.state == "uncertain":
            gist = entry.note
            for cell in sorted(filter(None, self.binding.sheet.rows[index]), key=len, reverse=True):
                gist = gist.replace(cell, "") if len(cell) > 2 else gist
            gist = re.sub(r'\d+|"[^"]*"', "", gist)
            self._like_endings = gist, 1 + self._like_endings[1] * (gist == self._like_endings[0])
            if self._like_endings[1] >= _LIKE_ENDINGS[entry.state] and self._queue:
                self.halt(
                    f"{self._like_endings[1]} rows in a row ended the same way, so the rest were not tried: {entry.note}"
                )

    def _after_id(self) -> int:
        ledger = self.shared.ledger
        return ledger.item(ledger.entry(max(self.plan.ids)), "after", {"Steps": "after the rows"})

    def after_is_due(self) -> bool:
        """Once, when every row is settled."""
        if (
            not self.program.after
            or self._after_tried
            or self._queue
            or self.halted
            or self.observer.stopping
        ):
            return False
        if self.settings.dry_run:
            return not self.went_wrong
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
