"""What a page says at one moment, as the page script `glance.js` reports it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

Labelled = Sequence[str]
"""A field's name, which may be empty, and a message about it."""


@dataclass
class Glance:
    document: int = 0
    url: str = ""
    lines: list[str] = field(default_factory=list)
    alarms: list[Labelled] = field(default_factory=list)
    """Text that is marked or coloured as an error."""
    refusals: list[Labelled] = field(default_factory=list)
    """What the browser's own form validation has said since the mark."""
    notices: list[str] = field(default_factory=list)
    """Text that is marked as a message of any kind."""
    headings: list[str] = field(default_factory=list)
    touched: list[str] = field(default_factory=list)
    """Text that was written since the mark, even if it reads as before or has gone again."""
    asks_password: bool = False

    def include(self, frame: "Glance") -> None:
        """Add what a frame of this page says."""
        self.lines += frame.lines
        self.alarms += frame.alarms
        self.refusals += frame.refusals
        self.notices += frame.notices
        self.headings += frame.headings
        self.touched += frame.touched
        self.asks_password |= frame.asks_password
