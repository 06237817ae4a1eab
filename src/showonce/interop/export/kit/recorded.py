"""The steps of an imported recording, which go by the recorder's own selectors."""

import re
from collections.abc import Sequence

from playwright.sync_api import Locator

from showonce.interop.export.kit.entering import choose_among, fill, select
from showonce.interop.export.kit.finding import Scope, named, one
from showonce.interop.export.kit.session import STILL_S, Failed, js_locator, wait_until


def by_selector(scope: Scope, selector: str) -> Locator:
    """A selector in Puppeteer's syntax, such as `#city`, `aria/City`, `text/Save` or `xpath///h1`."""
    for hop in selector.split(" >>>> "):
        kind, _, rest = hop.partition("/")
        if kind == "aria":
            name, role = re.sub(r'\[role="\w+"\]', "", rest), re.search(r'\[role="(\w+)"\]', rest)
            roles = [role[1]] if role else ["button", "link", "tab", "menuitem", "option", "heading"]
            found = scope.locator(":not(*)") if role else scope.get_by_label(named(name))
            for each_role in roles:
                found = found.or_(scope.get_by_role(each_role, name=named(name) if name else None))  # type: ignore[arg-type]
        elif kind == "text":
            found = scope.get_by_text(rest)
        else:
            found = scope.locator(
                f"xpath={rest}" if kind == "xpath" else f"css={hop.removeprefix('pierce/')}"
            )
        scope = found
    return found


def recorded(scope: Scope, *selectors: str, spare: Sequence[str] = (), is_field: bool = False) -> Locator:
    """The element on which the selectors that match anything agree. `spare` ones choose among several."""

    def matching_any(texts: Sequence[str]) -> list[Locator]:
        found = (js_locator(by_selector(scope, text), "controlOf", is_field) for text in texts)
        return [locator for locator in found if locator.count()]

    if not wait_until(lambda: matching_any(selectors), STILL_S):
        return js_locator(by_selector(scope, selectors[0]), "controlOf", is_field)
    found, *others = matching_any(selectors)
    for other in others:
        found = found.and_(other)
    if not found.count():
        raise Failed("The recorded selectors lead to different elements.")
    for other in matching_any(spare) if found.count() > 1 else ():
        found = found.and_(other) if found.and_(other).count() else found
    return found


def enter(locator: Locator, value: str, *, label: str | None = None) -> None:
    """A recording does not say whether its field is a select, one of a group of buttons, or takes text."""
    if not value:
        return
    kind = one(locator).evaluate("(el) => el.type")
    if kind in ("select-one", "select-multiple"):
        select(locator, value, label=label)
    elif kind in ("radio", "checkbox"):
        choose_among(js_locator(locator, "groupOf"), value, label=label, several=kind == "checkbox")
    else:
        fill(locator, value)
