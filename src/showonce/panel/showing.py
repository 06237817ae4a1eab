"""The scene in which a person demonstrates: following what they do, and taking their corrections."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from showonce.api.demonstration import Demonstration
from showonce.api.programs import Program
from showonce.errors import BadInput
from showonce.learn.learning import Learned
from showonce.learn.loops.model import loops_in
from showonce.learn.memory import lasting_snapshots
from showonce.learn.moves import ENTERING, Move
from showonce.learn.prediction import predict, preview
from showonce.panel import view
from showonce.panel.doubts import Doubts
from showonce.panel.panel import attempt
from showonce.panel.picker import Picker
from showonce.panel.scene import Json, Scene, Show, turn
from showonce.trace.events import Event

# Learning waits for a pause in the typing, but a page that never rests must not hold it off for ever.
_PAUSE_S = 0.2
_LONGEST_DELAY_S = 1.5
_PREVIEWED = 5
_UNDONE = "The step is forgotten. The page itself has not changed."
_STILL_SENT = "The step is forgotten, but the site has this row, so it will not be sent again."


class Showing(Scene):
    """`keep` saves the program, or raises `BadInput`."""

    name = "teaching"

    def __init__(self, demo: Demonstration, keep: Callable[[Program], None], *, detour: bool = False) -> None:
        """A `detour` from another scene can be cancelled."""
        super().__init__()
        self.program: Program | None = None
        """Once it is kept."""
        self.goes_on = False
        """The person wants more of the panel after this scene."""
        self.learned, self._conflict = demo.learned_so_far()
        self._demo = demo
        self._keep = keep
        self._detour = detour
        self._picker = Picker(demo)
        self._records: list[dict[str, str]] = []
        self._doubts: Doubts | None = None
        self._set_aside: Callable[[], None] = lambda: None
        self.commands = {
            "undo": self._undo,
            "remove": self._remove,
            "show_again": self._show_again,
            "when": self._set_when,
            "saves": self._set_saves,
            "take_row": self._take_row,
            "step_row": self._step_row,
            "next_row": demo.next_row,
            "pick": self._picker.start,
            "point": self._picker.await_click,
            "cancel_pick": self._picker.stop_waiting,
            "every": self._picker.set_every,
            "another_list": self._picker.take_another,
            "accept_pick": self._picker.accept,
            "all_pages": self._all_pages,
            "finish": self._review,
            "back": self._leave_review,
            "save": self._save,
            "cancel": self._cancel,
        }

    def secrets(self) -> set[str]:
        return self._demo.trace.secrets()

    async def work(self) -> None:
        self._demo.recorder.on_event = self._heard
        with lasting_snapshots() as self._set_aside:
            await self.over.wait()

    def _heard(self, event: Event) -> None:
        if event.type == "pick":
            self._picker.heard(event)
        if event.type in ("down", "input", "key", "activate", "go"):
            self.notice = self.error = ""
            # Its questions were about the steps as they stood.
            self._doubts = None
        self.stale.set()

    async def wait_for_news(self) -> None:
        self._set_aside()
        await self.stale.wait()
        deadline = time.monotonic() + _LONGEST_DELAY_S
        while self.stale.is_set() and time.monotonic() < deadline:
            self.stale.clear()
            await asyncio.sleep(_PAUSE_S)

    async def _relearn(self) -> None:
        # In a thread, because the recorder tells a page's reflexes from a person's by when it hears them.
        heard = self._picker.clicks
        self.learned, self._conflict = await asyncio.to_thread(self._demo.learned_so_far)
        if heard == self._picker.clicks and self._picker.reconsider(self.learned):
            self.learned, self._conflict = await asyncio.to_thread(self._demo.learned_so_far)
        self._records = await asyncio.to_thread(preview, self.learned)

    async def refresh(self, show: Show) -> None:
        await attempt(self, self._relearn)
        state = self.state()
        await show(state)
        await attempt(self, partial(self._look_ahead, show, state))

    async def _look_ahead(self, show: Show, state: Json) -> None:
        """Outline the list that is being picked, or else predict the next action and outline its element."""
        outlines = self._picker.outlines(self.learned)
        wanted = self.learned.program and not (state["picking"] or state["review"])
        snapshot = await self._demo.recorder.current_snapshot() if wanted else None
        prediction = await asyncio.to_thread(predict, self.learned, snapshot) if snapshot else None
        outlines = [[prediction.node_id]] if prediction and prediction.node_id else outlines
        await self._demo.recorder.highlight(outlines)
        await show(state | {"prediction": prediction.sentence if prediction else ""})

    def _task(self) -> str:
        if self._demo.rows.sheet is None:
            if any(loops_in(self.learned.lessons[-1].parts)):
                return "One item is enough. When its steps are complete, press Finish."
            return "Do the job once in the page, or pick values to read. Then press Finish."
        if view.is_sent(self._demo, self.learned):
            return "This row is in. Press Finish, or Next row to show another."
        return "Enter this row in the page, and save it."

    def _onward(self) -> str:
        """The button that leads to the next scene, if there is one."""
        return "Save and go on" if self._detour or view.rows_are_left(self._demo) else ""

    def _last_task(self) -> str:
        if self._demo.rows.sheet is not None and self._onward() and not self._detour:
            return "Check the program. Save and go on then leads you through the other rows."
        return "Check the program, then save it."

    def state(self) -> Json:
        demo, learned = self._demo, self.learned
        refusal = learned.lessons[-1].refusal
        refused = refusal and f"The site did not take this row: {refusal}"
        conflict = self._conflict if view.is_sent(demo, learned) else ""
        return {
            "stages": view.stages(view.ROW_STAGES, 0) if self._onward() else None,
            "turn": turn(self._last_task() if self._doubts else self._task()),
            "row": view.row(demo, learned),
            "groups": view.groups(learned, has_rows=demo.rows.sheet is not None),
            "picking": self._picker.view(learned),
            "table": {"records": self._records[:_PREVIEWED], "count": len(self._records)},
            "review": self._doubts and self._doubts.view(),
            "onward": self._onward(),
            "detour": self._detour,
            "error": refused or conflict,
        }

    async def _up_to_date(self) -> Learned:
        await self._demo.recorder.rest()
        await self._relearn()
        return self.learned

    def _forget(self, move: Move) -> None:
        self._demo.undo((action.id for action in move.actions), self.learned)
        self.notice = _STILL_SENT if move.commits and view.is_sent(self._demo, self.learned) else _UNDONE

    async def _undo(self) -> None:
        """Take back the last step, and what was done since without becoming one."""
        await self._picker.accept()
        shown = view.listed(await self._up_to_date())
        if not shown:
            raise BadInput("There is no step to undo.")
        while view.listed(self.learned) == shown and (moves := view.moves(self.learned)):
            known = len(self._demo.trace.corrections.undone)
            self._forget(moves[-1])
            await self._relearn()
            if len(self._demo.trace.corrections.undone) == known:
                break

    async def _remove(self, step: int) -> None:
        for move in view.moves(await self._up_to_date()):
            if move.id == step:
                self._forget(move)

    async def _show_again(self, step: int) -> None:
        """A field can be filled at any time, but what followed a click depends on it."""
        moves = [move for move in view.moves(await self._up_to_date()) if move.id >= step]
        alone = bool(moves) and moves[0].verb in ENTERING and not any(move.commits for move in moves)
        if alone and moves[0].verb == "check":
            # Forgotten, a tick would leave the box ticked, and ticking it anew would look like a slip.
            self.notice = "Set the box as it should be in the page. The last setting counts."
            return
        for move in moves[:1] if alone else moves:
            self._forget(move)
        if not view.is_sent(self._demo, self.learned):
            self.notice = "Do that step again in the page" + ("." if alone else ", and go on from there.")

    def _set_when(self, step: int, when: Literal["before", "steps", "after"]) -> None:
        if when == "steps":
            self._demo.trace.corrections.once.pop(step, None)
        else:
            self._demo.trace.corrections.once[step] = when

    def _set_saves(self, step: int, saves: bool) -> None:
        self._demo.trace.corrections.commits[step] = saves

    def _show_row(self, candidates: Sequence[int], otherwise: str) -> None:
        if view.is_sent(self._demo, self.learned):
            raise BadInput("The site has this row now. Press Next row to show another.")
        rows = self._demo.rows
        free = (at for at in candidates if not rows.is_sent(at) and at not in rows.offered[:-1])
        index = next(free, None)
        if index is None:
            raise BadInput(otherwise)
        self._demo.show_row(index)

    def _take_row(self, line: int | None) -> None:
        lines = self._demo.rows.sheet.lines if self._demo.rows.sheet else ()
        if line is None or line not in lines:
            raise BadInput(f"The sheet's rows are numbered {lines[0]} to {lines[-1]}.")
        self._show_row([lines.index(line)], f"Row {line} has been shown or sent already. Take another.")

    def _step_row(self, by: int) -> None:
        here, total = self._demo.row_index or 0, len(self._demo.rows.table.rows)
        self._show_row([(here + by * far) % total for far in range(1, total)], "No other row is left.")

    async def _all_pages(self) -> None:
        await self._picker.accept()
        await self._demo.all_pages()
        self.notice = "A run will go through every page."

    async def _review(self) -> None:
        await self._picker.accept()
        learned = await self._demo.settled()
        if learned.program is None:
            raise BadInput("Nothing has been shown yet. Do the job once in the page, then press Finish.")
        self._doubts = Doubts(self._demo, learned, learned.program)

    def _leave_review(self) -> None:
        self._doubts = None

    async def _save(self, answers: list[int], ignoring: list[str], onward: bool) -> None:
        if self._doubts is None:
            raise BadInput("More was done in the page. Press Finish again.")
        self._demo.trace.corrections.values.update(self._doubts.corrections(answers))
        program = await self._demo.finish(ignoring=ignoring)
        self._keep(program)
        self.program, self.goes_on = program, onward
        self.over.set()

    def _cancel(self) -> None:
        self.goes_on = True
        self.over.set()
