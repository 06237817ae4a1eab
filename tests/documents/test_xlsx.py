from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from showonce.documents.format_codes import compile_format
from showonce.documents.grid import Grid
from showonce.documents.reading import read_rows
from showonce.errors import BadInput

MARCH_5 = 45356
ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'


def show(value, code):
    return compile_format(code, from_1904=False)(Grid(""), 1, 0, float(value))


@pytest.fixture
def read_column(tmp_path):
    """Save values, or pairs of a value and a format code, under the header "Value", and read them."""

    def read(*cells, book=None):
        book = book or Workbook()
        book.active.append(["Value"])
        for line, cell in enumerate(cells, 2):
            value, code = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(line, 1, value).number_format = code
        book.save(tmp_path / "rows.xlsx")
        return read_rows(tmp_path / "rows.xlsx")

    return read


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (1.5, "@", "1.5"),
        (2.675, "0.00", "2.68"),
        (0.5, "#.##", ".5"),
        (-0.001, "0.00", "0.00"),
        (0.075, "0.0%", "7.5%"),
        (-1234.5, r"#,##0.00\ [$€-407]", "-1,234.50 €"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (0, ACCOUNTING, "$0.00"),
        (1234567, '#,##0,"k"', "1,235k"),
        (12345678, r"000\-00\-0000", "012-34-5678"),
        (2125550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(212) 555-0100"),
        (5550100, r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-0100"),
        (42, '"INV-"0000', "INV-0042"),
        (3, '0 "days"', "3 days"),
        (0, '"Yes";"Yes";"No"', "No"),
        (1.75, "# ?/?", "1 3/4"),
        (123456789012, "0.00E+00", "123456789012"),
        (MARCH_5, r"d\-mmm\-yy", "5-Mar-2024"),
        (MARCH_5, r"[$-409]dddd\,\ mmmm\ d\,\ yyyy;@", "Tuesday, March 5, 2024"),
        (MARCH_5, r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "2024-03-05"),
        (MARCH_5, "DD.MM.", "2024-03-05"),
        (MARCH_5 + 0.6041666666, "yyyy-mm-dd hh:mm:ss", "2024-03-05 14:30:00"),
        (61.5 / 86400, "mm:ss.0", "01:01.5"),
        (1, "yyyy-mm-dd", "1900-01-01"),
        (1e10, "yyyy-mm-dd", "10000000000"),
    ],
)
def test_format_codes(value, code, text):
    assert show(value, code) == text


@given(st.floats(), st.text('0#?.,%;/"\\_*[]<=$-Edmyhs@ {}'))
def test_no_format_code_raises(value, code):
    assert isinstance(show(value, code), str)


@given(st.integers(-(10**12), 10**12))
def test_two_decimals_show_every_cent(cents):
    assert show(cents / 100, "#,##0.00") == f"{cents / 100:,.2f}"


def test_dates_in_the_computers_own_format_come_as_iso(read_column):
    sheet = read_column((date(2024, 3, 5), "mm-dd-yy"), (datetime(2024, 3, 5, 14, 30), "m/d/yy h:mm"))
    assert (sheet.rows, sheet.date_orders) == ([("2024-03-05",), ("2024-03-05 14:30",)], {})


def test_dates_counted_from_1904_or_stored_as_iso_are_the_same_days(read_column):
    mac = Workbook()
    mac.epoch = CALENDAR_MAC_1904
    for book in (mac, Workbook(iso_dates=True)):
        sheet = read_column((date(2024, 3, 5), "d mmm yyyy"), (time(9, 5), "hh:mm:ss"), book=book)
        assert sheet.rows == [("5 Mar 2024",), ("09:05:00",)]


def test_a_column_never_mixes_two_date_orders(read_column):
    sheet = read_column((date(2024, 3, 5), "dd/mm/yyyy"), (date(2024, 3, 6), "mm/dd/yyyy"))
    assert (sheet.rows, sheet.date_orders) == ([("05/03/2024",), ("2024-03-06",)], {"Value": "day first"})


def test_typed_cells_prove_nothing_about_text_beside_them(read_column):
    assert read_column((date(2024, 3, 5), "dd/mm/yyyy"), "04/03/2024").date_orders == {}
    assert read_column(1.5, "1.234").decimal_marks == {}
    assert read_column(1.234, "none").decimal_marks == {"Value": "point"}


def test_a_long_worksheet_keeps_every_row_in_order(read_column):
    cells = [f"row {number} " + "x" * (number % 7) * 1000 + "y" for number in range(300)]
    assert [row[0] for row in read_column(*cells).rows] == cells


def test_a_formula_without_a_result_names_its_cell(read_column):
    with pytest.raises(BadInput, match="formula in cell A3"):
        read_column(1, "=A2+1")


def test_a_header_of_two_rows_is_read_by_its_lower_row(tmp_path):
    book = Workbook()
    for row in (["Name", "Address"], [None, "Street", "City"], ["Ann", "Via Po", "Rome"]):
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    book.save(tmp_path / "rows.xlsx")
    assert read_rows(tmp_path / "rows.xlsx").row(0) == {"Name": "Ann", "Street": "Via Po", "City": "Rome"}
