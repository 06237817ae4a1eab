"""Carrying out calls: one at a time for each program, and never cut off in the middle of a row."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from showonce.api import macros
from showonce.api.once import run_once
from showonce.api.running import run
from showonce.errors import BadInput, ShowonceError, Unanswered
from showonce.mcp import replies
from showonce.mcp.arguments import cells_of, read_call
from showonce.mcp.tools import FILES, Tool
from showonce.runner.settings import Observer

# Each call has a browser of its own.
_MOST_AT_ONCE = 4

Progress = Callable[[float, float | None], Awaitable[None]]


class _Follower(Observer):
    """Counts the rows for a client, which may give up on a call that it hears nothing of."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._ended = 0
        self._total: int | None = None
        self._telling: asyncio.Future[None] | None = None

    def started(self, *, to_do: int, earlier: int) -> None:
        self._total = to_do if to_do > 1 else None

    def row_ended(self, line: int, state: str, note: str) -> None:
        self._ended += 1
        if not self.stopping and (self._telling is None or self._telling.done()):
            self._telling = asyncio.ensure_future(self._progress(self._ended, self._total))

    def record_read(self) -> None:
        if self._total is None:
            self.row_ended(0, "", "")


class Desk:
    def __init__(self, folder: Path, timeout_s: float) -> None:
        self._files = folder / FILES
        self._timeout_s = timeout_s
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._browsers = asyncio.Semaphore(_MOST_AT_ONCE)
        self._working: set[asyncio.Task[replies.Data]] = set()

    async def _ask(self, tool: Tool, arguments: Mapping[str, Any]) -> replies.Data:
        values = cells_of(tool, arguments)
        if missing := [name for name, column in tool.columns.items() if not values[column]]:
            raise BadInput(f"The question needs a value for: {', '.join(missing)}.")
        return replies.of_answer(await macros.answer(tool.program, values, timeout_s=self._timeout_s))

    async def _run(self, tool: Tool, arguments: Mapping[str, Any], observer: Observer) -> replies.Data:
        call = read_call(tool, arguments, self._files)
        options: dict[str, Any] = {"timeout_s": self._timeout_s, "dry_run": call.dry_run, "into": call.into}
        if call.sheet and not call.again:
            result = await run_once(tool.program, call.sheet, observer, **options)
        else:
            options["batch"] = "again" if call.again else "auto"
            result = await run(tool.program, call.sheet, observer=observer, decimal="point", **options)
        return replies.of_run(result, saves=tool.saves, dry_run=call.dry_run)

    async def _work(self, tool: Tool, arguments: Mapping[str, Any], observer: Observer) -> replies.Data:
        async with self._turns[tool.name], self._browsers:
            try:
                if observer.stopping:
                    return replies.refusal("Cancelled.")
                data = await (
                    self._ask(tool, arguments) if tool.is_question else self._run(tool, arguments, observer)
                )
            except Unanswered as open_:
                data = replies.refusal(
                    f"Nothing was done, since a person has to settle this: {open_.question.text}"
                )
            except ShowonceError as error:
                data = replies.refusal(str(error))
            except OSError as error:
                data = replies.refusal(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")
            return replies.for_caller(data, tool.program)

    async def call(self, tool: Tool, arguments: Mapping[str, Any], progress: Progress) -> replies.Data:
        """If this is cancelled, a row that is being sent still gets to its end. No other begins."""
        observer = _Follower(progress)
        work = asyncio.create_task(self._work(tool, arguments, observer))
        self._working.add(work)
        work.add_done_callback(self._working.discard)
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            observer.stopping = True
            raise

    async def close(self) -> None:
        """Wait for the rows of cancelled calls."""
        await asyncio.gather(*self._working, return_exceptions=True)
