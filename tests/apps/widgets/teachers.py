"""How a person works each form. A teacher starts on the blank form, which a saved order leaves behind."""

from datetime import date

from playwright.async_api import expect

from tests.apps.support.cells import items
from tests.apps.support.person import fill, tick, type_keys

MAX_DISCOUNT = 50


async def order_with_mui(page, row, *, calendar=False):
    """`calendar` clicks the date in the picker instead of typing it."""
    await _fill_reference(page, row)
    for column in ("Customer", "Country"):
        await _search_and_pick(page, column, row.get(column))
    if row.get("Product"):
        await page.get_by_role("button", name="Choose product").click()
        dialog = page.get_by_role("dialog")
        await fill(dialog.get_by_label("Search"), row["Product"])
        await dialog.get_by_role("button", name=row["Product"], exact=True).click()
    if row.get("Shipping"):
        await page.get_by_role("combobox", name="Shipping").click()
        await _option(page, row["Shipping"]).click()
    for tag in items(row.get("Tags")):
        await _search_and_pick(page, "Tags", tag)
    if row.get("Delivery date"):
        await (_click_mui_date if calendar else _type_mui_date)(
            page, date.fromisoformat(row["Delivery date"])
        )
    await _drag_discount(page, page.locator(".MuiSlider-thumb"), page.locator(".MuiSlider-rail"), row)
    if row.get("Payment"):
        await page.get_by_role("radio", name=row["Payment"]).check()
    for column in ("Gift wrap", "Send invoice"):
        await tick(page.get_by_label(column), row.get(column))
    await save(page)


async def order_with_antd(page, row):
    await _fill_reference(page, row)
    if row.get("Product"):
        await page.get_by_label("Product").click()
        await type_keys(page, row["Product"])
        await _antd_option(page, row["Product"]).click()
    if row.get("Loading bay"):
        await page.get_by_label("Loading bay").click()
        menu = page.locator(".ant-select-dropdown:visible").filter(has_text="Bay ")
        await _scroll_and_click(page, menu, _antd_option(page, row["Loading bay"]), step_px=240)
    if tags := items(row.get("Tags")):
        await page.get_by_label("Tags").click()
        for tag in tags:
            await _antd_option(page, tag).click()
        await page.keyboard.press("Escape")
    if row.get("Order date"):
        await fill(page.get_by_label("Order date"), row["Order date"])
        # Enter would submit the form.
        await page.keyboard.press("Tab")
    if row.get("Delivery date"):
        await _click_antd_date(page, date.fromisoformat(row["Delivery date"]))
    await fill(page.get_by_label("Quantity"), row.get("Quantity"))
    await _drag_discount(page, page.get_by_role("slider"), page.locator(".ant-slider-rail"), row)
    await tick(page.get_by_role("switch"), row.get("Gift wrap"))
    await save(page)


async def order_with_react_select(page, row):
    await _fill_reference(page, row)
    for column in ("Customer", "Country"):
        await _search_and_pick(page, column, row.get(column))
    for tag in items(row.get("Tags")):
        await _search_and_pick(page, "Tags", tag)
    await save(page)


async def order_with_shoelace(page, row):
    await _fill_reference(page, row)
    await fill(page.get_by_role("spinbutton", name="Quantity"), row.get("Quantity"))
    if row.get("Shipping"):
        await page.locator("sl-select[label=Shipping]").click()
        await _option(page, row["Shipping"]).click()
    if tags := items(row.get("Tags")):
        await page.locator("sl-select[label=Tags]").click()
        for tag in tags:
            await _option(page, tag).click()
        await page.keyboard.press("Escape")
    if row.get("Payment"):
        await page.get_by_role("radio", name=row["Payment"]).click()
    await fill(page.get_by_role("textbox", name="Notes"), row.get("Notes"))
    for role, column in (("switch", "Gift wrap"), ("checkbox", "Send invoice")):
        # The real input lies under its drawing, so a person clicks the words.
        checked = await page.get_by_role(role, name=column).is_checked()
        if row.get(column) and checked != (row[column] == "yes"):
            await page.get_by_text(column).click()
    await save(page)


async def order_with_quill(page, row):
    await _fill_reference(page, row)
    if row.get("Notes"):
        editor = page.locator(".ql-editor")
        await editor.click()
        await type_keys(page, row["Notes"])
        # A person is slower to reach the button than the page is to copy the text.
        await expect(page.locator("[name=notes]")).to_have_value(await editor.inner_html())
    await save(page)


async def order_with_imask(page, row):
    await _fill_reference(page, row)
    for column in ("Phone", "Amount"):
        if row.get(column):
            await page.get_by_label(column).click()
            await type_keys(page, "".join(key for key in row[column] if key in "0123456789."))
    await save(page)


async def order_from_virtual_list(page, row):
    await _fill_reference(page, row)
    if row.get("Item"):
        stock = page.get_by_role("list")
        await stock.get_by_role("listitem").first.wait_for()
        # The list stays where the last order left it.
        await stock.hover()
        await page.mouse.wheel(0, -40_000)
        await stock.get_by_text("SKU-0001").wait_for()
        await _scroll_and_click(page, stock, stock.get_by_text(row["Item"], exact=True), step_px=360)
    await save(page)


TEACHERS = {
    "mui": order_with_mui,
    "antd": order_with_antd,
    "react-select": order_with_react_select,
    "shoelace": order_with_shoelace,
    "quill": order_with_quill,
    "imask": order_with_imask,
    "virtual-list": order_from_virtual_list,
}


async def save(page):
    async with page.expect_response("**/api/orders/*") as saving:
        await page.get_by_role("button", name="Save order").click()
    answer = await (await saving.value).json()
    if "error" not in answer:
        # The last order's toast may still be up, so the emptied form is the sign that this one is done.
        await expect(_reference(page)).to_have_value("")
    await expect(page.get_by_text(answer.get("error", "saved")).last).to_be_visible()


def _reference(page):
    return page.get_by_role("textbox", name="Reference")


async def _fill_reference(page, row):
    await fill(_reference(page), row["Reference"])


def _option(page, text):
    return page.get_by_role("option", name=text, exact=True)


def _antd_option(page, text):
    # The nodes with the role of option are invisible stand-ins for screen readers.
    return page.locator(".ant-select-dropdown:visible").get_by_title(text, exact=True)


async def _search_and_pick(page, label, text):
    if text:
        await page.get_by_role("combobox", name=label).click()
        await type_keys(page, text)
        await _option(page, text).click()


async def _scroll_and_click(page, scroller, target, *, step_px):
    await scroller.hover()
    while not await target.count():
        shown = await scroller.inner_text()
        await page.mouse.wheel(0, step_px)
        # At the end of the list nothing more is drawn, and this fails.
        await expect(scroller).not_to_have_text(shown, use_inner_text=True)
    await target.click()


async def _drag_discount(page, thumb, rail, row):
    if row.get("Discount"):
        await thumb.hover()
        box = await rail.bounding_box()
        x = box["x"] + box["width"] * int(row["Discount"]) / MAX_DISCOUNT
        await page.mouse.down()
        await page.mouse.move(x, box["y"] + box["height"] / 2, steps=4)
        await page.mouse.up()


async def _type_mui_date(page, day):
    await page.get_by_role("spinbutton", name="Month").click()
    await type_keys(page, f"{day:%m%d%Y}")


async def _click_mui_date(page, day):
    await page.get_by_role("button", name="Choose date").click()
    picker = page.get_by_role("dialog")
    months = _months_from_today(day)
    for _ in range(abs(months)):
        await picker.get_by_role("button", name="Next month" if months > 0 else "Previous month").click()
    # The last month's days are still there while it slides out.
    await expect(picker.get_by_role("rowgroup")).to_have_count(1)
    await picker.get_by_role("gridcell", name=str(day.day), exact=True).click()
    await expect(picker).to_be_hidden()


async def _click_antd_date(page, day):
    await page.get_by_label("Delivery date").click()
    # The other date's picker may still be fading out.
    picker = page.locator(".ant-picker-dropdown:visible:not([class*=leave])")
    await expect(picker).to_have_count(1)
    months = _months_from_today(day)
    for _ in range(abs(months)):
        await picker.locator(
            ".ant-picker-header-next-btn" if months > 0 else ".ant-picker-header-prev-btn"
        ).click()
    await picker.get_by_title(str(day)).click()


def _months_from_today(day):
    today = date.today()
    return (day.year - today.year) * 12 + day.month - today.month
