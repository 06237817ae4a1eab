import pytest

from showonce.documents.sheet import Sheet
from showonce.errors import BadInput, Unanswered

TABLE = "Name,City,Amount\nAnn,Rome,10\nBob,Oslo,20.5\n"
COLUMNS = ["Name", "City", "Amount"]
ROWS = [("Ann", "Rome", "10"), ("Bob", "Oslo", "20.5")]


@pytest.mark.parametrize(
    "above",
    [
        *("Customers\n", "Customers,,\n,,\n", "\n\nAcme Ltd\nCustomers in March\n\n", "Customers, March\n\n"),
        *("Printed:,5 May\nBy:,Ann\n", "Account,12345\nFrom,2024-01-01\n", "# made by a tool, today\n# v2\n"),
        *("Name,Acme Ltd\n\n", "Customers,Page,1\n\n"),
    ],
)
@pytest.mark.parametrize("expected", [(), ["name", "AMOUNT"]])
def test_a_title_above_the_header_is_passed_over(read_text, above, expected):
    sheet = read_text(above + TABLE, expected=expected)
    assert (sheet.columns, sheet.rows) == (COLUMNS, ROWS)
    assert sheet.lines[0] == above.count("\n") + 2


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (",Name,City\nfirst,Ann,Rome\nsecond,Bob,Oslo\n", ["Column A", "Name", "City"]),
        ("Name,2023,2024\nAnn,yes,no\nBob,no,no\n", ["Name", "2023", "2024"]),
        ("Name,City\n\nAnn,Rome\nBob,Oslo\n", ["Name", "City"]),
        ("Name:,City:\n\nAnn,Rome\nBob,Oslo\n", ["Name:", "City:"]),
        ("Name,City\nAnn,\nBob,Oslo\n", ["Name", "City"]),
        ("# of items,Name\n1,Ann\n2,Bob\n", ["# of items", "Name"]),
        ("Phone,Phone,Phone (2)\n1,2,3\n4,5,6\n", ["Phone", "Phone (3)", "Phone (2)"]),
        (',"First\n name ",,Note,\n,Ann,,,\n,Bob,,,\n', ["First name", "Note"]),
    ],
)
def test_an_odd_header_is_still_the_header(read_text, text, columns):
    sheet = read_text(text)
    assert (sheet.columns, len(sheet.rows)) == (columns, 2)


def test_expected_names_find_a_header_that_nothing_else_would(read_text):
    assert read_text("Who,Where,What\n" + TABLE, expected=["City"]).rows == ROWS


def test_expected_names_are_not_a_check(read_text):
    assert read_text(TABLE, expected=["Phone"]).rows == ROWS


def test_a_sheet_without_a_header_does_not_lose_its_first_row(read_text):
    with pytest.raises(BadInput, match=r"row 1 .* looks like data"):
        read_text("Ann,ann@example.com\nBob,bob@example.com\n")


def test_files_joined_end_to_end_have_one_header(read_text):
    assert read_text(TABLE + "\ufeff" + TABLE).rows == ROWS * 2


def test_a_second_header_in_another_order_is_refused(read_text):
    with pytest.raises(BadInput, match="row 4 repeats the header"):
        read_text(TABLE + "City,Name,Amount\nBern,Cy,5\n")


@pytest.mark.parametrize(
    "footer",
    [
        *("Total,,30.5", ",GRAND TOTAL:,$30.50", "Summe,,31", "Total (2 orders),,30.5", ",,30.5"),
        *("Europe Total,,30.5", "Total spent,,30.5", "\nChecked by Ann", "Total,,30.5\nPrinted on 5 May"),
    ],
)
def test_totals_and_notes_are_asked_about(read_text, footer):
    with pytest.raises(Unanswered, match="--totals-row skip"):
        read_text(TABLE + footer)
    assert read_text(TABLE + footer, ask=lambda question: "skip").rows == ROWS
    assert read_text(TABLE + footer, totals_row="skip").rows == ROWS
    assert len(read_text(TABLE + footer, totals_row="include").rows) > 2


def test_a_row_of_units_is_asked_about(read_text):
    with pytest.raises(Unanswered, match=r"row 2 \(EUR\)"):
        read_text(TABLE.replace("Amount\n", "Amount\n,,EUR\n"))


def test_subtotals_between_rows_are_found(read_text):
    sheet = read_text(TABLE + "Subtotal,,30.5\nCy,Bern,1\nTotal,,31.5\n", totals_row="skip")
    assert list(sheet.lines) == [2, 3, 5]


@pytest.mark.parametrize(
    "row", ["Total Wine,Bern,30.5", "Total Wine,,7", "Cyril,,30.5", "Li,,30.5", "Cy,,", ",,7"]
)
def test_an_ordinary_last_row_is_not_a_total(read_text, row):
    assert len(read_text(TABLE + row).rows) == 3


def test_a_column_is_found_whatever_its_case_spacing_or_underscores():
    sheet = Sheet(["First name", "zip", "ZIP", "a_b", "ab"], [], [])
    assert [sheet.column_named(name) for name in ("first_NAME", "FirstName", "ZIP", "A_B")] == [
        *("First name", "First name", "ZIP", "a_b")
    ]
    assert sheet.column_named("Zip") is sheet.column_named("Last name") is None
