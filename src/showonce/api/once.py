"""Rows that come a few at a time, and not as a sheet: each is sent once, whatever came with it before.

A sheet that holds only some rows of an earlier batch raises a question, since a person may have edited it.
A caller who hands over single rows edits nothing. So the rows that were sent are reported from the ledger,
and the others go out as a batch of their own.
"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from showonce.api.programs import Program
from showonce.api.running import run
from showonce.documents.sheet import Sheet
from showonce.errors import Question, Unanswered, nobody
from showonce.runner.binding import Binding
from showonce.runner.ledger import Entry
from showonce.runner.results import NOTE, STATUS, Result
from showonce.runner.settings import Observer
from showonce.runner.transfers.keeping import TargetBinding


class _SomeWereSent(Unanswered):
    def __init__(self, question: Question, entries: dict[int, Entry]) -> None:
        super().__init__(question)
        self.entries = entries


def _sent_before(program: Program, sheet: Sheet, into: Path | None) -> dict[int, Entry]:
    definition = program.definition
    binding = TargetBinding(definition, sheet, {}, target=into) if into else Binding(definition, sheet)
    binding.settle(nobody, decimal="point")
    with program.folder.ledger() as ledger:
        plan = binding.plan(ledger, mode="continue", dry_run=True)
        known = [index for index, entry_id in enumerate(plan.ids) if entry_id >= 0]
        entries = dict(zip(known, ledger.entries(plan.ids[index] for index in known), strict=True))
    open_ = set(plan.todo)
    return {
        index: entry
        for index, entry in entries.items()
        if index not in open_ or entry.commits or entry.state in ("running", "committing")
    }


def _with_earlier(result: Result, sheet: Sheet, entries: dict[int, Entry]) -> Result:
    records, problems, counts = [], [], Counter[str]()
    for index, entry in entries.items():
        is_done = entry.state == "done"
        note = f"Done earlier, on {entry.updated.astimezone():%Y-%m-%d}." if is_done else entry.note
        for picked in entry.values.get("records") or [{}]:
            records.append(sheet.row(index) | picked | {STATUS: entry.state, NOTE: note})
        counts["earlier" if is_done else entry.state] += 1
        if entry.state not in ("done", "skipped"):
            problems.append(f"Row {sheet.lines[index]} ({entry.state}) waits for showonce review. {note}")
    return replace(
        result,
        ok=result.ok and not problems,
        records=[*records, *result.records],
        counts=result.counts + counts,
        problems=[*problems, *result.problems],
    )


async def run_once(program: Program, sheet: Sheet, observer: Observer, **options: Any) -> Result:
    """`run`, for the rows that the ledger does not know as sent. The others lead the records."""

    def ask(question: Question) -> str:
        if "again" not in question.choices:
            return nobody(question)
        # Looked up now, and not before the run, since another run may have sent one in between.
        if entries := _sent_before(program, sheet, options.get("into")):
            raise _SomeWereSent(question, entries)
        return "send" if "send" in question.choices else "again"

    observer.ask = ask
    try:
        return await run(program, sheet, observer=observer, decimal="point", **options)
    except _SomeWereSent as some:
        entries = some.entries
    new = [index for index in range(len(sheet.rows)) if index not in entries]
    rest = replace(sheet, rows=[sheet.rows[at] for at in new], lines=[sheet.lines[at] for at in new])
    return _with_earlier(
        await run_once(program, rest, observer, **options) if new else Result(ok=True), sheet, entries
    )
