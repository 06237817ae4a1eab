"""Pages in other styles than the shops', each for one way in which a request can go wrong."""

import showonce
from tests.apps.support.web import json_reply
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import box, field, form, site, table

SAVES_AT_ONCE = """<h1>Preferences</h1><p id="said" role="status"></p>{}<script>
for (const box of document.querySelectorAll("input")) box.onchange = async () => {{
  await fetch("/prefer", {{method: "POST", headers: {{"Content-Type": "application/json"}},
    body: JSON.stringify({{guest: location.search.slice(1), option: box.name}})}});
  said.textContent = `Saved ${{box.name}}.`;
}};</script>"""


def ticks(*labels, then="Save"):
    async def teacher(page, row):
        await page.get_by_label("Guest").fill(row["Guest"])
        for label in labels:
            await page.get_by_label(label, exact=True).check()
        await page.get_by_role("button", name=then).click()

    return teacher


def ticked(shop):
    return [sorted(name for name, value in one.items() if value == "on") for one in shop.stored]


async def test_where_a_tick_is_saved_at_once_none_is_made_for_a_row_with_an_unsure_request():
    rows = table(
        "Guest|Wishes", "Ann|late checkout, extra pillows, cot", "Bob|cot, my usual", "Cy|extra pillows, cot"
    )
    links = "".join(f'<p><a href="/guest?{row["Guest"]}">{row["Guest"]}</a></p>' for row in rows)
    boxes = "".join(map(box, ["Late checkout", "Extra pillows", "Cot"]))

    async def teacher(page, row):
        await page.get_by_role("link", name=row["Guest"]).click()
        for label in ("Late checkout", "Extra pillows", "Cot"):
            async with page.expect_response("**/prefer"):
                await page.get_by_label(label).check()

    with site(
        links, guest=SAVES_AT_ONCE.format(boxes), prefer=lambda sent: json_reply(hotel.keep(sent))
    ) as hotel:
        program = await taught(hotel.url, rows, teacher, requests="Wishes")
        await showonce.run(program, rows, dry_run=True)
        assert hotel.column("guest") == ["Ann"] * 3
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "parked", "done"], notes(result)
    assert hotel.stored[3:] == [{"guest": "Cy", "option": name} for name in ("extra_pillows", "cot")]


async def test_a_tick_that_no_request_asked_for_belongs_to_every_row():
    rows = table("Guest|Wishes", "Ann|I am bringing my dog, sea view", "Bob|late checkout")
    labels = ["Pet friendly room", "Sea view", "Late checkout", "Email me the invoice", "I accept the terms"]
    with site(form(field("Guest"), *map(box, labels))) as hotel:
        program = await taught(hotel.url, rows, ticks(*labels[:2], *labels[3:]), requests="Wishes")
        result = await showonce.run(program, rows)

    assert result.ok, notes(result)
    assert ticked(hotel)[1] == ["email_me_the_invoice", "i_accept_the_terms", "late_checkout"]


async def test_a_choice_that_brings_further_options_is_made_only_for_the_rows_that_need_them():
    rows = table(
        "Guest|Wishes", "Ann|sea view, croissants", "Bob|sea view", "Cy|porridge", "Di|porridge, a pony"
    )
    dishes = (box("Croissants") + box("Porridge")).replace('"', "&quot;")
    breakfast = box("Room service", extra=f"""onchange="menu.innerHTML = this.checked ? '{dishes}' : ''" """)
    with site(form(field("Guest"), box("Sea view"), breakfast, '<div id="menu"></div>')) as hotel:
        program = await taught(
            hotel.url, rows, ticks("Sea view", "Room service", "Croissants"), requests="Wishes"
        )
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "done", "done", "parked"], notes(result)
    assert ticked(hotel)[1:] == [["sea_view"], ["porridge", "room_service"]]


async def test_a_request_after_the_first_save_is_judged_before_that_save():
    rows = table("Guest|Wishes", "Ann|sea view, airport shuttle", "Bob|sea view, a pony", "Cy|bicycle hire")
    first = form(field("Guest"), box("Sea view"), button="Create booking", action="/book")
    second = '<p role="status">The booking was created.</p>' + form(
        box("Airport shuttle"), box("Bicycle hire")
    )

    async def teacher(page, row):
        await ticks("Sea view", then="Create booking")(page, row)
        await page.get_by_label("Airport shuttle").check()
        await page.get_by_role("button", name="Save").click()

    with site(first, book=lambda sent: hotel.keep(sent) and second) as hotel:
        program = await taught(hotel.url, rows, teacher, requests="Wishes")
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "parked", "done"], notes(result)
    assert hotel.stored[2:] == [{"guest": "Cy"}, {"bicycle_hire": "on"}]


async def test_an_option_that_is_sold_out_is_not_replaced_by_the_next_best():
    rows = table("Guest|Wishes", "Ann|late checkout, cot", "Bob|sea view")
    boxes = [box("Late checkout"), box("Cot"), box("Sea view", extra="disabled"), box("Partial sea view")]
    with site(form(field("Guest"), *boxes)) as hotel:
        program = await taught(hotel.url, rows, ticks("Late checkout", "Cot"), requests="Wishes")
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "parked"]
    assert '"Sea view" is not available' in notes(result)[1]


async def test_showing_a_parked_row_settles_it_and_adds_its_way():
    rows = table("Guest|Wishes", "Ann|late checkout, cot", "Bob|my usual", "Cy|my usual", "Di|sauna")
    opens = """<span onclick="this.nextSibling.innerHTML = `{}`">Wellness</span><div></div>"""
    wellness = opens.format((box("Massage") + box("Sauna")).replace('"', "&quot;"))

    with site(form(field("Guest"), box("Late checkout"), box("Cot"), wellness)) as hotel:
        program = await taught(hotel.url, rows, ticks("Late checkout", "Cot"), requests="Wishes")
        assert statuses(await showonce.run(program, rows)) == ["done", "parked", "parked", "parked"]
        async with showonce.teach(
            extend=program, entry=showonce.unsettled(program)[0], headless=True
        ) as demo:
            await demo.page.get_by_text("Wellness").click()
            await ticks("Massage")(demo.page, demo.row)
            program = await demo.finish()
        result = await showonce.run(program, rows)

    assert statuses(result) == ["done", "done", "parked", "done"], notes(result)
    assert ticked(hotel)[1:] == [["massage"], ["sauna"]]


UNMARKED = """<style>.hid, .menu ul {display: none}
.menu:hover ul {display: block} li, span {cursor: pointer}</style>
<label>Guest <input id="guest"></label>
<div><button class="t" onclick="turn(0)">Room</button>
<button class="t" onclick="turn(1)">Transport</button></div>
<div class="p"><button onclick="add(this)">Cot</button>
<button onclick="add(this)">Extra pillows</button></div>
<div class="p hid"><button onclick="add(this)">Airport shuttle</button>
<button onclick="add(this)">Bicycle</button></div>
<p id="sum"></p><button onclick="save()">Save</button><p id="said" role="status"></p>
<div class="menu"><span>Wellness</span>
<ul><li onclick="add(this)">Sauna<li onclick="add(this)">Massage</ul></div>
<script>
const chosen = [], add = (one) => { chosen.push(one.textContent); sum.textContent = chosen; };
const turn = (to) => document.querySelectorAll(".p").forEach((p, at) => p.classList.toggle("hid", at !== to));
async function save() {
  await fetch("/keep", {method: "POST", headers: {"Content-Type": "application/json"},
    body: JSON.stringify(chosen)});
  said.textContent = `Saved for ${guest.value}.`;
}
</script>"""


async def test_tabs_and_menus_that_nothing_marks_are_opened_and_never_chosen():
    rows = table(
        "Guest|Wishes", "Ann|a cot, airport shuttle, extra pillows", "Bob|bicycle, massage, more pillows"
    )

    async def teacher(page, row):
        await page.get_by_label("Guest").fill(row["Guest"])
        for name in ("Cot", "Extra pillows", "Transport", "Airport shuttle", "Save"):
            await page.get_by_role("button", name=name).click()

    with site(UNMARKED, keep=lambda sent: json_reply(hotel.keep(sent))) as hotel:
        program = await taught(hotel.url, rows, teacher, requests="Wishes")
        result = await showonce.run(program, rows)

    assert result.ok, notes(result)
    assert sorted(hotel.stored[1]) == ["Bicycle", "Extra pillows", "Massage"]
