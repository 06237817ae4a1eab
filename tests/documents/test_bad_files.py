from pathlib import Path
from zipfile import ZipFile

import pytest

from showonce.documents import limits
from showonce.documents.reading import read_rows
from showonce.errors import BadInput

BOOK = Path(__file__).parent / "files" / "book.xlsx"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"Name,City\n", "header but no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a spreadsheet nor text"),
        (b"%PDF-1.7\n1 0 obj\n", "neither a spreadsheet nor text"),
        (b"Name,City\nAnn Smith,Rome\0\n", "line 2 holds a NUL"),
        (b"<html><table><tr><td>Name</td></tr></table>", "web page"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_a_file_without_rows_says_why(tmp_path, content, message):
    (tmp_path / "rows.xls").write_bytes(content)
    with pytest.raises(BadInput, match=message):
        read_rows(tmp_path / "rows.xls")


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(BadInput, match="There is no file"):
        read_rows(str(tmp_path / "rows.csv"))
    with pytest.raises(BadInput, match="is a folder"):
        read_rows(tmp_path)


def test_another_kind_of_archive_is_refused(tmp_path):
    with ZipFile(tmp_path / "letter.docx", "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(BadInput, match="not a kind of spreadsheet"):
        read_rows(tmp_path / "letter.docx")


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_ROWS", "0 rows"),
        ("MAX_CELLS", "0 cells"),
        ("MAX_FILE_MB", "0 MB"),
        ("MAX_UNZIPPED_MB", "unzipped"),
    ],
)
def test_a_sheet_past_a_limit_is_refused_with_that_limit(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(BadInput, match=rf"past the limit of .*{message}.* Split it"):
        read_rows(BOOK)


def test_endless_records_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    with pytest.raises(BadInput, match="10 rows"):
        read_rows(iter(lambda: {"Name": "Ann"}, None))
