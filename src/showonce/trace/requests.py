"""What the teacher has said about the shown rows' requests."""

from dataclasses import dataclass, field
from typing import Any

EVERY_ROW = -1


@dataclass
class RequestNotes:
    column: str = ""
    """Empty for a job without requests."""
    edits: dict[int, list[str]] = field(default_factory=dict)
    """By pass: its requests, where the teacher has reworded, split or merged them."""
    served: dict[int, int] = field(default_factory=dict)
    """By the id of a move: the index of the request that it served, or `EVERY_ROW`."""
    keep: list[str] = field(default_factory=list)
    """The requests that are to mean in every row what they were shown to mean."""
    memo: bool = False
    """A request that fits no option may go into the memo box."""

    @classmethod
    def of(cls, data: dict[str, Any]) -> "RequestNotes":
        """From JSON, whose keys are all text."""
        numbered = {
            name: {int(key): value for key, value in data.get(name, {}).items()}
            for name in ("edits", "served")
        }
        return cls(**{**data, **numbered})
