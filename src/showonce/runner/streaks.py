"""Noticing that rows keep ending the same way, which points to the site or the program and not to them."""

import re
from collections.abc import Iterable

from showonce.runner.ledger import Entry

# Each uncertain row costs a person a look, so fewer of those are enough.
_TOO_MANY = {"failed": 5, "uncertain": 3}


def _gist(note: str, cells: Iterable[str]) -> str:
    """The note without what is particular to its row."""
    for cell in sorted((cell for cell in cells if len(cell) > 2), key=len, reverse=True):
        note = note.replace(cell, "")
    return re.sub(r'\d+|"[^"]*"', "", note)


class Streak:
    def __init__(self) -> None:
        self.length = 0
        self._gist = ""

    def end(self) -> None:
        self.length = 0

    def is_too_long_with(self, entry: Entry, cells: Iterable[str]) -> bool:
        # Rows that failed here and there in earlier runs come up one after another in this one.
        if entry.state not in _TOO_MANY or (entry.state == "failed" and entry.attempt > 1):
            return False
        gist = _gist(entry.note, cells)
        self.length, self._gist = (self.length + 1 if gist == self._gist else 1), gist
        return self.length >= _TOO_MANY[entry.state]
