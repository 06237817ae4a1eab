"""Going from one item's page to the next without the list, and the links for which that would be wrong."""

import pytest

from tests.apps.support.web import Reply, redirect
from tests.lists import sites
from tests.lists.sites import only

pytestmark = pytest.mark.slow


async def show(job, *, pages):
    async with job.teach() as demo:
        await demo.pick(job.at(".name a"), "Name", every=True)
        if pages:
            await demo.all_pages()
        await job.at(".name a").click()
        await demo.pick(job.at(".email"), "Email")


async def emails(job, *, pages=True):
    await show(job, pages=pages)
    job.site.log.clear()
    return await job.records()


def asked(site, path, name):
    return [query.get(name) for asked_for, query in site.log if asked_for == path]


def with_script(site, script):
    listing = site.routes["/"]
    site.routes["/"] = lambda request: Reply(f"{listing(request).body}<script>{script}</script>")


async def test_plain_links_are_followed_without_loading_the_list_again(job, site):
    site.people = sites.people(20)
    sites.served_pages(site, link="")
    referrers = {}
    site.interfere = lambda request: referrers.update({request.query.get("id"): request.headers["Referer"]})

    assert await emails(job) == only(site.people, "Name", "Email")
    assert asked(site, "/person", "id") == [person["Id"] for person in site.people]
    assert asked(site, "/", "page")[-3:] == ["3", "4", "5"]
    assert referrers["114"] == f"{site.url}?page=4"


@pytest.mark.parametrize(
    "effect",
    [
        "document.cookie = 'chosen=' + id",
        "const ask = new XMLHttpRequest(); ask.open('GET', '/choose?id=' + id, false); ask.send()",
        "event.preventDefault(); location = event.target.href + '&chosen=' + id",
    ],
)
async def test_a_link_whose_click_does_more_is_always_clicked(job, site, effect):
    site.size, site.people, chosen = 5, site.people[:5], []
    sites.served_pages(site, link="")
    with_script(site, f"onclick = event => {{ const id = event.target.href.split('=')[1]; {effect} }}")
    site.routes["/choose"] = lambda request: chosen.append(request.query["id"]) or Reply()

    def person(request):
        request.query["id"] = request.query.get("chosen") or request.cookie("chosen") or chosen[-1]
        return site.person(request)

    site.routes["/person"] = person

    assert await emails(job, pages=False) == only(site.people, "Name", "Email")


async def test_links_that_work_only_straight_from_the_list_are_clicked_once_one_has_failed(job, site):
    site.size, site.people, valid = 6, site.people[:6], []
    sites.served_pages(site, link="")
    listing = site.routes["/"]

    def with_ticket(request):
        valid[:] = ["ticket"]
        return listing(request)

    site.routes["/"] = with_ticket
    site.routes["/person"] = lambda request: valid.pop() and site.person(request) if valid else Reply("", 404)

    assert await emails(job, pages=False) == only(site.people, "Name", "Email")
    # On a busy machine a click can go unproved, and then it is a later link that fails.
    assert len(asked(site, "/person", "id")) == len(site.people) + 1


async def test_a_pager_that_works_only_straight_from_its_page_loses_no_page(job, site):
    site.size, site.people, furthest = 2, site.people[:8], [1]
    sites.served_pages(site, link="")
    listing = site.routes["/"]

    def in_order(request):
        number = int(request.query.get("page", 1))
        if number > furthest[0] and site.log[-2][0] == "/person":
            return redirect("/")
        furthest[0] = max(furthest[0], number)
        return listing(request)

    site.routes["/"] = in_order

    assert await emails(job) == only(site.people, "Name", "Email")


async def test_a_list_that_loses_each_opened_item_gives_them_all(job, site):
    sites.served_pages(site, link="")
    everyone, opened = site.people, []

    def person(request):
        reply = site.person(request)
        opened.append(request.query["id"])
        # The first opening is the demonstration's.
        site.people = [one for one in everyone if one["Id"] not in opened[1:]]
        return reply

    listing = site.routes["/"]
    site.routes["/person"] = person
    site.routes["/"] = lambda request: listing(request) if site.people else sites.html("<p>No results.</p>")

    assert await emails(job) == only(everyone, "Name", "Email")


async def test_a_link_to_a_file_does_not_get_the_values_of_the_item_before(job, site):
    sites.served_pages(site, link="")
    site.people = site.people[:4]
    await show(job, pages=False)
    attached = Reply("A file", headers={"Content-Disposition": "attachment"})
    site.interfere = lambda request: attached if request.query.get("id") == "103" else None

    result = await job.run(timeout_s=3)

    assert not result.ok
    assert result.records == only(site.people[:3], "Name", "Email")
