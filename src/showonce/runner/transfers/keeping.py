"""What a job on files keeps in the program's folder, and its dealings with the ledger."""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import bindparam, update

from showonce import system
from showonce.documents.atomic import write_atomically
from showonce.documents.targets.styles import Look
from showonce.runner.batching.own_ids import INTO
from showonce.runner.binding import Binding
from showonce.runner.folder import Folder
from showonce.runner.ledger import Ledger, State
from showonce.runner.store.tables import NOW, entries

_SET = update(entries).where(entries.c.id == bindparam("entry"))

Outcome = tuple[int, State, str]
"""An entry's id, state and note."""


@dataclass
class TargetBinding(Binding):
    """The rows, for one target: what another target was given says nothing about this one."""

    target: Path = Path()

    def for_ledger(self) -> tuple[list[str], Sequence[Sequence[str]], list[str]]:
        columns, rows, used = super().for_ledger()
        return [*columns, f"{INTO}{self.target}"], [(*row, "") for row in rows], used


def alone(folder: Folder) -> AbstractContextManager[None]:
    """One run or undo at a time, so that rows need no claims and go into the ledger together."""
    busy = "Another run of this program is at work. Wait until it has ended."
    return system.alone(folder.path / "into.lock", busy=busy)


def record(ledger: Ledger, outcomes: Iterable[Outcome]) -> None:
    database, now, outcomes = ledger.database, time.time(), list(outcomes)
    with database.durably(), database.transaction():
        for is_done in (True, False):
            database.execute_many(
                _SET.values(sent_at=NOW if is_done else None, finished_at=NOW, updated=now),
                (
                    {"entry": id, "state": state, "note": note}
                    for id, state, note in outcomes
                    if (state == "done") == is_done
                ),
            )


@dataclass
class Kept:
    folder: Folder

    def _read(self, name: str) -> dict:  # type: ignore[type-arg]
        path = self.folder.path / "example" / name
        return dict(json.loads(path.read_bytes())) if path.exists() else {}

    def _write(self, name: str, content: Mapping[str, object]) -> None:
        write_atomically(self.folder.part("example") / name, json.dumps(content).encode())

    @property
    def looks(self) -> dict[str, Look]:
        """The style of each cell of the example's row."""
        return self._read("looks.json")

    @looks.setter
    def looks(self, looks: Mapping[str, Look]) -> None:
        self._write("looks.json", looks)

    @property
    def made(self) -> dict[str, list[str]]:
        """By a file's content mark, the paths that it was given. Those files are results, and no new rows."""
        return self._read("made.json")

    def add_made(self, files: Iterable[tuple[str, str]]) -> None:
        made = {mark: dict.fromkeys(paths) for mark, paths in self.made.items()}
        for mark, path in files:
            made.setdefault(mark, {})[path] = None
        self._write("made.json", {mark: list(paths) for mark, paths in made.items()})

    def forget_made(self, paths: set[str]) -> None:
        left = {mark: [path for path in known if path not in paths] for mark, known in self.made.items()}
        self._write("made.json", {mark: known for mark, known in left.items() if known})
