"""One shown row in real widget libraries, then rows that were not shown."""

from datetime import date
from functools import partial

import pytest

import showonce
from tests.apps import django_admin as office
from tests.apps import oscar as shop
from tests.apps import widgets as orders
from tests.support.jobs import notes, statuses, taught
from tests.support.widgets import outline

pytestmark = pytest.mark.slow

TIMEOUT_S = 10
STEPS = {
    "mui": [
        *("choose Customer", "choose Country", "choose Choose product", "choose Shipping", "choose Tags"),
        *("fill Delivery date", "fill Discount", "choose Payment", "check Gift wrap", "check Send invoice"),
    ],
    "antd": [
        *("choose Product", "choose Loading bay", "choose Tags", "fill Order date", "fill Delivery date"),
        *("fill Quantity", "fill Discount", "check Gift wrap"),
    ],
    "react-select": ["choose Customer", "choose Country", "choose Tags"],
    "shoelace": [
        *("fill Quantity", "choose Shipping", "choose Tags", "choose Payment", "fill Notes"),
        *("check Gift wrap", "check Send invoice"),
    ],
    "quill": ["fill Notes"],
    "imask": ["fill Phone", "fill Amount"],
    "virtual-list": ["click {Item}"],
}


@pytest.fixture(scope="module")
def programs():
    return {}


@pytest.fixture
def learned(widgets, programs):
    """The program for a form, taught once. The server then holds the shown order alone."""

    async def learn(form):
        widgets.reset()
        if form not in programs:
            rows = orders.order_rows(form, 4)
            program = await taught(widgets.form_url(form), rows, orders.TEACHERS[form])
            programs[form] = program
            assert widgets.orders(form) == rows[:1]
            widgets.reset()
        return programs[form]

    return learn


def later_orders(form, *changes):
    """One order for each set of changed cells, with the other cells empty."""
    blank = dict.fromkeys(orders.COLUMNS[form], "")
    return [{"Reference": f"X-{n}", **blank, **change} for n, change in enumerate(changes)]


@pytest.mark.parametrize("form", orders.COLUMNS)
async def test_each_widget_is_one_step_and_enters_rows_that_were_not_shown(widgets, learned, form):
    program, rows = await learned(form), orders.order_rows(form, 4)[1:]

    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)

    assert result.ok, notes(result)
    assert widgets.orders(form) == rows
    assert outline(program) == ["fill Reference", *STEPS[form], "click Save order"]


async def test_a_date_clicked_in_a_picker_with_segments_is_typed_for_other_rows(widgets):
    widgets.reset()
    rows = [
        {column: row[column] for column in ("Reference", "Delivery date")}
        for row in orders.order_rows("mui", 3)
    ]
    program = await taught(widgets.form_url("mui"), rows, partial(orders.order_with_mui, calendar=True))

    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)

    assert result.ok, notes(result)
    assert [row["Delivery date"] for row in widgets.orders("mui")] == [row["Delivery date"] for row in rows]
    assert outline(program) == ["fill Reference", "fill Delivery date", "click Save order"]


async def test_a_quantity_that_is_clamped_to_the_maximum_sends_nothing(widgets, learned):
    program = await learned("antd")

    result = await showonce.run(program, later_orders("antd", {"Quantity": "50"}), timeout_s=TIMEOUT_S)

    assert (statuses(result), widgets.posts("antd")) == (["failed"], 0)
    assert '"50" to "10"' in notes(result)[0]


async def test_a_date_in_another_format_is_not_dropped(widgets, learned):
    program = await learned("antd")
    rows = later_orders("antd", {"Order date": "25 December 2026"})

    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)

    assert result.ok, notes(result)
    assert widgets.orders("antd")[0]["Order date"] == "2026-12-25"


async def test_text_that_an_autocomplete_does_not_offer_is_not_saved_as_nothing(widgets, learned):
    program = await learned("mui")

    result = await showonce.run(program, later_orders("mui", {"Customer": "Acm"}), timeout_s=TIMEOUT_S)

    assert (statuses(result), widgets.posts("mui")) == (["parked"], 0)
    assert '"Acme"' in notes(result)[0]


async def test_an_editor_that_continues_lists_and_copies_late_stores_the_text_once(widgets, learned):
    program = await learned("quill")
    rows = later_orders("quill", {"Notes": "Bring:\n- tape\n- string"})

    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)

    assert result.ok, notes(result)
    assert widgets.orders("quill") == rows


async def invoices_entered(django_admin, rows, teacher):
    django_admin.reset()

    async def sign_in_and_add(page, row):
        await office.sign_in(page)
        await teacher(page, row)

    program = await taught(django_admin.url, rows, sign_in_and_add)
    return program, await showonce.run(program, rows, timeout_s=TIMEOUT_S)


@pytest.fixture
def clerk(monkeypatch):
    monkeypatch.setenv("SHOWONCE_SECRET_PASSWORD", office.PASSWORD)


def only(columns, rows):
    return [{column: row[column] for column in columns} for row in rows]


async def test_django_autocomplete_tags_lookup_window_calendar_and_upload(django_admin, clerk, tmp_path):
    columns = ["Number", "Company", "Project", "Tags", "Issued", "Status"]
    rows = only(columns, office.invoice_rows(4))
    for number, row in enumerate(rows):
        scan = tmp_path / f"scan-{number}.txt"
        scan.write_text(row["Number"])
        row["Attachment"] = str(scan)
    rows[0]["Issued"] = str(date.today().replace(day=17))

    program, result = await invoices_entered(django_admin, rows, partial(office.add_invoice, calendar=True))

    assert result.ok, notes(result)
    assert only(columns, django_admin.invoices()) == only(columns, rows)
    assert [django_admin.attachment(row["Number"]).decode() for row in rows] == [r["Number"] for r in rows]
    assert outline(program)[1:] == [
        *("fill Number", "choose Company", "choose Project", "choose Tags", "fill Issued", "choose Status"),
        *("upload Attachment", "click Save"),
    ]


async def test_django_adds_a_company_in_a_pop_up_and_lines_from_flat_columns(django_admin, clerk):
    rows = [
        {
            "Number": f"INV-{n}",
            "Company": f"Newco {name}",
            "City": city,
            "Item 1": f"Paper {name}",
            "Quantity 1": str(n + 2),
            "Price 1": f"{n + 10}.50",
            "Item 2": f"Toner {name}",
            "Quantity 2": str(n + 6),
            "Price 2": f"{n + 40}.25",
        }
        for n, (name, city) in enumerate([("North", "Oslo"), ("South", "Faro"), ("East", "Riga")])
    ]

    def lines(row):
        return [
            {"Description": row[f"Item {n}"], "Quantity": row[f"Quantity {n}"], "Price": row[f"Price {n}"]}
            for n in (1, 2)
        ]

    async def add(page, row):
        await office.add_invoice(page, {**row, "Lines": lines(row)}, new_company=True)

    _, result = await invoices_entered(django_admin, rows, add)

    assert result.ok, notes(result)
    stored = [(one["Company"], one["Lines"]) for one in django_admin.invoices()]
    assert stored == [(row["Company"], lines(row)) for row in rows]
    assert all({"Name": row["Company"], "City": row["City"]} in django_admin.companies() for row in rows)


async def test_oscar_takes_variants_and_options(oscar):
    oscar.reset()
    rows = shop.basket_rows(5)
    program = await taught(oscar.url, rows, shop.add_to_basket)

    result = await showonce.run(program, rows, timeout_s=TIMEOUT_S)

    assert result.ok, notes(result)
    assert oscar.basket() == [{**row, "Quantity": "1"} for row in rows]
