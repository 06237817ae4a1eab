"""Turning a sheet into ledger entries, so that no row is sent twice and none is skipped in silence."""

import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import update

from showonce.documents.bulk import in_bulk
from showonce.errors import Ask, BadInput, Question, nobody
from showonce.runner.batching import repeating
from showonce.runner.batching.history import Batch, Known, load, stored
from showonce.runner.batching.matching import Match, Matcher
from showonce.runner.batching.own_ids import by_own_id, for_same_target, has_own_ids
from showonce.runner.batching.registering import known_rows, quote, register
from showonce.runner.batching.resuming import SETTLED, LastPlan
from showonce.runner.batching.sheet import Canonical, Sheet, picker
from showonce.runner.ledger import Ledger
from showonce.runner.store.database import Database
from showonce.runner.store.entry import State
from showonce.runner.store.tables import NOW, entries

Mode = Literal["auto", "again", "continue"]

# How many rows of each kind a question shows.
EXAMPLES = 3


@dataclass
class Plan:
    ids: Sequence[int]
    """The ledger's id for each row of the sheet. In a dry run, -1 for a row that it does not know."""
    todo: list[int]
    """The indexes of the rows to try, in the sheet's order. `Ledger.claim` has the last word on each."""
    continued: bool


def record_taught(
    ledger: Ledger,
    columns: Sequence[str],
    rows: Sequence[Sequence[str]],
    lines: Sequence[int],
    *,
    used: Sequence[str],
    shown: Mapping[int, State],
    canonical: Canonical | None = None,
) -> None:
    """Register the teaching sheet, with the rows at the indexes in `shown` in the given states.

    The rows have been entered, so this never asks. If it is unclear which batch the sheet continues,
    the next `plan` does.
    """
    sheet, database = Sheet(columns, rows, lines, used, canonical), ledger.database

    def write() -> None:
        with in_bulk(), database.durably(), database.transaction():
            history = [
                batch for batch in for_same_target(load(database, sheet), sheet) if not batch.repeatable
            ]
            if has_own_ids(sheet):
                match, checked = by_own_id(sheet, history), True
            else:
                matcher = Matcher(database, sheet, history)
                match, checked = (
                    _afresh(sheet) if matcher.doubts else matcher.without_doubts(),
                    not matcher.doubts,
                )
            ids = register(database, sheet, match, run=ledger.liveness.run, checked=checked)
            if checked and ids:
                LastPlan(database, sheet, repeatable=False).remember(ids)
            for index, state in shown.items():
                change = update(entries).where(entries.c.id == ids[index], entries.c.state != "done")
                if state in ("done", "uncertain"):
                    change = change.values(sent_at=NOW, held=False, listed=True, screenshot=None)
                    change = change.values(note="Entered while teaching.")
                else:
                    change = change.where(entries.c.state == "pending")
                database.execute(change.values(state=state, updated=time.time()))

    database.persistently(write)


def plan(
    ledger: Ledger,
    columns: Sequence[str],
    rows: Sequence[Sequence[str]],
    lines: Sequence[int],
    *,
    used: Sequence[str],
    mode: Mode = "auto",
    repeatable: bool = False,
    ask: Ask = nobody,
    dry_run: bool = False,
    canonical: Canonical | None = None,
) -> Plan:
    """Find each row's entry, registering new rows, and say which rows are left to try.

    `used` are the columns that the program's steps use. If the sheet neither clearly continues a batch
    nor is clearly new, `mode` decides, or else `ask`; the answer "stop" raises BadInput. A `repeatable`
    job resumes if it was cut off, and otherwise starts afresh.
    """
    sheet = Sheet(columns, rows, lines, used, canonical)
    if not rows:
        return Plan([], [], continued=False)
    if not dry_run:
        ledger.recover()
    planner = _Planner(ledger, sheet, mode, repeatable=repeatable, dry_run=dry_run)
    # After a lost reply, a second try finds the batch that the first has registered.
    while isinstance(result := ledger.database.persistently(planner.attempt), Question):
        # Other runs must not wait for a person. The ledger may change meanwhile, so it is read again.
        answer = planner.answers[planner.doubts] = ask(result)
        if answer == "stop" or answer not in result.choices:
            raise BadInput(f"Stopped, and nothing was sent. {result.unattended}")
    return result


class _Planner:
    def __init__(self, ledger: Ledger, sheet: Sheet, mode: Mode, *, repeatable: bool, dry_run: bool) -> None:
        self._liveness, self._database, self._sheet = ledger.liveness, ledger.database, sheet
        self._mode, self._repeatable, self._dry_run = mode, repeatable, dry_run
        self._last = LastPlan(ledger.database, sheet, repeatable=repeatable)
        self.doubts: tuple[int, ...] = ()
        """The batches that the latest question was about."""
        self.answers: dict[tuple[int, ...], str] = {}

    def attempt(self) -> Plan | Question:
        database, writes = self._database, not self._dry_run
        # Reading and writing in one transaction puts two runs of one sheet into the same batch.
        with in_bulk(), database.durably() if writes else nullcontext(), database.transaction(write=writes):
            run = self._liveness.run if writes else None
            if self._mode != "again" and (known := self._last.resume(run)):
                return Plan(*known, continued=True)
            others = self._liveness.alive() - {run} if writes else set()
            history = for_same_target(load(database, self._sheet), self._sheet)
            try:
                match = self._match(history, others)
                if isinstance(match, Question):
                    return match
                if self._dry_run:
                    return _plan(match, [entry.id if entry else -1 for entry in known_rows(match)])
                return _plan(match, self._register(match, history, others))
            finally:
                for batch in history:
                    batch.let_go()

    def _match(self, history: Sequence[Batch], others: Collection[str]) -> Match | Question:
        sheet, mode = self._sheet, self._mode
        if mode == "again":
            return _again(sheet, [batch for batch in history if batch.repeatable == self._repeatable], others)
        if self._repeatable:
            return repeating.resume_or_restart(sheet, history)
        if has_own_ids(sheet):
            return by_own_id(sheet, history)
        matcher = Matcher(self._database, sheet, [batch for batch in history if not batch.repeatable])
        self.doubts = tuple(batch.id for batch in matcher.doubts)
        match = _decide(sheet, matcher, "continue" if mode == "continue" else self.answers.get(self.doubts))
        return match or _question(self._database, sheet, matcher)

    def _register(self, match: Match, history: Sequence[Batch], others: Collection[str]) -> list[int]:
        database = self._database
        ids = register(database, self._sheet, match, run=self._liveness.run, repeatable=self._repeatable)
        if self._repeatable:
            old = [batch for batch in history if batch not in match.batches]
            if self._mode == "again":
                repeating.retire(database, old)
            else:
                repeating.carry_items(database, history, ids)
            repeating.prune(database, old, others)
        self._last.remember(ids)
        return ids


def _plan(match: Match, ids: Sequence[int]) -> Plan:
    todo = [
        row
        for row, entry in enumerate(match.rows)
        if (row not in match.corrected if entry is None else _is_open(entry))
    ]
    return Plan(ids, todo, continued=bool(match.batches))


def _is_open(entry: Known) -> bool:
    return entry.state not in SETTLED and not entry.held


def _afresh(sheet: Sheet, history: Sequence[Batch] = ()) -> Match:
    return Match([None] * len(sheet.rows), redone=[b for b in history if b.whole or has_own_ids(sheet)])


def _again(sheet: Sheet, history: Sequence[Batch], other_runs: Collection[str]) -> Match:
    """A new batch; or the one that another run has just started in the same way and is working on."""
    for batch in history[:1]:
        same = len(batch.pairs) == len(batch.entries) == len(sheet.rows)
        at_work = any(entry.state in ("pending", "running", "committing") for entry in batch.entries)
        untouched = all(entry.state == "pending" and not entry.sent for entry in batch.entries)
        if same and (untouched or (at_work and batch.run in other_runs)):
            return Match([batch.pairs[row] for row in range(len(sheet.rows))], [batch])
    return _afresh(sheet, history)


def _decide(sheet: Sheet, matcher: Matcher, answer: str | None) -> Match | None:
    if not matcher.doubts or answer == "send":
        return matcher.without_doubts()
    if answer == "continue":
        return matcher.with_doubts()
    return _afresh(sheet, matcher.whole) if answer == "again" else None


def _question(database: Database, sheet: Sheet, matcher: Matcher) -> Question:
    match, pick = matcher.with_doubts(), picker(sheet.used)
    doubts = set(matcher.doubts)
    repeated = [row for row, entry in enumerate(match.rows) if entry and entry.sent and entry.batch in doubts]
    held = [row for row, entry in enumerate(match.rows) if entry and entry.held and entry.batch in doubts]
    gone = [e for batch in match.batches if batch in doubts for e in batch.missing if e.sent and e.listed]

    def in_sheet(rows: list[int]) -> list[str]:
        return [f"row {sheet.lines[row]} ({quote(pick(sheet.rows[row]))})" for row in rows[:EXAMPLES]]

    corrected = sorted([*match.corrected, *held])
    new = [row for row in match.new_rows() if row not in match.corrected]
    earlier = [
        f"row {e.line} ({quote(e.layout.pick(cells))})" for e, cells, _ in stored(database, gone[:EXAMPLES])
    ]
    text = ["This sheet is partly the same as one that was sent before."]
    for label, count, examples in [
        ("Sent before", len(repeated), in_sheet(repeated)),
        ("Sent before, and no longer in the sheet", len(gone), earlier),
        ("Like a sent row, but changed", len(corrected), in_sheet(corrected)),
        ("New", len(new), in_sheet(new)),
    ]:
        if count:
            more = f"; and {count - len(examples):,} more" if count > len(examples) else ""
            text.append(f"  {label}: {'; '.join(examples)}{more}")
    text.append("Is it the same job, edited, or a new batch?")

    choices = {"continue": "The same job, edited: send only new rows, and keep changed ones for review"}
    if matcher.whole:
        choices["send"] = "More rows for the batch that the rest of the sheet continues: send these rows too"
    choices |= {
        "again": "A new batch: send every row, also those sent before",
        "stop": "Stop, and send nothing",
    }
    return Question(
        "\n".join(text), choices, "Pass --continue for the same job, or --again to send every row."
    )
