"""Putting values into plain fields, and reading them back before anything is sent."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Error, Locator, Page

from showonce.interop.export.kit.acting import action, click
from showonce.interop.export.kit.cells import Row
from showonce.interop.export.kit.finding import dismiss_notices, one
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    Parked,
    js_locator,
    js_values,
    session,
    wait_for_replies,
    wait_until,
)
from showonce.page.widgets import matching
from showonce.values.lists import split_list
from showonce.values.sameness import bare
from showonce.values.text import squash
from showonce.values.truth import as_yes_no


class Entry(NamedTuple):
    """A value in a field. `wrong` gives what the field holds if that is something else."""

    locator: Locator
    value: str
    wrong: Callable[[], str | None]
    enter_again: Callable[[], object]
    is_typed: bool = False


def secret(name: str) -> str:
    return os.environ[f"SHOWONCE_SECRET_{name.upper()}"]


def holds(wanted: str, shown: str, *, reformats: bool = False) -> bool:
    """A page may write 5 as 5.00, but not cut, round or replace anything."""
    if squash(wanted) == squash(shown):
        return True
    numbers = [text.replace(",", "") if reformats else text for text in (wanted, shown)]
    if all(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", text) for text in numbers):
        return Decimal(numbers[0]) == Decimal(numbers[1])
    return reformats and bare(wanted) == bare(shown)


def reader(element: Locator) -> Callable[[], str | None]:
    """Reads a field, also once the page has drawn it again or put it out of sight. None if it is gone."""
    handle = element.element_handle()
    script = """(el) => !el.isConnected ? null
        : el.files ? [...el.files].map((file) => file.name).join("\\n")
        : el.options ? [...el.selectedOptions].map((option) => option.label).join("\\n")
        : el.value ?? el.innerText"""

    def read() -> str | None:
        text: str | None = None
        with suppress(Error):
            text = handle.evaluate(script)
        return element.evaluate(script) if text is None and element.count() == 1 else text

    return read


def hold(
    element: Locator, value: str, again: Callable[[], object], *, reformats: bool = False, typed: bool = False
) -> None:
    read = reader(element)

    def wrong() -> str | None:
        shown = read()
        return None if shown is None or holds(value, shown, reformats=reformats) else shown

    session.entries.append(Entry(element, value, wrong, again, typed))


def enabled(locator: Locator) -> Locator:
    """A notice can switch the form off for as long as it is up."""
    element = one(locator)
    if session.notices and not element.is_enabled():
        dismiss_notices()
    return element


def fill(
    locator: Locator, value: str, *, keys: bool = False, reformats: bool = False, clears: bool = False
) -> None:
    """Type a text. An empty one leaves the field alone, unless it `clears`.

    `keys` is for a page that listens to key presses, and `reformats` for one that adds punctuation.
    """
    if not value and not clears:
        return
    element = enabled(locator)

    def type_in(by_keys: bool) -> None:
        # Enter would send the form, and Tab would leave the field.
        if by_keys and not re.search(r"[\n\r\t]", value):
            element.clear()
            element.press_sequentially(value)
        else:
            element.fill(value)

    with action():
        type_in(keys)
    hold(element, value, lambda: type_in(keys or reformats), reformats=reformats, typed=True)


def leave_field(page: Page) -> None:
    """Some pages look a value up, or save it, when its field is left."""
    for frame in page.frames:
        with suppress(Error):
            frame.evaluate("document.activeElement?.blur()")
    wait_for_replies()


def tick(box: Locator, wanted: bool) -> None:
    if js_values(box, "isOn") != [wanted]:
        click(js_locator(box, "handleOf"))


def check(locator: Locator, value: str = "yes") -> None:
    """Tick a box for yes, and untick it for no. An empty cell leaves it alone."""
    if not value:
        return
    if (wanted := as_yes_no(value)) is None:
        raise Parked(f'A box needs yes or no, and the cell is "{value}".')
    box = enabled(locator)
    tick(box, wanted)

    def wrong() -> str | None:
        return "the opposite" if js_values(box, "isOn") == [not wanted] else None

    session.entries.append(Entry(box, value, wrong, lambda: tick(box, wanted)))


def places_of(value: str, labels: list[str], codes: list[str], label: str | None, several: bool) -> list[int]:
    """Which options a cell means. `label` says how their text is built around it, as in "{} (*"."""
    places = []
    for wanted in split_list(value, labels) if several else [value]:
        found = matching(codes, wanted) if label == "value" else []
        found = found or matching(labels, wanted, None if label == "value" else label)
        # Country lists repeat the likeliest entries at the top.
        repeated = len({codes[at] for at in found}) == 1 and codes[found[0]]
        if len(found) != 1 and not repeated:
            raise Parked(f'The field has {len(found) or "no"} options called "{wanted}".')
        places.append(found[0])
    return sorted(places)


def select(locator: Locator, value: str, *, label: str | None = None) -> None:
    """Take the option with exactly these words. With label="value", the cell may be the option's code."""
    if not value:
        return
    element = enabled(locator)
    several = element.get_attribute("multiple") is not None

    def chosen() -> dict[int, str]:
        (options,) = js_values(element, "optionsOf")
        labels, codes = [option[0] for option in options], [option[1] for option in options]
        return {at: labels[at] for at in places_of(value, labels, codes, label, several)}

    def is_offered() -> bool:
        with suppress(Parked):
            return bool(chosen())
        return False

    # The options may depend on an earlier field, and still be on their way.
    wait_until(is_offered, STILL_S)
    options = chosen()
    hold(element, "\n".join(options.values()), lambda: element.select_option(index=list(options)))
    with action():
        element.select_option(index=list(options))


def choose_among(options: Locator, value: str, *, label: str | None = None, several: bool = False) -> None:
    """Mark exactly the radio button, or the boxes or chips, that the cell names."""
    if not value:
        return
    options = js_locator(options, "isOperable")
    if not wait_until(options.count):
        raise Failed("The page has no such options.")
    labels = js_values(options, "choiceName")
    codes = options.evaluate_all("(all) => all.map((el) => el.getAttribute('value') ?? '')")
    if len(set(labels)) < len(labels):
        codes = [f"{code}#{at}" for at, code in enumerate(codes)]
    wanted = places_of(value, labels, codes, label, several)

    def mark() -> None:
        for at in range(len(labels)) if several else wanted:
            tick(options.nth(at), at in wanted)

    def wrong() -> str | None:
        states = js_values(options, "isOn")
        marked = [at for at, is_on in enumerate(states) if is_on]
        return None if marked == wanted or not states else "another choice"

    mark()
    session.entries.append(Entry(options, value, wrong, mark))


def upload(locator: Locator, row: Row, value: str, *, stays: bool = True) -> None:
    """Attach the files that a cell names, from the sheet's folder. Some pages empty the field at once."""
    if not value:
        return

    def path_of(name: str) -> Path:
        return row.folder / Path(name.replace("\\", "/")).expanduser()

    paths = [path_of(value)] if path_of(value).is_file() else list(map(path_of, split_list(value)))
    if missing := [path for path in paths if not path.is_file()]:
        raise Failed(f"There is no file {missing[0]}. Paths count from the sheet's folder.")
    element = one(locator)
    with action():
        element.set_input_files(paths)
    if stays:
        hold(element, "\n".join(path.name for path in paths), lambda: element.set_input_files(paths))


def read_back(*, leave: bool = True) -> list[Entry]:
    """Make sure that the newest tab's fields hold their values, entering each again once if it does not.

    Some pages change a value when its field is left. Without `leave`, a list of suggestions stays open.
    """
    page = session.page.context.pages[-1]
    entries = [entry for entry in session.entries if entry.locator.page is page]
    others = [entry for entry in session.entries if entry.locator.page is not page]
    if entries and leave:
        leave_field(page)
    for attempt in range(2):
        wait_until(lambda: all(entry.wrong() is None for entry in entries), CALM_S)
        wrong = [(entry, shown) for entry in entries if (shown := entry.wrong()) is not None]
        if not wrong:
            break
        for entry, shown in wrong:
            if attempt:
                hidden = entry.locator.evaluate_all("(all) => all.some((el) => el.type === 'password')")
                change = "a password" if hidden else f'"{entry.value}" to "{shown}"'
                raise Failed(f"The page changed {change}, so the form was not sent.")
            entry.enter_again()
        leave_field(page)
    session.entries = others
    return entries
