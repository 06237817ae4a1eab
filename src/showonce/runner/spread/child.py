"""A further process of a run on this machine. It talks to its parent over its standard streams."""

import asyncio
import os
import signal
import sys

from showonce.runner.spread.outpost import Outpost
from showonce.runner.spread.processes import LENGTH_BYTES, framed


def _next_message() -> bytes:
    """Empty once the parent has gone."""
    length = int.from_bytes(sys.stdin.buffer.read(LENGTH_BYTES))
    message = sys.stdin.buffer.read(length)
    return message if len(message) == length else b""


async def main() -> None:
    # Whatever a library prints must not get into the messages.
    pipe = os.dup(1)
    os.dup2(2, 1)

    async def send(message: bytes) -> None:
        rest = memoryview(framed(message))
        while rest:
            rest = rest[os.write(pipe, rest) :]

    outpost = Outpost(send)
    while message := await asyncio.to_thread(_next_message):
        outpost.line.receive(message)
    await outpost.abandon()


if __name__ == "__main__":
    # Windows sends Ctrl-C to every process of a console.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    asyncio.run(main())
