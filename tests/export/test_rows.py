"""A script reads a rows file as `run` does, or refuses it."""

from datetime import datetime

import openpyxl
import pytest

import showonce
from showonce.interop.export.kit.cells import as_date, settle_dates
from showonce.interop.export.kit.rows import read_rows
from showonce.interop.export.kit.session import Halted

COLUMNS = ["Full name", "Code"]
WANTED = [["Peña, Ann", "007"], ["Bo\nMarsh", "=1"]]


def cells(path, columns=COLUMNS):
    return [[row[name] for name in columns] for row in read_rows(path, columns)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('Full name,Code\r\n"Peña, Ann",007\r\n"Bo\r\nMarsh",\'=1\r\n', "utf-8-sig"),
        ('sep=;\ncode;FULL_NAME;\n="007";Peña, Ann;\n;;\ncode;FULL_NAME;\n=1;"Bo\nMarsh";\n', "cp1252"),
        ('Staff, May\n\nFull name\tCode\nPeña, Ann \t007\n"Bo\nMarsh"\t=1', "utf-16"),
    ],
)
def test_csv_as_people_save_it(tmp_path, text, encoding):
    (path := tmp_path / "rows.csv").write_bytes(text.encode(encoding))

    assert cells(path) == WANTED


def test_a_single_column_keeps_its_commas(tmp_path):
    (path := tmp_path / "rows.csv").write_text('Full name\nPeña, Ann\n"Marsh, Bo"\n', encoding="utf-8")

    assert cells(path, COLUMNS[:1]) == [["Peña, Ann"], ["Marsh, Bo"]]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Full name,Code\nAnn,1\nMarsh, Bo,2\n", "Row 3 has more cells"),
        ("Full name,Code,Note\nMarsh, Bo,2,\nAnn,1,\nCy,3,\n", "Row 2 has more cells"),
        ('Full name,Code\n"Ann,1\nBo,2\n', "cannot be read"),
        ("Full name,Code\nAnn,1\nTotal,1\n", "looks like a total"),
        ("Full name,Kode\nAnn,1\n", "one column each for: Code"),
        ("Full name,Code\n", "no rows"),
        ("%PDF\0\0", "cannot be read"),
    ],
)
def test_a_doubtful_file_is_refused(tmp_path, text, said):
    (path := tmp_path / "rows.csv").write_text(text)

    with pytest.raises(Halted, match=said):
        cells(path)


def workbook(path, values):
    book = openpyxl.Workbook()
    book.active.append([f"Column {number}" for number in range(len(values))])
    for column, (value, code) in enumerate(values, 1):
        book.active.cell(2, column, value).number_format = code
    book.save(path)
    return [cell.value for cell in book.active[1]]


def test_a_workbooks_cells_are_what_run_reads(tmp_path):
    day = datetime(2024, 3, 5, 14, 30)
    values = [
        *((700, "00000"), (0.15, "0%"), (2.675, "0.00"), (-1234.5, "#,##0.00"), (42.0, "General")),
        *((0.1 + 0.2, "General"), (123456789012, "General"), (True, "General"), (" a ", "@")),
        *((9.5, '"$"#,##0.00'), (9.5, "#,##0.00\\ [$€-407]"), (9.5, '0.0 "kg"')),
        *((day, "dd/mm/yy"), (day, "m/d/yyyy"), (day, "mm-dd-yy"), (day, "yyyy-mm-dd hh:mm")),
        *((day, "d mmmm yyyy"), (day, "dd.mm.yyyy hh:mm"), (day.time(), "h:mm"), (day.time(), "h:mm AM/PM")),
    ]
    columns = workbook(path := tmp_path / "rows.xlsx", values)

    assert cells(path, columns) == [list(showonce.read_rows(path).rows[0])]


@pytest.mark.parametrize("odd", [("=1+1", "General"), (0.5, "# ?/?"), (5550100, "000-0000")])
def test_a_cell_that_cannot_be_read_as_it_is_shown_is_refused(tmp_path, odd):
    columns = workbook(path := tmp_path / "rows.xlsx", [("Ann", "@"), odd])

    assert cells(path, columns[:1]) == [["Ann"]]
    with pytest.raises(Halted, match="Cell B2"):
        cells(path, columns)


def test_the_order_of_a_date_is_proved_by_its_column_or_asked_for(tmp_path):
    (path := tmp_path / "rows.csv").write_text("Day\n01/02/2024\n01/13/2024\n")
    rows = read_rows(path, ["Day"])

    with pytest.raises(Halted, match="--dates"):
        settle_dates(rows[:1], "Day", None)
    settle_dates(rows, "Day", "day first")
    assert as_date(rows[0], "Day", "d MMM") == "2 Jan"
