"""The records that one row has picked so far, on disk once there are many or a crash would cost much."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from showonce.documents.atomic import write_atomically

FEW = 200
"""Up to this many records of a finished row are kept in the ledger itself."""

Picked = Mapping[str, str]


def spool_files(path: Path) -> tuple[Path, Path]:
    """That of the records, and that of the bookmark."""
    return path, path.with_suffix(".mark")


class Spool:
    def __init__(self, path: Path) -> None:
        self._path, self._mark = spool_files(path)
        self._waiting: list[Picked] = []
        self._on_disk = False
        self.count = 0
        self.bookmark: Mapping[str, Any] | None = None

    def rewind(self) -> None:
        """Forget the records after the last bookmark, which may be from an earlier run."""
        mark: dict[str, Any] = (
            json.loads(self._mark.read_bytes())
            if self._mark.exists()
            else {"size": 0, "count": 0, "at": None}
        )
        self._on_disk = self._path.exists()
        # After a power cut the mark can be ahead of the records.
        if mark["size"] > (self._path.stat().st_size if self._on_disk else 0):
            mark = {"size": 0, "count": 0, "at": None}
        if self._on_disk:
            with self._path.open("r+b") as file:
                file.truncate(mark["size"])
        self._waiting, self.count, self.bookmark = [], mark["count"], mark["at"]

    def add(self, record: Picked) -> None:
        self._waiting.append(record)
        self.count += 1
        if len(self._waiting) > FEW:
            self._flush()

    def _flush(self) -> int:
        with self._path.open("ab") as file:
            file.writelines(json.dumps(record).encode() + b"\n" for record in self._waiting)
            self._waiting, self._on_disk = [], True
            return file.tell()

    def set_bookmark(self, bookmark: Mapping[str, Any]) -> None:
        self.bookmark = bookmark
        write_atomically(
            self._mark, json.dumps({"size": self._flush(), "count": self.count, "at": bookmark}).encode()
        )

    def close(self, *, finished: bool) -> list[Picked] | None:
        """The records if the ledger is to keep them, or None if they stay in the file."""
        if not self._on_disk:
            return self._waiting
        self._flush()
        if finished:
            self._mark.unlink(missing_ok=True)
        if not finished or self.count > FEW:
            return None
        records = list(read_spool(self._path))
        self._path.unlink()
        return records


def read_spool(path: Path) -> Iterator[Picked]:
    if path.exists():
        with path.open("rb") as file:
            yield from (json.loads(line) for line in file if line.endswith(b"\n"))
