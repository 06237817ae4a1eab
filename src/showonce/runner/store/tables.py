"""The ledger's stored format. Any change here needs a new `FORMAT` and a way up from the old one."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Dialect,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    literal_column,
    select,
    text,
)

from showonce.runner.store.entry import State

FORMAT = 1

# Only a key spelled INTEGER is SQLite's row id; any other type costs a second index.
_Id = BigInteger().with_variant(Integer, "sqlite")


class _Escaped(TypeDecorator[str]):
    """Any text, as ASCII. PostgreSQL refuses NUL, and whatever the database's own encoding lacks."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.encode("unicode_escape").decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.encode().decode("unicode_escape")


# All other text is JSON, which is ASCII already.
_Prose = Text().with_variant(_Escaped, "postgresql")

metadata = MetaData()

# One row. Every future format keeps `format`, so that an old showonce can refuse it politely.
header = Table(
    "ledger",
    metadata,
    Column("format", Integer, nullable=False),
    Column("uid", Text, nullable=False),
    # Goes up when a run opens the ledger or plans a sheet. Events are ordered by its ticks, because
    # wall clocks jump and differ between machines.
    Column("clock", _Id, nullable=False),
    Column("last_id", _Id, nullable=False),
    # JSON: the PostgreSQL ledger that has taken this one's place, without its password.
    Column("moved_to", Text),
)

batches = Table(
    "batches",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("repeatable", Boolean, nullable=False),
    # The tick at which its unsent rows were last checked against the other batches; 0 for never.
    Column("checked", _Id, nullable=False),
    # The run that last planned it.
    Column("run", Text),
    # A sheet that held it whole was started again as a new batch.
    Column("redone", Boolean, nullable=False, server_default=false()),
)

# The header under which some entries were registered, and the part of it that the program used.
layouts = Table(
    "layouts",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    Column("names", Text, nullable=False),
    Column("used", Text, nullable=False),
)

# The latest plan, if nothing has been registered since. It only saves time.
plans = Table(
    "plans",
    metadata,
    # A digest of the sheet.
    Column("sheet", Text, nullable=False),
    Column("tick", _Id, nullable=False),
    # JSON: the entries of its rows, as the first id and the length of each stretch of consecutive ones.
    Column("ids", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("id", _Id, primary_key=True, autoincrement=False),
    # A sheet's row has a batch and a layout. A page item has a parent and a key instead.
    Column("batch", _Id),
    Column("layout", _Id),
    Column("parent", _Id),
    Column("item", Text),
    Column("line", Integer, nullable=False),
    # JSON: a row's cells in the order of its layout, or an item's cells by name.
    Column("cells", Text, nullable=False),
    # JSON: the canonical spelling of each used cell that has another one, by position.
    Column("canonical", Text),
    # Whether the batch's latest sheet held this row.
    Column("listed", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    # A parked row that only a review may release.
    Column("held", Boolean, nullable=False, server_default=false()),
    Column("attempt", Integer, nullable=False, server_default=text("0")),
    Column("commits", Integer, nullable=False, server_default=text("0")),
    Column("run", Text),
    Column("sent_at", _Id),
    Column("finished_at", _Id, nullable=False, server_default=text("0")),
    Column("resume", Text),
    Column("note", _Prose, nullable=False, server_default=""),
    Column("picked", Text),
    Column("screenshot", _Prose),
    Column("corrections", Text),
    # "uid:id" of the entry in another ledger that this one is a copy of.
    Column("origin", Text),
    Column("updated", Double, nullable=False),
)

_is_item = entries.c.parent.is_not(None)
Index("items", entries.c.parent, entries.c.item, unique=True, sqlite_where=_is_item)


def spelled(state: State) -> ColumnElement[str]:
    """Not as a parameter: each costs time, and neither database uses a partial index for one."""
    return literal_column(f"'{state}'", Text)


IN_FLIGHT = entries.c.state.in_([spelled("running"), spelled("committing")])
"""A run holds this entry."""
Index("in_flight", entries.c.run, sqlite_where=IN_FLIGHT)

shared_metadata = MetaData()
"""The tables that only a ledger in PostgreSQL has."""

runs = Table(
    "runs",
    shared_metadata,
    Column("run", Text, primary_key=True),
    # The advisory lock that it holds while it is connected.
    Column("lock", BigInteger, nullable=False),
    # Its latest sign of life, by the server's clock.
    Column("seen", Double, nullable=False),
)

# What the program is known by: each local ledger that moved here, its teaching, and each version of its file.
names = Table("names", shared_metadata, Column("name", Text, primary_key=True))

NOW = select(header.c.clock).scalar_subquery()
"""The current tick, for use inside a statement."""

SENT = (
    entries.c.state.in_(["committing", "done", "uncertain"])
    | (entries.c.commits > 0)
    | ((entries.c.state == "skipped") & entries.c.sent_at.is_not(None))
)
"""The site holds, or may hold, something of this entry."""

OPEN_COMMIT = entries.c.state.in_(["committing", "uncertain"]) | (
    (entries.c.commits > 0) & entries.c.state.not_in(["done", "skipped"])
)
"""Sent, but not known to be sent in full."""
