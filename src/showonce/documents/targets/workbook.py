"""An xlsx file as its parts, so that a few can be changed while all the others keep their bytes."""

import io
import re
from collections.abc import Mapping
from copy import copy
from datetime import datetime, timedelta
from functools import cached_property
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from showonce.documents import limits
from showonce.documents.grid import column_letters
from showonce.documents.targets.cells import Cells, Stored, spelled
from showonce.documents.targets.styles import Styles
from showonce.documents.xlsx import column_number, relations_of, rich_text, shared_strings, unescape
from showonce.documents.xml_stream import finished_elements
from showonce.errors import BadInput

_TRUE = ("1", "true")


def moved_formula(formula: str, origin: str, to: str) -> str:
    from openpyxl.formula.translate import Translator

    return str(Translator(formula, origin).translate_formula(to))


class Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self.archive = ZipFile(io.BytesIO(content))
        if sum(entry.file_size for entry in self.archive.infolist()) > limits.MAX_UNZIPPED_MB * limits.MB:
            raise limits.too_large(name, f"{limits.MAX_UNZIPPED_MB:,} MB when unzipped")
        self.main = next(path for _, kind, path in relations_of(self.archive, "") if kind == "officeDocument")
        relations = list(relations_of(self.archive, self.main))
        self.parts = {kind: path for _, kind, path in relations}
        by_key = {key: path for key, kind, path in relations if kind == "worksheet"}
        self.root = fromstring(self.archive.read(self.main))
        self.worksheets = {
            sheet.get("name", ""): by_key[key]
            for sheet in self.root.iterfind("{*}sheets/{*}sheet")
            if (key := next(value for name, value in sheet.items() if name.endswith("}id"))) in by_key
        }
        """The part of each, by its name."""
        from_1904 = any(item.get("date1904") in _TRUE for item in self.root.iterfind("{*}workbookPr"))
        self.epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        self.styles = Styles(self.text(self.parts["styles"]) if "styles" in self.parts else "")

    def text(self, part: str) -> str:
        content = self.archive.read(part)
        declared = re.match(rb"""[^>]*encoding=["']([^"']+)""", content)
        if b"\0" in content[:4] or (declared and declared[1].lower() not in (b"utf-8", b"utf8")):
            raise BadInput(f"{self.name} is not stored as UTF-8 inside. Open it, and save it again as xlsx.")
        return content.decode()

    def related(self, part: str, kind: str) -> list[str]:
        try:
            return [path for _, found, path in relations_of(self.archive, part) if found == kind]
        except KeyError:
            return []

    @cached_property
    def _strings(self) -> list[str]:
        part = self.parts.get("sharedStrings")
        return list(shared_strings(self.archive, part)) if part else []

    def cells(self, worksheet: str) -> Cells:
        cells: Cells = {}
        shared: dict[str, tuple[str, str]] = {}
        line = 0
        with self.archive.open(self.worksheets[worksheet]) as file:
            for row in finished_elements(file, whole=("}row",)):
                if not row.tag.endswith("}row"):
                    continue
                line, column = int(row.get("r", line + 1)), -1
                namespace, cells[line] = row.tag.removesuffix("row"), {}
                for cell in row:
                    place = cell.get("r")
                    column = column_number(place.rstrip("0123456789")) if place else column + 1
                    stored = self._stored(cell, namespace)
                    formula = cell.find(f"{namespace}f")
                    # LibreOffice stores a typed-in truth value as a formula.
                    if formula is not None and formula.text not in ("TRUE()", "FALSE()"):
                        text = _formula(formula, f"{column_letters(column)}{line}", shared)
                        stored = stored._replace(formula=text, array=formula.get("t") == "array")
                    cells[line][column] = stored
        return cells

    def _stored(self, cell: Element, namespace: str) -> Stored:
        kind, style, raw = cell.get("t", "n"), int(cell.get("s", 0)), cell.findtext(f"{namespace}v")
        if kind == "inlineStr" and (inline := cell.find(f"{namespace}is")) is not None:
            raw = rich_text(inline)
        elif not raw:
            return Stored("", "text", style)
        elif kind == "n":
            return Stored(*spelled(raw, self.styles.code(style), self.epoch), style)
        elif kind == "d" and "-" in raw:
            days = (datetime.fromisoformat(raw).replace(tzinfo=None) - self.epoch) / timedelta(days=1)
            return Stored(*spelled(str(days), "yyyy-mm-dd", self.epoch), style)
        elif kind == "b":
            return Stored("TRUE" if raw in _TRUE else "FALSE", "yes/no", style)
        else:
            raw = self._strings[int(raw)] if kind == "s" else unescape(raw)
        return Stored(raw.replace("\r\n", "\n").strip(), "text", style)

    def with_parts(self, changed: Mapping[str, str]) -> bytes:
        buffer = io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            archive.comment = self.archive.comment
            for entry in self.archive.infolist():
                content = changed[entry.filename].encode() if entry.filename in changed else None
                if content is not None:
                    # Our edits are made on text. What does not parse must never reach the user's file.
                    fromstring(content)
                archive.writestr(copy(entry), self.archive.read(entry) if content is None else content)
        return buffer.getvalue()


def _formula(element: Element, place: str, shared: dict[str, tuple[str, str]]) -> str:
    """Excel stores a formula that was filled down only once."""
    text, key = f"={element.text or ''}", element.get("si", "")
    if element.get("t") != "shared":
        return text
    if element.text:
        shared[key] = text, place
    return moved_formula(*shared[key], place) if key in shared and not element.text else text
