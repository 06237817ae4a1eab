"""How a person shops. Signing in is optional."""

from tests.apps.oscar.data import EMAIL, PASSWORD
from tests.apps.support.person import click_and_load, fill


async def sign_in(page):
    await click_and_load(page, page.get_by_role("link", name="Login or register"))
    form = page.locator("#login_form")
    await fill(form.get_by_label("Email address"), EMAIL)
    await fill(form.get_by_label("Password"), PASSWORD)
    await click_and_load(page, form.get_by_role("button", name="Log In"))


async def add_to_basket(page, row):
    await fill(page.get_by_placeholder("Search"), row["Product"])
    await click_and_load(page, page.get_by_role("button", name="Search"))
    # The picture is a link of the same name, and "Blue mug" also finds "Blue mug rack".
    await click_and_load(
        page, page.get_by_role("heading").get_by_role("link", name=row["Product"], exact=True)
    )
    if row.get("Size"):
        await click_and_load(page, page.get_by_role("link", name=f"{row['Product']}, {row['Size']}"))
    form = page.locator("#add_to_basket_form")
    await fill(form.get_by_label("Gift message"), row.get("Gift message"))
    await click_and_load(page, form.get_by_role("button", name="Add to basket"))


async def open_category(page, row):
    await click_and_load(page, page.locator("aside").get_by_role("link", name=row["Category"], exact=True))
