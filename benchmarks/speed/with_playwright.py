"""The jobs as Playwright scripts, with the locators and assertions that its guide recommends.

As a command, this enters a sheet into the form: with_playwright.py BROWSER URL ROWS [SWITCH...]
It imports nothing that such a script would not.
"""

import asyncio
import csv
import sys
from datetime import date
from pathlib import Path

from playwright.async_api import async_playwright, expect


async def form(page, row):
    for name in ("Customer", "Email", "Phone", "Street", "City", "Postcode"):
        await page.get_by_label(name, exact=True).fill(row[name])
    for name in ("Newsletter", "Catalogue", "Trade account"):
        await page.get_by_label(name, exact=True).set_checked(row[name] == "yes")
    await page.get_by_role("button", name="Add customer").click()
    await expect(page.get_by_text("was added")).to_be_visible()


async def sign_in(page, user, password):
    await page.get_by_label("Username").fill(user)
    await page.get_by_label("Password").fill(password)
    await page.get_by_role("button", name="Log in").click()
    await expect(page.get_by_role("button", name="Log out")).to_be_visible()


async def django(page, row):
    for name in filter(row.get, ("Name", "Email", "Code", "Notes", "Joined", "Credit limit", "Employees")):
        await page.get_by_label(f"{name}:", exact=True).fill(row[name])
    if row["Tier"]:
        await page.get_by_label("Tier:").select_option(label=row["Tier"])
    await page.get_by_role("radio", name=row["Contact by"]).check()
    for name in ("Active", "Newsletter"):
        await page.get_by_role("checkbox", name=name).set_checked(row[name] == "yes")
    await page.get_by_role("button", name="Save", exact=True).click()
    await expect(page.get_by_text("was added successfully")).to_be_visible()


async def _search(page, row):
    tags = [("Tags", tag) for tag in row["Tags"].split(", ") if tag]
    for label, text in [("Customer", row["Customer"]), ("Country", row["Country"]), *tags]:
        await page.get_by_role("combobox", name=label).fill(text)
        await page.get_by_role("option", name=text, exact=True).click()


async def _save_order(page, reference):
    # The last order's message may still be up, so the emptied form is the sign.
    await page.get_by_role("button", name="Save order").click()
    await expect(reference).to_have_value("")


async def react_select(page, row):
    reference = page.get_by_label("Reference")
    await reference.fill(row["Reference"])
    await _search(page, row)
    await _save_order(page, reference)


async def mui(page, row):
    reference = page.get_by_label("Reference")
    await reference.fill(row["Reference"])
    await _search(page, row)
    await page.get_by_role("button", name="Choose product").click()
    dialog = page.get_by_role("dialog")
    await dialog.get_by_label("Search").fill(row["Product"])
    await dialog.get_by_role("button", name=row["Product"], exact=True).click()
    await page.get_by_role("combobox", name="Shipping").click()
    await page.get_by_role("option", name=row["Shipping"], exact=True).click()
    await page.get_by_role("spinbutton", name="Month").click()
    await page.keyboard.type(f"{date.fromisoformat(row['Delivery date']):%m%d%Y}")
    await page.get_by_role("slider").fill(row["Discount"])
    await page.get_by_role("radio", name=row["Payment"]).check()
    for name in ("Gift wrap", "Send invoice"):
        await page.get_by_label(name).set_checked(row[name] == "yes")
    await _save_order(page, reference)


async def scrape(page, url):
    """It notes the links of a page and goes to each, which is much faster than clicking and going back."""
    records, addresses = [], "links => links.map(link => link.href)"
    while url:
        await page.goto(url)
        names = await page.locator("td.col-name").all_inner_texts()
        links = await page.locator("td.col-id a").evaluate_all(addresses)
        url = next(iter(await page.get_by_role("link", name="Next page").evaluate_all(addresses)), None)
        for name, link in zip(names, links, strict=True):
            await page.goto(link)
            record = {"Name": name}
            for column in ("Bed", "Height", "Notes"):
                record[column] = (await page.locator(f"td.col-{column.lower()}").inner_text()).strip()
            records.append(record)
    return records


async def main(path, url, sheet, *switches):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path or None, args=switches)
        page = await browser.new_page()
        for row in csv.DictReader(Path(sheet).read_text(encoding="utf-8").splitlines()):
            await page.goto(url)
            await form(page, row)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
