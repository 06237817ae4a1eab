"""The requests that a job's tabs make."""

import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urljoin

from playwright import async_api as playwright

from showonce.browser.chatter import Chatter
from showonce.browser.listening import Listener
from showonce.browser.signal import Signal
from showonce.page.request import Request

_KINDS = {"document", "xhr", "fetch"}
_KEPT_BODY_BYTES = 200_000
# A reply that streams, or that the page never reads, does not finish.
_BODY_PATIENCE_S = 0.3


class Traffic:
    def __init__(
        self,
        context: playwright.BrowserContext,
        signal: Signal,
        *,
        ours: Callable[[playwright.Page], bool],
        report: Callable[[Request], None],
        bodies: bool = False,
    ) -> None:
        self._context = context
        self._signal = signal
        self._ours = ours
        self._report = report
        self._bodies = bodies
        self._open: dict[playwright.Request, Request] = {}
        self.chatter = Chatter()
        self.count = 0
        """Of the requests of every kind."""
        self._listeners = {
            "request": Listener(self._started),
            "response": Listener(self._answered),
            "requestfinished": Listener(self._ended),
            "requestfailed": Listener(self._ended),
        }
        for event, listener in self._listeners.items():
            context.on(event, listener)  # type: ignore[call-overload]

    def close(self) -> None:
        for event, listener in self._listeners.items():
            self._context.remove_listener(event, listener)

    def _started(self, sent: playwright.Request) -> None:
        self.count += 1
        if sent.resource_type not in _KINDS:
            return
        # The first request of a new tab comes before the tab does.
        with suppress(playwright.Error):
            if not self._ours(sent.frame.page):
                return
        request = Request(
            sent.method, sent.url, loads_page=sent.resource_type == "document", began=time.monotonic()
        )
        body = (request.writes and sent.post_data_buffer) or b""
        if self.chatter.is_heartbeat(request, len(body)) and not self._bodies:
            return
        if self._bodies:
            request.body = body[:_KEPT_BODY_BYTES].decode(errors="replace")
        self._open[sent] = request
        self._report(request)
        self._signal.notify()

    def _answered(self, response: playwright.Response) -> None:
        if request := self._open.get(response.request):
            headers = response.headers
            request.status = response.status
            request.retry_after = headers.get("retry-after", "")
            if "location" in headers:
                request.location = urljoin(request.url, headers["location"])
            request.is_file = request.loads_page and "application/pdf" in headers.get("content-type", "")
            self._signal.notify()

    def _ended(self, sent: playwright.Request) -> None:
        if request := self._open.pop(sent, None):
            if not request.status:
                request.failure = sent.failure or "no reply"
            self.chatter.ended(request, lasted_s=time.monotonic() - request.began)
            self._signal.notify()

    def page_left(self) -> None:
        """Requests of a page that has gone are not always reported as ended."""
        self._open = {sent: request for sent, request in self._open.items() if request.loads_page}

    def _awaited(self) -> list[Request]:
        return [request for request in self._open.values() if request.endpoint not in self.chatter.long_polls]

    async def quiet(self, timeout_s: float) -> None:
        """Wait for open requests, and for those that their replies set off.

        A read that outlasts the timeout is taken for a long poll, and is not waited for again.
        """
        deadline = time.monotonic() + timeout_s
        while awaited := self._awaited():
            answered = await self._signal.until(
                lambda: all(request.status for request in self._awaited()), deadline - time.monotonic()
            )
            if not answered:
                self.chatter.long_polls.update(r.endpoint for r in self._awaited() if not r.loads_page)
                return
            if all(request.loads_page for request in self._awaited()):
                return
            if not await self._signal.until(lambda: self._awaited() != awaited, _BODY_PATIENCE_S):
                self._open = {sent: request for sent, request in self._open.items() if not request.status}
            if time.monotonic() > deadline:
                return
