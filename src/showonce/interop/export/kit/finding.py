"""Locators by the words on the screen."""

import re
from collections.abc import Callable
from contextlib import suppress

from playwright.sync_api import Error, Frame, Locator, Page

from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    Parked,
    js_locator,
    js_values,
    looks,
    session,
    wait_until,
)
from showonce.values.text import squash

Scope = Page | Frame | Locator


def named(words: str) -> re.Pattern[str]:
    """Exactly these words, whatever their case, and with any colon, star or icon around them."""
    plain = re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"\\x{ord(sign[0]):02x}", squash(words))
    return re.compile(rf"^[\s*\ue000-\uf8ff]*{plain}[\s:*\ue000-\uf8ff]*$", re.IGNORECASE)


def field(scope: Scope, name: str, role: str = "textbox") -> Locator:
    """The field with this label, or with these words beside it. The role "any" takes every kind."""
    others = {"textbox": "[contenteditable]", "file": "[type=file]", "any": "input,select,textarea,[role]"}
    alike = scope.get_by_role(role, include_hidden=True)  # type: ignore[arg-type]
    return js_locator(alike.or_(scope.locator(others[role])) if role in others else alike, "isCalled", name)


def group(scope: Scope, name: str, role: str, css: str = ":not(*)") -> Locator:
    """The radio buttons or boxes that fit the selector or, if the page has renamed them, follow this name."""
    marked = scope.locator(css)
    titled = js_locator(scope.get_by_role(role, include_hidden=True), "isInGroup", name)  # type: ignore[arg-type]
    wait_until(lambda: marked.count() or titled.count(), STILL_S)
    return marked if marked.count() else titled


def widget(scope: Scope, name: str, css: str) -> Locator:
    """The widget that comes first after these words. Its own text is its value, and so changes."""
    return js_locator(scope.locator(css), "follows", name, css)


def reading(locator: Locator, text: str) -> Locator:
    """The matches whose whole text this is, on them or on the innermost element inside."""
    return js_locator(locator, "readsAs", text)


def clickable(scope: Scope, words: str) -> Locator:
    """The control with this name or, if the page has none, the text."""
    controls = scope.get_by_role("button", name=named(words))
    for role in ("link", "tab", "menuitem", "option", "checkbox", "radio", "switch"):
        controls = controls.or_(scope.get_by_role(role, name=named(words)))
    texts = js_locator(scope.get_by_text(named(words)), "reads", words)
    wait_until(lambda: controls.count() or texts.count(), STILL_S)
    return texts if texts.count() and not controls.count() else controls


def under(title: str, locator: Locator) -> Locator:
    """The matches under this heading or legend, or in the table row with this text."""
    return js_locator(locator, "isUnder", title)


def in_record(css: str, key: str, locator: Locator) -> Locator:
    """The matches whose row or card shows exactly this text."""
    return js_locator(locator, "isInRecord", css, key)


def twin(number: int, of: int, locator: Locator) -> Locator:
    """One of several that nothing else tells apart. With one more or one fewer, nothing says which."""
    if not wait_until(lambda: locator.count() == of, STILL_S):
        raise Failed(f"The page has {locator.count()} such elements, where it had {of} when it was shown.")
    return locator.nth(number - 1)


def tab(number: int) -> Page:
    """The tab or pop-up window that was opened after the first one, from 1."""
    if not wait_until(lambda: len(session.page.context.pages) > number):
        raise Failed("No new tab or window opened.")
    return session.page.context.pages[number]


def framed(page: Page, find: Callable[[Frame], Locator]) -> Locator:
    """What `find` gives in the one frame of the page that has it."""

    def having() -> list[Frame]:
        return [frame for frame in page.frames[1:] if find(frame).count()]

    wait_until(having, STILL_S)
    if len(frames := having()) > 1:
        raise Failed(f"{len(frames)} frames have such an element.")
    return find(frames[0]) if frames else page.locator(":not(*)")


def scrolled_to(locator: Locator, box: Locator) -> Locator:
    """An entry of a list that draws only those in view. The list is searched from its top."""
    scroll = """(el, onward) => {
        const was = el.scrollTop;
        el.scrollTop = onward * (was + 0.9 * el.clientHeight);
        return el.scrollTop !== was;
    }"""
    one(box).evaluate(scroll, 0)
    while not wait_until(locator.count, 0.05) and box.evaluate(scroll, 1):
        pass
    return locator


def needed(cell: str) -> str:
    """A cell that says which element to take."""
    if not cell:
        raise Parked("An empty cell cannot say which element is meant.")
    return cell


def dismiss_notices() -> bool:
    for notice in session.notices:
        if (button := notice(session.page)).count() == 1:
            button.click()
            return True
    return False


def open_menus(locator: Locator) -> bool:
    """Point at each menu that hides entries, until the element shows."""
    menus = js_locator(locator.page.locator("li, div, nav"), "isClosedMenu")
    for menu in menus.element_handles()[:20]:
        with suppress(Error):
            menu.hover(timeout=1000)
            if locator.count():
                return True
    return False


def one(locator: Locator) -> Locator:
    """The only match, once it is there. Of several, none is taken, unless all are links to one page."""
    has_pointed = False
    for quiet in looks():
        count = locator.count()
        if count == 1:
            return locator
        if count and (leads := set(js_values(locator, "destinationOf"))) != {None} and len(leads) == 1:
            return locator.last
        if count and quiet >= STILL_S:
            raise Failed(f"{count} elements fit, and nothing says which one is meant.")
        if not count and not dismiss_notices() and quiet >= CALM_S and not has_pointed:
            has_pointed = True
            if open_menus(locator):
                return one(locator)
    said = " ".join(locator.page.locator("[class*=error i]:visible, [role=alert]:visible").all_inner_texts())
    raise Failed("The page has no such element." + f" It says: {squash(said)[:200]}" * bool(said.strip()))


def nameless(locator: Locator) -> Locator:
    """The matches that have no words, such as icons."""
    return js_locator(locator, "isNameless")
