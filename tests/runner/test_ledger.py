import pickle
import random
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import event, text

from showonce.runner.batches import plan
from showonce.runner.ledger import Ledger, LedgerError, LostRow
from showonce.runner.store import database
from tests.support.ledgers import ended, in_commit, register, states

only_sqlite = pytest.mark.parametrize("wish", ["sqlite"], indirect=True)


@pytest.fixture
def ids(ledger):
    return register(ledger)


class TestOneRow:
    def test_a_finished_row_keeps_its_outcome(self, folder, ledger, ids):
        entry = in_commit(ledger, ids[1])
        ledger.finish(entry, "done", note="Saved \ud83d", values={"Number": [7]}, screenshot="3.png")
        with Ledger.open(folder) as later:
            assert later.entry(ids[1]) == entry
        assert (entry.state, entry.attempt, entry.commits, entry.line) == ("done", 1, 1, 3)
        assert entry.cells == {"Name": "Person 1", "Memo": "note"}
        assert (entry.note, entry.values, entry.screenshot) == ("Saved ?", {"Number": [7]}, "3.png")
        assert entry.updated.tzinfo == UTC

    @pytest.mark.parametrize(
        ("state", "again"),
        [("done", False), ("uncertain", False), ("failed", True), ("parked", True), ("pending", True)],
    )
    def test_only_unsent_rows_can_be_claimed_again(self, ledger, ids, state, again):
        ended(ledger, ids[0], state)
        assert bool(ledger.claim(ids[0])) == again

    def test_a_row_is_claimed_once(self, ledger, ids):
        assert ledger.claim(ids[0])
        assert ledger.claim(ids[0]) is None

    def test_a_partly_sent_row_remembers_where_to_resume(self, ledger, ids):
        entry = in_commit(ledger, ids[0])
        ledger.committed(entry, {"step": 4})
        ledger.committing(entry)
        ledger.refused(entry)
        ledger.finish(entry, "pending")
        assert ledger.unsettled() == [entry]
        entry = ledger.claim(ids[0])
        assert (entry.attempt, entry.commits, entry.resume) == (2, 1, {"step": 4})

    @pytest.mark.parametrize("state", ["pending", "parked"])
    def test_a_row_cannot_be_handed_back_during_a_commit(self, ledger, ids, state):
        entry = in_commit(ledger, ids[0])
        ledger.finish(entry, state)
        assert entry.state == "uncertain"
        assert "Check whether the site has it" in entry.note

    def test_an_earlier_attempt_may_not_commit(self, ledger, ids):
        ledger.claim(ids[0])
        stale = ledger.entry(ids[0])
        ledger.finish(ledger.entry(ids[0]), "pending")
        current = ledger.claim(ids[0])
        with pytest.raises(LostRow, match="Row 2"):
            ledger.committing(stale)
        ledger.committing(current)
        with pytest.raises(LostRow):
            ledger.committing(current)

    def test_entries_come_in_the_order_asked_for(self, ledger):
        ids = register(ledger, 2000)[::-1]
        assert [entry.id for entry in ledger.entries(iter(ids))] == ids
        done = ended(ledger, ids[7], "done", note="Fine")
        assert states(ledger, ids[::7])[:3] == ["pending", "done", "pending"]
        assert list(ledger.entries([ids[7]], cells=False)) == [replace(done, cells={})]

    def test_any_text_is_kept_exactly(self, ledger):
        odd = "a\0b \\x00 \\ \\N\t'; -- %s :name é 😀 \r\n"
        [id] = plan(ledger, [odd], [[f"{odd}\ud83d"]], [2], used=[odd]).ids
        entry = ended(ledger, id, "failed", note=odd, values={odd: odd}, screenshot=odd)
        ledger.settle(entry, "skip", corrections={odd: odd})
        entry = ledger.entry(id)
        assert (entry.cells, entry.note) == ({odd: f"{odd}\ud83d"}, f"Skipped in review. {odd}".strip())
        assert (entry.values, entry.corrections, entry.screenshot) == ({odd: odd}, {odd: odd}, odd)
        keys = [odd, *(random.Random(0).randbytes(5000).hex() + end for end in "ab")]
        items = [ledger.item(entry, key, {odd: odd}) for key in keys * 2]
        assert items[:3] == items[3:] == sorted(set(items))

    @only_sqlite
    def test_only_the_intent_to_commit_waits_for_the_disk(self, ledger, ids):
        statements = []
        ledger.database._connection.connection.set_trace_callback(statements.append)
        ledger.finish(in_commit(ledger, ids[0]), "done")
        kinds = [statement.split()[-1 if "PRAGMA" in statement else 0] for statement in statements]
        assert [kind for kind in kinds if kind != "SELECT"] == [
            "UPDATE",
            "FULL",
            "UPDATE",
            "NORMAL",
            "UPDATE",
        ]

    def test_a_row_can_be_handed_back_after_ctrl_c_inside_a_statement(self, ledger, ids):
        def interrupt(*arguments):
            raise KeyboardInterrupt

        entry = ledger.claim(ids[0])
        event.listen(ledger.database._engine, "do_execute", interrupt)
        with pytest.raises(KeyboardInterrupt):
            ledger.claim(ids[1])
        event.remove(ledger.database._engine, "do_execute", interrupt)
        ledger.finish(entry, "pending")
        assert ledger.entry(ids[0]).state == "pending"

    def test_threads_can_share_a_ledger(self, wish):
        with Ledger.open(None, wish) as ledger, ThreadPoolExecutor(4) as pool:
            ids = register(ledger, 50)
            assert sorted(entry.id for entry in pool.map(ledger.claim, ids * 2) if entry) == ids


class TestTwoRuns:
    def test_a_living_runs_rows_are_left_alone(self, folder, ledger, ids):
        ledger.claim(ids[0])
        in_commit(ledger, ids[1])
        with Ledger.open(folder) as other:
            assert [other.claim(id) for id in ids[:2]] == [None, None]
            assert other.unsettled() == []
            with pytest.raises(LostRow):
                other.committing(other.entry(ids[0]))
        assert [entry.state for entry in ledger.entries(ids)] == ["running", "committing", "pending"]

    def test_a_row_that_just_failed_in_another_run_is_not_tried_again(self, folder, ledger, ids):
        with Ledger.open(folder) as other:
            ended(ledger, ids[0], "failed")
            ended(ledger, ids[1], "pending")
            assert other.claim(ids[0]) is None
            assert other.claim(ids[1])
        with Ledger.open(folder) as later:
            assert later.claim(ids[0])

    def test_a_run_that_joins_late_does_not_retry_what_the_others_failed(self, ledger, ids):
        ended(ledger, ids[0], "failed")
        with Ledger.join(pickle.loads(pickle.dumps(ledger.address))) as joined:
            assert joined.claim(ids[0]) is None
            in_commit(joined, ids[1])
            in_commit(ledger, ids[2])
        assert states(ledger, ids) == ["failed", "uncertain", "committing"]

    def test_closing_releases_the_rows_still_held(self, folder, ledger, ids):
        with Ledger.open(folder) as other:
            other.claim(ids[0])
            in_commit(other, ids[1])
        assert [entry.state for entry in ledger.entries(ids)] == ["pending", "uncertain", "pending"]

    def test_a_question_does_not_keep_other_runs_waiting(self, folder, ledger, ids):
        for id in ids:
            ended(ledger, id, "done")
        sheet = ["Name"], [["Person 0"], ["Zoe"]], [2, 3]
        theirs = []

        def ask(question):
            with Ledger.open(folder) as other:
                theirs.extend(plan(other, *sheet, used=["Name"], mode="again").ids)
            return "again"

        assert plan(ledger, *sheet, used=["Name"], ask=ask).ids == theirs


class TestReview:
    def test_it_lists_what_needs_a_person(self, ledger):
        endings = ["done", "failed", "pending", "parked", "uncertain"]
        for id, state in zip(register(ledger, 5), endings, strict=True):
            ended(ledger, id, state)
        assert [entry.state for entry in ledger.unsettled()] == ["failed", "parked", "uncertain"]

    @pytest.mark.parametrize(
        ("action", "state"), [("done", "done"), ("skip", "skipped"), ("again", "pending")]
    )
    def test_a_decision_is_taken_once(self, ledger, ids, action, state):
        ended(ledger, ids[0], "uncertain")
        [first], [second] = ledger.unsettled(), ledger.unsettled()
        ledger.settle(first, action, corrections={"Name": "Zoe"})
        with pytest.raises(LostRow):
            ledger.settle(second, "again")
        assert ledger.unsettled() == []
        assert (first.state, first.corrections) == (state, {"Name": "Zoe"})
        assert bool(ledger.claim(ids[0])) == (action == "again")

    @pytest.mark.parametrize(
        ("options", "commits", "resume"),
        [({}, 1, {"step": 4}), ({"commit_finished": True}, 2, {"step": 4}), ({"from_start": True}, 0, {})],
    )
    def test_a_doubtful_second_commit_can_be_settled_each_way(self, ledger, ids, options, commits, resume):
        entry = in_commit(ledger, ids[0])
        ledger.committed(entry, {"step": 4})
        ledger.committing(entry)
        ledger.finish(entry, "uncertain")
        ledger.settle(entry, "again", **options)
        entry = ledger.claim(ids[0])
        assert (entry.commits, entry.resume) == (commits, resume)


class TestPageItems:
    def test_an_item_is_known_by_its_row_and_key(self, ledger, ids):
        first, second = ledger.claim(ids[0]), ledger.claim(ids[1])
        item = ledger.item(first, "INV-1", {"Invoice": "INV-1"})
        assert ledger.item(first, "INV-1", {}) == item
        assert ledger.item(second, "INV-1", {}) != item
        assert ledger.entry(item).cells == {"Invoice": "INV-1"}
        assert register(ledger) == ids

    def test_sending_an_item_again_reopens_its_row(self, ledger, ids):
        row = ledger.claim(ids[0])
        item = ended(ledger, ledger.item(row, "INV-1", {}), "uncertain")
        ledger.finish(row, "done")
        assert ledger.unsettled() == [item]
        ledger.settle(item, "again")
        assert ledger.claim(ids[0])
        assert ledger.claim(item.id)


class TestSaving:
    def test_everything_arrives_and_held_rows_are_released(self, tmp_path, wish):
        with Ledger.open(None, wish) as memory:
            ids = register(memory)
            row = ended(memory, ids[0], "done", values={"Number": "7"})
            ended(memory, memory.item(row, "key", {"a": "b"}), "failed")
            in_commit(memory, ids[1])
            memory.claim(ids[2])
            memory.copy_to(tmp_path / "new")
        with Ledger.open(tmp_path / "new") as saved:
            rows = list(saved.entries(register(saved)))
            assert [entry.state for entry in rows] == ["done", "uncertain", "pending"]
            assert rows[0].values == {"Number": "7"}
            assert saved.entry(saved.item(rows[0], "key", {})).state == "failed"

    def test_saving_again_only_moves_rows_forward(self, folder, ledger):
        with Ledger.open(None) as memory:
            ours = register(memory)
            ended(memory, ours[0], "uncertain")
            memory.copy_to(folder)
            Ledger.open(folder).close()
            theirs = register(ledger)
            ledger.settle(ledger.unsettled()[0], "done")
            ended(ledger, theirs[1], "done")
            ended(memory, ours[2], "done")
            memory.copy_to(folder)
        Ledger.open(folder).close()
        assert register(ledger) == theirs
        assert [entry.state for entry in ledger.entries(theirs)] == ["done"] * 3
        assert ledger.unsettled() == []

    def test_saving_in_place_does_nothing(self, folder, ledger, ids):
        ledger.copy_to(folder)
        with Ledger.open(folder) as later:
            assert register(later) == ids


class TestStorage:
    @only_sqlite
    @pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
    def test_only_the_owner_can_read_the_files(self, folder, ledger, ids):
        paths = [folder, *folder.rglob("*")]
        assert "ledger.sqlite-wal" in {path.name for path in paths}
        assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600, 0o700}

    def test_any_folder_name_will_do(self, tmp_path):
        with Ledger.open(tmp_path / "50% off? #1 é") as ledger:
            assert register(ledger)
        assert (tmp_path / "50% off? #1 é" / "ledger.sqlite").stat().st_size

    def test_a_damaged_file_is_reported_and_kept(self, tmp_path):
        (tmp_path / "ledger.sqlite").write_text("not a database" * 100)
        with pytest.raises(LedgerError, match=r"ledger\.sqlite is damaged.*backup"):
            Ledger.open(tmp_path)
        assert (tmp_path / "ledger.sqlite").read_text() == "not a database" * 100

    def test_a_file_in_place_of_the_folder_is_reported(self, tmp_path):
        (tmp_path / "job").touch()
        with pytest.raises(LedgerError, match="cannot be opened"):
            Ledger.open(tmp_path / "job")

    @only_sqlite
    def test_a_locked_ledger_is_reported(self, folder, ledger, monkeypatch):
        monkeypatch.setattr(database, "LOCK_WAIT_S", 0)
        with closing(sqlite3.connect(folder / "ledger.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(LedgerError, match="locked by another program"):
                Ledger.open(folder)

    @only_sqlite
    def test_a_sheet_that_does_not_fit_on_the_disk_is_not_half_registered(self, ledger, ids):
        ledger.database.execute(text("PRAGMA max_page_count = 40"))
        with pytest.raises(LedgerError, match=r"disk is full.*Free some space"):
            register(ledger, 5000)
        assert ledger.database.execute(text("SELECT count(*) FROM entries")) == [(3,)]
        assert register(ledger) == ids


def test_no_order_of_runs_and_crashes_sends_a_row_twice(new_folder, wish):
    run, row = st.integers(0, 1), st.integers(0, 2)

    class TwoRuns(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.folder = new_folder()
            self.runs = [Ledger.open(self.folder) for _ in range(2)]
            self.ids = register(self.runs[0])
            self.claims = []
            self.site = []

        @rule(run=run, row=row)
        def claim(self, run, row):
            if entry := self.runs[run].claim(self.ids[row]):
                self.claims.append((run, entry))

        @precondition(lambda self: self.claims)
        @rule(data=st.data(), arrives=st.booleans(), ending=st.sampled_from([None, "pending", "answer"]))
        def send(self, data, arrives, ending):
            # Claims from before a crash or an ending stay in the list, and must be refused.
            run, entry = data.draw(st.sampled_from(self.claims))
            try:
                self.runs[run].committing(entry)
            except LostRow:
                return
            self.site += [entry.id] * arrives
            if ending == "answer":
                ending = "done" if arrives else "failed"
            if ending:
                self.runs[run].finish(entry, ending)

        @rule(run=run)
        def crash(self, run):
            self.runs[run].liveness.stop()
            self.runs[run].database.close()
            self.runs[run] = Ledger.open(self.folder)

        @rule(run=run)
        def be_taken_for_dead(self, run):
            self.runs[1 - run]._release([self.runs[run].liveness.run])

        @rule(run=run)
        def review(self, run):
            for entry in self.runs[run].unsettled():
                self.runs[run].settle(entry, "done" if entry.id in self.site else "again")

        @invariant()
        def the_ledger_never_contradicts_the_site(self):
            for entry in self.runs[0].entries(self.ids):
                allowed = {"done": [1], "committing": [0, 1], "uncertain": [0, 1]}.get(entry.state, [0])
                assert self.site.count(entry.id) in allowed

        def teardown(self):
            for ledger in self.runs:
                ledger.close()

    run_state_machine_as_test(
        TwoRuns, settings=settings(max_examples=4 if wish.url else 15, stateful_step_count=30)
    )
