from collections import Counter
from datetime import datetime

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select

from showonce.errors import BadInput, Unanswered
from showonce.runner import batches
from showonce.runner.batches import plan, record_taught
from showonce.runner.batching import lookalikes
from showonce.runner.ledger import Ledger
from showonce.runner.store.sharing import Request
from showonce.runner.store.tables import header, metadata, plans

COLUMNS = ["Name", "Email", "Date", "Amount"]
ANN = ["Ann Lee", "ann@example.com", "04/03/2024", "1,200.50"]
BOB = ["Bob Ray", "bob@example.com", "05/03/2024", "30"]
CAT = ["Cat Diaz", "cat@example.com", "06/03/2024", "41"]
DAN = ["Dan Wu", "dan@example.com", "07/03/2024", "52"]
EVE = ["Eve Kim", "eve@example.com", "08/03/2024", "63"]
FAY = ["Fay Ono", "fay@example.com", "09/03/2024", "74"]


def changed(row, amount="999"):
    return [*row[:3], amount]


def lines(rows):
    return range(2, len(rows) + 2)


class Job:
    """Runs sheets as the runner does, against a site that stores whatever it is sent."""

    def __init__(self, ledger):
        self.ledger = ledger
        self.questions = []

    def teach(self, rows, shown=0, columns=COLUMNS, **options):
        record_taught(self.ledger, columns, rows, lines(rows), used=columns, shown={shown: "done"}, **options)

    def plan(self, rows, columns=COLUMNS, used=None, answer=None, **options):
        def ask(question):
            self.questions.append(question)
            return answer

        options |= {"ask": ask} if answer else {}
        return plan(
            self.ledger, columns, rows, lines(rows), used=columns if used is None else used, **options
        )

    def run(self, rows, fail=(), doubt=(), limit=None, **options):
        """The rows that reached the site."""
        self.last = self.plan(rows, **options)
        sent = []
        for index in self.last.todo[:limit]:
            entry = self.ledger.claim(self.last.ids[index])
            assert entry, "With one run, every row to do can be claimed."
            if rows[index] in fail:
                self.ledger.finish(entry, "failed")
                continue
            self.ledger.committing(entry)
            sent.append(rows[index])
            self.ledger.finish(entry, "uncertain" if rows[index] in doubt else "done")
        return sent

    def states(self):
        return [entry.state for entry in self.ledger.entries(self.last.ids)]

    def asks(self, rows, **options):
        try:
            self.plan(rows, dry_run=True, **options)
        except Unanswered:
            return True
        return False


@pytest.fixture
def job(shared_by_all):
    return Job(emptied(shared_by_all))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def shared_by_all(request):
    """Making a ledger in PostgreSQL takes longer than most of these tests."""
    url = request.getfixturevalue("url") if request.param == "postgresql" else None
    with Ledger.open(None, Request(url)) as ledger:
        yield ledger


def emptied(ledger):
    for table in set(metadata.sorted_tables) - {header}:
        ledger.database.execute(delete(table))
    return ledger


def dump(ledger):
    return {table.name: ledger.database.execute(select(table)) for table in metadata.sorted_tables}


class TestKnowingARow:
    def test_taught_and_done_rows_are_not_sent_again(self, job):
        job.teach([ANN, BOB, CAT], shown=1)
        assert job.run([ANN, BOB, CAT]) == [ANN, CAT]
        assert job.last.continued
        assert job.run([ANN, BOB, CAT]) == []

    def test_sorting_and_extending_change_only_the_line(self, job):
        job.run([ANN, BOB])
        assert not job.last.continued
        ann = job.last.ids[0]
        assert job.run([CAT, BOB, ANN]) == [CAT]
        assert job.last.ids[2] == ann
        assert job.ledger.entry(ann).line == 4

    def test_columns_can_be_reordered_renamed_in_case_and_added(self, job):
        job.run([["a", "b"]], columns=["First name", "Last name"])
        columns = ["Memo", "LAST_NAME", "firstname"]
        rows = [["x", "b", "a"], ["y", "a", "b"]]
        assert job.run(rows, columns=columns, used=["First name", "Last name"]) == rows[1:]

    def test_an_edit_to_an_unused_cell_changes_nothing(self, job):
        job.run([ANN, BOB], used=["Name"])
        assert job.run([changed(ANN), BOB], used=["Name"]) == []

    def test_identical_rows_are_separate_entries(self, job):
        job.teach([ANN, ANN])
        assert job.run([ANN, ANN]) == [ANN]
        assert job.run([ANN, BOB, ANN, ANN]) == [BOB, ANN]

    def test_removing_one_of_two_identical_rows_keeps_the_sent_one(self, job):
        job.teach([ANN, ANN], shown=1)
        assert job.run([ANN]) == []

    @pytest.mark.parametrize("used", [["Name"], COLUMNS, ["Amount"], ["Name", "Phone"], ["Phone"]])
    def test_the_program_may_come_to_use_other_columns(self, job, used):
        job.run([ANN, BOB], used=["Name", "Email"])
        rows = [[*row, f"555-{n}"] for n, row in enumerate([CAT, BOB, ANN])]
        assert job.run(rows, columns=[*COLUMNS, "Phone"], used=used) == rows[:1]
        assert job.run(rows, columns=[*COLUMNS, "Phone"], used=used) == []

    def test_renaming_every_header_keeps_the_history(self, job):
        job.run([ANN, BOB])
        assert job.run([ANN, BOB, CAT], columns=["A", "B", "C", "D"]) == [CAT]

    def test_a_sheet_with_no_column_in_common_is_new(self, job):
        job.run([ANN, BOB])
        assert job.run([["x"], ["y"]], columns=["Code"]) == [["x"], ["y"]]

    def test_a_program_that_uses_no_cell_still_tells_sheets_apart(self, job):
        job.run([ANN, BOB], used=[])
        assert job.run([CAT, DAN], used=[]) == [CAT, DAN]

    def test_a_missing_used_column_is_bad_input(self, job):
        with pytest.raises(BadInput, match='no column "Phone"'):
            job.plan([ANN], used=["Phone"])

    def test_a_row_corrected_in_review_and_then_in_the_sheet_is_one_row(self, job):
        job.run([ANN, BOB], fail=[BOB])
        job.ledger.settle(job.ledger.unsettled()[0], "again", corrections={"Amount": "999"})
        assert job.run([ANN, BOB]) == [BOB]
        assert job.run([ANN, changed(BOB)]) == []
        assert job.states() == ["done", "done"]


class TestNewBatches:
    @pytest.mark.parametrize("taught", [[ANN], [ANN, BOB]])
    def test_a_different_sheet_after_a_tiny_taught_one_is_new(self, job, taught):
        job.teach(taught)
        assert job.run([CAT, DAN]) == [CAT, DAN]
        assert not job.last.continued

    @pytest.mark.parametrize("size", [1, 2, 50])
    def test_numbered_rows_of_one_pattern_are_not_taken_for_edits(self, job, size):
        rows = [[f"Person {n}", f"p{n}@example.com", "04/03/2024", str(n % 3)] for n in range(2 * size)]
        job.run(rows[:size])
        assert job.run(rows[size:]) == rows[size:]

    def test_next_weeks_sheet_with_a_repeated_row_asks(self, job):
        job.run([ANN, BOB, CAT])
        with pytest.raises(Unanswered, match=r"--continue.*--again") as raised:
            job.run([DAN, ANN])
        assert "Sent before: row 3 (Ann Lee," in str(raised.value)
        assert "no longer in the sheet: row 3 (Bob Ray," in str(raised.value)
        assert "New: row 2 (Dan Wu," in str(raised.value)

    @pytest.mark.parametrize(("answer", "sent"), [("again", [DAN, ANN]), ("continue", [DAN])])
    def test_an_answer_is_followed_and_not_asked_for_twice(self, job, answer, sent):
        job.run([ANN, BOB, CAT])
        assert job.run([DAN, ANN], answer=answer, limit=0) == []
        assert list(job.questions[0].choices) == ["continue", "again", "stop"]
        assert job.run([DAN, ANN]) == sent
        assert job.run([DAN, ANN, EVE]) == [EVE]

    def test_stop_leaves_the_ledger_as_it_was(self, job):
        job.run([ANN, BOB])
        before = dump(job.ledger)
        with pytest.raises(BadInput, match="nothing was sent"):
            job.run([ANN, CAT], answer="stop")
        assert dump(job.ledger) == before

    def test_each_weeks_sheet_continues_its_own_batch(self, job):
        job.run([ANN, BOB, CAT])
        job.run([ANN, DAN], mode="again", limit=0)
        assert job.run([ANN, BOB, CAT]) == []
        assert job.run([ANN, DAN]) == [ANN, DAN]
        assert job.run([ANN, BOB, CAT, ANN, DAN, EVE]) == [EVE]

    def test_again_that_was_cut_off_resumes(self, job):
        job.run([ANN, BOB, CAT])
        assert job.run([ANN, BOB, CAT], mode="again", limit=1) == [ANN]
        assert job.run([ANN, BOB, CAT]) == [BOB, CAT]
        assert job.run([ANN, BOB, CAT, ANN]) == [ANN]

    def test_an_edit_is_not_hidden_by_an_older_batch_that_is_whole(self, job):
        job.run([ANN, BOB])
        job.run([ANN, BOB, CAT], mode="again")
        assert job.asks([ANN, BOB, changed(CAT)])
        assert job.run([ANN, BOB, changed(CAT)], mode="continue") == []

    @pytest.mark.parametrize(
        ("answer", "sent"), [("continue", []), ("send", [ANN]), ("again", [CAT, DAN, ANN])]
    )
    def test_a_row_of_another_batch_in_a_continued_sheet_asks(self, job, answer, sent):
        job.run([ANN, BOB])
        job.run([CAT, DAN])
        assert job.run([CAT, DAN, ANN], answer=answer) == sent
        assert job.run([CAT, DAN, ANN]) == []
        assert len(job.questions) == 1


class TestCorrections:
    def test_a_corrected_sent_row_is_held_until_review(self, job):
        job.run([ANN, BOB, CAT])
        rows = [DAN, ANN, CAT, changed(BOB)]
        assert job.asks(rows)
        assert job.run(rows, mode="continue") == [DAN]
        [held] = job.ledger.unsettled()
        assert (held.state, held.line) == ("parked", 5)
        assert "row 3 (Bob Ray," in held.note
        assert job.ledger.claim(held.id) is None
        assert job.run(rows) == []
        assert job.asks([changed(BOB)])
        job.ledger.settle(held, "again")
        assert job.run(rows) == [changed(BOB)]

    def test_a_second_correction_is_held_too(self, job):
        job.run([ANN, BOB])
        job.run([ANN, changed(BOB)], mode="continue")
        assert job.run([ANN, changed(BOB, "998")]) == []
        assert [entry.cells["Amount"] for entry in job.ledger.unsettled()] == ["998"]

    @pytest.mark.parametrize("correction", [changed(ANN), FAY])
    @pytest.mark.parametrize("rest", [[BOB], [BOB, CAT, DAN]])
    def test_correcting_the_taught_row_asks_and_never_enters_it(self, job, correction, rest):
        job.teach([ANN, *rest])
        assert job.asks([correction, *rest])
        assert job.run([correction, *rest], mode="continue") == rest
        assert job.run([correction, *rest]) == []

    def test_correcting_a_taught_sheet_of_one_row_asks(self, job):
        job.teach([ANN])
        assert job.asks([changed(ANN)])
        assert job.asks([BOB, CAT, changed(ANN)])

    def test_deleting_the_taught_row_needs_no_question(self, job):
        job.teach([ANN, BOB, CAT])
        assert job.run([BOB, CAT]) == [BOB, CAT]
        assert job.run([ANN, BOB, CAT]) == []

    def test_a_typo_in_a_sheet_of_one_column_is_held(self, job):
        job.run([["Jonathan"], ["Maria"]], columns=["Name"])
        rows = [["Maria"], ["Pierre"], ["Jonathon"]]
        assert job.run(rows, columns=["Name"], mode="continue") == [["Pierre"]]

    @pytest.mark.parametrize("rest", [[], [ANN]])
    def test_a_corrected_failed_row_is_just_sent(self, job, rest):
        job.run([*rest, BOB], fail=[BOB])
        assert job.run([*rest, changed(BOB)]) == [changed(BOB)]
        assert job.last.continued
        assert job.ledger.unsettled() == []

    def test_a_corrected_failed_row_is_not_pinned_on_a_deleted_sent_one(self, job):
        twin = [*BOB[:2], "01/01/2020", "1"]
        job.run([ANN, twin, BOB], fail=[BOB])
        assert job.run([ANN, changed(BOB)], mode="continue") == [changed(BOB)]

    def test_a_corrected_uncertain_row_is_held_and_both_stay_in_review(self, job):
        job.run([ANN, BOB], doubt=[BOB])
        assert job.run([ANN, changed(BOB)], mode="continue") == []
        assert [entry.state for entry in job.ledger.unsettled()] == ["uncertain", "parked"]

    @pytest.mark.parametrize("small", [[changed(CAT), changed(DAN)], [CAT, changed(DAN)], [CAT, DAN]])
    def test_failed_rows_sent_from_a_small_sheet_count_in_the_full_one(self, job, small):
        job.run([ANN, BOB, CAT, DAN], fail=[CAT, DAN])
        assert job.run(small) == small
        for _ in range(2):
            assert job.run([ANN, BOB, *small]) == []
            assert job.states() == ["done"] * 4
        assert job.ledger.unsettled() == []
        assert job.run(small) == []

    def test_a_failed_row_sent_among_other_rows_asks_in_its_first_sheet(self, job):
        job.run([ANN, DAN, BOB], fail=[BOB])
        job.run([BOB, CAT])
        assert job.asks([ANN, DAN, BOB])
        assert job.run([ANN, DAN, BOB], mode="continue") == []
        assert job.run([ANN, DAN, BOB]) == []

    def test_a_sent_row_counts_before_an_identical_unsent_one_of_another_batch(self, job):
        job.run([BOB, BOB, CAT, DAN], limit=0)
        job.run([BOB, ANN], limit=1)
        job.run([BOB, BOB, BOB, CAT], limit=0)
        assert job.run([BOB, BOB, CAT]) == [BOB, CAT]

    def test_a_held_row_stays_held_beside_an_identical_sent_one(self, job):
        job.run([CAT, ANN])
        job.run([DAN, changed(ANN), BOB, CAT], mode="again")
        for _ in range(2):
            assert job.run([ANN, ANN, BOB], mode="continue") == []

    def test_identical_rows_spread_over_two_batches_all_stay_sent(self, job):
        job.run([BOB])
        job.run([ANN])
        assert job.run([ANN, BOB, BOB]) == [BOB]
        assert job.run([BOB]) == []
        assert job.run([ANN, BOB, BOB]) == []


def iso(cell):
    return datetime.strptime(cell, "%d/%m/%Y").date().isoformat() if "/" in cell else cell


class TestResavedSheets:
    @pytest.mark.parametrize(
        "respell",
        [
            lambda row: [cell.upper() for cell in row],
            lambda row: [*row[:2], iso(row[2]), f"{float(row[3].replace(',', '')):.2f}"],
            lambda row: [*row[:2], f"{int(row[2][:2])} March 2024", row[3]],
        ],
    )
    def test_other_spellings_ask_and_are_not_entered(self, job, respell):
        job.run([ANN, BOB, CAT])
        rows = [respell(row) for row in [CAT, ANN, BOB, DAN]]
        assert job.asks(rows)
        assert job.run(rows, mode="continue") == rows[3:]

    def test_one_respelled_row_in_next_weeks_sheet_asks(self, job):
        job.run([ANN, BOB, CAT])
        assert job.asks([DAN, EVE, [cell.upper() for cell in ANN]])

    def test_canonical_spellings_make_it_the_same_sheet(self, job):
        job.run([ANN, BOB], canonical={"Date": iso})
        rows = [[*row[:2], iso(row[2]), row[3]] for row in [BOB, ANN, CAT]]
        # The new sheet's reader knows nothing of the old sheet's date order.
        assert job.run(rows, canonical={}) == rows[2:]
        assert job.run([ANN, BOB, CAT], canonical={"Date": iso}) == []

    def test_stray_spaces_make_no_difference(self, job):
        job.run([ANN, BOB])
        assert job.run([[f" {cell} " for cell in ANN], BOB]) == []

    def test_rows_without_any_rare_value_are_recognised(self, job):
        rows = [[f"Shop {n % 20}", f"Item {n // 20}", "04/03/2024", "5"] for n in range(400)]
        job.run(rows)
        resaved = [[*row[:2], "45355", row[3]] for row in reversed(rows)]
        assert job.asks(resaved)
        assert job.run(resaved, mode="continue") == []

    def test_the_work_of_finding_look_alikes_is_linear(self, monkeypatch):
        calls = Counter()
        typo = lookalikes._typo
        monkeypatch.setattr(lookalikes, "_typo", lambda *pair: calls.update([size]) or typo(*pair))
        for size in (500, 2000):
            old = [lookalikes.Row(n, ["same", "same", f"old {n}"]) for n in range(size)]
            new = {n: lookalikes.Row(-n, ["same", "same", f"new {n}"]) for n in range(size)}
            assert len(lookalikes.find(new, old, lambda at, cell: False)) == size
        assert calls[2000] < 5 * calls[500]


class TestTeachingAgain:
    def test_a_further_demonstration_continues_the_batch(self, job):
        job.teach([ANN, BOB, CAT])
        job.run([ANN, BOB, CAT], fail=[BOB], limit=1)
        job.teach([ANN, BOB, CAT], shown=1)
        assert job.ledger.unsettled() == []
        assert job.run([ANN, BOB, CAT]) == [CAT]

    def test_teaching_on_an_unclear_sheet_leaves_the_question_to_the_run(self, job):
        job.run([ANN, BOB])
        job.teach([CAT, ANN, DAN])
        assert job.asks([CAT, ANN, DAN])
        assert job.run([CAT, ANN, DAN], answer="send") == [ANN, DAN]

    @pytest.mark.parametrize(("shown", "sent"), [(0, [CAT, DAN]), (2, [DAN])])
    def test_a_job_taught_anew_over_the_same_file_keeps_its_history(self, job, tmp_path, shown, sent):
        rows = [ANN, BOB, CAT, DAN, EVE]
        with Ledger.open(tmp_path) as ledger:
            saved = Job(ledger)
            saved.run(rows, limit=2)
            ledger.settle(ledger.entry(saved.last.ids[4]), "skip")
            job.teach(rows, shown=shown)
            job.ledger.copy_to(tmp_path)
            assert saved.run(rows) == sent
            job.ledger.copy_to(tmp_path)
            assert saved.run([*rows, FAY]) == [FAY]
            assert saved.asks([rows[shown], ["x", "y", "z", "1"]])

    def test_a_job_taught_anew_on_an_edited_sheet_asks(self, job, tmp_path):
        with Ledger.open(tmp_path) as ledger:
            saved = Job(ledger)
            saved.run([ANN, BOB])
            rows = [CAT, ANN, changed(BOB), DAN]
            job.teach(rows)
            job.ledger.copy_to(tmp_path)
            assert saved.asks(rows)
            assert saved.run(rows, mode="continue") == [DAN]
            assert saved.run(rows) == []


class TestRepeatableJobs:
    ONCE = {"rows": [[]], "columns": [], "repeatable": True}  # noqa: RUF012

    def test_it_resumes_if_cut_off_and_otherwise_starts_afresh(self, job):
        job.teach([ANN, BOB])
        assert job.run([ANN, BOB], repeatable=True, limit=1) == [ANN]
        assert job.run([ANN, BOB], repeatable=True) == [BOB]
        assert job.run([ANN, BOB], repeatable=True, fail=[BOB]) == [ANN]
        assert job.run([ANN, BOB], repeatable=True) == [ANN, BOB]
        assert job.run([ANN, CAT], repeatable=True) == [ANN, CAT]
        assert job.ledger.unsettled() == []

    def test_old_batches_do_not_pile_up(self, job):
        sizes = []
        for n in range(30):
            job.run([[str(n)], [f"{n}b"]], columns=["Query"], repeatable=True, limit=1 + n % 2)
            job.ledger.item(job.ledger.entry(job.last.ids[0]), "item", {})
            sizes.append([len(table) for table in dump(job.ledger).values()])
        assert sizes[-1] == sizes[-3]

    def test_an_uncertain_row_waits_for_review(self, job):
        assert job.run(**self.ONCE) == [[]]
        assert job.run(**self.ONCE, doubt=[[]]) == [[]]
        assert job.run(**self.ONCE) == []
        job.ledger.settle(job.ledger.unsettled()[0], "done")
        assert job.run(**self.ONCE) == [[]]

    def test_again_redoes_an_uncertain_row_once(self, job):
        job.run(**self.ONCE, doubt=[[]])
        assert job.run(**self.ONCE, mode="again") == [[]]
        assert job.run(**self.ONCE) == [[]]
        assert [entry.state for entry in job.ledger.unsettled()] == ["uncertain"]

    def test_an_uncertain_row_is_not_redone_from_another_sheet(self, job):
        job.run([ANN, BOB], repeatable=True, doubt=[ANN])
        assert job.run([CAT, ANN], repeatable=True) == [CAT]

    @pytest.mark.parametrize("ending", ["done", "failed"])
    def test_an_uncertain_item_is_not_redone(self, job, ending):
        ledger = job.ledger
        row = ledger.claim(job.plan(**self.ONCE).ids[0])
        for key in ("done", "uncertain"):
            item = ledger.claim(ledger.item(row, key, {}))
            ledger.committing(item)
            ledger.finish(item, key)
        ledger.finish(row, ending)
        row = ledger.claim(job.plan(**self.ONCE).ids[0])
        assert ledger.claim(ledger.item(row, "uncertain", {})) is None
        assert (ledger.claim(ledger.item(row, "done", {})) is None) == (ending == "failed")


class TestResuming:
    @pytest.mark.parametrize("options", [{}, {"repeatable": True}, {"dry_run": True}])
    def test_the_last_sheet_goes_on_without_a_look_at_the_history(self, job, monkeypatch, options):
        rows, kind = [DAN, ANN, BOB, CAT], {"repeatable": options.get("repeatable", False)}
        job.run([ANN, BOB], limit=0, **kind)
        job.run(rows, limit=3, fail=[ANN], doubt=[BOB], **kind)
        monkeypatch.delattr(batches, "load")
        planned = job.plan(rows, **options)
        assert (planned.ids, planned.todo, planned.continued) == (job.last.ids, [1, 3], True)

    def test_so_does_a_taught_sheet_that_was_saved_and_has_grown(self, job, monkeypatch, tmp_path):
        job.teach([ANN, BOB])
        job.ledger.copy_to(tmp_path)
        monkeypatch.delattr(batches, "load")
        with Ledger.open(tmp_path) as saved:
            assert Job(saved).run([ANN, BOB, CAT, ANN], limit=2) == [BOB, CAT]
            assert Job(saved).run([ANN, BOB, CAT, ANN]) == [ANN]

    def test_a_sheet_whose_cells_only_run_together_alike_is_another(self, job):
        job.run([["a\0", "b"]], columns=["X", "Y"])
        assert job.plan([["a", "\0b"]], columns=["X", "Y"], answer="again").ids != job.last.ids

    def test_a_row_that_another_run_has_sent_meanwhile_is_noticed(self, job):
        job.run([ANN, EVE, FAY, DAN], limit=1)
        theirs = job.last.ids[3]
        assert job.plan([BOB, CAT, DAN]).todo == [0, 1, 2]
        job.ledger.finish(job.ledger.claim(theirs), "done")
        assert job.asks([BOB, CAT, DAN])


def test_a_dry_run_changes_nothing(job):
    job.run([ANN, BOB])
    before, (ann, _) = dump(job.ledger), job.last.ids
    planned = job.plan([CAT, changed(BOB), ANN], dry_run=True, mode="continue")
    assert (list(planned.ids), planned.todo) == ([-1, -1, ann], [0])
    assert job.plan([ANN], dry_run=True, repeatable=True).todo == [0]
    assert dump(job.ledger) == before


def test_an_empty_sheet_has_nothing_to_do(job):
    job.run([ANN])
    assert job.run([]) == []


# Shrinking a failure takes minutes here, and the examples are small already.
QUICK = settings(max_examples=40, phases=[Phase.generate])
PEOPLE = st.sampled_from([ANN, BOB, CAT, DAN, EVE, changed(ANN), changed(BOB)])
RUNS = st.fixed_dictionaries(
    {"rows": st.lists(PEOPLE, max_size=6), "fail": st.lists(PEOPLE, max_size=2), "limit": st.integers(0, 6)}
)


@QUICK
@given(st.lists(RUNS, max_size=6))
def test_without_a_new_batch_no_row_is_sent_more_often_than_a_sheet_holds_it(shared_by_all, runs):
    ledger = emptied(shared_by_all)
    job, site, most = Job(ledger), Counter(), Counter()
    for run in runs:
        site.update(map(tuple, job.run(**run, answer="continue")))
        most |= Counter(map(tuple, run["rows"]))
        assert site <= most


@QUICK
@given(st.lists(st.tuples(RUNS, st.sampled_from(["continue", "again"])), min_size=1, max_size=6))
def test_whatever_came_before_a_sheet_once_planned_asks_nothing_and_gains_no_work(shared_by_all, runs):
    ledger = emptied(shared_by_all)
    job = Job(ledger)
    for run, answer in runs:
        job.run(**run, answer=answer)
        assert len(set(job.last.ids)) == len(run["rows"])
        second = job.plan(run["rows"])
        assert {second.ids[row] for row in second.todo} <= {job.last.ids[row] for row in job.last.todo}
    job.run(run["rows"])
    assert set(job.states()) <= {"done", "parked"}


@settings(QUICK, max_examples=80)
@given(
    st.lists(st.tuples(RUNS, st.sampled_from(["continue", "again"]), st.booleans()), min_size=1, max_size=3),
    st.lists(PEOPLE, max_size=2),
)
def test_going_on_with_the_last_plan_leaves_the_same_rows_as_planning_anew(runs, added):
    with Ledger.open(None) as ledger:
        job = Job(ledger)

        def left(rows, **options):
            todo = job.plan(rows, answer="continue", dry_run=True, **options).todo
            return sorted(rows[at] for at in todo), len(job.questions)

        for run, answer, repeatable in runs:
            job.run(**run, answer=answer, repeatable=repeatable)
            job.questions.clear()
            recalled = left(run["rows"] + added, repeatable=repeatable)
            ledger.database.execute(delete(plans))
            job.questions.clear()
            assert left(run["rows"] + added, repeatable=repeatable) == recalled
