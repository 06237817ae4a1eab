"""A program at work in one browser session: the sign-in, the steps done once, and each row's start."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from showonce.engine.actions import LONGEST_PAUSE_S, MOST_PAUSES
from showonce.engine.entries import Entry
from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.journal import Journal
from showonce.engine.outcome import complaints
from showonce.engine.patience import CALM_S, STILL_S, Pace
from showonce.engine.stops import Failed, Halted, Parked, Rehearsed, SignedOut, Stop, Throttled
from showonce.engine.surface import SurfaceError
from showonce.page import wording
from showonce.page.request import endpoint
from showonce.page.snapshot import Snapshot
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.template import slots
from showonce.values.truth import as_yes_no


def check_row(program: Program, inputs: Inputs) -> None:
    """Raise what would stop the row anyway, before any page is touched."""
    never_shown = [name for name in program.columns.not_shown if inputs.cell(name)]
    never_shown += [
        name
        for name, said in program.columns.left_alone.items()
        if as_yes_no(inputs.cell(name)) is (said == "no")
    ]
    if never_shown:
        raise Parked(
            f"No shown row says what to do with this row's {', '.join(never_shown)}. Show it with teach --extend, "
            "or move the column to `unused` in the program."
        )
    for step in program.steps:
        known = (slot.name in inputs.values for text in step.templates() for slot in slots(text))
        if isinstance(step, s.Entering) and isinstance(step.value, str) and all(known):
            try:
                inputs.value_of(step)
            except Stop as stop:
                stop.step = step
                raise


class Job:
    def __init__(
        self, interpreter: Interpreter, pace: Pace, *, by_hand: Callable[[], Awaitable[bool]]
    ) -> None:
        """`by_hand` has a person sign in, and says whether one did."""
        self._interpreter = interpreter
        self._surface = interpreter.surface
        self._finder = interpreter.finder
        self._pace = pace
        self._by_hand = by_hand
        self._start = self._program.start or self._surface.url
        self._home = ""
        self._untouched = False
        """The page is as sign-in and `before` left it."""
        self._standing: list[Entry] = []
        self._before_is_in_page = False

    @property
    def _program(self) -> Program:
        return self._interpreter.program

    async def open(self, inputs: Inputs, journal: Journal) -> None:
        """Go to the start, sign in and do `before`. Whatever stops this stops the run."""
        try:
            if self._program.start or self._home:
                await self._interpreter.actions.go(self._start, fresh=True)
            await self._sign_in(inputs, journal)
            await self._before(inputs, journal, renewing=bool(self._home))
        except SurfaceError as error:
            raise Halted(
                f"{error} Check that the site is up and the address is right, then run again."
            ) from error
        except Stop as stop:
            halted = Halted(str(stop))
            halted.step = stop.step
            raise halted from stop
        self._home, self._untouched = self._surface.url, True

    async def _before(self, inputs: Inputs, journal: Journal, *, renewing: bool) -> None:
        before, form = self._program.before, self._interpreter.form
        form.held = []
        if before and s.any_commit(before) and (renewing or journal.resume):
            await self._interpreter.actions.go(self._home or (journal.resume or {})["url"])
        elif before:
            place = self._surface.loads, self._surface.url
            with suppress(Rehearsed):
                await self._interpreter.run(before, inputs, journal)
            self._before_is_in_page = place == (self._surface.loads, self._surface.url) and not s.any_commit(
                before
            )
        self._standing = form.held

    def _has_arrived(self, snapshot: Snapshot) -> bool:
        first = next(iter([*self._program.before, *self._program.steps]))
        if isinstance(first, s.Aimed) and not slots(first.words):
            return bool(self._finder.matches(snapshot, self._finder.fixed_query(first)))
        return False

    async def _is_asked_for(self, step: s.Aimed) -> bool:
        """A sign-in that is still valid skips some or all of its pages."""
        patience = self._finder.patience()
        while True:
            snapshot = await self._finder.look()
            if self._finder.matches(snapshot, self._finder.fixed_query(step)):
                return True
            asks = self._finder.wants_sign_in(snapshot, quiet=True)
            if patience.quiet_for(CALM_S if self._has_arrived(snapshot) and not asks else STILL_S):
                return any(node.secret and node.seen for node in snapshot.nodes)
            await patience.wait()

    async def _sign_in(self, inputs: Inputs, journal: Journal) -> None:
        program, interpreter = self._program, self._interpreter
        if not (program.sign_in or program.login):
            return
        self._finder.signing_in = True
        interpreter.form.held = []
        try:
            for page in _pages(program.sign_in):
                if isinstance(page[0], s.Aimed) and not await self._is_asked_for(page[0]):
                    continue
                if any(isinstance(step, s.Entering) for step in page) and endpoint(
                    self._surface.url
                ) != endpoint(self._start):
                    interpreter.judge.sign_in_endpoints.add(endpoint(self._surface.url))
                await interpreter.run(page, inputs, journal)
            await self._confirm_sign_in()
        except Stop:
            if not program.login:
                raise
            if not await self._by_hand():
                raise Halted(
                    f"The sign-in has run out. Renew it with: showonce login {program.login}"
                ) from None
            await interpreter.actions.go(self._start, fresh=True)
        finally:
            self._finder.signing_in = False

    async def _confirm_sign_in(self) -> None:
        patience = self._finder.patience()
        while True:
            snapshot = await self._finder.look()
            arrived = self._has_arrived(snapshot) and not any(
                node.secret and node.seen for node in snapshot.nodes
            )
            asks_code = any(
                n.seen and n.tag == "input" and wording.ONE_TIME_CODE.search(n.words) for n in snapshot.nodes
            )
            if arrived or not (asks_code or self._finder.wants_sign_in(snapshot, quiet=True)):
                if arrived or patience.quiet_for(CALM_S):
                    return
            elif patience.quiet_for(CALM_S):
                said = complaints(self._surface.marked, await self._surface.glance(thorough=True))
                if said or patience.quiet_for(STILL_S):
                    names = ", ".join(
                        f"SHOWONCE_SECRET_{name.upper()}" for name in self._program.secrets()[:1]
                    )
                    advice = f"Check the user name in the program, and the password ({names})."
                    raise Failed(
                        f"The site did not accept the sign-in. {f'It says: {said} ' if said else ''}{advice}"
                    )
            await patience.wait()

    async def _go_home(self, inputs: Inputs, journal: Journal) -> None:
        interpreter = self._interpreter
        interpreter.form.held = []
        if not self._untouched:
            await self._surface.close_windows()
            if not isinstance(self._program.steps[0], s.Go) and not self._home.startswith("about:"):
                await interpreter.actions.go(self._home, fresh=True)
            if self._before_is_in_page:
                await self._before(inputs, journal, renewing=True)
        self._untouched = False
        # What `before` entered is read back with every row, and entered again if the page has lost it.
        for entry in self._standing:
            entry.repaired = False
        interpreter.form.held = list(self._standing)

    async def _resume(self, inputs: Inputs, journal: Journal) -> int:
        """Go to where an earlier attempt's last commit left this row, and return the next step's index."""
        resume = journal.resume or {}
        if resume.get("next") is None or resume.get("of") != len(self._program.steps):
            raise Parked(
                "An earlier attempt sent a part of this row, and nothing leads back to where it stopped. "
                "Finish it by hand, or undo that part, and settle it with showonce review."
            )
        inputs.values |= resume["picked"]
        self._untouched = False
        self._interpreter.form.held = []
        if resume["next"] < resume["of"]:
            await self._interpreter.actions.go(resume["url"], fresh=True)
        return int(resume["next"])

    async def row(self, inputs: Inputs, journal: Journal, once: Journal) -> None:
        """Do one row, again if the site turned it away unkept. `once` keeps the books of `before`."""
        self._finder.notes.clear()
        renewals = pauses = 0
        while True:
            try:
                first = await self._resume(inputs, journal) if journal.resume else 0
                if not journal.resume:
                    await self._go_home(inputs, once)
                return await self._interpreter.run(self._program.steps, inputs, journal, first=first)
            except SurfaceError as error:
                raise Failed(str(error)) from error
            except SignedOut:
                # A long scrape may outlive several sign-ins; a row that is turned away at once will not get in.
                renewals = 1 if journal.progressed() else renewals + 1
                if renewals > 1:
                    raise
                await self._surface.close_windows()
                await self.open(inputs, once)
            except Throttled as throttled:
                pauses += 1
                if pauses > MOST_PAUSES or throttled.wait_s > LONGEST_PAUSE_S:
                    raise Halted(str(throttled)) from None
                self._pace.hold(throttled.wait_s)
            journal.restart()

    async def finish(self, inputs: Inputs, journal: Journal) -> None:
        """`after` begins where the last row ended if its first target is there, and else where rows begin."""
        first = self._program.after[0]
        with suppress(SurfaceError):
            if isinstance(first, s.Aimed) and not self._finder.matches(
                await self._finder.look(), self._finder.fixed_query(first)
            ):
                await self._interpreter.actions.go(self._home, fresh=True)
        self._interpreter.form.held = []
        await self._interpreter.run(self._program.after, inputs, journal)


def _pages(steps: Sequence[s.Step]) -> list[list[s.Step]]:
    """The steps of a sign-in, cut after each click, key or address."""
    pages: list[list[s.Step]] = [[]]
    for step in steps:
        pages[-1].append(step)
        if not isinstance(step, s.Entering):
            pages.append([])
    return [page for page in pages if page]
