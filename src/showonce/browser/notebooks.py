"""Starting Playwright's driver on an event loop that cannot start a process.

Jupyter on Windows runs such a loop, the selector loop. Moving Playwright to a loop in another thread would
make its pages useless to the notebook's cells. So the loop is lent a way to start one, with threads
on the pipes.
"""

import asyncio
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

_STARTS = "_make_subprocess_transport"


class _Input(asyncio.WriteTransport):
    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__()
        self._waiting: SimpleQueue[bytes | None] = SimpleQueue()
        self._closing = False
        Thread(target=self._pass_on, args=(pipe,), daemon=True).start()

    def _pass_on(self, pipe: IO[bytes]) -> None:
        # The end of the process shows on its output.
        with suppress(OSError), pipe:
            for data in iter(self._waiting.get, None):
                pipe.write(data)
                pipe.flush()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        self._waiting.put(bytes(data))

    def is_closing(self) -> bool:
        return self._closing

    def close(self) -> None:
        self._closing = True
        self._waiting.put(None)


class _Output(asyncio.ReadTransport):
    """It cannot be paused, which asyncio's streams put up with."""

    def close(self) -> None:
        pass


class _Process(asyncio.SubprocessTransport):
    """One whose input and output are pipes."""

    def __init__(self, process: "subprocess.Popen[bytes]", protocol: asyncio.SubprocessProtocol) -> None:
        super().__init__()
        assert process.stdin is not None
        self._process, self._protocol = process, protocol
        self._loop = asyncio.get_running_loop()
        self._pipes = {0: _Input(process.stdin), 1: _Output()}
        self._exited = asyncio.Event()
        protocol.connection_made(self)
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        output: Any = self._process.stdout
        # The loop may be closed before the process is.
        with suppress(RuntimeError), output:
            while data := output.read1():
                self._loop.call_soon_threadsafe(self._protocol.pipe_data_received, 1, data)
            self._process.wait()
            self._loop.call_soon_threadsafe(self._ended)

    def _ended(self) -> None:
        for descriptor in self._pipes:
            self._protocol.pipe_connection_lost(descriptor, None)
        self._protocol.process_exited()
        self._exited.set()

    def get_pid(self) -> int:
        return self._process.pid

    def get_returncode(self) -> int | None:
        return self._process.returncode

    def get_pipe_transport(self, fd: int) -> asyncio.BaseTransport | None:
        return self._pipes.get(fd)

    def close(self) -> None:
        self._pipes[0].close()

    async def _wait(self) -> int:
        """`asyncio.subprocess.Process.wait` calls this."""
        await self._exited.wait()
        return self._process.returncode


async def _start(protocol_factory: Callable[[], Any], *command: str, **options: Any) -> tuple[_Process, Any]:
    protocol = protocol_factory()
    return _Process(subprocess.Popen(command, **options), protocol), protocol


@contextmanager
def able_to_start_processes() -> Iterator[None]:
    """Any other loop is left alone."""
    loop = asyncio.get_running_loop()
    # The base class has only a method that raises NotImplementedError.
    unable = getattr(type(loop), _STARTS, None) is getattr(asyncio.BaseEventLoop, _STARTS)
    if not unable or "subprocess_exec" in vars(loop):
        yield
        return
    vars(loop)["subprocess_exec"] = _start
    try:
        yield
    finally:
        del vars(loop)["subprocess_exec"]
