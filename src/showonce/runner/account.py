"""Each row of a run, or of the ledger's latest batch, with all that is known of how it went."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import select

from showonce.program.model import Program
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry, Ledger
from showonce.runner.results import Reporter, Result, records_of
from showonce.runner.run import Run
from showonce.runner.store.tables import entries
from showonce.runner.traits import reads_values

_c = entries.c


class Outcome(NamedTuple):
    state: str
    """The entry's state, or `earlier`."""
    entry: Entry
    records: Iterable[Mapping[str, str]] = ()


@dataclass(kw_only=True)
class Account:
    """`rows` and `items` can be gone through once, while the ledger is open."""

    program: Program
    folder: Folder
    rows: Iterable[Outcome]
    items: Iterable[Outcome]
    """The things on the site's pages for which the rows saved something, each by itself."""
    result: Result | None = None
    """None if this is from the ledger, afterwards."""
    dry_run: bool = False
    secrets: Collection[str] = field(default_factory=tuple)


def _items(ledger: Ledger, rows: Iterable[int]) -> Iterator[Outcome]:
    inside, found = set(rows), []
    # An item is made after whatever holds it, so one pass in that order finds nested ones too.
    for item in ledger.database.execute(
        select(_c.id, _c.parent).where(_c.parent.is_not(None)).order_by(_c.id)
    ):
        if item.parent in inside:
            inside.add(item.id)
            found.append(item.id)
    yield from (Outcome(entry.state, entry) for entry in ledger.entries(found))


def of_run(run: Run, result: Result) -> Account:
    return Account(
        program=run.program,
        folder=run.folder,
        rows=(
            Outcome(state, entry, records_of(entry, run.folder) if run.reads else ())
            for state, entry in Reporter(run).as_in_the_sheet()
        ),
        items=() if run.settings.dry_run else _items(run.shared.ledger, run.plan.ids),
        result=result,
        dry_run=run.settings.dry_run,
        secrets=list(run.secrets.values()),
    )


def of_ledger(program: Program, folder: Folder, ledger: Ledger, secrets: Collection[str]) -> Account | None:
    """The batch in which something last happened. None if there is none."""
    latest = select(_c.batch).where(_c.batch.is_not(None)).order_by(_c.updated.desc(), _c.id.desc()).limit(1)
    rows = select(_c.id).where(_c.batch == latest.scalar_subquery().correlate(None), _c.listed)
    ids = [row.id for row in ledger.database.execute(rows.order_by(_c.line, _c.id))]
    if not ids:
        return None
    reads = reads_values(program)
    return Account(
        program=program,
        folder=folder,
        rows=(
            Outcome(one.state, one, records_of(one, folder) if reads else ()) for one in ledger.entries(ids)
        ),
        items=_items(ledger, ids),
        secrets=secrets,
    )
