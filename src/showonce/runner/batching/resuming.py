"""Going on with the sheet that was planned last, without comparing it with the history again.

The last plan still holds if the sheet is the same to the letter, and nothing has been tried since but its
own rows. Rows that were added at its end are simply new if the ledger knows no other rows that they could
be. Whatever else registers or copies entries forgets the plan.
"""

import hashlib
import json
from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import sub
from typing import Any

from sqlalchemy import ColumnElement, Text, case, cast, delete, func, insert, select, update

from showonce.runner.batching.registering import insert_rows
from showonce.runner.batching.sheet import Sheet
from showonce.runner.store.database import CHUNK, Database
from showonce.runner.store.tables import IN_FLIGHT, NOW, batches, entries, plans

SETTLED = ("done", "uncertain", "skipped")

_c = entries.c


class LastPlan:
    """What the ledger remembers of its last plan, for one sheet. Use it inside a transaction."""

    def __init__(self, database: Database, sheet: Sheet, *, repeatable: bool) -> None:
        self._database, self._sheet, self._repeatable = database, sheet, repeatable
        self._parts: dict[tuple[int, int], bytes] = {}

    def remember(self, ids: Sequence[int]) -> None:
        starts = [0, *(at for at, step in enumerate(map(sub, ids[1:], ids), 1) if step != 1)]
        stretches = [(ids[at], end - at) for at, end in zip(starts, [*starts[1:], len(ids)], strict=True)]
        self._database.execute(delete(plans))
        plan = {"sheet": self._digest(len(ids)), "ids": json.dumps(stretches)}
        self._database.execute(insert(plans).values(tick=NOW), plan)

    def resume(self, run: str | None) -> tuple[list[int], list[int]] | None:
        """The id of each row and the indexes of those left to try, if the plan holds.

        Without a `run` that takes the plan on, nothing is written, and a new row's id is -1.
        """
        database, size = self._database, len(self._sheet.rows)
        if not (found := database.execute(select(plans))):
            return None
        [last], ids = found, list[int]()
        for first, length in json.loads(last.ids):
            ids += range(first, first + length)
        if len(ids) > size or last.sheet != self._digest(len(ids)):
            return None
        added = range(len(ids), size)
        home = self._only_batch(ids) if added else None
        if (added and not home) or (todo := self._open_rows(ids, last.tick)) is None:
            return None
        if run is None:
            return [*ids, *[-1] * len(added)], [*todo, *added]
        tick = database.tick() if added else last.tick
        database.execute(update(batches).where(batches.c.checked == last.tick).values(run=run, checked=tick))
        if home:
            ids += insert_rows(database, self._sheet, added, home, {})
            todo += added
            self.remember(ids)
        return ids, todo

    def _digest(self, length: int) -> str:
        """That of the sheet's first rows."""
        sheet = self._sheet
        whole = hashlib.sha256(json.dumps([sheet.columns, sheet.used, self._repeatable]).encode())
        for start in range(0, length, CHUNK):
            end = min(start + CHUNK, length)
            if (start, end) not in self._parts:
                self._parts[start, end] = _hashed(sheet.rows[start:end], sheet.lines[start:end])
            whole.update(self._parts[start, end])
        return whole.hexdigest()

    def _only_batch(self, ids: Sequence[int]) -> int | None:
        """The batch of these rows, if the ledger has no other row."""
        rows = select(func.count(), func.min(_c.batch), func.max(_c.batch)).where(_c.parent.is_(None))
        [(known, first, last)] = self._database.execute(rows)
        return int(first) if known == len(ids) and first == last else None

    def _open_rows(self, ids: Sequence[int], tick: int) -> list[int] | None:
        # A page item counts for its row.
        tried = (_c.sent_at >= tick) | (_c.finished_at >= tick) | IN_FLIGHT, func.coalesce(_c.parent, _c.id)
        open_ = _c.state.not_in(SETTLED) & ~_c.held, _c.id
        untried = _c.state == "pending", _c.id
        answers = self._ids_of(tried, open_, *[untried] * self._repeatable)
        strangers = next(answers)
        strangers.difference_update(ids)
        if strangers:
            return None
        todo = list(compress(count(), map(next(answers).__contains__, ids)))
        # A repeatable job that was not cut off starts afresh.
        return None if self._repeatable and next(answers).isdisjoint(ids) else todo

    def _ids_of(self, *kinds: tuple[ColumnElement[bool], ColumnElement[Any]]) -> Iterator[set[int]]:
        """In one pass, and as one text for each kind: a million result rows would take seconds to fetch."""
        lists = (func.aggregate_strings(cast(case(kind), Text), ",") for kind in kinds)
        [texts] = self._database.execute(select(*lists))
        return (set(json.loads(f"[{text or ''}]")) for text in texts)


def _hashed(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> bytes:
    # Joining is several times as fast as JSON, and as unambiguous unless a cell holds the joint.
    text = "\0".join(map("\0".join, rows))
    if text.count("\0") != len(rows) * len(rows[0]) - 1:
        text = json.dumps(rows)
    return hashlib.sha256(text.encode(errors="surrogatepass") + array("q", lines).tobytes()).digest()
