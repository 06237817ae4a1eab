"""What is kept beside a program file: its ledger, traces, screenshots and unfinished results."""

import gzip
import json
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path

from showonce.documents.atomic import write_atomically
from showonce.errors import BadInput
from showonce.runner.ledger import Ledger
from showonce.runner.store.sharing import Request


class Folder:
    """Only its owner can open it. An unsaved program has its ledger and traces in memory instead."""

    def __init__(self, program: Path | None) -> None:
        self.program = program
        self._traces: list[str] = []

    @cached_property
    def path(self) -> Path:
        if self.program is None:
            scratch = tempfile.mkdtemp(prefix="showonce-")
            weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
            return Path(scratch)
        path = self.program.with_suffix(".showonce")
        try:
            path.mkdir(mode=0o700, exist_ok=True)
            # A copy, or a checkout, does not keep the mode.
            if path.stat().st_mode & 0o077:
                path.chmod(0o700)
        except OSError as error:
            raise BadInput(
                f"{path}, which records what was sent, cannot be used: {error.strerror}. "
                "Move the program and that folder to a place where you can write."
            ) from None
        return path

    @property
    def downloads(self) -> Path:
        return (
            self.program.with_name(f"{self.program.stem}-downloads")
            if self.program
            else Path.cwd() / "downloads"
        )

    def part(self, name: str) -> Path:
        (self.path / name).mkdir(mode=0o700, exist_ok=True)
        return self.path / name

    @cached_property
    def _memory(self) -> Ledger:
        return Ledger.open(None)

    @contextmanager
    def ledger(self, url: str | None = None, *, dry_run: bool = False) -> Iterator[Ledger]:
        """With `url`, the ledger moves into that PostgreSQL database, and is found there from then on."""
        request = Request(url, self.program, for_good=not dry_run, renumber=self._renumber)
        ledger = Ledger.open(self.path, request) if self.program else self._memory.moved(request)
        with ledger or nullcontext(self._memory) as opened:
            yield opened

    def _renumber(self, new_id: Callable[[int], int]) -> None:
        """Entries get other ids in a ledger that another folder has filled, and so must their files."""
        records = self.path / "records"
        names = {path: f"{new_id(int(path.stem))}{path.suffix}" for path in records.glob("[0-9]*.*")}
        if any(path.name != name for path, name in names.items()):
            renamed = self.part("renumbered")
            for path, name in names.items():
                path.replace(renamed / name)
            shutil.rmtree(records)
            renamed.replace(records)
        if (path := self.path / "basket.json").exists():
            basket = json.loads(path.read_bytes())
            basket["items"] = {new_id(int(id)): item for id, item in basket["items"].items()}
            write_atomically(path, json.dumps(basket).encode())

    def traces(self) -> list[str]:
        if self.program is None:
            return list(self._traces)
        return [
            gzip.decompress(path.read_bytes()).decode()
            for path in sorted(self.part("traces").glob("*.json.gz"))
        ]

    def set_traces(self, traces: Iterable[str]) -> None:
        if self.program is None:
            self._traces = list(traces)
            return
        folder = self.part("traces")
        written = {folder / f"{number:03}.json.gz": trace for number, trace in enumerate(traces, 1)}
        for path, trace in written.items():
            write_atomically(path, gzip.compress(trace.encode(), compresslevel=3))
        for path in set(folder.glob("*.json.gz")) - written.keys():
            path.unlink()

    @property
    def taught_items(self) -> set[str]:
        """The page items whose commits the teacher made, until a run has gone past them."""
        path = self.path / "taught-items.json"
        return set(json.loads(path.read_bytes())) if path.exists() else set()

    @taught_items.setter
    def taught_items(self, keys: set[str]) -> None:
        if keys or self.taught_items:
            write_atomically(self.path / "taught-items.json", json.dumps(sorted(keys)).encode())

    def copy_to(self, other: "Folder") -> None:
        if self.program is not None and other.program is not None and self.path.samefile(other.path):
            return
        with self.ledger() as ledger:
            ledger.copy_to(other.path)
        other.set_traces(self.traces())
        other.taught_items |= self.taught_items
        if (self.path / "example").is_dir():
            shutil.copytree(self.path / "example", other.path / "example", dirs_exist_ok=True)
