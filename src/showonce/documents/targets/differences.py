"""What is new in a sheet or a calendar, given its earlier state."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

from showonce.documents.events import Span
from showonce.documents.grid import column_letters
from showonce.documents.reading import explained
from showonce.documents.targets.calendars import open_calendar
from showonce.documents.targets.cells import Cells, Stored, type_of
from showonce.documents.targets.layout import Layout
from showonce.documents.targets.sheets import next_count, open_workbook, separated_cells
from showonce.documents.targets.styles import Look
from showonce.documents.targets.workbook import Workbook, moved_formula
from showonce.errors import BadInput
from showonce.learn.states.names import is_a_counter
from showonce.program.states import EVENT_FIELDS, Cell, Into
from showonce.trace.states import Added, Shown
from showonce.values.durations import format_duration, parse_duration

MOST_EXAMPLES = 20
_EMPTY = Stored("")


@dataclass
class Difference:
    into: Into
    examples: list[Added]
    earlier: dict[str, list[str]] = field(default_factory=dict)
    """By field, what the rows that were there before hold."""
    counters: list[str] = field(default_factory=list)
    """The fields that may just count the rows."""
    prefilled: list[str] = field(default_factory=list)
    """What stood in the example's row already."""
    looks: dict[str, Look] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def _entered(row: dict[int, Stored]) -> frozenset[tuple[int, str]]:
    return frozenset((at, cell.text) for at, cell in row.items() if cell.is_entered)


def _new_lines(old: Cells, new: Cells) -> tuple[list[int], int]:
    """The lines of the rows that were added, wherever sorting has put them; and how many were changed."""
    gone = Counter(filter(None, map(_entered, old.values())))
    lines = []
    for line, row in sorted(new.items()):
        if gone[entered := _entered(row)] > 0:
            gone[entered] -= 1
        elif entered:
            lines.append(line)
    changed, added = list(gone.elements()), []
    for line in lines if len(lines) * len(changed) < 1_000_000 else ():
        now, was = _entered(new[line]), _entered(old.get(line, {}))
        if was and was < now and was in changed:
            changed.remove(was)
        elif any(2 * len(now & other) >= len(now | other) - 1 and len(now & other) > 0 for other in changed):
            continue
        added.append(line)
    return added, len(changed)


def _shown(cell: Stored, code: str) -> Shown:
    if cell.type == "number" and "%" in code:
        return Shown((f"{(Decimal(cell.text) * 100).normalize():f}%", cell.text), "number")
    if cell.type == "number" and len(cell.text.partition(".")[2]) > 10:
        return Shown((cell.text, f"{Decimal(cell.text):.10f}"), "number")
    if cell.type == "yes/no":
        return Shown((cell.text, "yes" if cell.text == "TRUE" else "no"), cell.type)
    if cell.type in ("time", "duration") and cell.text.startswith("0"):
        return Shown((cell.text, cell.text[1:]), cell.type)
    return Shown((cell.text,), cell.type)


def _of_worksheet(
    old: Cells, new: Cells, lines: list[int], book: Workbook | None, worksheet: str
) -> Difference:
    was_empty = not any(map(_entered, old.values()))
    layout = Layout.of(new, first_row=lines[min(1, len(lines) - 1)] if was_empty else lines[0])
    lines = [line for line in lines if line > layout.header]
    data = layout.data_lines({at for line in lines for at, _ in _entered(new[line])})
    lines = [line for line in lines if line in data] or lines
    last, before = lines[-1], [line for line in data if line not in lines]
    difference = Difference(Into(kind="sheet"), [{} for _ in lines])
    prefilled = (
        _entered(old.get(last, {})) if _entered(old.get(last, {})) < _entered(new[last]) else frozenset()
    )
    difference.prefilled = [text for _, text in prefilled]
    cells: dict[str, Cell] = {}
    for name, at in layout.columns.items():
        column = [new[line].get(at, _EMPTY) for line in lines]
        model = next((cell for cell in reversed(column) if cell.text or cell.formula), column[-1])
        code = book.styles.code(model.style) if book else "General"
        if (at, model.text) in prefilled or (
            name.startswith("Column ") and not (model.text or model.formula)
        ):
            continue
        if book:
            difference.looks[name] = book.styles.look(model.style)
        kept = {"format": None if code == "General" else code}
        if model.formula:
            row = lines[len(column) - 1 - column[::-1].index(model)]
            formula = moved_formula(model.formula, f"A{row}", f"A{last}")
            cells[name] = Cell(formula=formula, column=column_letters(at), array=model.array, **kept)
            continue
        kind = model.type if model.text or code in ("General", "@") else type_of(code)
        cells[name] = Cell(type=kind, **kept)
        for example, cell in zip(difference.examples, column, strict=True):
            example[name] = _shown(cell, code)
        difference.earlier[name] = [new[line].get(at, _EMPTY).text for line in before]
        counts = [*difference.earlier[name][-2:], *(cell.text for cell in column)]
        steps_on = all(next_count(one) == other for one, other in pairwise(counts))
        if (
            steps_on
            and kind in ("text", "number")
            and (len(counts) > 1 or (is_a_counter(name) and counts == ["1"]))
        ):
            difference.counters.append(name)
    cells = {name: cell for name, cell in cells.items() if cell != Cell()}
    has_formulas = any(cell.formula for cell in cells.values())
    difference.into = Into(
        kind="sheet", worksheet=worksheet or None, row=last if has_formulas else 2, cells=cells
    )
    return difference


def _worksheets(content: bytes, path: Path) -> tuple[Workbook | None, dict[str, Cells]]:
    book = open_workbook(content, path)
    with explained(path):
        if book is None:
            return None, {"": separated_cells(content, path.name) if content.strip() else {}}
        return book, {name: book.cells(name) for name in book.worksheets}


def _check_count(count: int, thing: str, path: Path, changed: int) -> None:
    if count > MOST_EXAMPLES:
        raise BadInput(f"{path.name} has {count:,} new {thing}s. Show one or a few, at most {MOST_EXAMPLES}.")
    if not count:
        edits = f"Changes to {thing}s that were there are not learned. " if changed else ""
        raise BadInput(f"{path.name} has no new {thing}. {edits}Add one {thing}, and save the file.")


def sheet_differences(before: bytes, before_path: Path, after: bytes, path: Path) -> list[Difference]:
    """One for each worksheet with new rows."""
    (_, old), (book, new) = _worksheets(before, before_path), _worksheets(after, path)
    if len(old) == len(new) == 1:
        old = dict(zip(new, old.values(), strict=True))
    found = {name: _new_lines(old.get(name, {}), cells) for name, cells in new.items()}
    changed = sum(count for _, count in found.values())
    _check_count(min((len(lines) for lines, _ in found.values() if lines), default=0), "row", path, changed)
    differences = [
        _of_worksheet(old.get(name, {}), new[name], lines, book, name)
        for name, (lines, _) in found.items()
        if 0 < len(lines) <= MOST_EXAMPLES
    ]
    for difference in differences if changed else ():
        difference.notes.append(f"Rows that were changed or removed ({changed:,}) are no part of the job.")
    return differences


def _length(text: str) -> Shown:
    length = parse_duration(text)
    if not length:
        return Shown(("",), "duration")
    units = {"minutes": "min", "hours": "h", "days": "d"}
    worded = {unit: f"{format_duration(length, unit)} {short}" for unit, short in units.items()}
    return Shown((text, *(one for one in worded.values() if parse_duration(one) == length)), "duration")


def calendar_difference(before: bytes, before_path: Path, after: bytes, path: Path) -> Difference:
    events = open_calendar(after, path)
    zones = events.zones()
    events.drop(open_calendar(before, before_path))
    _check_count(len(events.events), "event", path, 0)
    if events.repeats():
        raise BadInput(f"The new event in {path.name} repeats, and that is not learned. Show a single event.")
    own_zone, is_utc = events.clock()
    zone = own_zone or (zones[0] if is_utc and zones else None)
    sheet = events.rows(Span(time_zone=zone), EVENT_FIELDS)
    _check_count(len(sheet.rows), "event", path, 0)
    kinds: dict[str, str] = {"Date": "date", "End date": "date", "Start time": "time", "End time": "time"}
    examples = [
        {name: Shown((row[name],), kinds.get(name, "text")) for name in EVENT_FIELDS}  # type: ignore[arg-type]
        | {"Duration": _length(row["Duration"])}
        for row in map(sheet.row, range(len(sheet.rows)))
    ]
    difference = Difference(Into(kind="calendar", time_zone=zone, utc=is_utc), examples)
    if any(event.subcomponents or "ATTENDEE" in event for event in events.events):
        difference.notes.append("The example's reminders and guests are not copied.")
    return difference
