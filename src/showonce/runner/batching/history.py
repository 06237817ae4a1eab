"""Laying the ledger's batches over a sheet: which entry is which row."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import select

from showonce.runner.batching.sheet import Layout, Positions, Sheet
from showonce.runner.store.database import Database, chunks
from showonce.runner.store.entry import State
from showonce.runner.store.tables import SENT, batches, entries, layouts


@dataclass(slots=True, eq=False)
class Known:
    """As much of an entry as matching needs."""

    id: int
    batch: "Batch"
    layout: Layout
    line: int
    state: State
    listed: bool
    held: bool
    sent: bool
    sent_at: int | None
    rows: Positions
    """The sheet's rows that have this entry's cells. Entries with equal cells share one tuple."""


@dataclass(eq=False)
class Batch:
    id: int
    repeatable: bool
    checked: int
    run: str | None
    redone: bool
    entries: list[Known] = field(default_factory=list)

    def let_go(self) -> None:
        """Entries point back at their batch, so without this a million would wait for the collector."""
        self.entries.clear()
        vars(self).pop("pairs", None)
        vars(self).pop("missing", None)

    @cached_property
    def pairs(self) -> dict[int, Known]:
        """The entry for each row that the batch knows, were it the only batch."""
        return pair(self.entries, lambda row, entry: True)

    @cached_property
    def fit(self) -> int:
        """How many rows the sheet has in common with the batch's latest sheet."""
        return sum(entry.listed for entry in self.pairs.values())

    @cached_property
    def missing(self) -> list[Known]:
        """The entries that the sheet does not hold."""
        if len(self.pairs) == len(self.entries):
            return []
        paired = set(self.pairs.values())
        return [entry for entry in self.entries if entry not in paired]

    @cached_property
    def whole(self) -> bool:
        """The sheet holds every sent row; or, if none was sent, most of the rows."""
        gone = [entry for entry in self.missing if entry.listed]
        if any(entry.sent for entry in gone):
            return False
        kept = [entry for entry in self.pairs.values() if entry.listed]
        return len(kept) > len(gone) or any(entry.sent for entry in kept)


def pair(
    known: Iterable[Known], free: Callable[[int, Known], bool], taken: Sequence[object] = ()
) -> dict[int, Known]:
    """Give each entry one of its rows that is free for it. The n-th of equal entries gets the n-th row.

    Where equal entries outnumber their rows, the sent ones get them: deleting one of two equal rows
    must not send the other. Of equal rows, those already `taken` by another batch come last.
    """
    pairs: dict[int, Known] = {}
    equal: dict[int, list[Known]] = defaultdict(list)
    for entry in known:
        rows = entry.rows
        if len(rows) > 1:
            equal[id(rows)].append(entry)
        elif (
            rows and free(row := rows[0], entry) and (row not in pairs or _claim(entry) > _claim(pairs[row]))
        ):
            pairs[row] = entry
    for group in sorted(equal.values(), key=lambda group: len(group[0].rows)):
        group.sort(key=_claim, reverse=True)
        left = [row for row in group[0].rows if row not in pairs and free(row, group[0])]
        if taken:
            left.sort(key=lambda row: taken[row] is not None)
        for row, entry in zip(left, sorted(group[: len(left)], key=attrgetter("id")), strict=False):
            if free(row, entry):
                pairs[row] = entry
    return pairs


def load(database: Database, sheet: Sheet) -> list[Batch]:
    """Every batch, newest first, with each entry's rows in the sheet."""
    found = {row.id: Batch(*row) for row in database.execute(select(batches).order_by(batches.c.id.desc()))}
    known_layouts = {
        row.id: Layout(json.loads(row.names), json.loads(row.used), sheet)
        for row in database.execute(select(layouts))
    }
    c = entries.c
    sent_items = _sent_items(database)
    query = select(
        c.cells, c.id, c.batch, c.layout, c.line, c.state, c.listed, c.held, SENT, c.sent_at, c.corrections
    )
    states: dict[str, Any] = {}
    for chunk in database.stream(query.where(c.parent.is_(None))):
        # One call of the parser for a chunk is several times faster than one for each row.
        for cells, row in zip(json.loads(f"[{','.join([row[0] for row in chunk])}]"), chunk, strict=True):
            _, id, batch_id, layout_id, line, state, listed, held, sent, sent_at, corrections = row
            batch, layout = found[batch_id], known_layouts[layout_id]
            rows = layout.index.get(layout.pick(cells), ())
            if corrections and not rows:
                rows = layout.index.get(layout.corrected(cells, corrections), ())
            if id in sent_items:
                sent, sent_at = True, max(sent_at or 0, sent_items[id])
            elif state == "running":
                # A living run is about to send it.
                sent, sent_at = True, None
            state = states.setdefault(state, state)
            batch.entries.append(Known(id, batch, layout, line, state, listed, held, sent, sent_at, rows))
    history = list(found.values())
    _find_respelled(database, sheet, history)
    return history


def stored(database: Database, known: Iterable[Known]) -> Iterable[tuple[Known, list[str], str | None]]:
    """Each entry with its cells and their canonical spellings, which `load` does not keep in memory."""
    for chunk in chunks(known):
        by_id = {entry.id: entry for entry in chunk}
        query = select(*entries.c["id", "cells", "canonical"]).where(entries.c.id.in_(by_id))
        found = {id: (json.loads(cells), canonical) for id, cells, canonical in database.execute(query)}
        yield from ((entry, *found[entry.id]) for entry in chunk)


def _find_respelled(database: Database, sheet: Sheet, history: list[Batch]) -> None:
    """Find by meaning the entries that were not found to the letter."""
    lost = {batch: [e for e in batch.entries if not e.rows and e.layout.comparable] for batch in history}
    if any(lost.values()) and (resumed := next((b for b in history if _knows_every_row(b, sheet)), None)):
        # The usual case, and it must be quick. Only what others have sent in the meantime can matter.
        lost = {
            batch: each
            for batch, each in lost.items()
            if batch is not resumed and any((e.sent_at or 0) >= resumed.checked for e in batch.entries)
        }
    for entry, cells, canonical in stored(database, chain.from_iterable(lost.values())):
        entry.rows = sheet.by_meaning(entry.layout.in_sheet).get(entry.layout.meaning(cells, canonical), ())


def _knows_every_row(batch: Batch, sheet: Sheet) -> bool:
    listed = [entry for entry in batch.entries if entry.listed]
    if batch.repeatable or not batch.checked or len(listed) != len(sheet.rows):
        return False
    return len(pair(listed, lambda row, entry: True)) == len(listed)


def _sent_items(database: Database) -> dict[int, int]:
    """For each entry with a sent page item below it, the tick of the latest."""
    c = entries.c
    items = database.execute(select(c.id, c.parent, SENT, c.sent_at).where(c.parent.is_not(None)))
    latest: dict[int, int] = {}
    # An item is younger than its parent, so it is seen first.
    for id, parent, sent, sent_at in sorted(items, key=itemgetter(0), reverse=True):
        if sent or id in latest:
            latest[parent] = max(latest.get(parent, 0), latest.get(id, 0), sent_at or 0)
    return latest


def _claim(entry: Known) -> tuple[bool, bool, bool]:
    return entry.sent, entry.listed, entry.held
