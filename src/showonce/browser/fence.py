"""Holding each page load and each write of a job's tabs until it has been allowed.

Playwright's routes see every frame and pop-up, but only the first request of a chain of redirects. The
browser's own `Fetch` domain sees the later ones, for all of its tabs.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from playwright import async_api as playwright
from playwright.async_api import CDPSession, Error, Frame, Page, Route

from showonce.errors import BadInput
from showonce.page.request import Request

_PAGE_LOADS = {"patterns": [{"resourceType": "Document"}]}
_OF_SCRIPTS = ("xhr", "fetch")

Permit = Callable[[Request, bool], bool]
"""Whether a request may go, given also whether it comes from a page that a step has touched."""


class Fence:
    def __init__(self, page: Page, *, within: Callable[[str], bool], permit: Permit) -> None:
        """`permit` is asked about what stays `within` the sites."""
        self.refused: list[Request] = []
        """The page loads and writes that were bound for elsewhere, apart from those that pages make alone."""
        self.has_socket = False
        """A page has opened a web socket, whose messages cannot be held."""
        self._page = page
        self._within = within
        self._permit = permit
        self._foreign = {other for other in page.context.pages if other is not page}
        self._acted = False
        self._loading: set[Frame] = set()
        self._untouched: set[Frame] = set()
        """Frames with a document that came after the last step began."""
        self._passed: dict[str, bool] = {}
        """The page loads that the route has just let go, and whether a refusal would be news."""
        self._frames: dict[str, bool] = {}
        self._session: CDPSession

    @classmethod
    @asynccontextmanager
    async def on(cls, page: Page, *, within: Callable[[str], bool], permit: Permit) -> AsyncIterator["Fence"]:
        fence, context = cls(page, within=within, permit=permit), page.context
        if context.browser is None:
            raise BadInput("This page's browser cannot be kept to the named sites. Pass `url=` instead.")
        fence._session = await context.browser.new_browser_cdp_session()
        fence._session.on("Fetch.requestPaused", fence._paused)
        page.on("websocket", fence._socket_opened)
        context.on("framenavigated", fence._arrived)
        try:
            await fence._session.send("Fetch.enable", _PAGE_LOADS)
            await context.route("**/*", fence._route)
            yield fence
        finally:
            page.remove_listener("websocket", fence._socket_opened)
            context.remove_listener("framenavigated", fence._arrived)
            with suppress(Error):
                await context.unroute("**/*", fence._route)
            with suppress(Error):
                await fence._session.detach()

    def step_begins(self) -> None:
        self._acted = True
        self._untouched.clear()
        self._loading.clear()
        self.refused.clear()

    async def close_empty_tabs(self) -> None:
        """A pop-up that was refused its page stays open without one."""
        for tab in self._page.context.pages:
            is_ours = tab is not self._page and tab not in self._foreign
            if is_ours and not tab.url.startswith(("http", "file")):
                with suppress(Error):
                    await tab.close()

    def _socket_opened(self, _: object) -> None:
        self.has_socket = True

    def _arrived(self, frame: Frame) -> None:
        if frame in self._loading:
            self._loading.remove(frame)
            self._untouched.add(frame)

    def _allows(self, sent: playwright.Request) -> bool:
        request = Request(sent.method, sent.url, loads_page=sent.is_navigation_request())
        if not (request.writes or request.loads_page or sent.resource_type in _OF_SCRIPTS):
            return True
        frame = None
        # The first request of a new tab, and those of a service worker, have no frame.
        with suppress(Error):
            frame = sent.frame
        if frame and frame.page in self._foreign:
            return True
        alone = not self._acted or frame in self._untouched
        is_news = (
            frame is None or frame.parent_frame is None or not (alone or frame.url in ("", "about:blank"))
        )
        if not self._within(request.url):
            if (request.loads_page and is_news) or (
                request.writes and not alone and sent.resource_type != "ping"
            ):
                self.refused.append(request)
            return not (request.writes or request.loads_page)
        request.body = (sent.post_data_buffer or b"").decode(errors="replace")
        if not self._permit(request, not alone):
            return False
        if request.loads_page:
            self._passed[request.url] = is_news
            self._loading.update(filter(None, [frame]))
        return True

    async def _route(self, route: Route) -> None:
        with suppress(Error):
            # With any other reason, the browser would show its error page instead of staying.
            await (route.fallback() if self._allows(route.request) else route.abort("aborted"))

    async def _paused(self, message: dict[str, Any]) -> None:
        url, frame = message["request"]["url"], message["frameId"]
        if url in self._passed:
            self._frames[frame] = self._passed.pop(url)
        held = {"requestId": message["requestId"]}
        with suppress(Error):
            if frame not in self._frames or self._within(url):
                await self._session.send("Fetch.continueRequest", held)
                return
            if self._frames[frame]:
                self.refused.append(Request(message["request"]["method"], url, loads_page=True))
            await self._session.send("Fetch.failRequest", {**held, "errorReason": "Aborted"})
