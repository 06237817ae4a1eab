"""Exported scripts do in real applications what `run` does, with only the libraries that they name."""

import json
from datetime import date
from functools import partial

import pytest

import showonce
from tests.apps import django_admin as office
from tests.apps import oscar as shop
from tests.apps import widgets as orders
from tests.support.jobs import read_csv, taught, write_csv

pytestmark = pytest.mark.slow


@pytest.fixture
def admin(django_admin, monkeypatch):
    django_admin.reset()
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)
    return django_admin


async def shown_to(admin, rows, teacher):
    async def show(page, row):
        await office.sign_in(page)
        await teacher(page, row)

    return await taught(admin.url, rows, show)


async def test_a_django_entry_script_stores_and_refuses_what_run_does(admin, exported, tmp_path):
    rows = office.customer_rows(6)
    program = await shown_to(admin, rows[:2], office.add_customer)
    rows[3]["Email"] = rows[2]["Email"]
    rows[4]["Code"] = "fifteen letters"
    sheet = write_csv(tmp_path / "customers.csv", rows)
    await showonce.run(program, sheet, out=tmp_path / "run.csv")
    stored = admin.customers()
    admin.reset()

    ran = await exported(program, sheet, "-o", tmp_path / "out.csv")

    results = read_csv(tmp_path / "out.csv")
    assert ran.status == 1
    assert admin.customers() == stored == [*rows[:3], rows[5]]
    assert [{**row, "showonce_note": ""} for row in results] == [
        {**row, "showonce_note": ""} for row in read_csv(tmp_path / "run.csv")
    ]
    assert "Customer with this Email already exists." in results[3]["showonce_note"]
    assert '"fifteen letters" to "fifteen le"' in results[4]["showonce_note"]
    assert office.PASSWORD not in (tmp_path / "script.py").read_text() + ran.errors


async def test_django_autocompletes_lookup_window_calendar_upload_and_lines(admin, exported, tmp_path):
    names = "Number", "Company", "Project", "Tags", "Issued", "Status", "Lines"
    rows = [{name: row[name] for name in names} for row in office.invoice_rows(3)]
    rows[0]["Issued"] = str(date.today().replace(day=17))
    for row in rows:
        (scan := tmp_path / f"{row['Number']}.txt").write_text(row["Number"])
        row["Attachment"] = str(scan)
    (sheet := tmp_path / "rows.json").write_text(json.dumps(rows))

    async def add(page, row):
        await office.add_invoice(page, {**row, "Lines": json.loads(row["Lines"])}, calendar=True)

    program = await shown_to(admin, sheet, add)
    admin.reset()

    ran = await exported(program, sheet)

    assert ran.status == 0, ran.errors
    stored = [[invoice[name] for name in names] for invoice in admin.invoices()]
    assert stored == [[row[name] for name in names] for row in rows]
    assert [admin.attachment(row["Number"]).decode() for row in rows] == [row["Number"] for row in rows]


async def test_django_adds_a_company_in_a_pop_up(admin, exported, tmp_path):
    rows = [
        {"Number": f"INV-{number}", "Company": f"Newco {name}", "City": city}
        for number, (name, city) in enumerate([("North", "Oslo"), ("South", "Faro"), ("East", "Riga")])
    ]
    program = await shown_to(admin, rows, partial(office.add_invoice, new_company=True))

    ran = await exported(program, write_csv(tmp_path / "rows.csv", rows[1:]))

    assert ran.status == 0, ran.errors
    assert [invoice["Company"] for invoice in admin.invoices()] == [row["Company"] for row in rows]
    assert all({"Name": row["Company"], "City": row["City"]} in admin.companies() for row in rows)


@pytest.mark.parametrize("form", ["antd", "quill"])
async def test_widget_libraries(widgets, exported, tmp_path, form):
    widgets.reset()
    rows = orders.order_rows(form, 3)
    program = await taught(widgets.form_url(form), rows, orders.TEACHERS[form])

    ran = await exported(program, write_csv(tmp_path / "rows.csv", rows[1:]))

    assert (ran.status, widgets.orders(form)) == (0, rows), ran.errors


async def test_oscar_products_with_and_without_sizes(oscar, exported, tmp_path):
    oscar.reset()
    rows = shop.basket_rows(3)
    program = await taught(oscar.url, rows, shop.add_to_basket)
    oscar.reset()

    ran = await exported(program, write_csv(tmp_path / "rows.csv", rows))

    assert {bool(row["Size"]) for row in rows} == {True, False}
    assert (ran.status, oscar.basket()) == (0, [{**row, "Quantity": "1"} for row in rows]), ran.errors


async def test_django_numbered_pages_with_detail_pages(admin, exported):
    admin.seed_customers(office.customer_rows(21))
    async with showonce.teach(f"{admin.url}office/customer/", headless=True) as demo:
        page = demo.page
        await office.sign_in(page)
        link = page.locator("#result_list tbody th a").first
        await demo.pick(link, "Name", every=True)
        await link.click()
        await demo.pick(page.locator("#id_email"), "Email")
        await page.go_back()
        await demo.all_pages()
        program = await demo.finish()

    ran = await exported(program)

    assert ran.status == 0, ran.errors
    assert ran.records == (await showonce.run(program)).records
    assert sorted(ran.column("Email")) == sorted(row["Email"] for row in admin.customers())


async def test_datasette_cursor_pages_with_detail_pages(datasette, exported):
    async with showonce.teach(f"{datasette.table_url}?id__lte=8&_size=3", headless=True) as demo:
        page = demo.page
        for name in ("Id", "Name", "Height"):
            await demo.pick(page.locator(f"td.col-{name.lower()}").first, name, every=True)
        await page.locator("td.col-id a").first.click()
        for name in ("Bed", "Notes"):
            await demo.pick(page.locator(f"td.col-{name.lower()}"), name)
        await page.go_back()
        await page.get_by_role("link", name="Next page").click()
        program = await demo.finish()

    ran = await exported(program)

    assert ran.status == 0, ran.errors
    assert ran.records == (await showonce.run(program)).records == datasette.plants()[:8]
