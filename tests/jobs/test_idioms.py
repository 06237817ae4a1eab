"""The many ordinary ways in which sites build the same form."""

import time

import pytest

import showonce
from tests.apps.support.web import json_reply, redirect
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import field, form, select, site, table, types

ROWS = table("Name|City", "Ada Byron|Bonn", "Bob Stone|Bath", "Cy Young|York")
STORED = [{"name": row["Name"], "city": row["City"]} for row in ROWS]
FIELDS = field("Name") + field("City")
SEND = "fetch('/api', {method: 'POST', body: new URLSearchParams(new FormData(document.forms[0]))})"

PAGES = {
    "a layout table without labels": """<form method=post action=/save><table>
        <tr><td>Name:<td><input name=name><tr><td>City:<td><input name=city>
        <tr><td><td><input id=go type=image alt=Save width=60 height=20></table></form>""",
    "a div for a button": f"""<form method=post action=/save>{FIELDS}</form>
        <div id=go onclick="document.forms[0].submit()">Save</div>""",
    "ids that change with every load": f"""{form(FIELDS).replace("<button", "<button id=go")}<script>
        for (const el of document.querySelectorAll("input"))
            el.id = el.className = "f" + Math.random()</script>""",
    "a button that waits for a valid form": f"""<form method=post action=/save
        oninput="setTimeout(() => go.disabled = !city.value, 200)">
        {FIELDS}<button id=go disabled>Save</button></form>""",
    "a list that grows, and no message": f"""<form onsubmit="event.preventDefault(); {SEND}.then(() => {{
        list.append(this.elements.name.value); this.reset() }})">
        {FIELDS}<button id=go>Add</button></form><p id=list>""",
    "a reply in a hidden frame": f"""<form method=post action=/save target=sink>
        {FIELDS}<button id=go>Save</button>
        </form><iframe name=sink></iframe>""",
    "a clock, a long poll and a sticky bar": f"""<p id=clock></p><div style="height:900px"></div>
        {form(FIELDS).replace("<button", "<button id=go")}<div style="height:400px"></div>
        <div style="position:fixed;bottom:0;left:0;right:0;height:60%;background:#eee">Offers</div><script>
        setInterval(() => clock.innerText = new Date().toISOString(), 50);
        (async () => {{ for (;;) await fetch("/poll") }})()</script>""",
}


@pytest.mark.parametrize("idiom", PAGES)
async def test_every_row_is_stored(idiom):
    async def teacher(page, row):
        await page.locator("[name=name]").fill(row["Name"])
        await page.locator("[name=city]").fill(row["City"])
        await page.locator("#go").focus() if "sticky" in idiom else None
        await (page.keyboard.press("Enter") if "sticky" in idiom else page.locator("#go").click())

    def poll(request):
        time.sleep(1.2)
        return json_reply([])

    with site(PAGES[idiom], api=lambda request: json_reply(shop.keep(request)), poll=poll) as shop:
        result = await showonce.run(await taught(shop.url, ROWS, teacher), ROWS, timeout_s=5)

    assert result.ok, notes(result)
    assert [{name: record[name] for name in ("name", "city")} for record in shop.stored] == STORED


async def test_a_confirmation_in_the_page_is_the_commit():
    page = f"""<form method=post action=/save>{FIELDS}
        <button type=button onclick="ask.showModal()">Save</button></form>
        <dialog id=ask>Really? <button onclick="document.forms[0].submit()">OK</button></dialog>"""

    async def teacher(page, row):
        await types(Name="{Name}", City="{City}")(page, row)
        await page.get_by_role("button", name="OK").click()

    with site(page) as shop:
        program = await taught(shop.url, ROWS, teacher)
        await showonce.run(program, ROWS, timeout_s=5)

    assert shop.stored == STORED
    assert "Click OK (this saves)" in program.explain()


async def test_options_that_load_late_and_a_look_up_that_overwrites_a_field():
    rows = table("Land|Town|Street", "DE|Bonn|Am Hof", "UK|Bath|Mill Lane", "DE|Kiel|Wall")

    def towns(request):
        time.sleep(0.3)
        return json_reply({"DE": ["Bonn", "Kiel"], "UK": ["Bath"]}[request.query["land"]])

    script = """<script>const {land, town, street} = document.forms[0];
        land.onchange = async () => {
            const names = await (await fetch("/towns?land=" + land.value)).json();
            town.replaceChildren(...names.map((name) => new Option(name)));
            street.value = "unknown";
        }</script>"""

    async def teacher(page, row):
        await page.get_by_label("Land").select_option(row["Land"])
        await page.get_by_label("Town").select_option(row["Town"])
        await types(Street="{Street}")(page, row)

    with site(
        form(select("Land", ["DE", "UK"]), select("Town", []), field("Street")) + script, towns=towns
    ) as shop:
        await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert shop.stored == [{name.lower(): cell for name, cell in row.items()} for row in rows]


async def test_a_refusal_that_redirects_to_the_same_list_as_success_does():
    flash = []

    def save(request):
        flash.append("Error: Bath is closed.") if request.form()["city"] == "Bath" else shop.keep(request)
        return redirect("/list")

    def listing(request):
        return (
            f'<div class="alert">{flash.pop() if flash else ""}</div><h1>People</h1><p>{shop.column("name")}'
        )

    with site(form(FIELDS), save=save, list=listing) as shop:
        result = await showonce.run(
            await taught(shop.url, ROWS, types(Name="{Name}", City="{City}")), ROWS, timeout_s=5
        )

    assert statuses(result) == ["done", "failed", "done"], notes(result)


async def test_a_search_that_answers_late_is_not_taken_for_a_missing_record():
    rows = table("Name|City", "Ada|Bonn", "Eve|Rome", "Bob|Bath", "Al|Kiel", "Cy|York")
    cities = dict.fromkeys(("Ada", "Bob", "Cy", "Alan"), "?")
    front = f"""{field("Search")}<a href="/edit">New person</a><ul id=found></ul><script>let timer;
        oninput = ({{target}}) => {{ clearTimeout(timer); timer = setTimeout(async () => {{
            const names = await (await fetch("/find?q=" + target.value)).json();
            const lines = names.map((n) => `<li><b>${{n}}</b> <a href="/edit?who=${{n}}">Edit</a>`);
            found.innerHTML = lines.join("") || "None";
        }}, 600) }}</script>"""

    def edit(request):
        who = request.query.get("who", "")
        return form(field("Name", value=who), field("City"), action="/save" if who else "/save?new=1")

    def save(request):
        sent = request.form()
        cities[sent["name"] + " again" * ("new" in request.query and sent["name"] in cities)] = sent["city"]
        return redirect("/saved")

    async def teacher(page, row):
        await page.get_by_label("Search").fill(row["Name"])
        await page.locator("#found:not(:empty)").wait_for()
        known = row["Name"] in cities
        await page.get_by_role("link", name="Edit" if known else "New person").click()
        await types(**({} if known else {"Name": "{Name}"}), City="{City}")(page, row)

    def find(request):
        return json_reply([name for name in cities if request.query["q"] in name])

    with site(front, find=find, edit=edit, save=save) as shop:
        program = await taught(shop.url, rows, teacher, extend=await taught(shop.url, rows, teacher))
        result = await showonce.run(program, rows, timeout_s=5)

    assert cities == {"Alan": "?", **{row["Name"]: row["City"] for row in rows}}, (
        program.explain(),
        notes(result),
    )
