"""The panel's scenes, in their order."""

from collections.abc import Callable

from showonce.api.demonstration import Demonstration
from showonce.api.guided.board import Board
from showonce.api.guided.controls import Controls, Takeover
from showonce.api.guided.marking import Marking
from showonce.api.guided.run import GuidedRun
from showonce.api.guided.takeovers import one_step, whole_row
from showonce.api.guided.trials import refinement
from showonce.api.programs import Program
from showonce.panel import table
from showonce.panel.following import Following
from showonce.panel.naming import Naming
from showonce.panel.one_step import ShowingOneStep
from showonce.panel.panel import Panel
from showonce.panel.requesting import ShowingRequests
from showonce.panel.sentences import ShowingAnswer, ShowingInstruction
from showonce.panel.showing import Showing
from showonce.panel.trying import Trying


class Session:
    """Guides a person from a demonstration on. `keep` saves a program, or raises `BadInput`."""

    def __init__(self, demo: Demonstration, keep: Callable[[Program], None]) -> None:
        self.program: Program | None = None
        """The last one that was kept."""
        self.counts = ""
        """Where the rows stand, if any were run."""
        self.rows_are_left = True
        self._demo = demo
        self._save = keep
        self._panel = Panel()
        self._edits: dict[int, list[str]] = {}

    def close(self) -> None:
        self._panel.closed.set()

    def _keep(self, program: Program) -> None:
        self._save(program)
        self.program = program

    async def guide(self, question: Marking | None = None) -> None:
        """Until the person has finished, a window is closed, or `close` is called."""
        async with self._panel.beside(self._demo.page):
            if question:
                await self._panel.play(Naming(self._demo, question))
            if not self._panel.closed.is_set():
                await (self._guide_question() if self._demo.trace.question else self._guide_rows())

    def _showing(self, demo: Demonstration, *, detour: bool = False) -> Showing:
        if demo.trace.corrections.requests.column:
            return ShowingRequests(demo, self._keep, self._edits, detour=detour)
        kind = (
            ShowingAnswer
            if demo.trace.question
            else ShowingInstruction
            if demo.trace.instruction
            else Showing
        )
        return kind(demo, self._keep, detour=detour)

    async def _guide_question(self) -> None:
        demo, showing = self._demo, self._showing(self._demo)
        await self._panel.play(showing)
        secrets = {name: value for value, name in showing.learned.book.secrets.items()}
        while self.program and showing.goes_on and not self._panel.closed.is_set():
            await self._panel.play(trying := Trying(demo, self.program, self._keep, secrets))
            if not trying.refining:
                return
            async with refinement(demo.page, self.program, trying.values, trying.refining) as case:
                await self._panel.play(showing := self._showing(case, detour=True))
            demo = case if showing.program else demo

    async def _guide_rows(self) -> None:
        demo, showing = self._demo, self._showing(self._demo)
        await self._panel.play(showing)
        if showing.program is None or demo.rows.sheet is None or not (showing.goes_on or self._edits):
            return
        run = GuidedRun(demo.page, Board(showing.program, demo.rows.sheet, self._edits))
        run.learn_from(showing.learned)
        try:
            if showing.goes_on:
                await self._follow(run)
        finally:
            run.board.keep_edits()
            self.counts = table.counts(run)
            self.rows_are_left = not run.board.all_settled()

    async def _follow(self, run: GuidedRun) -> None:
        controls = Controls(run)
        while not self._panel.closed.is_set():
            following = Following(controls)
            await self._panel.play(following)
            takeover = None if self._panel.closed.is_set() else following.takeover
            if takeover is None or not await self._hand_over(run, takeover):
                return

    async def _hand_over(self, run: GuidedRun, takeover: Takeover) -> bool:
        """Whether the run is to go on afterwards."""
        scene: Showing
        if takeover.step:
            async with one_step(run, takeover) as shown:
                await self._panel.play(scene := ShowingOneStep(shown, self._keep))
        else:
            async with whole_row(run, takeover) as demo:
                await self._panel.play(scene := self._showing(demo, detour=True))
            if scene.program:
                run.learn_from(scene.learned)
        run.board.program = scene.program or run.board.program
        run.board.reload()
        return scene.goes_on
