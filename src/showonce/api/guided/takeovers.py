"""A demonstration in the middle of a guided run: of a whole row, or of one step."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from showonce.api.demonstration import Demonstration
from showonce.api.guided.controls import Takeover
from showonce.api.guided.hands import Hands
from showonce.api.guided.run import GuidedRun
from showonce.api.guided.splicing import splice
from showonce.api.programs import Program
from showonce.api.reviewing import settle
from showonce.api.shown_rows import state_after
from showonce.api.teaching import teach
from showonce.browser.launch import open_address
from showonce.engine.requests.reading import requests_in
from showonce.program import steps as s
from showonce.runner.traits import has_one_commit


@asynccontextmanager
async def whole_row(run: GuidedRun, takeover: Takeover) -> AsyncIterator[Demonstration]:
    """One more demonstration for the program, from where rows begin. Broken off, it keeps what was sent."""
    board, index = run.board, takeover.index
    definition = board.program.definition
    goes_itself = isinstance(definition.steps[0], s.Go)
    await open_address(run.page, (not goes_itself and run.keeper.home) or definition.start or run.page.url)
    async with teach(page=run.page, rows=board.sheet, extend=board.program, person=True) as demo:
        demo.show_row(index)
        if (column := board.request_column) and (cell := board.cells(index)[column]) != demo.row[column]:
            board.edits[index] = requests_in(cell)
        try:
            yield demo
        finally:
            demo.break_off()


class OneStep:
    """The page is as the steps before it left it, and the person shows what to do instead of this one."""

    def __init__(self, run: GuidedRun, takeover: Takeover, demo: Demonstration) -> None:
        assert takeover.step is not None
        self.demo = demo
        self.step = takeover.step
        self._board = run.board
        self._index = takeover.index
        self._confirmed = False

    async def finish(self) -> Program:
        """The program with the new step. Raises `BadInput` if what was shown cannot stand in its place."""
        learned, program = await self.demo.settled(), self._board.program
        changed = splice(program.definition, self.step, learned)
        lesson = learned.lessons[-1]
        wrote = any(request.writes for move in lesson.moves if move.commits for request in move.requests)
        saved = (wrote or self.step.commits) and has_one_commit(changed)
        self._confirmed = saved and state_after(lesson) == "done"
        return Program(changed, program.folder)

    def note_sent(self) -> None:
        """The row is done if the site confirmed it, and in doubt if the person may have saved it."""
        hands = Hands(self._board.program.definition, lambda: None)
        for event in self.demo.trace.events:
            hands.hear(event)
        if hands.may_have_saved or self._confirmed or (self.step.commits and hands.acted):
            self._board.doubt(self._index)
        if self._confirmed:
            settle(self._board.program, self._board.entries[self._index], "done")


@asynccontextmanager
async def one_step(run: GuidedRun, takeover: Takeover) -> AsyncIterator[OneStep]:
    async with teach(page=run.page, rows=run.board.sheet, person=True) as demo:
        demo.show_row(takeover.index)
        shown = OneStep(run, takeover, demo)
        try:
            yield shown
        finally:
            shown.note_sent()
