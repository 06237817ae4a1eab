"""One suite for xlsx, xls and ods, on the same workbook as LibreOffice saves it (files/make.py)."""

from pathlib import Path

import pytest

from showonce.documents.reading import read_rows
from showonce.errors import BadInput, Unanswered


@pytest.fixture(params=["xlsx", "xls", "ods"])
def book(request):
    return Path(__file__).parent / "files" / f"book.{request.param}"


def test_a_cell_is_what_the_user_sees(book):
    sheet = read_rows(book, sheet="Cells")
    assert sheet.row(0) == {
        "Zip": "00700",
        "Share": "15%",
        "Count": "42",
        "Long": "123456789012345",
        "Price": "1,234.50",
        "Owed": "-5.00",
        "Paid": "TRUE",
        "British": "05/03/2024",
        "American": "3/5/2024 2:30 PM",
        "Month": "2024-03-05",
        "Time": "09:05",
        "Worked": "37:30",
        "Error": "#N/A",
        "Formula": "42",
        "Blank": "",
        "Country": "NA",
        "Note": "two  spaces\nand a line",
    }
    assert (list(sheet.lines), sheet.path) == ([4], book)


def test_typed_cells_prove_their_conventions(book):
    sheet = read_rows(book, sheet="Cells")
    assert sheet.date_orders == {"British": "day first", "American": "month first"}
    assert sheet.decimal_marks["Price"] == "point"


def test_only_visible_worksheets_with_cells_are_offered(book):
    with pytest.raises(Unanswered, match="--sheet NAME") as caught:
        read_rows(book)
    assert list(caught.value.question.choices) == ["Cells", "Team"]
    assert read_rows(book, ask=lambda question: "Cells").columns[0] == "Zip"


def test_a_hidden_worksheet_can_be_named_in_any_case(book):
    assert read_rows(book, sheet="lists").rows == [("Large",)]


def test_an_unknown_worksheet_lists_the_real_ones(book):
    with pytest.raises(BadInput, match=r'no worksheet "Staff".*"Cells", "Team"'):
        read_rows(book, sheet="Staff")


def test_hidden_rows_are_asked_about(book):
    with pytest.raises(Unanswered, match=r"row 6 is hidden.*--hidden-rows"):
        read_rows(book, sheet="Team")
    assert list(read_rows(book, sheet="Team", hidden_rows="include").lines) == [2, 3, 4, 5, 6]
    assert list(read_rows(book, sheet="Team", ask=lambda question: "skip").lines) == [2, 3, 4, 5]


def test_a_merged_cell_belongs_to_each_of_its_rows(book):
    sheet = read_rows(book, sheet="Team", hidden_rows="skip")
    assert sheet.rows == [("Red", "Ann"), ("Red", "Bob"), ("Blue", "Cy"), ("Blue", "Cy")]


def test_the_content_decides_the_format(book, tmp_path):
    (tmp_path / "export.csv").write_bytes(book.read_bytes())
    assert read_rows(tmp_path / "export.csv", sheet="Lists").rows == [("Large",)]


@pytest.mark.parametrize("share", [0.01, 0.3, 0.7])
def test_a_workbook_cut_short_is_called_damaged(book, tmp_path, share):
    content = book.read_bytes()
    (tmp_path / book.name).write_bytes(content[: int(len(content) * share)])
    with pytest.raises(BadInput, match="damaged"):
        read_rows(tmp_path / book.name, sheet="Cells")
