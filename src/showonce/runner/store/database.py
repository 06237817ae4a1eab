"""The connection under a ledger: everything that depends on which database it is.

SQLite 3.35 or newer is needed, for RETURNING.
"""

import os
import threading
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock
from sqlalchemy import URL, Executable, StaticPool, create_engine, event, insert, inspect, select, update
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DBAPIError

from showonce.errors import BadInput, ShowonceError
from showonce.runner.store.tables import FORMAT, header, metadata

FILE_NAME = "ledger.sqlite"
# Another run holds the write lock for as long as it takes to register its sheet.
LOCK_WAIT_S = 120.0
# Rows to a statement: enough to spread its cost, and far below any limit on parameters.
CHUNK = 900

_T = TypeVar("_T")


class LedgerError(ShowonceError):
    """The ledger cannot be read or written, so no further row may be sent."""


def chunks(items: Iterable[_T]) -> Iterator[list[_T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, CHUNK)):
        yield chunk


def _keep_connection(context: ExceptionContext) -> None:
    # SQLAlchemy drops a connection that Ctrl-C interrupts, as a socket may be half read. SQLite has no
    # socket, and a run that is stopping still has rows to hand back.
    context.is_disconnect = False


class Database:
    """One connection, safe to share between threads. Outside `transaction`, each statement stands alone."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / FILE_NAME if folder else None
        self._lock = threading.RLock()
        self._engine = create_engine(
            URL.create("sqlite", database=str(self._path) if self._path else None),
            isolation_level="AUTOCOMMIT",
            poolclass=StaticPool,
            connect_args={"timeout": LOCK_WAIT_S, "check_same_thread": False},
            hide_parameters=True,
        )
        event.listen(self._engine, "handle_error", _keep_connection)
        try:
            with self.guard():
                self._connect()
                self._check_format()
        except BaseException:
            self._engine.dispose()
            raise

    def close(self) -> None:
        with self.guard():
            self._connection.close()
            self._engine.dispose()

    def execute(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        with self.guard():
            result = self._connection.execute(statement, values)
            # SQLite commits a statement with RETURNING only once its last row has been fetched.
            return result.all() if result.returns_rows else ()

    def execute_many(self, statement: Executable, values: Iterable[Mapping[str, Any]]) -> None:
        with self.guard():
            for chunk in chunks(values):
                self._connection.execute(statement, chunk)

    def stream(self, statement: Executable) -> Iterator[Sequence[Any]]:
        """The rows of a large query, a chunk at a time."""
        with self.guard(), self._connection.execute(statement) as result:
            yield from result.partitions(CHUNK)

    def tick(self) -> int:
        return int(
            self.execute(update(header).values(clock=header.c.clock + 1).returning(header.c.clock))[0][0]
        )

    def new_ids(self, count: int) -> range:
        """Ids that were never used before, not even by rows since deleted."""
        [(last,)] = self.execute(
            update(header).values(last_id=header.c.last_id + count).returning(header.c.last_id)
        )
        return range(last - count + 1, last + 1)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. Writers take turns from the start, so what one has read stays true."""
        with self.guard():
            self._connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._connection.exec_driver_sql("COMMIT")
            except BaseException:
                # Unlike ROLLBACK, this is harmless where SQLite gave up by itself, as on a full disk.
                self._connection.connection.rollback()
                raise

    @contextmanager
    def durably(self) -> Iterator[None]:
        """Writes inside, and all before them, survive a power cut. Goes around a transaction, not in it.

        Other writes survive the death of the process, and a power cut takes back only the latest of
        them: https://www.sqlite.org/pragma.html#pragma_synchronous
        """
        with self.guard():
            self._connection.exec_driver_sql("PRAGMA synchronous = FULL")
            try:
                yield
            finally:
                self._connection.exec_driver_sql("PRAGMA synchronous = NORMAL")

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Take this connection's turn, and put any failure of the storage in the user's words."""
        with self._lock:
            try:
                yield
            except DBAPIError as error:
                raise self._explain(error.orig or error) from error
            except OSError as error:
                raise self._explain(error) from error

    def _connect(self) -> None:
        if self._path is None:
            self._connection = self._engine.connect()
            return
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite does not wait for its lock when it switches a new file to WAL, so openers queue here.
        with FileLock(self._path.with_suffix(".lock"), timeout=LOCK_WAIT_S, mode=0o600):
            # SQLite gives its side files the mode of the main one. An existing file is not opened here:
            # closing any descriptor of it would drop the POSIX locks of this process's other connections.
            if not self._path.exists():
                os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
            self._connection = self._engine.connect()
            # On macOS only fullfsync makes the drive empty its cache. Other systems ignore it.
            for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "fullfsync = ON"):
                self._connection.exec_driver_sql(f"PRAGMA {pragma}").close()

    def _check_format(self) -> None:
        with self.transaction():
            if not inspect(self._connection).get_table_names():
                metadata.create_all(self._connection)
                self.execute(insert(header).values(format=FORMAT, uid=uuid.uuid4().hex, clock=0, last_id=0))
            found = self.execute(select(header.c.format))
        if len(found) != 1:
            raise self._explain(ValueError("its header is missing"))
        if found[0].format > FORMAT:
            raise BadInput(
                f"The ledger {self._path} has format {found[0].format}, and this showonce reads up to format "
                f"{FORMAT}. Upgrade showonce to go on with this program."
            )

    def _explain(self, error: BaseException) -> LedgerError:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")) or isinstance(error, TimeoutError):
            cause, step = "is locked by another program", "Close that program, then run again."
        elif code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")) or isinstance(
            error, PermissionError | FileExistsError | NotADirectoryError
        ):
            cause, step = (
                "cannot be opened for writing",
                "Check that you may write to its folder, then run again.",
            )
        elif code.startswith(("SQLITE_FULL", "SQLITE_IOERR")) or isinstance(error, OSError):
            cause = "cannot be written, as the disk is full or failing"
            step = "Free some space, then run again: no row will be sent twice."
        else:
            cause = "is damaged, or is not a ledger"
            step = (
                "Restore it from a backup. Or move it away and take the rows that the site already has out "
                "of the sheet, because a new ledger sends every row."
            )
        return LedgerError(f"The ledger {self._path or 'in memory'} {cause} ({error}). {step}")
