"""How a person works the admin. After `sign_in`, each teacher starts from any page of it."""

from datetime import date, datetime
from urllib.parse import parse_qsl, urlsplit

from playwright.async_api import Error, expect

from tests.apps.django_admin.data import PASSWORD, USER
from tests.apps.support.cells import items
from tests.apps.support.person import choose, click_and_load, fill, tick, type_keys


async def sign_in(page):
    await fill(page.get_by_label("Username"), USER)
    await fill(page.get_by_label("Password"), PASSWORD)
    await click_and_load(page, page.get_by_role("button", name="Log in"))


async def add_customer(page, row):
    await _open_blank_form(page, "customer")
    for column in ("Name", "Email", "Code", "Notes"):
        await fill(_field(page, column), row.get(column))
    await choose(_field(page, "Tier"), row.get("Tier"))
    if row.get("Contact by"):
        await page.get_by_role("radio", name=row["Contact by"]).check()
    for column in ("Active", "Newsletter"):
        await tick(page.get_by_role("checkbox", name=column), row.get(column))
    for column in ("Joined", "Credit limit", "Employees"):
        await fill(_field(page, column), row.get(column))
    await save(page)


async def add_invoice(page, row, *, calendar=False, new_company=False):
    """`calendar` clicks the date instead of typing it; `new_company` adds the company in the pop-up."""
    await _open_blank_form(page, "invoice")
    await fill(_field(page, "Number"), row["Number"])
    await fill_invoice(page, row, calendar=calendar, new_company=new_company)
    await save(page)


async def update_invoice(page, row):
    """Find the invoice by its number and change the row's other fields. Tags and lines are added."""
    await search_invoices(page, row)
    await click_and_load(page, page.get_by_role("link", name=row["Number"], exact=True))
    await fill_invoice(page, row)
    await save(page)


async def mark_paid(page, row):
    """Apply the bulk action to one invoice of the list on the screen."""
    record = page.get_by_role("row").filter(has=page.get_by_role("link", name=row["Number"], exact=True))
    await record.get_by_role("checkbox").check()
    await choose(page.get_by_role("combobox", name="Action"), "Mark selected invoices as paid")
    await click_and_load(page, page.get_by_role("button", name="Go", exact=True))


async def search_invoices(page, row):
    await click_and_load(page, page.locator("tr.model-invoice").get_by_role("link", name="Invoices"))
    await fill(page.locator("#searchbar"), row["Number"])
    await click_and_load(page, page.get_by_role("button", name="Search"))


async def fill_invoice(page, row, *, calendar=False, new_company=False):
    if new_company:
        await _add_company(page, row)
    elif row.get("Company"):
        await _autocomplete(page, "company", row["Company"])
    if row.get("Project"):
        await _look_up_project(page, row["Project"])
    for tag in items(row.get("Tags")):
        await _autocomplete(page, "tags", tag)
    if calendar:
        await _click_date(page, date.fromisoformat(row["Issued"]))
    else:
        await fill(_field(page, "Issued"), row.get("Issued"))
    await choose(_field(page, "Status"), row.get("Status"))
    if row.get("Attachment"):
        await _field(page, "Attachment").set_input_files(row["Attachment"])
    for number, line in enumerate(row.get("Lines", [])):
        # The form comes with one blank line.
        if number:
            await page.get_by_text("Add another Line").click()
        for column, cell in line.items():
            await fill(page.locator(f".dynamic-line_set .field-{column.lower()} input").last, cell)


async def save(page):
    await click_and_load(page, page.get_by_role("button", name="Save", exact=True))


def _field(page, label):
    return page.get_by_label(f"{label}:", exact=True)


async def _open_blank_form(page, model):
    await click_and_load(page, page.locator(f"tr.model-{model}").get_by_role("link", name="Add"))


async def _autocomplete(page, field, text):
    # The label points at a hidden select, so the visible box is found by its place.
    box = page.locator(f".field-{field} .select2-selection")
    search = box.get_by_role("searchbox")
    await (search if await search.count() else box).click()
    # The list stays stale while the search is on its way, and is redrawn when the answer comes.
    async with page.expect_response(lambda response: _searched_for(response.url) == text):
        await type_keys(page, text)
    await expect(page.get_by_text("Searching…")).to_have_count(0)
    await page.locator(".select2-results").get_by_role("option", name=text, exact=True).click()


def _searched_for(url):
    return dict(parse_qsl(urlsplit(url).query)).get("term")


async def _add_company(page, row):
    async with page.expect_popup() as opening:
        await page.get_by_title("Add another company").click()
    popup = await opening.value
    await popup.wait_for_load_state()
    await fill(_field(popup, "Name"), row["Company"])
    await fill(_field(popup, "City"), row.get("City"))
    await _click_to_close(popup, popup.get_by_role("button", name="Save"))


async def _look_up_project(page, name):
    async with page.expect_popup() as opening:
        await page.get_by_title("Lookup").click()
    popup = await opening.value
    await popup.wait_for_load_state()
    await _click_to_close(popup, popup.get_by_role("link", name=name, exact=True))


async def _click_to_close(popup, control):
    async with popup.expect_event("close"):
        try:
            await control.click()
        except Error:
            # The window can close before the browser has acknowledged the click that closed it.
            if not popup.is_closed():
                raise


async def _click_date(page, day):
    await page.get_by_title("Choose a Date").click()
    calendar = page.locator(".calendarbox:visible")
    shown = datetime.strptime(await calendar.locator("caption").text_content(), "%B %Y")
    months = (day.year - shown.year) * 12 + day.month - shown.month
    for _ in range(abs(months)):
        await calendar.locator(".calendarnav-next" if months > 0 else ".calendarnav-previous").click()
    await calendar.get_by_text(str(day.day), exact=True).click()
