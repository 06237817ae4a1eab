"""A paged table of Datasette, with a visit to each row's own page. All but the browser's start is timed."""

from contextlib import nullcontext
from functools import partial

import showonce
from benchmarks.speed import with_playwright, with_selenium
from benchmarks.speed.distance import far_away
from benchmarks.speed.launching import playwright_browser, selenium_browser
from benchmarks.speed.turns import FLOOR, OURS, PLAYWRIGHT, SELENIUM, Stopwatch, compare
from tests.apps import datasette

USUAL_ITEMS, PAGE_SIZE = 100, 20
DETAILS = "Bed", "Height", "Notes"


class Clock(showonce.Observer, Stopwatch):
    def __init__(self, count):
        self._count = count

    def started(self, **_):
        self.start()

    def row_ended(self, *_):
        self.stop(self._count)


async def taught(url, path):
    async with showonce.teach(url, headless=True) as demo:
        await demo.pick(demo.page.locator("td.col-name").first, "Name", every=True)
        await demo.all_pages()
        await demo.page.locator("td.col-id a").first.click()
        for name in DETAILS:
            await demo.pick(demo.page.locator(f"td.col-{name.lower()}"), name)
        program = await demo.finish()
    program.save(path)
    return program


async def ours(program, clock):
    result = await showonce.run(program, observer=clock)
    assert result.ok, result.problems
    return result.records


async def playwright(url, clock):
    async with playwright_browser() as browser:
        page = await browser.new_page()
        clock.started()
        records = await with_playwright.scrape(page, url)
        clock.row_ended()
    return records


async def selenium(url, clock):
    with selenium_browser() as driver:
        clock.started()
        records = with_selenium.scrape(driver, url)
        clock.row_ended()
    return records


async def floor(addresses, count):
    clock = Clock(count)
    async with playwright_browser() as browser:
        page = await browser.new_page()
        clock.started()
        for address in addresses:
            assert (await page.goto(address)).ok
        clock.row_ended()
    return clock.cost


async def measure(options, folder, round_trip_ms=0):
    with (
        datasette.running() as app,
        far_away(app.table_url, round_trip_ms) if round_trip_ms else nullcontext(app.table_url) as table,
    ):
        plants = app.plants()[: options.rows or USUAL_ITEMS]
        count = len(plants)
        # Even a few items have a second page.
        size = min(PAGE_SIZE, -(-count // 2))
        url = f"{table}?id__lte={count}&_size={size}"
        addresses = [f"{url}&_next={seen}" if seen else url for seen in range(0, count, size)]
        addresses += [f"{table}/{plant['Id']}" for plant in plants]
        wanted = [{name: plant[name] for name in ("Name", *DETAILS)} for plant in plants]

        async def checked(side, start):
            clock = Clock(count)
            records = await side(start, clock)
            assert records == wanted, f"{side.__name__} read {records}."
            return clock.cost

        sides = {
            OURS: partial(checked, ours, await taught(url, folder / "program.yaml")),
            PLAYWRIGHT: partial(checked, playwright, url),
            SELENIUM: partial(checked, selenium, url),
            FLOOR: partial(floor, addresses, count),
        }
        where = f" {round_trip_ms} ms away" if round_trip_ms else ""
        await compare(
            f"Datasette{where}, {count} detail pages, {size} to a list page: ms an item", sides, options
        )
