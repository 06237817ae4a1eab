"""Drop-downs, autocompletes, tag fields and choosers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playwright.sync_api import Locator

from showonce.interop.export.kit.acting import action, click
from showonce.interop.export.kit.entering import Entry, choose_among, leave_field, select
from showonce.interop.export.kit.finding import Scope, field, group, one
from showonce.interop.export.kit.session import (
    CALM_S,
    STILL_S,
    Parked,
    js_locator,
    js_values,
    session,
    wait_for_replies,
    wait_until,
)
from showonce.page.widgets import matching, says
from showonce.values.lists import split_list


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


def note_shown(control: Locator) -> None:
    """What the field before has opened must not pass for this one's, or come to lie over it."""
    leave_field(control.page)
    js_values(control, "atRest")
    js_values(control, "noteShown")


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
    js_values(control, "atRest")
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
                    note_shown(control)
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
