"""Excel 97-2003 workbooks, through xlrd, which alone gives their number formats and hidden rows."""

import io

import xlrd
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from showonce.documents.format_codes import BUILT_IN, Show, compile_format
from showonce.documents.grid import Grid, Wanted
from showonce.errors import BadInput

_CURRENCY_FORMATS = (5, 6, 7, 8, 42, 44)
# Excel locks an xlsx file by wrapping it in the container that xls files use, in a stream of this name.
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")


def read_xls(content: bytes, name: str, wanted: Wanted) -> list[Grid]:
    try:
        # xlrd prints its warnings to standard output unless it is given another place.
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    except (XLRDError, CompDocError, AssertionError) as error:
        if "encrypted" in str(error) or _LOCKED_XLSX in content:
            raise BadInput(
                f"{name} is locked with a password. Open it and save a copy without one."
            ) from error
        raise ValueError(str(error)) from error
    codes = {key: entry.format_str or "" for key, entry in book.format_map.items()}
    # xlrd fills in American codes for the built-in formats. Currencies are the exception: files store those.
    codes |= {key: code for key, code in BUILT_IN.items() if key not in _CURRENCY_FORMATS}
    formats = [
        compile_format(codes.get(xf.format_key, ""), from_1904=book.datemode == 1) for xf in book.xf_list
    ]
    grids = []
    for sheet in book.sheets():
        grid = Grid(name, sheet.name, visible=sheet.visibility == 0)
        if wanted(grid.worksheet, grid.visible):
            _read_worksheet(sheet, formats, grid)
        grids.append(grid)
    return grids


def _read_worksheet(sheet: xlrd.sheet.Sheet, formats: list[Show], grid: Grid) -> None:
    grid.hidden = {index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden}
    grid.merges = [(left, top + 1, bottom) for top, bottom, left, _ in sheet.merged_cells]
    for index in range(sheet.nrows):
        line, cells = index + 1, []
        for column, (kind, value) in enumerate(
            zip(sheet.row_types(index), sheet.row_values(index), strict=True)
        ):
            if isinstance(value, str):
                cells.append(grid.note_text(line, column, value))
            elif kind == xlrd.XL_CELL_BOOLEAN:
                cells.append("TRUE" if value else "FALSE")
            elif kind == xlrd.XL_CELL_ERROR:
                cells.append(xlrd.error_text_from_code[int(value)])
            else:
                cells.append(formats[sheet.cell_xf_index(index, column)](grid, line, column, value))
        grid.add(line, cells)
