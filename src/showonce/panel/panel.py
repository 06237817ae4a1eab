"""Carrying out what the person asks for in the panel, and keeping the panel up to date."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any, Literal

from showonce.api.demonstration import Demonstration
from showonce.api.programs import Program
from showonce.browser.side_window import SideWindow, side_window
from showonce.errors import BadInput, ShowonceError
from showonce.learn.learning import Learned
from showonce.learn.memory import lasting_snapshots
from showonce.learn.moves import Move
from showonce.learn.prediction import predict, preview
from showonce.panel import view
from showonce.panel.doubts import Doubts
from showonce.panel.picker import Picker
from showonce.panel.view import Json
from showonce.trace.events import Event
from showonce.trace.secrecy import redact

# Learning waits for a pause in the typing, but a page that never rests must not hold it off for ever.
_PAUSE_S = 0.2
_LONGEST_DELAY_S = 1.5
_PREVIEWED = 5
_SCRIPTS = ("common", "row", "steps", "pick", "review", "main")
_UNDONE = "The step is forgotten. The page itself has not changed."
_STILL_SENT = "The step is forgotten, but the site has this row, so it will not be sent again."


def _document() -> str:
    def read(name: str) -> str:
        return (files(__package__) / "window" / name).read_text(encoding="utf-8")

    script = "\n".join(read(f"{name}.js") for name in _SCRIPTS)
    return f"{read('panel.html')}<style>{read('panel.css')}</style><script>{script}</script>"


def _redacted(value: Any, secrets: set[str]) -> Any:
    """The words that the person reads, without secrets. Names and codes that the panel acts on stay."""
    if isinstance(value, dict):
        return {
            key: inner if key in ("when", "columns") else _redacted(inner, secrets)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [_redacted(inner, secrets) for inner in value]
    return redact(value, secrets) if isinstance(value, str) else value


class Panel:
    """Guides a person through one demonstration. `keep` saves the program, or raises `BadInput`."""

    def __init__(self, demo: Demonstration, keep: Callable[[Program], None]) -> None:
        self._demo = demo
        self._keep = keep
        self._picker = Picker(demo)
        self._messages: asyncio.Queue[Json] = asyncio.Queue()
        self._stale = asyncio.Event()
        self._ended = asyncio.Event()
        self._working = asyncio.Lock()
        self._learned, self._conflict = demo.learned_so_far()
        self._records: list[dict[str, str]] = []
        self._doubts: Doubts | None = None
        self._notice = ""
        self._error = ""
        self._answered = 0
        self._program: Program | None = None
        self._commands: dict[str, Callable[..., Awaitable[None] | None]] = {
            "undo": self._undo,
            "remove": self._remove,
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
        }

    def close(self) -> None:
        self._ended.set()

    async def guide(self) -> Program | None:
        """The program once it is kept, or None if a window was closed or `close` called before that."""
        self._demo.recorder.on_event = self._heard
        opening = side_window(
            self._demo.page, _document(), on_message=self._messages.put_nowait, on_close=self.close
        )
        async with opening as window:
            self._stale.set()
            work = (self._ended.wait(), self._follow(window), self._obey(window))
            tasks = [asyncio.ensure_future(one) for one in work]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome
        return self._program

    def _heard(self, event: Event) -> None:
        if event.type == "pick":
            self._picker.heard(event)
        if event.type in ("down", "input", "key", "activate", "go"):
            self._notice = self._error = ""
            # Its questions were about the steps as they stood.
            self._doubts = None
        self._stale.set()

    async def _follow(self, window: SideWindow) -> None:
        with lasting_snapshots() as set_aside:
            while True:
                await self._pause_after_news()
                async with self._working:
                    await self._refresh(window)
                set_aside()

    async def _pause_after_news(self) -> None:
        await self._stale.wait()
        deadline = time.monotonic() + _LONGEST_DELAY_S
        while self._stale.is_set() and time.monotonic() < deadline:
            self._stale.clear()
            await asyncio.sleep(_PAUSE_S)

    async def _obey(self, window: SideWindow) -> None:
        while self._program is None:
            message = await self._messages.get()
            async with self._working:
                self._notice = self._error = ""
                await self._attempt(partial(self._commands[message.pop("command")], **message))
                self._answered += 1
                if self._program is None:
                    await self._refresh(window)

    async def _attempt(self, work: Callable[[], Awaitable[None] | None]) -> None:
        """Whatever goes wrong is shown, and teaching goes on: the person may have sent a row already."""
        try:
            if (pending := work()) is not None:
                await pending
        except ShowonceError as error:
            self._error = str(error)
        except Exception as error:
            self._error = (
                f"showonce could not follow that ({error!r}). Undo the last step, and try another way."
            )

    async def _relearn(self) -> None:
        # In a thread, because the recorder tells a page's reflexes from a person's by when it hears them.
        heard = self._picker.clicks
        self._learned, self._conflict = await asyncio.to_thread(self._demo.learned_so_far)
        if heard == self._picker.clicks and self._picker.reconsider(self._learned):
            self._learned, self._conflict = await asyncio.to_thread(self._demo.learned_so_far)
        self._records = await asyncio.to_thread(preview, self._learned)

    async def _refresh(self, window: SideWindow) -> None:
        await self._attempt(self._relearn)
        state = self._state()
        await window.show(state)
        await self._attempt(partial(self._look_ahead, window, state))

    async def _look_ahead(self, window: SideWindow, state: Json) -> None:
        """Outline the list that is being picked, or else predict the next action and outline its element."""
        outlines = self._picker.outlines(self._learned)
        wanted = self._learned.program and not (state["picking"] or state["review"])
        snapshot = await self._demo.recorder.current_snapshot() if wanted else None
        prediction = await asyncio.to_thread(predict, self._learned, snapshot) if snapshot else None
        outlines = [[prediction.node_id]] if prediction and prediction.node_id else outlines
        await self._demo.recorder.highlight(outlines)
        sentence = redact(prediction.sentence, self._demo.trace.secrets()) if prediction else ""
        await window.show(state | {"prediction": sentence})

    def _state(self) -> Json:
        demo, learned = self._demo, self._learned
        refusal = learned.lessons[-1].refusal
        refused = refusal and f"The site did not take this row: {refusal}"
        conflict = self._conflict if view.is_sent(demo, learned) else ""
        said = {
            "groups": view.groups(learned, has_rows=demo.rows.sheet is not None),
            "picking": self._picker.view(learned),
            "table": {"records": self._records[:_PREVIEWED], "count": len(self._records)},
            "review": self._doubts and self._doubts.view(),
            "error": self._error or refused or conflict,
            "notice": self._notice,
        }
        state: Json = _redacted(said, demo.trace.secrets())
        return state | {"row": view.row(demo, learned), "answered": self._answered}

    async def _up_to_date(self) -> Learned:
        await self._demo.recorder.rest()
        await self._relearn()
        return self._learned

    def _forget(self, move: Move) -> None:
        self._demo.undo((action.id for action in move.actions), self._learned)
        self._notice = _STILL_SENT if move.commits and view.is_sent(self._demo, self._learned) else _UNDONE

    async def _undo(self) -> None:
        """Take back the last step, and what was done since without becoming one."""
        await self._picker.accept()
        shown = view.groups(await self._up_to_date(), has_rows=True)
        if not shown:
            raise BadInput("There is no step to undo.")
        while view.groups(self._learned, has_rows=True) == shown and (moves := view.moves(self._learned)):
            known = len(self._demo.trace.corrections.undone)
            self._forget(moves[-1])
            await self._relearn()
            if len(self._demo.trace.corrections.undone) == known:
                break

    async def _remove(self, step: int) -> None:
        for move in view.moves(await self._up_to_date()):
            if move.id == step:
                self._forget(move)

    def _set_when(self, step: int, when: Literal["before", "steps", "after"]) -> None:
        if when == "steps":
            self._demo.trace.corrections.once.pop(step, None)
        else:
            self._demo.trace.corrections.once[step] = when

    def _set_saves(self, step: int, saves: bool) -> None:
        self._demo.trace.corrections.commits[step] = saves

    def _show_row(self, candidates: Sequence[int], otherwise: str) -> None:
        if view.is_sent(self._demo, self._learned):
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

    async def _review(self) -> None:
        await self._picker.accept()
        learned = await self._demo.settled()
        if learned.program is None:
            raise BadInput("Nothing has been shown yet. Do the job once in the page, then press Finish.")
        self._doubts = Doubts(self._demo, learned, learned.program)

    def _leave_review(self) -> None:
        self._doubts = None

    async def _save(self, answers: list[int], ignoring: list[str]) -> None:
        if self._doubts is None:
            raise BadInput("More was done in the page. Press Finish again.")
        self._demo.trace.corrections.values.update(self._doubts.corrections(answers))
        program = await self._demo.finish(ignoring=ignoring)
        self._keep(program)
        self._program = program
