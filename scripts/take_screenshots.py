"""Follows the guides of the manual under Xvfb, and writes their screenshots into docs/.

    python -m scripts.take_screenshots [GUIDE...]

It fails if a command does not print what its page shows. The practice site's port, 8470, must be free.
"""

import asyncio
import contextlib
import sys
import tempfile
from pathlib import Path

import pytest
from PIL import Image, ImageGrab
from playwright.async_api import async_playwright, expect

from showonce.practice import PASSWORD, PracticeSite, teacher
from tests.apps import django_admin
from tests.apps.django_admin import data as office
from tests.apps.django_admin import teachers as clerk
from tests.apps.orders import food
from tests.support.jobs import write_csv
from tests.teaching import guides
from tests.teaching.desk import PATIENCE_S, Desk, xvfb
from tests.teaching.guides import DOCS, USUAL_PORT, Reader

SCREEN = "1280x800"
TIME_TO_DRAW_S = 2


async def photograph(name):
    await asyncio.sleep(TIME_TO_DRAW_S)
    ImageGrab.grab().quantize(method=Image.Quantize.MEDIANCUT).save(DOCS / f"{name}.png", optimize=True)


async def first_task(desk):
    reader = Reader("first-task.md", desk)
    async with reader.serving():
        await guides.first_task(reader, photograph)


async def pick(person, name, locator):
    await person.panel.get_by_label("Name", exact=True).fill(name)
    await person.press("Point at it")
    await locator.click()


async def lists(desk):
    reader = Reader("lists.md", desk)
    with PracticeSite(port=USUAL_PORT):
        person = await reader.teaches()
        first = person.page.get_by_role("row", name="Lavender")
        await pick(person, "Plant", first.get_by_role("link"))
        await person.sees("a list of 8 items")
        await person.press("Accept")
        await pick(person, "Price", first.get_by_text("£"))
        await person.sees("Price is read from")
        await photograph("picking")
        await person.press("All pages")
        await person.sees("on every page")
        await person.press("Finish")
        await reader.saves(person)
        await reader.types_the_rest()


async def questions(desk):
    reader = Reader("questions.md", desk)
    with PracticeSite(port=USUAL_PORT):
        person = await reader.teaches()
        await person.sees("Mark the words")
        await photograph("naming")
        await person.press("Show the answer")
        await person.press("Point at it")
        await person.page.get_by_role("row", name="Lavender").get_by_text("£").click()
        await person.sees("Check the rules below")
        await person.press("All pages")
        await person.press("Finish")
        await person.press("Save and try it")
        await person.panel.get_by_label("name", exact=True).select_option("Something else…")
        await person.panel.get_by_label("Another value for name").fill("Chives")
        await person.press("Ask")
        await photograph("asking")
        await reader.saves(person, "Close")
        await reader.types_the_rest()


async def instructions(desk):
    reader = Reader("instructions.md", desk)
    with PracticeSite(port=USUAL_PORT):
        person = await reader.teaches()
        await teacher.sign_in(person.page)
        await person.page.get_by_label("Customer").fill("Ada Byron")
        await person.page.get_by_label("Email").fill("ada@example.com")
        await person.page.get_by_role("button", name="Add customer").click()
        await person.sees("Expect the message")
        await photograph("instructing")
        await person.press("Finish")
        await reader.saves(person)
        await reader.types_the_rest()


async def changes(desk):
    with django_admin.running() as admin:
        invoices = office.invoice_rows(12)
        admin.seed_invoices([invoice | {"Status": "Open"} for invoice in invoices])
        write_csv(Path("paid.csv"), [{"Number": one["Number"], "Status": "Paid"} for one in invoices])
        person = await desk.start("teach", admin.url, "--rows", "paid.csv", "-o", "paid.yaml")
        await clerk.sign_in(person.page)
        await clerk.update_invoice(person.page, await person.row())
        await person.sees("This row is in")
        await photograph("updating")
        await person.finish()


async def requests(desk):
    rows = [
        {"Customer": "Ana", "Dish": "Classic burger", "Notes": "with bacon, hold the mayo, and a double"},
        {"Customer": "Ben", "Dish": "Chicken burger", "Notes": "avocado, no lettuce, iced tea"},
        {"Customer": "Cleo", "Dish": "Veggie burger", "Notes": "apple pie"},
    ]
    write_csv(Path("orders.csv"), rows)
    with food.running() as site:
        options = ("--rows", "orders.csv", "--requests", "Notes", "-o", "orders.yaml")
        person = await desk.start("teach", site.url, *options)
        page = person.page
        await page.get_by_role("link", name="Classic burger").click()
        await page.get_by_label("Customer").fill("Ana")
        await food.choose(page, "Bacon")
        await person.sees("Mayonnaise: no")
        await photograph("requesting")
        for choice in ("Mayonnaise: no", "Double patty"):
            await food.choose(page, choice)
        await page.get_by_role("button", name="Place order").click()
        await person.sees("This row is in")
        await person.press("Finish")
        await person.press("Save and go on")
        for step in ("Chicken burger", "Customer", "Avocado", "Lettuce"):
            await expect(person.panel.locator("#slides [aria-current]")).to_contain_text(step)
            await person.sees("the marked step")
            await (photograph("confirming") if step == "Lettuce" else person.press("Confirm"))


GUIDES = {one.__name__: one for one in (first_task, lists, questions, instructions, changes, requests)}


async def main(names):
    expect.set_options(timeout=PATIENCE_S * 1000)
    async with async_playwright() as hands:
        for name in names:
            with (
                xvfb(SCREEN) as display,
                tempfile.TemporaryDirectory() as folder,
                contextlib.chdir(folder),
                pytest.MonkeyPatch.context() as patch,
            ):
                patch.setenv("DISPLAY", display)
                patch.delenv("WAYLAND_DISPLAY", raising=False)
                patch.setenv("SHOWONCE_HOME", folder)
                patch.setenv("SHOWONCE_SECRET_PASSWORD", PASSWORD)
                desk = Desk(hands, Path(folder), patch)
                try:
                    await GUIDES[name](desk)
                finally:
                    await desk.clear()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or GUIDES))
