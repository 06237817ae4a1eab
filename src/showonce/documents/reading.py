"""Reading the rows for a run, from any kind of file or from memory."""

import re
import struct
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from io import IncrementalNewlineDecoder
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from showonce.documents import limits
from showonce.documents.bulk import in_bulk
from showonce.documents.events import Span, is_calendar, read_events
from showonce.documents.folders import read_files
from showonce.documents.grid import Grid, Wanted
from showonce.documents.ods import read_ods
from showonce.documents.records import read_json, read_records
from showonce.documents.separated import read_separated
from showonce.documents.sheet import Sheet
from showonce.documents.table import Choice, make_sheet
from showonce.documents.xlsx import read_xlsx
from showonce.errors import Ask, BadInput, Question, nobody
from showonce.values.text import fold

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# What the zip, XML and xls readers raise on a file that was cut short or changed by another program.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, NotImplementedError, ParseError, struct.error),
    *(LookupError, ValueError, ArithmeticError, StopIteration, RecursionError),
)


@in_bulk()
def read_rows(
    source: str | Path | Iterable[Mapping[str, object]],
    *,
    sheet: str | None = None,
    expected: Collection[str] = (),
    ask: Ask = nobody,
    hidden_rows: Choice | None = None,
    totals_row: Choice | None = None,
    first_day: date | None = None,
    last_day: date | None = None,
    time_zone: str | None = None,
) -> Sheet:
    """Read a CSV, text, xlsx, xls, ods, JSON, JSON Lines or iCalendar file, a folder, or mappings in memory.

    `expected` names the columns that a program needs. It helps to find the header and the separator, and
    is not checked. `ask` is called about several worksheets, hidden rows and totals, unless `sheet`,
    `hidden_rows` or `totals_row` has the answer. `first_day`, `last_day` and `time_zone` are for calendars.
    The result has at least one row; all else is `BadInput`.

    >>> read_rows([{"Name": " Ann ", "Age": 42.0}]).row(0)
    {'Name': 'Ann', 'Age': '42'}
    """
    path = Path(source).expanduser() if isinstance(source, str | Path) else None
    if path and (text := calendar_text(path)):
        events = read_events(text, path.name, Span(first_day, last_day, time_zone), expected, ask)
        events.path = path
        return events
    if first_day or last_day or time_zone:
        raise BadInput(f"--from, --to and --time-zone are for calendars, and {path or 'this'} is none.")
    if path and path.is_dir():
        if not (files := read_files(path)).rows:
            raise BadInput(f"{path} is a folder with no files directly in it. Name the one that has them.")
        return files
    if isinstance(source, str | Path):
        assert path is not None
        grid = _choose_worksheet(read_grids(path, sheet, expected), path.name, sheet, ask)
    else:
        grid = read_records(
            enumerate([source] if isinstance(source, Mapping) else source, 1), "The list of rows"
        )
    result = make_sheet(grid, expected=expected, ask=ask, hidden_rows=hidden_rows, totals_row=totals_row)
    result.path, result.worksheet = path, grid.worksheet
    return result


def calendar_text(path: Path) -> str | None:
    """The text of a calendar file; None for anything else."""
    if not path.is_file():
        return None
    with explained(path):
        with path.open("rb") as file:
            start = file.read(400).translate(None, b"\0\xef\xbb\xbf\xff\xfe").decode("latin-1")
        if not is_calendar(start):
            if path.suffix.lower() == ".ics":
                raise BadInput(f"{path.name} does not begin with BEGIN:VCALENDAR. Export the calendar again.")
            return None
        # A long line may be folded in the middle of a character.
        return decode(re.sub(rb"\r?\n[ \t](?=[\x80-\xbf])", b"", read_whole(path)), path.name)


def read_whole(path: Path) -> bytes:
    with explained(path):
        if path.stat().st_size > limits.MAX_FILE_MB * limits.MB:
            raise limits.too_large(path.name, f"{limits.MAX_FILE_MB} MB")
        return path.read_bytes()


def read_grids(path: Path, sheet: str | None, expected: Collection[str]) -> list[Grid]:
    """The content decides the format, since exporters often give a text file the suffix .xls."""

    def wanted(name: str, visible: bool) -> bool:
        return visible if sheet is None else fold(name) == fold(sheet)

    with explained(path):
        content = read_whole(path)
        if content.startswith(_ZIP):
            return _read_archive(path, wanted)
        if content.startswith(_COMPOUND_FILE):
            from showonce.documents.xls import read_xls

            return read_xls(content, path.name, wanted)
        text = decode(content, path.name)
        del content
        if path.suffix.lower() in _JSON_SUFFIXES or text[:100].replace(" ", "").startswith(
            ('{"', '[{"', "[\n{")
        ):
            return read_json(text, path.name, expected)
        return [read_separated(text, path.name, expected)]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise BadInput(f"There is no file {path}. Check the name and the folder.") from error
    except IsADirectoryError as error:
        raise BadInput(f"{path} is a folder. Name the sheet inside it.") from error
    except OSError as error:
        raise BadInput(
            f"{path} cannot be read ({error.strerror}). Close it in other programs and check its permissions."
        ) from error
    except _DAMAGE as error:
        raise BadInput(
            f"{path.name} is damaged or incomplete, and cannot be read. "
            "Export it again, or open it in a spreadsheet program and save a new copy."
        ) from error


def _read_archive(path: Path, wanted: Wanted) -> list[Grid]:
    with ZipFile(path) as archive:
        # zipfile never unpacks more than the size that an entry declares.
        if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_UNZIPPED_MB * limits.MB:
            raise limits.too_large(path.name, f"{limits.MAX_UNZIPPED_MB:,} MB when unzipped")
        names = set(archive.namelist())
        manifest = archive.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in names else b""
        if b"encryption-data" in manifest or any(entry.flag_bits & 1 for entry in archive.infolist()):
            raise BadInput(f"{path.name} is locked with a password. Open it and save a copy without one.")
        if "xl/workbook.xml" in names:
            return read_xlsx(archive, path.name, wanted)
        if "content.xml" in names and b"opendocument.text" not in manifest:
            return read_ods(archive, path.name)
    raise _not_a_sheet(path.name, "is not a kind of spreadsheet that showonce reads")


def best_decoding(content: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes

    # Its ranking by how natural the text looks can turn the UTF-8 "ÊÀ" into "ÃŠÃ€", so we keep our own order.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf"))
    return min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)


def decode(content: bytes, name: str) -> str:
    match = best_decoding(content)
    text = str(match)
    if match is None or "\0" in text[:20] or text.startswith("%PDF-"):
        raise _not_a_sheet(name, "is neither a spreadsheet nor text in UTF-8, UTF-16 or Windows-1252")
    if (position := text.find("\0")) >= 0:
        line = text.count("\n", 0, position) + 1
        raise _not_a_sheet(name, f"is not plain text: line {line} holds a NUL character")
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<table", "<?xml", "<meta")):
        raise _not_a_sheet(name, "holds a web page or XML, not a sheet")
    # In one pass, where replacing each kind of line break would copy a large text twice.
    return IncrementalNewlineDecoder(None, translate=True).decode(text, final=True).removesuffix("\x1a")


def _not_a_sheet(name: str, cause: str) -> BadInput:
    return BadInput(f'{name} {cause}. Open it in a spreadsheet program and save it as xlsx or "CSV UTF-8".')


def _choose_worksheet(grids: list[Grid], name: str, sheet: str | None, ask: Ask) -> Grid:
    if sheet is not None and any(grid.worksheet for grid in grids):
        for grid in sorted(grids, key=lambda grid: grid.worksheet != sheet):
            if fold(grid.worksheet) == fold(sheet):
                return grid
        raise BadInput(f'{name} has no worksheet "{sheet}". Pass --sheet with one of {_quoted(grids)}.')
    filled = {grid.worksheet: grid for grid in grids if grid.visible and (grid.rows or grid.uncomputed)}
    if len(filled) > 1:
        choices = {key: f"{key} ({len(grid.rows):,} filled rows)" for key, grid in filled.items()}
        text = f"{name} has several worksheets: {_quoted(filled.values())}. Which one holds the rows?"
        return filled[ask(Question(text, choices, "Pass --sheet NAME."))]
    if not filled and (hidden := [grid for grid in grids if not grid.visible]):
        raise BadInput(
            f"{name} shows no rows. To read a hidden worksheet, pass --sheet with {_quoted(hidden)}."
        )
    grid = next(iter(filled.values()), Grid(name))
    grid.worksheet = ""  # Messages need not name the only worksheet.
    return grid


def _quoted(grids: Iterable[Grid]) -> str:
    return ", ".join(f'"{grid.worksheet}"' for grid in grids)
