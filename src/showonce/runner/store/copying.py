"""Adding one ledger's entries to another, when a program is saved or moves to PostgreSQL."""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import delete, insert, select, update

from showonce.runner.store.database import Database
from showonce.runner.store.entry import CUT_OFF
from showonce.runner.store.tables import batches, entries, header, layouts, plans

# What a run or a review makes of an entry, as opposed to what says which row it is.
_OUTCOME = (
    "state",
    "held",
    "commits",
    "sent_at",
    "resume",
    "note",
    "picked",
    "screenshot",
    "corrections",
    "updated",
)
_COLUMNS = entries.c.keys()
_TWIN = ("id", "batch", "origin", "state", "commits", "run", "updated")


def copy_entries(source: Database, target: Database) -> Callable[[int], int]:
    """Copy what `target` lacks. An entry that was copied before is only ever moved forward.

    Nobody can be asked here how the copied batches relate to those in `target`. They arrive unchecked,
    and the next plan joins them to the batches that they continue, or asks. Returns what gives an entry's
    id in `target`.
    """
    with source.transaction(write=False), target.durably(), target.transaction():
        [theirs], [ours] = source.execute(select(header)), target.execute(select(header))
        # Shifting every id and tick past the target's keeps their order and all references between them.
        id_shift = target.new_ids(theirs.last_id).start - 1
        target.execute(update(header).values(clock=ours.clock + theirs.clock + 1))
        if theirs.last_id:
            target.execute(delete(plans))
        for plan in source.execute(select(plans)) if not id_shift else ():
            target.execute(insert(plans), plan._asdict() | {"tick": plan.tick + ours.clock})
        present = {
            row.origin or f"{ours.uid}:{row.id}": row
            for row in (target.execute(select(*entries.c[_TWIN])) if theirs.last_id else ())
        }
        uid = theirs.uid
        copied: dict[int, int] = {}
        homes: dict[int, int] = {}
        new_batches: set[int] = set()
        new_layouts: set[int] = set()
        origins = select(*entries.c["id", "batch", "origin"])
        for row in source.execute(origins) if present else ():
            if twin := present.get(row.origin or f"{uid}:{row.id}"):
                copied[row.id] = twin.id
                homes.setdefault(row.batch, twin.batch)

        for chunk in source.stream(select(entries)):
            new = []
            for row in chunk:
                entry = _released(dict(zip(_COLUMNS, row, strict=True)), ours.clock)
                entry["origin"] = entry["origin"] or f"{uid}:{entry['id']}"
                if twin := present.get(entry["origin"]):
                    if _is_ahead(entry, twin._asdict()):
                        outcome = {name: entry[name] for name in _OUTCOME} | {"listed": row.listed}
                        target.execute(update(entries).where(entries.c.id == twin.id).values(outcome))
                    continue
                entry["id"] += id_shift
                if row.parent is not None:
                    entry["parent"] = copied.get(row.parent, row.parent + id_shift)
                    if row.parent in copied and _merge_item(target, entry):
                        continue
                else:
                    entry["layout"] += id_shift
                    new_layouts.add(row.layout)
                    entry["batch"] = homes.get(row.batch, row.batch + id_shift)
                    if row.batch not in homes:
                        new_batches.add(row.batch)
                    elif entry["state"] == "pending" and not row.commits:
                        # The batch that it would join has been checked, and this row has not.
                        entry["listed"] = False
                new.append(tuple(entry.values()))
            target.load(entries, _COLUMNS, new)

        for row in source.execute(select(layouts)):
            if row.id in new_layouts:
                target.execute(insert(layouts), row._asdict() | {"id": row.id + id_shift})
        for row in source.execute(select(batches)):
            if row.id in new_batches:
                checked = row.checked + ours.clock if row.checked and not present else 0
                batch = row._asdict() | {"id": row.id + id_shift, "checked": checked, "run": None}
                target.execute(insert(batches), batch)
    return lambda id: copied.get(id, id + id_shift)


def _released(entry: dict[str, Any], tick_shift: int) -> dict[str, Any]:
    """The entry as the target must see it: the run that holds it will never report there."""
    if entry["state"] == "running":
        entry["state"] = "pending"
    elif entry["state"] == "committing":
        entry |= {"state": "uncertain", "note": CUT_OFF}
    if entry["sent_at"] is not None:
        entry["sent_at"] += tick_shift
    return entry | {"run": None, "finished_at": 0}


def _merge_item(target: Database, item: Mapping[str, Any]) -> bool:
    """Both ledgers may have met the same page item since their row was copied."""
    same = (entries.c.parent == item["parent"]) & (entries.c.item == item["item"])
    found = target.execute(select(entries).where(same))
    if found and _is_ahead(item, found[0]._asdict()):
        target.execute(update(entries).where(same).values({name: item[name] for name in _OUTCOME}))
    return bool(found)


def _is_ahead(entry: Mapping[str, Any], twin: Mapping[str, Any]) -> bool:
    """Further on; or as far, with a later note or correction than a twin that no run has touched."""
    is_later = twin["run"] is None and entry["updated"] > twin["updated"]
    return (_progress(entry), is_later) > (_progress(twin), False)


def _progress(entry: Mapping[str, Any]) -> tuple[bool, int, bool]:
    state = entry["state"]
    return state in ("done", "skipped"), entry["commits"], state in ("uncertain", "committing")
