"""Moving a program's ledger into PostgreSQL, and finding it there again.

1. The first time that a database is named, the program's schema is sought there, or made.
2. The local ledger is copied into it, while no run can start on the local one.
3. The local ledger notes where it has gone. From then on everything that opens it is led there.

A crash between 2 and 3 loses nothing: copying again only moves entries forward.
"""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import column, func, select, table, update
from sqlalchemy.schema import CreateSchema

from showonce.errors import BadInput
from showonce.runner.liveness import Locks
from showonce.runner.store.address import Server, require_driver
from showonce.runner.store.copying import copy_entries
from showonce.runner.store.database import LedgerError
from showonce.runner.store.sqlite import Sqlite
from showonce.runner.store.tables import entries, header, names, shared_metadata

if TYPE_CHECKING:
    from showonce.runner.store.postgres import Postgres

_PREFIX, _TAUGHT = "showonce_", "taught "
_tables = table("pg_class", column("oid"), column("relname"), column("relnamespace"), schema="pg_catalog")
_schemas = table("pg_namespace", column("oid"), column("nspname"), schema="pg_catalog")

# By a ledger's uid. No file keeps a password, yet a review that was given one loads its program anew.
_signed_in: dict[str, Server] = {}


@dataclass(frozen=True)
class Request:
    """Who wants a ledger, and where."""

    url: str | None = field(default=None, repr=False)
    program: Path | None = None
    for_good: bool = True
    """False for a dry run, after which the program still has its local ledger."""
    renumber: Callable[[Callable[[int], int]], None] = lambda new_id: None
    """Called after a move, with the id that each local entry has in the shared ledger."""


@dataclass(frozen=True)
class _Pointer:
    server: dict[str, str]
    schema: str
    uid: str
    clock: int
    """That of the local ledger when it was last copied. Saving a newly taught program moves it on."""
    seen: int
    """The shared ledger's clock when it was last opened from here, by which an older copy of it is told."""


@dataclass(frozen=True)
class _Identity:
    """The names by which a shared ledger knows its program."""

    uid: str
    """That of the local ledger, which a copy of the folder has too."""
    version: str | None
    teaching: str | None

    def is_a_copy(self, known: set[str]) -> bool:
        """Two programs that were taught apart stay apart, even where their files came out the same."""
        teachings = {name for name in known if name.startswith(_TAUGHT)}
        return self.version in known and (not (self.teaching and teachings) or self.teaching in teachings)


def shared_ledger(local: Sqlite, request: Request) -> "Postgres | None":
    """The database that stands in for `local`, if there is or shall be one. Call it in a transaction."""
    [ours] = local.execute(select(header))
    pointer = _Pointer(**json.loads(ours.moved_to)) if ours.moved_to else None
    if request.url is not None:
        server = Server.parse(request.url)
    elif pointer:
        require_driver()
        known = _signed_in.get(pointer.uid)
        server = known if known and known.without_secrets == pointer.server else Server(pointer.server)
    else:
        return None
    from showonce.runner.store.postgres import Postgres

    shared = Postgres(server)
    program = _Identity(ours.uid, _version(request.program), _teaching(local))
    try:
        # A mistyped address is not waited for.
        shared.waits = False
        if pointer:
            _follow(shared, pointer)
            _introduce(shared, program)
        else:
            _refuse_while_in_use(local)
            label = request.program.stem if request.program else "unsaved"
            shared.persistently(lambda: _find_or_make(shared, program, label))
        shared.waits = True
        if pointer is None or pointer.clock != ours.clock:
            new_id = shared.persistently(lambda: copy_entries(local, shared))
            if pointer is None and request.for_good:
                request.renumber(new_id)
        [(uid,)] = shared.execute(select(header.c.uid))
        if request.for_good:
            now = _Pointer(server.without_secrets, shared.schema.name, uid, ours.clock, shared.tick())
            local.execute(update(header).values(moved_to=json.dumps(asdict(now))))
            _signed_in[uid] = server
    except BaseException as error:
        shared.close()
        if isinstance(error, LedgerError):
            moved = "This program's ledger was moved to PostgreSQL. " * (request.url is None)
            raise BadInput(f"{moved}{error}") from None
        raise
    return shared


def _version(program: Path | None) -> str | None:
    """Stands for the file's name and text, by which a copy without the folder is still the same program."""
    if program is None or not program.is_file():
        return None
    text = program.read_text(encoding="utf-8-sig", errors="replace")
    return hashlib.sha256(json.dumps([program.stem, text.split()]).encode()).hexdigest()


def _teaching(local: Sqlite) -> str | None:
    """Teaching fills a ledger in memory, which the saved entries name as their origin."""
    first = local.execute(select(entries.c.origin).order_by(entries.c.id).limit(1))
    return _TAUGHT + first[0].origin.partition(":")[0] if first and first[0].origin else None


def _follow(shared: "Postgres", pointer: _Pointer) -> None:
    """The same database may go by another address, or have been restored on another server."""
    if shared.execute(select(_schemas.c.oid).where(_schemas.c.nspname == pointer.schema)):
        shared.use(pointer.schema)
        shared.check_format()
        [theirs] = shared.execute(select(header))
        if theirs.uid == pointer.uid and theirs.clock >= pointer.seen:
            return
        if theirs.uid == pointer.uid:
            raise BadInput(
                f"The ledger {shared} is an older copy of the one that this program last used, in "
                f"{Server(pointer.server)}, so it may not know every row that was sent. Name the newer one. "
                "If that is lost, take the rows that the site already has out of the sheet, and move "
                "ledger.sqlite out of the program's .showonce folder."
            )
    raise BadInput(
        f"This program's ledger is the schema {pointer.schema} in {Server(pointer.server)}, and "
        f"{shared.server} does not hold it. Name the database that does, or restore the schema there with "
        "pg_dump and pg_restore. If it is lost, move the program's .showonce folder away and take the rows "
        "that the site already has out of the sheet, because a new ledger sends every row."
    )


def _refuse_while_in_use(local: Sqlite) -> None:
    locks = Locks(local)
    if locks.alive() != {locks.run}:
        raise BadInput(
            "Another run of this program is using its local ledger, which therefore cannot move to "
            "PostgreSQL. Wait until that run has ended."
        )


def _find_or_make(shared: "Postgres", program: _Identity, label: str) -> None:
    readable = func.has_schema_privilege(_schemas.c.oid, "USAGE") & func.has_table_privilege(
        _tables.c.oid, "SELECT"
    )
    ledgers = select(_schemas.c.nspname, readable).where(
        _tables.c.relnamespace == _schemas.c.oid,
        _tables.c.relname == names.name,
        _schemas.c.nspname.startswith(_PREFIX),
    )
    with shared.looking_for_a_schema():
        found = dict(map(tuple, shared.execute(ledgers)))
        known = {
            schema: {
                name for (name,) in shared.execute(select(table(names.name, column("name"), schema=schema)))
            }
            for schema in sorted(filter(found.get, found))
        }
        ours = [schema for schema in known if program.uid in known[schema]]
        ours += [schema for schema in known if program.is_a_copy(known[schema])]
        # Named after the version, so that another user's ledger of it is noticed though it cannot be read.
        start = f"{_PREFIX}{re.sub(r'[^a-z0-9]+', '_', label.lower())[:30]}_"
        ours += [
            new for name in (program.version, program.uid) if name and (new := start + name[:12]) not in known
        ]
        schema = ours[0]
        shared.use(schema)
        if schema not in found:
            with shared.guard() as connection:
                connection.execute(CreateSchema(schema))
                shared_metadata.create_all(connection, checkfirst=False)
            shared.create_tables()
        shared.check_format()
        _introduce(shared, program)


def _introduce(shared: "Postgres", program: _Identity) -> None:
    for name in filter(None, astuple(program)):
        shared.execute(shared.insert_if_new(names).values(name=name))
