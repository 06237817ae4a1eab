"""A person goes through showing, confirming and running, in a headed browser."""

import threading

import pytest
from playwright.async_api import expect

from showonce.practice import PracticeSite, teacher
from tests.apps.orders import food
from tests.apps.orders.common import order, served
from tests.support.jobs import command, write_csv
from tests.teaching.test_panel import ROWS, holds_each_row_once

pytestmark = pytest.mark.slow

ORDERS = (
    ("Ana", "Classic burger", "side salad, nothing sour, bacon, no onions",
     "Side salad|Pickles: no|Bacon|Onions: no|Brioche bun"),
    ("Ben", "Chicken burger", "avocado, no lettuce, iced tea", "Avocado|Lettuce: no|Sparkling water"),
    ("Cleo", "Veggie burger", "apple pie", "Apple pie|Mushrooms"),
    ("Dev", "Classic burger", "bacon, the usual", "Bacon|Fried egg"),
    ("Eva", "Classic burger", "the usual, orange juice", "Fried egg|Orange juice"),
)  # fmt: skip


@pytest.fixture
def site():
    with PracticeSite() as site:
        yield site


class SlowTakeaway(food.Takeaway):
    """Holds a dish's page back, so that Pause comes in the middle of a known row."""

    def __init__(self):
        super().__init__()
        self.open = threading.Event()
        self.open.set()

    def answer(self, request):
        if request.path == "/dish":
            self.open.wait(10)
        return super().answer(request)


async def marks(page, label):
    marked = "label => document.getAnimations().some(one => one.effect.target.innerText.includes(label))"
    await page.wait_for_function(marked, arg=label)


async def waits_at(person, text):
    await person.sees("Your turn")
    await expect(person.panel.locator("#slides [aria-current]")).to_contain_text(text)
    await person.sees("the marked step")


async def confirm(person, *texts):
    for text in texts:
        await waits_at(person, text)
        await expect(person.panel.get_by_role("button", name="Confirm")).to_be_focused()
        await person.panel.keyboard.press("Enter")
        await person.waits()


async def edit(person, button, requests):
    await person.panel.get_by_role("button", name=button, exact=True).click()
    await person.panel.get_by_label("One request a line").fill(requests)
    await person.sees("Requests of row")
    await person.press("Use these")


async def show_the_first_row(person):
    page = person.page
    await page.get_by_role("link", name="Classic burger").click()
    await page.get_by_label("Customer").fill("Ana")
    await edit(person, "Edit", "add bacon\nside salad\nno pickles\nno onions")
    await marks(page, "Bacon")
    await person.sees("Best match: Bacon")
    await person.press("Not that one")
    await person.sees("Not sure. Nearest:")
    await food.choose(page, "Bacon")
    await page.get_by_label("Bun").select_option("Brioche bun")
    await person.press("Undo")
    await expect(person.panel.locator("#request-list .done")).to_contain_text(["add bacon"])
    await page.get_by_text("Sides", exact=True).click()
    await marks(page, "Side salad")
    for choice in ("Side salad", "Pickles: no", "Onions: no"):
        await food.choose(page, choice)
    await page.get_by_role("button", name="Place order").click()
    await person.sees("This row is in")
    await person.press("Finish")
    await person.sees("Check the program")
    await person.press("Save and go on")


async def confirm_the_second_row(person):
    await confirm(person, "Click Chicken burger", 'Fill Customer with "Ben"', "Avocado")
    await waits_at(person, "Lettuce: no")
    await marks(person.page, "Lettuce")
    await expect(person.page.get_by_label("Avocado")).to_be_checked()
    await person.panel.keyboard.press("Control+z")
    await waits_at(person, "Avocado")
    await expect(person.page.get_by_label("Avocado")).not_to_be_checked()
    await expect(person.panel.locator("tr.current .chip.done")).to_have_count(0)
    await confirm(person, "Avocado", "Lettuce: no")

    await waits_at(person, "Iced tea")
    await person.press("Not that one")
    await person.sees("What does “iced tea” mean?")
    await person.panel.get_by_label("The request in other words").fill("sparkling water")
    await person.press("Reword")
    await confirm(person, "Sparkling water", "Click Place order")


async def test_all_three_stages_with_a_pause_an_undo_and_a_new_demonstration(desk, folder):
    rows = [dict(zip(("Customer", "Dish", "Requests"), one, strict=False)) for one in ORDERS]
    write_csv(folder / "orders.csv", rows)
    sheet = ("--rows", "orders.csv")
    with served(SlowTakeaway()) as site:
        person = await desk.start("teach", site.url, *sheet, "--requests", "Requests", "-o", "job.yaml")
        panel = person.panel
        await person.sees("nothing sour")
        await show_the_first_row(person)
        await confirm_the_second_row(person)

        await waits_at(person, "Click Veggie burger")
        site.open.clear()
        await person.press("Do the rest automatically")
        await person.sees("showonce’s turn")
        await person.press("Pause")
        site.open.set()
        await person.sees("Paused before")
        assert [one["Who"] for one in site.orders] == ["Ana", "Ben"]
        await edit(person, "Edit: row 4", "apple pie\nmushrooms")
        await person.sees("Paused before")
        await person.press("Resume")

        await person.sees("What does “the usual” mean?")
        assert len(site.orders) == 3
        await person.press("I’ll show it")
        await person.sees("Row to enter")
        await food.teacher(person.page, rows[3], ["Bacon", "Fried egg"])
        await person.sees("This row is in")
        await panel.get_by_role("button", name="Change: the usual").click()
        await panel.get_by_label("The same for every row that says this").check()
        await person.sees("Fried egg")
        await person.press("Finish")
        await person.press("Save and go on")

        await person.sees("All rows are done")
        await person.sees("iced tea → Sparkling water")
        ended = await person.close()
        assert (ended.status, "Rows: 5 done" in ended.output) == (0, True), ended.output
        assert "5 done earlier" in (await command("run", "job.yaml", *sheet)).output
        assert site.orders == [order(who, dish, set(chosen.split("|"))) for who, dish, _, chosen in ORDERS]


async def test_a_plain_job_has_a_step_shown_anew_and_is_closed_in_mid_row(desk, site, folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("SHOWONCE_SECRET_PASSWORD")
        person = await desk.start("teach", site.form_url, *ROWS, "-o", "job.yaml")
    page, first = person.page, await person.row()
    await teacher.sign_in(page)
    # The wrong cell, which shows only at the next row.
    await teacher.enter(page, first | {"City": first["Street"]})
    await person.press("Finish")
    await person.press("Save and go on")
    await confirm(person, '"Ada Whitlock"', "Email", "Phone", "Street")
    await waits_at(person, 'Fill City with "14 Orchard Lane"')
    await person.press("I’ll show this step")
    await page.get_by_label("City").fill("Bristol")
    await person.sees("Fill City with City")
    await person.press("Use this")
    await confirm(person, 'Fill City with "Bristol"', "Postcode", "Newsletter", "Catalogue", "Trade account")

    await waits_at(person, "Click Add customer")
    await page.get_by_role("button", name="Add customer").click()
    await person.sees("Does the site have row 2?")
    await person.press("It is saved")
    await confirm(person, '"Tomás Peña"')
    await waits_at(person, "Email")
    await person.panel.close()
    assert "Rows: 2 done, 10 to do" in (await person.ended()).output

    assert "10 done, 2 done earlier" in (await command("run", "job.yaml", *ROWS)).output
    site.customers[0]["City"] = first["City"]
    assert holds_each_row_once(site, folder)
