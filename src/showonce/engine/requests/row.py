"""The requests of one row, from its cell to the last page that takes any.

1. On each page that takes requests, gather its options, and those that the pages after it were seen to have.
2. Fit every request that is still open. Unless all fit word for word, look into closed sections first.
3. Choose what is sure on this page. That may bring further options, so fit the rest again.
4. Before anything is saved, every request must have a sure match. Ask about those that have none, or park.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from showonce.engine.gate import Upcoming
from showonce.engine.requests.asked import Asked
from showonce.engine.requests.catalogue import Catalogue
from showonce.engine.requests.change import Change
from showonce.engine.requests.choosing import Chooser, OnlyATab
from showonce.engine.requests.exploring import Explorer
from showonce.engine.requests.leftovers import Leftovers
from showonce.engine.requests.talk import Doubt, Talk, Unsure
from showonce.engine.requests.wants import Fit, Want, candidate, name_of
from showonce.engine.stops import Parked, StartOver, Stop
from showonce.engine.turn import Turn
from showonce.page.options import Option
from showonce.program import steps as s

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter


class RowRequests:
    def __init__(self, interpreter: "Interpreter", turn: Turn, talk: Talk, catalogue: Catalogue,
                 chooser: Chooser, leftovers: Leftovers) -> None:  # fmt: skip
        self._interpreter, self._turn, self._talk = interpreter, turn, talk
        self._catalogue, self._chooser, self._leftovers = catalogue, chooser, leftovers
        self.asked = Asked(catalogue.steps[0].for_each_request, turn, talk)
        self._passed: list[Option] = []
        self._put_off: tuple[dict[str, Fit], list[Option]] | None = None
        """The requests that came close to an option of the last page, and were left for a later one."""
        self.changes: list[Change] = []

    def _among(self, here: Sequence[Option], elsewhere: Sequence[Option]) -> list[Option]:
        keys = {option.key for option in here}
        # The same option may stand under another title while its page is not the one in view.
        labels = {(option.key[0], option.label) for option in here if len(option.label) > len("Medium")}
        others = {one.key: one for one in (*self._passed, *elsewhere)}.values()
        return [*here, *(o for o in others if o.key not in keys and (o.key[0], o.label) not in labels)]

    async def before_commit(self, step: s.Base) -> None:
        """The requests that are left for later pages must fit what those were seen to offer."""
        if not self._catalogue.after(step):
            return self.end()
        among = self._among([], self._catalogue.to_come(step))
        fits = await self.asked.fits(among) if self.asked.open(among) else {}
        while not all(fit.wants for fit in fits.values()):
            await self.asked.settle(fits, among)
            fits = await self.asked.fits(among)
        return None

    async def after_failure(self) -> bool:
        """A page may not lead on without the option that a request was in doubt about. Ask about that."""
        if self._put_off is None or self._turn.journal.resume:
            return False
        await self.asked.settle(*self._put_off)
        return True

    def end(self) -> None:
        if left := self.asked.open(self._passed):
            raise Unsure([Doubt(request, "The row came to no page that takes it.") for request in left])

    async def fulfil(self, step: s.ForEachRequest, explorer: Explorer) -> None:
        if not (self.asked.cell.strip() or self._leftovers.changes):
            return
        began, self._put_off = len(self.changes), None
        try:
            options = await self._fulfil(step, explorer)
        except Parked:
            await self._take_back(began, explorer)
            raise
        self.asked.is_fixed = True
        self._passed += [replace(option, node=None, via=()) for option in options if not option.seat]

    async def _fulfil(self, step: s.ForEachRequest, explorer: Explorer) -> list[Option]:
        catalogue = self._catalogue
        options = await explorer.survey()
        to_come, is_calm = catalogue.to_come(step), False
        while True:
            behind = catalogue.behind_a_choice(step, options)
            among = self._among(options, [*behind, *to_come])
            fits = await self.asked.fits(among)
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
                if not self.asked.open(among):
                    return options
                options, is_calm = await explorer.survey(), False
            elif not is_sure and (catalogue.saves or not catalogue.after(step)):
                await self.asked.settle(fits, among)
            elif disputed := {
                request: fit for request, fit in fits.items() if not (fit.wants or fit.fits_nothing)
            }:
                await self.asked.settle(disputed, among)
            elif any(self._is_behind_us(w) for fit in fits.values() for w in fit.wants):
                raise self._again(fits)
            else:
                if undos := self._leftovers.to_undo(options, list(self.asked.wanted)):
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
            other.option.key == want.option.key and other.value == want.value for other in self.asked.wanted
        )

    def _is_behind_us(self, want: Want) -> bool:
        return want.option in self._passed and not (want.is_met or self._is_chosen(want))

    def _again(self, fits: Mapping[str, Fit]) -> Stop:
        """An answer has named an option of an earlier page."""
        late = [request for request, fit in fits.items() if any(map(self._is_behind_us, fit.wants))]
        if self._talk.may_start_over(late):
            return StartOver("An answer was for an earlier page. Run again.")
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
            if fit.wants and all(map(is_met, fit.wants)):
                self.asked.finish(request, [name_of(want, among) for want in fit.wants])

    async def _is_confirmed(self, step: s.Step, request: str, wants: list[Want], among: list[Option]) -> bool:
        if (gate := self._interpreter.gate) is None:
            return True
        names = [candidate(want, among) for want in wants]
        nodes = [node for one in names for node in one.nodes]
        option = ", ".join(one.name for one in names)
        if await gate(Upcoming(step, self._turn, self._interpreter, request, option, nodes)):
            return True
        self.asked.rejected.setdefault(request, set()).update(want.option.key for want in wants)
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
            raise StartOver("A tab was taken for an option. Run again.") from None
        self.asked.wanted |= {want: request for request, wants in batch.items() for want in wants}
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
