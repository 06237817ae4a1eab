"""Which rows a teacher is offered, and which of them reach the site."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from itertools import islice

from showonce.api.programs import Program
from showonce.documents.sheet import Sheet
from showonce.engine.requests.asked import LONGEST_CELL
from showonce.engine.requests.reading import requests_in
from showonce.errors import BadInput, nobody
from showonce.learn.learning import Learned
from showonce.learn.lesson import Lesson
from showonce.learn.moves import Move
from showonce.learn.signs import refusal
from showonce.learn.table import Table
from showonce.learn.taught import finishes_its_row
from showonce.meaning.matching import prepare
from showonce.program.model import Program as Definition
from showonce.program.steps import any_commit
from showonce.runner.batches import record_taught
from showonce.runner.binding import Binding
from showonce.runner.history import rows_so_far
from showonce.runner.ledger import State
from showonce.runner.traits import gathers

# The row with the most requests is sought among so many, so that teaching begins at once on a large sheet.
_MOST_COMPARED = 2000


def _as_table(sheet: Sheet, base: Definition | None) -> Table:
    """The sheet, with its columns spelled as the program that is being extended spells them."""
    known = {sheet.column_named(name): name for name in (base.needed_columns() if base else ())}
    names = {column: known.get(column, column) for column in sheet.columns}
    dates = {names[column]: order for column, order in sheet.date_orders.items()}
    decimals = {names[column]: mark for column, mark in sheet.decimal_marks.items()}
    return Table(list(names.values()), sheet.rows, dates, decimals)


def _met_error(commit: Move) -> bool:
    statuses = [request.status for request in commit.requests if request.writes]
    return bool(statuses) and min(statuses) >= HTTPStatus.BAD_REQUEST


def state_after(lesson: Lesson) -> State | None:
    """What a pass has made of its row. None if the row, or some of its page items, are still to do."""
    commits = [move for move in lesson.moves if move.commits and not refusal(move)]
    if not commits or not finishes_its_row(lesson):
        return None
    return "uncertain" if lesson.refusal or _met_error(commits[-1]) else "done"


class ShownRows:
    def __init__(self, sheet: Sheet | None, base: Definition | None) -> None:
        self.sheet = sheet
        self.table = _as_table(sheet, base) if sheet else Table()
        self.offered: list[int] = []
        """The index of each pass's row."""
        self.sent: dict[int, State] = {}
        """By index. A row never leaves this, whatever becomes of its steps."""
        self._done_before: set[int] = set()
        self._waiting: list[int] = []
        self._requests = base and base.request_column()

    async def take_requests(self, column: str | None) -> str:
        """Have the model ready if the job has requests, and return their column as the program spells it."""
        if column is None and (self._requests is None or self.sheet is None):
            return ""
        if self.sheet is None:
            raise BadInput("Requests are a column of a sheet. Give the sheet too, with --rows.")
        found = self.sheet.column_named(column or self._requests or "")
        if found is None:
            raise BadInput(
                f'The sheet has no column "{column or self._requests}" for the requests. '
                f"Its columns are: {', '.join(self.sheet.columns[:30])}."
            )
        name = self.table.columns[self.sheet.columns.index(found)]
        if self._requests not in (None, name):
            raise BadInput(f"The program takes its requests from {self._requests}. Leave --requests out.")
        self._requests = name
        await asyncio.to_thread(prepare)
        return name

    def _with_most_requests(self, taken: set[int]) -> int | None:
        if self._requests not in self.table.columns:
            return None
        at, rows = self.table.columns.index(self._requests), self.table.rows
        free = islice((index for index in range(len(rows)) if index not in taken), _MOST_COMPARED)
        counts = {index: len(requests_in(rows[index][at][:LONGEST_CELL])) for index in free}
        return max(counts, key=lambda index: (counts[index], sum(map(bool, rows[index]))), default=None)

    def recall(self, program: Program) -> None:
        """Learn from a program's ledger which rows are in the site, and which wait for an answer."""
        if self.sheet:
            with program.folder.ledger() as ledger:
                done, self._waiting = rows_so_far(ledger, Binding(program.definition, self.sheet))
            self._done_before.update(done)

    def is_sent(self, index: int) -> bool:
        return index in self.sent or index in self._done_before

    def best(self) -> int:
        """A row that waits for an answer, else the one with most requests, or most columns not shown yet."""
        taken = [*self._done_before, *self.sent, *self.offered]
        if self._waiting and not self.offered:
            return self._waiting[0]
        index = None if self.offered else self._with_most_requests(set(taken))
        index = self.table.best_row_to_show(taken) if index is None else index
        if index is None:
            raise BadInput(
                "Every row of the sheet is done, so none is left to show. Add the row that you want to show."
            )
        return index

    def note_sent(self, learned: Learned) -> None:
        # The lines of one invoice are all sent by the commit that comes after the rows.
        together = learned.program is not None and gathers(learned.program)
        together &= any(
            any_commit(lesson.steps["after"]) and not lesson.refusal for lesson in learned.lessons
        )
        for lesson in learned.lessons:
            state: State | None = "done" if together and lesson.moves else state_after(lesson)
            if lesson.row_index is not None and state:
                self.sent[lesson.row_index] = state

    def record(self, program: Program) -> None:
        """Write the sent rows into the program's ledger."""
        if self.sheet is None or not self.sent:
            return
        binding = Binding(program.definition, self.sheet)
        with suppress(BadInput):
            binding.settle(nobody)
        columns, rows, used = binding.for_ledger()
        with program.folder.ledger() as ledger:
            record_taught(
                ledger,
                columns,
                rows,
                self.sheet.lines,
                used=used,
                shown=self.sent,
                canonical=binding.canonical,
            )
