"""One sign-in for several workers. When it runs out, one of them renews it for all."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from showonce.browser.logins import Login
from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.job import Job
from showonce.engine.journal import Journal
from showonce.engine.patience import Pace
from showonce.runner.sessions import Session

# A worker that has not signed in after this long has died at it, and the next may try.
_LONGEST_RENEWAL_S = 60


class SignInSource(Protocol):
    async def newer_sign_in(self, seen: int) -> tuple[int, Login] | None:
        """A later one than number `seen`, with its number. On None the caller signs in, and says so."""

    async def signed_in(self, login: Login | None) -> int:
        """Returns the number of the newest. None says that signing in failed."""


class SharedSignIn:
    def __init__(self, login: Login) -> None:
        self.number = 1
        self._login = login
        self._settled = asyncio.Event()
        self._settled.set()

    async def newer_sign_in(self, seen: int) -> tuple[int, Login] | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_RENEWAL_S):
                while not self._settled.is_set():
                    await self._settled.wait()
        if seen < self.number:
            return self.number, self._login
        self._settled.clear()
        return None

    async def signed_in(self, login: Login | None) -> int:
        if login:
            self.number, self._login = self.number + 1, login
        self._settled.set()
        return self.number


class SharingJob(Job):
    """A job that looks for a shared sign-in before it makes its own."""

    def __init__(
        self,
        interpreter: Interpreter,
        pace: Pace,
        session: Session,
        source: Callable[[], SignInSource | None],
    ) -> None:
        super().__init__(interpreter, pace, session)
        self.seen = 0
        """The number of the shared sign-in that this session has."""
        self.sign_ins = 0
        """Grows whenever opening takes a secret."""
        self._session = session
        self._source = source

    async def open(self, inputs: Inputs, journal: Journal) -> None:
        def secret(name: str) -> str:
            self.sign_ins += 1
            return inputs.secret(name)

        source, login = self._source(), None
        newer = await source.newer_sign_in(self.seen) if source else None
        try:
            if newer:
                self.seen = newer[0]
                await self._session.adopt(newer[1])
            await super().open(replace(inputs, secret=secret), journal)
            if source and not newer:
                login = await self._session.login()
        finally:
            if source and not newer:
                self.seen = await source.signed_in(login)
