import csv
import json

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from showonce.documents.reading import read_rows
from showonce.documents.results import check_output, write_results
from showonce.errors import BadInput

SUFFIXES = [".csv", ".xlsx", ".json", ".jsonl"]
FORMULAS = ["=1+1", "+1", "@x", "-1+2"]


def write_cells(path, cells):
    write_results(path, ["Id", "Text"], ({"Id": index, "Text": cell} for index, cell in enumerate(cells)))
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_results_read_back_with_their_original_cells(tmp_path, suffix):
    cells = [
        *FORMULAS,
        "'=1",
        '="7"',
        "-5",
        "00700",
        "#N/A",
        "a\nb",
        "a\x01b",
        "_x0041_",
        "Zoë 🙂",
        "a;b",
        "",
    ]
    sheet = read_rows(write_cells(tmp_path / f"out{suffix}", cells))
    assert sheet.rows == [(str(index), cell) for index, cell in enumerate(cells)]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("=+-@'\"_x0A,;\t\n\x07<&é ").map(str.strip), min_size=1), st.sampled_from(SUFFIXES))
def test_any_text_reads_back(tmp_path, cells, suffix):
    assert [row[1] for row in read_rows(write_cells(tmp_path / f"out{suffix}", cells)).rows] == cells


def test_csv_is_marked_as_utf8_and_guards_formulas_but_not_negative_numbers(tmp_path):
    text = write_cells(tmp_path / "out.csv", [*FORMULAS, "-1,234.5"]).read_text("utf-8")
    assert text.startswith("\ufeffId,Text")
    assert [row[1] for row in csv.reader(text.splitlines())][1:] == [
        "'=1+1",
        "'+1",
        "'@x",
        "'-1+2",
        "-1,234.5",
    ]


def test_xlsx_stores_formulas_as_text(tmp_path):
    sheet = openpyxl.load_workbook(write_cells(tmp_path / "out.xlsx", FORMULAS)).active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [(text, "s") for text in FORMULAS]


def test_json_lists_every_column_of_every_record(tmp_path):
    write_results(tmp_path / "out.json", ["a", "b"], [{"b": "\ud83d", "other": 1}])
    assert json.loads((tmp_path / "out.json").read_text()) == [{"a": None, "b": "\ud83d"}]
    write_results(tmp_path / "out.json", ["a"], [])
    assert json.loads((tmp_path / "out.json").read_text()) == []


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_interrupted_write_leaves_the_earlier_file_alone(tmp_path, suffix):
    def records():
        yield {"Id": 1}
        raise KeyboardInterrupt

    path = write_cells(tmp_path / f"out{suffix}", ["old"])
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        write_results(path, ["Id"], records())
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_replacing_results_keeps_their_permissions(tmp_path):
    path = write_cells(tmp_path / "out.csv", ["old"])
    path.chmod(0o600)
    assert write_cells(path, ["new"]).stat().st_mode & 0o777 == 0o600


def test_a_cell_too_long_for_excel_is_not_cut(tmp_path):
    with pytest.raises(BadInput, match=r"row 2 .* \.jsonl"):
        write_cells(tmp_path / "out.xlsx", ["x" * 40_000])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out.pdf", r"End the name in \.csv"),
        ("missing/out.csv", "no folder"),
        ("folder.csv", "is a folder"),
        *[
            (name, "overwrite the input")
            for name in ("in.csv", "folder.csv/../in.csv", "soft.csv", "hard.csv")
        ],
    ],
)
def test_an_unusable_output_is_refused_beforehand(tmp_path, name, message):
    source = write_cells(tmp_path / "in.csv", ["x"])
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "soft.csv").symlink_to(source)
    (tmp_path / "hard.csv").hardlink_to(source)
    with pytest.raises(BadInput, match=message):
        check_output(tmp_path / name, inputs=[source])


def test_checking_an_output_leaves_nothing_behind(tmp_path):
    check_output(tmp_path / "OUT.XLSX", inputs=[tmp_path / "unsaved.yaml"])
    assert list(tmp_path.iterdir()) == []
