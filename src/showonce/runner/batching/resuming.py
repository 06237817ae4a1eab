"""Going on with the sheet that was planned last, without comparing it with the history again.

The last plan still holds if the sheet is the same to the letter, and nothing has been tried since but its
own rows. Whatever registers or copies entries forgets it.
"""

import hashlib
import json
import marshal
from collections.abc import Sequence
from itertools import compress, count
from operator import sub

from sqlalchemy import Text, case, cast, delete, func, insert, select, update

from showonce.runner.batching.sheet import Sheet
from showonce.runner.store.database import CHUNK, Database
from showonce.runner.store.tables import IN_FLIGHT, NOW, batches, entries, plans

SETTLED = ("done", "uncertain", "skipped")

_c = entries.c


def digest(sheet: Sheet, *, repeatable: bool) -> str:
    # Version 2 is the last in which equal values always give equal bytes. It takes a tenth of JSON's time.
    hashed = hashlib.sha256(marshal.dumps((sheet.columns, sheet.used, repeatable), 2))
    for start in range(0, len(sheet.rows), CHUNK):
        part = slice(start, start + CHUNK)
        hashed.update(marshal.dumps((sheet.rows[part], list(sheet.lines[part])), 2))
    return hashed.hexdigest()


def remember(database: Database, digest: str, ids: Sequence[int]) -> None:
    """Call this in the transaction that registered the sheet."""
    starts = [0, *(at for at, step in enumerate(map(sub, ids[1:], ids), 1) if step != 1)]
    stretches = [(ids[at], end - at) for at, end in zip(starts, [*starts[1:], len(ids)], strict=True)]
    database.execute(insert(plans).values(sheet=digest, tick=NOW, ids=json.dumps(stretches)))


def forget(database: Database) -> None:
    database.execute(delete(plans))


def recall(
    database: Database, digest: str, *, repeatable: bool, run: str | None
) -> tuple[list[int], list[int]] | None:
    """The id of each row and the indexes of those left to try, if the last plan holds. `run` takes it on."""
    found = database.execute(select(plans.c.tick, plans.c.ids).where(plans.c.sheet == digest))
    if not found:
        return None
    [(tick, stretches)] = found
    ids: list[int] = []
    for first, length in json.loads(stretches):
        ids += range(first, first + length)
    # A page item counts for its row.
    touched = (_c.sent_at >= tick) | (_c.finished_at >= tick) | IN_FLIGHT, func.coalesce(_c.parent, _c.id)
    open_ = _c.state.not_in(SETTLED) & ~_c.held, _c.id
    untried = _c.state == "pending", _c.id
    # One pass, and one text for each question: a million result rows would take seconds to fetch.
    questions = [touched, open_, *[untried] * repeatable]
    [texts] = database.execute(select(*(func.aggregate_strings(cast(case(q), Text), ",") for q in questions)))
    answers = (set(json.loads(f"[{text or ''}]")) for text in texts)
    strangers = next(answers)
    strangers.difference_update(ids)
    if strangers:
        return None
    todo = list(compress(count(), map(next(answers).__contains__, ids)))
    if repeatable and next(answers).isdisjoint(ids):
        return None
    if run:
        database.execute(update(batches).where(batches.c.checked == tick).values(run=run))
    return ids, todo
