"""What the ledger knows about one row."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from showonce.engine.requests.talk import Candidate, Doubt
from showonce.program.requests import Answer

State = Literal["pending", "running", "committing", "done", "failed", "parked", "uncertain", "skipped"]
TROUBLES = ("failed", "parked", "uncertain")

CUT_OFF = "The run ended while this row was being sent. Check whether the site has it."
"""The note of a row that was found in `committing` with nobody left to finish it."""
PARTLY_SENT = "Partly sent: what was saved will not be sent again."


@dataclass
class Entry:
    """One row of one batch, or one page item of a row. The ledger's methods keep it up to date."""

    id: int
    state: State = "pending"
    attempt: int = 0
    cells: dict[str, str] = field(default_factory=dict)
    """As registered."""
    line: int = 0
    """The row's number in the sheet last seen."""
    commits: int = 0
    """How many of its commits are known to have finished."""
    resume: dict[str, Any] = field(default_factory=dict)
    """What the interpreter saved with the last finished commit."""
    note: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    """Picked values, downloads and overwritten values."""
    screenshot: str | None = None
    corrections: dict[str, str] = field(default_factory=dict)
    """Cells corrected in review, to be used in place of the sheet's."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """What a person has said that this row's requests mean, by their wording."""
    updated: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def doubts(self) -> list[Doubt]:
        """The requests for which the row is parked, each with its likeliest options."""
        kept = self.values.get("doubts", []) if self.state == "parked" else []
        return [Doubt(request, why, tuple(map(Candidate, names)), memo) for request, why, names, memo in kept]
