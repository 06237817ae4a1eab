"""Whatever dies, no row is sent twice and none is lost."""

import asyncio
import os
import resource
import signal
import threading
from dataclasses import replace

import pytest

import showonce
from benchmarks import kills
from tests.apps.desk import Desk, add_order, order_rows
from tests.apps.support.web import Reply
from tests.runs.support import TIMEOUT_S, children, descendants, each_once, output_of, processes, until
from tests.support.jobs import notes, read_csv, statuses, taught

pytestmark = pytest.mark.slow


def drop_at(desk, count):
    """Store that order, and hang up without a reply."""

    def on_order(order):
        if len(desk.orders) == count:
            threading.Event().wait(0.05)
            raise ConnectionResetError

    desk.on_order = on_order


async def test_a_kill_during_the_submit_leaves_that_row_uncertain_and_no_browser(desk, teach):
    rows = order_rows(5)
    job, release = await teach(desk, rows), desk.hold_at(3)
    process = await job.start()
    await until(lambda: len(desk.orders) == 3)
    family = descendants(process.pid)
    process.kill()
    await output_of(process)
    await until(lambda: not processes().keys() & set(family))
    release.set()

    finished = await job.command()

    assert (finished.status, job.written()) == (1, ["done", "done", "uncertain", "done", "done"])
    assert desk.orders == rows and "showonce review" in finished.output


@pytest.mark.parametrize("victim", ["browser", "driver"])
async def test_a_dead_browser_or_driver_is_replaced(desk, teach, victim):
    rows = order_rows(5)
    job, release = await teach(desk, rows), desk.hold_at(3)
    process = await job.start()
    await until(lambda: len(desk.orders) == 3)
    [driver] = children(process.pid)
    if victim == "browser":
        os.killpg(*children(driver), signal.SIGKILL)
    else:
        os.kill(driver, signal.SIGKILL)
    release.set()

    output = await output_of(process)

    assert job.written() == ["done", "done", "uncertain", "done", "done"], output
    assert desk.orders == rows


@pytest.mark.parametrize("own_browser", [True, False])
async def test_the_browser_does_not_send_again_when_the_connection_drops(desk, teach, own_browser):
    rows = order_rows(4)
    job = await teach(desk, rows)
    drop_at(desk, 3)

    result = await (showonce.run(job.path, rows, timeout_s=TIMEOUT_S) if own_browser else job.run())

    assert statuses(result) == ["done", "done", "uncertain", "done"], notes(result)
    assert desk.orders == rows


async def test_a_second_sending_is_noticed_where_it_cannot_be_prevented(serve, teach):
    class KeepsConnections(Desk):
        """As every server does over HTTP/2."""

        def answer(self, request):
            reply = super().answer(request)
            return replace(reply, headers=reply.headers | {"Connection": "keep-alive"})

    desk, rows = serve(KeepsConnections()), order_rows(3)
    desk.extra = '<link rel="icon" href="data:,">'
    job = await teach(desk, rows)
    drop_at(desk, 3)

    result = await showonce.run(job.path, rows, timeout_s=TIMEOUT_S)

    assert desk.orders == [*rows, rows[2]]
    assert statuses(result) == ["done", "done", "uncertain"] and "twice" in notes(result)[2]


async def test_a_site_that_goes_down_leaves_the_rest_pending(serve, teach):
    class Failing(Desk):
        most = 2

        def get_(self, request):
            down = len(self.orders) == self.most and not request.query
            return Reply("Bad gateway", 502) if down else super().get_(request)

    desk, rows = serve(Failing()), order_rows(4)
    job = await teach(desk, rows)

    result = await job.run()

    assert statuses(result) == ["done", "done", "pending", "pending"] and "site is up" in result.stopped
    desk.most = None
    assert (await job.run()).ok and desk.orders == rows


async def test_a_full_disk_stops_the_sending_and_spares_the_old_results(desk, teach):
    rows = order_rows(5)
    job, release = await teach(desk, rows), desk.hold_at(3)
    job.out.write_text("old\nresults\n")
    process = await job.start()
    await until(lambda: len(desk.orders) == 3)
    # From now on each write of the run to a file fails, as it does on a full disk.
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
    release.set()

    output = await output_of(process)

    assert (process.returncode, len(desk.orders)) == (1, 3), output
    assert read_csv(job.out) == [{"old": "results"}] and not list(job.out.parent.glob(".showonce-*"))
    assert statuses(await job.run()) == ["done", "done", "uncertain", "done", "done"]
    assert desk.orders == rows


async def test_two_runs_at_once_share_no_row_and_both_see_the_job_done(desk, teach):
    rows = order_rows(12)
    job, release = await teach(desk, rows), desk.hold_at(2)
    runs = [await job.start("--timeout", 60)]
    await until(lambda: len(desk.orders) == 2)
    runs.append(await job.start("--workers", 2))
    await until(lambda: len(desk.orders) == 12)
    release.set()

    outputs = [await output_of(run) for run in runs]

    assert [run.returncode for run in runs] == [0, 0], outputs
    assert each_once(desk.orders) == each_once(rows)


async def test_a_cancelled_run_of_an_unsaved_program_hands_its_rows_back(desk, page):
    rows = order_rows(3)
    program, release = await taught(desk.url, rows, add_order), desk.hold_at(2)
    task = asyncio.create_task(showonce.run(program, rows, page))
    await until(lambda: len(desk.orders) == 2)
    task.cancel()
    release.set()
    await asyncio.wait([task])

    result = await showonce.run(program, rows, page, timeout_s=TIMEOUT_S)

    assert statuses(result) == ["done", "uncertain", "done"] and desk.orders == rows


def test_kills_at_random_moments_send_no_row_twice_and_lose_none():
    for tally in kills.measure_both(kills=8, seed=1):
        assert tally.ok and tally.uncertain >= 2, tally
