"""The requests of one row, from its cell to the last page that takes any.

1. On each page that takes requests, gather its options, and those that the pages after it were seen to have.
2. Fit every request that is still open. Unless all fit word for word, look into closed sections first.
3. Choose what is sure on this page. That may bring further options, so fit the rest again.
4. Before anything is saved, every request must have a sure match. Ask about those that have none, or park.
"""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from showonce.engine.gate import Upcoming
from showonce.engine.requests import reading
from showonce.engine.requests.catalogue import Catalogue
from showonce.engine.requests.choosing import Chooser, OnlyATab
from showonce.engine.requests.exploring import Explorer
from showonce.engine.requests.leftovers import Change, Leftovers
from showonce.engine.requests.talk import Chosen, Doubt, Talk, Unsure
from showonce.engine.requests.wants import Fit, Want, candidate, name_of
from showonce.engine.stops import Parked, StartOver, Stop
from showonce.engine.turn import Turn
from showonce.page.options import Option
from showonce.program import steps as s
from showonce.program.requests import wording

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter

# A cell with more is a letter, or the wrong column.
MOST_REQUESTS = 50
LONGEST_CELL = 5000
LEFT_OUT = "(left out)"


class RowRequests:
    def __init__(self, interpreter: "Interpreter", turn: Turn, talk: Talk, catalogue: Catalogue,
                 chooser: Chooser, leftovers: Leftovers) -> None:  # fmt: skip
        self._interpreter, self._turn, self._talk = interpreter, turn, talk
        self._catalogue, self._chooser, self._leftovers = catalogue, chooser, leftovers
        self._column = catalogue.steps[0].for_each_request
        self._cell = turn.inputs.cell(self._column)
        saved: Mapping[str, Any] = (turn.journal.resume or {}).get("requests") or {}
        self._requests: list[str] | None = saved.get("all")
        self._done: dict[str, list[str]] = dict(saved.get("done", {}))
        self._wanted: dict[Want, str] = {}
        """What has been chosen, each with its request."""
        self._passed: list[Option] = []
        self._rejected: dict[str, set[object]] = {}
        self._put_off: tuple[dict[str, Fit], list[Option]] | None = None
        """The requests that came close to an option of the last page, and were left for a later one."""
        self.changes: list[Change] = []

    @property
    def chosen(self) -> list[Chosen]:
        return [Chosen(one, tuple(self._done[one])) for one in self._requests or () if one in self._done]

    def saved(self) -> dict[str, Any]:
        """What an attempt needs that goes on after a commit."""
        return {"all": self._requests, "done": dict(self._done)}

    def _open(self, among: Sequence[Option]) -> list[str]:
        if self._requests is None or not (self._done or self._passed):
            too_long = len(self._cell) > LONGEST_CELL
            self._requests = [] if too_long else list(dict.fromkeys(reading.split(self._cell, among)))
            if too_long or len(self._requests) > MOST_REQUESTS:
                raise Parked(
                    f"{self._column} holds over {MOST_REQUESTS} requests or {LONGEST_CELL:,} characters. "
                    "Shorten the cell."
                )
        for request in self._requests:
            answer = self._talk.answers.get(wording(request))
            if answer and answer.leave_out and request not in self._done:
                self._finish(request, [LEFT_OUT])
        return [request for request in self._requests if request not in self._done]

    def _finish(self, request: str, names: list[str]) -> None:
        self._done[request] = names
        self._talk.done(Chosen(request, tuple(names)))

    def _among(self, here: Sequence[Option], elsewhere: Sequence[Option]) -> list[Option]:
        keys = {option.key for option in here}
        # The same option may stand under another title while its page is not the one in view.
        labels = {(option.key[0], option.label) for option in here if len(option.label) > len("Medium")}
        others = {one.key: one for one in (*self._passed, *elsewhere)}.values()
        return [*here, *(o for o in others if o.key not in keys and (o.key[0], o.label) not in labels)]

    def _fit(self, request: str, among: Sequence[Option]) -> Fit:
        today = self._turn.inputs.today.date()
        if answer := self._talk.answers.get(wording(request)):
            fit = reading.answered(request, answer, among, today)
        else:
            fit = reading.fit(request, among, today)
        rejected = self._rejected.get(request, set())
        if any(want.option.key in rejected for want in fit.wants):
            left = tuple(want for want in fit.candidates if want.option.key not in rejected)
            return Fit(candidates=left, doubt="Its match was rejected.")
        return reading.available(fit)

    async def _fits(self, among: Sequence[Option]) -> dict[str, Fit]:
        """Of two requests that contradict each other, the later is in doubt, unless it has been answered."""
        requests = self._open(among)
        # The model takes long enough to hold up the other workers.
        fits = await asyncio.to_thread(lambda: {request: self._fit(request, among) for request in requests})
        taken = dict(self._wanted)
        for request in sorted(fits, key=lambda one: wording(one) not in self._talk.answers):
            fit = fits[request]
            rivals = (by for want in fit.wants for other, by in taken.items() if want.contradicts(other))
            if rival := next((by for by in rivals if by != request), None):
                fits[request] = Fit(candidates=fit.candidates, doubt=f'It contradicts "{rival}".')
            else:
                taken |= dict.fromkeys(fit.wants, request)
        return fits

    async def _settle(self, fits: Mapping[str, Fit], among: Sequence[Option]) -> None:
        """Get an answer to one request in doubt, or park the row with all of them."""
        memo = next((option.label for option in among if option.kind == "memo"), "")
        doubts = {
            request: Doubt(
                request,
                fit.doubt or reading.NOTHING_FITS,
                tuple(candidate(w, among) for w in fit.candidates),
                memo,
            )
            for request, fit in fits.items()
            if not fit.wants
        }
        for request in doubts:
            if memo and fits[request].fits_nothing and self._talk.into_memo(request):
                return
        request = await self._talk.settle(list(doubts.values()))
        self._rejected.pop(request, None)

    async def before_commit(self, step: s.Step) -> None:
        """The requests that are left for later pages must fit what those were seen to offer."""
        among = self._among([], self._catalogue.to_come(step))
        fits = await self._fits(among) if self._open(among) else {}
        while not all(fit.wants for fit in fits.values()):
            await self._settle(fits, among)
            fits = await self._fits(among)

    async def after_failure(self) -> bool:
        """A page may not lead on without the option that a request was in doubt about. Ask about that."""
        if self._put_off is None or self._turn.journal.resume:
            return False
        await self._settle(*self._put_off)
        return True

    def end(self) -> None:
        if left := self._open(self._passed):
            raise Unsure([Doubt(request, "The row came to no page that takes it.") for request in left])

    async def fulfil(self, step: s.ForEachRequest, explorer: Explorer) -> None:
        if not (self._cell.strip() or self._leftovers.changes):
            return
        began, self._put_off = len(self.changes), None
        try:
            options = await self._fulfil(step, explorer)
        except Parked:
            await self._take_back(began, explorer)
            raise
        self._passed += [replace(option, node=None, via=()) for option in options]

    async def _fulfil(self, step: s.ForEachRequest, explorer: Explorer) -> list[Option]:
        catalogue = self._catalogue
        options = await explorer.survey()
        to_come, is_calm = catalogue.to_come(step), False
        while True:
            behind = catalogue.behind_a_choice(step, options)
            among = self._among(options, [*behind, *to_come])
            fits = await self._fits(among)
            is_sure = all(fit.wants for fit in fits.values())
            is_exact = all(fit.exact and all(w.option.node for w in fit.wants) for fit in fits.values())
            if (not is_exact or self._leftovers.changes) and await explorer.explore():
                options = await explorer.survey()
                continue
            if not (is_sure or is_calm):
                options, is_calm = await explorer.survey(patient=True), True
                continue
            here = {request: self._here(fit, behind) for request, fit in fits.items()}
            here = {request: wants for request, wants in here.items() if wants}
            # A choice can bring the option that another request needs, but must not be saved on that hope.
            may_hope = not catalogue.saves and (catalogue.is_shown or catalogue.after(step))
            if here and (is_sure or may_hope):
                await self._choose(step, here, fits, options, explorer)
                if not self._open(among):
                    return options
                options, is_calm = await explorer.survey(), False
            elif not is_sure and (catalogue.saves or not catalogue.after(step)):
                await self._settle(fits, among)
            elif any(self._is_behind_us(w) for fit in fits.values() for w in fit.wants):
                raise self._again(fits)
            else:
                if undos := self._leftovers.to_undo(options, list(self._wanted)):
                    await self._chooser.choose(undos, explorer, self._turn)
                self._finish_those_met(fits, among)
                near = {
                    r: f
                    for r, f in fits.items()
                    if not f.wants and f.candidates[:1] and f.candidates[0].option.node
                }
                self._put_off = (near, among) if near else None
                return options

    def _is_chosen(self, want: Want) -> bool:
        return any(
            other.option.key == want.option.key and other.value == want.value for other in self._wanted
        )

    def _is_behind_us(self, want: Want) -> bool:
        return want.option in self._passed and not (want.is_met or self._is_chosen(want))

    def _again(self, fits: Mapping[str, Fit]) -> Stop:
        """An answer has named an option of an earlier page."""
        late = [request for request, fit in fits.items() if any(map(self._is_behind_us, fit.wants))]
        if self._talk.may_start_over(late):
            return StartOver()
        among = self._passed
        reason = "It may mean an option of an earlier page."
        return Unsure(
            [Doubt(one, reason, tuple(candidate(w, among) for w in fits[one].wants)) for one in late]
        )

    def _here(self, fit: Fit, behind: Mapping[Option, Option]) -> list[Want]:
        """What is still to do for a request on this page."""
        wants = (Want(behind[want.option]) if want.option in behind else want for want in fit.wants)
        return [want for want in wants if want.option.node and not self._is_chosen(want)]

    def _finish_those_met(self, fits: Mapping[str, Fit], among: Sequence[Option]) -> None:
        def is_met(want: Want) -> bool:
            return self._is_chosen(want) or (want.option in self._passed and want.is_met)

        for request, fit in fits.items():
            if fit.wants and all(map(is_met, fit.wants)) and request not in self._done:
                self._finish(request, [name_of(want, among) for want in fit.wants])

    async def _is_confirmed(self, step: s.Step, request: str, wants: list[Want], among: list[Option]) -> bool:
        if (gate := self._interpreter.gate) is None:
            return True
        names = [candidate(want, among) for want in wants]
        nodes = [node for one in names for node in one.nodes]
        option = ", ".join(one.name for one in names)
        if await gate(Upcoming(step, self._turn, self._interpreter, request, option, nodes)):
            return True
        self._rejected.setdefault(request, set()).update(want.option.key for want in wants)
        return False

    async def _choose(
        self,
        step: s.Step,
        here: dict[str, list[Want]],
        fits: Mapping[str, Fit],
        options: list[Option],
        explorer: Explorer,
    ) -> None:
        # Whoever confirms each request wants to see it done before the next, unless that would save it.
        one_by_one = self._interpreter.gate is not None and not self._catalogue.saves
        batch = dict(list(here.items())[:1]) if one_by_one else here
        for request, wants in batch.items():
            if not await self._is_confirmed(step, request, wants, options):
                return
        every = list({(w.option.key, w.value): w for wants in batch.values() for w in wants}.values())
        undos = self._leftovers.to_undo(options, every)
        self.changes += [Change.of(want, options) for want in every if not want.is_met]
        try:
            await self._chooser.choose([*undos, *every], explorer, self._turn)
        except OnlyATab:
            # The row's other options may be half chosen, and its requests were fitted to the wrong ones.
            self.changes = [change for change in self.changes if change.undo]
            raise StartOver from None
        self._wanted |= {want: request for request, wants in batch.items() for want in wants}
        self._finish_those_met(fits, options)

    async def _take_back(self, began: int, explorer: Explorer) -> None:
        """Undo what was chosen on this page. What cannot be undone stays among the `changes`."""
        undone = [change for change in self.changes[began:] if change.undo]
        if undone and not self._catalogue.saves:
            with suppress(Stop):
                await explorer.look()
                undos = [
                    Want(replace(u.option, on=not u.on, count=-1), u.on, u.value)
                    for c in undone
                    if (u := c.undo)
                ]
                await self._chooser.choose(undos[::-1], explorer, self._turn)
                self.changes = [change for change in self.changes if change not in undone]
