"""Frames, shadow roots, windows, dialogs, files, and forms of several pages."""

import re
from pathlib import Path

import pytest

import showonce
from tests.apps.support.web import Reply, json_reply, redirect
from tests.support.jobs import notes, statuses, taught, write_csv
from tests.support.sites import box, field, form, html, site, table, types

ROWS = table("Name|Member", "Ada Byron|yes", "Bob Stone|no", "Cy Young|yes")
FORM = form(field("Name"), box("Member"))
STORED = [{"name": "Ada Byron", "member": "on"}, {"name": "Bob Stone"}, {"name": "Cy Young", "member": "on"}]


async def fill_in(place, row):
    await place.get_by_label("Member").set_checked(row["Member"] == "yes")
    await types(Name="{Name}")(place, row)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"], ids=["same origin", "another origin"])
async def test_a_form_in_a_frame_within_a_frame(host):
    async def teacher(page, row):
        await fill_in(page.frame_locator("iframe").frame_locator("iframe"), row)

    middle = (
        '<p role=status>All entries saved successfully.</p><iframe src="/inner" style="margin:30px"></iframe>'
    )
    with site(inner=FORM, middle=middle, saved="<p>Entry saved</p>") as shop:
        source = shop.url.replace("127.0.0.1", host)
        shop.pages["/"] = (
            '<div style="height:1500px"></div>'
            f'<iframe src="{source}middle" width=500 height=400 style="border:9px solid"></iframe>'
        )
        result = await showonce.run(await taught(shop.url, ROWS, teacher), ROWS, timeout_s=5)

    assert result.ok, notes(result)
    assert shop.stored == STORED


async def test_a_form_in_nested_shadow_roots():
    page = f"""<outer-part><template shadowrootmode=open><inner-part><template shadowrootmode=open>
        {FORM}</template></inner-part></template></outer-part>"""
    with site(page) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, fill_in), ROWS, timeout_s=5)

    assert shop.stored == STORED, notes(result)


@pytest.mark.parametrize(
    ("opener", "after"),
    [
        ('<a href="/new" target="_blank">New entry</a>', "<p>The entry was saved.</p>"),
        (
            """<button onclick="window.open('/new', 'entry', 'width=400,height=400')">New entry</button>""",
            "<script>close()</script>",
        ),
    ],
    ids=["a new tab", "a pop-up that closes itself"],
)
async def test_a_form_in_another_window(opener, after):
    async def teacher(page, row):
        async with page.expect_popup() as opening:
            await page.get_by_text("New entry").click()
        await fill_in(await opening.value, row)

    with site(opener, new=FORM, saved=after) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, teacher), ROWS, timeout_s=5)

    assert result.ok, notes(result)
    assert shop.stored == STORED


async def test_the_taught_dialog_is_answered_on_every_row_and_any_other_is_declined():
    rows = table("Name|Reason", "Ada Byron|moved house", "Bob Stone|new job", "Twin|copy", "Cy Young|retired")
    asking = """<script>document.forms[0].onsubmit = ({target}) => {
        if (target.name.value == "Twin" && !confirm("This replaces an entry. Go on?")) return false;
        return confirm(`Save ${target.name.value}?`) && !!(target.reason.value = prompt("Why?"));
    }</script>"""

    async def teacher(page, row):
        page.on("dialog", lambda dialog: dialog.accept(row["Reason"]))
        await types(Name="{Name}")(page, row)

    with site(form(field("Name"), '<input type="hidden" name="reason">') + asking) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert statuses(result) == ["done", "done", "failed", "done"], notes(result)
    assert "This replaces an entry" in notes(result)[2]
    assert shop.column("reason") == ["moved house", "new job", "retired"]


async def test_uploads_come_from_paths_relative_to_the_sheet(tmp_path):
    rows = table("Name|Scan", "Ada|scans/a.txt", "Bob|scans/b c.txt", "Cy|scans/missing.txt", "Di|")
    (tmp_path / "scans").mkdir()
    for row in rows[:2]:
        (tmp_path / row["Scan"]).write_text(f"scan of {row['Name']}")
    sheet = write_csv(tmp_path / "people.csv", rows)

    def save(request):
        shop.stored.append(re.findall(r"scan of \w+", request.body.decode()))
        return redirect("/saved")

    async def teacher(page, row):
        await page.get_by_label("Scan").set_input_files(tmp_path / row["Scan"])
        await types(Name="{Name}")(page, row)

    page = form(field("Name"), field("Scan", "file")).replace("<form", '<form enctype="multipart/form-data"')
    with site(page, save=save) as shop:
        result = await showonce.run(await taught(shop.url, sheet, teacher), sheet, timeout_s=5)

    assert statuses(result) == ["done", "done", "failed", "done"], notes(result)
    assert shop.stored == [["scan of Ada"], ["scan of Bob"], []]


DOWNLOADS = {
    "an attachment": '<a href="/file?n=NUMBER&attach=1">Get it</a>',
    "a PDF that opens inline": '<a href="/file?n=NUMBER" target="_blank">Get it</a>',
    "a blob": """<button onclick="Object.assign(document.createElement('a'), {download: 'report.pdf',
        href: window.URL.createObjectURL(new Blob(['%PDF NUMBER']))}).click()">Get it</button>""",
}


@pytest.mark.parametrize("kind", DOWNLOADS)
async def test_downloads_are_named_from_the_row_and_overwrite_nothing(kind, tmp_path):
    rows = table("Number", "A-1", "../B 2", "A-1")

    def file(request):
        headers = (
            {"Content-Disposition": 'attachment; filename="report.pdf"'} if "attach" in request.query else {}
        )
        return Reply(f"%PDF {request.query['n']}", content_type="application/pdf", headers=headers)

    async def teacher(page, row):
        await types("Search", Number="{Number}")(page, row)
        await page.get_by_text("Get it").click()

    front = f'<form action="/show">{field("Number")}<button>Search</button></form>'
    with site(
        front, show=lambda request: DOWNLOADS[kind].replace("NUMBER", request.query["number"]), file=file
    ) as shop:
        program = await taught(shop.url, rows, teacher)
        program.save(tmp_path / "reports.yaml")
        result = await showonce.run(program, rows, timeout_s=5)

    assert result.ok, notes(result)
    paths = [Path(record["download"]) for record in result.records]
    assert [path.name for path in paths] == ["A-1.pdf", "_B 2.pdf", "A-1 (2).pdf"]
    assert {path.parent for path in paths} == {tmp_path / "reports-downloads"}
    assert [path.read_text() for path in paths] == [f"%PDF {row['Number']}" for row in rows]


async def test_a_form_of_several_pages_with_a_refusal_on_the_first():
    rows = table("Name|City", "Ada Byron|Bonn", "Bad Name|Bath", "Cy Young|York")
    draft = {}

    def first(request):
        if request.form()["name"] == "Bad Name":
            return '<p class="error">Choose another name.</p>' + form(
                field("Name"), button="Next", action="/first"
            )
        draft.update(request.form())
        return redirect("/second")

    def save(request):
        shop.stored.append(draft | request.form())
        return redirect("/saved")

    async def teacher(page, row):
        await types("Next", Name="{Name}")(page, row)
        await types(City="{City}")(page, row)

    with site(
        form(field("Name"), button="Next", action="/first"),
        first=first,
        second=form(field("City")),
        save=save,
    ) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert shop.stored == [{"name": "Ada Byron", "city": "Bonn"}, {"name": "Cy Young", "city": "York"}]
    assert "Choose another name." in notes(result)[1]


async def test_a_single_page_application_that_draws_late_and_routes_by_fragment():
    page = f"""<div id=app></div><script>
    const views = {{"": '<a href="#new">New entry</a>', "#new": `{FORM}`, "#done": "<p>Entry created</p>"}};
    (onhashchange = () => {{
        app.innerHTML = "Loading";
        setTimeout(() => app.innerHTML = views[location.hash], 250);
    }})();
    onsubmit = async (event) => {{
        event.preventDefault();
        await fetch("/api", {{method: "POST", body: new URLSearchParams(new FormData(event.target))}});
        location.hash = "#done";
    }}</script>"""

    async def teacher(page, row):
        await page.get_by_text("New entry").click()
        await fill_in(page, row)

    with site(page, api=lambda request: json_reply(shop.keep(request))) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, teacher), ROWS, timeout_s=5)

    assert result.ok, notes(result)
    assert shop.stored == STORED


async def test_a_strict_content_policy_and_a_page_that_replaces_built_ins_make_no_difference():
    hostile = "<script nonce=n>JSON.stringify = Element.prototype.querySelectorAll = null</script>"
    policy = {"Content-Security-Policy": "default-src 'none'; script-src 'nonce-n'"}
    with site(html(FORM, headers=policy)) as shop:
        program = await taught(shop.url, ROWS, fill_in)
        shop.pages["/"] = html(FORM + hostile, headers=policy)
        await showonce.run(program, ROWS, timeout_s=5)

    assert shop.stored == STORED


async def test_the_callers_page_is_used_as_it_stands(page):
    with site(FORM) as shop:
        await page.goto(shop.url)
        async with showonce.teach(page=page, rows=ROWS) as demo:
            await fill_in(page, demo.row)
            program = await demo.finish()
        await page.goto(shop.url)
        result = await showonce.run(program, ROWS, page=page, timeout_s=5)

    assert program.definition.start is None
    assert shop.stored == STORED, notes(result)
    assert await page.get_by_role("status").inner_text() == "The entry was saved."
