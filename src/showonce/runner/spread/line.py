"""Calls in both directions between two processes of a run, over anything that carries bytes in order."""

import asyncio
import inspect
import itertools
import pickle
from collections.abc import Awaitable, Callable
from typing import Any

from showonce.engine.stops import Halted, Stop
from showonce.errors import BadInput
from showonce.runner.notes import unforeseen


class LineCut(Halted):
    def __init__(self, message: str = "The worker lost touch with its run.") -> None:
        super().__init__(message)


class Line:
    """The other end may call each public method of `served`."""

    def __init__(self, send: Callable[[bytes], Awaitable[object]], served: object) -> None:
        self.is_cut = False
        self._served = served
        self._numbers = itertools.count(1)
        self._replies: dict[int, asyncio.Future[Any]] = {}
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._sending = asyncio.create_task(self._send_all(send))
        self._serving: set[asyncio.Task[None]] = set()

    async def _send_all(self, send: Callable[[bytes], Awaitable[object]]) -> None:
        try:
            while True:
                await send(await self._outbox.get())
        except Exception:
            # Whatever the carrier raises, nothing more can be said in order.
            self.cut()

    def _post(self, number: int, name: str | None, content: object) -> None:
        """A message without a name is a reply. One with the number 0 wants none."""
        if not self.is_cut:
            self._outbox.put_nowait(pickle.dumps((number, name, content)))

    def tell(self, name: str, *arguments: object) -> None:
        self._post(0, name, arguments)

    async def call(self, name: str, *arguments: object) -> Any:
        if self.is_cut:
            raise LineCut
        number = next(self._numbers)
        self._replies[number] = asyncio.get_running_loop().create_future()
        self._post(number, name, arguments)
        try:
            result, error = await self._replies[number]
        finally:
            del self._replies[number]
        if error:
            raise error
        return result

    def receive(self, message: bytes) -> None:
        number, name, content = pickle.loads(message)
        if name is not None:
            task = asyncio.create_task(self._serve(number, name, content))
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)
        elif number in self._replies and not self._replies[number].done():
            self._replies[number].set_result(content)

    async def _serve(self, number: int, name: str, arguments: tuple[object, ...]) -> None:
        reply: tuple[object, Exception | None]
        try:
            result = getattr(self._served, name)(*arguments)
            reply = await result if inspect.isawaitable(result) else result, None
        except (Stop, BadInput, OSError) as error:
            reply = None, error
        except Exception as error:
            reply = None, unforeseen(error)
        if number:
            self._post(number, None, reply)

    def cut(self) -> None:
        """Calls that wait, and later ones, raise `LineCut`."""
        self.is_cut = True
        self._sending.cancel()
        for reply in self._replies.values():
            if not reply.done():
                reply.set_result((None, LineCut()))
