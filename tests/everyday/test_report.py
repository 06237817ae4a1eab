"""The run report, as a browser shows it."""

import re

import pytest
from playwright.async_api import expect

import showonce
from showonce.interop.report import digest, render
from showonce.program import file
from showonce.runner.account import Account, Outcome
from showonce.runner.folder import Folder
from showonce.runner.ledger import Entry
from tests.apps import desk as orders
from tests.apps.axe import serious_findings
from tests.apps.support.web import Reply, serving
from tests.lists import sites
from tests.runs.support import Job
from tests.states.test_folders import learned
from tests.support.jobs import command

MARKUP = '</td><script>document.title="run"</script><img src="/seen" onerror="alert(1)">{{7*7}}'
PROGRAM = 'showonce: 1\nstart: https://clerk:pw@shop.example/?key=abc\nsteps: [{fill: Name, with: "{Name}"}]'


def page_for(entries, folder=None, **more):
    rows = [Outcome(entry.state, entry) for entry in entries]
    account = Account(program=file.loads(PROGRAM), folder=folder or Folder(None), rows=rows, items=(), **more)
    return "".join(render(account))


async def test_a_run_is_reported_with_outcomes_healing_and_screenshots(tmp_path, browser, page, monkeypatch):
    rows = orders.order_rows(5)
    rows[1]["Customer"], rows[2]["Item"] = MARKUP, f"sold out <b>{orders.PASSWORD}</b>"
    path = tmp_path / "report.html"
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", orders.PASSWORD)
    with orders.running() as desk:
        desk.locked = True
        job = Job(desk, tmp_path, browser)
        await job.teach(rows, [orders.sign_in_and_add])
        plain = desk.order_page
        desk.order_page = lambda *notice: Reply(plain(*notice).body.replace(">Customer<", ">Customer name<"))
        desk.on_order = lambda order: Reply("Oops", 500) if order["Item"] == rows[4]["Item"] else None
        ended = await job.command("--report", path)
    assert (ended.status, f"Report: {path}" in ended.output) == (1, True), ended.output
    assert orders.PASSWORD not in path.read_text()

    asked, complaints = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    await page.goto(path.as_uri())
    await expect(page.locator("h1")).to_have_text("3 of 5 rows are done")
    await expect(page.locator(".counts li")).to_have_text(
        ["2 done", "1 done earlier", "1 failed", "1 uncertain"]
    )
    await expect(page.locator("#rows .badge")).to_have_text(
        ["done earlier", "done", "failed", "done", "uncertain"]
    )
    await expect(page.locator("#rows").get_by_text(MARKUP)).to_be_visible()
    await expect(page.locator("#healed")).to_contain_text('"Customer" is now the textbox "Customer name"')
    await expect(page.locator("article h3")).to_have_text(["Row 6 uncertain", "Row 4 failed"])
    await expect(page.locator("article.failed")).to_contain_text("sold out <b>•••</b> cannot be ordered.")
    assert (
        await page.evaluate("Promise.all([...document.images].map(i => i.decode().then(() => true)))")
        == [True] * 2
    )
    assert (await page.locator("script").count(), asked, complaints) == (0, [path.as_uri()], [])
    assert await serious_findings(page) == []

    showonce.settle(job.path, showonce.unsettled(job.path)[-1], "done")
    moved = tmp_path / "moved"
    moved.mkdir()
    for name in ("job.yaml", "job.showonce"):
        (tmp_path / name).rename(moved / name)
    assert (await command("report", moved / "job.yaml")).status == 0
    later = (moved / "job-report.html").read_text()
    assert "4 of 5 rows are done" in later
    assert (later.count("data:image/png"), orders.PASSWORD in later) == (1, False)


async def test_records_and_items_of_a_job_without_rows_are_listed(tmp_path, page):
    staff = sites.Site()
    staff.people = staff.people[:3]
    names = [person["Name"] for person in staff.people]
    sites.workable(staff, "removes")
    with serving(staff) as port:
        async with showonce.teach(f"http://127.0.0.1:{port}/", page=page) as demo:
            await demo.pick(page.locator(".name").first, "Name", every=True)
            await page.locator("td button").first.click()
            program = await demo.finish()
        result = await showonce.run(program, page=page, report=tmp_path / "staff.html")
    for path in (result.report, showonce.report(program, tmp_path / "later.html")):
        await page.goto(path.as_uri())
        await expect(page.locator("h1, h2")).to_have_text(["Done", "2 records read", "Items"])
        await expect(page.locator("#records td")).to_have_text(names[1:])
        await expect(page.locator("#items tbody tr")).to_contain_text(names[1:])
        await expect(page.locator(".counts li")).to_have_text(["2 done"])


async def test_a_job_on_files_has_its_changes_in_the_report(tmp_path):
    files = {"a.txt": "a", "b.txt": "b", "Letters/": None}
    program, folder = await learned(tmp_path, files, "a.txt", move="Letters/a.txt")
    path = tmp_path / "filing.html"
    for said in ("Would move b.txt to Letters/b.txt", "Filed 1 file", "has no files left"):
        result = await showonce.run(program, folder, into=folder, dry_run="Would" in said, report=path)
        assert (result.report, said in path.read_text()) == (path, True)


async def test_many_rows_come_in_parts_and_a_rare_cause_still_gets_its_card(page, monkeypatch):
    monkeypatch.setattr(digest, "ROWS_A_PART", 20)
    monkeypatch.setattr(digest, "MOST_CARDS", 4)
    monkeypatch.setattr(digest, "MOST_CELLS", 50 * 5)
    entries = [
        Entry(
            n, "failed", line=n, cells={"A": "a", "B": "b", "Name": f"Name {n}"}, note=f"Name {n} is taken."
        )
        for n in range(1, 49)
    ]
    entries += [
        Entry(49, "parked", line=49, note="No such country."),
        Entry(50, "done", line=50, values={"requests": [["nothing sour", ["Pickles: no"]]]}),
    ]
    await page.set_content(page_for(entries))
    await expect(page.locator("article h3")).to_have_text(
        [f"Row {n} failed" for n in (1, 2, 3)] + ["Row 49 parked"]
    )
    await expect(page.locator("#attention .numbers")).to_have_text(["1–48", "49"])
    await expect(page.locator("#matched td")).to_have_text(["nothing sour", "Pickles: no", "1", "50"])
    await expect(page.locator("details[open] th")).to_have_text(["Row", "Outcome", "Note", "A", "Name"])
    await expect(page.locator("#rows")).to_contain_text("1 of the columns are left out")
    assert await page.locator("#rows tbody tr").count() == 50
    assert await serious_findings(page) == []


def test_past_the_most_rows_all_are_counted_and_those_that_went_wrong_are_listed(monkeypatch):
    monkeypatch.setattr(digest, "MOST_ROWS", 3)
    text = page_for(
        [Entry(n, "failed" if n == 8 else "done", line=n, cells={"Name": f"N{n}"}) for n in range(10)]
    )
    assert "9 of 10 rows are done" in text
    assert "6 of the later ones" in text
    assert re.findall(r"<td>(N\d)", text) == ["N0", "N1", "N2", "N8"]


def test_nothing_private_or_unwritable_gets_into_the_page(tmp_path):
    folder, private = Folder(tmp_path / "job.yaml"), tmp_path / "private.png"
    private.write_bytes(b"\x89PNG\r\n\x1a\nprivate")
    cells = {"Name": "x" * 190 + "plum-Harbour-58", "PIN": "8642", "Secretary": "Half \ud83d of \x00 it"}
    entry = Entry(1, "failed", line=2, cells=cells, screenshot=str(private))
    text = page_for([entry], folder, secrets=["plum-Harbour-58"]).encode().decode()
    assert not re.search("plum|>8642|clerk|key=abc|data:image", text)
    assert "Half � of � it" in text


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("out.csv", "ends in .html"),
        ("nowhere/out.html", "cannot be written"),
        ("mine.html", "is no showonce report"),
    ],
)
async def test_a_bad_place_is_refused_before_anything_is_sent(tmp_path, name, complaint):
    (tmp_path / "job.yaml").write_text("showonce: 1\nsteps: [{click: Save}]")
    (tmp_path / "mine.html").write_text("<p>Mine")
    with pytest.raises(showonce.BadInput, match=complaint):
        await showonce.run(tmp_path / "job.yaml", report=tmp_path / name)
    with pytest.raises(showonce.BadInput, match="has not been run yet"):
        showonce.report(tmp_path / "job.yaml", tmp_path / "new.html")
    assert (tmp_path / "mine.html").read_text() == "<p>Mine"
