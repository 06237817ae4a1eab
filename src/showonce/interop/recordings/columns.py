"""What only the sheet can tell about a recording, which has no pages to show a field's kind or its options.

A click may be a tick or a choice, and a change may be an option's hidden value. Each such guess becomes a
step that the engine checks against the live page, so a wrong one parks its row and enters nothing.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from showonce.errors import BadInput
from showonce.interop.recordings.deeds import ENTRIES, Deed
from showonce.interop.recordings.elements import Element
from showonce.learn.table import Table, name_likeness
from showonce.page import wording
from showonce.program.template import Filter, Slot
from showonce.values.dates import date_patterns, date_readings
from showonce.values.lists import as_array, split_list
from showonce.values.sameness import bare
from showonce.values.text import fold
from showonce.values.truth import as_yes_no

KEY_VARIETY = 0.7
"""A column in which this share of the cells differ tells its rows apart."""
_NAMED_ALIKE = 0.4
_NAMED_THE_SAME = 0.8
_ONE_OF_A_GROUP = re.compile(r"[ _-](?:\d+|yes|no|true|false)$", re.IGNORECASE)
_OPTION_VALUE = re.compile(r"[\w.:|/-]{1,40}")
_PATH = re.compile(r"(?:[A-Za-z]:\\|/).*\.\w{1,5}")
_FILE_FIELD = re.compile(r"file|upload|attach|photo|image|picture|document", re.IGNORECASE)


def column_for(element: Element, among: Collection[str], *, least: float = _NAMED_ALIKE) -> str | None:
    """The one column that is named most like the element."""
    names = [_ONE_OF_A_GROUP.sub("", name) for name in (element.words, *element.names)]
    scores = sorted(((name_likeness(column, *names), column) for column in among), reverse=True)
    clear = scores and scores[0][0] >= least and all(score < scores[0][0] for score, _ in scores[1:2])
    return scores[0][1] if clear else None


def as_upload(deed: Deed) -> Deed:
    """Browsers report a chosen file under a made-up folder. A path that was written by hand is real."""
    if deed.verb != "fill":
        return deed
    if deed.value.startswith("C:\\fakepath\\"):
        return replace(deed, verb="upload", values=[PureWindowsPath(deed.value).name])
    takes_files = deed.on.attribute("type") == "file" or (
        _PATH.fullmatch(deed.value) and deed.on.mentions(_FILE_FIELD) and deed.on.tag in ("", "input")
    )
    return replace(deed, verb="upload") if takes_files else deed


def _holds_dates(table: Table, column: str) -> bool:
    return bool(table.cells[column]) and all(map(date_readings, table.cells[column][:20]))


def _date_template(deed: Deed, column: str) -> str | None:
    moments = date_readings(deed.value).values()
    patterns = {one for moment in moments for one in date_patterns(moment, deed.value)[:2] if "d" in one}
    if len(patterns) > 1:
        raise BadInput(
            f"The date in {deed.place} does not show if {deed.on.words} wants the day or the month first. "
            "Add the row that was recorded to the sheet, or record a day after the 12th."
        )
    return next((str(Slot(column, (Filter("date", one),))) for one in patterns), None)


def maybe_options(table: Table, unused: Collection[str]) -> list[str]:
    """Those that could be for a select or for radio buttons. A number would fit some option by chance."""
    worded = (name for name in unused if any(map(str.isalpha, "".join(table.cells.get(name, ())[:20]))))
    return [name for name in worded if not _holds_dates(table, name)]


def row_by_names(deeds: Sequence[Deed], table: Table) -> dict[str, str]:
    """For a recording of made-up values: the row that it would be, going by the names of its fields."""
    cells = {name: next(iter(table.cells[name]), "") for name in table.columns}
    entries = [deed for deed in deeds if deed.verb in ("fill", "choose", "upload") and not deed.template]
    wanted = {deed: named for deed in entries if (named := column_for(deed.on, table.columns))}
    for column in set(wanted.values()):
        rivals = [deed for deed in wanted if wanted[deed] == column]
        deed = max(rivals, key=lambda one: name_likeness(column, one.on.words, *one.on.names))
        for same in (one for one in rivals if one.values == deed.values):
            same.template = (_holds_dates(table, column) and _date_template(same, column)) or str(
                Slot(column)
            )
        cells[column] = ", ".join(deed.values)
    for label in (deed.on.label for deed in deeds if deed.verb == "click" and deed.on.label):
        for column in set(table.columns) - set(wanted.values()):
            if fold(label) in map(fold, table.cells[column]) and as_yes_no(label) is None:
                cells[column] = label
    return cells


def complete_search(deed: Deed, cells: dict[str, str]) -> None:
    """What was typed to find an option stands for the cell that holds it."""

    def whole(typed: str, cell: str) -> str | None:
        parts = [cell] if len(deed.values) == 1 and as_array(cell) is None else split_list(cell)
        parts.sort(key=lambda part: fold(part) != fold(typed))
        return next((part for part in parts if fold(typed) in fold(part)), None)

    fitting = {name: [whole(typed, cell) for typed in deed.values] for name, cell in cells.items() if cell}
    found = {name: list(filter(None, parts)) for name, parts in fitting.items() if all(parts)}
    starting = [name for name, parts in found.items() if fold(parts[0]).startswith(fold(deed.values[0]))]
    exact = any(fold(cell) == fold(deed.value) for cell in cells.values())
    column = column_for(deed.on, found) or (starting[0] if len(starting) == 1 and not exact else None)
    deed.values = found[column] if column else deed.values


class Spare:
    """The columns that no typed value explains, and the deeds that they may be for."""

    def __init__(self, table: Table, cells: dict[str, str], columns: Collection[str]) -> None:
        self._table = table
        self._cells = cells
        self._columns = list(columns)
        self._filled = [name for name in columns if cells[name]]

    def as_option(self, deed: Deed) -> Deed:
        """For an entry that no cell explains. Of a select, Chrome records the value that the form sends."""
        column = column_for(deed.on, self._columns)
        if column and not deed.value and (deed.in_list or not self._cells[column]):
            return replace(deed, template=str(Slot(column)))
        could_select = deed.by_value and deed.on.tag in ("", "select") and deed.verb in ("fill", "choose")
        if not (could_select and _OPTION_VALUE.fullmatch(deed.value)):
            return deed
        alike = [name for name in self._filled if bare(self._cells[name]) == bare(deed.value)]
        column = column if column in self._filled else alike[0] if len(alike) == 1 else None
        if column is None or _holds_dates(self._table, column):
            return deed
        return replace(deed, verb="choose", template=str(Slot(column)), by_value=False)

    def _column_of_click(self, deed: Deed) -> tuple[str, bool] | None:
        """The column that the click enters, and whether as a tick."""
        element = deed.on
        if element.role in ("link", "button", "tab") or deed.arrives_at is not None:
            return None
        is_radio = element.role == "radio" or any(map(_ONE_OF_A_GROUP.search, element.names))
        is_box = is_radio or element.role == "checkbox" or element.tag in ("input", "label")
        ticks = [name for name in self._columns if self._table.is_yes_no(name)]
        least = _NAMED_THE_SAME if not is_box and wording.SAVES.match(element.label) else _NAMED_ALIKE
        if column := column_for(element, ticks, least=least):
            return column, not is_radio and as_yes_no(element.label) is None
        others = [name for name in self._filled if name not in ticks]
        label = fold(element.label)
        listing = [
            name for name in others if label in map(fold, (self._cells[name], *split_list(self._cells[name])))
        ]
        if listing:
            column = column_for(element, listing) or listing[0]
            return (column, False) if is_box and (len(listing) == 1 or column_for(element, listing)) else None
        column = column_for(element, others, least=_NAMED_ALIKE if is_radio else _NAMED_THE_SAME)
        return (column, False) if column and (is_box or not label or element.role == "combobox") else None

    def _check_for_a_calendar(self, deed: Deed) -> None:
        for column in (name for name in self._filled if _holds_dates(self._table, name)):
            days = {str(moment.day) for moment in date_readings(self._cells[column]).values()}
            numbers = set(re.findall(r"\d+", deed.on.label))
            if days & numbers or column_for(deed.on, [column], least=_NAMED_THE_SAME):
                raise BadInput(
                    f"In {deed.place}, {column} is picked in a calendar, so every row would get that day. "
                    "Record the date being typed, or show the job with: showonce teach"
                )

    def with_ticks_and_choices(self, deeds: Sequence[Deed]) -> list[Deed]:
        """The last click is left as it is, since it has to save."""
        last = next((deed for deed in reversed(deeds) if deed.verb in (*ENTRIES, "click", "key")), None)
        result: list[Deed] = []
        taken: set[str] = set()
        for deed in deeds:
            found = None
            if deed.verb == "check" or (deed.verb == "click" and deed is not last):
                self._check_for_a_calendar(deed)
                found = self._column_of_click(deed)
            if found is None:
                result.append(deed)
            elif found[0] not in taken:
                column, is_tick = found
                taken.add(column)
                chosen = replace(deed, verb="check" if is_tick else "choose", template=str(Slot(column)))
                chosen.values, chosen.words = [self._cells[column]], None if is_tick else column
                result.append(chosen)
        return result
