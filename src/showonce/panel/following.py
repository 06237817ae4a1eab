"""The scene in which showonce enters the rows, and the person confirms, pauses and answers."""

from typing import Any

from showonce.api.guided.controls import Controls, Takeover
from showonce.errors import BadInput
from showonce.panel import table, view
from showonce.panel.scene import Json, Scene, turn
from showonce.program.requests import Answer


class Following(Scene):
    name = "running"

    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.takeover: Takeover | None = None
        """What the person wants to show, if that is what ended the scene."""
        self._controls = controls
        self._run = controls.run
        self._run.on_change = self.stale.set
        self.commands = {
            "confirm": controls.confirm,
            "automate": controls.automate,
            "pause": controls.pause,
            "step_by_step": controls.step_by_step,
            "undo": controls.undo,
            "reject": controls.reject,
            "put_off": controls.put_off,
            "answer": self._answer,
            "decide": controls.decide,
            "edit": controls.edit,
            "settle": controls.settle,
            "show_row": controls.show_row,
            "show_step": controls.show_step,
            "stop": controls.stop,
            "close": controls.end,
        }

    def secrets(self) -> set[str]:
        return set(self._run.secrets.values())

    async def work(self) -> None:
        self.takeover = await self._controls.follow()
        self.over.set()

    def stop(self) -> None:
        if not self.over.is_set():
            self._controls.end()

    def _answer(self, **answer: Any) -> None:
        if not answer.get("say", "-").strip():
            raise BadInput("Type the request in other words first.")
        self._controls.answer(Answer(**answer))

    def _turn(self) -> Json:
        run, row = self._run, self._run.row
        where = f"row {run.board.sheet.lines[row.index]}" if row and row.index is not None else "the job"
        match run.turns.awaited:
            case None if run.turns.paused:
                return turn("Pausing after this step.", yours=False)
            case None:
                return turn(f"Working on {where}. Please leave the page alone.", yours=False)
            case "step":
                assert row is not None
                assert row.current is not None
                task = "Paused before the marked step." if run.turns.paused else "Confirm the marked step."
                return turn(task) | {"step": f" {row.slides[row.current].text}"}
            case "request":
                return turn("Say what this request means.")
            case "trouble":
                return turn(f"{where.capitalize()} needs a look.")
            case "question":
                return turn("Answer this before the rows begin.")
        finished = run.board.all_settled() and not run.problem
        return turn("All rows are done." if finished else "Stopped. The program is saved.")

    def _carousel(self) -> Json | None:
        run, row = self._run, self._run.row
        if row is None or run.turns.awaited in ("trouble", "question", "end"):
            return None
        asked = run.doubt.request if run.doubt else ""
        unsure = next((at for at, one in enumerate(row.slides) if asked and one.request == asked), None)
        current = unsure if asked else row.current
        passed = row.passed | ({row.current} if asked and row.current is not None else set())
        slides = [
            {
                "text": "" if slide.text == slide.request or at == unsure else slide.text,
                "request": slide.request,
                "depth": slide.depth,
                "status": "current" if at == current else "done" if at in passed else "waiting",
            }
            for at, slide in enumerate(row.slides)
        ]
        waits = run.turns.awaited in ("step", "request")
        return {
            "title": "Once, for all rows" if row.index is None else f"Row {run.board.sheet.lines[row.index]}",
            "index": row.index,
            "slides": slides,
            "can_undo": waits and row.can_go_back and row.done > 0,
            "can_leave": waits and row.can_go_back,
            "can_reject": run.turns.awaited == "step" and bool(row.upcoming and row.upcoming.request),
            "can_show_step": self._controls.can_show_step(),
        }

    def state(self) -> Json:
        run, awaited = self._run, self._run.turns.awaited
        doubt, question = run.doubt if awaited == "request" else None, run.question
        return {
            "stages": view.stages(view.ROW_STAGES, None if awaited == "end" else 1 + run.keeper.automatic),
            "turn": self._turn(),
            "awaited": awaited,
            "number": run.turns.number,
            "automatic": run.keeper.automatic,
            "paused": run.turns.paused,
            "carousel": self._carousel(),
            "doubt": doubt
            and {
                "request": doubt.request,
                "reason": doubt.reason,
                "candidates": [one.name for one in doubt.candidates],
                "memo": doubt.memo,
            },
            "question": question and {"text": question.text, "choices": dict(question.choices)},
            "troubled": run.troubled if awaited == "trouble" else None,
            "rows": table.of_run(run),
            "error": run.problem,
        }
