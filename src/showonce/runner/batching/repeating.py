"""Batches of jobs that are meant to be repeated: those that only read, and those without rows."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, select, update

from showonce.runner.batching.history import Batch, Known, pair
from showonce.runner.batching.matching import Match
from showonce.runner.batching.sheet import Sheet
from showonce.runner.store.database import Database, chunks
from showonce.runner.store.tables import OPEN_COMMIT, batches, entries, layouts

# How many cut-off batches, of different sheets, wait to be resumed.
CUT_OFF_KEPT = 8

_c = entries.c


def resume_or_restart(sheet: Sheet, history: Sequence[Batch]) -> Match:
    """Continue the sheet's latest batch if it was cut off, or else start afresh."""
    latest = next((batch for batch in history if batch.repeatable and batch.whole), None)
    match = Match([None] * len(sheet.rows))
    if latest and any(_untried(entry) or _in_doubt(entry) for entry in latest.pairs.values()):
        match.batches.append(latest)
        for row, entry in latest.pairs.items():
            match.rows[row] = entry
    # A row that may be half sent stays the same entry, whichever batch it was in.
    doubtful = [
        entry
        for batch in history
        if batch not in match.batches
        for entry in batch.entries
        if entry.listed and _in_doubt(entry)
    ]
    for row, entry in pair(doubtful, lambda row, _: match.rows[row] is None).items():
        match.rows[row] = entry
    return match


def carry_items(database: Database, history: Sequence[Batch], ids: Sequence[int]) -> None:
    """Move doubtful page items from finished rows to the same rows' new entries, which must not redo them."""
    parents = {
        parent for (parent,) in database.execute(select(_c.parent).where(_c.parent.is_not(None), OPEN_COMMIT))
    }
    for batch in history if parents else ():
        for row, old in batch.pairs.items():
            if old.id in parents and old.id != ids[row] and old.listed:
                met = [item for (item,) in database.execute(select(_c.item).where(_c.parent == ids[row]))]
                doubtful = update(entries).where(_c.parent == old.id, OPEN_COMMIT, _c.item.not_in(met))
                database.execute(doubtful.values(parent=ids[row]))


def retire(database: Database, history: Sequence[Batch]) -> None:
    """A person asked for these rows again, so their doubtful entries are left to review alone."""
    doubtful = [e.id for batch in history for e in batch.pairs.values() if batch.repeatable and _in_doubt(e)]
    for chunk in chunks(doubtful):
        database.execute(update(entries).where(_c.id.in_(chunk)).values(listed=False))


def prune(database: Database, old: Sequence[Batch], other_runs: Collection[str]) -> None:
    """Delete the repeatable batches that nobody will resume, read or review."""
    parents = dict(map(tuple, database.execute(select(_c.id, _c.parent).where(_c.parent.is_not(None)))))

    def root(id: int) -> int:
        while id in parents:
            id = parents[id]
        return id

    needed = {
        root(id) for (id,) in database.execute(select(_c.id).where(OPEN_COMMIT | (_c.state == "running")))
    }
    dropped: set[int] = set()
    waiting = 0
    for batch in old:
        if not batch.repeatable or batch.run in other_runs:
            continue
        if (
            not batch.whole
            and waiting < CUT_OFF_KEPT
            and any(e.listed and _untried(e) for e in batch.entries)
        ):
            waiting += 1
            continue
        kept = {entry.id for entry in batch.entries if entry.id in needed or _in_doubt(entry)}
        for chunk in chunks(entry.id for entry in batch.entries if entry.id not in kept):
            database.execute(delete(entries).where(_c.id.in_(chunk)))
            dropped.update(chunk)
    for chunk in chunks(id for id in parents if root(id) in dropped):
        database.execute(delete(entries).where(_c.id.in_(chunk)))
    rows = _c.parent.is_(None)
    database.execute(delete(batches).where(batches.c.id.not_in(select(_c.batch).where(rows).distinct())))
    database.execute(delete(layouts).where(layouts.c.id.not_in(select(_c.layout).where(rows).distinct())))


def _untried(entry: Known) -> bool:
    return entry.state in ("pending", "running")


def _in_doubt(entry: Known) -> bool:
    return entry.sent and entry.state not in ("done", "skipped")
