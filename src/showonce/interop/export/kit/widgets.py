"""Drop-downs, autocompletes, tag fields, choosers, calendars and editors."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal, InvalidOperation

from playwright.sync_api import Locator

from showonce.interop.export.kit.acting import action, click
from showonce.interop.export.kit.entering import Entry, choose_among, fill, holds, leave_field, select
from showonce.interop.export.kit.finding import Scope, field, group, one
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
from showonce.page.widgets import matching, says
from showonce.values.conventions import DateOrder
from showonce.values.dates import parse_date
from showonce.values.lists import split_list
from showonce.values.sameness import bare


def shown_by(control: Locator, option: str = "[role=option]") -> list[tuple[str, str]]:
    """Each text that a widget shows apart from its open options, with the kind of element that holds it."""
    return [(text, kind) for texts in js_values(control, "shownBy", option) for text, kind in texts]


def hold_choices(control: Locator, choices: list[list[str]], again: Callable[[], object]) -> None:
    """Each choice is the texts by which the control may show it."""

    def wrong() -> str | None:
        shown = [text for text, _ in shown_by(control)]
        there = all(any(says(text, name) for text in shown for name in names) for names in choices)
        return None if there or not control.count() else ", ".join(shown)

    session.entries.append(Entry(control, ", ".join(names[0] for names in choices), wrong, again))


def opened(control: Locator, css: str) -> Locator:
    """What has appeared since `noteShown` looked."""
    return js_locator(js_locator(control, "documentOf").locator(css), "isNew")


def fitting_options(options: Locator, css: str, value: str, label: str | None) -> list[list[str]]:
    """The texts of each option that the value means. A box around such an option is none."""
    texts = js_values(options, "optionTexts", css)
    found = matching([one[0] for one in texts], value) or matching([one[1] for one in texts], value, label)
    return [texts[at][:2] for at in found if not any(at < other <= at + texts[at][2] for other in found)]


def pick_option(control: Locator, value: str, css: str, label: str | None, searches: bool) -> list[str]:
    """Type and click the exact option. Enter would take whichever one a stale list has marked."""
    options, search = opened(control, css), js_locator(control, "searchField")
    wait_until(lambda: options.count() or search.count(), STILL_S)
    if (searches or not fitting_options(options, css, value, label)) and search.count():
        with action():
            search.fill(value)
            search.press("End")
        wait_until(lambda: session.requests, STILL_S if searches else 0)
        wait_for_replies()
    while not wait_until(lambda: fitting_options(options, css, value, label), 0.05):
        if not any(js_values(options.last, "scrollOptions")):
            wait_until(lambda: fitting_options(options, css, value, label), STILL_S)
            break
    if len(found := fitting_options(options, css, value, label)) != 1:
        raise Parked(f'The list has {len(found) or "no"} options called "{value}".')
    whole, divided = found[0]
    click(js_locator(options, "hasText", whole).last)
    return [value, whole, divided.split(" | ")[0]]


def close_list(control: Locator) -> None:
    if js_values(control, "isExpanded") == [True]:
        control.page.keyboard.press("Escape")


def drop_other_tags(control: Locator, values: list[str], before: list[tuple[str, str]]) -> None:
    """A cell says all that the field is to hold, so what a record had beside that must go."""
    shown = shown_by(control)
    ours = {kind for text, kind in shown if any(says(text, value) for value in values)}
    for text, kind in shown:
        if kind in ours and (text, kind) in before and not any(says(text, value) for value in values):
            if (cross := js_locator(control, "removerOf", text)).count() == 1:
                click(cross)
                close_list(control)
            elif (text, kind) in shown_by(control):
                raise Parked(f'The field holds "{text}", which is not in the row and cannot be removed.')


def choose_in_list(
    locator: Locator,
    value: str,
    *,
    option: str = "[role=option]",
    label: str | None = None,
    searches: bool = False,
    several: bool = False,
    adds: bool = False,
    closer: str = "",
    shows_choice: bool = True,
) -> None:
    """Choose in a drop-down or an autocomplete whose options fit the selector `option`.

    It `searches` if typing asks the server. With `several`, it is set to exactly the cell unless it `adds`.
    """
    if not value:
        return
    control = one(locator)
    before = shown_by(control)

    def is_open(has_picked: bool) -> bool:
        if control.get_attribute("aria-expanded") is None and has_picked:
            return not wait_until(lambda: not opened(control, option).count(), CALM_S)
        return js_values(control, "isExpanded") == [True]

    def pick_each() -> list[list[str]]:
        choices, has_picked = [], False
        for wanted in split_list(value) if several else [value]:
            # A second click on a chosen option would take it away again.
            if several and any(says(text, wanted) for text, _ in shown_by(control, option)):
                choices.append([wanted])
                continue
            if not is_open(has_picked):
                if not has_picked:
                    js_values(control, "noteShown")
                click(js_locator(control, "faceOf"))
            choices.append(pick_option(control, wanted, option, label, searches))
            has_picked = True
        if several and is_open(has_picked):
            if closer:
                click(js_locator(opened(control, "*"), "reads", closer))
            elif js_values(control, "isExpanded") == [True]:
                close_list(control)
            else:
                click(control)
        return choices

    choices = pick_each()
    if several and not adds:
        drop_other_tags(control, [name for names in choices for name in names], before)
    if shows_choice:
        hold_choices(control, choices, pick_each)


def choose_any(scope: Scope, name: str, value: str) -> None:
    """Choose in a select, a group of radio buttons or a drop-down, whichever has this name."""
    control = field(scope, name, "combobox")
    if not value:
        return
    if not wait_until(control.count, STILL_S):
        choose_among(group(scope, name, "radio"), value)
    elif control.and_(scope.locator("select")).count():
        select(control, value)
    else:
        choose_in_list(control, value)


def add_tags(locator: Locator, value: str, key: str = "Enter", *, adds: bool = False) -> None:
    """Type each value of the cell, and then the key that makes a tag of it."""
    if not value:
        return
    control, values = one(locator), split_list(value)
    before = shown_by(control)

    def add() -> None:
        for tag in values:
            if not any(says(text, tag) for text, _ in shown_by(control)):
                control.fill(tag)
                control.press(key)
        # Text that the field would not make a tag of is still in it, where it would pass for one.
        control.fill("")

    add()
    if not adds:
        drop_other_tags(control, values, before)
    hold_choices(control, [[tag] for tag in values], add)


@contextmanager
def choosing(locator: Locator, value: str, *, shows_choice: bool = True) -> Iterator[None]:
    """Open a dialog or a window, in which the block makes the choice."""
    entries, session.entries = session.entries, []
    windows = len(session.page.context.pages)
    click(locator)
    yield
    wait_until(lambda: len(session.page.context.pages) <= windows, STILL_S)
    session.entries = entries
    if shows_choice:
        hold_choices(locator, [[value]], lambda: None)


def turn_to_month(control: Locator, day: datetime, most_pages: int) -> bool:
    """Page through the open picker. False if it does not get to that month."""
    month, picker = None, js_locator(control, "documentOf")

    def months_away() -> int | None:
        text = " ".join(js_values(picker, "pickerMonth"))
        names = re.findall(r"([^\W\d_]{3,})\.?,?\s*(\d{4})\b|(\d{4})\s*([^\W\d_]{3,})", text)
        first = next(filter(None, (parse_date(f"1 {a or d} {b or c}", None) for a, b, c, d in names)), None)
        return (day.year - first.year) * 12 + day.month - first.month if first else None

    while wait_until(lambda before=month: months_away() not in (None, before), STILL_S):  # type: ignore[misc]
        month = months_away()
        year_field, month_field = (js_locator(picker, "pickerField", one) for one in (True, False))
        if month and abs(month) > 12 and year_field.count() and month_field.count():
            if year_field.evaluate("(el) => el.localName") == "select":
                year_field.select_option(label=str(day.year))
            else:
                year_field.fill(str(day.year))
                year_field.blur()
            month_field.select_option(index=day.month - 1)
            return wait_until(lambda: months_away() == 0, STILL_S)
        if not month or abs(month) > most_pages:
            return month == 0
        most_pages = abs(month) - 1
        click(js_locator(picker, "pickerArrow", month > 0))
    return False


def pick_date(
    locator: Locator, value: str, order: DateOrder | None = None, *, opener: str = "", closer: str = ""
) -> None:
    """Click the day in a calendar, since a page may keep only what its picker gives it."""
    if not value:
        return
    if (day := parse_date(value, order)) is None:
        raise Failed(f'The calendar needs a date, and "{value}" is none.')
    control = one(locator)
    takes_text = control.evaluate("(el) => el.matches('input:read-write')")
    js_values(control, "noteShown")
    click(js_locator(control, "nearest", opener) if opener else control)
    if turn_to_month(control, day, 36 if takes_text else 1200):
        wait_until(lambda: False, CALM_S)
        click(js_locator(control, "dayCells").nth(day.day - 1))
        if closer:
            click(js_locator(opened(control, "*"), "reads", closer))
    elif takes_text:
        control.fill(value)
    else:
        raise Failed(f"The calendar does not offer {value}.")

    def wrong() -> str | None:
        shown = [text for text, _ in shown_by(control)]
        return None if any(parse_date(text, order) == day for text in shown) else ", ".join(shown)

    session.entries.append(Entry(control, value, wrong, lambda: None))


def fill_segments(locator: Locator, value: str) -> None:
    """Type a date into a field that has a segment for each of its parts."""
    if not value:
        return
    segments, parts = one(locator).get_by_role("spinbutton"), re.findall(r"[^\W_]+", value)

    def type_in() -> None:
        click(segments.first)
        # A full segment passes the focus on by itself, so each gets all its digits.
        locator.page.keyboard.type("".join(part.zfill(2) if part.isdecimal() else part[0] for part in parts))

    def wrong() -> str | None:
        shown = [bare(text) for text in segments.all_text_contents()]
        same = [text.lstrip("0") for text in shown] == [bare(part).lstrip("0") for part in parts]
        return None if same or not shown else " ".join(shown)

    type_in()
    session.entries.append(Entry(locator, value, wrong, type_in))


def write(locator: Locator, value: str, *, copies: bool = False) -> None:
    """Put text into an editor. One that `copies` it to a hidden field does so after a delay."""
    if not value:
        return
    editor = one(locator)
    before, unchanged = js_values(editor, "hiddenText"), holds(value, editor.inner_text())

    def is_copied() -> bool:
        (copy,) = js_values(editor, "hiddenText")
        plain = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), html.unescape(copy))
        return [copy] != before and all(word in plain.lower() for word in re.findall(r"\w+", value.lower()))

    fill(editor, value)
    editor.press("End")
    leave_field(editor.page)
    if not unchanged and not wait_until(is_copied, session.timeout_s if copies else STILL_S) and copies:
        raise Failed("The editor never handed its text to the form.")


def set_slider(locator: Locator, value: str) -> None:
    """Move a slider that states its number, by the arrow keys."""
    if not value:
        return
    handle = one(locator)
    try:
        wanted = Decimal(value)
    except InvalidOperation:
        raise Failed(f'The slider needs a number, and "{value}" is none.') from None

    def number() -> str:
        return str(handle.evaluate("(el) => el.ariaValueNow ?? el.value"))

    def slide() -> None:
        while gap := wanted - Decimal(number()):
            handle.press("ArrowRight" if gap > 0 else "ArrowLeft")
            if abs(wanted - Decimal(number())) >= abs(gap):
                break
        wait_for_replies()

    slide()
    session.entries.append(Entry(handle, value, lambda: None if holds(value, number()) else number(), slide))
