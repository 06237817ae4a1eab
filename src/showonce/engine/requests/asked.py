"""What one row asks for: which requests are still open, what each means, and the question if unsure."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from showonce.engine.requests import reading
from showonce.engine.requests.talk import Chosen, Doubt, Talk
from showonce.engine.requests.wants import Fit, Want, candidate
from showonce.engine.stops import Parked
from showonce.engine.turn import Turn
from showonce.page.options import Option
from showonce.program.requests import wording

# A cell with more is a letter, or the wrong column.
MOST_REQUESTS = 50
LONGEST_CELL = 5000
LEFT_OUT = "(left out)"


class Asked:
    def __init__(self, column: str, turn: Turn, talk: Talk) -> None:
        self.cell = turn.inputs.cell(column)
        self.wanted: dict[Want, str] = {}
        """What has been chosen, each with its request."""
        self.rejected: dict[str, set[object]] = {}
        self.is_fixed = False
        """The cell is split anew as more labels are seen, until a request is done or a page is left."""
        self._column, self._turn, self._talk = column, turn, talk
        saved: Mapping[str, Any] = (turn.journal.resume or {}).get("requests") or {}
        self._requests: list[str] | None = saved.get("all")
        self._done: dict[str, list[str]] = dict(saved.get("done", {}))

    @property
    def chosen(self) -> list[Chosen]:
        return [Chosen(one, tuple(self._done[one])) for one in self._requests or () if one in self._done]

    def saved(self) -> dict[str, Any]:
        """What an attempt needs that goes on after a commit."""
        return {"all": self._requests, "done": dict(self._done)}

    def open(self, among: Sequence[Option]) -> list[str]:
        if self._requests is None or not (self._done or self.is_fixed):
            too_long = len(self.cell) > LONGEST_CELL
            self._requests = [] if too_long else list(dict.fromkeys(reading.split(self.cell, among)))
            if too_long or len(self._requests) > MOST_REQUESTS:
                raise Parked(
                    f"{self._column} holds over {MOST_REQUESTS} requests or {LONGEST_CELL:,} characters. "
                    "Shorten the cell."
                )
        for request in self._requests:
            answer = self._talk.answers.get(wording(request))
            if answer and answer.leave_out and request not in self._done:
                self.finish(request, [LEFT_OUT])
        return [request for request in self._requests if request not in self._done]

    def finish(self, request: str, names: list[str]) -> None:
        if request in self._done:
            return
        self._done[request] = names
        self._talk.done(Chosen(request, tuple(names)))

    def _fit(self, request: str, among: Sequence[Option]) -> Fit:
        today = self._turn.inputs.today.date()
        if answer := self._talk.answers.get(wording(request)):
            fit = reading.answered(request, answer, among, today)
        else:
            fit = reading.fit(request, among, today)
        rejected = self.rejected.get(request, set())
        if any(want.option.key in rejected for want in fit.wants):
            left = tuple(want for want in fit.candidates if want.option.key not in rejected)
            return Fit(candidates=left, doubt="Its match was rejected.")
        return reading.available(fit)

    async def fits(self, among: Sequence[Option]) -> dict[str, Fit]:
        """Of two requests that contradict each other, the later is in doubt, unless it has been answered."""
        requests = self.open(among)
        # The model takes long enough to hold up the other workers.
        fits = await asyncio.to_thread(lambda: {request: self._fit(request, among) for request in requests})
        taken = dict(self.wanted)
        for request in sorted(fits, key=lambda one: wording(one) not in self._talk.answers):
            fit = fits[request]
            rivals = (by for want in fit.wants for other, by in taken.items() if want.contradicts(other))
            if rival := next((by for by in rivals if by != request), None):
                fits[request] = Fit(candidates=fit.candidates, doubt=f'It contradicts "{rival}".')
            else:
                taken |= dict.fromkeys(fit.wants, request)
        return fits

    async def settle(self, fits: Mapping[str, Fit], among: Sequence[Option]) -> None:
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
        self.rejected.pop(request, None)
