"""The record of what was sent, and the only judge of who may send a row."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Self

from sqlalchemy import Executable, bindparam, case, delete, func, insert, select, update

from showonce.errors import ShowonceError
from showonce.program.requests import Answer
from showonce.runner.liveness import Liveness
from showonce.runner.store.copying import copy_entries
from showonce.runner.store.database import Database, LedgerError, chunks
from showonce.runner.store.entry import CUT_OFF, PARTLY_SENT, Entry, State
from showonce.runner.store.tables import NOW, OPEN_COMMIT, entries, layouts

__all__ = ["Entry", "Ledger", "LedgerError", "LostRow", "State"]


class LostRow(ShowonceError):
    """The entry changed in the ledger since it was read, so whoever holds this copy may not act on it."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(
            f"Row {entry.line} was changed by another run or review in the meantime, so it was left as it "
            "is. Run showonce review to see where it stands."
        )
        self.entry = entry


# The statements of the hot path are built once: building one costs more than running it.
_c = entries.c
_SENT_AT_IF_PARTLY_SENT = case((_c.commits > 0, _c.sent_at))
_CHANGE = update(entries).where(_c.id == bindparam("entry")).returning(entries)
_CLAIM = _CHANGE.where(
    _c.listed,
    ~_c.held,
    (_c.state == "pending")
    | (
        ((_c.state == "failed") | (_c.state == "parked"))
        & ((_c.finished_at < bindparam("opened")) | (_c.run == bindparam("me")))
    ),
).values(state="running", attempt=_c.attempt + 1, run=bindparam("me"))
_UNCHANGED = _CHANGE.where(_c.attempt == bindparam("tried"), _c.state == bindparam("was"))
_MINE = _CHANGE.where(_c.attempt == bindparam("tried"), _c.run == bindparam("me"))
_RUNNING, _IN_COMMIT = _c.state == "running", _c.state == "committing"
_COMMITTING = _MINE.where(_RUNNING).values(state="committing", sent_at=NOW)
_COMMITTED = _MINE.where(_IN_COMMIT).values(state="running", commits=_c.commits + 1)
_REFUSED = _MINE.where(_IN_COMMIT).values(state="running", sent_at=_SENT_AT_IF_PARTLY_SENT)
_END = _MINE.where(_RUNNING | _IN_COMMIT).values(finished_at=NOW)
_FINISH: dict[State, Executable] = {
    "done": _END.values(state="done", sent_at=NOW, commits=_c.commits + case((_IN_COMMIT, 1), else_=0)),
    "uncertain": _END.values(state="uncertain", sent_at=NOW),
    "failed": _END.values(state="failed", sent_at=_SENT_AT_IF_PARTLY_SENT),
    "parked": _END.values(state=case((_IN_COMMIT, "uncertain"), else_="parked")),
    "pending": _END.values(state=case((_IN_COMMIT, "uncertain"), else_="pending")),
}
# Answers are kept among the corrections, under a name that no column has.
_ANSWERS = ""
_BY_IDS = select(entries).where(_c.id.in_(bindparam("ids", expanding=True)))


def _said(corrections: Mapping[str, str], answers: Mapping[str, Answer]) -> str:
    given = {said: answer.model_dump(exclude_defaults=True) for said, answer in answers.items()}
    return json.dumps({**corrections, **({_ANSWERS: given} if given else {})})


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

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder.resolve() if folder else None
        self.database = Database(self.folder)
        self.liveness = Liveness(self.folder)
        self._names: dict[int, list[str]] = {}
        self._closed = False
        try:
            with self.database.transaction():
                self.liveness.start()
                self._opened = self.database.tick()
                self._release(self.liveness.alive())
        except BaseException:
            self.liveness.stop()
            self.database.close()
            raise

    @classmethod
    def open(cls, folder: Path | None) -> Self:
        """Open or create the ledger in `folder`, or one in memory, and recover the rows of dead runs."""
        return cls(folder)

    def close(self) -> None:
        """End this run. Rows that it still holds are released as if it had died."""
        if self._closed:
            return
        self._closed = True
        # If this cannot be written, the next run to open the ledger does the same.
        with suppress(LedgerError), self.database.transaction():
            self._release(self.liveness.alive() - {self.liveness.run})
        self.liveness.stop()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def copy_to(self, folder: Path) -> None:
        """Add this ledger's rows to the one in `folder`, which loses and downgrades nothing of its own."""
        if folder.resolve() != self.folder:
            with closing(Database(folder.resolve())) as target:
                copy_entries(self.database, target)

    def entry(self, id: int) -> Entry:
        return next(self.entries([id]))

    def entries(self, ids: Iterable[int]) -> Iterator[Entry]:
        """The entries in the order given, read a few at a time. An unknown id is a KeyError."""
        for chunk in chunks(ids):
            found = {row.id: row for row in self.database.execute(_BY_IDS, {"ids": chunk})}
            yield from (self._entry(found[id]) for id in chunk)

    def claim(self, id: int) -> Entry | None:
        """Take a pending, failed or parked row for this run, or return None if it is not ours to try.

        A row that another run has failed or parked since this one began is not tried a second time.
        """
        values = {"entry": id, "me": self.liveness.run, "opened": self._opened, "updated": time.time()}
        claimed = self.database.execute(_CLAIM, values)
        if not claimed and self._recover_row(id):
            claimed = self.database.execute(_CLAIM, values)
        return self._entry(claimed[0]) if claimed else None

    def committing(self, entry: Entry) -> None:
        """Record on disk that a commit is about to be sent. If this raises, it must not be sent."""
        with self.database.durably():
            self._change(entry, _COMMITTING)

    def committed(self, entry: Entry, resume: Mapping[str, Any]) -> None:
        """One commit has finished, and more may follow. A later attempt is given `resume`."""
        self._change(entry, _COMMITTED, resume=json.dumps(resume))

    def refused(self, entry: Entry) -> None:
        """The site is known not to have stored the commit."""
        self._change(entry, _REFUSED)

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
        if state not in _FINISH:
            raise ValueError(f"An attempt cannot end as {state}.")
        if entry.state == "committing" and state in ("parked", "pending"):
            note = f"{CUT_OFF} {note}".strip()
        if entry.commits and state != "done":
            note = f"{PARTLY_SENT} {note}".strip()
        picked = {} if values is None else {"picked": json.dumps(values, default=str)}
        # Text cut by a page script can end in half a surrogate pair, which no database stores.
        note = note.encode(errors="replace").decode()
        self._change(entry, _FINISH[state], note=note, screenshot=screenshot, **picked)

    def recover(self) -> None:
        """Release the rows of dead runs: running ones become pending, committing ones uncertain."""
        with self.database.transaction():
            self._release(self.liveness.alive())

    def unsettled(self) -> list[Entry]:
        """The parked, uncertain, failed and partly sent entries of every batch, oldest first."""
        self.recover()
        stuck = (_c.state.in_(["parked", "failed"]) & _c.listed) | (OPEN_COMMIT & ~_RUNNING & ~_IN_COMMIT)
        return [
            self._entry(row) for row in self.database.execute(select(entries).where(stuck).order_by(_c.id))
        ]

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
        commits = 0 if from_start else entry.commits + (commit_finished and entry.state == "uncertain")
        changes: dict[str, Any] = {"held": False, "commits": commits}
        if action == "again":
            changes |= {"state": "pending", "note": PARTLY_SENT if commits else "", "screenshot": None}
            if not commits:
                changes["sent_at"] = None
        elif action == "done":
            changes |= {
                "state": "done",
                "note": "Marked done in review.",
                "sent_at": func.coalesce(_c.sent_at, NOW),
            }
        else:
            changes |= {"state": "skipped", "note": f"Skipped in review. {entry.note}".strip()}
        if from_start:
            changes["resume"] = None
        elif resume is not None:
            changes["resume"] = json.dumps({**resume, "commits": commits})
        if corrections:
            changes["corrections"] = _said({**entry.corrections, **corrections}, entry.answers)
        # Durable, as a lost "done" or "skip" would let the next run send the row.
        with self.database.durably(), self.database.transaction():
            row = self._change(entry, _UNCHANGED.values(changes), was=entry.state)
            if from_start:
                self.database.execute(delete(entries).where(_c.parent == entry.id, _c.state == "done"))
            if action == "again":
                self._reopen(row.parent)

    def answer(
        self, entry: Entry, answers: Mapping[str, Answer], *, values: Mapping[str, Any] | None = None
    ) -> None:
        """Record what some of the row's requests mean. Its state stays as it is."""
        changes = {"corrections": _said(entry.corrections, {**entry.answers, **answers})}
        changes |= {} if values is None else {"picked": json.dumps(values)}
        self._change(entry, _UNCHANGED.values(changes), was=entry.state)

    def item(self, parent: Entry, key: str, cells: Mapping[str, str]) -> int:
        """The id of the entry for one page item of `parent`, which is created on first sight."""
        key = json.dumps(key)
        with self.database.transaction():
            if found := self.database.execute(select(_c.id).where(_c.parent == parent.id, _c.item == key)):
                return int(found[0].id)
            [id] = self.database.new_ids(1)
            new = {
                "id": id,
                "parent": parent.id,
                "item": key,
                "line": parent.line,
                "cells": json.dumps(cells),
            }
            self.database.execute(
                insert(entries), new | {"listed": True, "state": "pending", "updated": time.time()}
            )
            return id

    def _change(self, entry: Entry, statement: Executable, **values: Any) -> Any:
        values |= {"entry": entry.id, "tried": entry.attempt, "me": self.liveness.run, "updated": time.time()}
        changed = self.database.execute(statement, values)
        if not changed:
            raise LostRow(entry)
        vars(entry).update(vars(self._entry(changed[0])))
        return changed[0]

    def _release(self, alive: set[str]) -> None:
        self.database.execute(
            update(entries)
            .where(_RUNNING | _IN_COMMIT, _c.run.not_in(alive))
            .values(
                state=case((_IN_COMMIT, "uncertain"), else_="pending"),
                note=case(
                    (_IN_COMMIT & (_c.commits > 0), f"{PARTLY_SENT} {CUT_OFF}"),
                    (_IN_COMMIT, CUT_OFF),
                    (_c.commits > 0, PARTLY_SENT),
                    else_=_c.note,
                ),
                screenshot=None,
                updated=time.time(),
            )
        )

    def _recover_row(self, id: int) -> bool:
        """Recover if a dead run holds this row. Looks first, as recovering reads the whole table."""
        holder = select(_c.run).where(_c.id == id, _RUNNING | _IN_COMMIT)
        with self.database.transaction():
            found = self.database.execute(holder)
            if not found or found[0].run in (alive := self.liveness.alive()):
                return False
            self._release(alive)
            return True

    def _reopen(self, parent: int | None) -> None:
        """An item is only reached by running its row. A row with commits of its own must not run twice."""
        while parent is not None:
            reopen = update(entries).where(_c.id == parent, _c.state == "done", _c.commits == 0)
            found = self.database.execute(reopen.values(state="pending").returning(_c.parent))
            parent = found[0].parent if found else None

    def _entry(self, row: Any) -> Entry:
        cells = json.loads(row.cells)
        if (layout := row.layout) is not None:
            if layout not in self._names:
                [(names,)] = self.database.execute(select(layouts.c.names).where(layouts.c.id == layout))
                self._names[layout] = json.loads(names)
            cells = dict(zip(self._names[layout], cells, strict=True))
        corrections = json.loads(row.corrections) if row.corrections else {}
        answers = {said: Answer(**answer) for said, answer in corrections.pop(_ANSWERS, {}).items()}
        return Entry(
            id=row.id,
            state=row.state,
            attempt=row.attempt,
            cells=cells,
            line=row.line,
            commits=row.commits,
            resume=json.loads(row.resume) if row.resume else {},
            note=row.note,
            values=json.loads(row.picked) if row.picked else {},
            screenshot=row.screenshot,
            corrections=corrections,
            answers=answers,
            updated=datetime.fromtimestamp(row.updated, UTC),
        )
