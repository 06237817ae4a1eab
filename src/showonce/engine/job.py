"""A program at work in one browser session: the steps done once, and each row's start."""

from collections.abc import Iterator, Sequence

from showonce.engine.actions import LONGEST_PAUSE_S, MOST_PAUSES
from showonce.engine.emptied_form import EmptiedForm
from showonce.engine.entries import Entry
from showonce.engine.inputs import Inputs
from showonce.engine.interpreter import Interpreter
from showonce.engine.journal import Journal
from showonce.engine.patience import Pace
from showonce.engine.signing_in import Person, SignIn
from showonce.engine.stops import (
    Failed,
    Halted,
    HumanNeeded,
    Parked,
    Rehearsed,
    SignedOut,
    StartOver,
    Stop,
    Throttled,
)
from showonce.engine.surface import SurfaceError, Unreachable
from showonce.network import advice
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.template import slots
from showonce.values.lists import elements_of
from showonce.values.truth import contradicts

# Enough to outlast a server that restarts. Each pause is twice as long as the one before.
_PAUSES_FOR_A_SITE_THAT_IS_DOWN_S = (0.5, 1.0, 2.0)
_CHECK_THE_SITE = "Check that the site is up and the address is right, then run again."


def unentered_keys(program: Program, inputs: Inputs) -> Iterator[tuple[str, str]]:
    """The filled cells in the elements of the row's arrays that no step uses, each with its name."""
    arrays = [step.for_each_of for step in s.walk(program.steps) if isinstance(step, s.ForEachOf)]
    used = {*arrays, *(slot.name for slot in program.slots())} if arrays else set()
    for array in arrays:
        for element in elements_of(array, inputs.cell(array)):
            yield from (pair for pair in element.items() if pair[1] not in ("", "[]") and pair[0] not in used)


def check_row(program: Program, inputs: Inputs) -> None:
    """Raise what would stop the row anyway, before any page is touched."""
    never_shown = [name for name in program.columns.not_shown if inputs.cell(name)]
    never_shown += [
        name for name, said in program.columns.left_alone.items() if contradicts(inputs.cell(name), said)
    ]
    never_shown += [key for key in dict(unentered_keys(program, inputs)) if key not in program.columns.unused]
    if never_shown:
        raise Parked(
            f"No shown row says what to do with this row's {', '.join(never_shown)}. "
            "Show it with teach --extend, or move the column to `unused` in the program."
        )
    for step in program.steps:
        known = (slot.name in inputs.values for text in step.templates() for slot in slots(text))
        if isinstance(step, s.Entering) and isinstance(step.value, str) and all(known):
            try:
                inputs.value_of(step)
            except Stop as stop:
                stop.step = step
                raise


class _Down(Halted):
    """The page on which the job or its rows begin does not load."""


class Job:
    def __init__(self, interpreter: Interpreter, pace: Pace, person: Person) -> None:
        self._interpreter = interpreter
        self._program = interpreter.program
        self._surface = interpreter.surface
        self._finder = interpreter.finder
        self._pace = pace
        self._person = person
        self._start = self._program.start or self._surface.url
        self._sign_in = SignIn(interpreter, person, start=self._start)
        self._home = ""
        self._untouched = False
        """The page is as sign-in and `before` left it."""
        self._standing: list[Entry] = []
        self._before_is_in_page = False
        self._emptied = EmptiedForm(self._program, self._surface)

    async def open(self, inputs: Inputs, journal: Journal) -> None:
        """Go to the start, sign in and do `before`. Whatever stops this stops the run."""
        try:
            if self._program.start or self._home:
                await self._load(self._start)
            try:
                await self._get_ready(inputs, journal)
            except HumanNeeded:
                if not await self._person.answer_captcha():
                    raise
                await self._get_ready(inputs, journal)
        except SurfaceError as error:
            raise Halted(f"{error} {_CHECK_THE_SITE}") from error
        except Stop as stop:
            halted = Halted(str(stop))
            halted.step = stop.step
            raise halted from stop
        self._home, self._untouched = self._way_back(), True

    def _way_back(self) -> str:
        """A page that came as the reply to a form cannot be loaded by its address."""
        url = self._surface.url
        loads = [request for request in self._surface.requests if request.loads_page and request.url == url]
        return self._start if loads and loads[-1].writes and not self._program.before else url

    async def _get_ready(self, inputs: Inputs, journal: Journal) -> None:
        await self._sign_in.do(inputs, journal)
        await self._before(inputs, journal)

    async def _load(self, url: str) -> None:
        try:
            await self._interpreter.actions.go(url, fresh=True)
        except (Unreachable, Failed) as error:
            raise _Down(f"{error} {advice(str(error)) or _CHECK_THE_SITE}") from error

    async def _before(self, inputs: Inputs, journal: Journal) -> None:
        before, form = self._program.before, self._interpreter.form
        form.held = []
        # A setting goes with the session and is made again. A record with an address of its own is not.
        if journal.resume and journal.resume.get("record"):
            await self._load(journal.resume["url"])
        elif before:
            place = self._surface.loads, self._surface.url
            try:
                await self._interpreter.run(before, inputs, journal)
            except Rehearsed:
                # A dry run does not get to where the commit leads. The best guess is where it came from.
                form.held = []
                await self._load(place[1])
            stayed = place == (self._surface.loads, self._surface.url)
            self._before_is_in_page = stayed and not s.any_commit(before)
            if journal.resume:
                made = self._interpreter.lookups.address_is_its_own(Inputs())
                journal.resume = {"record": made, "url": self._surface.url}
        self._standing = form.held

    async def _go_home(self, inputs: Inputs, journal: Journal) -> None:
        form = self._interpreter.form
        form.held = []
        if self._untouched:
            await self._emptied.loaded()
        elif not self._interpreter.chooser.stayed:
            await self._surface.close_windows()
            can_load = not isinstance(self._program.steps[0], s.Go) and not self._home.startswith("about:")
            renewed = self._home.startswith("http") and await self._surface.renew_if_worn()
            self._emptied.in_use = False
            if renewed or (can_load and not await self._emptied.serves(inputs, self._home)):
                await self._load(self._home)
                await self._emptied.loaded()
            if self._before_is_in_page:
                await self._before(inputs, journal)
        self._untouched = False
        # What `before` entered is read back with every row, and entered again if the page has lost it.
        for entry in self._standing:
            entry.repaired = False
        form.held = list(self._standing)

    async def _resume(self, inputs: Inputs, journal: Journal) -> int:
        """Go to where an earlier attempt's last commit left this row, and return the next step's index."""
        resume, steps = journal.resume or {}, self._program.steps
        if resume.get("next") is None or resume.get("of") != len(steps):
            raise Parked(
                "Nothing leads back to where it stopped. Say where it goes on, or finish it by hand, "
                "with showonce review."
            )
        inputs.values |= resume["picked"]
        self._untouched = False
        self._interpreter.form.held = []
        if resume["next"] < len(steps):
            await self._surface.close_windows()
            await self._interpreter.actions.go(resume["url"] or self._home, fresh=True)
        return int(resume["next"])

    async def _attempt(self, inputs: Inputs, journal: Journal, once: Journal) -> None:
        first = 0
        try:
            if journal.resume:
                first = await self._resume(inputs, journal)
            else:
                await self._go_home(inputs, once)
            await self._interpreter.run(self._program.steps, inputs, journal, first=first)
            self._emptied.saved(inputs)
        except SurfaceError as error:
            raise Failed(str(error)) from error
        except Stop as stop:
            stayed = self._emptied.in_use
            self._emptied.stopped()
            # A plain failure has sent nothing, and may come of what the last row left, such as its message.
            if stayed and type(stop) is Failed:
                raise StartOver(str(stop)) from stop
            raise

    async def row(self, inputs: Inputs, journal: Journal, once: Journal) -> None:
        """Do one row, again if the site turned it away unkept. `once` keeps the books of `before`."""
        self._finder.notes.clear()
        outages = iter(_PAUSES_FOR_A_SITE_THAT_IS_DOWN_S)
        renewals = pauses = 0
        while True:
            resume = journal.resume
            try:
                return await self._attempt(inputs, journal, once)
            except SignedOut:
                # A long scrape may outlive several sign-ins, but a row that got nowhere will not get in.
                renewals = 1 if journal.progressed() or journal.resume is not resume else renewals + 1
                if renewals > 1:
                    raise
                await self._surface.close_windows()
                await self.open(inputs, once)
            except Throttled as throttled:
                pauses += 1
                if pauses > MOST_PAUSES or throttled.wait_s > LONGEST_PAUSE_S:
                    raise Halted(str(throttled)) from None
                self._pace.hold(throttled.wait_s)
            except HumanNeeded:
                if not await self._person.answer_captcha():
                    raise
            except Failed:
                if not await self._interpreter.requests.after_failure():
                    raise
            except StartOver:
                pass
            except _Down:
                if (pause_s := next(outages, None)) is None:
                    raise
                self._pace.hold(pause_s)
            journal.restart()

    async def go_on(self, steps: Sequence[s.Step], inputs: Inputs, journal: Journal) -> None:
        """Do the steps where the last ones ended if their first target is there, else where rows begin."""
        try:
            if not await self._can_begin_here(steps[0], inputs):
                await self._load(self._home)
            self._interpreter.form.held = []
            await self._interpreter.run(steps, inputs, journal)
        except SurfaceError as error:
            raise Failed(str(error)) from error

    async def _can_begin_here(self, first: s.Step, inputs: Inputs) -> bool:
        if not isinstance(first, s.Aimed) or self._surface.url == self._home:
            return True
        query, _ = self._interpreter.lookups.query(first, inputs)
        return bool(self._finder.matches(await self._finder.look(), query))

    async def finish(self, inputs: Inputs, journal: Journal, once: Journal) -> None:
        """Do `after`."""
        try:
            await self.go_on(self._program.after, inputs, journal)
        except SignedOut:
            if journal.resume:
                raise
            await self.open(inputs, once)
            await self.go_on(self._program.after, inputs, journal)
