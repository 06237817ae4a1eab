"""The time for each further row. The first row on each page is left out, and with it start-up and sign-in."""

import asyncio
import itertools
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import showonce
from benchmarks.speed import with_playwright, with_selenium
from benchmarks.speed.launching import playwright_browser, selenium_browser
from benchmarks.speed.turns import FLOOR, OURS, PLAYWRIGHT, SELENIUM, Stopwatch, compare


class Clock(showonce.Observer, Stopwatch):
    def __init__(self, rows, pages):
        self._ended, self._first, self._last = itertools.count(1), pages, len(rows)

    def row_ended(self, *_):
        ended = next(self._ended)
        if ended == self._first:
            self.start()
        elif ended == self._last:
            self.stop(self._last - self._first)


def _drain(queue):
    while True:
        try:
            yield queue.popleft()
        except IndexError:
            return


async def _in_playwright(site, rows, pages, work):
    clock, waiting = Clock(rows, pages), iter(rows)

    async def ready(browser):
        page = await browser.new_page()
        await page.goto(site.url)
        if site.account:
            await with_playwright.sign_in(page, *site.account)
        return page

    async def worker(page):
        for row in waiting:
            await work(page, row)
            clock.row_ended()

    async with playwright_browser() as browser:
        await asyncio.gather(*map(worker, await asyncio.gather(*map(ready, [browser] * pages))))
    return clock.cost


async def playwright(site, rows, pages):
    async def work(page, row):
        if not site.blank_after_saving:
            await page.goto(site.url)
        await site.playwright(page, row)

    cost = await _in_playwright(site, rows, pages, work)
    site.check(rows)
    return cost


async def floor(site, rows, pages):
    async def work(page, row):
        for url in site.loads:
            await page.goto(url)

    return await _in_playwright(site, rows, pages, work)


async def selenium(site, rows, pages):
    """One driver works one tab at a time, so several pages are several browsers."""
    clock, waiting = Clock(rows, pages), deque(rows)

    def ready(_):
        driver = stack.enter_context(selenium_browser())
        driver.get(site.url)
        if site.account:
            with_selenium.sign_in(driver, *site.account)
        return driver

    def worker(driver):
        for row in _drain(waiting):
            if not site.blank_after_saving:
                driver.get(site.url)
            site.selenium(driver, row)
            clock.row_ended()

    with ExitStack() as stack, ThreadPoolExecutor(pages) as threads:
        list(threads.map(worker, list(threads.map(ready, range(pages)))))
    site.check(rows)
    return clock.cost


async def ours(program, site, rows, pages):
    clock = Clock(rows, pages)
    result = await showonce.run(program, rows, workers=pages, batch="again", observer=clock)
    assert result.ok, result.problems
    site.check(rows)
    return clock.cost


async def measure(kind, options, folder):
    with kind.running() as site:
        program = await site.taught(site.rows(kind.usual_rows), folder / "program.yaml")
        sides = {OURS: partial(ours, program), PLAYWRIGHT: playwright, SELENIUM: selenium, FLOOR: floor}
        for pages in options.pages or site.pages:
            # Several pages need more rows, so that the last ones, which run alone, count for little.
            rows = site.rows(pages + (options.rows or kind.usual_rows * min(pages, 2)))
            await compare(
                f"{site.title}, on {pages} page{'s' * (pages > 1)}: ms a row",
                {name: partial(side, site, rows, pages) for name, side in sides.items()},
                options,
            )
