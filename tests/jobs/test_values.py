"""What is learned about each value from one shown row, judged on rows that were not shown."""

from datetime import date, datetime

import pytest

import showonce
from tests.support.jobs import notes, statuses, taught
from tests.support.sites import box, field, form, select, site, table, types


async def entered(page_html, rows, *teachers):
    with site(page_html) as shop:
        program = await taught(shop.url, rows, *teachers)
        return shop, program, await showonce.run(program, rows, timeout_s=5)


async def test_cells_are_joined_restyled_and_cut_into_words():
    rows = table(
        "First|Last|Born|Price|Town|Contact|Order",
        "Ada|Lovelace|25/12/1990|1.234,50|london|Grace Hopper|1042",
        "Alan|Turing|03/04/1985|7,25|new york|Edsger Dijkstra|7",
        "|O'Neil|01/02/2001|12,00|são paulo|Barbara Liskov|00310",
    )
    labels = ("Customer", "Login", "Birthday", "Amount", "City", "Surname", "Reference", "Source", "Entered")
    teacher = types(
        Customer="Lovelace, Ada",
        Login="ada.lovelace",
        Birthday="December 25, 1990",
        Amount="1234.50",
        City="LONDON",
        Surname="Hopper",
        Reference="Order no. 1042",
        Source="Paper form",
        Entered=f"{date.today():%d %B %Y}",
    )
    shop, program, result = await entered(form(*map(field, labels)), rows, teacher)

    assert result.ok, notes(result)
    today = f"{date.today():%d %B %Y}"
    assert [list(record.values()) for record in shop.stored[1:]] == [
        [
            "Turing, Alan",
            "alan.turing",
            "April 3, 1985",
            "7.25",
            "NEW YORK",
            "Dijkstra",
            "Order no. 7",
            "Paper form",
            today,
        ],
        [
            "O'Neil",
            "o'neil",
            "February 1, 2001",
            "12.00",
            "SÃO PAULO",
            "Liskov",
            "Order no. 00310",
            "Paper form",
            today,
        ],
    ]
    assert "Lovelace" not in program.text


async def test_awkward_text_arrives_exactly():
    awkward = ['<b>"x"</b> & \\', "{Name} {{", "=1+1", "00700", "日本語 😀", "a  b", "'); alert(1); //"]
    rows = [
        {"Name": "Ada", "Note {1}|x": "one\ntwo"},
        *({"Name": t, "Note {1}|x": f"{t}\n\n- {t}"} for t in awkward),
    ]
    page_html = form(field("Name"), '<label>Note <textarea name="note"></textarea></label>')
    shop, _, result = await entered(page_html, rows, types(Name="{Name}", Note=lambda row: row["Note {1}|x"]))

    assert result.ok, notes(result)
    assert shop.column("name") == [row["Name"] for row in rows]
    assert shop.column("note") == [row["Note {1}|x"].replace("\n", "\r\n") for row in rows]


async def test_native_controls_follow_their_cells_and_an_empty_cell_leaves_its_field_alone():
    rows = table(
        "Name|Country|Size|Member|Start|Phone",
        "Ada|Germany|Large|Y|31.01.2024|123",
        "Bob|france|Small|n|02.03.2024|",
        "Cy|||||9",
    )
    radios = "".join(
        f'<label><input type="radio" name="size" value="{s[0]}"> {s}</label>' for s in ("Small", "Large")
    )
    page_html = form(
        field("Name"),
        select("Country", {"1": "France", "2": "Germany"}),
        f"<fieldset><legend>Size</legend>{radios}</fieldset>",
        box("Club member"),
        box("I accept the terms"),
        field("Start", "date"),
        field("Phone", value="none"),
    )

    async def teacher(page, row):
        await page.get_by_label("Country").select_option(label="Germany")
        await page.get_by_label("Large").check()
        await page.get_by_label("Club member").check()
        await page.get_by_label("I accept").check()
        await types(Name="Ada", Start="2024-01-31", Phone="123")(page, row)

    shop, _, result = await entered(page_html, rows, teacher)

    assert result.ok, notes(result)
    terms = {"i_accept_the_terms": "on"}
    assert shop.stored[1:] == [
        {"name": "Bob", "country": "1", "size": "S", "start": "2024-03-02", "phone": "none", **terms},
        {"name": "Cy", "country": "", "start": "", "phone": "9", **terms},
    ]


async def test_a_date_goes_into_a_select_for_each_of_its_parts():
    rows = table("Name|Born", "Ada|1990-12-25", "Bob|1991-03-04")
    months = [f"{datetime(2000, month, 1):%B}" for month in range(1, 13)]
    page_html = form(
        field("Name"),
        select("Day", [str(d) for d in range(1, 32)]),
        select("Month", months),
        select("Year", ["1990", "1991"]),
    )

    async def teacher(page, row):
        for label, text in (("Day", "25"), ("Month", "December"), ("Year", "1990")):
            await page.get_by_label(label).select_option(label=text)
        await types(Name="Ada")(page, row)

    shop, _, result = await entered(page_html, rows, teacher)

    assert shop.stored[1:] == [{"name": "Bob", "day": "4", "month": "March", "year": "1991"}], notes(result)


def choosing(**by_label):
    async def teacher(page, row):
        for label, meanings in by_label.items():
            await page.get_by_label(label).select_option(label=meanings[row["Sex"]])
        await types(Name="{Name}")(page, row)

    return teacher


@pytest.mark.parametrize(("shown", "expected"), [(1, ["1", "1"]), (2, ["1", "2", "1", "2"])])
async def test_a_code_that_was_not_shown_parks_its_row(shown, expected):
    rows = table("Name|Sex", "Ada|F", "Bob|M", "Cat|f", "Dan|M", "Eli|X")
    page_html = form(field("Name"), select("Gender", {"1": "Female", "2": "Male", "3": "Other"}))
    teacher = choosing(Gender={"F": "Female", "M": "Male"})
    shop, _, result = await entered(page_html, rows, *[teacher, _after_returning(teacher)][:shown])

    assert shop.column("gender") == expected
    assert statuses(result)[-1] == "parked"
    assert '"X"' in notes(result)[-1]


async def test_an_options_own_value_and_a_label_built_around_the_cell_hold_for_all_rows():
    rows = table("Name|Sex|Office", "Ada|F|Bonn", "Bob|M|Bath")
    offices = {"1": "Bonn (DE)", "2": "Bath (UK)", "3": "Bath Road (UK)"}
    page_html = form(field("Name"), select("Gender", {"F": "Female", "M": "Male"}), select("Office", offices))
    shop, _, result = await entered(
        page_html, rows, choosing(Gender={"F": "Female"}, Office={"F": "Bonn (DE)"})
    )

    assert shop.stored[1:] == [{"name": "Bob", "gender": "M", "office": "2"}], notes(result)


async def test_equal_cells_are_told_apart_by_name_or_else_asked_about():
    rows = table(
        "Billing city|Shipping city|A|B", "Bonn|Bonn|same|same", "Bath|York|equal|equal", "Rome|Rome|one|two"
    )
    page_html = form(field("Ship to", name="shipping_city"), field("Billing city"), field("Remark"))
    shop, _, result = await entered(
        page_html, rows, types(Ship_to="Bonn", Billing_city="Bonn", Remark="same")
    )

    assert shop.stored[1:] == [{"shipping_city": "York", "billing_city": "Bath", "remark": "equal"}]
    assert statuses(result) == ["done", "done", "parked"]


async def test_a_second_row_narrows_what_the_first_left_open():
    rows = table("A|B|Who", "same|same|Ada Byron", "one|two|Mary Ann Evans", "three|four|Jan van Eyck")
    teacher = types(Remark="{B}", Given=lambda row: row["Who"].split()[0])
    shop, _, result = await entered(
        form(field("Remark"), field("Given")), rows, teacher, _after_returning(teacher)
    )

    assert shop.stored[2:] == [{"remark": "four", "given": "Jan"}], notes(result)


def _after_returning(teacher):
    async def again(page, row):
        await page.get_by_role("link", name="Add another").click()
        await teacher(page, row)

    return again


async def test_a_column_that_no_shown_row_filled_parks_rows_until_one_is_shown():
    rows = table("Name|Phone|Fax|Source", "Ada|111||web", "Bob||222|web", "Cy|333|444|", "Di|555||web")
    page_html = form(field("Name"), field("Phone"), field("Fax"))

    async def teacher(page, row):
        await types(**{name: row[name] for name in ("Name", "Phone", "Fax") if row[name]})(page, row)

    _, program, result = await entered(page_html, rows, teacher)
    assert statuses(result) == ["done", "parked", "parked", "done"]
    assert program.definition.columns.unused == ["Source"]

    shop, _, result = await entered(page_html, rows, teacher, _after_returning(teacher))
    assert result.ok, notes(result)
    assert shop.column("fax") == ["", "222", "444", ""]


async def test_the_offered_row_fills_the_most_columns():
    rows = table("Name|Phone|Member", "Ada||yes", "Bob|2|no", "Cy|3|yes", "Di|4|yes")
    with site(form(field("Name"))) as shop:
        async with showonce.teach(shop.url, rows=rows, headless=True) as demo:
            assert demo.row["Name"] == "Cy"


async def test_a_cell_names_the_link_to_follow():
    rows = table("Shelf|Title", "Poetry|Odes", "Poetry books|Elegies", "Drama|Faust")
    links = "".join(
        f'<li><a href="/add?shelf={n}">{name}</a>' for n, name in enumerate(("Poetry books", "Poetry"))
    )

    def add(request):
        return form(field("Title"), f'<input type="hidden" name="shelf" value="{request.query["shelf"]}">')

    async def teacher(page, row):
        await page.get_by_role("link", name=row["Shelf"], exact=True).click()
        await types(Title="{Title}")(page, row)

    with site(f"<ul>{links}</ul>", add=add) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert shop.stored == [{"title": "Odes", "shelf": "1"}, {"title": "Elegies", "shelf": "0"}]
    assert statuses(result)[-1] == "parked"


async def test_an_address_takes_a_cell_as_text_and_enter_submits():
    rows = table("Key|Note", "A-17|first", "a&b=c #/é|second")

    def edit(request):
        return form(field("Key", value=request.query["key"], extra="readonly"), field("Note"))

    async def teacher(page, row):
        await page.goto(f"{shop.url}edit?key={row['Key']}")
        await page.get_by_label("Note").fill(row["Note"])
        await page.keyboard.press("Enter")

    with site("Welcome", edit=edit) as shop:
        result = await showonce.run(await taught(shop.url, rows, teacher), rows, timeout_s=5)

    assert shop.stored == [{"key": row["Key"], "note": row["Note"]} for row in rows], notes(result)


async def test_two_rows_show_that_a_value_is_copied_from_the_page():
    rows = table("Name", "Ada", "Bob", "Cy")
    tickets = iter(("KXQ", "PLM", "WRT", "ZZV", "HJU"))

    async def teacher(page, row):
        await types(Name="{Name}", Ticket=await page.locator("#ticket").inner_text())(page, row)

    def front(request):
        ticket = next(tickets)
        return f'<p>Your ticket: <b id="ticket">{ticket}</b></p>' + form(
            field("Name"), field("Ticket"), field("Given", "hidden", value=ticket)
        )

    with site(front) as shop:
        await showonce.run(
            await taught(shop.url, rows, teacher, _after_returning(teacher)), rows, timeout_s=5
        )

    assert len(shop.stored) == 3
    assert shop.column("ticket") == shop.column("given")


async def test_a_sheet_with_other_spellings_enters_the_same_values():
    clean = table("Name|Day|Price", "Ada|2024-12-25|12.5", "Bob|2024-03-04|1200.75")
    other = table("price|NAME|day", "1.200,75|Cy|4.3.2024", "3,5|Di|25.12.2024")
    with site(form(field("Name"), field("Day"), field("Price"))) as shop:
        program = await taught(shop.url, clean, types(Name="{Name}", Day="{Day}", Price="{Price}"))
        await showonce.run(program, other, timeout_s=5)
        with pytest.raises(showonce.BadInput, match="03/04/2024"):
            await showonce.run(program, table("Name|Day|Price", "Ed|03/04/2024|1"))

    assert shop.stored[1:] == [
        {"name": "Cy", "day": "2024-03-04", "price": "1200.75"},
        {"name": "Di", "day": "2024-12-25", "price": "3.5"},
    ]


async def test_fields_with_the_same_label_go_by_their_section():
    rows = table("Home|Work", "Bonn|Bath", "Rome|York")
    sections = (
        f"<h2>{title}</h2>" + field("City", name=name)
        for title, name in (("Billing", "c1"), ("Shipping", "c2"))
    )

    async def teacher(page, row):
        await page.get_by_label("City").last.fill(row["Work"])
        await page.get_by_label("City").first.fill(row["Home"])
        await page.get_by_role("button").click()

    shop, program, _ = await entered(form(*sections), rows, teacher)

    assert shop.stored[1] == {"c1": "Rome", "c2": "York"}
    assert "Fill City under Shipping with Work" in program.explain()


async def test_a_value_that_its_column_does_not_explain_is_not_repeated_for_other_rows():
    rows = table("Phone|Country", "555-0100|DE", "(555) 0199|DE", "555 0142|FR")
    teacher = types(Phone="5550100", Country="Germany")
    shop, _, result = await entered(form(field("Phone"), field("Country")), rows, teacher)

    assert shop.stored[1:] == [{"phone": "5550199", "country": "Germany"}]
    assert statuses(result) == ["done", "done", "parked"]
