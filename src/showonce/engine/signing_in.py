"""Getting a session signed in: by the taught steps where they are enough, and else by a person."""

from collections.abc import Sequence
from typing import Protocol

from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.journal import Journal
from showonce.engine.outcome import asks_for_a_human
from showonce.engine.patience import CALM_S, STILL_S
from showonce.engine.stops import Failed, Halted, HumanNeeded, Stop
from showonce.page import wording
from showonce.page.glance import complaints
from showonce.page.request import endpoint
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.program.template import slots


class Person(Protocol):
    """Whoever is at the screen. Each method says whether somebody did what was asked."""

    async def sign_in(self) -> bool: ...

    async def answer_captcha(self) -> bool:
        """Asks only if the page shows one."""


def _pages(steps: Sequence[s.Step]) -> list[list[s.Step]]:
    """The steps of a sign-in, cut after each click, key or address."""
    pages: list[list[s.Step]] = [[]]
    for step in steps:
        pages[-1].append(step)
        if not isinstance(step, s.Entering):
            pages.append([])
    return [page for page in pages if page]


def _has_fields(page: Sequence[s.Step]) -> bool:
    return any(isinstance(step, s.Entering) for step in page)


def _asks_password(snapshot: Snapshot) -> bool:
    return any(node.secret and node.seen for node in snapshot.nodes)


def _asks_code(snapshot: Snapshot) -> bool:
    return any(
        node.attrs.get("autocomplete") == "one-time-code" or wording.ONE_TIME_CODE.search(node.words)
        for node in snapshot.nodes
        if node.seen and node.tag == "input"
    )


class SignIn:
    def __init__(self, interpreter: Interpreter, person: Person, *, start: str) -> None:
        self._interpreter = interpreter
        self._program = interpreter.program
        self._surface = interpreter.surface
        self._finder = interpreter.finder
        self._person = person
        self._start = start
        self._pages = _pages(self._program.sign_in)

    async def do(self, inputs: Inputs, journal: Journal) -> None:
        """Sign in, if the page asks for it."""
        if not (self._pages or self._program.login):
            return
        self._finder.signing_in = True
        self._interpreter.form.held = []
        try:
            await self._by_steps(inputs, journal)
        except Stop:
            if not self._program.login:
                raise
            await self._by_hand()
        finally:
            self._finder.signing_in = False

    async def _by_hand(self) -> None:
        if not await self._person.sign_in():
            raise Halted(
                f"The sign-in has run out. Renew it with: showonce login {self._program.login}"
            ) from None
        await self._interpreter.actions.go(self._start, fresh=True)

    async def _by_steps(self, inputs: Inputs, journal: Journal) -> None:
        for page in self._pages:
            if isinstance(page[0], s.Aimed) and not await self._is_asked_for(page):
                continue
            if _has_fields(page):
                if (here := endpoint(self._surface.url)) != endpoint(self._start):
                    self._interpreter.judge.sign_in_endpoints.add(here)
                await self._person.answer_captcha()
            await self._interpreter.run(page, inputs, journal)
        await self._confirm()

    def _shows(self, snapshot: Snapshot, steps: Sequence[s.Step]) -> bool:
        aimed = (step for step in steps if isinstance(step, s.Aimed))
        return all(self._finder.matches(snapshot, self._finder.fixed_query(step)) for step in aimed)

    def _has_arrived(self, snapshot: Snapshot) -> bool | None:
        """Whether the page shows the job's first target. None if that is not known before the row is."""
        first = [*self._program.before, *self._program.steps][0]
        if isinstance(first, s.Aimed) and not slots(first.words + (first.section or "")):
            return self._shows(snapshot, [first])
        return None

    async def _is_asked_for(self, page: Sequence[s.Step]) -> bool:
        """A sign-in that is still valid skips some or all of its pages."""
        patience = self._finder.patience()
        while True:
            snapshot = await self._finder.look()
            arrived = self._has_arrived(snapshot)
            # The job's own form may have an "Email" too, but not the rest of the sign-in.
            if self._shows(snapshot, page if arrived else page[:1]):
                return True
            if arrived and patience.quiet_for(CALM_S) and not _asks_password(snapshot):
                return False
            # A page that draws itself can stay blank for a long time.
            drawn = any(node.seen and node.name is not None for node in snapshot.nodes)
            if patience.over or (drawn and patience.quiet_for(STILL_S)):
                return self._may_be_changed(snapshot, page, arrived=bool(arrived))
            await patience.wait()

    def _may_be_changed(self, snapshot: Snapshot, page: Sequence[s.Step], *, arrived: bool) -> bool:
        """Whether this is the taught page in other words, which healing may yet make out."""
        if asks_for_a_human(snapshot):
            return True
        needs_secret = any(isinstance(step, s.Entering) and isinstance(step.value, s.Secret) for step in page)
        return needs_secret and _asks_password(snapshot) and not arrived

    def _still_asks(self, snapshot: Snapshot) -> bool:
        """The job's own form may have a password or a code too."""
        if any(self._shows(snapshot, page) for page in self._pages if _has_fields(page)):
            return True
        if self._has_arrived(snapshot):
            return False
        by_hand = self._program.login is not None and self._finder.wants_sign_in(snapshot, quiet=True)
        return by_hand or _asks_password(snapshot) or _asks_code(snapshot)

    async def _confirm(self) -> None:
        patience = self._finder.patience()
        while True:
            snapshot = await self._finder.look()
            if not self._still_asks(snapshot):
                arrived = self._has_arrived(snapshot)
                if arrived or patience.quiet_for(CALM_S if arrived is None else STILL_S):
                    return
            elif patience.quiet_for(CALM_S):
                said = complaints(self._surface.marked, await self._surface.glance(thorough=True))
                if said or patience.quiet_for(STILL_S):
                    raise self._refusal(snapshot, said)
            await patience.wait()

    def _refusal(self, snapshot: Snapshot, said: str) -> Stop:
        if asks_for_a_human(snapshot):
            return HumanNeeded()
        if _asks_code(snapshot):
            return Failed(
                f"The site asks for a one-time code. Sign in by hand with: showonce login {self._start}"
            )
        names = ", ".join(f"SHOWONCE_SECRET_{name.upper()}" for name in self._program.secrets()[:1])
        return Failed(
            f"The site did not accept the sign-in. {f'It says: {said} ' if said else ''}"
            f"Check the user name in the program, and the password ({names})."
        )
