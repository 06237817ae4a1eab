"""The scene in which a person shows one step anew, in the middle of a row."""

from collections.abc import Callable

from showonce.api.guided.takeovers import OneStep
from showonce.api.programs import Program
from showonce.panel import view
from showonce.panel.scene import Json, turn
from showonce.panel.showing import Showing
from showonce.program import english


class ShowingOneStep(Showing):
    def __init__(self, shown: OneStep, keep: Callable[[Program], None]) -> None:
        super().__init__(shown.demo, keep, detour=True)
        self._shown = shown
        self.commands = {name: self.commands[name] for name in ("undo", "remove", "cancel")}
        self.commands["finish"] = self._finish

    async def _finish(self) -> None:
        program = await self._shown.finish()
        self._keep(program)
        self.program, self.goes_on = program, True
        self.over.set()

    def state(self) -> Json:
        state = super().state()
        lines = [line | {"id": None} for group in state["groups"] for line in group["steps"]]
        return state | {
            "stages": view.stages(view.ROW_STAGES, 0),
            "turn": turn("Show this one step in the page, then press Use this."),
            "replacing": english.sentence(self._shown.step),
            "row": state["row"] | {"alone": True},
            "groups": [{"title": "", "steps": lines}],
        }
