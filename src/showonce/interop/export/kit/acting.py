"""Clicks, keys, addresses, dialogs and downloads."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from playwright.sync_api import Download, Error, Locator, Page

from showonce.browser.downloads import reserve
from showonce.interop.export.kit.cells import Row
from showonce.interop.export.kit.finding import dismiss_notices, one
from showonce.interop.export.kit.messages import Message
from showonce.interop.export.kit.session import (
    CALM_S,
    Failed,
    js_locator,
    js_values,
    session,
    wait_for_replies,
    wait_until,
)


def uncovered(locator: Locator) -> Locator:
    """The only match, once a banner or an open menu no longer lies over it. No click is ever forced."""
    element = one(locator)
    if (row := js_locator(element, "revealerOf")).count():
        row.hover()
    for attempt in range(3):
        if wait_until(lambda: not any(js_values(element, "isCovered")), CALM_S):
            break
        if not dismiss_notices():
            element.page.evaluate("document.activeElement?.blur()")
            if attempt and element.page.locator("[aria-expanded=true]:visible").count():
                element.page.keyboard.press("Escape")
    return element


@contextmanager
def action() -> Iterator[None]:
    """A click may close its own window, which Playwright then reports as an error."""
    session.forget()
    windows = len(session.page.context.pages)
    try:
        yield
    except Exception as error:
        if "has been closed" not in str(error) or not 0 < len(session.page.context.pages) < windows:
            raise
    wait_for_replies()


def click(locator: Locator, *, twice: bool = False) -> None:
    element = uncovered(locator)
    try:
        with action():
            element.click(click_count=2 if twice else 1)
    except Error:
        if any(js_values(element, "isCovered")):
            raise Failed("The element is disabled, or something lies over it.") from None
        raise


def pointing_at(menu: Locator, locator: Locator) -> Locator:
    """An element that may show only while the pointer is over its menu."""
    if not locator.count() and wait_until(menu.count, CALM_S):
        uncovered(menu).hover()
    return locator


def press(locator: Locator, *keys: str) -> None:
    element = one(locator)
    with action():
        element.press(keys[0])
        for key in keys[1:]:
            element.page.keyboard.press(key)


def drag(locator: Locator, onto: Locator) -> None:
    element, place = uncovered(locator), one(onto)
    with action():
        element.drag_to(place, steps=8)


def go(page: Page, pattern: str, *cells: str) -> None:
    """Open an address. Each cell is percent-encoded, and takes the place of a {} in the pattern."""
    if cells and not any(cells):
        raise Failed("The row has nothing for the address.")
    address = pattern.format(*(quote(cell, safe="") for cell in cells)) if cells else pattern
    address = urljoin(page.url, address)
    if cells and urlsplit(address).scheme not in ("http", "https"):
        raise Failed(f'"{address}" is not a web address.')
    with action():
        # Going to where it is already would only jump to the anchor, and leave the form filled.
        if "#" in address and page.url.partition("#")[0] == address.partition("#")[0]:
            page.goto("about:blank")
        page.goto(address, wait_until="domcontentloaded")


def go_back() -> None:
    with action():
        session.page.context.pages[-1].go_back(wait_until="domcontentloaded")


def close_tabs(keep: int = 1) -> None:
    for extra in session.page.context.pages[keep:]:
        extra.close()


def close_tab() -> None:
    close_tabs(keep=max(len(session.page.context.pages) - 1, 1))


@contextmanager
def answering(answers: Mapping[str, bool | str]) -> Iterator[None]:
    """Answer the browser's questions: True is OK, False is Cancel, and text is typed. * is any text."""
    before = session.answer
    session.answer = lambda asked: next(
        (answer for question, answer in answers.items() if Message(question).is_whole(asked)), None
    )
    try:
        yield
    finally:
        session.answer = before


@contextmanager
def downloading(page: Page, row: Row, name: str = "") -> Iterator[None]:
    """Keep the file that the block fetches in a folder beside this script, overwriting nothing."""
    files: list[Download] = []

    def note(file: Download) -> None:
        files.append(file)

    def watch(opened: Page) -> None:
        opened.on("download", note)

    watch(page)
    page.on("popup", watch)
    try:
        yield
        if not wait_until(lambda: files):
            raise Failed("No file came.")
    finally:
        page.remove_listener("download", note)
        page.remove_listener("popup", watch)
    if failure := files[0].failure():
        raise Failed(f"The download failed: {failure}.")
    script, suggested = Path(sys.argv[0]).resolve(), Path(files[0].suggested_filename)
    path = reserve(script.with_name(f"{script.stem}-downloads"), name or suggested.stem, suggested.suffix)
    files[0].save_as(path)
    row.picked["download"] = "; ".join(filter(None, [row.picked.get("download"), str(path)]))
