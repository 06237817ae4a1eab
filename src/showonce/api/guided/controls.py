"""What a person can ask of a guided run. Each refusal says why."""

from dataclasses import dataclass
from typing import Literal

from showonce.api.guided.row import GuidedRow
from showonce.api.guided.run import GuidedRun
from showonce.errors import BadInput
from showonce.program import steps as s
from showonce.program.requests import Answer
from showonce.runner.traits import gathers


@dataclass(frozen=True)
class Takeover:
    """The person is to show this row, or only one step of it."""

    index: int
    step: s.AimedStep | None = None


Next = Takeover | Literal["again", "rest", "end"]


class Controls:
    def __init__(self, run: GuidedRun) -> None:
        self.run = run
        self._turns = run.turns
        self._next: Next = "again"

    async def follow(self) -> Takeover | None:
        """Run until the person takes over, or ends."""
        while self._next in ("again", "rest"):
            self._turns.leaving = False
            await self.run.go(resting=self._next == "rest")
        if not isinstance(self._next, Takeover):
            return None
        takeover, self._next = self._next, "again"
        return takeover

    def _leave(self, then: Next) -> None:
        self._next = "end" if self._next == "end" else then
        self._turns.leave()

    def stop(self) -> None:
        """Hand the row back, and stay to look at what was done."""
        self._leave("rest")

    def end(self) -> None:
        self._leave("end")

    def confirm(self, turn: int) -> None:
        """A second click, meant for the turn before, confirms nothing."""
        if turn == self._turns.number and self._turns.awaited in ("step", "trouble", "end"):
            self._turns.reply("go")

    def automate(self) -> None:
        self.run.keeper.automatic, self._turns.paused = True, False
        self.confirm(self._turns.number)

    def pause(self) -> None:
        self._turns.pause()

    def step_by_step(self) -> None:
        self.run.keeper.automatic = self._turns.paused = False

    def _waiting_row(self) -> GuidedRow:
        row = self.run.row
        if row is None or self._turns.awaited not in ("step", "request"):
            raise BadInput("No step is waiting. Press Pause first.")
        return row

    def _row_to_begin_again(self) -> GuidedRow:
        row = self._waiting_row()
        if row.saved:
            raise BadInput("A part of this row is saved in the site, so it cannot go back.")
        if not row.can_go_back:
            raise BadInput(
                "This step is shared by all rows, or they are saved together, so it cannot go back."
            )
        return row

    def undo(self) -> None:
        row = self._row_to_begin_again()
        if not row.done:
            raise BadInput("Nothing is done in this row yet. A row that was sent cannot be taken back.")
        row.take_back()
        self._turns.paused = self.run.keeper.automatic
        self._turns.reply("start_over")

    def reject(self) -> None:
        upcoming = self._waiting_row().upcoming
        if self._turns.awaited == "step" and upcoming and upcoming.request:
            self._turns.reply("reject")

    def put_off(self) -> None:
        self._row_to_begin_again().put_off = True
        self._turns.reply("park")

    def answer(self, answer: Answer) -> None:
        if self._turns.awaited == "request":
            self.run.answer = answer
            self._waiting_row().rejected.clear()
            self._turns.reply("go")

    def decide(self, choice: str) -> None:
        if self.run.question and self._turns.awaited == "question":
            self.run.answers[self.run.question.text] = choice
            self._turns.reply("go")

    def edit(self, index: int, requests: list[str]) -> None:
        run, row = self.run, self.run.row
        under_way = run.board.entries[index].state == "running" and row is not None
        if under_way:
            row = self._row_to_begin_again()
        run.board.edit(index, requests)
        if under_way and row:
            run.take_edits(index, row.inputs)
            self._turns.reply("start_over")

    def settle(self, index: int, action: Literal["done", "again"]) -> None:
        self.run.board.settle(index, action)
        if action == "again":
            self._leave("again")
        elif self._turns.awaited == "trouble":
            self._turns.reply("go")
        else:
            self.run.troubled = None

    def show_row(self, index: int) -> None:
        board = self.run.board
        if self._turns.awaited is None:
            raise BadInput("Press Pause first.")
        if gathers(board.program.definition):
            raise BadInput("These rows are saved together. Finish here, and teach the job again.")
        saved = self.run.row and self.run.row.saved and self._turns.awaited in ("step", "request")
        if saved or not board.is_untouched(index):
            raise BadInput("The site has a part of this row already, so showing it would send that twice.")
        self._leave(Takeover(index))

    def show_step(self) -> None:
        row = self._row_to_begin_again()
        step = row.upcoming.step if row.upcoming else None
        if not isinstance(step, s.AimedStep) or not self.can_show_step() or row.index is None:
            raise BadInput("This step cannot be shown by itself. Show the whole row instead.")
        self._leave(Takeover(row.index, step))

    def can_show_step(self) -> bool:
        """Not a step of a loop, which is written relative to its item."""
        row = self.run.row
        if not (row and row.upcoming and row.can_go_back and self._turns.awaited == "step"):
            return False
        loops = (one for one in s.walk(row.steps) if one.blocks() and not isinstance(one, s.If))
        step = row.upcoming.step
        return isinstance(step, s.Aimed) and not any(step is one for one in s.walk(loops))
