"""Holding a run before each step until the person agrees. What else they decide reaches it as a `Stop`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from showonce.api.guided.board import SAVED_BY_HAND
from showonce.api.guided.carousel import sentence
from showonce.api.guided.row import GuidedRow
from showonce.api.guided.turns import Awaited, Reply, Turns
from showonce.engine.gate import Upcoming
from showonce.engine.stops import Halted, Parked, StartOver, Stop, Uncertain
from showonce.engine.surface import SurfaceError
from showonce.program import steps as s
from showonce.runner.books import STOPPED

# Time to see each step go by, and to press Pause before one that cannot be taken back.
_LINGER_S = 0.1
_LINGER_BEFORE_SAVING_S = 0.6


async def _elements(upcoming: Upcoming) -> Sequence[int]:
    step, interpreter = upcoming.step, upcoming.interpreter
    if isinstance(step, s.Aimed) and not upcoming.request:
        # What cannot be found is the interpreter's to report.
        with suppress(Stop, SurfaceError):
            query, _ = interpreter.lookups.query(step, upcoming.turn.inputs)
            interpreter.surface.use_window(query.target.window)
            return [node.id for node in interpreter.finder.matches(await interpreter.finder.look(), query)]
    return upcoming.nodes


class Gatekeeper:
    def __init__(self, turns: Turns) -> None:
        self.automatic = False
        self.row: GuidedRow | None = None
        self.home = ""
        """The address at which rows begin."""
        self._turns = turns
        self._expected: dict[int, GuidedRow] = {}
        """By the identity of their inputs. Rows that are saved together are all announced at once."""
        self._upcoming: Upcoming

    def expect(self, row: GuidedRow) -> None:
        if self.row and self.row.index == row.index and not self.row.saved:
            row.agreed = self.row.agreed[: self.row.done]
        self.row = self._expected[id(row.inputs)] = row

    def _row_of(self, upcoming: Upcoming) -> GuidedRow | None:
        """None for a step that needs nobody: a sign-in, a setting, or a part of a larger step."""
        interpreter, inputs = upcoming.interpreter, upcoming.turn.inputs
        program, top = interpreter.program, interpreter.top
        once = top is program.before or top is program.after
        if interpreter.finder.signing_in or (top is program.before and not s.any_commit(top)):
            return None
        if upcoming.step is top[0] and not upcoming.request:
            known = self._expected.pop(id(inputs), self.row)
            if once or known is None or known.inputs is not inputs:
                known = GuidedRow(None, inputs, list(top), program)
            self.row, known.steps, known.program = known, list(top), program
            self.home = self.home or ("" if once else interpreter.surface.url)
            known.begin()
            known.picked = upcoming.turn.picked
        return self.row if any(step is upcoming.step for step in s.walk(top)) else None

    async def admit(self, upcoming: Upcoming) -> bool:
        """The run's `Gate`."""
        self._upcoming, step, row = upcoming, upcoming.step, self._row_of(upcoming)
        text = upcoming.option or sentence(step, upcoming.turn.inputs, upcoming.interpreter.program)
        if row is None or not text or not (upcoming.request or isinstance(step, s.Aimed | s.Go | s.Leave)):
            if self._turns.leaving and not (self.row and self.row.saved):
                raise Halted(STOPPED)
            if row:
                row.pass_by(step)
            return True
        # Choosing an option can save too.
        row.saved |= bool(upcoming.turn.journal.resume)
        if (upcoming.request, text) in row.rejected:
            return False
        row.arrive(upcoming, text)
        saves = isinstance(step, s.Aimed) and step.commits
        if (saves or self._turns.leaving or not row.is_agreed(text)) and not await self._agrees(row, saves):
            row.rejected.add((upcoming.request, text))
            return False
        row.agree(text)
        row.saved |= saves
        return True

    async def _agrees(self, row: GuidedRow, saves: bool) -> bool:
        turns = self._turns
        await self._outline(await _elements(self._upcoming))
        try:
            # A marked Save button invites a click.
            seconds = _LINGER_BEFORE_SAVING_S if saves else _LINGER_S
            if self.automatic and await turns.linger(seconds, row.program, guarded=saves):
                await self._doubt()
            # As in any run, a row that is partly sent is finished before the run stops.
            if self.automatic and not turns.paused and (row.saved or not turns.leaving):
                return True
            return await self._wait("step") == "go"
        finally:
            await self._outline([])

    async def ask(self, candidates: Sequence[int]) -> None:
        """Wait for the answer about a request, with these elements outlined."""
        await self._outline(candidates)
        try:
            await self._wait("request")
        finally:
            await self._outline([])

    async def _outline(self, nodes: Sequence[int]) -> None:
        with suppress(SurfaceError):
            await self._upcoming.interpreter.surface.highlight(nodes)

    async def _doubt(self) -> NoReturn:
        # Rows that share one save are all in doubt, and their books know which they are.
        with suppress(Stop):
            await self._upcoming.turn.journal.committing()
        raise Uncertain(SAVED_BY_HAND)

    async def _wait(self, awaited: Awaited) -> Reply:
        interpreter, row = self._upcoming.interpreter, self.row
        reply = await self._turns.wait(awaited, interpreter.program)
        interpreter.view = None
        if reply == "saved":
            await self._doubt()
        if reply == "leave":
            raise Halted(STOPPED)
        if reply == "park":
            raise Parked("Skipped for now in the panel.")
        if reply == "start_over" or (self._turns.left_the_page and row and row.can_go_back):
            raise StartOver("The row begins again.")
        return reply
