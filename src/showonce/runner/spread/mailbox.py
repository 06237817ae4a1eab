"""Messages between a run and its outposts on a cluster, through Dask's own queues."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Self

from distributed import Client, Queue


class Mailbox:
    """One reads it, and anyone who knows its name may post to it."""

    def __init__(self, client: Client, queue: Queue) -> None:
        self._client = client
        self._queue = queue

    @classmethod
    async def open(cls, client: Client, name: str) -> Self:
        return cls(client, await Queue(name, client=client))

    async def post(self, message: object) -> None:
        await self._queue.put(message)

    async def messages(self) -> AsyncIterator[Any]:
        """Ends when the mailbox is closed, or the scheduler is lost."""
        with suppress(OSError):
            while (message := await self._queue.get()) is not None:
                yield message

    def let_go(self) -> None:
        """The scheduler forgets a queue that nobody holds. Making it and awaiting it each count as a hold."""
        self._queue.close()
        self._queue.close()

    async def close(self) -> None:
        """For the reader. The scheduler would wait for ever to answer one that had just hung up."""
        if self._client.status == "running":
            with suppress(OSError):
                await self.post(None)
        self.let_go()
