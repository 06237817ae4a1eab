"""Ledgers that users already have must stay readable. Add a dump for each format; never edit one."""

import sqlite3
from contextlib import closing

import pytest

from showonce.errors import BadInput
from showonce.runner.batches import plan
from showonce.runner.ledger import Ledger

FORMAT_1 = """
CREATE TABLE ledger (
    format INTEGER NOT NULL, uid TEXT NOT NULL, clock INTEGER NOT NULL, last_id INTEGER NOT NULL,
    moved_to TEXT);
CREATE TABLE plans (sheet TEXT NOT NULL, tick INTEGER NOT NULL, ids TEXT NOT NULL);
CREATE TABLE batches (
    id INTEGER NOT NULL, repeatable BOOLEAN NOT NULL, checked INTEGER NOT NULL, run TEXT,
    redone BOOLEAN DEFAULT 0 NOT NULL, PRIMARY KEY (id));
CREATE TABLE layouts (id INTEGER NOT NULL, names TEXT NOT NULL, used TEXT NOT NULL, PRIMARY KEY (id));
CREATE TABLE entries (
    id INTEGER NOT NULL, batch INTEGER, layout INTEGER, parent INTEGER, item TEXT, line INTEGER NOT NULL,
    cells TEXT NOT NULL, canonical TEXT, listed BOOLEAN NOT NULL, state TEXT NOT NULL,
    held BOOLEAN DEFAULT 0 NOT NULL, attempt INTEGER DEFAULT 0 NOT NULL, commits INTEGER DEFAULT 0 NOT NULL,
    run TEXT, sent_at INTEGER, finished_at INTEGER DEFAULT 0 NOT NULL, resume TEXT,
    note TEXT DEFAULT '' NOT NULL, picked TEXT, screenshot TEXT, corrections TEXT, origin TEXT,
    updated DOUBLE NOT NULL, PRIMARY KEY (id));
CREATE UNIQUE INDEX items ON entries (parent, item) WHERE parent IS NOT NULL;
CREATE INDEX in_flight ON entries (run) WHERE state IN ('running', 'committing');
INSERT INTO ledger VALUES (1, '5f0c', 2, 7, NULL);
INSERT INTO batches VALUES (1, 0, 2, 'a1', 0);
INSERT INTO layouts VALUES (2, '["Name", "Born"]', '["Name", "Born"]');
INSERT INTO entries VALUES
    (3, 1, 2, NULL, NULL, 2, '["Ann", "4/3/1990"]', '{"1": "1990-03-04"}', 1, 'done', 0, 1, 1, 'a1', 2, 2,
     NULL, '', '{"Number": "17"}', NULL, NULL, NULL, 1700000000.0),
    (4, 1, 2, NULL, NULL, 3, '["Bob", ""]', '{}', 1, 'committing', 0, 1, 0, 'a1', 2, 0,
     NULL, '', NULL, NULL, NULL, NULL, 1700000001.0),
    (5, 1, 2, NULL, NULL, 4, '["Cat", ""]', '{}', 1, 'failed', 0, 2, 1, 'a1', 2, 2,
     '{"step": 3}', 'Too long', NULL, '4.png', '{"Name": "Kat"}', NULL, 1700000002.0),
    (6, 1, 2, NULL, NULL, 5, '["Dan", ""]', '{}', 1, 'parked', 1, 0, 0, NULL, NULL, 0,
     NULL, 'Held', NULL, NULL, NULL, NULL, 1700000003.0),
    (7, NULL, NULL, 5, '"INV-1"', 4, '{"Invoice": "INV-1"}', NULL, 1, 'done', 0, 1, 1, 'a1', 2, 2,
     NULL, '', NULL, NULL, NULL, NULL, 1700000004.0);
"""


def connect(folder):
    return closing(sqlite3.connect(folder / "ledger.sqlite"))


def schema(folder):
    with connect(folder) as connection:
        return {"".join(sql.split()) for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}


def test_a_ledger_of_format_1_carries_on(tmp_path, wish):
    with connect(tmp_path) as connection:
        connection.executescript(FORMAT_1)
    rows = [["Eve", ""], ["Dan", ""], ["Cat", ""], ["Bob", ""], ["Ann", "1990-03-04"]]
    with Ledger.open(tmp_path, wish) as ledger:
        planned = plan(ledger, ["Name", "Born"], rows, range(2, 7), used=["Name", "Born"])
        assert (planned.ids[1:], planned.todo, planned.continued) == ([6, 5, 4, 3], [0, 2], True)
        assert [entry.state for entry in ledger.unsettled()] == ["uncertain", "failed", "parked"]
        assert ledger.entry(3).values == {"Number": "17"}
        cat = ledger.claim(5)
        assert (cat.attempt, cat.commits, cat.resume, cat.corrections) == (3, 1, {"step": 3}, {"Name": "Kat"})
        assert ledger.item(cat, "INV-1", {}) == 7


def test_a_new_ledger_has_the_tables_of_its_format(tmp_path):
    with connect(tmp_path) as connection:
        connection.executescript(FORMAT_1)
    Ledger.open(tmp_path / "new").close()
    assert schema(tmp_path / "new") == schema(tmp_path)


def test_a_newer_format_is_refused(tmp_path):
    with connect(tmp_path) as connection:
        connection.executescript("CREATE TABLE ledger (format INTEGER); INSERT INTO ledger VALUES (2);")
    before = schema(tmp_path)
    with pytest.raises(BadInput, match=r"format 2.*Upgrade showonce"):
        Ledger.open(tmp_path)
    assert schema(tmp_path) == before
