"""Rows that their source names, such as events and files, and batches that belong to one target."""

from collections.abc import Sequence

from showonce.runner.batching.history import Batch
from showonce.runner.batching.matching import Match
from showonce.runner.batching.sheet import Sheet

OWN_ID = "showonce_id"
"""The ledger's name for the column with the source's own id."""
INTO = "showonce_into "
"""With a path after it, the name of an empty column that says which target a batch went into."""


def _target(columns: Sequence[str]) -> str | None:
    return next((name for name in columns if name.startswith(INTO)), None)


def for_same_target(history: Sequence[Batch], sheet: Sheet) -> list[Batch]:
    """What one target was given says nothing about another."""
    target = _target(sheet.columns)
    return [
        batch for batch in history if not batch.entries or _target(batch.entries[0].layout.names) == target
    ]


def has_own_ids(sheet: Sheet) -> bool:
    return [sheet.columns[at] for at in sheet.used] == [OWN_ID]


def by_own_id(sheet: Sheet, history: Sequence[Batch]) -> Match:
    """An id leaves no doubt, so nothing is asked: each row is what the newest batch that knows it says."""
    match = Match([None] * len(sheet.rows))
    for batch in history:
        if batch.repeatable or not batch.entries or OWN_ID not in batch.entries[0].layout.names:
            continue
        match.batches.append(batch)
        for row, entry in batch.pairs.items():
            newer = match.rows[row]
            # Teaching registers rows without looking at the batches that they are later saved beside.
            if newer is None or (entry.sent and not (newer.sent or batch.redone)):
                match.rows[row] = entry
    return match
