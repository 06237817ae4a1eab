"""Steps that save, and how they ended; and the steps that only look at the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Error, Locator

from showonce.interop.export.kit.entering import Entry, holds, read_back
from showonce.interop.export.kit.finding import one
from showonce.interop.export.kit.messages import Glance, Message, glance
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    Parked,
    Uncertain,
    asks_password,
    js_values,
    looks,
    session,
    wait_until,
    writes,
)
from showonce.page.request import address_of
from showonce.page.wording import MISHAP, TROUBLE, is_praise
from showonce.values.text import fold


def form_state(entries: list[Entry]) -> str:
    """Whether what was typed is `kept`, `emptied` or `gone`."""
    typed = [entry for entry in entries if not entry.locator.page.is_closed()]
    typed = [entry for entry in typed if entry.is_typed] or typed
    found = [(entry.value, text) for entry in typed for text in js_values(entry.locator, "valueOf")]
    kept = sum(holds(value, text or "", reformats=True) for value, text in found)
    return "gone" if not found else "kept" if 2 * kept > len(found) else "emptied"


def complaints(before: Glance, now: Glance, entries: list[Entry]) -> str:
    """The new error messages. On a page without the form, red text may be no more than a part of it."""
    cells = fold(" ".join(entry.value for entry in entries))
    new = [line for line in now.fresh if line not in before.lines]
    troubled = [line for line in new if any(word not in cells for word in TROUBLE.findall(fold(line)))]
    marked = [line for line in now.errors if line not in before.lines]
    if entries and form_state(entries) != "kept":
        marked = [line for line in marked if line in troubled]
    said = [line for line in marked if re.search(r"[^\W\d]", line)] or (troubled if len(new) <= 3 else [])
    return " ".join(dict.fromkeys(said))[:400]


def may_have_been_kept(before: Glance, now: Glance, said: str) -> bool:
    """A person sends a refused row again, so nothing in the replies or on the page may speak against that."""
    statuses = writes()
    if any(status in (0, 408) or status >= 500 for status in statuses):
        return True
    if all(status >= 400 for status in statuses):
        return False
    new = [line for line in now.fresh if line not in before.lines]
    messages = [said, *(new if len(new) <= 3 else [])]
    pages = [status for request, status in session.requests.items() if request.is_navigation_request()]
    is_dead_end = any(not 0 < status < 400 for status in pages[-1:])
    return is_dead_end or any(MISHAP.search(line) or is_praise(line) for line in messages)


@contextmanager
def saving(
    expect: Message | None = None,
    *,
    address: Message | None = None,
    form: str | None = None,
    may_only_lead_on: bool = False,
) -> Iterator[None]:
    """Read the form back, let the block send it, and wait for the sign that the site kept it.

    The sign is a new message, a new address, or a form that is "emptied", "gone" or either ("accepted").
    Sites answer a refusal with status 200 too, so without its sign the row is uncertain.
    """
    entries = read_back()
    before, was_at, asked = glance(watch=True), session.page.context.pages[-1].url, asks_password()
    actions = session.actions
    try:
        yield
    except (Failed, Error) as error:
        if session.actions > actions and writes():
            raise Uncertain(f"It was being sent when this happened: {error}") from error
        raise
    if may_only_lead_on and not wait_until(writes, CALM_S):
        return
    for quiet in looks():
        if not all(writes()) and session.pending and quiet < STILL_S:
            continue
        now, url = glance(), session.page.context.pages[-1].url
        said = complaints(before, now, entries)
        taken = all(0 < status < 400 for status in writes()) and asks_password() <= asked
        if expect:
            new = [line for line in now.lines if line not in before.lines]
            kept = any(map(expect.is_in, [*now.fresh, *new])) and not (said and form_state(entries) == "kept")
            kept = kept or (quiet >= CALM_S and not said and any(expect.is_in(x, loose=True) for x in new))
        elif form == "accepted":
            is_taken = may_only_lead_on or form_state(entries) != "kept"
            kept = (
                quiet >= CALM_S
                and not said
                and is_taken
                and (not address or address.is_whole(address_of(url)))
            )
        elif address:
            kept = url != was_at and address.is_whole(address_of(url)) and not TROUBLE.search(said)
        else:
            kept = quiet >= CALM_S and not said and form in (None, form_state(entries))
        if kept and taken and (writes() or quiet >= CALM_S):
            session.saves += 1
            return
        if quiet >= CALM_S and (said or not taken):
            if asks_password() > asked or may_have_been_kept(before, now, said):
                break
            if said or all(status >= 400 for status in writes()):
                raise Failed(f"The site refused it. {said}".strip())
    raise Uncertain(
        "It was sent, but nothing shows that it was kept. Look on the site before sending it again."
    )


def expect_text(message: Message) -> None:
    if not wait_until(lambda: any(map(message.is_in, [*glance().lines, *session.alerts]))):
        raise Failed(f'The page does not show "{message}".')


def expect_address(address: Message) -> None:
    if not wait_until(lambda: address.is_whole(address_of(session.page.context.pages[-1].url))):
        raise Failed(f"The page is not at {address}.")


def expect_element(locator: Locator, *, shown: bool = True) -> None:
    if not wait_until(lambda: bool(locator.count()) == shown):
        raise Failed("The element did not come." if shown else "The element did not go.")


def verify(text: str, locator: Locator | None = None) -> None:
    """Make sure that the right record has opened: a line of the page, or this field, reads so."""

    def is_shown() -> bool:
        found = js_values(one(locator), "valueOf") if locator else glance().lines
        return any(fold(line or "") == fold(text) for line in found)

    if text and not wait_until(is_shown, STILL_S):
        raise Parked(f'The record that opened is not "{text}".')
