"""The kinds of transfer. Each makes its files, plays the user, and says what should result."""

import shutil
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import tzinfo

from tests.states import making
from tests.states.making import Event


def _source(folder, records, name, zone=None):
    if isinstance(records[0], Event):
        return making.write_calendar(folder / "source.ics", records, zone=zone)
    return making.write_sheet(folder / name, [list(records[0]), *(record.values() for record in records)])


def _rounded(rows):
    return Counter(tuple(round(c, 2) if isinstance(c, float) else c for c in row) for row in rows)


@dataclass
class ToSheet:
    name: str
    records: list
    columns: dict[str, Callable]
    """What the user enters under each header, given the record."""
    shown: tuple[int, int] = (0, 1)
    target: str = "target.xlsx"
    formats: tuple = ()
    separator: str = ","
    source: str = "source.csv"
    zone: tzinfo | None = None

    def _write(self, path, records):
        rows = [[cell(record) for cell in self.columns.values()] for record in records]
        return making.write_sheet(
            path, [list(self.columns), *rows], formats=self.formats, separator=self.separator
        )

    def make(self, folder, count):
        """The source, the target before and after, the rows to run, and what the target should then hold."""
        source = _source(folder, self.records, self.source, self.zone)
        after = self._write(folder / self.target, [self.records[at] for at in self.shown[:count]])
        wanted = self.read(self._write(folder / f"wanted-{self.target}", self.records))
        return source, self._write(folder / f"before-{self.target}", []), after, source, wanted

    def read(self, path):
        return _rounded(making.read_sheet(path, separator=self.separator))


@dataclass
class ToCalendar:
    name: str
    records: list
    event: Callable
    shown: tuple[int, int] = (0, 1)
    source: str = "source.csv"
    zone: tzinfo | None = None

    def _write(self, path, records):
        return making.write_calendar(path, list(map(self.event, records)), zone=self.zone)

    def make(self, folder, count):
        source = _source(folder, self.records, self.source)
        after = self._write(folder / "target.ics", [self.records[at] for at in self.shown[:count]])
        wanted = self.read(self._write(folder / "wanted.ics", self.records))
        return source, self._write(folder / "before.ics", []), after, source, wanted

    def read(self, path):
        return Counter(tuple(vars(event).values()) for event in making.read_calendar(path))


@dataclass
class Filing:
    name: str
    files: list | dict
    """The names in the inbox, perhaps with their dates."""
    deeds: Callable
    """The keywords of `making.handle`, given a file's stem, extension and date."""
    shown: tuple[int, int] = (0, 1)
    inbox: str = "Inbox/"
    around: list = field(default_factory=list)

    def _handled(self, before, root, names):
        shutil.copytree(before, root)
        for name in names:
            stem, dot, extension = name.rpartition(".")
            day = self.files[name] if isinstance(self.files, dict) else None
            making.handle(root, self.inbox + name, **self.deeds(stem, dot + extension, day))
        return root

    def make(self, folder, count):
        dates = self.files if isinstance(self.files, dict) else dict.fromkeys(self.files)
        files = {self.inbox + name: day for name, day in dates.items()} | dict.fromkeys(self.around)
        before, names = making.write_files(folder / "before", files), list(dates)
        after = self._handled(before, folder / "after", [names[at] for at in self.shown[:count]])
        example = before / self.inbox / (names[self.shown[0]] if count == 1 else "")
        wanted = self.read(self._handled(before, folder / "wanted", names))
        return example, before, after, after / self.inbox, wanted

    def read(self, root):
        return Counter(making.read_tree(root).items())
