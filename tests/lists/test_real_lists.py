"""Lists in real applications, checked against each application's own data."""

import json

import pytest

import showonce
from tests.apps import django_admin as office
from tests.apps.support.person import click_and_load
from tests.support.jobs import command, read_csv, taught

pytestmark = pytest.mark.slow


def columns(rows, *names):
    return sorted(tuple(row[name] for name in names) for row in rows)


@pytest.fixture
def admin(django_admin, monkeypatch):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)
    return django_admin


async def test_django_numbered_pages_with_a_visit_to_each_detail_page(admin):
    admin.seed_customers(office.customer_rows(43))
    async with showonce.teach(f"{admin.url}office/customer/", headless=True) as demo:
        page = demo.page
        await office.sign_in(page)
        link = page.locator("#result_list tbody th a").first
        await demo.pick(link, "Name", every=True)
        await link.click()
        await demo.pick(page.locator("#id_code"), "Code")
        await demo.pick(page.locator("#id_email"), "Email")
        await page.go_back()
        await demo.all_pages()
        program = await demo.finish()

    result = await showonce.run(program)

    assert result.ok, result.problems
    assert columns(result.records, "Name", "Code", "Email") == columns(
        admin.customers(), "Name", "Code", "Email"
    )


async def test_datasette_cursor_pages_from_one_click_on_next(datasette, tmp_path):
    async with showonce.teach(datasette.table_url, headless=True) as demo:
        for name in ("Id", "Name", "Bed", "Height", "Notes"):
            await demo.pick(demo.page.locator(f"td.col-{name.lower()}").first, name, every=True)
        await demo.page.get_by_role("link", name="Next page").click()
        (await demo.finish()).save(tmp_path / "p.yaml")

    finished = await command("run", tmp_path / "p.yaml", "-o", tmp_path / "out.csv")

    assert finished.status == 0, finished.output
    assert read_csv(tmp_path / "out.csv") == datasette.plants()


async def test_oscar_categories_pages_and_products(oscar):
    async with showonce.teach(oscar.url, headless=True) as demo:
        page = demo.page
        category = page.locator("aside").get_by_role("link", name="Clothing")
        await demo.pick(category, "Category", every=True)
        await click_and_load(page, category)
        product = page.locator("article.product_pod h3 a").first
        await demo.pick(product, "Title", every=True)
        await demo.all_pages()
        await product.click()
        await demo.pick(page.get_by_role("row", name="UPC").get_by_role("cell").last, "Upc")
        program = await demo.finish()

    result = await showonce.run(program)

    assert result.ok, result.problems
    names = "Category", "Title", "Upc"
    assert columns(result.records, *names) == columns(oscar.products(), *names)


async def test_a_virtual_list_gives_all_its_thousand_items(widgets):
    async with showonce.teach(widgets.form_url("virtual-list"), headless=True) as demo:
        for name in ("Sku", "Name", "Price"):
            await demo.pick(demo.page.locator(f".{name.lower()}").first, name, every=name == "Sku")
        program = await demo.finish()

    result = await showonce.run(program)

    assert result.ok, result.problems
    assert result.records == widgets.stock()


@pytest.mark.parametrize("shown", [1, 2])
async def test_a_bulk_action_reaches_every_item_of_a_shrinking_list_once(admin, shown):
    invoices = office.invoice_rows(69)
    admin.seed_invoices(invoices)
    async with showonce.teach(f"{admin.url}office/invoice/?status__exact=open", headless=True) as demo:
        await office.sign_in(demo.page)
        if shown == 1:
            await demo.pick(demo.page.get_by_role("link", name="INV-1", exact=True), "Number", every=True)
        for number in ("INV-1", "INV-4")[:shown]:
            await office.mark_paid(demo.page, {"Number": number})
        program = await demo.finish()

    result = await showonce.run(program)

    assert result.ok, result.problems
    expected = [row["Status"].replace("Open", "Paid") for row in invoices]
    assert [row["Status"] for row in admin.invoices()] == expected


async def test_django_inline_lines_come_from_a_json_array(admin, tmp_path):
    rows = [{name: row[name] for name in ("Number", "Company", "Lines")} for row in office.invoice_rows(5)]
    (tmp_path / "rows.json").write_text(json.dumps(rows))

    async def show(page, row):
        await office.sign_in(page)
        await office.add_invoice(page, {**row, "Lines": json.loads(row["Lines"])})

    result = await showonce.run(await taught(admin.url, tmp_path / "rows.json", show), tmp_path / "rows.json")

    assert result.ok, result.problems
    assert {row["Number"]: row["Lines"] for row in admin.invoices()} == {
        r["Number"]: r["Lines"] for r in rows
    }
