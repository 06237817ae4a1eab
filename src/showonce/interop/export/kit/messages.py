"""What a page says, and whether that is what was expected."""

import re
from contextlib import suppress
from typing import NamedTuple

from playwright.sync_api import Error

from showonce.interop.export.kit.cells import join
from showonce.interop.export.kit.session import js_values, session
from showonce.page.wording import TROUBLE, counts_nothing
from showonce.values.text import APART, fold


class Message:
    """A text in which * stands for any text, and each {} for one of the cells."""

    def __init__(self, pattern: str, *cells: str) -> None:
        if any(cells) and not all(cells):
            # A page leaves out an empty cell with its punctuation.
            pattern = join(pattern, *("\0" * bool(cell) for cell in cells))
            pattern = pattern.replace("{", "{{").replace("}", "}}").replace("\0", "{}")
            cells = tuple(filter(None, cells))
        self.pattern, self.cells = pattern, cells

    def __str__(self) -> str:
        return self.pattern.format(*self.cells) if self.cells else self.pattern

    def _regex(self, *, loose: bool) -> str:
        marked = self.pattern.format(*"\0" * len(self.cells)) if self.cells else self.pattern
        cells = iter(self.cells)

        def piece(text: str) -> str:
            cell = next(cells, "") if text == "\0" else text
            if text == "*" or not cell or (loose and text == "\0"):
                return "(.*?)"
            if text == " ":
                return APART
            return r"\s*".join(map(re.escape, fold(cell).split(" ") if text == "\0" else cell.split(" ")))

        # "1 row" becomes "2 rows".
        regex = "".join(map(piece, filter(None, re.split(r"([*\0])", marked.casefold()))))
        return re.sub(r"(\(\.\*\?\)\\s\*[^\W\d_]+?)s?\b", r"\1s?", regex)

    def is_whole(self, line: str) -> bool:
        return re.fullmatch(self._regex(loose=False), fold(line)) is not None

    def is_in(self, line: str, *, loose: bool = False) -> bool:
        """Not if the line denies it, as "Not saved" does. `loose` lets a page shorten the cells."""
        found = re.search(rf"(?<!\w){self._regex(loose=loose)}(?!\w|[-./]\w)", fold(line))
        if (
            not found
            or counts_nothing(line, found.groups())
            or (loose and not re.search(r"\w", self.pattern))
        ):
            return False
        sentence = re.split(r"[.!?]\s", fold(line)[: found.start()])[-1] + found[0]
        return all(word in fold(str(self)) for word in TROUBLE.findall(sentence))


class Glance(NamedTuple):
    lines: list[str]
    errors: list[str]
    """The lines that are marked or coloured as errors."""
    fresh: list[str]
    """The lines that were written, or came with a new page, since the last glance with `watch`."""


def glance(*, watch: bool = False) -> Glance:
    """What all tabs and frames say."""
    seen = Glance([], [], [*session.alerts])
    for frame in [frame for tab in session.page.context.pages for frame in tab.frames]:
        with suppress(Error):
            for said in js_values(frame.locator("body"), "pageText", watch):
                seen.lines.extend(said["lines"])
                seen.errors.extend(said["errors"])
                seen.fresh.extend(said["lines"] if said["written"] is None else said["written"])
    return seen
