"""What runs on a Dask worker: one task for each row, and an outpost that lasts from task to task.

A task holds a row's cells and the name of its run, and may be run any number of times, as Dask does when a
worker dies: the ledger lets the row be sent once. The outpost has a thread of its own, so that the ledger and
the browser never hold up the worker. It ends, with its browser, when the run's client has left the scheduler.
"""

import asyncio
import pickle
import tempfile
import threading
import uuid
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from distributed import Client, Scheduler, Worker, get_worker

from showonce.runner.orders import Order, Outcome
from showonce.runner.spread.mailbox import Mailbox
from showonce.runner.spread.outpost import Outpost

_LOOK_FOR_THE_CLIENT_S = 1.0

_Running = tuple[asyncio.AbstractEventLoop, Outpost]
# Dask calls a plain function, so this is the only place to keep them between tasks.
_outposts: dict[tuple[str, str], Future[_Running]] = {}
_finding = threading.Lock()


def _is_connected(client_id: str, dask_scheduler: Scheduler) -> bool:
    return client_id in dask_scheduler.clients


async def _wait_until_gone(client: Client, client_id: str) -> None:
    with suppress(OSError):
        while client.status == "running" and await client.run_on_scheduler(_is_connected, client_id):
            await asyncio.sleep(_LOOK_FOR_THE_CLIENT_S)


async def _serve(client_id: str, worker: Worker, started: Future[_Running]) -> None:
    address = worker.scheduler.address
    async with Client(address, asynchronous=True, set_as_default=False, security=worker.security) as client:
        office = await Mailbox.open(client, client_id)
        # A worker that is started again may have the same address.
        name = uuid.uuid4().hex
        inbox = await Mailbox.open(client, name)
        # Dask clears away the folder of a worker that was killed.
        with tempfile.TemporaryDirectory(prefix="showonce-", dir=worker.local_directory) as scratch:
            outpost = Outpost(lambda message: office.post((worker.address, name, message)), Path(scratch))

            async def listen() -> None:
                async for message in inbox.messages():
                    outpost.line.receive(message)

            listening = asyncio.create_task(listen())
            started.set_result((asyncio.get_running_loop(), outpost))
            try:
                await _wait_until_gone(client, client_id)
            finally:
                await outpost.abandon()
                listening.cancel()
        office.let_go()
        await inbox.close()


def _keep_outpost(key: tuple[str, str], worker: Worker, started: Future[_Running]) -> None:
    try:
        asyncio.run(_serve(key[0], worker, started))
    except Exception as error:
        if started.done():
            raise
        started.set_exception(error)
    finally:
        del _outposts[key]


def do_row(client_id: str, order: bytes) -> tuple[str, bytes]:
    """The row is in bytes, so that its cells are in no log of Dask's, and none is taken for a task's key."""
    worker, row = get_worker(), pickle.loads(order)
    assert isinstance(row, Order)
    with _finding:
        key = client_id, worker.address
        if (started := _outposts.get(key)) is None:
            started = _outposts[key] = Future()
            threading.Thread(target=_keep_outpost, args=(key, worker, started), daemon=True).start()
    loop, outpost = started.result()
    outcome = Outcome(row.index)
    if not outpost.line.is_cut:
        outcome = asyncio.run_coroutine_threadsafe(outpost.do(row), loop).result()
    return worker.address, pickle.dumps(outcome)
