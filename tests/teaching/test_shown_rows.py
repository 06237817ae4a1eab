"""What becomes of the rows that a teacher has shown."""

import asyncio
import threading

import showonce
from showonce.practice import teacher
from tests.apps.support.web import Reply, serving
from tests.support.jobs import read_csv, statuses, taught

FORM = '<form method="post"><label>Name <input name="name"></label><button>Save</button></form>'


async def test_a_row_whose_reply_never_came_is_uncertain_after_breaking_off(tmp_path):
    received, released = threading.Event(), threading.Event()

    def answer(request):
        if request.method == "POST":
            received.set()
            released.wait()
        return Reply(FORM)

    with serving(answer) as port:
        rows = [{"Name": "Ann Lee"}, {"Name": "Bob Ray"}]
        async with showonce.teach(f"127.0.0.1:{port}", rows=rows, headless=True) as demo:
            try:
                await demo.page.get_by_label("Name").fill(demo.row["Name"])
                await demo.page.get_by_role("button").click(no_wait_after=True)
                await asyncio.to_thread(received.wait)
                await demo.page.close()
            finally:
                released.set()
            demo.break_off().save(tmp_path / "job.yaml")
    [entry] = showonce.unsettled(tmp_path / "job.yaml")
    assert (entry.state, entry.cells) == ("uncertain", rows[0])


async def test_a_program_that_is_taught_afresh_sends_no_row_again(site, folder):
    rows = read_csv(folder / "customers.csv")[:4]
    first = await taught(site.form_url, rows, teacher.enter)
    first.save("job.yaml")
    await showonce.run(first, rows, limit=1)
    (await taught(site.form_url, rows, teacher.enter, replacing=first)).save("job.yaml")
    assert statuses(await showonce.run("job.yaml", rows)) == ["done"] * 4
    assert sorted(one["Email"] for one in site.customers) == sorted(row["Email"] for row in rows)


async def test_a_column_that_is_declared_not_needed_parks_no_row(site, folder):
    rows = read_csv(folder / "customers.csv")
    rows = [rows[5] | {"Remark": ""}, rows[0] | {"Remark": "Call first"}]
    async with showonce.teach(site.form_url, rows=rows, headless=True) as demo:
        demo.show_row(0)
        await teacher.enter(demo.page, demo.row)
        program = await demo.finish(ignoring=["Remark"])
    assert statuses(await showonce.run(program, rows)) == ["done", "done"]
    assert len(site.customers) == 2
