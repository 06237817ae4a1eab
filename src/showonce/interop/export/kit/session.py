"""What the browser is doing, and waiting for it."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import Any

from playwright.sync_api import Dialog, Error, Locator, Page, Request, Response

from showonce.page.request import same_site
from showonce.page.wording import NAMING_TAGS, says_busy

TIMEOUT_S = 15.0
"""The longest wait for each step, unless --timeout says otherwise."""
CALM_S = 0.25
"""After this long without a change, a page has drawn the reply that it got."""
STILL_S = 1.5
"""After this long, nothing more is coming: pages hold a search back by up to a second."""
PAGE_FUNCTIONS = ""
JS_ENGINE = """({
    queryAll(el, call) {
        const [name, ...rest] = JSON.parse(call), found = pageFunctions[name](el, ...rest);
        return Array.isArray(found) ? found : found ? [el] : [];
    },
})"""
"""The selector engine behind `js_locator`."""


class Failed(Exception):
    """The row cannot be done."""

    status = "failed"


class Parked(Failed):
    """The row needs an answer from a person."""

    status = "parked"


class Uncertain(Failed):
    """It was sent, and nothing shows whether the site kept it."""

    status = "uncertain"


class Halted(Exception):
    """No further row can be done."""


class Session:
    """What has happened in the browser since the last action began."""

    page: Page

    def __init__(self) -> None:
        self.timeout_s = TIMEOUT_S
        self.home = ""
        """The address at which each row begins."""
        self.actions = 0
        self.saves = 0
        self.requests: dict[Request, int] = {}
        """Each with the status of its reply, or 0."""
        self.pending: set[Request] = set()
        self.alerts: list[str] = []
        self.declined: list[str] = []
        self.answer: Callable[[str], bool | str | None] = lambda question: None
        self.notices: list[Callable[[Page], Locator]] = []
        """What to click when a banner is in the way."""
        self.entries: list[Any] = []
        """What has been entered since the form began."""
        self.item = ""
        """The text of the record that a loop is at."""
        self.last_picked: dict[str, str] = {}

    def follow(self, page: Page) -> None:
        self.page = page
        page.context.set_default_timeout(self.timeout_s * 1000)
        page.context.on("request", self._sent)
        page.context.on("response", self._answered)
        page.context.on("requestfinished", lambda request: self.pending.discard(request))
        page.context.on("requestfailed", lambda request: self.pending.discard(request))
        page.context.on("dialog", self._asked)
        # The requests of a window that closes never end.
        page.context.on("page", lambda opened: opened.on("close", lambda _: self.pending.clear()))
        page.context.add_init_script(f"(() => {{ {PAGE_FUNCTIONS} }})()")

    def forget(self) -> None:
        self.actions += 1
        self.requests, self.pending, self.alerts, self.declined = {}, set(), [], []

    def _sent(self, request: Request) -> None:
        is_call = request.resource_type in ("xhr", "fetch")
        sites = (tab.url for tab in self.page.context.pages)
        if request.is_navigation_request() or (is_call and any(same_site(request.url, url) for url in sites)):
            self.requests[request] = 0
            self.pending.add(request)

    def _answered(self, response: Response) -> None:
        if response.request in self.requests:
            self.requests[response.request] = response.status

    def _asked(self, dialog: Dialog) -> None:
        self.alerts.append(dialog.message)
        answer = dialog.type in ("alert", "beforeunload") or self.answer(dialog.message)
        if answer is None:
            self.declined.append(dialog.message)
        if answer:
            dialog.accept(answer if isinstance(answer, str) else None)
        else:
            dialog.dismiss()


session = Session()


def js_locator(locator: Locator, function: str, *arguments: object) -> Locator:
    """The elements that one of the page functions makes of each match."""
    return locator.locator(f"js={json.dumps([function, *arguments])}")


def js_values(locator: Locator, function: str, *arguments: object) -> list[Any]:
    """What one of the page functions says of each match, without waiting for any."""
    script = "(all, [name, ...rest]) => Promise.all(all.map((el) => pageFunctions[name](el, ...rest)))"
    try:
        return list(locator.evaluate_all(script, [function, *arguments]))
    except Error as error:
        if "Frame was detached" in error.message:
            return []
        if "context was destroyed" not in error.message:
            raise
        return js_values(locator, function, *arguments)


def pause() -> None:
    """Playwright hears of requests and dialogs only while it is being called."""
    session.page.wait_for_timeout(30)


def page_texts() -> str:
    texts = []
    for frame in [frame for tab in session.page.context.pages for frame in tab.frames]:
        # It may be loading or closing.
        with suppress(Error):
            texts.append(frame.evaluate("document.body.innerText"))
    return "\n".join(texts)


def is_loading(text: str) -> bool:
    signs = [line.strip() for line in text.splitlines() if says_busy(line)]
    names = session.page.context.pages[-1].locator(",".join(NAMING_TAGS))
    return any(says_busy(sign, is_name=sign in map(str.strip, js_values(names, "textOf"))) for sign in signs)


def looks() -> Iterator[float]:
    """At each moment worth a look, how long the page has been quiet: forever, once time is up."""
    changed = monotonic()
    deadline, before = changed + session.timeout_s, None
    yield 0
    while monotonic() < deadline:
        pause()
        # Without digits, or a clock would keep the page busy.
        now = re.sub(r"\d", "", page_texts())
        if now != before or session.pending or is_loading(now):
            before, changed = now, monotonic()
        yield monotonic() - changed
    yield math.inf


def wait_until(test: Callable[[], object], quiet_s: float = math.inf) -> bool:
    """False if the page has been quiet for that long, or time is up, and the test has not held."""
    for quiet in looks():
        if test():
            return True
        if quiet >= quiet_s:
            break
    return False


def wait_for_replies() -> None:
    """Wait for what an action has asked the site for. An advert or a long poll may never end."""
    deadline = monotonic() + 2 * STILL_S
    while session.pending and monotonic() < deadline:
        pause()
    for tab in session.page.context.pages:
        with suppress(Error):
            tab.wait_for_load_state("domcontentloaded")
            tab.wait_for_load_state("load", timeout=2000 * STILL_S)
    if session.declined:
        raise Failed(f'The page asked "{session.declined[0]}", which was not expected, and got Cancel.')


def check_replies(*, may_not_exist: bool = False) -> None:
    """An error page has no values, and a list that ends because a request broke has not ended."""
    for request, status in session.requests.items():
        is_page = request.is_navigation_request() and request.frame.parent_frame is None
        missing = status in (404, 410) and is_page and not may_not_exist
        broken = request.failure and "ABORTED" not in request.failure
        if missing or broken or status >= 500 or status in (401, 403, 408, 429):
            raise Failed(f"{request.url} answered with error {status or request.failure}.")
        if is_page and 300 <= status < 400 and session.home and asks_password():
            raise Failed("The site asks for a sign-in again.")


def writes() -> list[int]:
    """The status of each request with which the last action wrote to the site. 0 is no reply."""
    sent = [request for request in session.requests if request.method not in ("GET", "HEAD", "OPTIONS")]
    forms = [request for request in sent if request.is_navigation_request()]
    return [session.requests[request] for request in forms or sent]


def asks_password() -> bool:
    return session.page.context.pages[-1].locator("input[type=password]:visible").count() > 0
