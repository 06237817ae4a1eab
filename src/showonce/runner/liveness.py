"""Which runs are alive on this machine.

Each run holds an operating-system lock on a file of its own. The system lets go of it the moment the
process ends, however it ends, so there is no heartbeat and no waiting for one to lapse.
"""

import uuid
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout


class Liveness:
    """This run's sign of life, and its view of the others'.

    Call `start` and `alive` inside a write transaction of the ledger. Otherwise one run could clear away
    a file that another has made but not locked yet, or take another's probe for a living run.
    """

    def __init__(self, folder: Path | None) -> None:
        self.run = uuid.uuid4().hex
        self._folder = folder / "runs" if folder else None
        self._lock = _lock(self._folder / f"{self.run}.lock") if self._folder else None

    def start(self) -> None:
        if self._folder and self._lock:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            self._lock.acquire()

    def stop(self) -> None:
        if self._lock:
            self._lock.release()
            _remove(Path(self._lock.lock_file))

    def alive(self) -> set[str]:
        """The living runs, this one included. Clears away the files of dead ones."""
        runs = {self.run}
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
