"""How a commit ended: kept, refused, or not known.

No status code, address or message is enough alone. Sites answer a refusal with 200, answer success and an
expired sign-in with the same redirect, and leave the last row's message up. So:

1. Wait for the requests that the commit set off. One without a reply, or with a server error, is doubt.
2. A reply that asks for a sign-in or a pause means that nothing was kept.
3. The taught sign of success counts only if it is new since the click.
4. Once the page is calm, a new error message or a refusing status is a rejection.
5. Anything else, at the deadline, is not known.
"""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import unquote, urlsplit

from showonce.engine.inputs import Inputs
from showonce.engine.messages import Message
from showonce.engine.patience import CALM_S, STILL_S, Patience, asked_pause_s
from showonce.engine.stops import Rejected, SignedOut, Throttled, Uncertain
from showonce.engine.surface import Surface
from showonce.page import wording
from showonce.page.glance import Glance
from showonce.page.request import Request, endpoint
from showonce.page.snapshot import Snapshot
from showonce.program import english
from showonce.program.steps import Sign

_SIGNED_OUT_STATUSES = {401, 419, 440}
# A proxy that gave up may have passed the request on.
_TIMED_OUT = 408
_LONGEST_QUOTE = 400

FormState = Callable[[], Awaitable[str]]
"""Whether the filled fields are `kept`, `emptied` or `gone`; `none` if there were none."""


def _quote(lines: Sequence[str]) -> str:
    return " ".join(line if line[-1] in ".!?:" else f"{line}." for line in dict.fromkeys(lines))[
        :_LONGEST_QUOTE
    ]


def new_lines(before: Glance, now: Glance) -> list[str]:
    return list((Counter(now.lines) - Counter(before.lines)).elements())


def complaints(before: Glance, now: Glance) -> str:
    """The error messages that are new, each with its field."""
    fresh = {*new_lines(before, now), *now.touched}
    known = {line for _, line in before.alarms} | set(before.lines)
    said = [(field, line) for field, line in now.alarms if line in fresh or line not in known]
    said = [(field, line) for field, line in said if any(map(str.isalpha, line)) and line != field]
    said += [("", line) for line in now.notices if line in fresh and wording.TROUBLE.search(line)]
    named = {line for field, line in said if field}
    said = [(field, line) for field, line in said if field or line not in named]
    return _quote([f"{field}: {line}" if field else line for field, line in [*said, *now.refusals]])


def asks_for_a_human(snapshot: Snapshot) -> bool:
    def says(*texts: str) -> bool:
        return any(wording.HUMAN_CHECK.search(text) for text in texts)

    return any(
        says(node.own_text, node.name or "")
        or (node.tag == "iframe" and says(node.attrs.get("title", ""), node.attrs.get("src", "")))
        for node in snapshot.nodes
        if node.seen and "protected by" not in node.own_text
    )


def address_of(url: str) -> str:
    parts = urlsplit(url)
    return unquote(
        parts.path
        + (f"?{parts.query}" if parts.query else "")
        + (f"#{parts.fragment}" if parts.fragment else "")
    )


class Judge:
    def __init__(self, surface: Surface, timeout_s: float, *, signs_in: bool) -> None:
        self.sign_in_endpoints: set[str] = set()
        self._surface = surface
        self._timeout_s = timeout_s
        self._signs_in = signs_in
        self._last_success = ""

    def _writes(self, before: Glance) -> list[Request]:
        """The commit's own requests, apart from those to counters of visits and the like."""
        writes = [request for request in self._surface.requests if request.writes]
        site = (urlsplit(before.url).hostname or "").split(".")[-2:]
        ours = [r for r in writes if r.loads_page or (urlsplit(r.url).hostname or "").split(".")[-2:] == site]
        return [request for request in ours if request.loads_page] or ours or writes

    def _sent_to_sign_in(self, write: Request) -> bool:
        if write.status in _SIGNED_OUT_STATUSES:
            return True
        to = endpoint(write.location)
        return bool(to) and (
            to in self.sign_in_endpoints or bool(wording.SIGN_IN.search(urlsplit(write.location).path))
        )

    def _check_replies(self, writes: Sequence[Request]) -> None:
        if writes and not any(0 < write.status < 400 for write in writes[1:]):
            if self._signs_in and self._sent_to_sign_in(writes[0]):
                raise SignedOut("The site asked for a sign-in instead of taking the row.")
            if (pause_s := asked_pause_s(writes[0])) is not None and writes[0].status == 429:
                raise Throttled(pause_s)

    async def verdict(self, expect: str | Sign | None, inputs: Inputs, form: FormState) -> None:
        """Return if the site kept the commit. `Surface.marked` is the page from before it."""
        surface = self._surface
        before = surface.marked
        standing = Counter(before.lines)
        message = Message(expect, inputs) if isinstance(expect, str) else None
        patience = Patience(surface, self._timeout_s)
        await surface.settle()
        hurried = message is not None
        while True:
            now = await surface.glance(
                thorough=not hurried, containing=message.needle if message and hurried else ""
            )
            writes = self._writes(before)
            self._check_replies(writes)
            accepted = all(0 < write.status < 400 for write in writes) or (
                message is not None and any(0 < write.status < 400 for write in writes)
            )
            reloaded = now.document != before.document
            fresh = [
                *(now.lines if reloaded else (Counter(now.lines) - standing)),
                *now.touched,
                *surface.dialogs,
            ]
            if not hurried:
                standing &= Counter(now.lines)
            said = complaints(before, now)
            calm = not hurried and patience.quiet_for(CALM_S)
            if accepted and (writes or reloaded or calm) and isinstance(expect, str) and message:
                line = message.among(fresh)
                if line is None and not hurried and not said and (reloaded or calm):
                    others = (one for one in fresh if one != self._last_success)
                    line = Message(expect, inputs, loose=True).among(others)
                if line is not None and not any(
                    line == alarm for _, alarm in now.alarms if wording.TROUBLE.search(alarm)
                ):
                    if said and line not in said and await form() == "kept":
                        raise Uncertain(f'The site says both "{line}" and: {said}')
                    self._last_success = line
                    return
            elif (
                accepted
                and message is None
                and await self._signed(expect, inputs, form, now, calm=calm, said=said, wrote=bool(writes))
            ):
                return
            if calm:
                await self._refusal(
                    before,
                    now,
                    writes,
                    said,
                    form,
                    still=patience.quiet_for(STILL_S),
                    moved_on=expect is not None,
                )
            if hurried:
                hurried = False
            elif not await patience.wait():
                wanted = (
                    f"{english.expectation(expect)} did not follow"
                    if expect
                    else "nothing showed that it was kept"
                )
                news = _quote([*surface.dialogs, *new_lines(before, now)][:3])
                raise Uncertain(f"It was sent, but {wanted}." + (f" The page says: {news}" if news else ""))

    async def _signed(
        self,
        expect: str | Sign | None,
        inputs: Inputs,
        form: FormState,
        now: Glance,
        *,
        calm: bool,
        said: str,
        wrote: bool,
    ) -> bool:
        """Signs other than a message are weaker, so any complaint outweighs them."""
        before = self._surface.marked
        news = [*new_lines(before, now), *self._surface.dialogs]
        cells = " ".join(inputs.values.values())
        troubled = [line for line in news if any(word not in cells for word in wording.TROUBLE.findall(line))]
        if now.asks_password and not before.asks_password:
            return False
        if isinstance(expect, Sign) and expect.address:
            arrived = now.url != before.url and Message(expect.address, inputs).is_whole(address_of(now.url))
            return arrived and not (
                said and set(troubled) & {*now.notices, *(line for _, line in now.alarms)}
            )
        if said or not (calm or now.document != before.document):
            return False
        if isinstance(expect, Sign):
            return await form() == expect.form and not (troubled and len(news) <= 2)
        return not troubled and (wrote or calm)

    async def _refusal(
        self,
        before: Glance,
        now: Glance,
        writes: Sequence[Request],
        said: str,
        form: FormState,
        *,
        still: bool,
        moved_on: bool,
    ) -> None:
        dialogs = [text for text in self._surface.dialogs if wording.TROUBLE.search(text)]
        news = [line for line in new_lines(before, now) if not wording.BUSY.search(line)]
        said = said or _quote(dialogs)
        quoted = f" The site says: {said or _quote(news[:3])}" if said or news else ""
        for write in writes:
            if not write.status:
                raise Uncertain(f"It was sent, but no reply came ({write.failure or 'timed out'}).")
            if write.status >= 500 or write.status == _TIMED_OUT:
                raise Uncertain(f"It was sent, and the site answered with error {write.status}.{quoted}")
        if writes and all(write.status >= 400 for write in writes):
            if self._signs_in and writes[0].status == 403:
                raise SignedOut(f"The site refused it (403).{quoted}")
            raise Rejected(
                f"The site says: {said}" if said else f"The site refused it ({writes[0].status}).{quoted}"
            )
        pages = [request for request in self._surface.requests if request.loads_page and not request.writes]
        if writes and pages and not 0 < pages[-1].status < 400:
            raise Uncertain("It was sent and answered, but the page after it did not load.")
        if now.asks_password and not before.asks_password and self._signs_in:
            if writes and writes[0].location:
                raise Uncertain("It was sent, and the sign-in ran out before the site showed how it went.")
            raise SignedOut("The site asked for a sign-in instead of taking the row.")
        praised = [
            line
            for line in {*news} & {*now.notices, *now.headings}
            if wording.SUCCESS.search(line) and not wording.TROUBLE.search(line)
        ]
        if said and not praised:
            # After a redirect, red text may be no more than a part of the next page.
            redirected = bool(writes and writes[0].location) and endpoint(now.url) != endpoint(before.url)
            if not redirected or (wording.TROUBLE.search(said) and any(line in said for line in now.notices)):
                raise Rejected(f"The site says: {said}")
        plain = [
            line for line in news if not (wording.SUCCESS.search(line) and not wording.TROUBLE.search(line))
        ]
        if news and plain == news and len(news) <= 3 and not (writes and writes[0].location):
            worded = any(map(wording.TROUBLE.search, news)) and not re.search(r"\bbut\b", " ".join(news))
            if worded or (still and moved_on and writes and await form() == "kept"):
                raise Rejected(f"The site says: {_quote(news)}")
