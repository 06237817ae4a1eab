"""Clicks, key presses and drags, and the commit that any step may be."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from showonce.engine.finder import Finder
from showonce.engine.form import Form
from showonce.engine.inputs import Inputs
from showonce.engine.journal import Journal
from showonce.engine.messages import Message
from showonce.engine.outcome import ACCEPTED, Judge, asks_for_a_human
from showonce.engine.patience import CALM_S, Pace, asked_pause_s
from showonce.engine.readiness import Readiness
from showonce.engine.stops import Failed, HumanNeeded, Rejected, SignedOut, Throttled, Uncertain
from showonce.engine.surface import Op, Report, SurfaceError
from showonce.page.finding import Query
from showonce.page.request import Request, same_site
from showonce.program.model import NO_TARGET
from showonce.program.steps import Aimed, Click, Drag, Press, Sign
from showonce.program.template import slots

# A site that still refuses after this many pauses, or asks for a longer one, wants us gone for now.
MOST_PAUSES = 5
LONGEST_PAUSE_S = 300
_NOT_FOUND = (404, 410)

Send = Callable[[], Awaitable[bool]]
"""Sends what has been prepared. False if the page moved and nothing was sent."""


async def _no_form() -> str:
    """A form may come back as it was from a step that only leads on, so it proves nothing."""
    return "none"


class Actions:
    def __init__(self, finder: Finder, form: Form, judge: Judge, pace: Pace) -> None:
        self._finder = finder
        self._surface = finder.surface
        self._form = form
        self._judge = judge
        self._pace = pace
        self._readiness = Readiness(finder.surface)
        self._declined: list[str] = []
        self.may_not_exist = False
        """The next step looks whether there is such a record, so "not found" is an answer."""

    def answer_dialogs(self, step: Aimed | None, inputs: Inputs) -> None:
        """Only the question that was answered while teaching is answered again. Any other is declined."""
        taught = step.dialogs if step else []
        self._declined = []

        def answer(kind: str, message: str) -> bool | str:
            if kind in ("alert", "beforeunload"):
                return True
            for dialog in taught:
                if Message(dialog.says, inputs, loose=True).is_whole(message):
                    return dialog.answer == "ok" and (inputs.render(dialog.text) if dialog.text else True)
            self._declined.append(message)
            return False

        self._surface.answerer = answer

    def _check_dialogs(self) -> None:
        if self._declined:
            asked = f'The page asked "{self._declined[0]}", which it did not while teaching, and got Cancel.'
            raise (Uncertain if any(request.writes for request in self._surface.requests) else Failed)(asked)

    async def go(self, url: str, *, fresh: bool = False, referrer: str = "") -> None:
        await self._pace.turn()
        self._surface.forget()
        await self._surface.go(url, fresh=fresh, referrer=referrer)
        await self.arrive()

    async def go_to(self, template: str, inputs: Inputs) -> None:
        if inputs.is_blank(template):
            raise Failed(f"The row has nothing for the address {template}.")
        url = urljoin(self._surface.url, inputs.render(template, escape=lambda text: quote(text, safe="")))
        if urlsplit(url).scheme not in ("http", "https") and not template.startswith("file:"):
            raise Failed(f'"{url}" is not a web address.')
        await self.go(url)

    async def _verdict(self, expect: str | Sign | None, inputs: Inputs) -> None:
        """A site may take the commit, and want a pause before it shows the page that says how it went."""
        for attempt in range(MOST_PAUSES + 1):
            try:
                await self._judge.verdict(expect, inputs, self._form.state)
                return
            except Uncertain:
                pages = [request for request in self._surface.requests if request.loads_page]
                was_taken = any(request.writes and request.accepted for request in self._surface.requests)
                pause_s = asked_pause_s(pages[-1]) if was_taken and pages and not pages[-1].writes else None
                if pause_s is None or pause_s > LONGEST_PAUSE_S or attempt == MOST_PAUSES:
                    raise
            self._pace.hold(pause_s * (1 if pages[-1].retry_after else 2**attempt))
            await self._pace.turn()
            await self._surface.go(pages[-1].url, fresh=True)

    async def arrive(self, again: Callable[[], Awaitable[object]] | None = None) -> None:
        """Wait for what a step has asked the site for, and ask again if the site wants a pause first."""
        for attempt in range(MOST_PAUSES + 1):
            await self._surface.settle()
            ours = [
                r
                for r in reversed(self._surface.requests)
                if same_site(r.url, self._surface.url) or r.loads_page
            ]
            refused = next((request for request in ours if asked_pause_s(request) is not None), None)
            if refused is None:
                self._check_page(ours)
                return
            pause_s = (asked_pause_s(refused) or 0) * (1 if refused.retry_after else 2**attempt)
            reloads = refused.loads_page and not refused.writes
            if attempt == MOST_PAUSES or pause_s > LONGEST_PAUSE_S or not (reloads or again):
                raise Throttled(pause_s)
            self._pace.hold(pause_s)
            await self._pace.turn()
            self._surface.forget()
            await (self._surface.go(refused.url) if reloads or again is None else again())

    def _check_page(self, latest_first: Sequence[Request]) -> None:
        url = self._surface.url.partition("#")[0]
        if url.startswith("chrome-error:"):
            raise Failed("The page did not load.")
        status = next(
            (request.status for request in latest_first if request.loads_page and request.url == url), 0
        )
        # 407 is a proxy that wants another password.
        if status >= 500 or status == 407 or (status in _NOT_FOUND and not self.may_not_exist):
            raise Failed(f"{url} answered with error {status}.")

    async def prepare(self, step: Aimed, query: Query, inputs: Inputs, *, from_row: bool) -> Send:
        """Find the target, with the form read back if this step leaves it."""
        finder, surface = self._finder, self._surface
        op = Op("focus" if isinstance(step, Press) else "aim", 0)
        report: Report | None = None
        leaves = bool(self._form.held) and (query.target.ends_form or not query.target.tag)
        if step.commits or leaves:
            await self._readiness.wait()
            # Without the focus, a list of suggestions would close before its entry is clicked.
            blur = step.commits or query.target.role == "button"
            at = finder.quick(query)
            report = await self._form.read_back(at and Op(op.do, at), leave=blur)
            patience = finder.patience()
            while report is None:
                found = await finder.work(query, op, from_row=from_row, strict=step.commits)
                report = await self._form.read_back(Op(op.do, found.id), leave=blur)
                if report is None and patience.over:
                    raise Failed(f'"{query.words}" kept being replaced or covered.')
        else:
            report = await finder.work(query, op, from_row=from_row)
        finder.before_click = surface.marked if leaves and not step.commits else None
        aimed = report

        async def send() -> bool:
            if isinstance(step, Press):
                await surface.press(*["Tab"] * step.tabs, step.press)
            elif isinstance(step, Drag):
                onto = Query("drag", inputs.render(step.to), None, query.target.parts.get("to", NO_TARGET))
                await finder.node(onto, from_row=bool(slots(step.to)))
                await surface.drag(aimed, lambda: finder.work(onto, Op("aim", 0)))
            else:
                return await surface.click([aimed], twice=isinstance(step, Click) and step.twice)
            return True

        return send

    async def do(self, prepare: Callable[[], Awaitable[Send]], *, loads: bool) -> None:
        async def attempt() -> None:
            patience = self._finder.patience()
            while True:
                send = await prepare()
                self._surface.forget()
                if await send():
                    return
                if patience.over:
                    raise Failed("It kept moving away from the pointer.")

        if loads:
            await self._pace.turn()
        await attempt()
        await self.arrive(attempt)
        self._check_dialogs()

    async def _has_written(self) -> bool:
        patience = self._finder.patience()
        await self._surface.settle()
        while not any(request.writes for request in self._surface.requests):
            if patience.quiet_for(CALM_S):
                return False
            await patience.wait()
        return True

    async def commit(
        self,
        prepare: Callable[[], Awaitable[Send]],
        expect: str | Sign | None,
        inputs: Inputs,
        journal: Journal,
        resume: Callable[[], Mapping[str, Any]],
        *,
        may_save: bool = False,
    ) -> None:
        await self._pace.turn()
        patience = self._finder.patience()
        while True:
            send = await prepare()
            await journal.committing()
            self._surface.forget()
            try:
                if await send():
                    self._check_dialogs()
                    if not may_save:
                        await self._verdict(expect, inputs)
                    elif await self._has_written():
                        await self._judge.verdict(expect or ACCEPTED, inputs, _no_form)
                    else:
                        self._finder.before_click = self._surface.marked
                        await self.arrive()
                        journal.refused()
                        return
                    break
            except (Failed, SignedOut, Throttled) as stop:
                if type(stop) is Failed and any(request.writes for request in self._surface.requests):
                    raise Uncertain(f"The page sent something, and then: {stop}") from stop
                journal.refused()
                if isinstance(stop, Rejected) and asks_for_a_human(await self._finder.look()):
                    raise HumanNeeded() from stop
                raise
            except SurfaceError as error:
                raise Uncertain(f"It was being sent when this happened: {error}") from error
            journal.refused()
            if patience.over:
                raise Failed("It kept moving away from the pointer.")
        journal.committed(resume())
