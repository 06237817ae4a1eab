"""Which runs are alive. `Locks` answers for a ledger in a file, and `store.heartbeat` for PostgreSQL."""

import uuid
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from showonce.runner.store.sqlite import Sqlite

BEAT_S = 1.0
"""How often a run tells PostgreSQL that it is alive."""
LEASE_S = 30.0
"""A run that is connected, but silent for this long, hangs or has lost its network."""
GRACE_S = 2.0
"""A run without a connection has been killed if it is silent for this long. A living one reconnects."""
GRACE_AFTER_OUTAGE_S = 10.0
"""The same after a restart of the server, when every run has to reconnect at once."""


class Liveness(Protocol):
    """This run's sign of life, and its view of the others'."""

    run: str

    def start(self) -> None: ...

    def stop(self) -> None: ...

    def alive(self, *, wait: bool = False) -> set[str]:
        """The living runs, this one included. With `wait`, those that may just have died are waited for."""


class Locks:
    """Each run holds an operating-system lock on a file of its own.

    The system lets go of it the moment the process ends, however it ends, so nothing is ever waited for.
    Runs take turns through the ledger's write lock. Otherwise one could clear away a file that another has
    made but not locked yet, or take another's probe for a living run.
    """

    def __init__(self, database: Sqlite) -> None:
        self.run = uuid.uuid4().hex
        self._database = database
        self._folder = database.folder / "runs" if database.folder else None
        self._lock = _lock(self._folder / f"{self.run}.lock") if self._folder else None

    def start(self) -> None:
        if self._folder and self._lock:
            with self._database.transaction():
                self._folder.mkdir(mode=0o700, exist_ok=True)
                self._lock.acquire()

    def stop(self) -> None:
        if self._lock:
            self._lock.release()
            _remove(Path(self._lock.lock_file))

    def alive(self, *, wait: bool = False) -> set[str]:
        """Clears away the files of dead runs."""
        runs = {self.run}
        with self._database.transaction():
            for path in self._folder.glob("*.lock") if self._folder else ():
                if path.stem == self.run:
                    continue
                try:
                    with _lock(path):
                        pass
                except Timeout:
                    runs.add(path.stem)
                else:
                    _remove(path)
        return runs


def _lock(path: Path) -> FileLock:
    return FileLock(path, timeout=0, mode=0o600, thread_local=False)


def _remove(path: Path) -> None:
    # Windows refuses while another run is probing the file. That run then removes it.
    with suppress(OSError):
        path.unlink()
