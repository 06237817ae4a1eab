"""The time for each further row, beside a plain Playwright script doing the same job.

    python -m benchmarks.entry                  the form and Django, on one page and on four
    python -m benchmarks.entry --rows 500 --job form --pages 1

Both sides use the same browser, started the same way, and the same site, which runs in a process of its
own. They take turns, and after each turn the site must hold exactly the rows that were given. A turn is
timed from the end of its first row on each page, so start-up and sign-in are left out. showonce runs a saved
program, with its ledger on disk and every check on. The floor is the same page loads with no form filled.
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from multiprocessing.managers import BaseManager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import expect

import showonce
from showonce.browser.launch import browsers
from showonce.practice import BOXES, FIELDS, PracticeSite
from showonce.runner.settings import Observer
from tests.apps import django_admin as office


class RemoteSite:
    def __init__(self):
        self._site = PracticeSite(sign_in=False).__enter__()

    def url(self):
        return self._site.form_url

    def take(self):
        """What was stored, after which the site begins anew at the same address."""
        stored, port = self._site.customers, urlsplit(self._site.url).port
        self._site.__exit__()
        self._site = PracticeSite(sign_in=False, port=port).__enter__()
        return stored


class Elsewhere(BaseManager):
    pass


Elsewhere.register("Site", RemoteSite)


class Form:
    """Six text fields, three check boxes and a submit."""

    def __init__(self, site):
        self.site, self.url = site, site.url()
        self.loads = [self.url, self.url]

    @classmethod
    @contextmanager
    def running(cls):
        with Elsewhere() as manager:
            yield cls(manager.Site())

    def rows(self, count):
        def row(n):
            texts = {name: f"p{n}@example.org" if name == "Email" else f"{name} {n}" for name in FIELDS}
            return texts | {name: "no" if n >> bit & 1 else "yes" for bit, name in enumerate(BOXES)}

        return [row(n) for n in range(count)]

    async def begin(self, page):
        await page.goto(self.url)

    async def enter(self, page, row):
        for name in FIELDS:
            await page.get_by_label(name, exact=True).fill(row[name])
        for name in BOXES:
            await page.get_by_label(name, exact=True).set_checked(row[name] == "yes")
        await page.get_by_role("button", name="Add customer").click()
        await expect(page.get_by_text("was added")).to_be_visible()

    def check(self, rows):
        wanted = (row | {name: row[name] == "yes" for name in BOXES} for row in rows)
        assert sorted(map(repr, self.site.take())) == sorted(map(repr, wanted))


class Django:
    """The admin's form for a model of eleven fields."""

    def __init__(self, app):
        self.app, self.url = app, f"{app.url}office/customer/add/"
        self.loads = [self.url, f"{app.url}office/customer/"]
        os.environ["SHOWONCE_SECRET_PASSWORD"] = office.PASSWORD

    @classmethod
    @contextmanager
    def running(cls):
        with office.running() as app:
            yield cls(app)

    rows = staticmethod(office.customer_rows)

    async def begin(self, page):
        await page.goto(self.url)
        await office.sign_in(page)

    async def enter(self, page, row):
        for name in filter(
            row.get, ("Name", "Email", "Code", "Notes", "Joined", "Credit limit", "Employees")
        ):
            await page.get_by_label(f"{name}:", exact=True).fill(row[name])
        if row["Tier"]:
            await page.get_by_label("Tier:").select_option(label=row["Tier"])
        if row["Contact by"]:
            await page.get_by_role("radio", name=row["Contact by"]).check()
        for name in filter(row.get, ("Active", "Newsletter")):
            await page.get_by_role("checkbox", name=name).set_checked(row[name] == "yes")
        await page.get_by_role("button", name="Save", exact=True).click()
        await expect(page.get_by_text("was added successfully")).to_be_visible()

    def check(self, rows):
        assert sorted(map(repr, self.app.customers())) == sorted(map(repr, rows))
        self.app.reset()


class Clock(Observer):
    def __init__(self, pages):
        self.ends, self._pages = [], pages

    def row_ended(self, *_):
        self.ends.append(time.perf_counter())

    def ms_a_row(self):
        return 1000 * (self.ends[-1] - self.ends[self._pages - 1]) / (len(self.ends) - self._pages)


async def scripted(job, rows, pages, work):
    clock, waiting = Clock(pages), iter(rows)

    async def worker(browser):
        page = await (await browser.new_context()).new_page()
        await job.begin(page)
        for row in waiting:
            await work(page, row)
            clock.row_ended()

    async with browsers(headless=True) as source:
        browser = await source.get()
        await asyncio.gather(*(worker(browser) for _ in range(pages)))
    return clock.ms_a_row()


async def peer(job, rows, pages):
    async def work(page, row):
        await page.goto(job.url)
        await job.enter(page, row)

    result = await scripted(job, rows, pages, work)
    job.check(rows)
    return result


async def floor(job, rows, pages):
    async def work(page, row):
        for url in job.loads:
            await page.goto(url)

    return await scripted(job, rows, pages, work)


async def ours(job, rows, pages, program):
    clock = Clock(pages)
    result = await showonce.run(program, rows, workers=pages, batch="again", observer=clock)
    assert result.ok, result.problems
    job.check(rows)
    return clock.ms_a_row()


async def teach(job, rows, path):
    async with showonce.teach(job.url, rows=rows, headless=True) as demo:
        if isinstance(job, Django):
            await office.sign_in(demo.page)
        await job.enter(demo.page, demo.row)
        started = time.perf_counter()
        program = await demo.finish()
        print(f"  finishing the demonstration and learning: {time.perf_counter() - started:.2f} s")
        job.check([demo.row])
    program.save(path)
    return program


async def measure(job, options, folder):
    rows = job.rows(options.rows)
    program = await teach(job, rows, folder / f"{type(job).__name__}.yaml")
    for pages in options.pages:
        turns = [
            (await peer(job, rows, pages), await ours(job, rows, pages, program))
            for _ in range(options.turns)
        ]
        ratios = sorted(theirs / mine for theirs, mine in turns)
        theirs, mine = (statistics.median(side) for side in zip(*turns, strict=True))
        print(
            f"  {pages} page(s): {statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}); "
            f"ms a row: Playwright {theirs:.0f}, showonce {mine:.0f}, "
            f"floor {await floor(job, rows, pages):.0f}"
        )


def seconds_for(*command):
    def once():
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(7))


def main():
    jobs = {"form": Form, "django": Django}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--job", nargs="+", choices=jobs, default=list(jobs))
    parser.add_argument("--rows", type=int, default=40)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--pages", type=int, nargs="+", default=[1, 4])
    options = parser.parse_args()
    for name in options.job:
        print(name)
        with jobs[name].running() as job, tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(job, options, Path(folder)))
    helping, bare = (
        seconds_for(sys.executable, "-m", "showonce", "--help"),
        seconds_for(sys.executable, "-c", ""),
    )
    print(f"showonce --help: {helping:.2f} s, {helping / bare:.1f}x the start of Python alone")


if __name__ == "__main__":
    main()
