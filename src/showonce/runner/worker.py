"""One worker: a browser session that takes rows from the run's queue until there are none."""

from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.job import Job, check_row
from showonce.engine.journal import Enough
from showonce.engine.requests.leftovers import Leftovers
from showonce.engine.requests.talk import Chosen, Unsure
from showonce.engine.stops import Halted, Rehearsed, Stop
from showonce.engine.surface import SurfaceError
from showonce.program.steps import any_commit
from showonce.runner.basket import item_of
from showonce.runner.books import STOPPED, Books, Desk, GatheredBooks
from showonce.runner.ledger import Entry, LedgerError, LostRow, State
from showonce.runner.notes import explained, first_few, unforeseen
from showonce.runner.sessions import Session
from showonce.runner.spool import Spool

if TYPE_CHECKING:
    from showonce.runner.run import Run

# A browser that dies this often in a row, with no row done between, will not do better.
_MOST_RESTARTS = 3


class Worker:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self._ledger = run.shared.ledger
        self._desk = Desk(run.folder, list(run.secrets.values()))
        self._once = Books(run.shared, self._desk)
        self._restarts = 0
        self._leftovers = Leftovers()
        self._is_spoilt = False
        """The session may hold a draft of a row that stopped, so the next row gets a new one."""
        self._held: list[Entry] = []
        self._interpreter: Interpreter
        self._job: Job

    @property
    def _gone(self) -> bool:
        return self._desk.session.gone

    async def work(self) -> None:
        try:
            await self._work_in_sessions()
        finally:
            self._hand_back()

    def _hand_back(self) -> None:
        """Give up the rows in flight. The ledger makes one that is being sent uncertain."""
        for entry in self._held:
            if entry.state in ("running", "committing"):
                with suppress(LedgerError, LostRow):
                    self._ledger.finish(entry, "pending")

    async def _work_in_sessions(self) -> None:
        run = self._run
        while run.has_rows() or run.after_is_due():
            if self._restarts and not run.sessions.can_restart:
                return run.halt("The page was closed. Run again with an open one.")
            if self._restarts > _MOST_RESTARTS:
                return run.halt("The browser keeps dying. Check for free memory and disk space.")
            self._restarts += 1
            with suppress(SurfaceError):
                async with run.sessions.open() as session:
                    run.announce()
                    await self._work_in(session)
                    if not (self._gone or self._is_spoilt):
                        break
                    self._restarts -= self._is_spoilt
        return None

    async def _work_in(self, session: Session) -> None:
        run = self._run
        self._desk.session = session
        self._interpreter = Interpreter(
            run.program,
            session.surface,
            timeout_s=run.settings.timeout_s,
            pace=run.pace,
            files=run.binding.files,
        )
        self._interpreter.gate = run.observer.gate
        self._interpreter.requests.leftovers, self._is_spoilt = self._leftovers, False
        self._job = Job(self._interpreter, run.pace, session)
        if run.basket:
            await run.basket.resume(session.surface.page.context)
        try:
            await self._job.open(run.inputs({}), self._once)
        except Halted as stop:
            if not self._gone:
                run.turned_away = self._explained(stop)
            return
        run.opened.set()
        if run.gathers:
            await self._gather()
        while not (self._gone or self._is_spoilt) and (row := run.next_row()):
            await self._row(*row)
        if not self._gone and run.after_is_due():
            await self._after()
        if not (run.halted or self._gone):
            await session.keep_sign_in()

    def _explained(self, stop: Stop) -> str:
        return STOPPED if str(stop) == STOPPED else self._desk.clean(explained(stop, self._run.program))

    async def _outcome(self, work: Awaitable[None]) -> Stop | None:
        """The boundary of a row: whatever happens in it ends up in its entry."""
        try:
            await work
        except Enough:
            self._run.enough = True
        except Stop as stop:
            await self._desk.session.check_alive()
            return stop
        except (LedgerError, LostRow, OSError):
            raise
        except Exception as error:
            return unforeseen(error)
        return None

    def _inputs(self, index: int, entry: Entry) -> Inputs:
        run = self._run
        cells = run.binding.cells(index, entry.corrections)
        own = [cells[name] for name in run.secret_columns]
        self._desk.secrets = [*(self._desk.secrets if run.gathers else run.secrets.values()), *own]
        return run.inputs(cells)

    def _passes_check(self, index: int, entry: Entry, inputs: Inputs) -> bool:
        try:
            check_row(self._run.program, inputs)
        except Stop as stop:
            self._record(entry, stop.state, [self._explained(stop)])
            self._run.row_ended(index, entry, as_planned=False)
            return False
        return True

    async def _row(self, index: int, entry: Entry) -> None:
        run, inputs = self._run, self._inputs(index, entry)
        self._held = [entry]
        await run.observer.row_begins(index, entry, inputs)
        if not self._passes_check(index, entry, inputs):
            return
        spool = Spool(run.spool_path(entry.id)) if run.reads else None
        kept = None if run.settings.dry_run else entry
        books = Books(run.shared, self._desk, kept, spool, last_step=len(run.program.steps))
        try:
            self._interpreter.requests.begin_row(run.answers.talk(entry))
            stop = await self._outcome(self._job.row(inputs, books, self._once))
            if run.basket and (stop is None or entry.state == "committing"):
                await run.basket.add(entry, inputs, self._desk.session.surface.page.context)
            may_leave = run.sessions.can_restart and not (run.shares_a_session or run.settings.dry_run)
            self._is_spoilt = self._interpreter.requests.give_up() and may_leave
            await self._finish(index, entry, books, stop, self._interpreter.requests.chosen)
        except LostRow:
            run.row_taken(index)

    async def _gather(self) -> None:
        """Enter every row on one page and save that. If one cannot be entered, none is sent."""
        run = self._run
        rows = [(index, entry, self._inputs(index, entry)) for index, entry in iter(run.next_row, None)]
        self._held = [entry for _, entry, _ in rows]
        for row in rows:
            await run.observer.row_begins(*row)
        fit = [row for row in rows if self._passes_check(*row)]
        kept = [] if run.settings.dry_run else [entry for _, entry, _ in fit]
        books = GatheredBooks(run.shared, self._desk, gathered=kept)
        waiting = Halted("The rows are saved together, so none is sent until each can be entered.")
        stop: Stop | None = waiting if len(fit) < len(rows) else None
        chosen: dict[int, list[Chosen]] = {}
        for index, entry, inputs in list(fit):
            if stop:
                break
            self._interpreter.requests.begin_row(run.answers.talk(entry))
            stop = await self._outcome(self._job.go_on(run.program.steps, inputs, books))
            chosen[entry.id] = self._interpreter.requests.chosen
            if stop:
                fit.remove((index, entry, inputs))
                await self._finish(index, entry, books, stop)
                stop = stop if self._gone else waiting
        if fit and not stop:
            self._interpreter.requests.basket = [
                item for row in fit if (item := item_of(run.program, row[2]))
            ]
            stop = await self._outcome(self._job.go_on(run.program.after, run.inputs({}), books))
        for index, entry, _ in fit:
            await self._finish(index, entry, books, stop, chosen.get(entry.id, []))

    async def _finish(
        self, index: int, entry: Entry, books: Books, stop: Stop | None, chosen: Sequence[Chosen] = ()
    ) -> None:
        run = self._run
        state: State = books.state_after(stop)
        if stop and state != "uncertain" and self._gone:
            self._record(entry, "pending", ["The browser died."])
            return run.put_back(index)
        notes = [self._explained(stop)] if stop else []
        if isinstance(stop, Halted):
            run.halt(notes[0])
            notes = [] if notes == [STOPPED] else notes
        as_planned = (state == "done" and not books.shortfalls) or isinstance(stop, Rehearsed)
        if state == "done" and books.shortfalls:
            state = "failed"
        elif state == "done" and run.enough and any_commit(run.program.steps):
            # Were it done, the next run would start afresh and send the same items again.
            state = "pending"
            run.asked.remove(index)
        notes += [*first_few(books.shortfalls), *self._interpreter.finder.notes]
        overwritten = {name: self._desk.clean(old) for name, old in self._interpreter.overwritten.items()}
        values: dict[str, object] = {"previous": {**overwritten, **entry.values.get("previous", {})}}
        clean = self._desk.clean
        if chosen and state != "parked":
            values["requests"] = [[clean(one.request), list(map(clean, one.names))] for one in chosen]
        if isinstance(stop, Unsure):
            values["doubts"] = [
                [clean(one.request), clean(one.reason), [clean(c.name) for c in one.candidates], one.memo]
                for one in stop.doubts
            ]
        if books.spool:
            values["records"] = books.spool.close(finished=state == "done")
        pictured = state not in ("done", "pending")
        self._record(entry, state, notes, values, await self._desk.screenshot(entry) if pictured else None)
        if state == "done":
            self._restarts = 0
        return run.row_ended(index, entry, as_planned=as_planned)

    def _record(
        self,
        entry: Entry,
        state: State,
        notes: list[str],
        values: dict[str, object] | None = None,
        picture: str | None = None,
    ) -> None:
        note = self._desk.clean(" ".join(notes))
        if self._run.settings.dry_run:
            entry.state, entry.note, entry.values, entry.screenshot = state, note, values or {}, picture
        else:
            self._ledger.finish(entry, state, note=note, values=values, screenshot=picture)

    async def _after(self) -> None:
        run = self._run
        entry = run.claim_after()
        if entry is None and not run.settings.dry_run:
            return
        self._held = [entry] if entry else []
        books = Books(run.shared, self._desk, entry)
        stop: Stop | None
        if books.resume:
            stop = Halted("They were partly sent earlier. Finish them by hand, then use showonce review.")
        else:
            self._interpreter.requests.basket = run.basket.items(self._ledger) if run.basket else None
            stop = await self._outcome(self._job.finish(run.inputs({}), books, self._once))
        await books.ended(stop)
        if run.basket and stop is None:
            run.basket.checked_out()
        if stop and not isinstance(stop, Rehearsed):
            run.halt(f"The steps after the rows were not done. {self._explained(stop)}")
