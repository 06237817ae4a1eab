"""A ledger in a schema of a PostgreSQL database."""

import re
import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

import psycopg
from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    Connection,
    Insert,
    NullPool,
    Numeric,
    Table,
    TypeDecorator,
    bindparam,
    cast,
    column,
    create_engine,
    func,
    literal,
    select,
    table,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from showonce.runner.store import database
from showonce.runner.store.address import Schema, Server
from showonce.runner.store.database import Database, Disconnected, LedgerError, chunks
from showonce.runner.store.tables import entries

# Without these, either end waits for hours on a peer whose network has gone. The address may overrule them.
_CLIENT = {
    "application_name": "showonce",
    "connect_timeout": "10",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "5",
    "tcp_user_timeout": "15000",
}
_SESSION = {
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "4",
    "tcp_keepalives_count": "5",
    "tcp_user_timeout": "30000",
    # The conditional writes count on this level, and a large sheet takes as long as it takes.
    "default_transaction_isolation": "read committed",
    "statement_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
    "jit": "off",
}
# The server shut down, crashed, or ended this session; or two releases of the same rows crossed.
_WORTH_ANOTHER_TRY = ("08", "57P01", "57P02", "57P03", "57P05", "40P01")

# Said here, as naming the dialect imports it, which would slow the start of every run on SQLite.
for _index in entries.indexes:
    _index.dialect_kwargs["postgresql_where"] = _index.dialect_kwargs["sqlite_where"]

_locks = table(
    "pg_locks", *map(column, ("locktype", "classid", "objid", "granted", "pid")), schema="pg_catalog"
)
# As a decimal, since another program's negative key would overflow.
_KEY = cast(cast(_locks.c.classid, BigInteger), Numeric) * 2**32 + cast(_locks.c.objid, BigInteger)
_HELD = (_locks.c.locktype == "advisory") & _locks.c.granted
CONNECTED = select(_KEY).where(_HELD)
"""The `key` of each `Postgres` that has a connection now."""


class Postgres(Database):
    """Every write waits for the server's disk, unless not `durable`. It connects at the first statement."""

    def __init__(self, server: Server, schema: str = "", *, durable: bool = True) -> None:
        self.server, self._schema, self._durable = server, schema, durable
        self.key = secrets.randbits(62)
        self.waits = True
        """Whether to wait for a server that cannot be reached."""
        self.reconnected_at: float | None = None
        engine = create_engine(
            "postgresql+psycopg://",
            creator=self._dial,
            isolation_level="AUTOCOMMIT",
            poolclass=NullPool,
            use_native_hstore=False,
            hide_parameters=True,
        )
        super().__init__(engine)

    def __str__(self) -> str:
        return f"in {self.server}" + (f" (schema {self._schema})" if self._schema else "")

    @property
    def schema(self) -> Schema:
        return Schema(self.server, self._schema)

    @property
    def patience_s(self) -> float:
        return super().patience_s if self.waits else 0

    def use(self, schema: str) -> None:
        self._schema = schema
        with self.guard() as connection:
            connection.execution_options(schema_translate_map={None: schema})

    def durably(self) -> AbstractContextManager[object]:
        """A crash of the server is no crash of the run, so a write that it took back would go unnoticed."""
        return nullcontext()

    @contextmanager
    def looking_for_a_schema(self) -> Iterator[None]:
        """A transaction that one connection at a time is in, so that no ledger is made twice."""
        self._schema = ""
        with self.transaction(write=False):
            self.execute(select(func.pg_advisory_xact_lock(func.hashtext("showonce"), 0)))
            yield

    def insert_if_new(self, table: Table) -> Insert:
        return insert(table).on_conflict_do_nothing()

    def load(self, table: Table, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        statement = f"COPY {self._named(table.name)} ({', '.join(names)}) FROM STDIN"
        dialect = self._engine.dialect
        kinds = (table.c[name].type.dialect_impl(dialect) for name in names)
        encoded = [(at, kind) for at, kind in enumerate(kinds) if isinstance(kind, TypeDecorator)]
        with self.guard() as connection, connection.connection.cursor().copy(statement) as copy:
            for row in map(list, rows):
                for at, kind in encoded:
                    row[at] = kind.process_bind_param(row[at], dialect)
                copy.write_row(row)

    def set_each(self, column: Column[Any], changes: Iterable[tuple[Any, int]]) -> None:
        lists = bindparam("values", type_=ARRAY(column.type)), bindparam("ids", type_=ARRAY(BigInteger))
        new = func.unnest(*lists).table_valued("value", "id").render_derived()
        change = update(entries).where(entries.c.id == new.c.id).values({column: new.c.value})
        for chunk in chunks(changes):
            values, ids = map(list, zip(*chunk, strict=True))
            self.execute(change, {"values": values, "ids": ids})

    def _named(self, table: str) -> str:
        return f"{self._engine.dialect.identifier_preparer.quote(self._schema)}.{table}"

    def _dial(self) -> psycopg.Connection[Any]:
        settings: dict[str, Any] = {**_CLIENT, **self.server.settings, "client_encoding": "utf8"}
        try:
            return psycopg.connect(**settings)
        except (psycopg.Error, UnicodeError) as error:
            raise self._explain_refusal(error) from None

    def _connect(self) -> Connection:
        connection = self._engine.connect()
        try:
            self._set_up(connection)
        except BaseException:
            connection.invalidate()
            raise
        self.reconnected_at = time.monotonic() if self._connection else None
        return connection

    def _set_up(self, connection: Connection) -> None:
        if self._schema:
            connection.execution_options(schema_translate_map={None: self._schema})
        # What also waits for a standby is kept. Anything less would lose a `committing` in a crash.
        flush = func.coalesce(func.nullif(func.current_setting("synchronous_commit"), "off"), "on")
        settings = _SESSION | {
            "lock_timeout": str(max(1, round(database.LOCK_WAIT_S * 1000))),
            "synchronous_commit": flush if self._durable else "off",
        }
        connection.execute(select(*(func.set_config(name, to, False) for name, to in settings.items())))
        # The server may not know yet that the last connection is gone, and a write of it may still be on
        # its way. Once the lock is ours, that session has ended: its write was made, or never will be.
        connection.execute(
            select(func.pg_terminate_backend(_locks.c.pid)).where(_HELD, literal(self.key) == _KEY)
        )
        connection.execute(select(func.pg_advisory_lock(cast(self.key, BigInteger))))

    def _begin(self, connection: Connection, *, write: bool) -> None:
        if write:
            # As in SQLite, claims wait too: a row must not be sent while a plan takes it for unsent.
            tables = f"{self._named('ledger')}, {self._named('entries')}"
            connection.exec_driver_sql(f"BEGIN; LOCK TABLE {tables} IN EXCLUSIVE MODE")
        else:
            # Before it has a schema, a connection waits its turn and must then see what the last one made.
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ" if self._schema else "BEGIN")

    def _roll_back(self, connection: Connection) -> None:
        if not connection.invalidated:
            with suppress(psycopg.Error):
                return connection.connection.rollback()
            connection.invalidate()
        return None

    def _explain_refusal(self, error: BaseException) -> LedgerError:
        """A failure to connect has no code, so only its words say what is wrong."""
        said = re.split("FATAL: |failed: ", _first_line(error))[-1]
        if re.search(r"password|authentication|pg_hba|^role ", said):
            return LedgerError(
                f"The ledger {self} does not let you in ({said}). Check the user and the password. The "
                "password goes into the address after --ledger, or into PGPASSWORD or ~/.pgpass."
            )
        if "database " in said and ("does not exist" in said or "permission denied" in said):
            return LedgerError(
                f"The ledger {self} cannot be opened ({said}). Check the database's name, or create it."
            )
        # A server that says that it is starting or stopping is the right one, and worth waiting for.
        self.waits |= self._durable and "the database system is" in said
        return Disconnected(
            f"The ledger {self} cannot be reached ({said}). Check the host and the port, and that the server "
            "is up. Then run again: no row will be sent twice."
        )

    def _explain(self, error: BaseException) -> LedgerError:
        code, said = getattr(error, "sqlstate", None) or "", _first_line(error)
        if code.startswith(_WORTH_ANOTHER_TRY) or (not code and isinstance(error, psycopg.OperationalError)):
            if self._connection and not self._connection.closed:
                self._connection.invalidate()
            return self._explain_refusal(error)
        if code == "42501":
            cause = "is closed to this user"
            step = (
                "A new ledger needs CREATE on the database. One that another user made needs USAGE on its "
                "schema and ALL on its tables. Ask for that, or sign in as the owner."
            )
        elif code == "25006":
            cause, step = "can only be read", "Give the address of the primary server."
        elif code == "55P03":
            cause, step = "is locked by another program", "Close that program, then run again."
        elif code.startswith(("53", "58")):
            cause = "cannot be written, as the server is out of space or failing"
            step = "See to the server, then run again: no row will be sent twice."
        else:
            cause, step = "is damaged, or is not a ledger", "Restore it from a backup."
        return LedgerError(f"The ledger {self} {cause} ({said}). {step}")


def _first_line(error: BaseException) -> str:
    # Further lines can quote a row.
    return " ".join(str(error).partition("\n")[0].split())
