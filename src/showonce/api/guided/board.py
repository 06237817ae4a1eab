"""Where each row of the sheet stands, by the program's ledger."""

from collections import Counter
from contextlib import suppress
from typing import Literal

from showonce.api.programs import Program
from showonce.api.reviewing import may_have_more_to_send, settle
from showonce.documents.sheet import Sheet
from showonce.engine.requests.reading import one_a_line
from showonce.errors import BadInput, nobody
from showonce.runner.binding import Binding
from showonce.runner.ledger import Entry
from showonce.runner.traits import has_one_commit, sends_rows

SAVED_BY_HAND = "You used the page while showonce waited, and may have saved this row."
OPEN = ("pending", "parked", "failed")
"""The states of a row that a run will try."""


class Board:
    def __init__(self, program: Program, sheet: Sheet, edits: dict[int, list[str]]) -> None:
        self.program = program
        self.sheet = sheet
        self.entries = [Entry(-1, line=line) for line in sheet.lines]
        """One for each row. A run keeps the one that it holds up to date."""
        self.edits = edits
        """The requests that the person has changed, by the index of their row."""
        self.reload()

    def reload(self) -> None:
        """A job that only reads starts afresh each time, so its ledger has nothing to tell."""
        if not sends_rows(self.program.definition):
            return
        binding = Binding(self.program.definition, self.sheet)
        with suppress(BadInput):
            binding.settle(nobody)
        with self.program.folder.ledger() as ledger:
            known = binding.plan(ledger, mode="continue", dry_run=True)
            ids = {index: id for index, id in enumerate(known.ids) if id >= 0}
            for index, entry in zip(ids, ledger.entries(ids.values()), strict=True):
                self.entries[index] = entry

    @property
    def request_column(self) -> str | None:
        """As the sheet spells it."""
        name = self.program.definition.request_column()
        return name and self.sheet.column_named(name)

    def counts(self) -> Counter[str]:
        return Counter(entry.state for entry in self.entries)

    def all_settled(self) -> bool:
        return all(entry.state in ("done", "skipped") for entry in self.entries)

    def edited_cells(self, index: int) -> dict[str, str]:
        column = self.request_column
        return {column: one_a_line(self.edits[index])} if column and index in self.edits else {}

    def cells(self, index: int) -> dict[str, str]:
        return self.sheet.row(index) | self.entries[index].corrections | self.edited_cells(index)

    def is_untouched(self, index: int) -> bool:
        """Whether the site has nothing of this row."""
        entry = self.entries[index]
        return entry.state in (*OPEN, "running") and not entry.commits

    def edit(self, index: int, requests: list[str]) -> None:
        if not self.is_untouched(index):
            raise BadInput(f"Row {self.sheet.lines[index]} has been sent, so it cannot be changed here.")
        self.edits[index] = requests

    def keep_edits(self) -> None:
        """Make them corrections in the ledger, which a later run uses in place of the sheet's cells."""
        self.reload()
        for index in self.edits:
            if self.entries[index].state in OPEN and self.entries[index].id >= 0:
                settle(self.program, self.entries[index], "again", corrections=self.edited_cells(index))

    def doubt(self, index: int) -> None:
        """The person may have saved this row themselves."""
        with self.program.folder.ledger() as ledger:
            if entry := ledger.claim(self.entries[index].id):
                ledger.committing(entry)
                ledger.finish(entry, "uncertain", note=SAVED_BY_HAND)
                self.entries[index] = entry

    def settle(self, index: int, action: Literal["done", "again"]) -> None:
        entry = self.entries[index]
        if entry.state != "uncertain":
            raise BadInput(f"Row {entry.line} is {entry.state}, so there is nothing to settle.")
        partly = entry.commits or not has_one_commit(self.program.definition)
        if action == "again" and partly and may_have_more_to_send(self.program, entry):
            raise BadInput(
                f"Row {entry.line} saves more than once, and the site may have a part of it. "
                "Settle it afterwards with showonce review."
            )
        settle(self.program, entry, action)
