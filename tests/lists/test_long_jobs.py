"""Long jobs from the command line: crashes, limits and result files."""

import asyncio
import os
import signal
import threading

import pytest

from tests.apps.support.web import Reply
from tests.lists import sites
from tests.lists.sites import only
from tests.support.jobs import command, read_csv, start_command

pytestmark = pytest.mark.slow


async def saved_scrape(job, folder, *, opens=False):
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await demo.pick(job.at(".city"), "City")
        await demo.all_pages()
        if opens:
            await job.at(".name a").click()
            await demo.pick(job.at(".email"), "Email")
    return "run", job.path, "-o", folder / "out.csv"


async def kill_at(site, arguments, is_the_moment, *, after_handling=False):
    """Run the command, and kill it while the site is answering a certain request."""
    reached, killed = threading.Event(), threading.Event()

    def hold(request):
        if is_the_moment(request):
            reply = site.routes[request.path](request) if after_handling else Reply()
            reached.set()
            killed.wait(60)
            return reply
        return None

    site.interfere = hold
    process = await start_command(*arguments)
    while process.returncode is None and not await asyncio.to_thread(reached.wait, 0.2):
        pass
    assert reached.is_set(), await process.stdout.read()
    os.killpg(process.pid, signal.SIGKILL)
    await process.wait()
    site.interfere = lambda request: None
    killed.set()
    site.log.clear()


@pytest.mark.parametrize("paging", ["wraps round", "drawn pages", "load more"])
async def test_a_killed_scrape_goes_on_where_it_was(job, site, tmp_path, paging):
    (sites.served_pages if paging in sites.PAGERS else sites.scripted_pages)(site, paging, link="")
    arguments = await saved_scrape(job, tmp_path, opens=True)
    await kill_at(site, arguments, lambda request: request.query.get("id") == "106")

    finished = await command(*arguments)

    assert finished.status == 0, finished.output
    assert read_csv(tmp_path / "out.csv") == only(site.people, "Name", "City", "Email")
    assert [query["id"] for path, query in site.log if path == "/person"] == ["106", "107", "108", "109"]


async def test_a_crash_in_a_commit_doubles_no_item(job, site, tmp_path):
    sites.workable(site, "keeps")
    async with job.teach() as demo:
        await demo.pick(job.at(".name"), "Name", every=True)
        await job.at("td button").click()
        await demo.all_pages()
    arguments = "run", job.path, "-o", tmp_path / "out.csv"
    await kill_at(site, arguments, lambda request: request.query.get("id") == "105", after_handling=True)

    finished = await command(*arguments)

    assert site.received == [person["Id"] for person in site.people]
    assert finished.status == 1
    assert "review" in finished.output
    sure = [person for person in site.people if person["Id"] not in ("100", "105")]
    assert read_csv(tmp_path / "out.csv") == only(sure, "Name")


async def test_a_limit_on_a_loop_that_saves_holds_and_the_next_run_does_the_rest(job, site):
    sites.workable(site, "keeps")
    async with job.teach() as demo:
        for number in range(2):
            await job.at("td button", number).click()
            await job.page.get_by_text(f"{site.people[number]['Name']} was approved").wait_for()
        await demo.all_pages()

    await job.records(limit=3)
    sent_first = len(site.received)
    await job.records()

    assert (sent_first, site.received) == (5, [person["Id"] for person in site.people])


async def test_limit_rate_new_and_a_failed_run_that_spares_the_good_file(job, site, tmp_path):
    sites.served_pages(site)
    arguments, out = await saved_scrape(job, tmp_path), tmp_path / "out.csv"
    site.log.clear()

    assert (await command(*arguments, "--limit", 5, "--rate", 600)).status == 0
    assert read_csv(out) == only(site.people[:5], "Name", "City")
    assert ("/", {"page": "3"}) not in site.log

    assert (await command(*arguments, "--new")).status == 0
    everyone = only(site.people, "Name", "City")
    assert read_csv(out) == everyone

    site.people = sites.people(11)
    site.people[1]["City"] = "Rome"
    site.interfere = lambda request: Reply("Oops", 500) if request.query.get("page") == "2" else None
    assert (await command(*arguments, "--new")).status == 1
    assert read_csv(out) == everyone

    site.interfere = lambda request: None
    site.people[0]["City"] = "Bern"
    assert (await command(*arguments, "--new")).status == 0
    assert read_csv(out) == only([site.people[at] for at in (0, 1, 10)], "Name", "City")
