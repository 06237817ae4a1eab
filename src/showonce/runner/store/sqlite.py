"""A ledger in a file, or in memory. SQLite 3.35 or newer is needed, for RETURNING."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Column, Connection, Insert, StaticPool, Table, create_engine, event, inspect
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.engine import ExceptionContext

from showonce.runner.store import database
from showonce.runner.store.database import Database, LedgerError

FILE_NAME = "ledger.sqlite"


def _keep_connection(context: ExceptionContext) -> None:
    # SQLAlchemy drops a connection that Ctrl-C interrupts, as a socket may be half read. SQLite has no
    # socket, and a run that is stopping still has rows to hand back.
    context.is_disconnect = False


class Sqlite(Database):
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder.resolve() if folder else None
        self._path = self.folder / FILE_NAME if self.folder else None
        engine = create_engine(
            URL.create("sqlite", database=str(self._path) if self._path else None),
            isolation_level="AUTOCOMMIT",
            poolclass=StaticPool,
            connect_args={"timeout": database.LOCK_WAIT_S, "check_same_thread": False},
            hide_parameters=True,
        )
        event.listen(engine, "handle_error", _keep_connection)
        super().__init__(engine)
        try:
            with self.transaction(), self.guard() as connection:
                if not inspect(connection).get_table_names():
                    self.create_tables()
                self.check_format()
        except BaseException:
            engine.dispose()
            raise

    def __str__(self) -> str:
        return str(self._path or "in memory")

    @contextmanager
    def durably(self) -> Iterator[None]:
        """Other writes survive the death of the process, and a power cut takes back only the latest.

        https://www.sqlite.org/pragma.html#pragma_synchronous
        """
        with self.guard() as connection:
            # Straight to the driver: this is on the hot path, and takes a tenth of the time there.
            driver = connection.connection
            driver.execute("PRAGMA synchronous = FULL")
            try:
                yield
            finally:
                driver.execute("PRAGMA synchronous = NORMAL")

    def insert_if_new(self, table: Table) -> Insert:
        return insert(table).on_conflict_do_nothing()

    def load(self, table: Table, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
        with self.guard() as connection:
            connection.connection.executemany(statement, rows)

    def set_each(self, column: Column[Any], changes: Iterable[tuple[Any, int]]) -> None:
        with self.guard() as connection:
            connection.connection.executemany(f"UPDATE entries SET {column.name} = ? WHERE id = ?", changes)

    def _connect(self) -> Connection:
        if self._path is None:
            return self._engine.connect()
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite does not wait for its lock when it switches a new file to WAL, so openers queue here.
        with FileLock(self._path.with_suffix(".lock"), timeout=database.LOCK_WAIT_S, mode=0o600):
            # SQLite gives its side files the mode of the main one. An existing file is not opened here:
            # closing any descriptor of it would drop the POSIX locks of this process's other connections.
            if not self._path.exists():
                os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
            connection = self._engine.connect()
            # On macOS only fullfsync makes the drive empty its cache. Other systems ignore it.
            for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "fullfsync = ON"):
                connection.exec_driver_sql(f"PRAGMA {pragma}").close()
            return connection

    def _begin(self, connection: Connection, *, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def _roll_back(self, connection: Connection) -> None:
        # Unlike ROLLBACK, this is harmless where SQLite gave up by itself, as on a full disk.
        connection.connection.rollback()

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
        return LedgerError(f"The ledger {self} {cause} ({error}). {step}")
