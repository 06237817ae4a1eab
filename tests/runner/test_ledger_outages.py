"""A ledger in PostgreSQL, when the server, the network or another machine fails."""

import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, text

from showonce.runner import liveness
from showonce.runner.batches import plan
from showonce.runner.ledger import Ledger, LedgerError, LostRow
from showonce.runner.store import database
from showonce.runner.store.sharing import Request
from showonce.runner.store.tables import entries
from tests.support.ledgers import in_commit, register, states
from tests.support.postgres import PASSWORD
from tests.support.relay import Relay

pytestmark = pytest.mark.parametrize("wish", ["postgresql"], indirect=True)


def until(condition):
    while not condition():
        time.sleep(0.02)


@pytest.fixture
def relayed(postgres, wish, monkeypatch):
    """A ledger behind a relay, through which nothing passes but what the test does."""
    monkeypatch.setattr(liveness, "BEAT_S", 1000)
    with Relay(postgres.port) as relay:
        url = wish.url.replace(f":{postgres.port}/", f":{relay.port}/")
        with Ledger.open(None, Request(url)) as ledger:
            yield ledger, relay


def life_of_a_row(ledger, name):
    [id] = plan(ledger, ["Name"], [[name]], [2], used=["Name"], mode="again").ids
    entry = in_commit(ledger, id)
    ledger.committed(entry, {"next": 2})
    ledger.item(entry, "key", {})
    ledger.committing(entry)
    ledger.finish(entry, "uncertain")
    ledger.settle(entry, "again", commit_finished=True)
    return entry


@pytest.mark.parametrize("part", ["request", "reply"])
def test_whichever_message_is_lost_every_write_is_made_once(relayed, part):
    ledger, relay = relayed
    before = relay.requests
    life_of_a_row(ledger, "first")
    messages = relay.requests - before
    for at in range(messages):
        relay.lose(part, after=at)
        entry = life_of_a_row(ledger, f"row {at}")
        assert (entry.state, entry.attempt, entry.commits) == ("pending", 1, 2)
        assert ledger.entry(entry.id) == entry
    assert ledger.database.reconnected_at
    assert ledger.database.execute(select(func.count()).select_from(entries)) == [(2 * (messages + 1),)]


def test_a_write_that_was_held_up_cannot_arrive_later(relayed):
    ledger, relay = relayed
    entry = in_commit(ledger, register(ledger)[0])
    relay.lose("request")
    ledger.refused(entry)
    ledger.committing(entry)
    # Were this refusal to count for the second commit, a crash would let the row be sent again.
    [(server, _)] = relay.delayed
    relay.deliver()
    assert ledger.entry(entry.id).state == "committing"
    sessions = "SELECT count(*) FROM pg_stat_activity WHERE client_port = {}"
    assert ledger.database.execute(text(sessions.format(server.getsockname()[1]))) == [(0,)]


def test_committing_survives_a_crash_of_a_server_that_is_set_not_to_wait_for_its_disk(postgres, ledger):
    assert postgres.execute("SHOW synchronous_commit") == [("off",)]
    assert ledger.database.execute(text("SHOW synchronous_commit")) == [("on",)]
    ids = register(ledger)
    running, sending = ledger.claim(ids[0]), in_commit(ledger, ids[1])
    postgres.restart(crash=True)
    with Ledger.join(ledger.address) as other:
        other.recover()
        assert states(other, ids) == ["running", "committing", "pending"]
    ledger.committing(running)
    for entry in (running, sending):
        ledger.finish(entry, "done")


def test_a_restart_under_working_runs_loses_no_row_and_sends_none_twice(postgres, ledger):
    ids, sent, halfway = register(ledger, 150), [], threading.Event()

    def work(_):
        with Ledger.join(ledger.address) as worker:
            for id in ids:
                if entry := worker.claim(id):
                    worker.committing(entry)
                    sent.append(id)
                    if len(sent) > 30:
                        halfway.set()
                    worker.recover()
                    worker.finish(entry, "done")

    with ThreadPoolExecutor(3) as pool:
        results = pool.map(work, range(3))
        halfway.wait()
        postgres.restart(crash=True)
        list(results)
    assert sorted(sent) == ids
    assert set(states(ledger, ids)) == {"done"}


def test_a_server_that_stays_away_stops_the_sending(postgres, ledger, monkeypatch):
    monkeypatch.setattr(database, "RECONNECT_S", 0.3)
    entry = ledger.claim(register(ledger)[0])
    postgres.stop()
    try:
        with pytest.raises(LedgerError, match=r"cannot be reached.*run again") as raised:
            ledger.committing(entry)
    finally:
        postgres.start()
    assert PASSWORD not in str(raised.value)
    assert ledger.entry(entry.id).state == "running"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_run_that_hangs_loses_its_rows_but_may_report_the_one_it_was_sending(ledger, folder, monkeypatch):
    code = """if True:
        import sys, pathlib
        from showonce.runner.ledger import Ledger, LostRow
        with Ledger.open(pathlib.Path(sys.argv[1])) as ledger:
            filling, sending = (ledger.claim(int(id)) for id in sys.argv[2:4])
            ledger.committing(sending)
            input("ready\\n")
            ledger.finish(sending, "done")
            try:
                ledger.committing(filling)
            except LostRow:
                print("lost")
    """
    ids = register(ledger, 2)
    command = [sys.executable, "-c", code, folder, *map(str, ids)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            child.send_signal(signal.SIGSTOP)
            monkeypatch.setattr(liveness, "GRACE_S", 0)
            assert ledger.claim(ids[0]) is None
            monkeypatch.setattr(liveness, "LEASE_S", 0.2)
            until(lambda: ledger.claim(ids[0]))
            assert states(ledger, ids) == ["running", "uncertain"]
        finally:
            child.send_signal(signal.SIGCONT)
        assert child.communicate("\n")[0] == "lost\n"
    assert states(ledger, ids) == ["running", "done"]


def test_a_run_that_comes_back_does_not_overrule_a_review(ledger):
    entry = in_commit(ledger, register(ledger)[0])
    with Ledger.join(ledger.address) as other:
        other._release([ledger.liveness.run])
        other.settle(other.unsettled()[0], "done")
    with pytest.raises(LostRow):
        ledger.finish(entry, "failed")
    assert ledger.entry(entry.id).state == "done"


def test_no_row_is_claimed_while_a_sheet_is_being_planned(ledger, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_S", 0.05)
    ids = register(ledger)
    with Ledger.join(ledger.address) as other:
        with ledger.database.transaction(), pytest.raises(LedgerError, match="locked by another program"):
            other.claim(ids[0])
        assert other.claim(ids[0])
