"""Several workers on one machine: their sign-ins, their processes, and how they back off."""

import asyncio
import os
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest

import showonce
from showonce.errors import BadInput
from showonce.runner import machine
from showonce.runner.settings import Observer
from tests.apps import django_admin as office
from tests.apps.desk import Desk, order_rows
from tests.apps.desk.sessions import (
    Flashing,
    FlashingWithOneSession,
    OneTimeTokens,
    Pausing,
    Plain,
    PlainWithOneSession,
)
from tests.apps.support.web import Reply
from tests.runs.support import TIMEOUT_S, descendants, each_once, output_of, processes, until
from tests.support.jobs import notes, taught


async def run_all(serve, teach, site, count, **options):
    rows = order_rows(count)
    job = await teach(serve(site), rows)
    site.attempts, site.used = 0, set()
    result = await showonce.run(job.path, rows, timeout_s=TIMEOUT_S, **options)
    assert result.ok and each_once(site.orders) == each_once(rows), notes(result)
    assert [record["Item"] for record in result.records] == [row["Item"] for row in rows]
    return result


async def test_workers_share_one_sign_in_and_one_of_them_renews_it(serve, teach):
    class Expiring(PlainWithOneSession):
        def answer(self, request):
            # The page after a save still loads, or that row would be in doubt.
            if "saved" in request.query:
                return self.get_(request)
            if len(self.orders) >= 7 and self.attempts == 1:
                self.sessions.clear()
            return super().answer(request)

    await run_all(serve, teach, site := Expiring(), 16, workers=3)
    assert site.attempts == 2 and site.most_at_once > 1


@pytest.mark.parametrize("kind", [Flashing, OneTimeTokens])
async def test_workers_share_no_session_in_which_the_site_keeps_a_part_of_a_row(serve, teach, kind):
    await run_all(serve, teach, site := kind(), 9, workers=2)
    assert site.attempts == len(site.used) == 2


async def test_a_site_that_allows_one_session_and_no_sharing_gets_one_worker(serve, teach):
    observer, said = Observer(), []
    observer.told = said.append
    await run_all(serve, teach, site := FlashingWithOneSession(), 7, workers=3, observer=observer)
    assert site.most_at_once == 1 and said == [
        "One worker is used: the site ends a sign-in when another is made."
    ]


@pytest.mark.slow
async def test_workers_share_one_sign_in_to_django(django_admin, monkeypatch):
    async def teacher(page, row):
        await office.sign_in(page)
        await office.add_customer(page, row)

    django_admin.reset()
    rows = office.customer_rows(7)
    program = await taught(django_admin.url, rows, teacher)
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)

    result = await showonce.run(program, rows, workers=2)

    assert result.ok and each_once(django_admin.customers()) == each_once(rows), notes(result)
    assert django_admin.posts()["/admin/login/"] == 2


async def test_all_workers_keep_a_pause_that_one_is_asked_for(serve, teach):
    await run_all(serve, teach, site := Pausing(), 14, workers=3)
    assert site.asked_at and not site.impatient


async def test_a_pause_may_be_asked_of_any_request_and_without_a_body(serve, teach):
    class Refusing(Desk):
        """Refuses the first form, the page after the first save, and the second save."""

        def answer(self, request):
            kind = request.method, bool(request.query)
            if len(self.orders) > 1 or (self.orders and kind == ("GET", False)):
                self.seen[kind] += 1
                if self.is_limited and self.seen[kind] <= (4 if kind == ("GET", False) else 1):
                    return Reply(status=429, headers={"Retry-After": "0"})
            return super().answer(request)

    site, rows = serve(Refusing()), order_rows(4)
    site.seen, site.is_limited = Counter(), False
    job = await teach(site, rows)
    site.seen, site.is_limited = Counter(), True

    result = await job.run()

    assert result.ok and site.orders == rows, notes(result)


def further_processes(pid):
    return [one for one in descendants(pid) if b"spread.child" in _command(one)]


def _command(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return b""


@pytest.mark.slow
async def test_a_busy_core_gets_help_from_a_process_whose_death_loses_no_row(serve, teach, monkeypatch):
    monkeypatch.setattr(machine, "cores", lambda: 6)
    monkeypatch.setattr(machine, "_BUSY", 0)
    monkeypatch.setattr(machine, "_MEASURE_FOR_S", 0.05)
    monkeypatch.setattr(machine, "_WORTH_A_PROCESS_S", 0)
    site, rows, observer = serve(Plain()), order_rows(400), Observer()
    job = await teach(site, rows)
    run = asyncio.create_task(showonce.run(job.path, rows, workers=4, observer=observer))

    await until(lambda: any(descendants(pid) for pid in further_processes(os.getpid())))
    begun = len(site.orders)
    await until(lambda: len(site.orders) > begun + 12)
    [child] = further_processes(os.getpid())
    orphans, killed_at = set(descendants(child)), len(site.orders)
    os.kill(child, signal.SIGKILL)
    await until(lambda: len(site.orders) > killed_at + 6)
    observer.stopping = True
    result = await run

    stored = [order["Item"] for order in site.orders]
    states = {record["Item"]: record["showonce_status"] for record in result.records}
    assert len(set(stored)) == len(stored) and site.attempts == 2
    assert {states[item] for item in stored} <= {"done", "uncertain"} and result.counts["uncertain"] <= 2
    assert {item for item, state in states.items() if state == "done"} <= set(stored)
    await until(lambda: not orphans & processes().keys())


@pytest.mark.slow
async def test_processes_work_from_a_script_without_a_main_guard(serve, teach, tmp_path):
    site, rows = serve(Plain()), order_rows(10)
    job = await teach(site, rows)
    run = f"showonce.run({str(job.path)!r}, {str(job.sheet)!r}, workers=2, processes=2)"
    (tmp_path / "script.py").write_text(
        f"import asyncio, showonce\nprint(asyncio.run({run}).counts['done'])\n"
    )
    pipe = asyncio.subprocess.PIPE

    script = await asyncio.create_subprocess_exec(
        sys.executable, tmp_path / "script.py", stdout=pipe, stderr=asyncio.subprocess.STDOUT
    )

    assert await output_of(script) == "9\n"
    assert each_once(site.orders) == each_once(rows) and site.attempts == 2


async def test_more_processes_than_workers_are_refused(tmp_path):
    (tmp_path / "p.yaml").write_text("showonce: 1\nsteps:\n  - click: Save\n")
    with pytest.raises(BadInput, match="processes must be from 1 to that of the workers"):
        await showonce.run(tmp_path / "p.yaml", workers=2, processes=3)
