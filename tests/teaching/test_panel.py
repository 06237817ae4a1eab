"""A person teaches in a headed browser, through the panel."""

import asyncio
import os
import signal

import pytest
from playwright.async_api import expect

from showonce.practice import BOXES, PASSWORD, SHEET, PracticeSite, customer_for, teacher
from showonce.practice.plants import PLANTS
from tests.apps.support.web import Reply, serving
from tests.support.jobs import command, read_csv, taught, write_csv

pytestmark = pytest.mark.slow

ROWS = ("--rows", "customers.csv")


def holds_each_row_once(site, folder):
    wanted = [customer_for(row) for row in read_csv(folder / "customers.csv")]
    return sorted(site.customers, key=str) == sorted(wanted, key=str)


async def test_a_person_teaches_through_the_panel_and_the_run_does_the_rest(desk, folder):
    with PracticeSite() as site:
        (folder / "towns.csv").write_bytes(SHEET.read_bytes().replace(b"City", b"Town"))
        person = await desk.start("teach", site.form_url, "--rows", "towns.csv", "-o", "job.yaml")
        page, panel, row = person.page, person.panel, await person.row()
        await teacher.sign_in(page)
        await page.get_by_label("Customer").press_sequentially(f"{row['First']} {row['Last']}")
        await person.sees("Fill Customer with First + Last")
        await person.sees("Not used yet: Email, Phone")

        await person.drag("Email", page.get_by_label("Email"))
        await person.sees("Fill Email with Email")
        await panel.get_by_role("button", name="Copy Phone").press("Enter")
        await page.get_by_label("Phone").press("ControlOrMeta+v")
        await person.sees("Fill Phone with Phone")

        await page.get_by_label("Street").click()
        await page.keyboard.type("Nowhere")
        await person.sees("Nowhere")
        await person.press("Undo")
        await expect(panel.locator("#groups")).not_to_contain_text("Street")
        await page.get_by_label("Street").fill(row["Street"])

        # Not as the sheet has it, so it is a constant until the person connects it.
        await page.get_by_label("City").fill("Tyneside")
        await page.get_by_label("Postcode").fill(row["Postcode"])
        for label in BOXES:
            await page.get_by_label(label).check()
        await page.get_by_role("button", name="Add customer").click()
        await person.sees("Click Add customer (this saves)")
        assert PASSWORD not in await panel.content()

        await person.press("Finish")
        await person.sees("Columns that no step uses")
        await panel.locator("#doubt-0").select_option("The column Town")
        taught = await person.save()
        assert taught.status == 0, taught.output
        assert "showonce run job.yaml --rows towns.csv" in taught.output

        ran = await command("run", "job.yaml", "--rows", "towns.csv")
        assert ran.status == 0, ran.output
        site.customers[0]["City"] = row["Town"]
        assert holds_each_row_once(site, folder)


async def test_a_refused_row_shows_in_the_panel_and_teaching_goes_on(desk, site, folder):
    person = await desk.start("teach", site.form_url, *ROWS, "-o", "job.yaml")
    await person.press("Finish")
    await person.sees("Nothing has been shown yet")
    row = await person.row()
    await teacher.enter(person.page, {**row, "Email": "nobody"})
    await person.press("Finish")
    await person.sees("Enter a valid email address")
    await person.page.get_by_label("Email").fill(row["Email"])
    await person.page.get_by_role("button", name="Add customer").click()

    await person.press("Next row")
    await person.panel.get_by_label("Row number").fill("3")
    await person.panel.get_by_label("Row number").press("Enter")
    await person.sees("Tomás")
    await person.page.get_by_role("link", name="Add another").click()
    await teacher.enter(person.page, await person.row())
    assert (await person.finish()).status == 0

    ran = await command("run", "job.yaml", *ROWS)
    assert "10 done, 2 done earlier" in ran.output
    assert holds_each_row_once(site, folder)


async def close_the_panel(person):
    await person.panel.close()


async def undo_the_save_and_press_ctrl_c(person):
    await person.press("Undo")
    await person.sees("will not be sent again")
    os.killpg(person.process.pid, signal.SIGINT)


async def begin_another_row_and_close(person):
    await person.press("Next row")
    await person.page.get_by_role("link", name="Add another").click()
    await person.page.get_by_label("Email").fill("half")
    await person.sees("Fill Email")
    await person.page.close()


@pytest.mark.parametrize(
    "break_off", [close_the_panel, undo_the_save_and_press_ctrl_c, begin_another_row_and_close]
)
async def test_breaking_off_keeps_the_row_that_was_sent(desk, site, folder, break_off):
    person = await desk.start("teach", site.form_url, *ROWS, "-o", "job.yaml")
    await teacher.enter(person.page, await person.row())
    await person.sees("Expect the message")
    await break_off(person)
    ended = await person.ended()
    assert (ended.status, "broken off" in ended.output) == (1, True), ended.output

    ran = await command("run", "job.yaml", *ROWS)
    assert "11 done, 1 done earlier" in ran.output
    assert holds_each_row_once(site, folder)


async def test_a_list_is_picked_previewed_and_read_on_every_page(desk, site, folder):
    person = await desk.start("teach", site.list_url, "-o", "plants.yaml")
    page, panel = person.page, person.panel

    async def pick(name, kind, locator):
        await panel.get_by_label("Name", exact=True).fill(name)
        await panel.get_by_label("Read its").select_option(label=kind)
        await person.press("Point at it")
        await locator.click()

    await pick("Plant", "Text", page.get_by_role("link", name="Lavender"))
    await person.sees("a list of 8 items")
    await expect(panel.get_by_role("cell", name="Foxglove")).to_be_visible()
    await page.wait_for_function("document.getAnimations().length === 8")
    await person.press("Remove an item")
    await page.get_by_role("link", name="Foxglove").click()
    await person.sees("the list is as it was")
    await person.press("Just this one")
    await expect(panel.get_by_role("table")).to_be_hidden()
    await person.press("It is a list")
    await person.press("Accept")
    await pick("Address", "Link", page.get_by_role("link", name="Lavender"))
    await expect(panel.get_by_role("cell", name=f"{site.list_url}/3")).to_be_visible()
    await person.press("All pages")
    await person.sees("on every page")
    await person.sees('Next: Read Plant: "Rosemary"')
    outlined = await page.evaluate("document.getAnimations().map(one => one.effect.target.innerText)")
    assert outlined == ["Rosemary"]
    assert (await person.finish()).status == 0

    assert (await command("run", "plants.yaml", "-o", "plants.csv")).status == 0
    wanted = [{"Plant": plant.name, "Address": f"{site.list_url}/{plant.number}"} for plant in PLANTS]
    assert read_csv(folder / "plants.csv") == wanted


OFFERS = """<h1>Offers</h1><ul>
<li class="offer"><b>Spade</b> <i>9</i></li> <li class="offer"><b>Rake</b> <i>7</i></li>
<li class="offer gone"><b>Hoe</b> <i>5</i></li> <li class="offer"><b>Fork</b> <i>8</i></li></ul>"""


async def test_an_item_is_removed_from_the_proposed_list_and_added_again(desk, folder):
    with serving(lambda request: Reply(OFFERS)) as port:
        person = await desk.start("teach", f"127.0.0.1:{port}", "-o", "offers.yaml")
        await person.panel.get_by_label("Name", exact=True).fill("Tool")
        await person.press("Point at it")
        await person.page.get_by_text("Spade").click()
        await person.sees("a list of 4 items")
        for button, items in (("Remove an item", 3), ("Add an item", 4), ("Remove an item", 3)):
            await person.press(button)
            await person.page.get_by_text("Hoe").click()
            await person.sees(f"a list of {items} items")
        assert (await person.finish()).status == 0
        assert (await command("run", "offers.yaml", "-o", "offers.csv")).status == 0
    assert read_csv(folder / "offers.csv") == [{"Tool": name} for name in ("Spade", "Rake", "Fork")]


NOTES = """<title>Notes</title>
<form method="post" onsubmit="return confirm('Keep this note?')">
  <label>Book <input name="book"></label> <label>Note <input name="note"></label>
  <button>{button}</button>
</form><p role="status">{said}</p>"""


@pytest.fixture
def notes():
    """The address of a form that asks before it saves, and what it has stored."""
    stored = []

    def answer(request):
        if request.method == "POST":
            stored.append(request.form())
        said = f"Note {len(stored)} was saved." if request.method == "POST" else ""
        return Reply(NOTES.format(button="Keep &lt;img src=x onerror=send()&gt;", said=said))

    with serving(answer) as port:
        yield f"http://127.0.0.1:{port}/", stored


async def test_the_person_answers_a_native_confirm_and_chooses_between_rivals(desk, folder, notes):
    url, stored = notes
    write_csv(folder / "notes.csv", [{"A": "first", "B": "first"}, {"A": "left", "B": "right"}])
    person = await desk.start("teach", url, "--rows", "notes.csv", "-o", "job.yaml")
    await person.page.get_by_label("Note").fill("first")
    async with person.page.expect_event("dialog") as asking:
        pressing = asyncio.create_task(person.page.get_by_role("button").click())
    await person.press("Finish")
    await person.sees("The page is asking something")
    assert stored == []
    await (await asking.value).accept()
    await pressing
    await person.sees('answer OK to "Keep this note?"')
    await person.press("Finish")
    await person.panel.get_by_label("Note", exact=True).select_option("B")
    assert (await person.save()).status == 0

    assert (await command("run", "job.yaml", "--rows", "notes.csv")).status == 0
    assert [one["note"] for one in stored] == ["first", "right"]


async def test_the_page_cannot_reach_the_panel_and_its_text_stays_text(desk, folder, notes):
    cell = "<img src=y onerror=show()>"
    write_csv(folder / "notes.csv", [{"<b>Note</b>": cell, "Password": "hunter2-hunter2"}])
    person = await desk.start("teach", notes[0], "--rows", "notes.csv", "-o", "job.yaml")
    page, panel = person.page, person.panel
    page.on("dialog", lambda dialog: dialog.dismiss())
    await page.get_by_label("Note").fill(cell)
    await page.get_by_role("button").click()
    await person.sees("Click Keep <img src=x onerror=send()>")
    assert await person.row() == {"<b>Note</b>": cell, "Password": "••••••"}
    assert await panel.locator("img, b").count() == 0

    async def context_of(one):
        session = await one.context.new_cdp_session(one)
        return (await session.send("Target.getTargetInfo"))["targetInfo"]["browserContextId"]

    assert await context_of(page) != await context_of(panel)
    assert panel.url == "about:blank"
    assert await page.evaluate("[typeof send, typeof show, typeof showonce, opener]") == [
        *["undefined"] * 3,
        None,
    ]
    assert "hunter2" not in await page.content()

    await panel.reload()
    await person.sees("Click Keep")
    await page.close()
    ended = await person.ended()
    assert "nothing is saved" in ended.output
    assert not (folder / "job.yaml").exists()


async def test_a_step_is_marked_as_done_once_and_as_not_saving(desk, folder, notes):
    url, _ = notes
    write_csv(folder / "notes.csv", [{"Note": "first"}, {"Note": "second"}])
    person = await desk.start("teach", url, "--rows", "notes.csv", "-o", "job.yaml")
    page, panel = person.page, person.panel
    page.on("dialog", lambda dialog: dialog.accept())
    await page.get_by_label("Book").fill("Diary")
    await page.get_by_label("Note").fill("first")
    await page.get_by_role("button").click()
    await panel.get_by_role("button", name="Change: Fill Book").click()
    await panel.get_by_label("How often").select_option("Once before")
    await person.sees("Once, before the rows")
    await panel.get_by_role("button", name="Change: Click Keep").click()
    await panel.get_by_label("This saves", exact=True).uncheck()
    await person.press("Finish")
    await person.sees("No step saves")
    await person.press("Back")
    await panel.get_by_label("This saves", exact=True).check()
    output = (await person.finish()).output
    assert 'Once, before the rows:\n   1. Fill Book with "Diary"' in output
    assert "(this saves)" in output


async def test_a_parked_row_is_shown_from_review_and_another_with_extend(desk, site, folder):
    rows = read_csv(folder / "customers.csv")
    rows = [
        rows[5] | {"Phone": "", "Street": ""},
        rows[0] | {"Street": ""},
        rows[1] | {"Street": ""},
        rows[2],
    ]
    write_csv(folder / "first.csv", rows[:1])
    write_csv(folder / "customers.csv", rows)
    (await taught(site.form_url, folder / "first.csv", teacher.enter)).save("job.yaml")
    assert "3 parked" in (await command("run", "job.yaml", *ROWS)).output

    person = await desk.start("review", "job.yaml", typed="t\nq\n")
    assert await person.row() == rows[1]
    await teacher.enter(person.page, rows[1])
    assert "job.yaml is extended" in (await person.finish()).output
    assert "1 done, 2 done earlier, 1 parked" in (await command("run", "job.yaml", *ROWS)).output

    person = await desk.start("teach", "--extend", "job.yaml", *ROWS)
    assert await person.row() == rows[3]
    await teacher.enter(person.page, rows[3])
    assert (await person.finish()).status == 0
    assert "4 done earlier" in (await command("run", "job.yaml", *ROWS)).output
    assert holds_each_row_once(site, folder)
