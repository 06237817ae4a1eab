"""More processes on this machine.

They are started as a module, not through `multiprocessing`, which would import the caller's script again,
and cannot be used from a daemon process. A process ends when its pipe closes, however its parent has ended.
"""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from typing import TYPE_CHECKING

from showonce.runner.orders import Order, Outcome
from showonce.runner.spread.line import Line, LineCut
from showonce.runner.spread.office import Office

if TYPE_CHECKING:
    from showonce.runner.run import Run

LENGTH_BYTES = 8
_LONGEST_EXIT_S = 5


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(LENGTH_BYTES) + message


class Process:
    def __init__(self, child: asyncio.subprocess.Process, office: Office) -> None:
        self.is_ready = False
        self.line = Line(self._send, office)
        self._child = child
        self._listening = asyncio.create_task(self._listen())
        office.connect(self.line)

    async def _send(self, message: bytes) -> None:
        assert self._child.stdin is not None
        self._child.stdin.write(framed(message))
        await self._child.stdin.drain()

    async def _listen(self) -> None:
        pipe = self._child.stdout
        assert pipe is not None
        with suppress(asyncio.IncompleteReadError):
            while True:
                self.line.receive(
                    await pipe.readexactly(int.from_bytes(await pipe.readexactly(LENGTH_BYTES)))
                )
        self.line.cut()

    async def do(self, order: Order) -> Outcome:
        try:
            outcome: Outcome = await self.line.call("do", order)
        except LineCut:
            # The ledger knows how far the row had got, and tells whoever is offered it next.
            return Outcome(order.index)
        return outcome

    async def end(self) -> None:
        assert self._child.stdin is not None
        self._child.stdin.close()
        try:
            await asyncio.wait_for(self._child.wait(), _LONGEST_EXIT_S)
        except TimeoutError:
            self._child.kill()
            await self._child.wait()
        self._listening.cancel()


class Processes:
    """One that dies is not replaced: the others take its share."""

    def __init__(self, run: "Run") -> None:
        self.has_lost_one = False
        self._run = run
        self._office = Office(run, is_local=True)
        self._all: list[Process] = []

    @property
    def living(self) -> list[Process]:
        return [process for process in self._all if process.is_ready and not process.line.is_cut]

    async def start(self, count: int) -> None:
        await asyncio.gather(*(self._start_one() for _ in range(count)))

    async def _start_one(self) -> None:
        try:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "showonce.runner.spread.child"),
                stdin=PIPE,
                stdout=PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                # Ctrl-C is for the run to hear, which lets the rows in flight finish.
                start_new_session=True,
            )
            self._all.append(process := Process(child, self._office))
            trouble = await process.line.call("ready")
            process.is_ready = not trouble
        except (OSError, LineCut) as error:
            trouble = str(error)
        if trouble and not self._run.is_over():
            self._run.observer.told(
                f"A further process could not begin, so the run goes on without it. {trouble}"
            )

    async def close(self) -> None:
        self.has_lost_one = self._run.observer.stopping or any(one.line.is_cut for one in self._all)
        await self._office.dismiss()
        await asyncio.gather(*(process.end() for process in self._all))
