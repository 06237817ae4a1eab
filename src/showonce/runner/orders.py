"""What a run hands to a worker for one row, and what it gets back. Both can cross to another process."""

from dataclasses import dataclass

from showonce.runner.ledger import Entry


@dataclass(frozen=True)
class Order:
    """An offer, not a right: the worker still has to claim the row in the ledger."""

    index: int
    entry_id: int
    line: int
    cells: dict[str, str]
    is_watched: bool = False
    """To learn whether workers can share a session."""


@dataclass
class Outcome:
    """Without `entry` and `taken`, the row is still to be tried."""

    index: int
    entry: Entry | None = None
    """As the attempt left it."""
    as_planned: bool = False
    taken: bool = False
    """The ledger has given the row to someone else."""
    halt: str = ""
    """Why no row can go on."""
    turned_away: str = ""
    """Why this worker could not begin. That is no reason to stop the others."""
    is_unfit: bool = False
    """The cause of that is its machine, and not the site."""
    enough: bool = False
    """The run has all the records that were asked for."""
    step_s: float | None = None
    """The time for each page load or commit, without our own pauses."""
    signed_out: bool = False
    """The worker had to sign in again for this row."""
    why_not_shared: str | None = None
    """The verdict on the watched rows, once there is one. Empty if the session can be shared."""
