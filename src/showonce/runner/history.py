"""What the ledger already knows about a sheet's rows."""

from showonce.errors import BadInput, nobody
from showonce.runner.binding import Binding
from showonce.runner.ledger import Ledger


def rows_so_far(ledger: Ledger, binding: Binding) -> tuple[list[int], list[int]]:
    """The indexes of the rows that are sent, and of those that were parked or failed. Changes nothing."""
    try:
        binding.check()
        binding.settle(nobody)
    except BadInput:
        return [], []
    known = binding.plan(ledger, mode="continue", dry_run=True)
    open_ = [index for index in known.todo if known.ids[index] >= 0]
    states = zip(open_, ledger.entries(known.ids[index] for index in open_), strict=True)
    stuck = sorted(
        (entry.state == "failed", index) for index, entry in states if entry.state in ("parked", "failed")
    )
    return sorted(set(range(len(known.ids))) - set(known.todo)), [index for _, index in stuck]
