"""Opening each item, searching for each row, and lists inside records."""

from pathlib import Path

import pytest

from tests.apps.support.web import Reply
from tests.lists import sites
from tests.lists.sites import only

pytestmark = pytest.mark.slow

DETAILS = "Name", "Phone", "Email"


async def pick_details(demo, page):
    await demo.pick(page.locator(".phone"), "Phone")
    await demo.pick(page.locator(".email"), "Email")


@pytest.mark.parametrize(
    ("paging", "way_back"),
    [
        ("next link", "back"),
        ("next link", "link"),
        ("next link", "none"),
        ("posted", "link"),
        ("drawn pages", "back"),
        ("load more", "link"),
    ],
)
async def test_each_item_is_opened_whatever_the_way_back(job, site, paging, way_back):
    (sites.served_pages if paging in sites.PAGERS else sites.scripted_pages)(site, paging, link="")
    async with job.teach() as demo:
        await demo.pick(job.at(".name a"), "Name", every=True)
        await job.at(".name a").click()
        await pick_details(demo, job.page)
        if way_back != "none":
            await (job.page.go_back() if way_back == "back" else job.page.get_by_text("All people").click())
        await demo.all_pages()

    assert await job.records() == only(site.people, *DETAILS)


async def test_two_opened_items_stand_for_all(job, site):
    sites.served_pages(site, link="")
    async with job.teach() as demo:
        for number in range(2):
            await job.at(".name a", number).click()
            await demo.pick(job.at("h1"), "Name")
            await pick_details(demo, job.page)
            await job.page.go_back()
        await job.page.get_by_text("Next").click()

    assert await job.records() == only(site.people, *DETAILS)


@pytest.mark.parametrize("closes", [True, False])
async def test_items_that_open_in_a_tab(job, site, closes):
    sites.served_pages(site, link="target=_blank")
    async with job.teach() as demo:
        await demo.pick(job.at(".name a"), "Name", every=True)
        await demo.all_pages()
        async with job.page.expect_popup() as opening:
            await job.at(".name a").click()
        await pick_details(demo, await opening.value)
        if closes:
            await (await opening.value).close()

    assert await job.records() == only(site.people, *DETAILS)


@pytest.mark.parametrize("layer", ["dialog", "dialog left open", "pane"])
async def test_a_layer_never_gives_the_values_of_the_item_before(job, site, layer):
    site.people = site.people[:5]
    sites.layered(site, modal=layer != "pane")
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await job.at("td button").click()
        await pick_details(demo, job.page)
        if layer == "dialog":
            await job.page.get_by_role("button", name="Close").click()

    assert await job.records() == only(site.people, *DETAILS)


async def test_a_broken_detail_page_is_reported_and_the_others_are_read(job, site):
    sites.served_pages(site, link="")
    async with job.teach() as demo:
        await demo.pick(job.at(".name a"), "Name", every=True)
        await job.at(".name a").click()
        await pick_details(demo, job.page)
    site.interfere = lambda request: Reply("Oops", 500) if request.query.get("id") == "101" else None

    result = await job.run()

    assert [record["Name"] for record in result.records] == ["Ada Stone", "Cyd Stone", "Dee Stone"]
    assert not result.ok
    assert "Bo Stone" in result.problems[0]


async def search(job, rows, *, as_typed=False):
    async with job.teach(rows) as demo:
        demo.show_row(0)
        await job.page.get_by_label("City").fill(demo.row["Town"])
        if not as_typed:
            await job.page.get_by_role("button", name="Search").click()
        await job.page.get_by_text("Lima").first.wait_for(state="detached")
        await demo.pick(job.at(".name"), "Name", every=True)
        await demo.all_pages()


@pytest.mark.parametrize("as_typed", [False, True])
@pytest.mark.parametrize("count", [2, 14])
async def test_each_row_gets_all_its_results_and_none_is_a_success(job, site, as_typed, count):
    site.people = sites.people(count)
    sites.searchable(site, as_typed=as_typed)
    rows = [{"Town": town} for town in ("Oslo", "Rome", "Lima")]
    await search(job, rows, as_typed=as_typed)
    site.people = sites.people(14)

    found = [(record["Town"], record["Name"]) for record in await job.records(rows)]

    by_town = {town: [(town, p["Name"]) for p in site.people if p["City"] == town] for town in sites.CITIES}
    assert found == [*by_town["Oslo"], ("Rome", ""), *by_town["Lima"]]


async def test_a_search_whose_page_shows_neither_results_nor_their_absence_fails(job, site):
    sites.searchable(site, nothing="<p>Down for maintenance</p>")
    rows = [{"Town": "Oslo"}, {"Town": "Rome"}]
    await search(job, rows)

    result = await job.run(rows, timeout_s=3)

    assert [record["showonce_status"] for record in result.records] == ["done"] * 4 + ["failed"]


TAGS = {"Ada": ["red", "blue"], "Bo": ["green"], "Cyd": [], "Dee": ["red", "pink", "grey"]}


@pytest.mark.parametrize("first", ["Ada", "Bo"])
@pytest.mark.parametrize(
    "markup", ["<ul>{}</ul>|<li class=tag>{}</li>", "<p>{}</p>|<a class=tag href=#>{}</a> "]
)
async def test_a_list_inside_each_record(job, site, markup, first):
    around, tag = markup.split("|")
    tags = {first: TAGS[first], **TAGS}
    cards = (
        f"<div class=card><h3>{name}</h3>{around.format(''.join(map(tag.format, own)))}<i>{name}!</i></div>"
        for name, own in tags.items()
    )
    page = sites.html("".join(cards))
    site.routes["/"] = lambda request: page
    async with job.teach() as demo:
        await demo.pick(job.at("h3"), "Name", every=True)
        await demo.pick(job.at(".tag"), "Tag", every=True)
        await demo.pick(job.at("i"), "Call", every=True)

    expected = [{"Name": name, "Tag": tag, "Call": f"{name}!"} for name in tags for tag in tags[name] or [""]]
    assert await job.records() == expected


async def test_a_heading_picked_with_a_list_is_in_every_record(job, site):
    page = sites.html("<h1>Staff</h1>" + sites.table(map(sites.row, site.people)))
    site.routes["/"] = lambda request: page
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await demo.pick(job.at("h1"), "List")

    assert await job.records() == [{"Name": person["Name"], "List": "Staff"} for person in site.people]


@pytest.mark.parametrize("every", [True, False])
async def test_a_file_is_kept_for_each_item(job, site, every):
    rows = [sites.row(one, action=f"<a href='/file?id={one['Id']}'>Download</a>") for one in site.people[:4]]
    attached = {"Content-Disposition": "attachment; filename=card.txt"}
    site.routes["/"] = lambda request: sites.html(sites.table(rows, action=True))
    site.routes["/file"] = lambda request: Reply(request.query["id"], headers=attached)
    async with job.teach() as demo:
        if every:
            await demo.pick(job.at(".name"), "Name", every=True)
        for number in range(1 if every else 2):
            async with job.page.expect_download():
                await job.at("td a", number).click()

    files = [Path(record["download"]).read_text() for record in await job.records()]

    assert files == ["100", "101", "102", "103"]


@pytest.mark.parametrize("comes_back", [True, False])
async def test_items_of_a_page_that_draws_list_and_details_in_turn(job, site, comes_back):
    site.people = site.people[:3]
    rows = sites.table(
        (sites.row(one, action=f"<button onclick=show({one['Id']})>Open</button>") for one in site.people),
        action=True,
    )
    script = """const list = out.innerHTML; const back = () => out.innerHTML = list;
      const show = async id => out.innerHTML =
        await (await fetch('/facts?id=' + id)).text() + '<button onclick=back()>To the list</button>';"""
    site.routes["/"] = lambda request: sites.html(f"<div id=out>{rows}</div>", script)
    site.routes["/facts"] = lambda request: Reply(sites.facts(site.find(request)))
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await job.at("td button").click()
        await pick_details(demo, job.page)
        if comes_back:
            await job.page.get_by_text("To the list").click()

    assert await job.records() == only(site.people, *DETAILS)


async def test_a_search_for_each_row_opens_each_result(job, site):
    def listing(request):
        found = [sites.row(one, link="") for one in site.people[:6] if request.form().get("q") == one["City"]]
        search = "<form method=post><label>City <input name=q></label><button>Search</button></form>"
        return Reply(
            sites.html(search + (sites.table(found) if found else "<p>No matches</p>")).body,
            headers={"Cache-Control": "private"},
        )

    site.routes["/"] = listing
    rows = [{"Town": town} for town in ("Oslo", "Rome", "Lima")]
    async with job.teach(rows) as demo:
        await job.page.get_by_label("City").fill(demo.row["Town"])
        await job.page.get_by_role("button", name="Search").click()
        await demo.pick(job.at(".name a"), "Name", every=True)
        await job.at(".name a").click()
        await demo.pick(job.at(".email"), "Email")

    emails = [record["Email"] for record in await job.records(rows)]

    assert emails == ["p0@example.com", "p3@example.com", "", "p1@example.com", "p4@example.com"]
