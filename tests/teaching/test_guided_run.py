"""A run in the teacher's own page: whatever the person does there, no row is sent twice."""

import asyncio
from contextlib import asynccontextmanager

import pytest

import showonce
from showonce.api.guided import gatekeeper
from showonce.api.guided.board import Board
from showonce.api.guided.controls import Controls
from showonce.api.guided.run import GuidedRun
from showonce.api.guided.takeovers import one_step
from showonce.errors import BadInput
from showonce.program.requests import Answer
from tests.apps.orders import food
from tests.apps.support.web import Reply, serving
from tests.support.jobs import statuses

FORM = """<title>Notes</title><form method="post">
<label>Book <input name="book"></label> <label>Note <input name="note"></label>
<label>Remark <input name="remark"></label> <button>Keep</button></form>{said}"""
ROWS = [{"Book": book, "Note": note} for book, note in (("Diary", "rain"), ("Log", "wind"), ("Atlas", "sun"))]


@pytest.fixture
def notes():
    stored = []

    def answer(request):
        said = ""
        if request.method == "POST" and request.form()["note"] == "hail":
            said = '<p class="error">That note is not allowed.</p>'
        elif request.method == "POST":
            stored.append({name: value for name, value in request.form().items() if value})
            said = f'<p role="status">Note {len(stored)} was saved.</p>'
        return Reply(FORM.format(said=said))

    with serving(answer) as port:
        yield f"http://127.0.0.1:{port}/", stored


def books(stored):
    return [one["book"] for one in stored]


class Person:
    def __init__(self, run):
        self.run, self.page, self.controls = run, run.page, Controls(run)
        self._seen = 0
        self.follow()

    def follow(self):
        self.following = asyncio.create_task(self.controls.follow())

    async def turn(self):
        """What is asked of them next: a step's words, or the kind of turn."""
        turns = self.run.turns
        async with asyncio.timeout(30):
            while not turns.awaited or turns.number == self._seen:
                assert not self.following.done(), self.following.result()
                await asyncio.sleep(0.01)
        self._seen, row = turns.number, self.run.row
        return row.slides[row.current].text if turns.awaited == "step" else turns.awaited

    async def confirm(self):
        self.controls.confirm(self.run.turns.number)
        return await self.turn()

    async def close(self):
        self.controls.end()
        await self.following


@asynccontextmanager
async def guided(url, folder, rows=ROWS):
    async with showonce.teach(url, rows=rows, headless=True) as demo:
        for label in ("Book", "Note"):
            await demo.page.get_by_label(label).fill(demo.row[label])
        await demo.page.get_by_role("button").click()
        program = await demo.finish()
        program.save(folder / "job.yaml")
        person = Person(GuidedRun(demo.page, Board(program, demo.rows.sheet, {})))
        try:
            assert await person.turn() == 'Fill Book with "Log"'
            yield person
        finally:
            await person.close()


async def test_undo_takes_a_step_off_the_page_and_a_late_click_confirms_nothing(notes, tmp_path):
    url, stored = notes
    async with guided(url, tmp_path) as person:
        with pytest.raises(BadInput, match="cannot be taken back"):
            person.controls.undo()
        await person.confirm()
        earlier = person.run.turns.number
        assert await person.confirm() == "Click Keep (this saves)"
        person.controls.confirm(earlier)
        person.controls.undo()
        assert await person.turn() == 'Fill Note with "wind"'
        assert [await person.page.get_by_label(one).input_value() for one in ("Book", "Note")] == ["Log", ""]
        await person.confirm()
    assert books(stored) == ["Diary"]
    assert statuses(await showonce.run(tmp_path / "job.yaml", ROWS)) == ["done"] * 3
    assert books(stored) == ["Diary", "Log", "Atlas"]


@pytest.mark.parametrize("then", ["says so", "closes the page"])
async def test_a_row_that_the_person_saves_by_hand_is_not_sent_again(notes, tmp_path, then):
    url, stored = notes
    async with guided(url, tmp_path) as person:
        await person.confirm()
        await person.confirm()
        await person.page.get_by_role("button").click()
        await person.page.get_by_text("Note 2 was saved").wait_for()
        if then == "says so":
            assert await person.turn() == "trouble"
            with pytest.raises(BadInput, match="twice"):
                person.controls.show_row(1)
            person.controls.settle(1, "done")
            assert await person.turn() == 'Fill Book with "Atlas"'
        else:
            await person.page.close()
    result = await showonce.run(tmp_path / "job.yaml", ROWS)
    assert statuses(result) == ["done", "done" if then == "says so" else "uncertain", "done"]
    assert books(stored) == ["Diary", "Log", "Atlas"]


async def test_a_refused_row_that_the_person_mends_in_the_page_is_not_sent_again(notes, tmp_path):
    url, stored = notes
    rows = [*ROWS[:2], {"Book": "Atlas", "Note": "hail"}]
    async with guided(url, tmp_path, rows) as person:
        person.controls.automate()
        assert await person.turn() == "end"
        assert person.run.board.entries[2].state == "failed"
        await person.page.get_by_label("Book").fill("Atlas")
        await person.page.get_by_label("Note").fill("sleet")
        await person.page.keyboard.press("Enter")
        await person.turn()
        await person.page.get_by_text("Note 3 was saved").wait_for()
    assert statuses(await showonce.run(tmp_path / "job.yaml", rows)) == ["done", "done", "uncertain"]
    assert books(stored) == ["Diary", "Log", "Atlas"]


@pytest.mark.parametrize("saves_too", [False, True])
async def test_one_step_is_shown_anew_and_serves_the_later_rows(notes, tmp_path, saves_too):
    url, stored = notes
    async with guided(url, tmp_path) as person:
        await person.confirm()
        person.controls.show_step()
        async with one_step(person.run, await person.following) as shown:
            await person.page.get_by_label("Remark").fill("wind")
            if saves_too:
                await person.page.get_by_role("button").click()
            program = await shown.finish()
            program.save(tmp_path / "job.yaml")
        person.run.board.program = program
        person.run.board.reload()
        person.follow()
        assert await person.turn() == ('Fill Book with "Atlas"' if saves_too else 'Fill Remark with "wind"')
        person.controls.automate()
        assert await person.turn() == "end"
    assert stored[1:] == [{"book": "Log", "remark": "wind"}, {"book": "Atlas", "remark": "sun"}]
    assert statuses(await showonce.run(tmp_path / "job.yaml", ROWS)) == ["done"] * 3
    assert len(stored) == 3


async def test_a_click_on_save_just_before_the_automatic_one_is_not_followed_by_it(
    notes, tmp_path, monkeypatch
):
    monkeypatch.setattr(gatekeeper, "_LINGER_BEFORE_SAVING_S", 30)
    url, stored = notes
    async with guided(url, tmp_path, ROWS[:2]) as person:
        person.controls.automate()
        before_saving = asyncio.Event()
        person.run.on_change = lambda: person.run.row.current == 2 and before_saving.set()
        await asyncio.wait_for(before_saving.wait(), 30)
        await person.page.get_by_role("button").click()
        assert await person.turn() == "end"
        await person.page.get_by_text("Note 2 was saved").wait_for()
        assert person.run.board.entries[1].state == "uncertain"
    assert books(stored) == ["Diary", "Log"]


LINES = """<form method="post"><label>Book <input id="book"></label>
<button type="button" onclick="lines.value += book.value + ' '; book.value = ''">Line</button>
<input type="hidden" id="lines" name="lines"><button>Send</button></form>{said}"""


@pytest.mark.parametrize("by_hand", [False, True])
async def test_rows_that_share_one_save_share_its_fate(tmp_path, by_hand):
    stored = []

    def answer(request):
        stored.extend(request.form()["lines"].split() if request.method == "POST" else ())
        return Reply(LINES.format(said='<p role="status">It was saved.</p>' * (request.method == "POST")))

    with serving(answer) as port:
        async with showonce.teach(f"127.0.0.1:{port}", rows=ROWS, headless=True) as demo:
            await demo.page.get_by_label("Book").fill("Diary")
            await demo.page.get_by_role("button", name="Line").click()
            await demo.end_rows()
            await demo.page.get_by_role("button", name="Send").click()
            program = await demo.finish()
            person = Person(GuidedRun(demo.page, Board(program, demo.rows.sheet, {})))
            steps = [await person.turn()]
            steps += [await person.confirm() for _ in range(4)]
            assert steps[::2] == ['Fill Book with "Log"', 'Fill Book with "Atlas"', "Click Send (this saves)"]
            if by_hand:
                await demo.page.get_by_role("button", name="Send").click()
            assert await (person.turn() if by_hand else person.confirm()) == "end"
            await demo.page.get_by_text("It was saved").wait_for()
            await person.close()
        assert statuses(await showonce.run(program, ROWS))[1:] == ["uncertain" if by_hand else "done"] * 2
    assert stored == ["Diary", "Log", "Atlas"]


async def test_an_edited_request_and_a_kept_answer_reach_a_later_run(tmp_path):
    notes = {"Ana": "bacon, no onions", "Ben": "the usual", "Cleo": "the usual", "Dev": "a treat"}
    rows = [{"Customer": who, "Dish": "Classic burger", "Notes": note} for who, note in notes.items()]
    with food.running() as site:
        async with showonce.teach(site.url, rows=rows, requests="Notes", headless=True) as demo:
            await food.teacher(demo.page, demo.row, ["Bacon", "Onions: no"])
            (program := await demo.finish()).save(tmp_path / "job.yaml")
            person = Person(GuidedRun(demo.page, Board(program, demo.rows.sheet, {})))
            await person.turn()
            person.controls.edit(3, ["apple pie", "iced tea"])
            with pytest.raises(BadInput, match="has been sent"):
                person.controls.edit(0, ["apple pie"])
            person.controls.automate()
            assert await person.turn() == "request"
            person.controls.step_by_step()
            person.controls.answer(Answer(choose=["Fried egg"], keep=True))
            assert await person.turn() == "Fried egg"
            await person.close()
            person.run.board.keep_edits()
        assert (await showonce.run(tmp_path / "job.yaml", rows)).ok
    assert [one["Chosen"] for one in site.orders[1:]] == [
        ["Fried egg"],
        ["Fried egg"],
        ["Apple pie", "Iced tea"],
    ]


async def test_undoing_a_last_click_that_sent_nothing_leaves_the_row_to_do():
    form = '<label>Book <input></label> <button type="button">Colours</button>'
    with serving(lambda request: Reply(form)) as port:
        async with showonce.teach(f"127.0.0.1:{port}", rows=ROWS, headless=True) as demo:
            await demo.page.get_by_label("Book").fill("Diary")
            await demo.page.get_by_role("button").click()
            await demo.recorder.rest()
            learned = demo.learned()
            demo.undo((action.id for action in learned.lessons[-1].moves[-1].actions), learned)
            assert demo.break_off() is None
