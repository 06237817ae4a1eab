"""The parts of a workshop that stand for what is at the office."""

import asyncio
from typing import TYPE_CHECKING

from showonce.browser.logins import Login
from showonce.engine.patience import Pace
from showonce.engine.requests.talk import Chosen, Doubt
from showonce.program.requests import Answer
from showonce.runner.answers import Answers
from showonce.runner.files import Files
from showonce.runner.folder import Folder
from showonce.runner.ledger import Ledger
from showonce.runner.sessions import Sessions
from showonce.runner.settings import Observer
from showonce.runner.spread.line import Line

if TYPE_CHECKING:
    from showonce.runner.spread.office import Brief

# A scrape reads thousands of records a second, and they only move a counter.
_COUNT_RECORDS_FOR_S = 0.25


class FarPace(Pace):
    """Asks the office for each turn only while there is a rate to keep, or a pause to get over."""

    def __init__(self, line: Line) -> None:
        super().__init__()
        self._line = line
        self._must_ask = False
        self._pauses = 0

    def held(self, seconds: float) -> None:
        super().hold(seconds)
        self._must_ask, self._pauses = True, self._pauses + 1

    def hold(self, seconds: float) -> None:
        self.held(seconds)
        self._line.tell("hold", seconds)

    async def turn(self) -> None:
        if self._must_ask:
            pauses = self._pauses
            self._must_ask = await self._line.call("turn") or pauses != self._pauses
        await super().turn()


class FarObserver(Observer):
    def __init__(self, line: Line) -> None:
        self._line = line
        self._records = 0

    def request_done(self, line: int, chosen: Chosen) -> None:
        self._line.tell("request_done", line, chosen)

    def record_read(self) -> None:
        self._records += 1
        if self._records == 1:
            asyncio.get_running_loop().call_later(_COUNT_RECORDS_FOR_S, self.report_records)

    def report_records(self) -> None:
        if self._records:
            self._line.tell("records_read", self._records)
            self._records = 0


class FarAnswers(Answers):
    def __init__(self, line: Line, brief: "Brief", ledger: Ledger, observer: Observer) -> None:
        super().__init__(brief.terms.program, ledger, observer, keep=lambda requests: None)
        self._line = line
        self._someone_answers = brief.someone_answers

    async def ask(self, line: int, doubt: Doubt, *, is_new: bool) -> Answer | None:
        answer: Answer | None = (
            await self._line.call("ask", line, doubt, is_new) if self._someone_answers else None
        )
        self._remember(doubt, answer)
        return answer


class FarSignIn:
    def __init__(self, line: Line) -> None:
        self._line = line

    async def newer_sign_in(self, seen: int) -> tuple[int, Login] | None:
        newer: tuple[int, Login] | None = await self._line.call("newer_sign_in", seen)
        return newer

    async def signed_in(self, login: Login | None) -> int:
        return int(await self._line.call("signed_in", login))


class FarSessions(Sessions):
    def __init__(self, line: Line, brief: "Brief", observer: Observer, folder: Folder) -> None:
        terms = brief.terms
        super().__init__(terms.program, terms.settings, observer, page=None, downloads=folder.downloads)
        self._line = line

    async def renew_login(self, login: str, *, seen: int) -> bool:
        self.renewals = int(await self._line.call("renew_login", login, seen))
        return seen != self.renewals


class NearFiles(Files):
    """On the same machine, but without the sheet from whose folder paths count."""

    def __init__(self, line: Line, folder: Folder) -> None:
        super().__init__(folder, named=lambda cell: [])
        self._line = line

    async def uploads(self, cell: str) -> list[str]:
        return list(await self._line.call("named_files", cell))
