"""The record of what was sent, and the only judge of who may send a row."""

import hashlib
import json
import math
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Literal, Self

from sqlalchemy import Executable, delete, select, update

from showonce.errors import ShowonceError
from showonce.program.requests import Answer
from showonce.runner.liveness import Liveness, Locks
from showonce.runner.store import statements as sql
from showonce.runner.store.address import Address, Schema, require_driver
from showonce.runner.store.copying import copy_entries
from showonce.runner.store.database import Database, LedgerError
from showonce.runner.store.entry import CUT_OFF, PARTLY_SENT, Entry, State
from showonce.runner.store.reading import Reader, outcome_of
from showonce.runner.store.sharing import Request, shared_ledger
from showonce.runner.store.sqlite import Sqlite
from showonce.runner.store.tables import IN_FLIGHT, OPEN_COMMIT, entries

__all__ = ["Address", "Entry", "Ledger", "LedgerError", "LostRow", "State"]

_c = entries.c
# PostgreSQL cannot index a key of more than 2,700 bytes.
_LONGEST_ITEM_KEY = 1_000


class LostRow(ShowonceError):
    """The entry changed in the ledger since it was read, so whoever holds this copy may not act on it."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(
            f"Row {entry.line} was changed by another run or review in the meantime, so it was left as it "
            "is. Run showonce review to see where it stands."
        )
        self.entry = entry


class Ledger:
    """One run's handle on a program's ledger.

    Example:
        with Ledger.open(folder) as ledger:
            if entry := ledger.claim(row_id):
                fill_the_form()
                ledger.committing(entry)
                click_save()
                ledger.finish(entry, "done")
    """

    def __init__(self, database: Database, *, opened: int | None = None) -> None:
        self.database = database
        self.liveness, self._place = _sign_of_life(database)
        self._reader = Reader(database)
        self._closed = False
        self._stamp, self._stamping = 0.0, threading.Lock()
        try:
            self.liveness.start()
            self._opened = opened or database.tick()
            if not opened:
                # A review straight after a kill must find the row that was being sent.
                self.liveness.alive(wait=True)
                self.recover()
        except BaseException:
            self.liveness.stop()
            raise

    @classmethod
    def open(cls, folder: Path | None, request: Request | None = None) -> Self:
        """Open or create the ledger of `folder`, or one in memory, and recover the rows of dead runs.

        That is the ledger in PostgreSQL if it has moved there, or if the `request` now moves it.
        """
        with ExitStack() as unneeded:
            local = unneeded.enter_context(closing(Sqlite(folder)))
            # In one transaction, so that no run begins on a ledger that is just moving away.
            with local.durably(), local.transaction():
                shared = shared_ledger(local, request or Request())
                ledger = None if shared else cls(local)
            if ledger:
                unneeded.pop_all()
                return ledger
        assert shared
        return cls._on(shared)

    def moved(self, request: Request) -> Self | None:
        """For a ledger in memory, which cannot be opened again: what `open` would give in its place."""
        assert isinstance(self.database, Sqlite)
        with self.database.transaction():
            shared = shared_ledger(self.database, request)
        return self._on(shared) if shared else None

    @classmethod
    def join(cls, address: Address) -> Self:
        """Take part in a run from another process or machine, with a sign of life of one's own."""
        if isinstance(address.place, Path):
            return cls._on(Sqlite(address.place), opened=address.opened)
        require_driver()
        from showonce.runner.store.postgres import Postgres

        return cls._on(Postgres(address.place.server, address.place.name), opened=address.opened)

    @classmethod
    def _on(cls, database: Database, *, opened: int | None = None) -> Self:
        try:
            database.check_format()
            return cls(database, opened=opened)
        except BaseException:
            database.close()
            raise

    @property
    def address(self) -> Address | None:
        """For `join`. A ledger in memory has none."""
        return Address(self._place, self._opened) if self._place else None

    @property
    def is_shared(self) -> bool:
        """Whether other machines can join."""
        return isinstance(self._place, Schema)

    def close(self) -> None:
        """End this run. Rows that it still holds are released as if it had died."""
        if self._closed:
            return
        self._closed = True
        # If this cannot be written, the next run to open the ledger does the same.
        with suppress(LedgerError):
            self._release([self.liveness.run])
        self.liveness.stop()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def copy_to(self, folder: Path) -> None:
        """Add this ledger's rows to the one in `folder`, which loses and downgrades nothing of its own.

        If that one has moved to PostgreSQL, they go on from there when it is next opened.
        """
        if folder.resolve() != self._place:
            with closing(Sqlite(folder)) as target:
                self.database.persistently(lambda: copy_entries(self.database, target))

    def entry(self, id: int) -> Entry:
        return next(self.entries([id]))

    def entries(self, ids: Iterable[int], *, cells: bool = True) -> Iterator[Entry]:
        """The entries in the order given, read a few at a time. An unknown id is a KeyError."""
        return self._reader.entries(ids, cells=cells)

    def states(self, ids: Iterable[int]) -> Iterator[State]:
        """The same for their states alone, at a fraction of the cost."""
        return self._reader.states(ids)

    def claim(self, id: int) -> Entry | None:
        """Take a pending, failed or parked row for this run, or return None if it is not ours to try.

        A row that another run has failed or parked since this one began is not tried a second time.
        """
        claimed = self._write(sql.CLAIM, entry=id, opened=self._opened)
        if not claimed and self._recover(sql.HOLDER, entry=id):
            claimed = self._write(sql.CLAIM, entry=id, opened=self._opened)
        return self._reader.entry(claimed[0]) if claimed else None

    def committing(self, entry: Entry) -> None:
        """Record on disk that a commit is about to be sent. If this raises, it must not be sent."""
        with self.database.durably():
            self._change(entry, sql.COMMITTING)

    def committed(self, entry: Entry, resume: Mapping[str, Any]) -> None:
        """One commit has finished, and more may follow. A later attempt is given `resume`."""
        self._change(entry, sql.COMMITTED, resume=json.dumps(resume))

    def refused(self, entry: Entry) -> None:
        """The site is known not to have stored the commit."""
        self._change(entry, sql.REFUSED)

    def finish(
        self,
        entry: Entry,
        state: State,
        *,
        note: str = "",
        values: Mapping[str, Any] | None = None,
        screenshot: str | None = None,
    ) -> None:
        """End this attempt; "pending" hands the row back untried. Without `values`, earlier ones stay.

        During a commit, "done" counts it as finished and "failed" says that the site refused it. "parked"
        and "pending" say nothing about it, so the row becomes uncertain instead.
        """
        if state not in sql.FINISH:
            raise ValueError(f"An attempt cannot end as {state}.")
        if entry.state == "committing" and state in ("parked", "pending"):
            note = f"{CUT_OFF} {note}".strip()
        if entry.commits and state != "done":
            note = f"{PARTLY_SENT} {note}".strip()
        picked = {} if values is None else {"picked": json.dumps(values, default=str)}
        # Text cut by a page script can end in half a surrogate pair, which no database stores.
        note = note.encode(errors="replace").decode()
        self._change(entry, sql.FINISH[state], note=note, screenshot=screenshot, **picked)

    def recover(self) -> None:
        """Release the rows of dead runs: running ones become pending, committing ones uncertain."""
        self._recover(sql.HOLDERS)

    def unsettled(self) -> list[Entry]:
        """The parked, uncertain, failed and partly sent entries of every batch, oldest first."""
        self.recover()
        stuck = (_c.state.in_(["parked", "failed"]) & _c.listed) | (OPEN_COMMIT & ~IN_FLIGHT)
        return list(map(self._reader.entry, self.database.execute(sql.ENTRY.where(stuck).order_by(_c.id))))

    def settle(
        self,
        entry: Entry,
        action: Literal["done", "again", "skip"],
        *,
        corrections: Mapping[str, str] | None = None,
        from_start: bool = False,
        commit_finished: bool = False,
        resume: Mapping[str, Any] | None = None,
    ) -> None:
        """Record a person's decision. Raises LostRow if the entry has changed since they saw it.

        `commit_finished` counts an uncertain row's doubtful commit as finished. `from_start` forgets the
        finished commits, those of the row's page items too. `resume` is given to the next attempt.
        """
        if entry.state in ("running", "committing"):
            raise LostRow(entry)
        decision = sql.decision(
            entry, action, corrections, resume, from_start=from_start, commit_finished=commit_finished
        )
        values = self._signed(entry=entry.id, tried=entry.attempt, was=entry.state)

        def write() -> Sequence[Any]:
            # Durable, as a lost "done" or "skip" would let the next run send the row.
            with self.database.durably(), self.database.transaction():
                if earlier := self.database.execute(sql.WRITTEN, values):
                    return earlier
                changed = self.database.execute(decision, values)
                if changed and from_start:
                    self.database.execute(delete(entries).where(_c.parent == entry.id, _c.state == "done"))
                if changed and action == "again":
                    self._reopen(self.database.execute(select(_c.parent).where(_c.id == entry.id))[0].parent)
                return changed

        _update(entry, self.database.persistently(write))

    def answer(
        self, entry: Entry, answers: Mapping[str, Answer], *, values: Mapping[str, Any] | None = None
    ) -> None:
        """Record what some of the row's requests mean. Its state stays as it is."""
        changes = {"corrections": sql.said(entry.corrections, {**entry.answers, **answers})}
        changes |= {} if values is None else {"picked": json.dumps(values)}
        seen = {"entry": entry.id, "tried": entry.attempt, "was": entry.state}
        _update(entry, self._write(sql.UNCHANGED.values(changes), **seen))

    def item(self, parent: Entry, key: str, cells: Mapping[str, str]) -> int:
        """The id of the entry for one page item of `parent`, which is created on first sight."""
        key = json.dumps(key)
        if len(key) > _LONGEST_ITEM_KEY:
            key = hashlib.sha256(key.encode()).hexdigest()
        place = {"parent": parent.id, "item": key}
        while not (found := self.database.execute(sql.ITEM, place)):
            new = {"id": self.database.new_ids(1)[0], "line": parent.line, "cells": json.dumps(cells)}
            new |= {"listed": True, "state": "pending", "updated": time.time()}
            self.database.execute(self.database.insert_if_new(entries), place | new)
        return int(found[0].id)

    def _signed(self, **values: Any) -> dict[str, Any]:
        """No two writes of a run have the same time, so the time tells whether a given write was made."""
        with self._stamping:
            self._stamp = max(time.time(), math.nextafter(self._stamp, math.inf))
            return values | {"me": self.liveness.run, "now": self._stamp}

    def _write(self, statement: Executable, **values: Any) -> Sequence[Any]:
        return self.database.execute(statement, self._signed(**values), written=sql.WRITTEN_BY_ME)

    def _change(self, entry: Entry, statement: Executable, **values: Any) -> None:
        mine = {"entry": entry.id, "tried": entry.attempt}
        changed = self._write(statement, **mine, **values)
        # A run that was taken for dead still knows best what became of the commit that it had announced.
        announcing = statement is sql.COMMITTING and entry.state == "running"
        reporting = statement is not sql.COMMITTING and entry.state == "committing"
        if not changed and (announcing or reporting) and (changed := self._write(sql.TAKE_BACK, **mine)):
            changed = changed if announcing else self._write(statement, **mine, **values)
        _update(entry, changed)

    def _recover(self, holders: Executable, **values: Any) -> bool:
        # In this order, a run that has only just begun is not among the holders, or else among the living.
        others = {run for (run,) in self.database.execute(holders, values)} - {self.liveness.run}
        dead = others and others - self.liveness.alive()
        if dead:
            self._release(dead)
        return bool(dead)

    def _release(self, runs: Collection[str]) -> None:
        self.database.execute(sql.RELEASE, {"runs": list(runs), "now": time.time()})

    def _reopen(self, parent: int | None) -> None:
        """An item is only reached by running its row. A row with commits of its own must not run twice."""
        while parent is not None:
            reopen = update(entries).where(_c.id == parent, _c.state == "done", _c.commits == 0)
            found = self.database.execute(reopen.values(state="pending").returning(_c.parent))
            parent = found[0].parent if found else None


def _update(entry: Entry, changed: Sequence[Any]) -> None:
    if not changed:
        raise LostRow(entry)
    vars(entry).update(outcome_of(changed[0]))


def _sign_of_life(database: Database) -> tuple[Liveness, Path | Schema | None]:
    if isinstance(database, Sqlite):
        return Locks(database), database.folder
    from showonce.runner.store.heartbeat import Heartbeat
    from showonce.runner.store.postgres import Postgres

    assert isinstance(database, Postgres)
    return Heartbeat(database), database.schema
