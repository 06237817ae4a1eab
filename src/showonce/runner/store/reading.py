"""From stored rows to entries."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Select, bindparam, select

from showonce.program.requests import Answer
from showonce.runner.store.database import Database, chunks
from showonce.runner.store.entry import Entry, State
from showonce.runner.store.statements import ANSWERS, ENTRY, WITHOUT_CELLS
from showonce.runner.store.tables import entries, layouts

_id = entries.c.id


def outcome_of(row: Any) -> dict[str, Any]:
    """The fields of an entry that can change, from a row that begins with `OUTCOME`."""
    state, attempt, line, commits, resume, note, picked, screenshot, corrections, updated = row[:10]
    corrections = json.loads(corrections) if corrections else {}
    answers = corrections.pop(ANSWERS, None)
    return {
        "state": state,
        "attempt": attempt,
        "line": line,
        "commits": commits,
        "resume": json.loads(resume) if resume else {},
        "note": note,
        "values": json.loads(picked) if picked else {},
        "screenshot": screenshot,
        "corrections": corrections,
        "answers": {wording: Answer(**answer) for wording, answer in answers.items()} if answers else {},
        "updated": datetime.fromtimestamp(updated, UTC),
    }


class _ByIds:
    def __init__(self, query: Select[Any]) -> None:
        self._at = list(query.selected_columns).index(_id)
        self._listed = query.where(_id.in_(bindparam("ids", expanding=True)))
        self._between = query.where(_id.between(bindparam("first"), bindparam("last")))

    def rows(self, database: Database, ids: Iterable[int]) -> Iterator[Any]:
        for chunk in chunks(ids):
            first, last = min(chunk), max(chunk)
            # A sheet's ids are mostly consecutive, and two parameters cost far less than hundreds.
            if last - first < 2 * len(chunk):
                rows = database.execute(self._between, {"first": first, "last": last})
            else:
                rows = database.execute(self._listed, {"ids": chunk})
            yield from map({row[self._at]: row for row in rows}.__getitem__, chunk)


_WHOLE, _OUTCOMES, _STATES = _ByIds(ENTRY), _ByIds(WITHOUT_CELLS), _ByIds(select(entries.c.state, _id))


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._names: dict[int, list[str]] = {}

    def entries(self, ids: Iterable[int], *, cells: bool) -> Iterator[Entry]:
        if cells:
            return map(self.entry, _WHOLE.rows(self._database, ids))
        return (Entry(row[10], **outcome_of(row)) for row in _OUTCOMES.rows(self._database, ids))

    def states(self, ids: Iterable[int]) -> Iterator[State]:
        return (row[0] for row in _STATES.rows(self._database, ids))

    def entry(self, row: Any) -> Entry:
        """From a row of `ENTRY`."""
        id, cells, layout = row[10], json.loads(row[11]), row[12]
        if layout is not None:
            if layout not in self._names:
                [(names,)] = self._database.execute(select(layouts.c.names).where(layouts.c.id == layout))
                self._names[layout] = json.loads(names)
            cells = dict(zip(self._names[layout], cells, strict=True))
        return Entry(id, cells=cells, **outcome_of(row))
