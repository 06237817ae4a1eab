"""The interpreter's side of requests: the steps that match by meaning, and what lasts from row to row.

Most programs have none, so what carries them out is imported on first use.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from showonce.engine.requests.leftovers import Leftovers
from showonce.engine.requests.talk import Chosen, Talk
from showonce.engine.stops import Failed
from showonce.engine.turn import Turn
from showonce.program import steps as s
from showonce.program.model import NO_TARGET

if TYPE_CHECKING:
    from showonce.engine.interpreter import Interpreter
    from showonce.engine.requests.catalogue import Catalogue
    from showonce.engine.requests.choosing import Chooser
    from showonce.engine.requests.row import RowRequests


class Fulfilling:
    def __init__(self, interpreter: "Interpreter") -> None:
        self._talk = Talk()
        self.leftovers = Leftovers()
        self.basket: Sequence[str] | None = None
        """What the rows have put into the basket. None if they put nothing there, as in a dry run."""
        self._interpreter = interpreter
        steps = s.walk(interpreter.program.steps)
        self._has_requests = any(isinstance(step, s.ForEachRequest) for step in steps)
        self._row: RowRequests | None = None
        self._written: dict[str, str] = {}
        """The cells that now stand in the page's words, as the sheet has them."""
        self._values: dict[str, str] | None = None
        self._matched: list[Chosen] = []

    @cached_property
    def _catalogue(self) -> "Catalogue":
        from showonce.engine.requests.catalogue import Catalogue

        return Catalogue(self._interpreter.program)

    @cached_property
    def _chooser(self) -> "Chooser":
        from showonce.engine.requests.choosing import Chooser

        return Chooser(self._interpreter, self._catalogue)

    @property
    def chosen(self) -> list[Chosen]:
        return [*self._matched, *(self._row.asked.chosen if self._row else ())]

    def begin_row(self, talk: Talk) -> None:
        self.give_up()
        self._talk, self._row, self._matched = talk, None, []

    def begin(self, steps: Sequence[s.Step], turn: Turn) -> None:
        self.give_up()
        if turn.inputs.values is self._values:
            turn.inputs.values |= self._written
        self._row, self._written, self._matched, self._values = None, {}, [], turn.inputs.values
        if steps is self._interpreter.program.steps and self._has_requests:
            from showonce.engine.requests.row import RowRequests

            self._chooser.begin()
            self._row = RowRequests(
                self._interpreter, turn, self._talk, self._catalogue, self._chooser, self.leftovers
            )

    def give_up(self) -> bool:
        """Note what a row that stopped has left on the site's pages. False if it left nothing."""
        changes = self._row.changes if self._row else []
        self.leftovers.changes += changes
        left = bool(changes)
        changes.clear()
        return left

    def end(self) -> None:
        if self._row:
            self._row.end()
            self._row.changes.clear()

    async def before_commit(self, step: s.Base) -> None:
        if self._row:
            await self._row.before_commit(step)

    async def after_failure(self) -> bool:
        """True if an answer has been given with which the row may get further."""
        return self._row is not None and await self._row.after_failure()

    def saved(self) -> dict[str, Any]:
        """What goes into the ledger with a commit. What it has saved is no draft any more."""
        if self._row is None:
            return {}
        self._row.changes.clear()
        return {"requests": self._row.asked.saved()}

    async def do(self, step: s.RequestStep, turn: Turn, following: Sequence[s.Step]) -> None:
        from showonce.engine.requests.basket import verify_basket
        from showonce.engine.requests.cells import as_on_the_page
        from showonce.engine.requests.exploring import Explorer

        run = self._interpreter
        build = run.program.targets.get(step.key, NO_TARGET)
        if isinstance(step, s.VerifyBasket):
            if self.basket is not None:
                await verify_basket(step, self.basket, build, run.finder)
            return
        button = next((one for one in following[:1] if isinstance(one, s.Click | s.Press)), None)
        blank = button is None or any(map(turn.inputs.is_blank, button.templates()))
        query = None if button is None or blank else run.lookups.query(button, turn.inputs)[0]
        explorer = Explorer(run.finder, run.form, self._catalogue, query)
        if isinstance(step, s.ForEachRequest):
            if self._row is None:
                raise Failed("Requests belong to a row. Move for_each_request under `steps`.")
            await self._row.fulfil(step, explorer)
        elif cell := self._written.setdefault(step.match_meaning, turn.inputs.cell(step.match_meaning)):
            words = await as_on_the_page(step, cell, build, run.finder, explorer, self._talk)
            turn.inputs.values[step.match_meaning] = words
            self._matched.append(Chosen(cell, (words,)))
