import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from showonce.errors import BadInput


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_separator_in_every_encoding(read_text, separator, encoding):
    sheet = read_text(
        "Name#Zip#Note\r\nPeña#00700#NA\r\nZoë##5 €\r\n".replace("#", separator), encoding=encoding
    )
    assert sheet.columns == ["Name", "Zip", "Note"]
    assert sheet.rows == [("Peña", "00700", "NA"), ("Zoë", "", "5 €")]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Name;Price, net\nAnn;1,5\nBob;2,5\n", [("Ann", "1,5"), ("Bob", "2,5")]),
        ("Name,Tags\nAnn,a;b;c\nBob,d;e;f\n", [("Ann", "a;b;c"), ("Bob", "d;e;f")]),
        ("Orders, March\nName;Price\nAnn;1,5\nBob;2,5\n", [("Ann", "1,5"), ("Bob", "2,5")]),
        ("sep=;\nA,a,a;B\n1,2,3;4\n", [("1,2,3", "4")]),
        ('Name, City\nAnn, "Rome, Italy"\n', [("Ann", "Rome, Italy")]),
        ("Name,City\rAnn,Rome\r", [("Ann", "Rome")]),
    ],
)
def test_the_separator_is_not_confused_with_punctuation(read_text, text, rows):
    assert read_text(text).rows == rows


@pytest.mark.parametrize("cells", [["ann@example.com", "b c"], ["Smith, John", "Doe, Jane"], ["1,5", "2,5"]])
@pytest.mark.parametrize("expected", [(), ["Value"]])
def test_a_single_column_is_not_split(read_text, cells, expected):
    sheet = read_text("\n".join(["Value", *cells]), expected=expected)
    assert (sheet.columns, [row[0] for row in sheet.rows]) == (["Value"], cells)


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read_text):
    sheet = read_text('Name,Note\nAnn,"one\r\ntwo"\n\nBob, x \n')
    assert sheet.rows == [("Ann", "one\ntwo"), ("Bob", "x")]
    assert list(sheet.lines) == [2, 4]


def test_text_that_an_exporter_protected_from_excel_is_what_it_shows(read_text):
    assert read_text("Zip,Phone,Name\n=\"00700\",'+44 20,'t Hart\n").rows == [("00700", "+44 20", "'t Hart")]


def test_short_rows_end_in_empty_cells(read_text):
    assert read_text("A,B,C\n1,2,3\n4\n5,6\n").rows == [("1", "2", "3"), ("4", "", ""), ("5", "6", "")]


def test_a_separator_at_the_end_of_every_row_is_harmless(read_text):
    assert read_text("A,B\n1,2,\n3,4,\n").rows == [("1", "2"), ("3", "4")]


@pytest.mark.parametrize("row", ["Smith, John,Rome,vip", "Smith, John,Rome,"])
@pytest.mark.parametrize("position", [0, 2])
def test_a_row_with_too_many_cells_is_refused(read_text, row, position):
    rows = ["Ann,Oslo,", "Bob,Bern,new"]
    rows.insert(position, row)
    with pytest.raises(BadInput, match=rf"row {position + 2} \(Smith .* 4 cells.* quotes"):
        read_text("\n".join(["Name,City,Note", *rows]))


@pytest.mark.parametrize(
    "rest", ["Cy,Oslo\n", 'Cy,"Oslo"\n', "Cy,Oslo\n" * 20_000], ids=["end", "next", "far"]
)
def test_an_unclosed_quote_does_not_swallow_rows(read_text, rest):
    with pytest.raises(BadInput, match=r"row 3: .*quote"):
        read_text('Name,City\nAnn,Rome\nBob,"Bern\n' + rest)


CELLS = st.text('ab1 ,;|\t"\né', min_size=1).map(str.strip).filter(bool)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1), st.sampled_from(",;\t|"))
def test_any_well_formed_table_reads_back(read_text, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("One", "Two", "Three"), *rows])
    assert read_text(text.getvalue()).rows == rows


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(categories=["L", "N", "S"], min_codepoint=0xC0), min_size=1))
def test_utf8_is_never_taken_for_another_encoding(read_text, cell):
    assert read_text(f"Id,Text\n1,{cell}\n").rows == [("1", cell)]
