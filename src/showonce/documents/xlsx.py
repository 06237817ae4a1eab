"""Excel workbooks (xlsx, xlsm), read straight from their XML.

calamine gives no number formats, hidden rows or formulas, and openpyxl takes several times as long.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from showonce.documents.format_codes import BUILT_IN, Show, compile_format
from showonce.documents.grid import Grid, Wanted
from showonce.documents.xml_stream import finished_elements

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]+)(\d+):[A-Z]+(\d+)")
_TRUE = ("1", "true")
_DIGITS = "0123456789"


@dataclass
class _Book:
    strings: list[str]
    formats: dict[str | None, Show]
    """By the style number in a cell's `s` attribute."""
    plain: Show
    epoch: datetime


def read_xlsx(archive: ZipFile, name: str, wanted: Wanted) -> list[Grid]:
    main = next(path for _, kind, path in relations_of(archive, "") if kind == "officeDocument")
    relations = list(relations_of(archive, main))
    parts = {kind: path for _, kind, path in relations}
    worksheets = {key: path for key, kind, path in relations if kind == "worksheet"}
    workbook = fromstring(archive.read(main))
    from_1904 = any(item.get("date1904") in _TRUE for item in workbook.iterfind("{*}workbookPr"))
    book = _Book(
        strings=list(shared_strings(archive, parts["sharedStrings"])) if "sharedStrings" in parts else [],
        formats=_formats(fromstring(archive.read(parts["styles"])), from_1904) if "styles" in parts else {},
        plain=compile_format("General", from_1904=from_1904),
        epoch=datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30),
    )
    grids = []
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
        if key in worksheets:
            grid = Grid(name, sheet.get("name", ""), visible=sheet.get("state", "visible") == "visible")
            if wanted(grid.worksheet, grid.visible):
                _read_worksheet(archive, worksheets[key], book, grid)
            grids.append(grid)
    return grids


def relations_of(archive: ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, kind and path of each part that this one refers to."""
    folder, file = posixpath.split(part)
    for relation in fromstring(archive.read(posixpath.join(folder, "_rels", f"{file}.rels"))):
        path = posixpath.normpath(posixpath.join("/", folder, relation.attrib["Target"])).lstrip("/")
        yield relation.attrib["Id"], relation.attrib["Type"].rpartition("/")[2], path


def _formats(styles: Element, from_1904: bool) -> dict[str | None, Show]:
    codes = {int(f.attrib["numFmtId"]): f.attrib["formatCode"] for f in styles.iterfind("{*}numFmts/*")}
    codes = BUILT_IN | codes
    return {
        str(index): compile_format(codes.get(int(style.get("numFmtId", 0)), ""), from_1904=from_1904)
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def shared_strings(archive: ZipFile, path: str) -> Iterator[str]:
    with archive.open(path) as file:
        for element in finished_elements(file, whole=("}si",)):
            if element.tag.endswith("}si"):
                yield rich_text(element)


def rich_text(element: Element) -> str:
    """The text of every run, without the pronunciation that Japanese cells carry beside it."""
    if len(element) == 1 and element[0].tag.endswith("}t"):
        return unescape(element[0].text or "")
    runs = [*element.iterfind("{*}t"), *element.iterfind("{*}r/{*}t")]
    return unescape("".join(run.text or "" for run in runs))


def unescape(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _read_worksheet(archive: ZipFile, path: str, book: _Book, grid: Grid) -> None:
    line = 0
    with archive.open(path) as file:
        for element in finished_elements(file, whole=("}row",)):
            tag = element.tag
            if tag.endswith("}row"):
                line = int(element.get("r", line + 1))
                if element.get("hidden") in _TRUE:
                    grid.hidden.add(line)
                grid.add(line, _read_row(element, line, book, grid))
            elif tag.endswith("}mergeCell") and (corners := _RANGE.fullmatch(element.get("ref", ""))):
                grid.merges.append((column_number(corners[1]), int(corners[2]), int(corners[3])))


def _read_row(row: Element, line: int, book: _Book, grid: Grid) -> list[str]:
    namespace = row.tag.removesuffix("row")
    value_tag, formula_tag, inline_tag = f"{namespace}v", f"{namespace}f", f"{namespace}is"
    cells: list[str] = []
    column = -1
    for cell in row:
        reference = cell.get("r")
        column = column_number(reference.rstrip(_DIGITS)) if reference else column + 1
        kind, raw = cell.get("t", "n"), cell.findtext(value_tag)
        if kind == "inlineStr" and (inline := cell.find(inline_tag)) is not None:
            text = grid.note_text(line, column, rich_text(inline))
        elif not raw:
            if not (kind == "str" and raw == "") and cell.find(formula_tag) is not None:
                grid.note_uncomputed(line, column)
            continue
        elif kind == "s":
            text = grid.note_text(line, column, book.strings[int(raw)])
        elif kind == "n":
            show = book.formats.get(cell.get("s", "0"), book.plain)
            # Plain whole numbers are the commonest cell, and a long one would lose digits as a float.
            text = raw if show is book.plain and raw.isdecimal() else show(grid, line, column, float(raw))
        else:
            text = _rare_cell(cell, raw, book, grid, (line, column))
        if column == len(cells):
            cells.append(text)
        else:
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
    return cells


def _rare_cell(cell: Element, raw: str, book: _Book, grid: Grid, place: tuple[int, int]) -> str:
    if cell.get("t") == "b":
        return "TRUE" if raw in _TRUE else "FALSE"
    show = book.formats.get(cell.get("s", "0"), book.plain)
    if cell.get("t") == "d" and show is not book.plain and "-" in raw:
        moment = datetime.fromisoformat(raw).replace(tzinfo=None)
        return show(grid, *place, (moment - book.epoch) / timedelta(days=1))
    return grid.note_text(*place, unescape(raw))


@lru_cache(maxsize=1024)
def column_number(letters: str) -> int:
    if not re.fullmatch(r"[A-Z]{1,3}", letters):
        raise ValueError(f"{letters} is not a column")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1
