"""A demonstration of rows that hold requests."""

import asyncio
from collections.abc import Callable
from functools import partial

from showonce.api.demonstration import Demonstration
from showonce.api.guided.hints import Hints
from showonce.api.programs import Program
from showonce.panel import table, view
from showonce.panel.panel import attempt
from showonce.panel.scene import Json
from showonce.panel.showing import Showing


class ShowingRequests(Showing):
    def __init__(
        self,
        demo: Demonstration,
        keep: Callable[[Program], None],
        edits: dict[int, list[str]],
        *,
        detour: bool = False,
    ) -> None:
        super().__init__(demo, keep, detour=detour)
        self._hints = Hints(demo, edits)
        self._notes = demo.trace.corrections.requests
        self.commands |= {
            "edit": self._hints.edit,
            "turn_to": self._hints.turn_to,
            "reject": self._hints.reject,
            "keep": self._set_kept,
            "memo": self._set_memo,
            "serves": self._set_served,
        }

    async def work(self) -> None:
        work = partial(self._hints.keep_highlighting, self.stale.set)
        highlighting = asyncio.create_task(attempt(self, work))
        try:
            await super().work()
        finally:
            highlighting.cancel()

    async def _relearn(self) -> None:
        self._hints.pass_edits_on()
        await super()._relearn()
        self._hints.follow(self.learned)

    def _set_kept(self, request: str, keep: bool) -> None:
        self._notes.keep = [one for one in self._notes.keep if one != request] + [request] * keep

    def _set_memo(self, allowed: bool) -> None:
        self._notes.memo = allowed

    def _set_served(self, step: int, request: int) -> None:
        self._notes.served[step] = request

    def _task(self) -> str:
        if self._hints.request and self._hints.hint and not view.is_sent(self._demo, self.learned):
            return "Enter this row in the page, with each of its requests."
        return super()._task()

    def _row(self, index: int) -> Json:
        demo, hints = self._demo, self._hints
        assert demo.rows.sheet is not None
        lesson = next((one for one in reversed(self.learned.lessons) if one.row_index == index), None)
        shown = index == demo.row_index
        sent = view.is_sent(demo, self.learned) if shown else demo.rows.is_sent(index)
        if lesson:
            requests = [
                table.request(
                    one.request,
                    one.names if one.met else None,
                    "current" if shown and one.request == hints.request else "waiting",
                )
                | {"steps": [move.id for move in one.moves]}
                for one in lesson.served
            ]
        else:
            requests = [
                table.request(one, None, "done" if sent else "waiting") for one in hints.requests_of(index)
            ]
        return {
            "index": index,
            "line": demo.rows.sheet.lines[index],
            "label": table.label(
                demo.rows.table.row(index), [hints.column, *view.secret_columns(demo, self.learned)]
            ),
            "status": "done" if sent else "current" if shown else "waiting",
            "editable": shown or not sent,
            "requests": requests,
        }

    def state(self) -> Json:
        index, total, hint = self._demo.row_index, len(self._demo.rows.table.rows), self._hints.hint
        assert index is not None
        shown = table.around(index, total)
        return super().state() | {
            "requests": {
                "row": self._row(index),
                "hint": hint and {"option": hint.option, "sure": hint.sure},
                "kept": list(self._notes.keep),
                "memo": self._notes.memo,
            },
            "rows": {"rows": [self._row(at) for at in shown], "counts": "", "more": total - len(shown)},
        }
