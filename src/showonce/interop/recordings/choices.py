"""One deed for the clicks, typing and keys that work a custom drop-down.

Played as recorded, Enter takes whichever option a stale list has highlighted, and the click takes the same
option for every row. As one `choose`, the engine waits for the row's own option.
"""

import re
from collections.abc import Callable, Sequence

from showonce.interop.recordings.deeds import Deed, Recording
from showonce.interop.recordings.elements import Element
from showonce.interop.recordings.tidying import ARROWS
from showonce.values.text import fold

_LIST = re.compile(
    r"select2|chosen-|choices_|selectize|ts-control|combo ?box|autocomplete|typeahead"
    r"|[-_]select\b|\bselect[-_]",
    re.IGNORECASE,
)
_OPTION = re.compile(r"option|suggestion|active-result|ui-menu-item|select2-.*result", re.IGNORECASE)
_SEARCH = re.compile(r"search", re.IGNORECASE)


def _is_a_list(element: Element) -> bool:
    return element.role == "combobox" or any(map(_LIST.search, element.selectors))


def _is_an_option(deed: Deed | None, typed: str = "") -> bool:
    if deed is None or deed.verb != "click" or deed.arrives_at is not None:
        return False
    element = deed.on
    if element.role == "option" or element.mentions(_OPTION):
        return True
    in_results = any(map(_OPTION.search, element.selectors))
    suggested = bool(typed) and fold(typed) in fold(element.label) and element.tag in ("li", "div", "span")
    return element.role != "button" and (in_results or suggested)


def _opens_a_list(deed: Deed | None) -> bool:
    return deed is not None and deed.verb == "click" and deed.arrives_at is None and _is_a_list(deed.on)


def _after_typing(deeds: Sequence[Deed], at: int, opener: Deed | None) -> tuple[int, Deed] | None:
    """Where the choice ends that the typing at `at` begins, and that choice."""
    typing, end = deeds[at], at + 1
    while end < len(deeds) and deeds[end].is_key(*ARROWS):
        end += 1
    following = deeds[end] if end < len(deeds) else None
    field = typing.on
    # The box that a list brings along goes by no name of its own.
    is_the_lists = field.role == "searchbox" or field.mentions(_SEARCH) or not (field.names or field.label)
    opener = opener if is_the_lists else None
    enters = following is not None and following.is_key("Enter") and following.arrives_at is None
    enters = enters and following is not None and not following.tabs
    enters &= bool(opener) or end > at + 1 or _is_a_list(field)
    clicks = _is_an_option(following, typing.value)
    # Chrome records no click on an option that goes as the button is released.
    if not (enters or clicks or opener or (is_the_lists and _is_a_list(field))) or not typing.value:
        return None
    label = following.on.label if following and clicks else ""
    control = opener.on.as_field() if opener else field
    choice = Deed("choose", typing.place, control, [label or typing.value], template=typing.template)
    choice.in_list, choice.searched = True, True
    return end + (enters or clicks), choice


def with_choices(
    deeds: Sequence[Deed], recording: Recording, is_for_a_column: Callable[[Element], bool]
) -> list[Deed]:
    result: list[Deed] = []
    searched_in: Element | None = None
    at = 0

    def add(choice: Deed, *, in_the_same_box: bool = False) -> None:
        last = result[-1] if result else None
        if last and last.in_list and (last.is_on(choice.on) or in_the_same_box):
            last.values += choice.values
        else:
            result.append(choice)

    while at < len(deeds):
        deed, last = deeds[at], result[-1] if result else None
        opener = last if _opens_a_list(last) else None
        at += 1
        if deed.verb == "fill" and (found := _after_typing(deeds, at - 1, opener)):
            at, choice = found
            was_opened = opener is not None and not choice.is_on(deed.on)
            del result[len(result) - was_opened :]
            add(choice, in_the_same_box=not was_opened and deed.is_on(searched_in))
            searched_in = deed.on
        elif (
            last
            and _is_an_option(deed)
            and (opener or (last.verb == "click" and deed.on.role == "option" and last.on.role != "option"))
            and (deed.on.label or is_for_a_column(last.on))
        ):
            result.pop()
            add(Deed("choose", last.place, last.on.as_field(), [deed.on.label], in_list=True))
        elif not deed.is_key(*ARROWS):
            result.append(deed)
        elif deed.tabs or not (last and last.verb == "fill"):
            recording.refuse(deed.place, "the recording does not say what the arrow key chose")
    return result
