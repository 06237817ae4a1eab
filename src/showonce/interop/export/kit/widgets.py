"""Calendars, dates in segments, editors and sliders."""

import html
import re
from datetime import datetime
from decimal import Decimal, InvalidOperation

from playwright.sync_api import Locator

from showonce.interop.export.kit.acting import click
from showonce.interop.export.kit.dropdowns import note_shown, opened, shown_by
from showonce.interop.export.kit.entering import Entry, fill, holds, leave_field
from showonce.interop.export.kit.finding import one
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Failed,
    js_locator,
    js_values,
    session,
    wait_for_replies,
    wait_until,
)
from showonce.values.conventions import DateOrder
from showonce.values.dates import parse_date
from showonce.values.sameness import bare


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
    note_shown(control)
    click(js_locator(control, "nearest", opener) if opener else control)
    js_values(control, "atRest")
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
