"""Writing a run's results as CSV, xlsx, JSON or JSON Lines."""

import csv
import io
import json
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from showonce.documents import limits
from showonce.documents.atomic import cannot_write
from showonce.documents.formula_guard import guard
from showonce.documents.records import cell_text
from showonce.errors import BadInput

_Rows = Iterable[Sequence[object]]

_EXCEL_CELL_CHARACTERS = 32_767
# What XML cannot hold or would change, and the underscore of any text that looks like an escape already.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def check_output(path: str | Path, *, inputs: Iterable[Path]) -> None:
    """Raise `BadInput` now, before anything is sent, if the results could not be written there later."""
    path = Path(path).expanduser()
    _writer(path)
    try:
        if path.is_dir():
            raise BadInput(f"{path} is a folder. Name a file for the results, such as results.csv.")
        if not path.resolve().parent.is_dir():
            raise BadInput(f"There is no folder {path.parent} for the results. Create it, or choose another.")
        for source in inputs:
            if path.resolve() == source.resolve() or (
                path.exists() and source.exists() and path.samefile(source)
            ):
                raise BadInput(
                    f"The results would overwrite the input {source}. Choose another name for them."
                )
        if path.exists():
            # On Windows this fails while Excel has the file open, as replacing it would.
            path.open("r+b").close()
        probe = _scratch_beside(path.resolve())
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise cannot_write("The results", path, error) from error


def write_results(path: str | Path, columns: Sequence[str], records: Iterable[Mapping[str, object]]) -> None:
    """Write one record at a time, then put the whole file in place. On any failure the old file stays.

    A column that a record lacks is empty. `read_rows` gives the cells back as they were.
    """
    path = Path(path).expanduser()
    write = _writer(path)
    target = path.resolve()
    scratch = _scratch_beside(target)
    try:
        try:
            with scratch.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, scratch)
                write(file, columns, ([record.get(column) for column in columns] for record in records))
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write("The results", path, error) from error


def _scratch_beside(path: Path) -> Path:
    # In the same folder, because a rename is atomic only within one file system.
    return path.with_name(f".showonce-{secrets.token_hex(4)}.tmp")


def _writer(path: Path) -> Callable[[BinaryIO, Sequence[str], _Rows], None]:
    writers = {".csv": _write_csv, ".xlsx": _write_xlsx, ".json": _write_json, ".jsonl": _write_json_lines}
    if path.suffix.lower() not in writers:
        raise BadInput(
            f"Results cannot be written as {path.name}. End the name in .csv, .xlsx, .json or .jsonl."
        )
    return writers[path.suffix.lower()]


def _write_csv(file: BinaryIO, columns: Sequence[str], rows: _Rows) -> None:
    # Without the byte-order mark, Excel reads the file in the computer's legacy code page.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace", newline="")
    # Where Excel splits at semicolons, an unquoted "a;=1+1" would start a formula.
    plain, quoted = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in chain([columns], rows):
        cells = [guard(cell_text(value)).replace("\0", "") for value in row]
        (quoted if re.search(r"[;\t|]", "".join(cells)) else plain).writerow(cells)
    text.detach()


def _write_xlsx(file: BinaryIO, columns: Sequence[str], rows: _Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    sheet.freeze_panes = "A2"

    def cell(value: object, line: int) -> object:
        # Excel keeps 15 digits of a number, so a longer one goes in as text.
        if type(value) in (int, float) and re.fullmatch(r"-?[\d.]{1,15}", cell_text(value)):
            return value
        text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
        if len(text) > _EXCEL_CELL_CHARACTERS:
            raise _too_much_for_excel(f"a cell in row {line} has over {_EXCEL_CELL_CHARACTERS:,} characters")
        if not text.startswith(("=", "#")):
            return text or None
        # openpyxl would store these as a formula and as an error.
        literal = WriteOnlyCell(sheet, text)
        literal.data_type, literal.quotePrefix = "s", True
        return literal

    with closing(sheet):
        for line, row in enumerate(chain([columns], rows), 1):
            if line > limits.MAX_ROWS:
                raise _too_much_for_excel(f"they have over {limits.MAX_ROWS:,} rows")
            sheet.append([cell(value, line) for value in row])
    book.save(file)


def _too_much_for_excel(cause: str) -> BadInput:
    return BadInput(f"The results do not fit in an xlsx file: {cause}. Write them as .jsonl instead.")


def _write_json(file: BinaryIO, columns: Sequence[str], rows: _Rows) -> None:
    file.write(b"[")
    for index, record in enumerate(_json_records(columns, rows)):
        file.write((b",\n  " if index else b"\n  ") + record)
    file.write(b"\n]\n")


def _write_json_lines(file: BinaryIO, columns: Sequence[str], rows: _Rows) -> None:
    file.writelines(record + b"\n" for record in _json_records(columns, rows))


def _json_records(columns: Sequence[str], rows: _Rows) -> Iterator[bytes]:
    encoder = json.JSONEncoder(ensure_ascii=False, default=cell_text)
    for row in rows:
        # A page can hold half of a surrogate pair. Escaped with a backslash, it is still valid JSON.
        yield encoder.encode(dict(zip(columns, row, strict=True))).encode(errors="backslashreplace")
