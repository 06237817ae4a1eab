"""Putting rows into a worksheet's XML, and leaving every other byte of it as it is."""

import re
from collections.abc import Callable, Iterator, Mapping
from xml.sax.saxutils import escape

from showonce.documents.grid import column_letters
from showonce.documents.targets.cells import Cells, Stored, serial
from showonce.documents.targets.stale import Area, areas_in, stale_cells
from showonce.documents.targets.styles import attribute, element, prefix_of, with_attribute
from showonce.documents.targets.workbook import Workbook
from showonce.documents.xlsx import column_number
from showonce.errors import BadInput

_ROW, _CELL, _VALUE, _DATA = element("row"), element("c"), element("v"), element("sheetData")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# In the order that the format fixes, what may follow the settings for calculation.
_AFTER_CALCULATION = (
    "oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|fileRecoveryPr"
    "|webPublishObjects|extLst"
)


def _cell_xml(book: Workbook, cell: Stored, place: str, p: str) -> str:
    start = f'<{p}c r="{place}"' + (f' s="{cell.style}"' if cell.style else "")
    if cell.formula:
        array = f' t="array" ref="{place}"' * cell.array
        return f"{start}><{p}f{array}>{escape(cell.formula[1:])}</{p}f></{p}c>"
    if not cell.text:
        return f"{start}/>"
    if cell.type == "text":
        text = escape(_UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", cell.text))
        return f'{start} t="inlineStr"><{p}is><{p}t xml:space="preserve">{text}</{p}t></{p}is></{p}c>'
    kind = ' t="b"' * (cell.type == "yes/no")
    return f"{start}{kind}><{p}v>{serial(cell.text, cell.type, book.epoch)}</{p}v></{p}c>"


def _rows(xml: str) -> Iterator[tuple[int, re.Match[str]]]:
    data, line = _DATA.search(xml), 0
    for row in _ROW.finditer(xml, *data.span()) if data else ():
        line = int(attribute(row[0], "r") or line + 1)
        yield line, row


def _cells(row: re.Match[str]) -> dict[int, str]:
    cells, column = {}, -1
    for cell in _CELL.finditer(row["inside"] or ""):
        place = attribute(cell[0], "r")
        column = column_number(place.rstrip("0123456789")) if place else column + 1
        cells[column] = cell[0]
    return cells


def _with_cells(row: re.Match[str], line: int, new: Mapping[int, str]) -> str:
    old = {at: with_attribute(xml, "r", f"{column_letters(at)}{line}") for at, xml in _cells(row).items()}
    opening = row[0][: row.start("inside") - row.start()] if row["inside"] is not None else f"{row[0][:-2]}>"
    # `spans` is only a hint, and would now be wrong.
    opening = re.sub(r"""\sspans=["'][^"']*["']""", "", opening)
    return f"{opening}{''.join(xml for _, xml in sorted((old | dict(new)).items()))}</{row['tag']}>"


def _without_results(xml: str, stale: set[tuple[int, int]]) -> str:
    lines, pieces, done = {line for line, _ in stale}, [], 0
    for line, row in _rows(xml):
        if line in lines:
            bare = {at: _VALUE.sub("", cell) for at, cell in _cells(row).items() if (line, at) in stale}
            bare = {at: re.sub(r"""^(<[^>]*?)\st=["']\w+["']""", r"\1", cell) for at, cell in bare.items()}
            pieces += [xml[done : row.start()], _with_cells(row, line, bare)]
            done = row.end()
    return "".join([*pieces, xml[done:]])


def _with_rows(book: Workbook, xml: str, new: Cells) -> str:
    p = prefix_of(xml, "worksheet")
    xml = re.sub(rf"<{p}sheetData\s*/>", f"<{p}sheetData></{p}sheetData>", xml, count=1)
    first, end = min(new), xml.index(f"</{p}sheetData>")
    later = {line: row for line, row in _rows(xml) if line >= first}
    rows = {line: with_attribute(row[0], "r", line) for line, row in later.items()}
    for line, cells in new.items():
        made = {
            at: _cell_xml(book, cell, f"{column_letters(at)}{line}", p) for at, cell in sorted(cells.items())
        }
        if line in later:
            rows[line] = with_attribute(_with_cells(later[line], line, made), "r", line)
        else:
            rows[line] = f'<{p}row r="{line}">{"".join(made.values())}</{p}row>'
    start = min((row.start() for row in later.values()), default=end)
    return xml[:start] + "".join(row for _, row in sorted(rows.items())) + xml[end:]


def _stretched(xml: str, tag: str, added: Area, wanted: Callable[[Area], bool]) -> str:
    """Let the range of such elements reach down to the last new row."""

    def stretch(found: re.Match[str]) -> str:
        for area in areas_in(attribute(found[0], "ref") or "", added.worksheet):
            if wanted(area):
                right = max(area.right, added.right) if tag == "dimension" else area.right
                corners = f"{column_letters(area.left)}{area.top}:{column_letters(right)}"
                return with_attribute(found[0], "ref", f"{corners}{max(area.bottom, added.bottom)}")
        return found[0]

    return re.sub(rf"<(?:\w+:)?{tag}\s[^>]*>", stretch, xml)


def _recalculating(xml: str) -> str:
    if old := element("calcPr").search(xml):
        return xml.replace(old[0], with_attribute(old[0], "fullCalcOnLoad", 1))
    p = prefix_of(xml, "workbook")
    following = re.search(rf"<{p}(?:{_AFTER_CALCULATION})\b|</{p}workbook>", xml)
    assert following is not None
    return f'{xml[: following.start()]}<{p}calcPr fullCalcOnLoad="1"/>{xml[following.start() :]}'


def _refuse_what_would_break(book: Workbook, xml: str, added: Area) -> None:
    name = f'{book.name} (worksheet "{added.worksheet}")'
    if any(part.startswith("_xmlsignatures/") for part in book.archive.namelist()):
        raise BadInput(
            f"{book.name} is signed, and new rows would void that. Save a copy without the signature."
        )
    protection = element("sheetProtection").search(xml)
    if protection and attribute(protection[0], "sheet") in ("1", "true"):
        raise BadInput(f"{name} is protected. Lift the protection, and run again.")
    for found in re.finditer(r"""<(?:\w+:)?(mergeCell|f(?=[^>]*\st=["'](?:array|dataTable)))\s[^>]*>""", xml):
        place = attribute(found[0], "ref") or ""
        areas = [area for area in areas_in(place, added.worksheet) if area.meets(added)]
        if areas and ":" in place:
            what = "are merged" if found[1] == "mergeCell" else "hold one formula"
            raise BadInput(f"{name}: the cells {place} {what}, where the new rows would go. Clear them.")


def with_new_cells(book: Workbook, worksheet: str, old: Cells, new: Cells, styles_before: str) -> bytes:
    """The workbook with these cells. Tables and filters that end above them are extended over them."""
    part, columns = book.worksheets[worksheet], {at for row in new.values() for at in row}
    added = Area(worksheet, min(new), max(new), min(columns), max(columns))
    changed = {part: book.text(part)}
    _refuse_what_would_break(book, changed[part], added)
    computing = {name: path for name, path in book.worksheets.items() if element("f").search(book.text(path))}
    stale = stale_cells(
        book, {name: old if name == worksheet else book.cells(name) for name in computing}, added
    )
    for name, cells in stale.items():
        changed[computing[name]] = _without_results(book.text(computing[name]), cells)

    def adjoins(area: Area) -> bool:
        return area.meets(added._replace(top=added.top - 1)) and area.top < added.top

    xml = _stretched(_with_rows(book, changed[part], new), "dimension", added, lambda area: True)
    changed[part] = _stretched(xml, "autoFilter", added, adjoins)
    for table in book.related(part, "table"):
        text = book.text(table)
        changed[table] = _stretched(_stretched(text, "table", added, adjoins), "autoFilter", added, adjoins)
        if changed[table] != text and re.search(r"""totalsRowCount=["'][1-9]""", text):
            raise BadInput(f"{book.name}: its table has a total row. Turn that off while rows are added.")
    if book.styles.xml != styles_before:
        changed[book.parts["styles"]] = book.styles.xml
    if stale or any(cell.formula for row in new.values() for cell in row.values()):
        changed[book.main] = _recalculating(book.text(book.main))
    return book.with_parts(changed)
