"""Bringing a ledger's rows into a state."""

from showonce.runner.batches import plan


def register(ledger, count=3):
    rows = [[f"Person {n}", "note"] for n in range(count)]
    return plan(ledger, ["Name", "Memo"], rows, range(2, count + 2), used=["Name"]).ids


def ended(ledger, id, state, **outcome):
    entry = ledger.claim(id)
    ledger.finish(entry, state, **outcome)
    return entry


def in_commit(ledger, id):
    entry = ledger.claim(id)
    ledger.committing(entry)
    return entry


def states(ledger, ids):
    return list(ledger.states(ids))
