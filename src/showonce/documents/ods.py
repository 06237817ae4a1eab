"""OpenDocument spreadsheets, which store each cell's text as it was shown, beside its value."""

import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from showonce.documents import limits
from showonce.documents.format_numbers import general
from showonce.documents.grid import Grid
from showonce.documents.xml_stream import finished_elements
from showonce.values.conventions import DateOrder, DecimalMark
from showonce.values.dates import date_readings
from showonce.values.numbers import parse_number

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_SHEET, _ROW, _COVERED = (_TABLE + name for name in ("table", "table-row", "covered-table-cell"))
_REPEATED, _SPANNED = _TABLE + "number-columns-repeated", _TABLE + "number-rows-spanned"
_FORMULA, _STYLE_NAME = _TABLE + "formula", _TABLE + "style-name"
_TYPE, _VALUE, _PARAGRAPH = _OFFICE + "value-type", _OFFICE + "value", _TEXT + "p"
_STYLE_ELEMENT = _STYLE + "style"
_BREAKS = {_TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
# Excel's and LibreOffice's limit. It stops a repeat count from filling the memory.
_MAX_COLUMNS = 16_384
# A column too narrow for its number, the short form of a long one, or an accountant's dash for zero.
_HIDES_THE_VALUE = re.compile(r"#*|.*\dE[-+]\d+|[^\w]*-[^\w]*")

_Marks = dict[tuple[int, str | None], DecimalMark]


def read_ods(archive: ZipFile, name: str) -> list[Grid]:
    grids, grid, line = [], Grid(name), 1
    hiding_styles = set()
    marks: _Marks = {}
    with archive.open("content.xml") as file:
        for element in finished_elements(file, whole=(_ROW, _STYLE_ELEMENT)):
            tag = element.tag
            if tag == _ROW:
                line += _read_rows(element, line, grid, marks)
            elif tag == _SHEET:
                grid.worksheet = element.get(_TABLE + "name", "")
                grid.visible = element.get(_STYLE_NAME, "") not in hiding_styles
                grids.append(grid)
                grid, line, marks = Grid(name), 1, {}
            elif tag == _STYLE_ELEMENT and any(part.get(_TABLE + "display") == "false" for part in element):
                hiding_styles.add(element.get(_STYLE + "name"))
    return grids


def _read_rows(row: Element, line: int, grid: Grid, marks: _Marks) -> int:
    """Add a row as often as it is repeated, and return that count."""
    cells: list[str] = []
    column = 0
    for cell in row:
        count = int(cell.get(_REPEATED, 1))
        if cell.tag != _COVERED and (text := _read_cell(cell, line, column, grid, marks)):
            if column + count > _MAX_COLUMNS:
                raise limits.too_large(grid.source, f"{_MAX_COLUMNS:,} columns")
            if column > len(cells):
                cells += [""] * (column - len(cells))
            cells.append(text)
            if count > 1:
                cells += [_read_cell(cell, line, column + step, grid, marks) for step in range(1, count)]
            if spanned := cell.get(_SPANNED):
                grid.merges.append((column, line, line + int(spanned) - 1))
        column += count
    repeats = int(row.get(_TABLE + "number-rows-repeated", 1))
    if cells:
        limits.check_count(grid.source, repeats, repeats * len(cells))
        for number in range(line, line + repeats):
            grid.add(number, cells)
        if row.get(_TABLE + "visibility", "visible") != "visible":
            grid.hidden.update(range(line, line + repeats))
    return repeats


def _read_cell(cell: Element, line: int, column: int, grid: Grid, marks: _Marks) -> str:
    # Direct children only: a comment on the cell has paragraphs too.
    text = "\n".join(map(_text, cell.findall(_PARAGRAPH)))
    kind = cell.get(_TYPE)
    if kind in ("float", "currency", "percentage") and (raw := cell.get(_VALUE)):
        text = _number_text(text.strip(), raw)
        if "." in text or "," in text:
            key = (column, cell.get(_STYLE_NAME))
            if mark := marks.get(key) or _mark(text, Decimal(raw) * (100 if "%" in text else 1)):
                marks[key] = mark
                grid.kinds[column, mark] = line
        return text
    if kind == "date" and (raw := cell.get(_OFFICE + "date-value")):
        shown, order, iso = _date_text(text, raw)
        return shown if grid.admits(line, column, order) else iso
    if kind == "boolean":
        return "TRUE" if cell.get(_OFFICE + "boolean-value", "").lower() == "true" else "FALSE"
    if kind == "time" and not text:
        return ":".join(re.findall(r"(\d+)(?:\.\d+)?[HMS]", cell.get(_OFFICE + "time-value", "")))
    if not len(cell) and cell.get(_FORMULA) and cell.get(_OFFICE + "string-value") is None:
        grid.note_uncomputed(line, column)
    return grid.note_text(line, column, text or cell.get(_OFFICE + "string-value", ""))


def _text(element: Element) -> str:
    text = element.text or ""
    for part in element:
        if part.tag == _TEXT + "s":
            text += " " * min(int(part.get(_TEXT + "c", 1)), _MAX_COLUMNS)
        else:
            text += _BREAKS.get(part.tag) or _text(part)
        text += part.tail or ""
    return text


def _number_text(text: str, raw: str) -> str:
    if text == raw and "E" not in raw:
        return text.removesuffix(".0")
    if _HIDES_THE_VALUE.fullmatch(text):
        return general(float(raw))
    # A format can mark negative values by colour alone, and text has no colour.
    unmarked = raw[0] == "-" and not re.search(r"[-−(]|[CD]R", text) and re.search("[1-9]", text)
    return f"-{text}" if unmarked else text


def _mark(text: str, value: Decimal) -> DecimalMark | None:
    """The mark with which the text comes closest to the stored value."""
    point, comma = parse_number(text, "point"), parse_number(text, "comma")
    if point == comma:
        return None
    return (
        "point"
        if comma is None or (point is not None and abs(point - value) < abs(comma - value))
        else "comma"
    )


@lru_cache(maxsize=16_384)
def _date_text(text: str, raw: str) -> tuple[str, DateOrder | None, str]:
    """The text with its century, its order if it has one, and the date in ISO.

    Text that hides the day or the year is replaced by ISO.
    """
    moment = datetime.fromisoformat(raw)
    has_clock = ":" in text or (not text and "T" in raw)
    iso = f"{moment:%Y-%m-%d}" + (f" {moment:%H:%M:%S}".removesuffix(":00") if has_clock else "")
    year = str(moment.year)
    if year not in text:
        text = re.sub(rf"(?<=[-/. ]){year[2:]}(?= |$)", year, text, count=1)
    readings = date_readings(text) if year in text else {}
    orders = [order for order, reading in readings.items() if reading.date() == moment.date()]
    if not orders:
        return iso, None, iso
    return text, orders[0] if len(orders) == 1 else None, iso
