"""A Dask scheduler and workers as people start them, on loopback only."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
_PATIENCE_S = 120


class Cluster:
    """Use it in a `with` block. Each process works in a folder of its own, and has no secret unless given."""

    def __init__(self, **scheduler_environment):
        self.workers = []
        self._environment = scheduler_environment
        self._started = []

    def __enter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="showonce-dask-")
        self.folder = Path(self._temporary.name)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self._start("scheduler", "--port", port, environment=self._environment)
        return self

    def __exit__(self, *exception):
        for process in reversed(self._started):
            process.kill()
            process.wait()
        self._temporary.cleanup()

    def _start(self, *arguments, environment):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        inherited = {name: value for name, value in os.environ.items() if "SHOWONCE_SECRET" not in name}
        own = {"SHOWONCE_HOME": str(folder / "home"), "DASK_TEMPORARY_DIRECTORY": str(folder)}
        with (folder / "log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, arguments), *_LOOPBACK],
                cwd=folder,
                env=inherited | own | environment,
                stdout=log,
                stderr=log,
            )
        process.folder = folder
        self._started.append(process)
        return process

    def add_worker(self, *, threads=1, nanny=False, **environment):
        options = ("--nthreads", threads, "--nanny" if nanny else "--no-nanny")
        self.workers.append(self._start("worker", self.address, *options, environment=environment))
        return self.workers[-1]

    def kill(self, worker):
        worker.kill()
        worker.wait()
        self.workers.remove(worker)

    def wait_for_workers(self):
        deadline = time.monotonic() + _PATIENCE_S
        while not all("Registered to" in (worker.folder / "log").read_text() for worker in self.workers):
            assert time.monotonic() < deadline, self.logs()
            time.sleep(0.05)

    def logs(self):
        return "\n".join((process.folder / "log").read_text() for process in self._started)
