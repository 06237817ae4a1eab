"""The workers of a run that was started in another process."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from showonce.errors import ShowonceError
from showonce.runner import secrets
from showonce.runner.books import Shared
from showonce.runner.folder import Folder
from showonce.runner.ledger import Ledger
from showonce.runner.orders import Order, Outcome
from showonce.runner.spread.carrying import Courier
from showonce.runner.spread.line import Line, LineCut
from showonce.runner.spread.office import Brief
from showonce.runner.spread.proxies import FarAnswers, FarObserver, FarPace, FarSessions, FarSignIn, NearFiles
from showonce.runner.station import Station
from showonce.runner.workshop import Workshop


class Outpost:
    """The office calls its public methods. `scratch` is for one that cannot use the program's folder."""

    def __init__(self, send: Callable[[bytes], Awaitable[object]], scratch: Path | None = None) -> None:
        self.line = Line(send, self)
        self._scratch = scratch
        self._pace = FarPace(self.line)
        self._observer = FarObserver(self.line)
        self._is_over = self._has_opened = self._was_refused = False
        self._unfit = ""
        """Why no row can be done here. It is not tried again: a wrong password can lock the account."""
        self._stack = ExitStack()
        self._station: Station | None = None
        self._rows: set[asyncio.Task[Outcome]] = set()
        self._first_opening = asyncio.Lock()
        self._setting_up = asyncio.create_task(self._set_up())

    async def _set_up(self) -> None:
        try:
            brief = await self.line.call("brief")
            self._station = Station(await self._workshop(brief))
        except (ShowonceError, OSError) as error:
            self._unfit = str(error)

    async def _workshop(self, brief: Brief) -> Workshop:
        line, scratch, observer, program = self.line, self._scratch, self._observer, brief.terms.program
        folder = Folder(scratch / "job.yaml" if scratch else brief.program_path)
        sessions = FarSessions(line, brief, observer, folder)
        if scratch and sessions.has_kept_sign_in and not (program.login or brief.is_alone):
            raise ShowonceError(
                "It has a kept sign-in for the site, which other workers may have too. "
                f"Add `login: {program.start}` to the program, or run with --workers 1."
            )
        known = brief.secrets
        if known is None:
            site = urlsplit(program.start or "").netloc
            signed_in = program.login is not None or sessions.has_kept_sign_in
            known = secrets.resolve(program, site=site, prompt=None, signed_in=signed_in)
        if program.request_column():
            from showonce.meaning.matching import prepare

            await asyncio.to_thread(prepare)
        ledger = self._stack.enter_context(await asyncio.to_thread(Ledger.join, brief.ledger))
        return Workshop(
            terms=brief.terms,
            shared=Shared(
                ledger,
                brief.terms.settings.dry_run,
                brief.taught_items,
                records_left=brief.records_left,
                stopping=lambda: observer.stopping,
                on_record=observer.record_read,
            ),
            sessions=sessions,
            secrets=known,
            observer=observer,
            pace=self._pace,
            answers=FarAnswers(line, brief, ledger, observer),
            new_files=lambda: Courier(line, scratch) if scratch else NearFiles(line, folder),
            is_over=lambda: self._is_over,
            on_browser=lambda: None,
            on_open=lambda: None,
            sign_in=FarSignIn(line) if brief.shares_sign_in else None,
        )

    async def ready(self) -> str:
        """Returns why no row can be done here, if that is so. One worker opens before the others try."""
        await asyncio.shield(self._setting_up)
        async with self._first_opening:
            if self._station and not (self._has_opened or self._unfit):
                await self._open_first(self._station)
        return self._unfit

    async def _open_first(self, station: Station) -> None:
        async with station.worker() as worker:
            outcome = await worker.open()
        self._unfit, self._was_refused = outcome.turned_away or outcome.halt, bool(outcome.turned_away)
        if worker.is_open:
            # Awaited, so that a run which says that nothing was sent is right even if this process dies.
            with suppress(LineCut):
                await self.line.call("opened")
            self._has_opened = True

    async def _do(self, order: Order) -> Outcome:
        if await self.ready() or self._station is None:
            return Outcome(order.index, turned_away=self._unfit, is_unfit=not self._was_refused)
        return await self._station.do(order)

    async def do(self, order: Order) -> Outcome:
        if self._is_over:
            return Outcome(order.index)
        self._rows.add(row := asyncio.create_task(self._do(order)))
        row.add_done_callback(self._rows.discard)
        await asyncio.wait([row])
        self._observer.report_records()
        return Outcome(order.index) if row.cancelled() else row.result()

    def hold(self, seconds: float) -> None:
        self._pace.held(seconds)

    def heed(self, is_over: bool, stopping: bool) -> None:
        self._is_over |= is_over
        self._observer.stopping |= stopping

    async def finish_rows(self) -> None:
        self._is_over = True
        await asyncio.gather(*self._rows, return_exceptions=True)

    async def close(self, keep_sign_in: bool) -> None:
        for task in (*self._rows, self._setting_up):
            task.cancel()
        await asyncio.gather(self.finish_rows(), self._setting_up, return_exceptions=True)
        station, self._station = self._station, None
        with self._stack:
            if station:
                await station.close(keep_sign_in=keep_sign_in)

    async def abandon(self) -> None:
        """The office has gone. As on Ctrl-C, only a row that is being sent is finished."""
        self.heed(is_over=True, stopping=True)
        self.line.cut()
        await self.finish_rows()
        await self.close(keep_sign_in=False)
