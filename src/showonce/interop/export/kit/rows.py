"""Reading the rows file."""

import csv
import datetime as dt
import io
import json
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

from showonce.documents.formula_guard import unguard
from showonce.documents.sheet import column_key
from showonce.interop.export.kit.cells import Row
from showonce.interop.export.kit.session import Halted
from showonce.values.lists import _flat

Lines = dict[int, list[str]]
"""The cells of each row, by the number that a spreadsheet shows beside it."""


def find_header(lines: Lines, columns: Sequence[str]) -> tuple[int, int]:
    """How many of the columns the best of the first rows names, and that row. A title may stand above."""
    wanted = set(map(column_key, columns))
    filled = [line for line, cells in lines.items() if any(cells)][:50]
    named = {line: len(wanted & set(map(column_key, lines[line]))) for line in filled}
    return max(((count, line) for line, count in named.items()), key=lambda pair: pair[0], default=(0, 0))


def csv_lines(text: str, columns: Sequence[str]) -> Lines:
    def split(separator: str, *, strict: bool) -> Lines:
        rows = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict
        )
        return {line: [unguard(cell).strip() for cell in cells] for line, cells in enumerate(rows, 1)}

    def fit(separator: str) -> tuple[int, int]:
        named, line = find_header(lines := split(separator, strict=False), columns)
        return named, len(lines.get(line, ()))

    # The first is for a file of one column, whose cells may hold commas.
    return split(max("\x1f\t;|,", key=fit), strict=True)


def json_lines(text: str) -> Lines:
    """A list of objects, or one object a line."""
    texts = [text] if text.lstrip().startswith("[") else [f"[{line}]" for line in text.split("\n")]
    objects = [one for part in texts for one in json.loads(part, parse_float=str, parse_int=str)]
    rows = [{name[1:]: cell for name, cell in _flat("", one).items()} for one in objects]
    header = list(dict.fromkeys(name for row in rows for name in row))
    return dict(enumerate([header, *([row.get(name, "") for name in header] for row in rows)]))


def shown_moment(at: dt.datetime, code: str) -> str:
    """Years get four digits. A format that hides the day or year, or follows the computer, gives ISO."""
    fields = {"yyyy": f"{at:%Y}", "yy": f"{at:%Y}", "ss": f"{at:%S}", "am/pm": f"{at:%p}"}
    fields |= {"mmmm": f"{at:%B}", "mmm": f"{at:%b}", "dddd": f"{at:%A}", "ddd": f"{at:%a}"}
    numbers = {"d": at.day, "m": at.month, "h": (at.hour % 12 or 12) if "am/pm" in code else at.hour}
    fields |= {letter * width: str(numbers[letter]).zfill(width) for letter in numbers for width in (1, 2)}
    if code in ("mm-dd-yy", "d-mmm-yy", "m/d/yy h:mm") or ("d" in code) != ("y" in code):
        code = "yyyy-mm-dd" + " hh:mm" * ("h" in code)
    code = re.sub(r"(?<=h:)mm?|mm?(?=:s)", f"{at:%M}", code)
    return re.sub(r"am/pm|y+|m+|d+|h+|s+", lambda field: fields[field[0]], code)


def as_shown(cell: Any) -> str | None:
    """What a workbook's cell shows. None for a format that this script cannot write."""
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return str(value).upper() if isinstance(value, bool) else (value or "").strip()
    code = re.sub(
        r"\[\$([^\]-]*)[^\]]*\]|\[[A-Za-z]{3,}\]|[_*].|[\\\"]", r"\1", cell.number_format.split(";")[0]
    )
    if isinstance(value, dt.date | dt.time):
        at = dt.datetime.combine(dt.date.min, value) if isinstance(value, dt.time) else value
        is_plain = re.fullmatch(r"(am/pm|yyyy|yy|m{1,4}|d{1,4}|hh?|ss|[-/.,: ])+", code.lower())
        return shown_moment(at, code.lower()) if is_plain and isinstance(at, dt.datetime) else None
    if isinstance(value, int | float) and code in ("General", "@"):
        return str(value) if isinstance(value, int) else f"{Decimal(f'{value:.15g}'):f}"
    shape = re.fullmatch(r"([^#0]*)(#,##)?(0+)(?:\.(0+))?([^#0?,]*)", code)
    if not shape or not isinstance(value, int | float):
        return None
    number = Decimal(f"{abs(value):.15g}") * (100 if "%" in code else 1)
    number = number.quantize(Decimal(1).scaleb(-len(shape[4] or "")), ROUND_HALF_UP)
    whole, point, decimals = format(number, ",f" if shape[2] else "f").partition(".")
    return ("-" * (value < 0) + shape[1] + whole.zfill(len(shape[3])) + point + decimals + shape[5]).strip()


def xlsx_lines(content: bytes, columns: Sequence[str], name: str | None) -> Lines:
    import openpyxl

    values, formulas = (openpyxl.load_workbook(io.BytesIO(content), data_only=only) for only in (True, False))
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible" and sheet.max_row > 1]
    sheets = [sheet for sheet in values.worksheets if sheet.title == name] if name else shown
    if len(sheets) != 1:
        raise Halted(f"Say with --sheet which worksheet holds the rows: {', '.join(values.sheetnames)}.")
    sheet = sheets[0]
    lines = {line: [as_shown(cell) for cell in cells] for line, cells in enumerate(sheet.iter_rows(), 1)}
    for merged in sheet.merged_cells.ranges:
        for line in range(merged.min_row, merged.max_row + 1):
            lines[line][merged.min_col - 1] = lines[merged.min_row][merged.min_col - 1]
    texts = {line: [cell or "" for cell in cells] for line, cells in lines.items()}
    header = find_header(texts, columns)[1]
    used = [
        at for at, cell in enumerate(texts.get(header, ())) if column_key(cell) in map(column_key, columns)
    ]
    for line in [line for line in lines if line > header]:
        if sheet.row_dimensions[line].hidden and any(texts[line]):
            raise Halted(f"Row {line} is hidden. Show it or delete it, and save the workbook.")
        for at in used:
            cell = formulas[sheet.title].cell(line, at + 1)
            result = sheet[cell.coordinate]
            uncomputed = cell.data_type == "f" and result.value is None and result.data_type == "n"
            if uncomputed or lines[line][at] is None:
                raise Halted(
                    f"Cell {cell.coordinate} has a formula or format that cannot be read. Save as CSV."
                )
    return texts


def read_lines(path: Path, columns: Sequence[str], sheet: str | None) -> Lines:
    content = path.read_bytes()
    if content.startswith(b"PK"):
        return xlsx_lines(content, columns, sheet)
    try:
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252")
    if "\0" in text:
        raise ValueError("it is not text")
    is_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    return json_lines(text) if is_json else csv_lines(text.removesuffix("\x1a"), columns)


def read_rows(
    path: Path, columns: Sequence[str], optional: Sequence[str] = (), sheet: str | None = None
) -> list[Row]:
    """The rows of a CSV, xlsx or JSON file. Columns match whatever their order, case or spacing."""
    try:
        lines = read_lines(path, [*columns, *optional], sheet)
    except ModuleNotFoundError:
        raise Halted("Reading a workbook takes one more library: pip install openpyxl") from None
    except Halted:
        raise
    except Exception as error:
        raise Halted(f'{path} cannot be read ({error}). Give a "CSV UTF-8", xlsx or JSON file.') from None
    top = find_header(lines, columns)[1]
    header = lines.get(top, [])
    keys = list(map(column_key, header))
    places = {
        name: keys.index(column_key(name)) for name in [*columns, *optional] if column_key(name) in keys
    }
    if odd := [name for name in columns if keys.count(column_key(name)) != 1]:
        raise Halted(f"{path} must have one column each for: {', '.join(odd)}. It has: {', '.join(header)}")
    # Some exporters end every row but the header with a separator.
    width = max(
        len(header),
        min((len(cells) for line, cells in lines.items() if line > top and any(cells)), default=0),
    )
    rows = []
    for line, cells in lines.items():
        if line <= top or not any(cells) or list(map(column_key, cells)) == keys:
            continue
        if any(cells[len(header) :]) or len(cells) > width:
            raise Halted(f'Row {line} has more cells than the header. Put quotes (") around its cells.')
        label = next(filter(None, cells))
        is_total = re.fullmatch(r"(?i)((grand |sub-?)?totals?|sum|summe|gesamt)( ?[:(].*)?", label)
        is_units = line == top + 1 and all(re.fullmatch(r"[(\[].*[)\]]|\W*", cell) for cell in cells)
        if (
            is_total
            or is_units
            or not re.search(r"\w", "".join(cells))
            or (len(header) > 2 and cells[0] and not any(cells[1:]) and not any(lines.get(line - 1, "x")))
        ):
            raise Halted(
                f'Row {line} ("{label}") looks like a total, units or a note. Delete it, and run again.'
            )
        cells = [*cells, *[""] * len(header)]
        rows.append(Row({name: cells[at] for name, at in places.items()}, line, path.resolve().parent))
        rows[-1].original = {name: cell for name, cell in zip(header, cells, strict=False) if name}
    if not rows:
        raise Halted(f"{path} has no rows under its header.")
    return rows
