"""What was done, as the difference between two states of a sheet, a calendar or a folder shows it."""

from dataclasses import dataclass, field

from showonce.program.states import CellType


@dataclass(frozen=True)
class Shown:
    """One value of a new row or event."""

    spellings: tuple[str, ...]
    """A typed value can be written in several ways, the plainest first. An empty cell has only ""."""
    type: CellType = "text"

    @property
    def text(self) -> str:
        return self.spellings[0]


Added = dict[str, Shown]
"""A new row or event, by field."""


@dataclass
class Handled:
    """What became of one file. Paths count from the watched folder."""

    cells: dict[str, str]
    """The file as a row."""
    folder: str | None
    """Where it was; None if that is outside."""
    moved_to: str | None = None
    copies: list[str] = field(default_factory=list)
    new_folders: list[str] = field(default_factory=list)
    """Those that were left empty."""
