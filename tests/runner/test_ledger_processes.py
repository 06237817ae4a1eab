"""The ledger under real processes that race, are killed, or run out of disk."""

import subprocess
import sys
import time
from contextlib import ExitStack
from textwrap import dedent

import pytest
from sqlalchemy import select

from showonce.runner import liveness
from showonce.runner.batches import plan
from showonce.runner.ledger import Ledger
from showonce.runner.store.postgres import CONNECTED
from showonce.runner.store.tables import runs

ROWS = [[f"Person {n}"] for n in range(200)]

PRELUDE = f"""
import sys
from pathlib import Path
from showonce.runner.batches import plan
from showonce.runner.ledger import Ledger, LedgerError

folder = Path(sys.argv[1])

def register(ledger, **options):
    return plan(ledger, ["Name"], {ROWS}, range(200), used=["Name"], **options).ids

def wait(*words):
    print(*words, flush=True)
    sys.stdin.readline()
"""


def register(ledger):
    return plan(ledger, ["Name"], ROWS, range(200), used=["Name"]).ids


@pytest.fixture
def start(tmp_path, wish):
    Ledger.open(tmp_path, wish).close()
    with ExitStack() as stack:

        def start(code):
            command = [sys.executable, "-c", PRELUDE + dedent(code), tmp_path]
            child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            stack.enter_context(child)
            stack.callback(child.kill)
            return child

        yield start


def step(children):
    """Read what each child says before it waits, then let them all go on at once."""
    said = [child.stdout.readline().split() for child in children]
    for child in children:
        print(file=child.stdin, flush=True)
    return said


@pytest.mark.parametrize("noticed_by", ["open", "recover", "claim"])
def test_a_killed_runs_rows_are_recovered_at_once(start, tmp_path, noticed_by, monkeypatch):
    child = start("""
        ledger = Ledger.open(folder)
        running, committing, partly, done = map(ledger.claim, register(ledger)[:4])
        for entry in committing, partly, done:
            ledger.committing(entry)
        ledger.committed(partly, {"step": 3})
        ledger.finish(done, "done")
        wait("ready")
    """)
    assert child.stdout.readline() == "ready\n"
    with Ledger.open(tmp_path) as ledger:
        ids = register(ledger)[:4]
        assert [entry.state for entry in ledger.entries(ids)] == ["running", "committing", "running", "done"]
        child.kill()
        child.wait()
        # The server notices a closed connection a moment after the process has gone.
        connected = select(runs.c.run).where(runs.c.lock.in_(CONNECTED))
        while ledger.is_shared and len(ledger.database.execute(connected)) > 1:
            time.sleep(0.01)
        monkeypatch.setattr(liveness, "GRACE_S", 0.2)
        if noticed_by != "open" and ledger.is_shared:
            ledger.liveness.alive(wait=True)
        if noticed_by == "open":
            Ledger.open(tmp_path).close()
        elif noticed_by == "recover":
            ledger.recover()
        else:
            ledger.finish(ledger.claim(ids[0]), "pending")
        found = list(ledger.entries(ids))
        assert [entry.state for entry in found] == ["pending", "uncertain", "pending", "done"]
        assert (found[2].commits, found[2].resume) == (1, {"step": 3})
        assert ledger.unsettled() == found[1:3]
    assert list(tmp_path.glob("runs/*")) == []


@pytest.mark.parametrize("options", ["", "mode='again'", "repeatable=True"])
def test_two_runs_of_one_sheet_share_a_batch_and_never_a_row(start, options):
    code = f"""
        wait()
        with Ledger.open(folder) as ledger:
            ids = register(ledger, {options})
            wait(*ids)
            for id in ids:
                if entry := ledger.claim(id):
                    ledger.committing(entry)
                    print(id)
                    ledger.finish(entry, "done")
    """
    children = [start(code), start(code)]
    step(children)
    ours, theirs = step(children)
    assert ours == theirs
    sent = [id for child in children for id in child.stdout.read().split()]
    assert [child.wait() for child in children] == [0, 0]
    assert len(ours) == len(ROWS)
    assert sorted(sent) == sorted(ours)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("wish", ["sqlite"], indirect=True)
@pytest.mark.parametrize("pages", [12, 14, 16])
def test_a_full_disk_stops_the_run_and_loses_no_sent_row(start, tmp_path, pages):
    # Each write takes two pages, so the three limits fail a claim, an intent to commit and a finish.
    child = start(f"""
        import resource
        with Ledger.open(folder) as ledger:
            ids = register(ledger)
            limit = (folder / "ledger.sqlite-wal").stat().st_size + {pages} * 4120
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
            try:
                for id in ids:
                    entry = ledger.claim(id)
                    ledger.committing(entry)
                    print(id)
                    ledger.finish(entry, "done")
            except LedgerError as error:
                print(error)
    """)
    *sent, message = child.stdout.read().splitlines()
    assert child.wait() == 0
    assert "disk is full" in message
    with Ledger.open(tmp_path) as ledger:
        states = {str(entry.id): entry.state for entry in ledger.entries(register(ledger))}
    assert [id for id, state in states.items() if state != "pending"] == sent != []
    assert {states[id] for id in sent[:-1]} <= {"done"}
