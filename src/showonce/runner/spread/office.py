"""What the process that started a run does for the workers in other processes."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from showonce.browser.logins import Login
from showonce.engine.requests.talk import Chosen, Doubt
from showonce.program.requests import Answer
from showonce.runner.spread.line import Line, LineCut
from showonce.runner.store.address import Address
from showonce.runner.workshop import Terms

if TYPE_CHECKING:
    from showonce.runner.run import Run

# Ctrl-C sets a flag from a signal handler, which can wake nobody.
_LOOK_AT_THE_RUN_S = 0.05
# Closing a browser takes a moment. An outpost that takes this long will not answer.
_LONGEST_CLOSING_S = 15


@dataclass(frozen=True, kw_only=True)
class Brief:
    """What an outpost is told once, over its line."""

    terms: Terms
    ledger: Address
    taught_items: set[str]
    records_left: float
    is_alone: bool
    """Only one row is under way at a time."""
    shares_sign_in: bool
    someone_answers: bool
    program_path: Path | None
    """With the secrets, only for a process of the same machine."""
    secrets: Mapping[str, str] | None


class Office:
    """Outposts call the methods from `brief` on."""

    def __init__(self, run: "Run", *, is_local: bool, is_alone: bool = False) -> None:
        self._run = run
        self._is_local = is_local
        self._is_alone = is_alone
        self._lines: list[Line] = []
        self._watching = asyncio.create_task(self._watch())
        run.pace.on_hold = lambda seconds: self._tell_all("hold", seconds)

    def connect(self, line: Line) -> None:
        self._lines = [*(one for one in self._lines if not one.is_cut), line]
        line.tell("heed", *self._mood())
        if self._run.pace.is_spacing:
            line.tell("hold", 0)

    def _mood(self) -> tuple[bool, bool]:
        return self._run.is_over(), self._run.observer.stopping

    def _tell_all(self, name: str, *arguments: object) -> None:
        for line in self._lines:
            line.tell(name, *arguments)

    async def _watch(self) -> None:
        told = False, False
        while True:
            await asyncio.sleep(_LOOK_AT_THE_RUN_S)
            if told != (told := self._mood()):
                self._tell_all("heed", *told)

    async def _call_all(self, name: str, *arguments: object) -> None:
        async def call(line: Line) -> None:
            with suppress(LineCut):
                await line.call(name, *arguments)

        await asyncio.gather(*map(call, self._lines))

    async def wait_for_rows(self) -> None:
        """Until the rows that are under way have ended. No further one begins."""
        await self._call_all("finish_rows")

    async def dismiss(self) -> None:
        """Rows that are still under way are given up."""
        self._watching.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._call_all("close", not self._run.halted), _LONGEST_CLOSING_S)
        for line in self._lines:
            line.cut()

    def brief(self) -> Brief:
        run, local = self._run, self._is_local
        assert run.shared.ledger.address is not None
        return Brief(
            terms=run.shop.terms,
            ledger=run.shared.ledger.address,
            taught_items=run.shared.taught_items,
            records_left=run.shared.records_left,
            is_alone=self._is_alone,
            shares_sign_in=run.shop.sign_in is not None,
            someone_answers=run.observer.ask_request is not None,
            program_path=run.folder.program if local else None,
            secrets=dict(run.secrets) if local else None,
        )

    def opened(self) -> None:
        self._run.opened.set()

    async def turn(self) -> bool:
        """Returns whether the next turn has to be asked for too."""
        await self._run.pace.turn()
        return self._run.pace.is_spacing

    def hold(self, seconds: float) -> None:
        self._run.pace.hold(seconds)

    def named_files(self, cell: str) -> list[str]:
        return self._run.binding.files(cell)

    def records_read(self, count: int) -> None:
        for _ in range(count):
            self._run.observer.record_read()

    def request_done(self, line: int, chosen: Chosen) -> None:
        self._run.observer.request_done(line, chosen)

    async def ask(self, line: int, doubt: Doubt, is_new: bool) -> Answer | None:
        return await self._run.shop.answers.ask(line, doubt, is_new=is_new)

    async def newer_sign_in(self, seen: int) -> tuple[int, Login] | None:
        assert self._run.shop.sign_in is not None
        return await self._run.shop.sign_in.newer_sign_in(seen)

    async def signed_in(self, login: Login | None) -> int:
        assert self._run.shop.sign_in is not None
        return await self._run.shop.sign_in.signed_in(login)

    async def renew_login(self, login: str, seen: int) -> int:
        """Returns how often the person has signed in. A sign-in that is kept here is of no use elsewhere."""
        if self._is_local:
            await self._run.sessions.renew_login(login, seen=seen)
        return self._run.sessions.renewals
