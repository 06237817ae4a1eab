"""One worker: a browser session that takes rows from the run's queue until there are none."""

import asyncio
from typing import TYPE_CHECKING

from showonce.browser.live import LiveSurface
from showonce.engine.interpreter import Interpreter
from showonce.engine.job import Job, check_row
from showonce.engine.journal import Enough
from showonce.engine.outcome import asks_for_a_human
from showonce.engine.stops import Halted, Rehearsed, Stop
from showonce.engine.surface import SurfaceError
from showonce.program import english
from showonce.program.steps import walk
from showonce.runner.books import Books, Desk
from showonce.runner.ledger import Entry, LostRow, State
from showonce.runner.spool import Spool
from showonce.trace.trace import redact

if TYPE_CHECKING:
    from showonce.runner.run import Run

# A browser that dies this often in a row, with no row done between, will not do better.
_MOST_RESTARTS = 3
_MOST_SHORTFALLS_SHOWN = 3


class Worker:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self._ledger = run.shared.ledger
        self._desk = Desk(self._hand_over_captcha, self._screenshot, self._clean)
        self._once = Books(run.shared, self._desk)
        self._secrets: list[str] = []
        self._restarts = 0
        self._surface: LiveSurface
        self._interpreter: Interpreter
        self._job: Job

    async def work(self) -> None:
        run = self._run
        while (run.has_rows() or run.after_is_due()) and self._restarts <= _MOST_RESTARTS:
            self._restarts += 1
            try:
                async with run.sessions.open() as self._surface:
                    await self._session()
                    if not self._surface.gone:
                        return
            except SurfaceError:
                continue
        if self._restarts > _MOST_RESTARTS:
            run.halt("The browser keeps dying. Check that the machine has free memory and disk space.")

    async def _session(self) -> None:
        run, surface = self._run, self._surface
        self._interpreter = Interpreter(
            run.program, surface, timeout_s=run.settings.timeout_s, pace=run.pace, files=run.binding.files
        )
        self._job = Job(self._interpreter, run.pace, by_hand=lambda: run.sessions.sign_in_by_hand(surface))
        self._secrets = list(run.secrets.values())
        try:
            await self._job.open(run.inputs({}), self._once)
        except Halted as stop:
            if not surface.gone:
                run.halt(self._explained(stop), at_start=True)
            return
        run.opened = True
        while not surface.gone and (index := run.next_row()) is not None:
            await self._row(index)
        if not surface.gone and run.after_is_due():
            await self._after()
        if not run.halted:
            await run.sessions.keep_sign_in(surface)

    def _clean(self, text: str) -> str:
        return redact(text, self._secrets) if self._secrets else text

    async def _screenshot(self, entry: Entry) -> str | None:
        try:
            path = self._run.folder.part("screenshots") / f"row-{entry.line}-{entry.id}.png"
        except OSError:
            return None
        return str(path) if await self._surface.screenshot(path, hide=self._secrets) else None

    async def _hand_over_captcha(self) -> None:
        wait = self._run.observer.wait_for_person
        if wait and self._run.settings.watch and asks_for_a_human(await self._surface.snapshot()):
            await asyncio.to_thread(
                wait, "The site shows a CAPTCHA. Answer it in the window, but do not submit."
            )

    def _explained(self, stop: Stop) -> str:
        program = self._run.program
        phases = {
            "Sign-in step": program.sign_in,
            "Step": program.steps,
            "First step": program.before,
            "Last step": program.after,
        }
        for phase, steps in phases.items():
            for number, step in enumerate(steps, 1):
                for inner in (inner for inner in walk([step]) if inner is stop.step):
                    doing = english.sentence(inner).removesuffix(":").removesuffix(" (this saves)")
                    return self._clean(f"{stop} [{phase} {number}: {doing}]")
        return self._clean(str(stop))

    async def _row(self, index: int) -> None:
        run = self._run
        dry = run.settings.dry_run
        entry = (
            Entry(-1 - index, line=run.binding.sheet.lines[index])
            if dry
            else self._ledger.claim(run.plan.ids[index])
        )
        if entry is None:
            run.row_taken(index)
            return
        cells = run.binding.cells(index, entry.corrections)
        self._secrets = [*run.secrets.values(), *(cells[name] for name in run.secret_columns)]
        spool = Spool(run.spool_path(entry.id)) if run.reads else None
        books = Books(run.shared, self._desk, None if dry else entry, spool, last_step=len(run.program.steps))
        stop, touched = None, False
        try:
            inputs = run.inputs(cells)
            check_row(run.program, inputs)
            touched = True
            await self._job.row(inputs, books, self._once)
        except Enough:
            run.enough = True
        except Stop as stopped:
            stop = stopped
        except LostRow:
            run.row_taken(index)
            return
        await self._finish(index, entry, books, stop, touched=touched)

    async def _finish(
        self, index: int, entry: Entry, books: Books, stop: Stop | None, *, touched: bool
    ) -> None:
        run = self._run
        state: State = books.state_after(stop)
        notes = [self._explained(stop)] if stop else []
        if books.shortfalls:
            more = len(books.shortfalls) - _MOST_SHORTFALLS_SHOWN
            notes += [*books.shortfalls[:_MOST_SHORTFALLS_SHOWN], *[f"And {more} more."] * (more > 0)]
            state = "failed" if state == "done" else state
        if state in ("failed", "parked") and touched and self._surface.gone:
            state, notes = "pending", ["The browser died."]
            run.put_back(index)
        elif isinstance(stop, Halted):
            run.halt(notes[0])
        if stop and entry.commits:
            notes.insert(0, f"Partly sent: {entry.commits} of its saves went through.")
        values: dict[str, object] = {}
        if touched:
            notes += self._interpreter.finder.notes
            values["previous"] = {**self._interpreter.overwritten, **entry.values.get("previous", {})}
        if books.spool:
            values["records"] = books.spool.close(finished=state == "done")
        picture = await self._screenshot(entry) if touched and state not in ("done", "pending") else None
        note = self._clean(" ".join(notes))
        if run.settings.dry_run:
            entry.state, entry.note, entry.values, entry.screenshot = state, note, values, picture
        else:
            self._ledger.finish(entry, state, note=note, values=values, screenshot=picture)
        if state == "done":
            self._restarts = 0
        if not (state == "pending" and self._surface.gone):
            run.row_ended(index, entry, as_planned=state == "done" or isinstance(stop, Rehearsed))

    async def _after(self) -> None:
        run = self._run
        entry = run.claim_after()
        if entry is None and not run.settings.dry_run:
            return
        books = Books(run.shared, self._desk, entry)
        stop = None
        try:
            if books.resume:
                raise Halted("They were partly sent earlier. Finish them by hand, then use showonce review.")
            await self._job.finish(run.inputs({}), books)
        except Stop as stopped:
            stop = stopped
        await books.ended(stop)
        if stop and not isinstance(stop, Rehearsed):
            run.halt(f"The steps after the rows were not done. {self._explained(stop)}")
