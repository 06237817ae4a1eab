"""From a recording and a sheet to a program, through the learner."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PureWindowsPath

from showonce.engine.inputs import Inputs
from showonce.errors import BadInput
from showonce.interop.recordings import columns
from showonce.interop.recordings.choices import with_choices
from showonce.interop.recordings.deeds import CHECKS, ENTRIES, Deed, Recording
from showonce.interop.recordings.framing import dismisses, split_start, without_way_out
from showonce.interop.recordings.passwords import password_deeds
from showonce.interop.recordings.sketch import sketched
from showonce.interop.recordings.tidying import tidied
from showonce.interop.recordings.writing import KEY_VARIETY, Scribe
from showonce.learn import explanations as ex
from showonce.learn.believing import believe
from showonce.learn.book import Book
from showonce.learn.explanations import Explanation
from showonce.learn.learning import columns_of
from showonce.learn.lesson import Lesson
from showonce.learn.moves import Move
from showonce.learn.openings import split_sign_in
from showonce.learn.table import Table
from showonce.learn.understanding import entered_row
from showonce.learn.values import Explainer
from showonce.program import steps as s
from showonce.program.model import FORMAT, Program
from showonce.program.template import literal, slots
from showonce.values.lists import as_array, elements_of
from showonce.values.text import fold

_ADD_THE_ROW = "Add the row that was recorded to the sheet"


@dataclass
class Imported:
    program: Program
    row_index: int | None
    """Which row of the sheet was recorded."""
    secrets: set[str]
    idle: list[str]


def _with_own_names(template: str, deed: Deed, table: Table) -> Explanation:
    names = tuple(slot.name for slot in slots(template))
    if table.columns and (missing := [name for name in names if name not in table.columns]):
        raise BadInput(
            f"In {deed.place}, the variable {missing[0]} is never stored, and the sheet has no such column. "
            "Store it, or add the column."
        )
    return Explanation(template, ex.WHOLE, names)


class _Importer:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.explainer = Explainer(table, datetime.now())
        self.passwords: set[Deed] = set()

    def likeliest_row(self, deeds: Sequence[Deed]) -> int:
        said = (deed.on.label if deed.verb == "click" else deed.value for deed in deeds)
        return entered_row([Move("fill", [], values=[text]) for text in said], self.table, 0, "")

    def _ways(self, deed: Deed, move: Move, cells: Mapping[str, str]) -> list[Explanation]:
        is_variable = deed in self.passwords and deed.value.startswith("${")
        if is_variable and deed.template and slots(deed.template)[0].name not in self.table.columns:
            ways = [Explanation("", ex.CONSTANT)]
        elif deed.template:
            ways = [_with_own_names(deed.template, deed, self.table)]
        else:
            named = (
                replace(move, values=[PureWindowsPath(deed.value).name]) if deed.verb == "upload" else move
            )
            ways = self.explainer.ways(named, self.table.with_cells(cells))
            ways[-1] = Explanation(literal(", ".join(deed.values)), ex.CONSTANT)
        return [replace(way, by_value=True) for way in ways] if deed.by_value else ways

    def believed(self, deeds: Sequence[Deed], cells: Mapping[str, str]) -> dict[Deed, list[Explanation]]:
        moves = sketched(deeds, self.passwords)
        entries = {deed: move for deed, move in moves.items() if deed.verb in ENTRIES}
        ways: dict[Move, list[Explanation]] = {
            move: self._ways(deed, move, cells) for deed, move in entries.items()
        }
        # To the learner, a match by an option's value is weak. Here it is only how the option is looked up.
        plain = believe({move: [replace(way, by_value=False) for way in own] for move, own in ways.items()})
        return {
            deed: [replace(way, by_value=ways[move][0].by_value) for way in plain[move]]
            for deed, move in entries.items()
        }

    def is_recorded(self, deeds: Sequence[Deed], cells: dict[str, str]) -> bool:
        """Whether the recording entered this row, and not one that shares a few cells with it."""
        best = [(deed, ways[0]) for deed, ways in self.believed(deeds, cells).items() if not deed.template]
        used = {name for _, way in best if way.cost < ex.UNKNOWN_CODE for name in way.columns}
        labels = [fold(deed.on.label) for deed in deeds if deed.verb == "click" or deed.searched]
        texts = [*labels, *(fold(deed.value) for deed in deeds if deed.verb == "go")]
        used |= {
            name for name, cell in cells.items() if len(cell) > 2 and any(fold(cell) in t for t in texts)
        }
        keys = {name for name in cells if self.table.variety(name) >= KEY_VARIETY} or set(cells)
        differing = {
            way.columns[0]
            for deed, way in best
            if way.cost == ex.UNKNOWN_CODE and deed.verb == "fill" and not deed.searched
        }
        return len(used & keys) > len(differing & keys)

    def guessed(self, deeds: list[Deed], cells: dict[str, str]) -> list[Deed]:
        """The deeds, with those that the spare columns show to be ticks and choices made so."""
        for deed in deeds:
            if deed.searched and not deed.template:
                columns.complete_search(deed, cells)
        best = {deed: ways[0] for deed, ways in self.believed(deeds, cells).items()}
        # "G" may well be the initial of another cell, and "3" the day of a date.
        explained = {
            deed: way
            for deed, way in best.items()
            if way.cost < (ex.PART if deed.by_value and len(deed.value) < 3 else ex.UNKNOWN_CODE)
            and deed.verb != "check"
        }
        used = {name for way in explained.values() for name in way.columns}
        spare = columns.Spare(self.table, cells, [name for name in cells if name not in used])
        open_ = best.keys() - explained.keys() - self.passwords
        deeds = [spare.as_option(deed) if deed in open_ and deed.verb != "check" else deed for deed in deeds]
        used |= {slot.name for deed in deeds for slot in slots(deed.template or "")}
        spare = columns.Spare(self.table, cells, [name for name in cells if name not in used])
        return spare.with_ticks_and_choices(deeds)


def _check_one_row(believed: Mapping[Deed, Sequence[Explanation]], cells: Mapping[str, str]) -> None:
    """What no cell explains is entered for every row, so it must not be the data of one."""
    inner = {
        fold(text): name
        for name, cell in cells.items()
        if as_array(cell)
        for element in elements_of(name, cell)
        for text in element.values()
        if len(text) > 2
    }
    from_cells = [deed for deed, ways in believed.items() if ways[0].cost < ex.UNKNOWN_CODE]
    for deed in (deed for deed in believed if deed not in from_cells and deed.verb == "fill"):
        if column := inner.get(fold(deed.value)):
            raise BadInput(
                f"In {deed.place}, an element of the list {column} is entered, and a recording cannot show a "
                "loop. Give each value a column of its own, or show the job with: showonce teach"
            )
        if deed.value and any(deed.is_on(other.on) for other in from_cells):
            raise BadInput(
                f"{deed.on.words} is entered twice, and in {deed.place} not with a cell of the row. "
                "Keep only the steps that enter one row, without a try that the site refused."
            )


def _check_by_names(believed: Mapping[Deed, Sequence[Explanation]], program: Program) -> None:
    loose = [deed.on.words for deed, ways in believed.items() if deed.verb == "fill" and not ways[0].columns]
    if loose and program.columns.unused:
        raise BadInput(
            f"The recorded values are in no row of the sheet, and no column is named like {', '.join(loose)}. "
            f"{_ADD_THE_ROW}, or name the columns like the fields."
        )


def learn_recording(recording: Recording, table: Table, *, secret_fields: Collection[str] = ()) -> Imported:
    deeds = with_choices(
        tidied(recording), recording, lambda one: bool(columns.column_for(one, table.columns))
    )
    start, deeds = split_start(deeds, recording)
    notices = list(filter(dismisses, deeds))
    deeds = [columns.as_upload(deed) for deed in without_way_out(deeds, recording) if deed not in notices]

    importer = _Importer(table)
    index = importer.likeliest_row(deeds) if table.rows else None
    cells = {} if index is None else table.row(index)
    importer.passwords = passwords = password_deeds(deeds, secret_fields, lambda text: text in cells.values())
    secrets = {deed.value for deed in passwords if not deed.template}
    moves = sketched(deeds, passwords)
    deed_of: dict[Move, Deed] = {move: deed for deed, move in moves.items()}

    def from_row(move: Move) -> bool:
        names = [slot.name for slot in slots(deed_of[move].template or "")]
        ways = importer.explainer.ways(move, table.with_cells(cells)) if move.verb in ENTRIES else ()
        return any(name in cells for name in names) or any(way.cost <= ex.JOINED for way in ways)

    opening = split_sign_in(list(deed_of), from_row)
    if opening.moves:
        begins = deeds.index(deed_of[opening.rest[0]]) if opening.rest else len(deeds)
        recording.idle += ["a check of the sign-in" for deed in deeds[:begins] if deed.verb in CHECKS]
        deeds = deeds[begins:]
    sign_in = [deed_of[move] for move in opening.moves]

    if index is not None and not importer.is_recorded(deeds, cells):
        index, cells = None, columns.row_by_names([deed for deed in deeds if deed not in passwords], table)
    deeds = importer.guessed(deeds, cells) if cells else deeds
    believed = importer.believed(deeds, cells)
    _check_one_row(believed if cells else {}, cells)

    book = Book()
    once, scribe = Scribe(book, table, {}, passwords, secrets), Scribe(book, table, cells, passwords, secrets)
    program = Program(
        showonce=FORMAT,
        start=start,
        login=start if opening.codes else None,
        sign_in=once.steps(sign_in, importer.believed(sign_in, {}), saves=False),
        dismiss=[step for step in once.steps(notices, {}, saves=False) if isinstance(step, s.Click)],
        steps=scribe.steps(deeds, believed, saves=True, start=start) or [s.Go(go=literal(start))],
        targets=book.targets,
    )
    if cells and not program.needed_columns():
        raise BadInput(
            f"Nothing in {recording.name} comes from the sheet, so every row would do the same. "
            f"{_ADD_THE_ROW}, or import it without --rows."
        )
    best = [ways[0] for ways in believed.values() if ways[0].columns]
    dates = {way.columns[0]: way.order for way in best if way.order} | table.dates
    decimals = {way.columns[0]: way.mark for way in best if way.mark} | table.decimals
    # Any box may have been left alone, for all that a recording shows.
    boxes = set() if index is None else {True, False}
    lesson = Lesson(Inputs(cells, dates, decimals), index, untouched_boxes=boxes)
    program = program.model_copy(update={"columns": columns_of(program, [lesson], table, None)})
    if cells and index is None:
        _check_by_names({deed: ways for deed, ways in believed.items() if deed not in passwords}, program)
    return Imported(program, index, secrets, recording.idle)
