"""The stages after showing: each step confirmed, and then automatic.

It is an ordinary run, with the ordinary ledger, of which this is the observer.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from showonce.api.guided.board import OPEN, Board
from showonce.api.guided.gatekeeper import Gatekeeper
from showonce.api.guided.row import GuidedRow
from showonce.api.guided.turns import Awaited, Turns
from showonce.api.running import run
from showonce.engine.inputs import Inputs
from showonce.engine.requests.talk import Chosen, Doubt
from showonce.errors import BadInput, Question, Unanswered
from showonce.learn.learning import Learned
from showonce.program.requests import Answer
from showonce.runner.books import STOPPED
from showonce.runner.ledger import Entry
from showonce.runner.settings import Observer
from showonce.runner.traits import gathers

if TYPE_CHECKING:
    from playwright.async_api import Page


class GuidedRun(Observer):
    def __init__(self, page: "Page", board: Board) -> None:
        self.board = board
        self.on_change: Callable[[], None] = lambda: None
        self.turns = Turns(page, lambda: self.on_change())
        self.keeper = Gatekeeper(self.turns)
        self.troubled: int | None = None
        """The index of the row that has just ended short."""
        self.doubt: Doubt | None = None
        self.answer: Answer | None = None
        self.question: Question | None = None
        self.answers: dict[str, str] = {}
        self.chosen: dict[int, dict[str, tuple[str, ...]]] = {}
        """The options for each request, by the index of the row."""
        self.unmet: dict[int, list[str]] = {}
        """The requests of a shown row for which no step was shown."""
        self.picked: dict[int, dict[str, str]] = {}
        self.problem = ""
        """Why the run has stopped."""
        self.secrets: dict[str, str] = {}
        """Those that were typed while showing, by name."""
        self.gate, self.ask_request, self.ask = self.keeper.admit, self._ask_request, self._ask
        self.ask_secret = lambda name: self.secrets.get(name, "")
        self.page = page

    @property
    def row(self) -> GuidedRow | None:
        return self.keeper.row

    def learn_from(self, shown: Learned) -> None:
        self.secrets |= {name: value for value, name in shown.book.secrets.items()}
        for lesson in shown.lessons:
            if lesson.row_index is not None and lesson.moves:
                self.unmet[lesson.row_index] = [one.request for one in lesson.served if not one.met]
                self.chosen[lesson.row_index] = {
                    one.request: tuple(one.names) for one in lesson.served if one.met
                }

    async def go(self, *, resting: bool) -> None:
        """Run the rows that are left, again whenever the person asks for it, until they leave."""
        if resting:
            await self._look_back("end")
        while not self.turns.leaving:
            await self._run()
            await self._look_back("question" if self.question else "end")

    async def _run(self) -> None:
        self.stopping, self.problem, self.question, self.troubled = False, "", None, None
        try:
            result = await run(self.board.program, self.board.sheet, self.page, observer=self)
            self.problem = "" if STOPPED in result.stopped else result.stopped
        except Unanswered as unanswered:
            self.question = unanswered.question
        except BadInput as error:
            self.problem = str(error)

    def _ask(self, question: Question) -> str:
        """A run asks these before it begins and cannot wait for them, so it is begun again."""
        if question.text not in self.answers:
            raise Unanswered(question)
        return self.answers[question.text]

    async def _look_back(self, awaited: Awaited) -> None:
        """The person's turn between rows. The page may still hold one that ended short."""
        while True:
            unsent = self._on_the_page()
            if await self.turns.wait(awaited, self.board.program.definition, guarded=bool(unsent)) != "saved":
                return
            for index in unsent:
                self.board.doubt(index)
            self.troubled = unsent[0]

    def _on_the_page(self) -> list[int]:
        """The rows that a click on Save would send, and a run would too."""
        entries = self.board.entries
        last = [] if self.row is None or self.row.index is None else [self.row.index]
        entered = range(len(entries)) if gathers(self.board.program.definition) else last
        return [index for index in entered if entries[index].state in OPEN]

    async def row_begins(self, index: int, entry: Entry, inputs: Inputs) -> None:
        if self.troubled is not None:
            await self._look_back("trouble")
            self.troubled = None
        self.board.entries[index] = entry
        self.take_edits(index, inputs)
        self.stopping = self.turns.leaving
        program = self.board.program.definition
        row = GuidedRow(index, inputs, program.steps, program, saved=bool(entry.commits))
        self.chosen[index], self.unmet[index] = row.chosen, []
        self.keeper.expect(row)
        self.on_change()

    def take_edits(self, index: int, inputs: Inputs) -> None:
        for name in inputs.values:
            column = self.board.sheet.column_named(name) or name
            inputs.values[name] = self.board.edited_cells(index).get(column, inputs.values[name])

    def row_ended(self, line: int, state: str, note: str) -> None:
        if self.row and self.row.index is not None and self.row.picked:
            self.picked[self.row.index] = dict(self.row.picked)
        if self.row and state in ("parked", "failed", "uncertain") and not self.row.put_off:
            self.troubled = self.row.index
        self.on_change()

    def request_done(self, line: int, chosen: Chosen) -> None:
        if self.row:
            self.row.chosen[chosen.request] = chosen.names
        self.on_change()

    async def _ask_request(self, line: int, doubt: Doubt) -> Answer | None:
        self.doubt, self.answer = doubt, None
        try:
            await self.keeper.ask([node for one in doubt.candidates for node in one.nodes])
        finally:
            self.doubt = None
        return self.answer
