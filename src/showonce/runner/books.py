"""The books of one row: what the interpreter reports goes to the ledger and the spool."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar

from showonce.engine.journal import Enough
from showonce.engine.stops import Halted, Rehearsed, SignedOut, Stop, Throttled, Uncertain
from showonce.runner.files import Files
from showonce.runner.ledger import Entry, Ledger, State
from showonce.runner.sessions import Session
from showonce.runner.spool import Spool
from showonce.trace.secrecy import redact, scrubbed

STOPPED = "Stopped."

_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass
class Shared:
    """What the books of all rows of a run have in common."""

    ledger: Ledger
    dry_run: bool
    taught_items: set[str]
    records_left: float
    stopping: Callable[[], bool]
    on_record: Callable[[], None]

    async def write(self, change: Callable[_P, _T], *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        """A ledger on a server can be away for a minute, in which the other workers' steps would time out."""
        if self.ledger.is_shared:
            return await asyncio.to_thread(change, *arguments, **keywords)
        return change(*arguments, **keywords)


@dataclass
class Desk:
    """What the books need from the worker whose row it is."""

    files: Files
    secrets: list[str]
    session: Session = field(init=False)

    def clean(self, text: str) -> str:
        return redact(text, self.secrets)

    def tells_a_secret(self, value: Mapping[str, Any]) -> bool:
        return bool(self.secrets) and scrubbed(dict(value), self.secrets) != scrubbed(dict(value), ())

    async def screenshot(self, entry: Entry) -> str | None:
        try:
            path = self.files.folder.part("screenshots") / f"row-{entry.line}-{entry.id}.png"
        except OSError:
            return None
        taken = await self.session.surface.screenshot(path, hide=self.secrets)
        return await self.files.pictured(path) if taken else None


@dataclass
class Books:
    """Implements `engine.journal.Journal`. Without an entry, nothing is written down."""

    shared: Shared
    desk: Desk
    entry: Entry | None = None
    spool: Spool | None = None
    last_step: int | None = None
    """How many steps the row has, if the commit that ends them can be written down together with `done`."""
    prefix: str = ""
    resume: Mapping[str, Any] | None = None
    bookmark: Mapping[str, Any] | None = None
    shortfalls: list[str] = field(default_factory=list)
    _progressed: bool = False

    def __post_init__(self) -> None:
        if self.entry and self.entry.commits:
            # A commit that was settled in review left no note of where the row had got to.
            known = self.entry.resume.get("commits") == self.entry.commits
            self.resume = self.entry.resume if known else {"next": None}
        if not self.prefix:
            self.restart()

    def _entries(self) -> list[Entry]:
        """Those whose commits these are."""
        return [self.entry] if self.entry else []

    async def committing(self) -> None:
        if self.shared.dry_run:
            raise Rehearsed("Dry run: all was entered and read back, and nothing was sent.")
        await self.desk.session.commit_comes()
        if self.shared.stopping() and not self.resume:
            raise Halted(STOPPED)
        self.desk.session.resends.suspected = False
        for entry in self._entries():
            await self.shared.write(self.shared.ledger.committing, entry)

    def _check_sent_once(self) -> None:
        if self.desk.session.resends.suspected:
            raise Uncertain(
                "The connection dropped, and the browser seems to have sent it again by itself. "
                "Check whether the site has it twice."
            )

    def committed(self, resume: Mapping[str, Any]) -> None:
        self._check_sent_once()
        self.resume = resume
        # Left in `committing`, a row that then fails for its shortfalls would count as refused.
        if self.last_step is not None and resume["next"] == self.last_step and not self.shortfalls:
            return
        kept = {"next": None} if self.desk.tells_a_secret(resume) else resume
        for entry in self._entries():
            self.shared.ledger.committed(entry, {**kept, "commits": entry.commits + 1})

    def refused(self) -> None:
        self._check_sent_once()
        for entry in self._entries():
            self.shared.ledger.refused(entry)

    def emit(self, record: Mapping[str, str]) -> None:
        if self.spool:
            self.spool.add({name: self.desk.clean(value) for name, value in record.items()})
            self.shared.on_record()
            self.shared.records_left -= 1
            if self.shared.records_left <= 0:
                raise Enough

    def set_bookmark(self, bookmark: Mapping[str, Any]) -> None:
        # What has gone wrong so far would be forgotten by a run that resumed behind it.
        # An empty bookmark skips nothing; it only keeps the records.
        skips_trouble = bookmark and self.shortfalls
        if self.spool and not skips_trouble and not self.desk.tells_a_secret(bookmark):
            self.spool.set_bookmark(bookmark)
            self.bookmark, self._progressed = bookmark, True
        if self.shared.stopping():
            raise Halted(STOPPED)

    def progressed(self) -> bool:
        return self._progressed

    def restart(self) -> None:
        self._progressed = False
        self.shortfalls = []
        if self.spool:
            self.spool.rewind()
            self.bookmark = self.spool.bookmark

    def item(self, key: str, cells: Mapping[str, str]) -> "Books | None":
        key = self.prefix + key
        if key in self.shared.taught_items:
            return None
        if self.shared.records_left <= 0:
            raise Enough
        entry = None
        if self.entry and not self.shared.dry_run:
            ledger = self.shared.ledger
            item = ledger.item(
                self.entry,
                self.desk.clean(key),
                {name: self.desk.clean(text) for name, text in cells.items()},
            )
            entry = ledger.claim(item)
            if entry is None or entry.commits:
                known = ledger.entry(item)
                if entry:
                    ledger.finish(entry, "parked", note="A part of this item was sent. Finish it by hand.")
                if known.state not in ("done", "skipped"):
                    self.fell_short(f'"{next(iter(cells.values()))[:60]}" waits for showonce review.')
                return None
        self._progressed = True
        # Items that are also read count when their records are.
        self.shared.records_left -= self.spool is None
        return Books(self.shared, self.desk, entry, self.spool, prefix=f"{key}/", shortfalls=self.shortfalls)

    def state_after(self, stop: Stop | None) -> State:
        if stop is None:
            return "done"
        return "uncertain" if any(entry.state == "committing" for entry in self._entries()) else stop.state

    async def ended(self, stop: Stop | None) -> None:
        if self.entry:
            state = self.state_after(stop)
            state = "pending" if state == "failed" and isinstance(stop, SignedOut | Throttled) else state
            picture = await self.desk.screenshot(self.entry) if state not in ("done", "pending") else None
            self.shared.ledger.finish(
                self.entry, state, note=self.desk.clean(str(stop or "")), screenshot=picture
            )

    def fell_short(self, reason: str) -> None:
        self.shortfalls.append(reason)


@dataclass
class GatheredBooks(Books):
    """The books of rows that one commit sends together."""

    gathered: list[Entry] = field(default_factory=list)

    def _entries(self) -> list[Entry]:
        return self.gathered
