from zipfile import ZipFile

import pytest

from showonce.documents.reading import read_rows
from showonce.errors import BadInput

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def row(text, attributes='office:value-type="string"', *, repeats=1, extra=""):
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    return (
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        f"<table:table-cell {attributes}>{extra}{paragraph}</table:table-cell>"
        '<table:table-cell table:number-columns-repeated="16383"/></table:table-row>'
    )


@pytest.fixture
def read_column(tmp_path):
    def read(*rows):
        with ZipFile(tmp_path / "rows.ods", "w") as archive:
            table = f"<table:table>{row('Value')}{''.join(rows)}</table:table>"
            archive.writestr("content.xml", f"<office:document {NAMESPACES}>{table}</office:document>")
        return read_rows(tmp_path / "rows.ods")

    return read


def test_a_german_sheet_proves_its_comma_and_its_order(read_column):
    sheet = read_column(row("1,234", 'office:value-type="float" office:value="1.234"'))
    assert (sheet.rows, sheet.decimal_marks) == ([("1,234",)], {"Value": "comma"})
    sheet = read_column(row("05.03.24", 'office:value-type="date" office:date-value="2024-03-05"'))
    assert (sheet.rows, sheet.date_orders) == ([("05.03.2024",)], {"Value": "day first"})


@pytest.mark.parametrize("shown", ["", "###", "1.23E+11"])
def test_a_number_whose_text_hides_it_comes_in_full(read_column, shown):
    sheet = read_column(row(shown, 'office:value-type="float" office:value="123456789012"'))
    assert sheet.rows == [("123456789012",)]


def test_a_comment_is_not_part_of_its_cell(read_column):
    comment = "<office:annotation><text:p>Check this</text:p></office:annotation>"
    assert read_column(row("Ann", extra=comment)).rows == [("Ann",)]


def test_repeated_rows_are_each_a_row_unless_they_are_empty(read_column):
    sheet = read_column(row("", repeats=3), row("Ann", repeats=2), row("", repeats=1_048_570))
    assert (sheet.rows, list(sheet.lines)) == ([("Ann",), ("Ann",)], [5, 6])


def test_a_repeat_count_past_the_limit_is_refused(read_column):
    with pytest.raises(BadInput, match="limit of 1,048,576 rows"):
        read_column(row("Ann", repeats=10**9))


def test_a_formula_without_a_result_names_its_cell(read_column):
    with pytest.raises(BadInput, match="formula in cell A2"):
        read_column(row("", 'table:formula="of:=1+1"'))
