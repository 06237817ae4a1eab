"""From a recording and a sheet to a program, through the learner."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from showonce.engine.inputs import Inputs
from showonce.errors import BadInput
from showonce.interop.recordings import columns
from showonce.interop.recordings.choices import with_choices
from showonce.interop.recordings.deeds import CHECKS, ENTRIES, Deed, Recording
from showonce.interop.recordings.framing import dismisses, split_start, without_way_out
from showonce.interop.recordings.passwords import password_deeds
from showonce.interop.recordings.sketch import sketched
from showonce.interop.recordings.tidying import tidied
from showonce.interop.recordings.values import Values
from showonce.interop.recordings.writing import Scribe
from showonce.learn import explanations as ex
from showonce.learn.book import Book
from showonce.learn.explanations import Explanation
from showonce.learn.learning import columns_of
from showonce.learn.lesson import Lesson
from showonce.learn.moves import Move
from showonce.learn.openings import split_sign_in
from showonce.learn.table import Table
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
    by_names: bool
    """None was, so its fields and the columns are paired by their names."""
    secrets: set[str]
    idle: list[str]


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
            f"The recorded values are not in the sheet, and no column is named like {', '.join(loose)}. "
            f"{_ADD_THE_ROW}, or name the columns like the fields."
        )


def learn_recording(recording: Recording, table: Table, *, secret_fields: Collection[str] = ()) -> Imported:
    deeds = with_choices(
        tidied(recording), recording, lambda one: bool(columns.column_for(one, table.columns))
    )
    start, deeds = split_start(deeds, recording)
    notices = list(filter(dismisses, deeds))
    deeds = [columns.as_upload(deed) for deed in without_way_out(deeds, recording) if deed not in notices]

    values = Values(table)
    index = values.likeliest_row(deeds) if table.rows else None
    cells = {} if index is None else table.row(index)
    values.passwords = passwords = password_deeds(deeds, secret_fields, lambda text: text in cells.values())
    secrets = {deed.value for deed in passwords if not deed.template}
    moves = sketched(deeds, passwords)
    deed_of: dict[Move, Deed] = {move: deed for deed, move in moves.items()}

    def from_row(move: Move) -> bool:
        names = [slot.name for slot in slots(deed_of[move].template or "")]
        ways = values.explainer.ways(move, table.with_cells(cells)) if move.verb in ENTRIES else ()
        return any(name in cells for name in names) or any(way.cost <= ex.JOINED for way in ways)

    opening = split_sign_in(list(deed_of), from_row)
    if opening.moves:
        begins = deeds.index(deed_of[opening.rest[0]]) if opening.rest else len(deeds)
        recording.idle += ["a check of the sign-in" for deed in deeds[:begins] if deed.verb in CHECKS]
        deeds = deeds[begins:]
    sign_in = [deed_of[move] for move in opening.moves]

    if unset := [deed for deed in sign_in if deed.template and deed not in passwords]:
        raise BadInput(f"In {unset[0].place}, the sign-in uses a variable that is never stored. Store it.")

    by_names = False
    if index is not None and not values.is_recorded(deeds, cells):
        typed = [deed for deed in deeds if deed not in passwords]
        # Where variables say what comes from the sheet, the other values are meant as constants.
        by_names = not any(deed.template for deed in typed)
        index, cells = None, columns.row_by_names(typed if by_names else [], table)
    deeds = values.guessed(deeds, cells) if cells else deeds
    believed = values.believed(deeds, cells)
    _check_one_row(believed if cells else {}, cells)

    book = Book()
    once, scribe = Scribe(book, table, {}, passwords, secrets), Scribe(book, table, cells, passwords, secrets)
    program = Program(
        showonce=FORMAT,
        start=start,
        login=start if opening.codes else None,
        sign_in=once.steps(sign_in, values.believed(sign_in, {}), saves=False),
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
    spare = columns_of(program, [lesson], table, None)
    spare = spare.model_copy(update={"maybe_options": columns.maybe_options(table, spare.unused)})
    program = program.model_copy(update={"columns": spare})
    if by_names:
        _check_by_names({deed: ways for deed, ways in believed.items() if deed not in passwords}, program)
    return Imported(program, index, by_names, secrets, recording.idle)
