"""What the recorder heard, in order and not yet understood."""

from dataclasses import dataclass, field
from typing import Literal

from showonce.page.glance import Glance
from showonce.page.request import Request
from showonce.page.snapshot import Snapshot

Kind = Literal[
    # From the page: see `record.js`.
    "down", "twice", "drop", "activate", "key", "input", "shows", "focus", "pick", "glance", "rest",
    # From the browser.
    "request", "go", "back", "opened", "closed", "dialog", "download",
    # From the teacher.
    "all_pages", "next_row", "start_rows", "end_rows",
]  # fmt: skip


@dataclass(eq=False)
class Picking:
    """What the teacher asked of a picked element."""

    name: str
    attribute: str | None = None
    every: bool = False
    total: str | None = None
    """For a question: count, sum or average."""
    proposal: int = 0
    """Which of the proposed lists, the likeliest being 0."""
    include: list[int] = field(default_factory=list)
    """Nodes whose records the user added to the list."""
    exclude: list[int] = field(default_factory=list)


@dataclass(eq=False)
class Event:
    type: Kind
    time: float = 0.0
    window: int = 0
    document: int = 0
    node: int = 0
    value: str = ""
    """What a field holds, a key, an address, a file's name or a dialog's message."""
    checked: bool | None = None
    """For a dialog, whether it was accepted."""
    typed: bool = False
    intercepted: bool = False
    """The page took the keys itself and wrote the value."""
    reply: str = ""
    """What was typed into a dialog."""
    hover: int = 0
    under: list[int] = field(default_factory=list)
    """The elements at the place of a drop, topmost first."""
    selecting: bool = False
    snapshot: Snapshot | None = None
    glance: Glance | None = None
    request: Request | None = None
    picking: Picking | None = None
