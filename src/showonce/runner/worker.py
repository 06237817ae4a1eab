"""One worker: it claims the rows that it is offered, does them in its session, and keeps their books."""

from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from showonce.engine.inputs import Inputs
from showonce.engine.job import check_row
from showonce.engine.journal import Enough
from showonce.engine.stops import Halted, Rehearsed, Rejected, Stop, Uncertain
from showonce.errors import BadInput
from showonce.program.steps import any_commit
from showonce.runner.binding import corrected
from showonce.runner.books import STOPPED, Books, GatheredBooks
from showonce.runner.files import spool_path
from showonce.runner.ledger import Entry, LedgerError, LostRow, State
from showonce.runner.notes import first_few, unforeseen
from showonce.runner.orders import Order, Outcome
from showonce.runner.seat import Seat
from showonce.runner.spool import Spool
from showonce.runner.traits import gathers, reads_values
from showonce.runner.workshop import Workshop

_Row = tuple[Outcome, Entry, Inputs]


class Worker(Seat):
    """Its methods raise nothing but a cancellation: all else is in the outcome."""

    def __init__(self, shop: Workshop) -> None:
        super().__init__(shop)
        self._ledger = shop.shared.ledger
        self._dry_run = shop.terms.settings.dry_run
        self._reads, self._gathers = reads_values(self._program), gathers(self._program)
        self._secret_columns = self._program.secret_columns() & set(self._program.needed_columns())
        self._held: list[Entry] = []

    @contextmanager
    def _boundary(self, outcome: Outcome) -> Iterator[None]:
        try:
            yield
        except LostRow:
            outcome.taken = True
        except (LedgerError, BadInput, Halted) as error:
            outcome.halt = str(error)
        except OSError as error:
            place = error.filename or self._desk.files.folder.path
            outcome.halt = f"{place} could not be written: {error.strerror}. Make room, and run again."
        except Exception as error:
            outcome.halt = self._desk.clean(f"{unforeseen(error)} Run again to go on.")
        finally:
            self._hand_back()

    def _hand_back(self) -> None:
        """Give up the rows in flight. The ledger makes one that is being sent uncertain."""
        while self._held:
            if (entry := self._held.pop()).state in ("running", "committing"):
                with suppress(LedgerError, LostRow):
                    self._ledger.finish(entry, "pending")

    async def _is_ready(self, outcome: Outcome) -> bool:
        if not self._shop.is_over():
            outcome.turned_away = await self._open()
        return not (outcome.turned_away or self._shop.is_over())

    async def open(self) -> Outcome:
        """Get as far as the rows. The outcome is that of no row."""
        with self._boundary(outcome := Outcome(-1)):
            await self._is_ready(outcome)
        return outcome

    async def _claim(self, order: Order, outcome: Outcome) -> _Row | None:
        """A dry run's entries are not the ledger's."""
        entry: Entry | None
        if self._dry_run:
            kept = self._ledger.entry(order.entry_id) if order.entry_id >= 0 else Entry(-1)
            entry = Entry(
                -1 - order.index, line=order.line, corrections=kept.corrections, answers=kept.answers
            )
        elif not (entry := await self._shop.shared.write(self._ledger.claim, order.entry_id)):
            outcome.taken = True
            return None
        self._held.append(entry)
        cells = corrected(order.cells, entry.corrections)
        earlier = self._desk.secrets if self._gathers else self._shop.secrets.values()
        self._desk.secrets = [*earlier, *(cells[name] for name in self._secret_columns)]
        inputs = self._shop.inputs(cells)
        await self._shop.observer.row_begins(order.index, entry, inputs)
        return outcome, entry, inputs

    async def _passes_check(self, outcome: Outcome, entry: Entry, inputs: Inputs) -> bool:
        try:
            check_row(self._program, inputs)
        except Stop as stop:
            await self._record(entry, stop.state, [self._explained(stop)])
            outcome.entry = entry
            return False
        return True

    async def _stop_of(self, work: Awaitable[None], outcome: Outcome) -> Stop | None:
        """The boundary of a row: whatever happens in it ends up in its entry."""
        try:
            await work
        except Enough:
            outcome.enough = True
        except Stop as stop:
            await self.session.check_alive()
            return stop
        except (LedgerError, LostRow, OSError):
            raise
        except Exception as error:
            return unforeseen(error)
        return None

    async def do(self, order: Order) -> Outcome:
        with self._boundary(outcome := Outcome(order.index)):
            row = await self._is_ready(outcome) and await self._claim(order, outcome)
            if row and await self._passes_check(*row):
                await self._row(*row)
        return outcome

    async def _row(self, outcome: Outcome, entry: Entry, inputs: Inputs) -> None:
        files = self._desk.files
        await files.row_begins(entry)
        spool = Spool(spool_path(files.folder, entry.id)) if self._reads else None
        kept = None if self._dry_run else entry
        books = Books(self._shop.shared, self._desk, kept, spool, last_step=len(self._program.steps))
        self._requests.row_begins(entry)
        self._stopwatch.start()
        sign_ins = self._job.sign_ins
        stop = await self._stop_of(self._job.row(inputs, books, self._once), outcome)
        outcome.signed_out = self._job.sign_ins > sign_ins
        outcome.step_s = None if stop and not isinstance(stop, Rehearsed) else self._stopwatch.step_s
        await self._requests.row_ends(entry, inputs, stop)
        await self._finish(outcome, entry, books, self._doubted(stop))

    def _doubted(self, stop: Stop | None) -> Stop | None:
        """A refusal that is shown after a plain redirect came through the session, so it may be another's."""
        if not (isinstance(stop, Rejected) and self._shop.sign_in):
            return stop
        ways = [one.location for one in self.session.surface.requests if one.writes and one.location]
        if not ways or urlsplit(ways[0]).query:
            return stop
        return Uncertain(f"It was sent, and this may be about another worker's row: {stop}")

    async def gather(self, orders: Sequence[Order]) -> list[Outcome]:
        """Enter every row on one page and save that. If one cannot be entered, none is sent."""
        outcomes = [Outcome(order.index) for order in orders]
        with self._boundary(outcomes[0]):
            if await self._is_ready(outcomes[0]):
                claimed = [await self._claim(*pair) for pair in zip(orders, outcomes, strict=True)]
                await self._gather([row for row in claimed if row])
        return outcomes

    async def _gather(self, rows: Sequence[_Row]) -> None:
        fit = [row for row in rows if await self._passes_check(*row)]
        kept = [] if self._dry_run else [entry for _, entry, _ in fit]
        books = GatheredBooks(self._shop.shared, self._desk, gathered=kept)
        waiting = Halted("The rows are saved together, so none is sent until each can be entered.")
        stop: Stop | None = waiting if len(fit) < len(rows) else None
        for outcome, entry, inputs in list(fit):
            if stop:
                break
            self._requests.row_begins(entry)
            if stop := await self._stop_of(self._job.go_on(self._program.steps, inputs, books), outcome):
                fit.remove((outcome, entry, inputs))
                await self._finish(outcome, entry, books, stop)
                stop = stop if self.session.gone else waiting
            else:
                self._requests.row_is_entered(entry)
        if fit and not stop:
            self._requests.expect_gathered(inputs for _, _, inputs in fit)
            saving = self._job.go_on(self._program.after, self._shop.inputs({}), books)
            stop = await self._stop_of(saving, fit[0][0])
        for outcome, entry, _ in fit:
            await self._finish(outcome, entry, books, stop)

    async def _finish(self, outcome: Outcome, entry: Entry, books: Books, stop: Stop | None) -> None:
        state: State = books.state_after(stop)
        if stop and state != "uncertain" and self.session.gone:
            return await self._record(entry, "pending", ["The browser died."])
        notes = [self._explained(stop)] if stop else []
        if isinstance(stop, Halted):
            outcome.halt = notes[0]
            notes = [] if notes == [STOPPED] else notes
        outcome.as_planned = (state == "done" and not books.shortfalls) or isinstance(stop, Rehearsed)
        if state == "done" and books.shortfalls:
            state = "failed"
        elif state == "done" and outcome.enough and any_commit(self._program.steps):
            # Were it done, the next run would start afresh and send the same items again.
            state = "pending"
        notes += [*first_few(books.shortfalls), *self._interpreter.finder.notes]
        overwritten = {name: self._desk.clean(old) for name, old in self._interpreter.overwritten.items()}
        values = self._requests.values(entry, state, stop, self._desk.clean)
        values["previous"] = {**overwritten, **entry.values.get("previous", {})}
        if books.spool:
            values["records"] = books.spool.close(finished=state == "done")
            await self._desk.files.row_ends(entry)
        picture = await self._desk.screenshot(entry) if state not in ("done", "pending") else None
        await self._record(entry, state, notes, values, picture)
        self._restarts = 0 if state == "done" else self._restarts
        outcome.entry = entry
        return None

    async def _record(
        self,
        entry: Entry,
        state: State,
        notes: list[str],
        values: dict[str, object] | None = None,
        picture: str | None = None,
    ) -> None:
        note = self._desk.clean(" ".join(notes))
        if self._dry_run:
            entry.state, entry.note, entry.values, entry.screenshot = state, note, values or {}, picture
        else:
            finish = self._ledger.finish
            await self._shop.shared.write(finish, entry, state, note=note, values=values, screenshot=picture)

    async def after(self, entry: Entry | None) -> Outcome:
        """Do the steps after the rows, in a session that is open. A dry run has no entry for them."""
        with self._boundary(outcome := Outcome(-1)):
            self._held = [entry] if entry else []
            books = Books(self._shop.shared, self._desk, entry)
            stop: Stop | None
            if books.resume:
                stop = Halted("They were partly sent earlier. Finish them by hand, then use showonce review.")
            else:
                self._requests.expect_basket()
                stop = await self._stop_of(
                    self._job.finish(self._shop.inputs({}), books, self._once), outcome
                )
            await books.ended(stop)
            if stop is None:
                self._requests.checked_out()
            elif not isinstance(stop, Rehearsed):
                outcome.halt = f"The steps after the rows were not done. {self._explained(stop)}"
        return outcome
