"""Runs on a real Dask cluster with a real PostgreSQL."""

import asyncio
import os
import shutil
import signal
import socket
import time
from pathlib import Path

import pytest

import showonce
from benchmarks import cluster as benchmark
from showonce.browser.logins import keep_login
from showonce.errors import BadInput
from showonce.runner.pacing import Throttle
from showonce.runner.settings import Observer
from showonce.runner.spread import carrying, roster
from tests.apps.desk import PASSWORD, Desk, order_rows, sign_in
from tests.apps.desk.sessions import Flashing, Pausing
from tests.apps.support.web import Reply
from tests.runs.support import descendants, each_once, output_of, until
from tests.support.cluster import Cluster
from tests.support.jobs import notes, statuses, taught
from tests.support.postgres import PASSWORD as LEDGER_PASSWORD
from tests.support.sites import field, form, site

pytestmark = pytest.mark.slow

PROGRAM = "showonce: 1\nstart: http://shop.invalid/\nsteps:\n  - {fill: Item, with: '{Item}'}\n"
SAVE = "  - {click: Save, commits: true}\n"


class Locked(Desk):
    locked = True


class Listening(Observer):
    def __init__(self):
        self.lines = []

    def told(self, line):
        self.lines.append(line)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """One worker is under a nanny, and so a daemon process, with two threads. One has another version."""
    older = tmp_path_factory.mktemp("older") / "showonce-0.0.1.dist-info"
    older.mkdir()
    (older / "METADATA").write_text("Name: showonce\nVersion: 0.0.1\n")
    with Cluster() as cluster:
        cluster.add_worker(threads=2, nanny=True, SHOWONCE_SECRET_PASSWORD=PASSWORD)
        cluster.add_worker(SHOWONCE_SECRET_PASSWORD=PASSWORD)
        cluster.add_worker(PYTHONPATH=str(older.parent))
        cluster.wait_for_workers()
        yield cluster


@pytest.fixture
def spread(cluster, postgres):
    return {"cluster": cluster.address, "ledger": postgres.new_database()}


def browsers(cluster):
    commands = [Path(f"/proc/{pid}/cmdline") for worker in cluster.workers for pid in descendants(worker.pid)]
    try:
        return [path for path in commands if b"playwright" in path.read_bytes()]
    except OSError:
        return commands


async def test_workers_sign_in_with_their_own_secret_once_and_each_row_is_sent_once(
    serve, teach, cluster, spread, monkeypatch
):
    desk, rows, observer = serve(Locked()), order_rows(24), Listening()
    job = await teach(desk, rows)
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", "the client's would be refused")
    desk.on_order = lambda order: time.sleep(0.1)

    rehearsed = await showonce.run(job.path, rows, dry_run=True, limit=2, workers=1, **spread)
    assert rehearsed.ok and len(desk.orders) == 1 and "Dry run" in notes(rehearsed)[1]
    desk.attempts = 0
    result = await showonce.run(job.path, rows, observer=observer, **spread)

    assert result.ok and result.counts == {"earlier": 1, "done": 23}, notes(result)
    assert each_once(desk.orders) == each_once(rows)
    assert [record["Item"] for record in result.records] == [row["Item"] for row in rows]
    assert 2 <= desk.attempts <= 3
    assert ["left out. It has showonce 0.0.1" in line for line in observer.lines] == [True]
    assert browsers(cluster) == []
    assert [word for word in (PASSWORD, LEDGER_PASSWORD, "Traceback") if word in cluster.logs()] == []


async def test_the_limit_the_rate_and_a_pause_hold_for_the_whole_cluster(serve, teach, spread, monkeypatch):
    async def turn(pace):
        await usual(pace)
        turns.append(len(desk.orders))

    desk, rows, turns, usual = serve(Pausing()), order_rows(20), [], Throttle.turn
    job = await teach(desk, rows)

    assert (await showonce.run(job.path, rows, limit=12, **spread)).ok
    assert each_once(desk.orders) == each_once(rows[:13]) and desk.asked_at and not desk.impatient

    monkeypatch.setattr(Throttle, "turn", turn)
    assert (await showonce.run(job.path, rows, limit=2, rate=6000, workers=1, **spread)).ok
    # The one pace, which is the client's, was asked before the first load and before each commit.
    assert turns.count(13) >= 2 and 14 in turns


async def test_uploads_reach_the_worker_and_all_that_rows_leave_reaches_the_client(tmp_path, cluster, spread):
    large = bytes(range(256)) * (carrying.PIECE_BYTES // 256 + 1)
    contents = {"a.txt": b"first", "b.txt": large, "c.txt": b"refused", "d.txt": b""}
    rows = [{"Name": name[0] * 3, "File": str(tmp_path / name)} for name in [*contents, "none.txt"]]
    received = {}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)

    def save(request):
        name = request.body.partition(b"\r\n\r\n")[2][:3].decode()
        if b"refused" in request.body:
            return '<p role="alert">The file is not allowed.</p>' + front
        received[name] = request.body.split(b"\r\n\r\n", 2)[2].rpartition(b"\r\n--")[0]
        return f'<p role="status">The file was saved.</p><a href="/copy?name={name}">Get it</a>'

    def copy(request):
        headers = {"Content-Disposition": 'attachment; filename="copy.bin"'}
        return Reply(received[request.query["name"]], content_type="application/zip", headers=headers)

    async def teacher(page, row):
        await page.get_by_label("Name").fill(row["Name"])
        await page.get_by_label("File").set_input_files(row["File"])
        await page.get_by_role("button", name="Save").click()
        async with page.expect_download():
            await page.get_by_text("Get it").click()

    fields = field("Name") + field("File", "file")
    front = form(fields).replace("<form", '<form enctype="multipart/form-data"')
    with site(front, save=save, copy=copy) as shop:
        (await taught(shop.url, rows, teacher)).save(tmp_path / "job.yaml")
        result = await showonce.run(tmp_path / "job.yaml", rows, **spread)

    assert statuses(result) == ["done", "done", "failed", "done", "failed"], notes(result)
    assert received == {"aaa": b"first", "bbb": large, "ddd": b""}
    copies = [Path(result.records[at]["download"]) for at in (1, 3)]
    assert [(path.parent.name, path.read_bytes()) for path in copies] == [
        ("job-downloads", large),
        ("job-downloads", b""),
    ]
    picture = Path(notes(result)[2].partition("Screenshot: ")[2])
    assert picture.parent.parent == tmp_path / "job.showonce" and picture.read_bytes().startswith(b"\x89PNG")
    assert f"There is no file {tmp_path / 'none.txt'}" in notes(result)[4]
    # Unlike a glob, a walk passes over a folder that is removed under it.
    await until(
        lambda: (
            not any("/showonce-" in path[len(str(cluster.folder)) :] for path, *_ in os.walk(cluster.folder))
        )
    )


async def test_a_long_list_is_read_on_one_worker_and_reaches_the_client(tmp_path, spread):
    names = [f"Plant {number}" for number in range(450)]
    with site("<ul>" + "".join(f"<li><b>{name}</b></li>" for name in names) + "</ul>") as shop:
        async with showonce.teach(shop.url, headless=True) as demo:
            await demo.pick(demo.page.locator("b").first, "Name", every=True)
            (await demo.finish()).save(tmp_path / "list.yaml")
        whole = await showonce.run(tmp_path / "list.yaml", **spread)
        few = await showonce.run(tmp_path / "list.yaml", limit=7, **spread)

    assert whole.ok and [record["Name"] for record in whole.records] == names
    assert few.ok and few.records == whole.records[:7]


async def test_ctrl_c_and_a_killed_client_leave_nothing_running_or_in_doubt(desk, teach, cluster, spread):
    rows = order_rows(30)
    job = await teach(desk, rows)
    options = ("--cluster", spread["cluster"], "--ledger", spread["ledger"])
    for number in (signal.SIGINT, signal.SIGKILL):
        held = len(desk.orders) + 2
        release = desk.hold_at(held)
        hold, desk.on_order = desk.on_order, lambda order: (hold(order), time.sleep(0.3))[0]  # noqa: B023
        run = await job.start(*options)
        await until(lambda: len(desk.orders) >= held)  # noqa: B023
        run.send_signal(number)
        await asyncio.sleep(0.3)
        release.set()
        output = await output_of(run)
        await until(lambda: not browsers(cluster))
        assert ("Stopped" in output) == (number == signal.SIGINT)
        assert len(desk.orders) < len(rows) and showonce.unsettled(job.path, ledger=spread["ledger"]) == []

    desk.on_order = lambda order: None
    assert (await showonce.run(job.path, rows, **spread)).ok
    assert each_once(desk.orders) == each_once(rows)


async def test_a_cluster_without_a_worker_that_can_do_the_job_says_why(tmp_path, postgres, monkeypatch):
    first = "sign_in:\n  - {fill: Password, with: {secret: password}}\n"
    (tmp_path / "p.yaml").write_text(PROGRAM + SAVE + first)
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", PASSWORD)
    with Cluster() as cluster:
        options = {"cluster": cluster.address, "ledger": postgres.new_database(), "timeout_s": 60}
        with monkeypatch.context() as patch, pytest.raises(BadInput, match="has no workers"):
            patch.setattr(roster, "WAIT_FOR_A_WORKER_S", 0)
            await showonce.run(tmp_path / "p.yaml", [{"Item": "x"}], **options)

        cluster.add_worker()
        with pytest.raises(BadInput, match=r"No worker of the cluster .* Set SHOWONCE_SECRET_PASSWORD"):
            await showonce.run(tmp_path / "p.yaml", [{"Item": "x"}], **options)


async def test_copies_of_one_kept_sign_in_are_used_one_at_a_time_where_rows_could_mix(
    serve, teach, cluster, spread, page
):
    desk, rows, observer = serve(Flashing()), order_rows(7), Listening()
    job = await teach(desk, rows)
    job.path.write_text(f"{job.path.read_text()}login: {desk.url}\n")
    await page.goto(desk.url)
    await sign_in(page)
    await page.get_by_label("Customer").wait_for()
    kept = await keep_login(page.context, desk.url)
    for worker in cluster.workers:
        shutil.copytree(kept.parent, worker.folder / "home" / "logins")

    result = await showonce.run(job.path, rows, observer=observer, **spread)

    assert result.ok and each_once(desk.orders) == each_once(rows), notes(result)
    assert (desk.attempts, desk.most_at_once) == (2, 1) and "keeps its messages" in observer.lines[-1]


async def test_a_wrong_password_is_tried_once_on_a_cluster(serve, teach, spread):
    desk = serve(Locked())
    job = await teach(desk, order_rows(6))
    desk.password, desk.attempts = "changed-Since-1", 0

    with pytest.raises(BadInput, match="did not accept the sign-in") as refusal:
        await showonce.run(job.path, job.sheet, **spread)

    assert desk.attempts == 1 and PASSWORD not in str(refusal.value)


async def test_killed_workers_and_a_restarted_database_send_no_row_twice_and_lose_none(tmp_path, postgres):
    # Dask then gives a task up at the first death, so the run has to offer its row again.
    with Cluster(DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0") as cluster:
        tally = await benchmark.measure(tmp_path, cluster, postgres, rows=50, kills=2, seed=1)

    assert tally.ok and (tally.kills, tally.restarts) == (2, 1), tally
    assert "Traceback" not in tally.output


@pytest.mark.parametrize(
    ("more", "options", "reason"),
    [
        (SAVE, {}, "cannot use a SQLite ledger"),
        (SAVE, {"ledger": "sqlite:///ledger.db"}, "(?i)sqlite"),
        (SAVE, {"watch": True}, "--watch shows a browser on this machine"),
        (SAVE, {"page": object()}, "page that was given"),
        (SAVE, {"workers": 2, "processes": 2}, "Leave out --processes"),
        (SAVE, {"cluster": "somewhere"}, "takes the address of a Dask scheduler"),
        (f"after:\n{SAVE}", {}, "need one session"),
    ],
)
async def test_what_cannot_be_spread_is_refused_with_the_reason(tmp_path, more, options, reason):
    (tmp_path / "p.yaml").write_text(PROGRAM + more)
    with socket.socket() as unused, pytest.raises(BadInput, match=reason):
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        await showonce.run(tmp_path / "p.yaml", [{"Item": "x"}], **{"cluster": address, **options})


async def test_a_scheduler_that_does_not_answer_is_bad_input(tmp_path, postgres):
    (tmp_path / "p.yaml").write_text(PROGRAM + SAVE)
    with socket.socket() as unused, pytest.raises(BadInput, match="No Dask scheduler"):
        unused.bind(("127.0.0.1", 0))
        options = {"cluster": f"127.0.0.1:{unused.getsockname()[1]}", "ledger": postgres.new_database()}
        await showonce.run(tmp_path / "p.yaml", [{"Item": "x"}], timeout_s=0.3, **options)
