"""What a page says at one moment, as the page script `glance.js` reports it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from showonce.page import wording

_LONGEST_QUOTE = 400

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

    def __post_init__(self) -> None:
        self.earlier: Glance | None = None
        """While learning: what the same document said before the action that this glance follows."""

    def include(self, frame: "Glance") -> None:
        """Add what a frame of this page says."""
        self.lines += frame.lines
        self.alarms += frame.alarms
        self.refusals += frame.refusals
        self.notices += frame.notices
        self.headings += frame.headings
        self.touched += frame.touched
        self.asks_password |= frame.asks_password


def quoted(lines: Sequence[str]) -> str:
    """The lines as sentences, each once."""
    sentences = (line if line[-1] in ".!?:" else f"{line}." for line in dict.fromkeys(filter(None, lines)))
    return " ".join(sentences)[:_LONGEST_QUOTE]


def new_lines(before: Glance, now: Glance) -> list[str]:
    return list((Counter(now.lines) - Counter(before.lines)).elements())


def complaints(before: Glance, now: Glance) -> str:
    """The error messages that are new, each with its field."""
    fresh = {*new_lines(before, now), *now.touched}
    known = {*(line for _, line in before.alarms), *before.lines} - fresh
    said = [
        (name, line)
        for name, line in now.alarms
        if line not in known and line != name and any(map(str.isalpha, line))
    ]
    vanished = [line for line in now.touched if line not in now.lines]
    said += [
        ("", line) for line in (*now.notices, *vanished) if line in fresh and wording.TROUBLE.search(line)
    ]
    named = {line for name, line in said if name}
    said = [(name, line) for name, line in said if name or line not in named]
    return quoted([f"{name}: {line}" if name else line for name, line in [*said, *now.refusals]])
