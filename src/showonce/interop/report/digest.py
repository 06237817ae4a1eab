"""What the report says, and how much of a large run it shows."""

import base64
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

from showonce.runner.account import Account, Outcome
from showonce.runner.results import STATE_WORDS
from showonce.runner.store.entry import TROUBLES
from showonce.trace.secrecy import HIDDEN, may_be_secret, redact

# A browser lays out only the open part of a table, but parses all. 600,000 cells take it a few seconds.
ROWS_A_PART = 500
MOST_CELLS = 600_000
MOST_ROWS = 120_000
"""Of later rows, only those that went wrong are listed, and again at most this many."""
LONGEST_CELL, LONGEST_NOTE = 200, 2000
MOST_CARDS = 100
MOST_LISTED = 200
"""Of causes, healings, matches, changes and records, each."""
# With a third more for Base64, the page can still be sent by e-mail.
MOST_PICTURE_BYTES = 15_000_000
_FEWEST_COLUMNS = 2
_MOST_RANGES = 8
_PNG = b"\x89PNG\r\n\x1a\n"
_HEALED = re.compile(r'Healed: (".*?" is now the \S+ ".*?")\.(?: |$)')
_STEP = re.compile(r" \[((?:Step|[\w-]+ step) \d+: .*?)\](?= |$)")
# Controls have no picture, half a surrogate pair no encoding, and an override would turn text around.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202d\u202e]")


@dataclass(slots=True)
class Line:
    number: int
    state: str
    cells: dict[str, str]
    note: str
    is_item: bool
    screenshot: str | None = None
    matches: tuple[tuple[str, str], ...] = ()
    """The sheet's words, and what was chosen for them."""
    picture: str = ""
    """The screenshot as an address that holds it."""
    card: int = 0
    """Its place among the cards, from 1."""

    @property
    def words(self) -> str:
        return STATE_WORDS[self.state]

    @property
    def step(self) -> str:
        """The step at which it stopped."""
        return found[1] if (found := _STEP.search(self.note)) else ""

    @property
    def reason(self) -> str:
        return _STEP.sub("", self.note, count=1)


@dataclass
class Group:
    """The rows of which the same can be said."""

    lines: list[Line] = field(default_factory=list)

    @property
    def numbers(self) -> str:
        """Such as "2–5, 9"."""
        ranges: list[list[int]] = []
        for number in dict.fromkeys(line.number for line in self.lines):
            if ranges and ranges[-1][1] == number - 1:
                ranges[-1][1] = number
            elif len(ranges) == _MOST_RANGES:
                return f"{_spelled(ranges)}, …"
            else:
                ranges.append([number, number])
        return _spelled(ranges)


def _spelled(ranges: list[list[int]]) -> str:
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in ranges)


def _cause(line: Line) -> str:
    """The note without its row's cells and numbers. What the site says in quotes still counts."""
    note = line.note
    for cell in sorted((cell for cell in line.cells.values() if len(cell) > 2), key=len, reverse=True):
        note = note.replace(cell, "")
    return re.sub(r"\d+", "", _HEALED.sub("", note)).strip()


class Table:
    def __init__(self, every: Iterable[Line], *, used: list[str]) -> None:
        self.lines = lines = list[Line]()
        counts = Counter[str]()
        for line in every:
            counts[line.state] += 1
            if len(lines) < MOST_ROWS * (2 if line.state in TROUBLES else 1):
                lines.append(line)
            elif line.state not in TROUBLES:
                line.cells = {}
        self.total = counts.total()
        names = list(dict.fromkeys(chain.from_iterable(line.cells for line in lines)))
        # Every row has three cells of ours: its number, outcome and note.
        room = max(MOST_CELLS // max(len(lines), 1) - 3, _FEWEST_COLUMNS)
        kept = set(sorted(names, key=lambda name: name not in used)[:room])
        self.columns = [name for name in names if name in kept]
        self.left_out = len(names) - len(kept)
        self.has_notes = any(line.note or line.matches for line in lines)
        self.counts = [(state, words, counts[state]) for state, words in STATE_WORDS.items() if counts[state]]

    def parts(self) -> Iterator[tuple[list[Line], int]]:
        """Some of the lines at a time, and how many of them went wrong."""
        for start in range(0, len(self.lines), ROWS_A_PART):
            part = self.lines[start : start + ROWS_A_PART]
            yield part, sum(line.state in TROUBLES for line in part)

    def shares(self) -> Iterator[tuple[str, float, float]]:
        """Each state's start and width in a bar of 100. One row in thousands is still to be seen."""
        weights = [max(count / self.total, 0.008) for _, _, count in self.counts]
        start = 0.0
        for (state, _, _), weight in zip(self.counts, weights, strict=True):
            yield state, round(start, 2), round(width := 100 * weight / sum(weights), 2)
            start += width


class Digest:
    most_listed = MOST_LISTED

    def __init__(self, account: Account) -> None:
        self._account = account
        program, result, path = account.program, account.result, account.folder.program
        self.name = self._text(path.name) if path else ""
        self.site = self._text(urlsplit(program.start or "").hostname or "")
        self.written = datetime.now().astimezone()
        self.from_ledger = result is None
        self.dry_run = account.dry_run
        self.stopped = self._text(result.stopped, LONGEST_NOTE) if result else ""
        self.changes = [self._text(change, LONGEST_NOTE) for change in (result.changes if result else ())]
        self.causes: dict[tuple[str, str], Group] = {}
        self.healed: dict[str, Group] = {}
        self.matched: dict[tuple[str, str], Group] = {}
        self.records: list[tuple[int, dict[str, str]]] = []
        self.records_read = 0
        self.picks = [self._text(name) for name in program.picks()]
        self._secret_columns = program.secret_columns()
        self._headings: dict[str, tuple[str, bool]] = {}
        self.rows = Table(
            (self._line(one, is_item=False) for one in account.rows), used=program.needed_columns()
        )
        self.page_items = Table((self._line(one, is_item=True) for one in account.items), used=[])
        self.has_rows = bool(self.rows.columns)
        self.troubled = sum(len(group.lines) for group in self.causes.values())
        self.cards = self._cards()
        settled = all(state in ("done", "skipped") for state, _, _ in self.rows.counts)
        self.ok = result.ok if result else settled and not self.troubled

    @property
    def headline(self) -> str:
        if self.dry_run:
            return f"Dry run: nothing was sent{', and nothing went wrong' * self.ok}"
        if not self.has_rows:
            return "Done" if self.ok else "Not finished"
        total = self.rows.total
        done = sum(count for state, _, count in self.rows.counts if state in ("done", "earlier"))
        if total == 1:
            return "The row is done" if done else "The row is not done"
        if done == total:
            return f"All {total:,} rows are done"
        return f"{done:,} of {total:,} rows {'is' if done == 1 else 'are'} done"

    def _text(self, text: str, longest: int = LONGEST_CELL) -> str:
        # Redacted before it is cut, since half a secret would not be recognised.
        text = redact(text, self._account.secrets) if self._account.secrets else text
        return _UNSHOWABLE.sub("�", text if len(text) <= longest else f"{text[: longest - 1]}…")

    def _cells(self, cells: Mapping[str, str]) -> dict[str, str]:
        shown = {}
        for name, cell in cells.items():
            if name not in self._headings:
                is_secret = name in self._secret_columns or may_be_secret(name)
                self._headings[name] = self._text(name), is_secret
            heading, is_secret = self._headings[name]
            # Such as the status that an earlier run wrote, where its results are the sheet.
            if not name.startswith("showonce_"):
                shown[heading] = HIDDEN if is_secret and cell else self._text(cell)
        return shown

    def _line(self, outcome: Outcome, *, is_item: bool) -> Line:
        state, entry, records = outcome
        cells = self._cells(entry.cells | entry.corrections)
        line = Line(entry.line, state, cells, self._text(entry.note, LONGEST_NOTE), is_item, entry.screenshot)
        if state in TROUBLES:
            self.causes.setdefault((state, _cause(line)), Group()).lines.append(line)
        for healing in _HEALED.findall(line.note):
            self.healed.setdefault(healing, Group()).lines.append(line)
        for said, names in entry.values.get("requests", ()):
            match = self._text(said), self._text(", ".join(names))
            self.matched.setdefault(match, Group()).lines.append(line)
            line.matches += (match,)
        for record in records:
            self.records_read += 1
            if len(self.records) < MOST_LISTED:
                self.records.append((entry.line, self._cells(record)))
        return line

    def _cards(self) -> list[Line]:
        """The rows that are shown in full. The causes take turns, so that a common one hides no rare one."""
        # A row that may or may not have been sent needs a look first.
        groups = sorted(self.causes.values(), key=lambda group: group.lines[0].state != "uncertain")
        turns = zip_longest(*(group.lines[:MOST_CARDS] for group in groups[:MOST_CARDS]))
        cards = [line for line in chain.from_iterable(turns) if line][:MOST_CARDS]
        room = MOST_PICTURE_BYTES
        for line in cards:
            if picture := self._picture(line.screenshot, room):
                room -= len(picture)
                line.picture = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
        cards.sort(key=lambda line: (line.state != "uncertain", line.number))
        for place, line in enumerate(cards, 1):
            line.card = place
        return cards

    def _picture(self, path: str | None, room: int) -> bytes | None:
        """By its name alone: the folder may have moved, and a ledger must not point at just any file."""
        if not path:
            return None
        try:
            with (self._account.folder.path / "screenshots" / PureWindowsPath(path).name).open("rb") as file:
                content = file.read(room + 1)
        except OSError:
            return None
        return content if content.startswith(_PNG) and len(content) <= room else None
