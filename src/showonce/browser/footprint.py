"""Watching one row for signs that the site keeps a part of it in the session on its server."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from playwright.async_api import Error, Page, Response

from showonce.page.request import Request, same_site

_TOKEN_IN_JSON = re.compile(rb'"([\w-]*(?:token|nonce|[cx]srf)[\w-]*)"\s*:\s*"?([^",}]*)', re.IGNORECASE)


@dataclass
class Footprint:
    """Kept in memory only: it holds cookies and tokens."""

    requests: list[Request] = field(default_factory=list)
    """Page loads and script requests to the site, in order."""
    commit_at: int | None = None
    """How many of them came before the commit."""
    tokens: dict[str, str] = field(default_factory=dict)
    """What the commit sent that nobody typed: hidden fields, special headers and tokens in JSON."""
    cookies: dict[str, str] = field(default_factory=dict)
    """At the end of the row."""
    guarded: set[str] = field(default_factory=set)
    """The cookies that scripts cannot read, as those of a session are."""
    set_by_commit: set[str] = field(default_factory=set)
    """The names of cookies."""
    landing: Request | None = None
    """The page to which the commit led."""
    shown: set[str] = field(default_factory=set)
    """The texts of that page."""
    shown_again: set[str] | None = None
    """Its texts when it was fetched a second time, if it was."""
    is_whole: bool = True


def _texts(html: bytes) -> set[str]:
    return {text.strip() for text in re.split(r"<[^>]*>", html.decode(errors="replace"))}


class Watch:
    def __init__(self, page: Page) -> None:
        self.footprint = Footprint()
        self._page = page
        self._site = page.url
        self._readings: list[asyncio.Task[None]] = []

    def note(self, response: Response) -> None:
        sent, footprint = response.request, self.footprint
        is_page = sent.resource_type == "document"
        if not (is_page or sent.resource_type in ("xhr", "fetch")) or not same_site(sent.url, self._site):
            return
        request = Request(sent.method, sent.url, loads_page=is_page, status=response.status)
        footprint.requests.append(request)
        if footprint.commit_at is None or footprint.landing:
            return
        if request.writes:
            footprint.tokens |= {name: value for name, value in sent.headers.items() if name.startswith("x-")}
            found = _TOKEN_IN_JSON.findall(sent.post_data_buffer or b"")
            footprint.tokens |= {name.decode(): value.decode(errors="replace") for name, value in found}
            self._readings.append(asyncio.create_task(self._read_cookies(response)))
        if is_page and not 300 <= response.status < 400:
            footprint.landing = request
            self._readings.append(asyncio.create_task(self._read_landing(response)))

    async def _read_cookies(self, response: Response) -> None:
        lines = await response.header_values("set-cookie")
        self.footprint.set_by_commit |= {line.partition("=")[0].strip() for line in lines}

    async def _read_landing(self, response: Response) -> None:
        self.footprint.shown = _texts(await response.body())

    async def commit_comes(self, page: Page) -> None:
        self.footprint.commit_at = len(self.footprint.requests)
        for frame in (frame for frame in page.frames if same_site(frame.url, self._site)):
            with suppress(Error):
                fields = frame.locator("input[type=hidden][name]")
                self.footprint.tokens |= dict(
                    await fields.evaluate_all("all => all.map(i => [i.name, i.value])")
                )

    async def end(self) -> None:
        footprint, context = self.footprint, self._page.context
        try:
            await asyncio.gather(*self._readings)
            cookies = await context.cookies()
            footprint.cookies = {cookie["name"]: cookie["value"] for cookie in cookies}
            footprint.guarded = {cookie["name"] for cookie in cookies if cookie["httpOnly"]}
        except Error:
            footprint.is_whole = False


async def fetch_again(page: Page, footprint: Footprint) -> None:
    assert footprint.landing is not None
    try:
        footprint.shown_again = _texts(await (await page.context.request.get(footprint.landing.url)).body())
    except Error:
        footprint.is_whole = False


@asynccontextmanager
async def watching(page: Page) -> AsyncIterator[Watch]:
    """The footprint is complete after the block."""
    watch = Watch(page)
    page.context.on("response", watch.note)
    try:
        yield watch
    finally:
        page.context.remove_listener("response", watch.note)
    await watch.end()
