"""The scene in which a person says which words of a question can change."""

import asyncio

from showonce.api.demonstration import Demonstration
from showonce.api.guided.marking import Mark, Marking
from showonce.panel import view
from showonce.panel.panel import attempt
from showonce.panel.scene import Json, Scene, Show, turn

_MOST_OUTLINED = 500
_PAUSE_S = 0.2


def _parameter(mark: Mark) -> Json:
    return {
        "start": mark.start,
        "words": mark.words,
        "name": mark.name,
        "opposites": "/" in mark.name,
        "lists": [
            {"title": one.title, "values": one.values[:3], "count": len(one.values)} for one in mark.lists
        ],
        "chosen": mark.chosen,
        "values": mark.values,
        "example": mark.example,
    }


class Naming(Scene):
    name = "naming"

    def __init__(self, demo: Demonstration, marking: Marking) -> None:
        super().__init__()
        self._demo = demo
        self._marking = marking
        self._page_changed = True
        self._outlined: list[int] = []
        self.commands = {
            "mark": marking.mark,
            "unmark": marking.unmark,
            "rename": marking.rename,
            "list": self._choose,
            "values": lambda start, values: marking.at(start).edit(values),
            "example": self._set_example,
            "named": self._finish,
        }

    def secrets(self) -> set[str]:
        return self._demo.trace.secrets()

    async def work(self) -> None:
        self._demo.recorder.on_event = self._heard
        await self.over.wait()

    def _heard(self, _: object) -> None:
        self._page_changed = True
        self.stale.set()

    async def wait_for_news(self) -> None:
        await super().wait_for_news()
        await asyncio.sleep(_PAUSE_S)

    def _choose(self, start: int, chosen: int | None) -> None:
        mark = self._marking.at(start)
        mark.choose(chosen)
        self._outlined = [] if chosen is None else mark.lists[chosen].nodes[:_MOST_OUTLINED]

    def _set_example(self, start: int, example: str) -> None:
        self._marking.at(start).example = example

    def _finish(self) -> None:
        self._demo.trace.question = self._marking.asked()
        self.over.set()

    async def _look(self) -> None:
        if self._page_changed and (snapshot := await self._demo.recorder.current_snapshot()):
            self._page_changed = False
            await asyncio.to_thread(self._marking.look_at, snapshot)
        await self._demo.recorder.highlight([self._outlined])

    async def refresh(self, show: Show) -> None:
        await attempt(self, self._look)
        await show(self.state())

    def state(self) -> Json:
        parts = self._marking.parts()
        return {
            "stages": view.stages(view.QUESTION_STAGES, 0),
            "turn": turn("Mark the words that can change, then press Show the answer."),
            "text": self._marking.text,
            "sentence": [
                one if isinstance(one, str) else {"name": one.name, "value": one.words} for one in parts
            ],
            "parameters": [_parameter(mark) for mark in self._marking.marks],
        }
