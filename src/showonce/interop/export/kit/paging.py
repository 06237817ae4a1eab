"""Finding the control that leads to more of a list, and looking for a record on every page."""

from typing import Any

from playwright.sync_api import Locator

from showonce.interop.export.kit.acting import click
from showonce.interop.export.kit.finding import open_menus
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Parked,
    check_replies,
    js_locator,
    js_values,
    page_texts,
    session,
    wait_until,
)
from showonce.page.records.paging_words import MORE_NAME, NEXT_NAME, PAGED_ADDRESS, meaning


def evidence(control: dict[str, Any]) -> float:
    """How much speaks for a control leading to more records. It takes 3."""
    said = set(map(meaning, control["says"]))
    if said & {"back", "other"}:
        return 0
    worth = {"next page": 4, "next": 3, "more": 3, "arrow": 1.5, "just more": 1.5, "double arrow": 1}
    named = 3 if MORE_NAME.search(control["classes"]) else 2 if NEXT_NAME.search(control["classes"]) else 0
    score = max(named, *(worth.get(one or "", 0) for one in said))
    around = 2 * control["paging"] + 1.5 * bool(PAGED_ADDRESS.search(control["address"]))
    if control["following"]:
        return 4.6 if around else 3
    # A "view more" that leaves for an ordinary address opens another list.
    leaves = "more" in said and not around and control["address"][:1] not in ("", "#", "j")
    return score + around if score and not leaves else 0


def next_page(items: Locator, *, in_pager: bool = False) -> Locator | None:
    """The next link, next page number or "load more" of these items. None on the last page."""
    scope = items.page.locator(":root") if in_pager else js_locator(items.last, "pagerScope")
    controls = scope.locator("a, button, input[type=submit], input[type=button], [role=button], [onclick]")
    found = {at: one for at, one in enumerate(js_values(controls, "describeControl")) if one}
    # A "show more" that the page repeats unfolds one item each time.
    words = [one["says"] for one in found.values()]
    leads = [at for at, one in found.items() if evidence(one) >= 3 and words.count(one["says"]) <= 2]
    # A button called "Next" may as well lead on through a form.
    leads = [at for at in leads if not in_pager or found[at]["paging"] or found[at]["address"]]
    best = max(leads, key=lambda at: (evidence(found[at]), not found[at]["ended"], at), default=None)
    return None if best is None or found[best]["ended"] else controls.nth(best)


def usable(pager: Locator) -> Locator | None:
    """A list may have the same pager above and below it."""
    return next((control for control in pager.all() if control.is_enabled()), None)


def shows(locator: Locator) -> bool:
    """Whether the element is on this page or a later one. Too early a no would make a record twice."""
    seen = set()
    while not wait_until(locator.count, STILL_S):
        check_replies(may_not_exist=True)
        if session.pending:
            raise Parked("The page was still loading, so it is not known whether it has the record.")
        text = page_texts()
        if text in seen or (pager := next_page(locator, in_pager=True)) is None:
            return False
        seen.add(text)
        if len(seen) > 50:
            raise Parked("The record is not on the first 50 pages of the list.")
        click(pager)
    return True


def sought(locator: Locator) -> Locator:
    """An element that the row names, on whichever page of the list it is."""
    if not (wait_until(locator.count, CALM_S) or open_menus(locator) or shows(locator)):
        raise Parked("The page has no such record. Correct the row.")
    return locator
