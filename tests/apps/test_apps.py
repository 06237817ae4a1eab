"""Each application, driven once with plain Playwright, stores what its teachers enter."""

from datetime import date, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.apps import datasette as library
from tests.apps import django_admin as admin
from tests.apps import oscar as shop
from tests.apps import sso as expenses
from tests.apps import widgets as forms
from tests.apps.support.person import click_and_load

pytestmark = pytest.mark.slow


@pytest.fixture
async def page(browser):
    """A page that fails its test on a script error or a request that would leave loopback."""
    faults = []

    def check_host(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", "localhost", None):
            faults.append(request.url)

    context = await browser.new_context()
    context.set_default_timeout(15_000)
    context.on("request", check_host)
    context.on("weberror", lambda error: faults.append(error.error))
    yield await context.new_page()
    await context.close()
    assert faults == []


async def test_django_admin_stores_customers_and_rejects_a_repeated_email(django_admin, page):
    django_admin.reset()
    rows = admin.customer_rows(9)
    django_admin.seed_customers(rows[2:])
    await page.goto(django_admin.url)
    await admin.sign_in(page)

    for row in (rows[0], rows[1], rows[0]):
        await admin.add_customer(page, row)

    await expect(page.get_by_text("Customer with this Email already exists.")).to_be_visible()
    assert django_admin.customers() == rows[2:] + rows[:2]
    assert django_admin.posts() == {"/admin/login/": 1, "/admin/office/customer/add/": 3}

    django_admin.expire_sessions()
    await page.goto(django_admin.url)
    await expect(page.get_by_role("button", name="Log in")).to_be_visible()


async def test_django_admin_stores_invoices_through_its_widgets(django_admin, page, tmp_path):
    django_admin.reset()
    first, second, *seeded = admin.invoice_rows(30)
    django_admin.seed_invoices(seeded)
    scan = tmp_path / "scan.txt"
    scan.write_text("Total due")
    second |= {"Company": "Brand New", "Issued": str(date.today() - timedelta(days=45))}
    await page.goto(django_admin.url)
    await admin.sign_in(page)

    await admin.add_invoice(page, first | {"Attachment": str(scan)})
    await admin.add_invoice(page, second, calendar=True, new_company=True)
    await admin.update_invoice(page, {"Number": "INV-1", "Company": "Acme"})
    await admin.mark_paid(page, first)

    changed = first | {"Attachment": "scan.txt", "Company": "Acme", "Status": "Paid"}
    assert django_admin.invoices() == [*seeded, changed, second]
    assert django_admin.attachment("INV-1") == b"Total due"


async def test_datasette_stores_books_and_pages_its_table(datasette, page):
    datasette.reset()
    first, second, seeded = library.book_rows(3)
    datasette.seed_books([seeded])

    for url, row, success, failure in [
        (datasette.form_url, first, "Query executed, 1 row affected", "UNIQUE constraint failed"),
        (datasette.custom_form_url, second, "Thank you", "We have that book already"),
    ]:
        await page.goto(url)
        for message in (success, failure):
            await library.add_book(page, row)
            await expect(page.get_by_text(message)).to_be_visible()
    assert datasette.books() == [seeded, first, second]

    await page.goto(datasette.table_url)
    next_page = page.get_by_role("link", name="Next page")
    beds = await page.locator("td.col-bed").all_inner_texts()
    while await next_page.count():
        await click_and_load(page, next_page)
        beds += await page.locator("td.col-bed").all_inner_texts()
    assert [bed.strip() for bed in beds] == [plant["Bed"] for plant in datasette.plants()]


@pytest.mark.parametrize("form", forms.TEACHERS)
async def test_widget_form_stores_orders_and_rejects_a_repeated_reference(widgets, page, form):
    widgets.reset()
    first, second = forms.order_rows(form, 2)
    await page.goto(widgets.form_url(form))

    for row in (first, second, {"Reference": first["Reference"]}):
        await forms.TEACHERS[form](page, row)

    await expect(page.get_by_text("An order with reference PO-1001 already exists.")).to_be_visible()
    assert widgets.orders(form) == [first, second]
    assert widgets.posts(form) == 3


async def test_mui_form_stores_a_date_clicked_in_its_picker(widgets, page):
    widgets.reset()
    day = str(date.today() + timedelta(days=70))
    await page.goto(widgets.form_url("mui"))

    await forms.order_with_mui(page, {"Reference": "PO-1", "Delivery date": day}, calendar=True)

    assert [order["Delivery date"] for order in widgets.orders("mui")] == [day]


@pytest.mark.parametrize("variant", ["url", "token_url"])
async def test_sso_asks_for_the_code_again_only_when_the_provider_has_forgotten(sso, page, variant):
    sso.reset()
    url = getattr(sso, variant)
    rows = expenses.expense_rows(3)
    await page.goto(url)
    await expenses.sign_in(page, sso)

    sso.expire_after(1)
    await expenses.add_expense(page, rows[0])
    await page.goto(url)
    await expenses.add_expense(page, rows[1])
    assert sso.sign_ins() == 1

    sso.expire(provider=True)
    await page.get_by_label("Reference").fill("never stored")
    await page.get_by_role("button", name="Save expense").click()
    await expenses.sign_in(page, sso)
    await expenses.add_expense(page, rows[2])
    await expenses.add_expense(page, rows[2])

    await expect(page.get_by_text("already exists")).to_be_visible()
    assert sso.expenses() == rows
    assert sso.sign_ins() == 2


async def test_oscar_pages_a_category_and_stores_variants_in_the_basket(oscar, page):
    oscar.reset()
    rows = shop.basket_rows(4)
    await page.goto(oscar.url)
    await shop.sign_in(page)
    await page.goto(oscar.url)

    await shop.open_category(page, {"Category": "Clothing"})
    next_page = page.get_by_role("link", name="next")
    titles = await page.locator("article h3").all_inner_texts()
    while await next_page.count():
        await click_and_load(page, next_page)
        titles += await page.locator("article h3").all_inner_texts()
    clothing = [product["Title"] for product in oscar.products() if product["Category"] == "Clothing"]
    assert len(clothing) == 45
    assert sorted(titles) == sorted(clothing)

    for row in rows:
        await shop.add_to_basket(page, row)
    assert oscar.basket() == [row | {"Quantity": "1"} for row in rows]
