"""Which workers a cluster has, and which of them can do the job."""

import asyncio
import time
from collections.abc import Callable
from importlib.metadata import version

from distributed import Client

WAIT_FOR_A_WORKER_S = 60.0


class Roster:
    def __init__(self, client: Client, address: str, tell: Callable[[str], None]) -> None:
        self.threads: dict[str, int] = {}
        """Of each living worker."""
        self._client = client
        self._address = address
        self._tell = tell
        self._version = version("showonce")
        self._verdicts: dict[str, str] = {}
        """Why each worker is left out, or nothing if it is not."""
        self._vetting: dict[str, asyncio.Task[None]] = {}
        self._untold: list[str] = []
        self._last_worker = time.monotonic()
        self._has_said_that_it_waits = False

    @property
    def fit(self) -> list[str]:
        return [worker for worker in self.threads if self._verdicts.get(worker) == ""]

    def is_left_out(self, worker: str) -> bool:
        return bool(self._verdicts.get(worker))

    def leave_out(self, worker: str, reason: str) -> None:
        if not self.is_left_out(worker):
            self._verdicts[worker] = reason
            self._untold.append(f"The worker {worker} is left out. {reason}")

    async def look(self, patience_s: float) -> None:
        """Waits that long for new workers to answer, as one of them may have died."""
        self.threads = await self._client.nthreads()
        self._verdicts = {worker: why for worker, why in self._verdicts.items() if worker in self.threads}
        for worker in self.threads.keys() - self._verdicts.keys() - self._vetting.keys():
            self._vetting[worker] = asyncio.create_task(self._vet(worker))
        if self._vetting:
            await asyncio.wait(self._vetting.values(), timeout=patience_s)

    async def _vet(self, worker: str) -> None:
        """A task that a worker cannot unpack would bring it down, so this asks with the standard library."""
        advice = f"Install showonce {self._version} on it."
        try:
            theirs = (await self._client.run(version, "showonce", workers=[worker]))[worker]
            if theirs == self._version:
                self._verdicts[worker] = ""
            else:
                self.leave_out(worker, f"It has showonce {theirs}. {advice}")
        except ImportError:
            self.leave_out(worker, f"It has no showonce. {advice}")
        except (OSError, KeyError):
            # It is asked again if it is still there.
            pass
        finally:
            del self._vetting[worker]

    def review(self) -> str:
        """Say what is worth saying, and return why the run cannot go on, if that is so."""
        if self.fit:
            self._last_worker, self._has_said_that_it_waits = time.monotonic(), False
            while self._untold:
                self._tell(self._untold.pop(0))
        elif self.threads and all(map(self.is_left_out, self.threads)):
            worker = next(iter(self.threads))
            return f"No worker of the cluster can do the job. {worker}: {self._verdicts[worker]}"
        elif time.monotonic() - self._last_worker > WAIT_FOR_A_WORKER_S:
            return f"The cluster has no workers. Start one with: dask worker {self._address}"
        elif not (self.threads or self._has_said_that_it_waits):
            self._tell("Waiting for a worker to join the cluster.")
            self._has_said_that_it_waits = True
        return ""

    def close(self) -> None:
        for task in self._vetting.values():
            task.cancel()
