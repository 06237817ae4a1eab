"""Runs steps for one row."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from showonce.engine.actions import Actions, Send
from showonce.engine.cells import needs_writing
from showonce.engine.choosing import Chooser
from showonce.engine.entries import Entry
from showonce.engine.finder import Finder
from showonce.engine.form import Files, Form
from showonce.engine.gate import Gate, Upcoming
from showonce.engine.inputs import Inputs
from showonce.engine.journal import Journal
from showonce.engine.lookups import Lookups
from showonce.engine.loops import Loops
from showonce.engine.outcome import Judge
from showonce.engine.patience import Pace
from showonce.engine.picks import read_picks
from showonce.engine.requests.fulfilling import Fulfilling
from showonce.engine.several import Several
from showonce.engine.stops import Failed, Parked, Stop
from showonce.engine.surface import Surface, SurfaceError
from showonce.engine.turn import Turn
from showonce.engine.untouched import check_untouched
from showonce.page.snapshot import Node, Snapshot
from showonce.page.widgets import shown_by, shows
from showonce.program import steps as s
from showonce.program.model import Program
from showonce.program.template import CHOICE, narrowing, slots
from showonce.values.dates import parse_date

DOWNLOAD = "download"
"""The result column with the paths of fetched files."""


class Interpreter:
    def __init__(
        self,
        program: Program,
        surface: Surface,
        *,
        timeout_s: float,
        pace: Pace,
        files: Files,
    ) -> None:
        self.program = program
        self.surface = surface
        self.finder = Finder(program, surface, timeout_s)
        self.form = Form(self.finder, chooser=self._work_chooser, files=files)
        self.judge = Judge(surface, timeout_s, signs_in=bool(program.sign_in or program.login))
        self.actions = Actions(self.finder, self.form, self.judge, pace)
        self.lookups = Lookups(program, self.finder)
        self._loops = Loops(self)
        self.requests = Fulfilling(self)
        self.chooser = Chooser(self, self._loops)
        self.overwritten: dict[str, str] = {}
        """What the fields of an opened record held before this row changed them."""
        self._opened_record = False
        self._named: set[str] = set()
        """The columns that have said what to click in this row."""
        self.view: Snapshot | None = None
        """The last snapshot, for as long as no step has acted."""
        self.gate: Gate | None = None
        """Awaited before each step. With one, fields are filled one at a time."""
        self.deliver: Callable[[str], Awaitable[str]] | None = None
        """Takes a download to where the user finds it, and returns that path."""
        self._turn: Turn
        self.top: Sequence[s.Step] = ()
        self._another = partial(Interpreter, program, timeout_s=timeout_s, pace=pace, files=files)

    def beside(self, surface: Surface) -> "Interpreter":
        """One for a further tab, which shares what is known about the site's pages."""
        other = self._another(surface)
        other.finder.punctuality = self.finder.punctuality
        return other

    async def run(self, steps: Sequence[s.Step], inputs: Inputs, journal: Journal, *, first: int = 0) -> None:
        """Do the steps from index `first` on. Raises a `Stop` if they cannot all be done."""
        self.overwritten, self._opened_record, self.view, self.top = {}, False, None, steps
        self.finder.before_click = None
        self._named.clear()
        self.chooser.begin_row()
        turn = Turn(inputs, journal, journal.emit)
        self.requests.begin(steps, turn)
        await self.block(steps, turn, first=first)
        self.requests.end()
        if self.form.held:
            await self.form.read_back()
        turn.end()

    async def block(self, steps: Sequence[s.Step], turn: Turn, *, first: int = 0) -> None:
        index = first
        while index < len(steps):
            step = steps[index]
            self._turn = turn
            self.finder.item = turn.item or (lambda snapshot: None)
            try:
                if self.gate:
                    await self.gate(Upcoming(step, turn, self))
                index += await self._steps_from(steps, index, turn)
            except SurfaceError as error:
                stop = Failed(str(error))
                stop.step = step
                raise stop from error
            except Stop as stop:
                stop.step = stop.step or step
                raise

    async def _steps_from(self, steps: Sequence[s.Step], index: int, turn: Turn) -> int:
        """Do the step at the index, with those after it that can go in one exchange. Return how many."""
        step = steps[index]
        alike = [step]
        for later in steps[index + 1 :] if _is_pick(step) or not self.gate else ():
            if not any(all(map(test, (step, later))) for test in (_is_plain_entry, _is_pick)):
                break
            alike.append(later)
        if isinstance(step, s.Pick):
            picks = [one for one in alike if isinstance(one, s.Pick)]
            naming = self.chooser.naming(turn)
            values, self.view = await read_picks(
                self.program, self.finder, picks, self.view, turn.item, naming
            )
            turn.picked |= values
            turn.inputs.values |= values
            return len(alike)
        view, self.view = self.view, None
        turn = await self.chooser.spelled(alike, turn)
        self.actions.may_not_exist = any(isinstance(later, s.If) for later in steps[index + 1 : index + 2])
        match step:
            case s.Entering() if not step.commits:
                await self._enter([one for one in alike if isinstance(one, s.Entering)], turn)
            case s.Click() if step.nth or step.take or step.until:
                return await Several(self, step, steps[index + 1 :], turn).run()
            case s.Aimed():
                after = steps[index + 1] if index + 1 < len(steps) else None
                if isinstance(after, s.Expect) and isinstance(after.expect, s.Sign) and after.expect.watched:
                    after = None
                following = index + (2 if isinstance(after, s.Expect) else 1)
                await self._act(
                    step, after.expect if isinstance(after, s.Expect) else None, turn, steps, following
                )
                return following - index if step.commits else 1
            case s.Go():
                await self._leave_form()
                await self.actions.go_to(step.go, turn.inputs)
            case s.Leave():
                await self._leave_form()
                self.surface.forget()
                await (
                    self.surface.back()
                    if step.leave == "page"
                    else self.surface.close_windows(newest_only=True)
                )
                await self.actions.arrive()
            case s.Expect():
                await self.lookups.expect(step, turn.inputs)
            case s.Verify():
                await self.lookups.verify(step, turn.inputs)
                self._opened_record = True
            case s.If():
                after_load = index > 0 and not isinstance(steps[index - 1], s.Entering)
                chosen = (
                    step.then
                    if await self.lookups.holds(step.condition, turn.inputs, after_load=after_load)
                    else step.otherwise
                )
                if chosen == "ask":
                    raise Parked("No demonstration covers a row like this. Show it with: teach --extend.")
                await self.block(chosen, turn)
            case s.ForEach():
                await (self.chooser if step.rule else self._loops).for_each(
                    step, turn, view, picks_follow=any(map(_is_pick, steps[index + 1 :]))
                )
            case s.ForEachRequest() | s.MatchMeaning() | s.VerifyBasket():
                await self.requests.do(step, turn, steps[index + 1 :])
            case s.ForEachOf():
                await self._loops.for_each_of(step, turn)
        return len(alike)

    async def _leave_form(self) -> None:
        if self.form.held:
            await self.form.read_back()
            self.form.held.clear()

    def _entry(self, step: s.Entering, inputs: Inputs) -> Entry | None:
        value = inputs.value_of(step)
        if value is None:
            return None
        query, from_row = self.lookups.query(step, inputs)
        dates = [slot.name for slot in slots(step.value)] if isinstance(step.value, str) else []
        calendar = query.target.widget == "calendar" and len(dates) == 1
        day = parse_date(inputs.cell(dates[0]), inputs.dates.get(dates[0])) if calendar else None
        return Entry(step, query, value, from_row=from_row, day=day)

    async def _enter(self, steps: Sequence[s.Entering], turn: Turn) -> None:
        entries = [entry for step in steps if (entry := self._entry(step, turn.inputs))]
        self.actions.answer_dialogs(next((step for step in steps if step.dialogs), None), turn.inputs)
        await self.form.enter(entries)
        for entry in entries:
            is_a_records = self._opened_record or entry.query.target.widget == "cell"
            if (
                is_a_records
                and entry.before
                and entry.before != entry.value
                and not entry.query.target.secret
            ):
                self.overwritten[entry.query.words] = entry.before

    async def _act(
        self, step: s.Aimed, expect: str | s.Sign | None, turn: Turn, block: Sequence[s.Step], following: int
    ) -> None:
        target, inputs = self.program.target_of(step), turn.inputs
        if isinstance(step, s.Entering) and inputs.value_of(step) is None:
            return
        added = narrowing(step.words, self._named)
        adds_nothing = added and not any(map(inputs.cell, added))
        if not step.commits and (adds_nothing or (inputs.is_blank(step.words) and not target.loads)):
            return
        self._named |= {slot.name for slot in slots(step.words)}
        query, from_row = self.lookups.query(step, inputs)
        self.actions.answer_dialogs(step, inputs)
        # A grid sends nothing for a cell that stays as it is.
        if isinstance(step, s.Entering) and target.widget == "cell":
            cell = await self.finder.node(query, from_row=from_row, strict=True)
            if not needs_writing(query, cell, inputs.value_of(step)):
                return

        async def saves_as_typed() -> bool:
            assert isinstance(step, s.Entering)
            await self._enter([step], turn)
            await self.surface.operate([], leave=True)
            await self.lookups.wait_for_write(self.form.held[-1])
            return True

        async def prepare() -> Send:
            if not isinstance(step, s.Entering):
                return await self.actions.prepare(step, query, inputs, from_row=from_row)
            await self.finder.node(query, from_row=from_row, strict=True)
            await self.form.read_back()
            return saves_as_typed

        def resume() -> dict[str, Any]:
            rest = block[following:]
            safe = block is self.top and (
                not rest or isinstance(rest[0], s.Go) or self.lookups.address_is_its_own(inputs)
            )
            return {
                "next": following if safe else None,
                "of": len(block),
                "url": self.surface.url,
                "picked": turn.picked,
                **self.requests.saved(),
            }

        if step.commits:
            if self.program.columns.maybe_options:
                check_untouched(await self.finder.look(), self.program, inputs)
            await self.requests.before_commit(step)
            await self.actions.commit(prepare, expect, inputs, turn.journal, resume, may_save=target.may_save)
        else:
            await self.actions.do(prepare, loads=target.loads)
        if step.commits or target.ends_form or not (target.tag or target.stays):
            self.form.held = [entry for entry in self.form.held if entry.query.target.window < target.window]
        self._opened_record |= from_row and step.section is not None
        if isinstance(step, s.Click) and step.download is not None:
            path = await self.lookups.download(inputs.render(step.download))
            path = await self.deliver(path) if self.deliver else path
            turn.picked[DOWNLOAD] = f"{turn.picked[DOWNLOAD]}; {path}" if DOWNLOAD in turn.picked else path

    async def _work_chooser(self, finder: Finder, entry: Entry, opener: Node) -> None:
        turn, held, target = self._turn, self.form.held, entry.query.target
        await finder.click(entry.query, from_row=entry.from_row)
        self.form.held = []
        try:
            await self.block(target.steps, replace(turn, inputs=turn.inputs.plus({CHOICE: entry.value})))
        finally:
            self.form.held, self._turn = held, turn
        await self.lookups.window_closed(target.window)

        def check(snapshot: Snapshot) -> str | None:
            now = snapshot.get(opener.id)
            return None if now is None or shows(now, entry.value) else ", ".join(shown_by(now))

        entry.check = None if target.unreadable else check


def _is_plain_entry(step: s.Step) -> bool:
    return isinstance(step, s.Entering) and not step.commits


def _is_pick(step: s.Step) -> bool:
    return isinstance(step, s.Pick)
