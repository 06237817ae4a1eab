"""Pages that save through a WebSocket, with no request to wait for."""

import asyncio
from contextlib import asynccontextmanager

from websockets.asyncio.server import serve

import showonce
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import field, site, table, types


@asynccontextmanager
async def desk(praise=""):
    """Keeps each name. It refuses "Taken" after a while, and hangs up on "Gone"."""
    stored = []

    async def talk(socket):
        async for name in socket:
            if name == "Gone":
                return
            await asyncio.sleep(0.6)
            if name != "Taken":
                stored.append(name)
            await socket.send("That name is not allowed" if name == "Taken" else praise)

    async with serve(talk, "127.0.0.1", 0) as server:
        page = f"""{field("Name")}<button id=go disabled>Save</button><p id=said role=status></p><script>
            const socket = new WebSocket("ws://127.0.0.1:{server.sockets[0].getsockname()[1]}");
            socket.onopen = () => go.disabled = false;
            socket.onmessage = ({{data}}) => said.textContent = data;
            go.onclick = () => socket.send(document.querySelector("input").value)</script>"""
        with site(page) as shop:
            yield shop.url, stored


async def teacher(page, row):
    await types(Name="{Name}")(page, row)
    await asyncio.sleep(0.8)


async def test_a_late_refusal_or_a_lost_socket_is_not_taken_for_a_silent_save():
    rows = table("Name", "Ada", "Taken", "Gone", "Bo")
    async with desk() as (url, stored):
        result = await showonce.run(await taught(url, rows, teacher), rows, timeout_s=4)

    assert statuses(result) == ["done", "failed", "uncertain", "done"], notes(result)
    assert stored == ["Ada", "Bo"]


async def test_a_message_that_comes_through_the_socket_is_the_sign():
    rows = table("Name", "Ada", "Taken", "Bo")
    async with desk("Saved") as (url, stored):
        result = await showonce.run(await taught(url, rows, teacher), rows, timeout_s=4)

    assert statuses(result) == ["done", "failed", "done"], notes(result)
    assert stored == ["Ada", "Bo"]
