"""The fields of a record or of a detail page, and reading them."""

from collections.abc import Mapping

from playwright.sync_api import Locator

from showonce.interop.export.kit.cells import Row
from showonce.interop.export.kit.finding import Scope
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    check_replies,
    js_locator,
    js_values,
    looks,
    session,
)
from showonce.page.records.reading import sort_of

Picks = Mapping[str, Locator | tuple[Locator, str]]
"""For each name, the element whose text it is, or an element and one of its attributes."""


def cell(item: Locator, column: str | int) -> Locator:
    """A table row's cell under this heading, or at this place from 1."""
    return js_locator(item, "cellOf", column)


def table_cell(scope: Scope, column: str | int, row_start: str | None = None) -> Locator:
    """The cell under this heading, in the row that starts with these words."""
    return cell(js_locator(scope.locator("tr, [role=row]"), "isBodyRow", row_start), column)


def part(scope: Locator, path: str, *, itself: bool = False) -> Locator:
    """Like a CSS selector, but blind to emphasis around a value. "span." is a span without a class."""
    return js_locator(scope, "followPath", path, itself)


def labelled(scope: Locator, label: str, kind: str = "*") -> Locator:
    """The element right after a label such as "Price:", or else the one that begins with it."""
    return js_locator(scope, "afterLabel", label, kind)


def above(item: Locator, css: str) -> Locator:
    """The heading of the record's group."""
    return js_locator(item.first, "lastBefore", css)


def siblings(item: Locator, main: str, before: list[str], after: list[str]) -> Locator:
    """All parts of a record that is several elements in a row."""
    return js_locator(item, "withSiblings", main, before, after)


def counted(number: int, of: int, alike: Locator, like: str | None = None) -> Locator:
    """One of several look-alikes. Where some are missing, only the sort of its text can tell which."""
    texts = js_values(alike, "textOf")
    fitting = [at for at, text in enumerate(texts) if sort_of(text) == like]
    if len(fitting) == 1:
        return alike.nth(fitting[0])
    if len(texts) == of or (number == 1 and like is None):
        return alike.nth(number - 1)
    if like is None and texts:
        raise Failed(f"There are {len(texts)} look-alikes, where there were {of} when it was shown.")
    return alike.locator(":not(*)")


def read(locator: Locator, attribute: str | None = None) -> str:
    """An element's text or value, or an attribute. Empty where there is no such element."""
    found = js_values(locator, "readValue", attribute)
    found = [one for one in found if one["shown"]] or found
    if len({one["text"] for one in found}) > 1:
        raise Failed(f"{len(found)} elements fit, and nothing says which one to read.")
    return str(found[0]["text"]) if found else ""


def offered(locator: Locator) -> str:
    """What a condition compares: a field's text, or the name of a button that can be used."""
    return "" if any(one["disabled"] for one in js_values(locator, "readValue", None)) else read(locator)


def read_all(picks: Picks) -> dict[str, str]:
    return {name: read(*one) if isinstance(one, tuple) else read(one) for name, one in picks.items()}


def pick(row: Row, picks: Picks) -> None:
    """Read the fields of a record. One that it lacks is empty."""
    values = read_all(picks)
    row.picked |= values
    row.cells |= values


def pick_from_page(row: Row, picks: Picks) -> None:
    """Read values that the page may still be drawing. A page that lacks them all is the wrong page."""
    loaded = any(request.is_navigation_request() for request in session.requests)
    # A pane or a dialog shows the last item's values until it has those of this one.
    stale = None if loaded else {name: session.last_picked.get(name) for name in picks}
    for quiet in looks():
        values = read_all(picks)
        filled = [bool(text) and not text.lower().startswith("loading") for text in values.values()]
        needs_s = STILL_S if values == stale or not any(filled) else 0 if loaded and all(filled) else CALM_S
        if quiet >= needs_s:
            break
    check_replies()
    if not any((one[0] if isinstance(one, tuple) else one).count() for one in picks.values()):
        raise Failed(f"The page does not show {', '.join(picks)}.")
    session.last_picked |= values
    row.picked |= values
    row.cells |= values
