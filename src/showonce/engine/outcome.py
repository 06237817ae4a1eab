"""How a commit ended: kept, refused, or not known.

No status code, address or message is enough alone. Sites answer a refusal with 200, answer success and an
expired sign-in with the same redirect, and leave the last row's message up. So:

1. Wait for the requests that the commit set off.
2. A reply that asks for a sign-in or a pause means that nothing was kept.
3. The taught sign of success counts only if it is new since the click.
4. Once the page is calm: no reply or a server error is doubt, and a refusing status or a new error message
   is a rejection.
5. Anything else, at the deadline, is not known.
"""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from showonce.engine.inputs import Inputs
from showonce.engine.messages import Message
from showonce.engine.patience import CALM_S, STILL_S, Patience, asked_pause_s
from showonce.engine.stops import Rejected, SignedOut, Throttled, Uncertain
from showonce.engine.surface import Surface
from showonce.page import wording
from showonce.page.glance import Glance, complaints, new_lines, quoted
from showonce.page.request import Request, address_of, endpoint, same_site
from showonce.page.snapshot import Snapshot
from showonce.program import english
from showonce.program.steps import Sign

_SIGNED_OUT_STATUSES = {401, 419, 440}
_TOO_MANY_REQUESTS = 429
# A proxy that gave up may have passed the request on.
_TIMED_OUT = 408
# More new lines than this are another page, not a message on this one.
_FEW_LINES = 3

ACCEPTED = Sign(form="accepted")
"""The sign of a commit whose success nobody has seen."""

FormState = Callable[[], Awaitable[str]]
"""Whether the filled fields are `kept`, `emptied` or `gone`; `none` if there were none."""


def asks_for_a_human(snapshot: Snapshot) -> bool:
    texts = (
        f"{node.attrs.get('title', '')} {node.attrs.get('src', '')}"
        if node.tag == "iframe"
        else f"{node.own_text} {node.name or ''}"
        for node in snapshot.nodes
        if node.seen
    )
    return any(wording.HUMAN_CHECK.search(text) and "protected by" not in text for text in texts)


@dataclass
class _Aftermath:
    """One look at the page after the click."""

    before: Glance
    now: Glance
    requests: Sequence[Request]
    dialogs: Sequence[str]
    cells: str

    @property
    def reloaded(self) -> bool:
        return self.now.document != self.before.document

    @cached_property
    def writes(self) -> list[Request]:
        """The commit's own requests, apart from those to counters of visits and the like."""
        writes = [request for request in self.requests if request.writes]
        posted = [request for request in writes if request.loads_page]
        return posted or [request for request in writes if same_site(request.url, self.before.url)] or writes

    @property
    def redirected(self) -> bool:
        return any(write.location for write in self.writes)

    @cached_property
    def news(self) -> list[str]:
        """New text, apart from clocks, counters and "Saving…"."""
        standing = {re.sub(r"\d+", "", line) for line in self.before.lines if re.search(r"\d", line)}
        lines = [
            line for line in new_lines(self.before, self.now) if re.sub(r"\d+", "", line) not in standing
        ]
        return [*self.dialogs, *(line for line in lines if not wording.BUSY.search(line))]

    @cached_property
    def troubled(self) -> list[str]:
        return [
            line
            for line in self.news
            if any(word not in self.cells for word in wording.TROUBLE.findall(line))
        ]

    @cached_property
    def said(self) -> str:
        """What the page marks as an error."""
        return complaints(self.before, self.now) or quoted(
            [line for line in self.dialogs if line in self.troubled]
        )

    @property
    def announces_trouble(self) -> bool:
        """Stronger than `said`: on another page, red text may be no more than a part of that page."""
        messages = {*self.now.notices, *self.dialogs, *(line for _, line in self.now.alarms)}
        return bool(messages.intersection(self.troubled))

    @property
    def praised(self) -> bool:
        prominent = {*self.now.notices, *self.now.headings, *(line for _, line in self.now.alarms)}
        return any(
            wording.is_praise(line) for line in self.news if line in prominent or len(self.news) <= _FEW_LINES
        )

    def looks_accepted(self, form: str, *, as_recorded: bool) -> bool:
        """Without a taught sign: the page says so, or has taken the form and says nothing against it."""
        moved_on = len(self.news) > _FEW_LINES and (self.redirected or form == "none")
        elsewhere = self.redirected and endpoint(self.now.url) != endpoint(self.before.url)
        if self.announces_trouble or (self.said and not elsewhere):
            return False
        if self.praised:
            return True
        if not as_recorded or (self.troubled and not moved_on):
            return False
        if form in ("gone", "none") or not self.reloaded:
            return form != "kept"
        # The form has come back. Anything new beside it, other than the row itself, may be a refusal.
        remarks = any(word not in self.cells for word in re.findall(r"[^\W\d_]+", " ".join(self.news)))
        return not remarks and (self.redirected or form == "emptied")

    @property
    def saying(self) -> str:
        text = self.said or quoted(self.news[:_FEW_LINES])
        return f" The site says: {text}" if text else ""


class Judge:
    def __init__(self, surface: Surface, timeout_s: float, *, signs_in: bool) -> None:
        self.sign_in_endpoints: set[str] = set()
        self._surface = surface
        self._timeout_s = timeout_s
        self._signs_in = signs_in
        self._last_success = ""

    async def verdict(self, expect: str | Sign | None, inputs: Inputs, form: FormState) -> None:
        """Return if the site kept the commit. `Surface.marked` is the page from before it."""
        surface = self._surface
        before, cells = surface.marked, " ".join(inputs.values.values())
        standing = Counter(before.lines)
        is_taught = isinstance(expect, str) or (expect is not None and expect.form != "accepted")
        patience = Patience(surface, self._timeout_s)
        await surface.settle()

        async def look(*, containing: str | None = None) -> _Aftermath:
            now = await surface.glance(thorough=containing is None, containing=containing or "")
            after = _Aftermath(before, now, surface.requests, surface.dialogs, cells)
            self._raise_if_turned_away(after)
            return after

        # Nearly every row ends here, without the cost of reading the whole page.
        if isinstance(expect, str):
            message = Message(expect, inputs)
            after = await look(containing=message.needle)
            line = self._new_message(message, after, standing) if after.writes and not after.said else None
            if line is not None and line not in standing:
                self._last_success = line
                return
        while True:
            after = await look()
            calm = patience.quiet_for(CALM_S)
            if isinstance(expect, str):
                if await self._announced(expect, inputs, after, standing, form, calm=calm):
                    return
                # A message that is about nothing but empty cells may not come at all.
                is_moot = inputs.is_blank(expect) and after.redirected and patience.quiet_for(STILL_S)
                if is_moot and await self._signalled(ACCEPTED, inputs, after, form, calm=calm):
                    return
            elif await self._signalled(expect, inputs, after, form, calm=calm):
                if expect or after.writes or after.reloaded or surface.socket == "none":
                    return
                # Nothing tells a socket's reply from its other messages, so silence must last to mean yes.
                if surface.socket == "lost":
                    raise Uncertain("The page lost its connection to the site, so it may not have arrived.")
                if after.praised or patience.quiet_for(STILL_S):
                    return
            standing &= Counter(after.now.lines)
            if calm:
                self._raise_for_replies(after, final=patience.over)
                await self._raise_for_page(after, form, still=patience.quiet_for(STILL_S) and is_taught)
            if not await patience.wait():
                missing = (
                    f"{english.expectation(expect)} did not follow"
                    if expect
                    else "nothing showed that it was kept"
                )
                was_sent = after.requests or surface.socket != "none"
                done = "It was sent" if was_sent else "The page sent nothing that showonce saw"
                raise Uncertain(f"{done}, {'but' if was_sent else 'and'} {missing}.{after.saying}")

    def _led_to_sign_in(self, write: Request, after: _Aftermath) -> bool:
        """Only the last part of the address counts: the pages that manage users have "auth" in theirs."""
        page = urlsplit(write.location).path.rstrip("/").rpartition("/")[2]
        if wording.SIGN_IN.search(page) and page not in write.endpoint + endpoint(after.before.url):
            return True
        # A home page can be the sign-in for a stranger, and where a save leads for everyone else.
        asks = after.now.asks_password or any(map(wording.SIGN_IN.match, after.news))
        another_site = urlsplit(write.location).netloc != urlsplit(write.url).netloc
        return endpoint(write.location) in self.sign_in_endpoints and (asks or another_site)

    def _raise_if_turned_away(self, after: _Aftermath) -> None:
        if not after.writes or any(write.accepted for write in after.writes[1:]):
            return
        write = after.writes[0]
        if self._signs_in and (write.status in _SIGNED_OUT_STATUSES or self._led_to_sign_in(write, after)):
            raise SignedOut("The site asked for a sign-in instead of taking the row.")
        if write.status == _TOO_MANY_REQUESTS:
            raise Throttled(asked_pause_s(write) or 0)

    def _new_message(
        self, message: Message, after: _Aftermath, standing: Counter[str], *, but: str = ""
    ) -> str | None:
        if after.writes and not any(write.accepted for write in after.writes):
            return None
        now = after.now
        fresh = [
            *(now.lines if after.reloaded else Counter(now.lines) - standing),
            *now.touched,
            *after.dialogs,
        ]
        return message.among(line for line in fresh if line != but)

    async def _announced(
        self,
        expect: str,
        inputs: Inputs,
        after: _Aftermath,
        standing: Counter[str],
        form: FormState,
        *,
        calm: bool,
    ) -> bool:
        if not (after.writes or after.reloaded or calm):
            return False
        line = self._new_message(Message(expect, inputs), after, standing)
        if line is None and not after.said and (after.reloaded or calm):
            line = self._new_message(
                Message(expect, inputs, loose=True), after, standing, but=self._last_success
            )
        if line is None:
            return False
        contradicted = (after.said and line not in after.said) or (line in standing and after.troubled)
        if contradicted and await form() == "kept":
            if line in standing:
                return False
            raise Uncertain(f'The site says both "{line}" and: {after.said}')
        self._last_success = line
        return True

    async def _signalled(
        self, sign: Sign | None, inputs: Inputs, after: _Aftermath, form: FormState, *, calm: bool
    ) -> bool:
        """Signs other than a message are weaker, so any complaint outweighs them."""
        if not all(write.accepted for write in after.writes) or (
            after.now.asks_password > after.before.asks_password
        ):
            return False
        if sign and sign.form == "accepted":
            as_recorded = Message(sign.address or "*", inputs).is_whole(address_of(after.now.url))
            return (calm or after.reloaded) and after.looks_accepted(await form(), as_recorded=as_recorded)
        if sign and sign.address:
            arrived = after.now.url != after.before.url and Message(sign.address, inputs).is_whole(
                address_of(after.now.url)
            )
            return arrived and not after.announces_trouble
        if after.said or not (calm or after.reloaded):
            return False
        if sign:
            return not (after.troubled and len(after.news) <= _FEW_LINES) and await form() == sign.form
        return not after.troubled

    def _raise_for_replies(self, after: _Aftermath, *, final: bool) -> None:
        writes = after.writes
        for write in writes:
            if write.failure or (final and not write.status):
                raise Uncertain(f"It was sent, but no reply came ({write.failure or 'timed out'}).")
            if write.status >= 500 or write.status == _TIMED_OUT:
                raise Uncertain(
                    f"It was sent, and the site answered with error {write.status}.{after.saying}"
                )
        if writes and all(write.status >= 400 for write in writes):
            # A forgery check fails like this when the session behind it has run out.
            stop = SignedOut if self._signs_in and writes[0].status == 403 else Rejected
            raise stop(f"The site refused it ({writes[0].status}).{after.saying}")
        pages = [request for request in after.requests if request.loads_page and not request.writes]
        if writes and pages and not pages[-1].accepted:
            raise Uncertain("It was sent and answered, but the page after it did not load.")
        if self._signs_in and after.now.asks_password > after.before.asks_password:
            if after.redirected:
                raise Uncertain("It was sent, and the sign-in ran out before the site showed how it went.")
            raise SignedOut("The site asked for a sign-in instead of taking the row.")

    async def _raise_for_page(self, after: _Aftermath, form: FormState, *, still: bool) -> None:
        """A rejected row is sent again by the next run, so nothing may suggest that it was kept."""
        if after.praised or not all(write.status for write in after.writes):
            return
        if after.writes and any(map(wording.MISHAP.search, [after.said, *after.news[:_FEW_LINES]])):
            raise Uncertain(f"It was sent, and the site had a fault of its own.{after.saying}")
        elsewhere = after.redirected and endpoint(after.now.url) != endpoint(after.before.url)
        if after.said and (after.announces_trouble or not elsewhere):
            raise Rejected(after.saying.strip())
        is_a_message = 0 < len(after.news) <= _FEW_LINES and not after.redirected
        if is_a_message and (after.troubled or (still and after.writes and await form() == "kept")):
            raise Rejected(after.saying.strip())
