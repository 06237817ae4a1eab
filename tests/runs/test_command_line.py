"""`showonce run` as a person at a terminal meets it."""

import os
import signal
import subprocess
import sys

import pytest

import showonce
from tests.apps.desk import PASSWORD, Desk, order_rows, running
from tests.runs.support import children, each_once, output_of, terminal, until
from tests.support.jobs import command, write_csv

pytestmark = pytest.mark.slow


def test_help_imports_nothing_heavy():
    listed = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "showonce", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in listed.stderr.splitlines()}
    assert "review" in listed.stdout
    assert not imported & {"playwright", "pydantic", "sqlalchemy", "rich", "babel", "asyncio"}


async def test_options_choose_the_rows_and_values_and_results_come_in_each_format(desk, teach, tmp_path):
    rows = order_rows(9)
    job = await teach(desk, rows[:1])
    write_csv(job.sheet, [{"Customer": f"Customer {letter}"} for letter in "abcdefgh"])

    first = await job.command("--set", "item=A=1", "--limit", 6, "--workers", 3)

    assert (first.status, job.written()) == (0, ["done"] * 6 + ["pending"] * 2), first.output
    for ending in ("xlsx", "json", "jsonl"):
        await job.run(values={"Item": "A=1"}, out=tmp_path / f"out.{ending}")
        written = showonce.read_rows(tmp_path / f"out.{ending}")
        assert [written.row(index)["showonce_status"] for index in range(8)] == ["done"] * 8
    assert each_once(desk.orders[1:]) == [(f"Customer {letter}", "A=1") for letter in "abcdefgh"]


async def test_a_dry_run_says_how_many_rows_it_tried(desk, teach):
    job = await teach(desk, order_rows(5))

    dry = await job.command("--dry-run", "--limit", 2)

    assert "Dry run of 2 rows: nothing was sent, and nothing went wrong." in dry.output
    assert len(desk.orders) == 1


async def test_bad_input_gets_one_message_and_nothing_is_sent_or_lost(teach, tmp_path, monkeypatch):
    def file(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    async def refused(words, *arguments):
        finished = await command(*arguments)
        assert finished.status == 2 and finished.output.count("Error:") == 1, finished.output
        assert words in finished.output and job.out.read_text() == "old"

    with running() as desk:
        job = await teach(desk, order_rows(3))
        job.out.write_text("old")
        newer = file("newer.yaml", job.path.read_bytes().replace(b"showonce: 1", b"showonce: 9"))
        await refused('If "Itme" is meant', *job.arguments("--rows", file("a.csv", b"Customer,Itme\nA,B\n")))
        await refused("b.xlsx", *job.arguments("--rows", file("b.xlsx", b"PK\x03\x04\x00 broken")))
        await refused("line 2", "run", file("broken.yaml", b"showonce: 1\nstpes: [{]"))
        await refused("Upgrade showonce", "run", newer)
        await refused("overwrite the input", *job.arguments("-o", job.sheet))
        await refused("--rows", "run", job.path)
        await refused("from 1 to", *job.arguments("--workers", 0))
        with monkeypatch.context() as patch:
            patch.setenv("SHOWONCE_BROWSER", str(tmp_path / "no-browser"))
            await refused("SHOWONCE_BROWSER", *job.arguments())
    await refused("Check that the site is up", *job.arguments("--workers", 2))
    file("job.showonce/ledger.sqlite", b"damaged" * 1000)
    await refused("ledger", *job.arguments())
    assert len(desk.orders) == 1


async def test_ctrl_c_lets_the_row_in_flight_finish_and_writes_the_results(desk, teach):
    rows = order_rows(5)
    job, release = await teach(desk, rows), desk.hold_at(3)
    async with terminal(*job.arguments("--timeout", 60)) as screen:
        await until(lambda: len(desk.orders) == 3)
        await screen.shows("1/4 rows")
        screen.type("\x03")
        await screen.shows("stopping")
        release.set()

        assert await screen.status() == 1
        assert "5 rows: 2 done, 1 done earlier, 2 not sent" in screen.text
    assert job.written() == ["done"] * 3 + ["pending"] * 2 and desk.orders == rows[:3]


async def test_a_second_ctrl_c_stops_at_once(desk, teach):
    job, release = await teach(desk, order_rows(3)), desk.hold_at(2)
    async with terminal(*job.arguments("--timeout", 600)) as screen:
        await until(lambda: len(desk.orders) == 2)
        screen.type("\x03")
        await screen.shows("stopping")
        screen.type("\x03")

        assert await screen.status() == 1
    release.set()
    assert job.written() == ["done", "uncertain", "pending"]


@pytest.mark.parametrize("depth", [1, 2], ids=["the driver", "the browser"])
async def test_ctrl_c_while_this_starts_stops_cleanly(desk, teach, depth):
    def has_started(pid, depth):
        return depth == 0 or any(has_started(child, depth - 1) for child in children(pid))

    job = await teach(desk, order_rows(200))
    process = await job.start()
    await until(lambda: has_started(process.pid, depth))
    os.killpg(process.pid, signal.SIGINT)

    output = await output_of(process)

    assert process.returncode == 1 and "Stopped." in output and "Error" not in output, output
    assert showonce.unsettled(job.path) == []


async def test_a_secret_is_asked_for_unseen_and_ctrl_c_leaves_the_prompt(serve, teach, monkeypatch):
    desk, rows = serve(Desk()), order_rows(2)
    desk.locked = True
    job = await teach(desk, rows)
    monkeypatch.delenv("SHOWONCE_SECRET_PASSWORD")
    for keys, status, sent in [("\x03", 1, 1), (f"{PASSWORD}\n", 0, 2)]:
        async with terminal(*job.arguments()) as screen:
            await screen.shows('Secret "password"')
            screen.type(keys)

            assert (await screen.status(), len(desk.orders)) == (status, sent), screen.text
            assert PASSWORD not in screen.text
