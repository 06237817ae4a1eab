"""A corpus while it is being written: free of duplicates, and able to go on after a kill.

The lines grow in a hidden folder beside the corpus, and take its name when they are complete. SQLite keeps
the digests of the examples, so that memory does not grow with them, and in the same transaction how far the
input and the lines had come. What was written after that is cut off on resuming.
"""

import hashlib
import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic

from pydantic import BaseModel

from showonce.errors import BadInput
from showonce.system import alone
from showonce.train.extracting import Place
from showonce.train.warc import Dropped

_SAVE_EVERY_S = 1.0


class Counts(BaseModel):
    examples: int = 0
    duplicates: int = 0
    pages: int = 0
    """Those that had an example, be it a duplicate."""
    dropped: Counter[Dropped] = Counter()

    @property
    def damaged(self) -> int:
        return self.dropped[Dropped.DAMAGED]

    def describe(self) -> str:
        # That there was no damage is worth saying.
        shown = (why for why in Dropped if self.dropped[why] or why is Dropped.DAMAGED)
        return f"Records skipped: {', '.join(f'{self.dropped[why]:,} {why}' for why in shown)}."


class _State(BaseModel):
    source: str
    place: Place = Place()
    counts: Counts = Counts()
    size: int = 0
    """Of the lines."""
    finished_ns: int | None = None
    """When the lines were last written to, once they are complete."""


class CorpusFile:
    @classmethod
    @contextmanager
    def opened(cls, out: Path, *, source: str, replace: bool) -> Iterator["CorpusFile"]:
        """`source` stands for all that the corpus is made from."""
        if out.exists() and not out.is_file():
            raise BadInput(f"{out} is not an ordinary file. Name one with -o, such as corpus.jsonl.")
        folder = out.with_name(f".{out.name}.showonce")
        if not folder.exists() and not replace:
            cls._check_is_free(out)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        busy = f"Another command is writing {out}. Wait for it, or name another file with -o."
        with alone(folder / "lock", busy=busy):
            try:
                with closing(sqlite3.connect(folder / "state.sqlite")) as database:
                    yield cls(out, folder, database, source, replace)
            except sqlite3.DatabaseError as error:
                raise BadInput(
                    f"The notes in {folder} cannot be used: {error}. Mend that, or delete that folder."
                ) from None

    @staticmethod
    def _check_is_free(out: Path) -> None:
        if out.exists() and out.stat().st_size:
            raise BadInput(f"{out} exists. Name another file, or write it afresh with --replace.")

    def __init__(
        self, out: Path, folder: Path, database: sqlite3.Connection, source: str, replace: bool
    ) -> None:
        self._out, self._folder, self._database = out, folder, database
        self._lines = folder / "lines"
        self._saved = monotonic()
        database.execute("CREATE TABLE IF NOT EXISTS seen (digest BLOB PRIMARY KEY) WITHOUT ROWID")
        database.execute("CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, json TEXT)")
        stored = database.execute("SELECT json FROM state").fetchone()
        self._state = _State.model_validate_json(stored[0]) if stored else _State(source=source)
        is_ours = self._state.source == source
        is_untouched = out.exists() and out.stat().st_mtime_ns == self._state.finished_ns
        self.is_finished = is_ours and is_untouched and not replace
        if self.is_finished:
            return
        is_begun = self._lines.exists() and self._lines.stat().st_size >= self._state.size > 0
        if not replace:
            self._check_is_free(out)
            if is_begun and not is_ours:
                raise BadInput(
                    f"{out} was begun from other files, or with another --sample or --seed. "
                    "Give the same again to resume it, or start afresh with --replace."
                )
        if not (is_begun and is_ours):
            self._state = _State(source=source)
            database.execute("DELETE FROM seen")
        with self._lines.open("ab") as file:
            file.truncate(self._state.size)
        self._save()

    @property
    def place(self) -> Place:
        return self._state.place

    @property
    def counts(self) -> Counts:
        return self._state.counts

    def _save(self) -> None:
        with self._lines.open("ab") as file:
            os.fsync(file.fileno())
            self._state.size = file.tell()
        self._database.execute("REPLACE INTO state VALUES (1, ?)", (self._state.model_dump_json(),))
        self._database.commit()
        self._saved = monotonic()

    def add(self, lines: Iterable[bytes], place: Place) -> None:
        """Append those of `lines` that are new. With them, the input is done up to `place`."""
        with self._lines.open("ab") as file:
            for line in lines:
                digest = hashlib.sha256(line).digest()[:16]
                if self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount:
                    file.write(line)
                    self.counts.examples += 1
                else:
                    self.counts.duplicates += 1
        self._state.place = place
        if monotonic() - self._saved >= _SAVE_EVERY_S:
            self._save()

    def finish(self) -> None:
        """The state is kept, by which the same command knows that it has nothing left to do."""
        self._state.finished_ns = self._lines.stat().st_mtime_ns
        self._database.execute("DELETE FROM seen")
        self._save()
        self._lines.replace(self._out)
        self._database.execute("VACUUM")

    def discard(self) -> None:
        self._database.close()
        # Windows keeps the lock's file while it is held.
        shutil.rmtree(self._folder, ignore_errors=True)
