"""Keeping Chromium from sending a write twice by itself.

When a connection that was used before closes with no reply, Chromium takes it for a stale one and sends the
request again, a POST too, and reports a single request (`HttpNetworkTransaction::ShouldResendRequest`).
The site may have stored both.

1. `Connection: close` makes an HTTP/1.1 server close every connection, so none is used twice.
2. HTTP/2 has no such header. There, a second sending shows in the timing: the reply came on a new
   connection, which was asked for only a while after the request had begun.
"""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Response

from showonce.browser.listening import Listener
from showonce.page.request import Request

_NO_REUSE = {"Connection": "close"}
# A first sending asks for its connection within a fraction of this; a second one after a round trip.
_LATE_MS = 1.0
# One reuse can be of a connection that was opened for a cancelled request. A page that was in use before
# the run can have up to six left over for each host.
_REUSES_THAT_PROVE = {"new page": 2, "used page": 7}


class Resends:
    def __init__(self, *, ours: bool) -> None:
        self.ours = ours
        """The page was opened for this run."""
        self.suspected = False
        """A write seems to have been sent twice since this was last cleared."""
        self._proof = _REUSES_THAT_PROVE["new page" if ours else "used page"]
        self._reuses: Counter[str] = Counter()
        """How many requests in succession have reused a connection to each host."""
        self._closes: set[str] = set()

    def note(self, response: Response) -> None:
        sent = response.request
        if sent.resource_type not in ("document", "xhr", "fetch"):
            return
        host, timing = urlsplit(sent.url).netloc, sent.timing
        reused = timing["connectStart"] < 0
        if Request(sent.method, sent.url, loads_page=False).writes:
            keeps_connections = self._reuses[host] >= self._proof and host not in self._closes
            self.suspected |= keeps_connections and timing["domainLookupStart"] > _LATE_MS
            # A read that came from the cache also looks as if it had reused a connection; a write cannot.
            self._closes = self._closes - {host} if reused else self._closes | {host}
        self._reuses[host] = self._reuses[host] + 1 if reused else 0


@asynccontextmanager
async def guarded(page: Page, resends: Resends) -> AsyncIterator[None]:
    """Guard the page's writes. One that is not ours keeps its own headers, and is left as it was."""
    session = None
    with suppress(Error):
        if resends.ours:
            await page.context.set_extra_http_headers(_NO_REUSE)
        else:
            session = await page.context.new_cdp_session(page)
            await session.send("Network.enable", {"maxTotalBufferSize": 0})
            await session.send("Network.setExtraHTTPHeaders", {"headers": _NO_REUSE})
    listener = Listener(resends.note)
    page.context.on("response", listener)
    try:
        yield
    finally:
        page.context.remove_listener("response", listener)
        if session:
            with suppress(Error):
                await session.detach()
