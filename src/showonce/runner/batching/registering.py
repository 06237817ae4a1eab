"""Writing a sheet's match into the ledger."""

import json
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, update

from showonce.runner.batching.history import Known, stored
from showonce.runner.batching.matching import Match
from showonce.runner.batching.sheet import Sheet
from showonce.runner.store.database import Database
from showonce.runner.store.tables import batches, entries, layouts, plans

# How much of a row a message quotes.
QUOTED_CHARACTERS = 70

_UPDATE = update(entries).where(entries.c.id == bindparam("entry"))


def register(
    database: Database,
    sheet: Sheet,
    match: Match,
    *,
    run: str,
    repeatable: bool = False,
    checked: bool = True,
) -> list[int]:
    """Bring the matched batches in line with the sheet, and return the id of each row."""
    database.execute(delete(plans))
    tick = database.tick() if checked else 0
    if match.batches:
        home = match.batches[0].id
        continued = batches.c.id.in_([batch.id for batch in match.batches])
        database.execute(update(batches).where(continued).values(checked=tick, run=run))
        if len(match.batches) > 1:
            # Each now stands for rows of its own, so none is a mere earlier round of another.
            database.execute(update(batches).where(continued).values(redone=False))
    else:
        [home] = database.new_ids(1)
        database.execute(insert(batches).values(id=home, repeatable=repeatable, checked=tick, run=run))
    if match.redone:
        redone = batches.c.id.in_([batch.id for batch in match.redone])
        database.execute(update(batches).where(redone).values(redone=True))

    rows = known_rows(match)
    lines = zip(rows, sheet.lines, strict=True)
    database.set_each(entries.c.line, ((line, e.id) for e, line in lines if e and e.line != line))
    # A batch that only teaching or saving made is no job of its own: it dissolves into the one it continues.
    continued_batches = set(match.batches)
    database.set_each(
        entries.c.batch,
        (
            (home, entry.id)
            for entry in rows
            if entry
            and entry.batch.id != home
            and not (entry.batch.checked and entry.batch in continued_batches)
        ),
    )
    listed = set(rows)
    for batch in match.batches:
        if batch.checked and len(match.batches) > 1:
            listed.update(entry for entry in batch.pairs.values() if entry.sent)
        changed = ((not e.listed, e.id) for e in batch.entries if e.listed != (e in listed))
        database.set_each(entries.c.listed, changed)

    new = [row for row, entry in enumerate(rows) if entry is None]
    ids = iter(insert_rows(database, sheet, new, home, match.corrected))
    return [entry.id if entry else next(ids) for entry in rows]


def known_rows(match: Match) -> list[Known | None]:
    """The entry that each row keeps, once nothing speaks against those that were never checked."""
    rows = list(match.rows)
    for row, entry in match.unchecked.items():
        if rows[row] is None and row not in match.corrected:
            rows[row] = entry
    return rows


def quote(cells: tuple[str, ...]) -> str:
    text = " ".join(", ".join(cell for cell in cells if cell).split()).encode(errors="replace").decode()
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[: QUOTED_CHARACTERS - 1]}…"


def insert_rows(
    database: Database, sheet: Sheet, rows: Sequence[int], batch: int, corrected: dict[int, Known]
) -> range:
    if not rows:
        return range(0)
    [layout] = database.new_ids(1)
    used = [sheet.columns[at] for at in sheet.used]
    database.execute(
        insert(layouts).values(id=layout, names=json.dumps(sheet.columns), used=json.dumps(used))
    )

    now = time.time()

    def values(id: int, row: int) -> tuple[Any, ...]:
        cells = sheet.rows[row]
        canonical = json.dumps(sheet.respelled(cells)) if sheet.has_spellings else None
        return id, sheet.lines[row], json.dumps(cells), canonical, batch, layout, True, "pending", now

    ids = database.new_ids(len(rows))
    names = ("id", "line", "cells", "canonical", "batch", "layout", "listed", "state", "updated")
    database.load(entries, names, map(values, ids, rows))

    held = [id for id, row in zip(ids, rows, strict=True) if row in corrected]
    originals = stored(database, [corrected[row] for row in rows if row in corrected])
    database.execute_many(
        _UPDATE.values(state="parked", held=True),
        (
            {"entry": id, "note": _held_note(old, cells)}
            for id, (old, cells, _) in zip(held, originals, strict=True)
        ),
    )
    return ids


def _held_note(old: Known, cells: list[str]) -> str:
    sent = "was already sent" if old.state == "done" else "may already be on the site"
    return (
        f"This looks like a correction of row {old.line} ({quote(old.layout.pick(cells))}), which {sent}. "
        "It was not entered. Correct the record on the site, or send this row from showonce review."
    )
