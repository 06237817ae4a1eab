"""The requests that a job's tabs make."""

import re
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urljoin

from playwright import async_api as playwright

from showonce.browser.chatter import Chatter
from showonce.browser.late_scripts import LateScripts
from showonce.browser.listening import Listener
from showonce.browser.signal import Signal
from showonce.page.request import Request

_KINDS = {"document", "xhr", "fetch"}
_KEPT_BODY_BYTES = 200_000
# A reply that streams, or that the page never reads, does not finish.
_BODY_PATIENCE_S = 0.3
_MOST_SCRIPTS = 1000


def _is_a_file(headers: dict[str, str]) -> bool:
    """Whether a reply says that it is the same each time. An ETag does not: servers add one to anything."""
    return "last-modified" in headers or bool(re.search(r"max-age=[1-9]", headers.get("cache-control", "")))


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
        self.late_scripts = LateScripts(ours)
        self._scripts: deque[playwright.Response] = deque(maxlen=_MOST_SCRIPTS)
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
        if (kind := sent.resource_type) not in _KINDS:
            if kind == "script":
                self.late_scripts.started(sent)
            return
        # The first request of a new tab comes before the tab does.
        with suppress(playwright.Error):
            if not self._ours(sent.frame.page):
                return
            if kind == "document" and sent.frame.parent_frame is None:
                self.late_scripts.page_begins(sent.frame.page)
        request = Request(sent.method, sent.url, loads_page=kind == "document", began=time.monotonic())
        body = (request.writes and sent.post_data_buffer) or b""
        if self.chatter.is_heartbeat(request, len(body)) and not self._bodies:
            return
        if self._bodies:
            request.body = body[:_KEPT_BODY_BYTES].decode(errors="replace")
        self._open[sent] = request
        self._report(request)
        self._signal.notify()

    def _answered(self, response: playwright.Response) -> None:
        sent = response.request
        if sent.resource_type == "script":
            self._scripts.append(response)
            self.late_scripts.answered(sent)
        elif request := self._open.get(sent):
            headers = response.headers
            request.status = response.status
            request.retry_after = headers.get("retry-after", "")
            if "location" in headers:
                request.location = urljoin(request.url, headers["location"])
            request.is_file = request.loads_page and "application/pdf" in headers.get("content-type", "")
            self._signal.notify()

    def _ended(self, sent: playwright.Request) -> None:
        self.late_scripts.ended(sent)
        if request := self._open.pop(sent, None):
            if not request.status:
                request.failure = sent.failure or "no reply"
            self.chatter.ended(request, lasted_s=time.monotonic() - request.began)
            self._signal.notify()

    def step_begins(self) -> None:
        self.chatter.step_begins()
        self._scripts.clear()

    def scripts_made_to_order(self) -> list[str]:
        """The addresses of this step's scripts that the server may have written just now."""
        urls = []
        for response in self._scripts:
            # A worker's script has no frame.
            with suppress(playwright.Error):
                if not _is_a_file(response.headers) and self._ours(response.frame.page):
                    urls.append(response.url)
        return urls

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
