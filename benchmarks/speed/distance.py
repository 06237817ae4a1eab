"""A local site as if it were far away: each request takes a round trip's time to reach it."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


async def _relay(reader, writer, delay_s):
    with suppress(ConnectionError):
        while data := await reader.read(2**16):
            await asyncio.sleep(delay_s)
            writer.write(data)
    writer.close()


@contextmanager
def far_away(url, round_trip_ms):
    """The address that leads to `url` with that delay."""
    near = urlsplit(url)

    async def connected(reader, writer):
        from_site, to_site = await asyncio.open_connection(near.hostname, near.port)
        await asyncio.gather(_relay(reader, to_site, round_trip_ms / 1000), _relay(from_site, writer, 0))

    # A loop of its own, as Selenium's calls hold up the benchmark's.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(
        asyncio.start_server(connected, near.hostname, 0), loop
    ).result()
    try:
        yield near._replace(netloc=f"{near.hostname}:{server.sockets[0].getsockname()[1]}").geturl()
    finally:
        loop.call_soon_threadsafe(server.close)
