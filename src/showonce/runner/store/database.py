"""The connection under a ledger. What depends on the kind of database is in `sqlite` and `postgres`."""

import threading
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, Engine, Executable, Insert, Select, Table, insert, select, update
from sqlalchemy.exc import DBAPIError

from showonce.errors import BadInput, ShowonceError
from showonce.runner.store.tables import FORMAT, entries, header, metadata

# Another run holds the write lock for as long as it takes to register its sheet.
LOCK_WAIT_S = 120.0
# Long enough for a server to restart, or for a standby to take over.
RECONNECT_S = 60.0
_RECONNECT_PAUSE_S = 0.1
# Rows to a statement: enough to spread its cost, and far below any limit on parameters.
CHUNK = 900
_STREAMED = 5_000

_T = TypeVar("_T")


class LedgerError(ShowonceError):
    """The ledger cannot be read or written, so no further row may be sent."""


class Disconnected(LedgerError):
    """The connection is gone. A write that was on its way may have been made, or not."""


def chunks(items: Iterable[_T]) -> Iterator[list[_T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, CHUNK)):
        yield chunk


class Database(ABC):
    """One connection, safe to share between threads. Outside `transaction`, each statement stands alone."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.RLock()
        self._connection: Connection | None = None
        self._in_transaction = False
        self._lost_at: float | None = None

    @abstractmethod
    def _connect(self) -> Connection: ...

    @abstractmethod
    def _begin(self, connection: Connection, *, write: bool) -> None: ...

    @abstractmethod
    def _roll_back(self, connection: Connection) -> None: ...

    @abstractmethod
    def _explain(self, error: BaseException) -> LedgerError: ...

    @abstractmethod
    def durably(self) -> AbstractContextManager[object]:
        """Writes inside, and all before them, survive a power cut. Goes around a transaction, not in it."""

    @abstractmethod
    def insert_if_new(self, table: Table) -> Insert:
        """An insert that does nothing where a unique index forbids it."""

    @abstractmethod
    def load(self, table: Table, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Insert many rows in the quickest way, inside a transaction."""

    @abstractmethod
    def set_each(self, column: Column[Any], changes: Iterable[tuple[Any, int]]) -> None:
        """The same for one column of many entries. Each change is a value and an id."""

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._engine.dispose()

    def persistently(self, work: Callable[[], _T]) -> _T:
        """Do `work`, and again from its start if the connection is lost. Doing it twice must be harmless."""
        with self._lock:
            while True:
                try:
                    result = work()
                except Disconnected:
                    if self._in_transaction or not self._keeps_trying():
                        raise
                else:
                    self._lost_at = self._lost_at if self._in_transaction else None
                    return result

    def _keeps_trying(self) -> bool:
        # The time runs on from call to call, so that a run which has given up can end without waiting again.
        if self._lost_at is None:
            self._lost_at = time.monotonic()
            return True
        time.sleep(_RECONNECT_PAUSE_S)
        return time.monotonic() - self._lost_at < self.patience_s

    @property
    def patience_s(self) -> float:
        return RECONNECT_S

    def execute(
        self,
        statement: Executable,
        values: Mapping[str, Any] | None = None,
        *,
        written: Executable | None = None,
    ) -> Sequence[Any]:
        """After a lost reply the statement is sent again, unless `written` finds the rows that it wrote."""
        sent = False

        def once() -> Sequence[Any]:
            nonlocal sent
            with self.guard() as connection:
                if sent and written is not None and (rows := connection.execute(written, values).all()):
                    return rows
                sent = True
                result = connection.execute(statement, values)
                # SQLite commits a statement with RETURNING only once its last row has been fetched.
                return result.all() if result.returns_rows else ()

        return self.persistently(once)

    def execute_many(self, statement: Executable, values: Iterable[Mapping[str, Any]]) -> None:
        with self.guard() as connection:
            for chunk in chunks(values):
                connection.execute(statement, chunk)

    def stream(self, query: "Select[*tuple[Any, ...]]") -> Iterator[Sequence[Any]]:
        """A large query of entries that includes their ids, in that order, a part at a time."""
        last = 0
        while rows := self.execute(query.where(entries.c.id > last).order_by(entries.c.id).limit(_STREAMED)):
            yield rows
            last = rows[-1].id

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
        """All or nothing. No one else writes meanwhile, so what has been read stays true.

        One inside another is a part of it. To survive a lost connection, put it in `persistently`.
        """
        with self.guard() as connection:
            if self._in_transaction:
                yield
                return
            self._in_transaction = True
            try:
                self._begin(connection, write=write)
                yield
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                self._roll_back(connection)
                raise
            finally:
                self._in_transaction = False

    @contextmanager
    def guard(self) -> Iterator[Connection]:
        """Take this connection's turn, and put any failure of the storage in the user's words."""
        with self._lock:
            try:
                if self._connection is None or (self._connection.invalidated and not self._in_transaction):
                    self._connection = self._connect()
                yield self._connection
            except DBAPIError as error:
                raise self._explain(error.orig or error) from error
            except (OSError, self._engine.dialect.loaded_dbapi.Error) as error:
                raise self._explain(error) from error

    def create_tables(self) -> None:
        with self.guard() as connection:
            metadata.create_all(connection, checkfirst=False)
            self.execute(insert(header).values(format=FORMAT, uid=uuid.uuid4().hex, clock=0, last_id=0))

    def check_format(self) -> None:
        found = self.execute(select(header.c.format))
        if len(found) != 1:
            raise self._explain(ValueError("its header is missing"))
        if found[0].format > FORMAT:
            raise BadInput(
                f"The ledger {self} has format {found[0].format}, and this showonce reads up to format "
                f"{FORMAT}. Upgrade showonce to go on with this program."
            )
