"""Every record of a list, once, however its pages are turned."""

import pytest

from showonce.program.lists import FieldPath
from tests.apps.support.web import Reply
from tests.lists import sites
from tests.lists.sites import only


async def pick_all(job, *, pages=True):
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await demo.pick(job.at(".city"), "City")
        if pages:
            await demo.all_pages()


@pytest.mark.parametrize(
    "script",
    [
        "NAME city pages",
        "pages NAME CITY",
        "name pages CITY",
        "name city name2 city2 pages",
        "name city name2 next",
        "NAME city next name city",
        "next NAME CITY",
    ],
)
async def test_any_order_of_picking_and_paging_teaches_the_same_job(job, site, script):
    sites.served_pages(site)
    async with job.teach() as demo:
        for word in script.split():
            field = word.lower().rstrip("2")
            if word == "pages":
                await demo.all_pages()
            elif word == "next":
                await job.page.get_by_text("Next").click()
            else:
                await demo.pick(job.at(f".{field}", word.count("2")), field.title(), every=word.isupper())

    assert await job.records() == only(site.people, "Name", "City")


async def test_without_paging_only_the_shown_page_is_read(job, site):
    sites.served_pages(site, total=10)
    await pick_all(job, pages=False)

    assert await job.records() == only(site.people[:4], "Name", "City")


@pytest.mark.parametrize("pager", ["numbers", "never ends", "wraps round", "posted"])
async def test_the_last_page_ends_the_list(job, site, pager):
    sites.served_pages(site, pager)
    await pick_all(job)

    assert await job.records() == only(site.people, "Name", "City")


@pytest.mark.parametrize(
    ("pager", "words"), [("numbers", "2"), ("posted", "Next"), ("unknown words", "Tovább")]
)
async def test_one_click_teaches_the_pager(job, site, pager, words):
    sites.served_pages(site, pager)
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await job.page.get_by_text(words, exact=True).click()

    assert await job.records() == only(site.people, "Name")


@pytest.mark.parametrize("idiom", ["drawn pages", "load more", "endless"])
async def test_lists_that_a_script_extends_keep_their_equal_records(job, site, idiom):
    site.people[4] = site.people[8] = site.people[3]
    sites.scripted_pages(site, idiom)
    await pick_all(job)

    assert await job.records() == only(site.people, "Name", "City")


async def test_a_record_that_a_feed_sends_twice_comes_once(job, site):
    sites.scripted_pages(site, "load more", link="", overlap=1)
    await pick_all(job)

    assert await job.records() == only(site.people, "Name", "City")


async def test_a_virtual_list_keeps_equal_records_and_repeats_none(job, site):
    site.people = sites.people(70)
    site.people[8:40] = [site.people[8]] * 32
    sites.virtual_list(site)
    await pick_all(job, pages=False)

    assert await job.records() == only(site.people, "Name", "City")


async def test_a_stated_total_that_is_not_reached_is_no_success(job, site):
    sites.served_pages(site, total=12)
    await pick_all(job)

    result = await job.run()

    assert (result.ok, len(result.records)) == (False, 10)
    assert "has 12 records, but only 10" in result.problems[0]


@pytest.mark.parametrize("idiom", ["load more", "endless"])
async def test_a_broken_request_is_not_the_end_of_the_list(job, site, idiom):
    sites.scripted_pages(site, idiom)
    await pick_all(job)
    site.interfere = lambda request: Reply("Oops", 500) if request.query.get("page") == "3" else None

    result = await job.run()

    assert not result.ok
    assert "500" in result.problems[0]


async def test_a_list_that_has_vanished_is_an_error_that_names_the_step(job, site):
    sites.served_pages(site)
    await pick_all(job)
    site.routes["/"] = lambda request: sites.html("<h1>Welcome to our new site</h1>")

    result = await job.run(timeout_s=2)

    assert not result.ok
    assert "is not on the page" in result.problems[0]
    assert "Step 1: For each of the items" in result.problems[0]


@pytest.mark.parametrize("scripted", [False, True])
async def test_a_page_that_is_refused_with_429_is_asked_for_again(job, site, scripted):
    sites.scripted_pages(site, "load more") if scripted else sites.served_pages(site)
    await pick_all(job)
    refusals = [Reply("Slow down", 429, headers={"Retry-After": "1"})]
    site.interfere = lambda request: refusals.pop() if refusals and request.query.get("page") == "2" else None

    assert await job.records() == only(site.people, "Name", "City")
    assert not refusals


@pytest.mark.parametrize("column", [None, 4, "2024"])
def test_a_cell_is_the_same_after_the_trip_through_a_file(column):
    written = FieldPath(column=column).model_dump(mode="json", exclude_defaults=True)

    assert FieldPath(**{name: str(value) for name, value in written.items()}).column == column
