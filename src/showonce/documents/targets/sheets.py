"""Workbooks and CSV files that are given new rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from showonce.documents import limits
from showonce.documents.formula_guard import guard
from showonce.documents.grid import column_letters
from showonce.documents.reading import best_decoding, decode, explained
from showonce.documents.separated import DECLARED_SEPARATOR, choose_separator, read_separated
from showonce.documents.targets.appending import with_new_cells
from showonce.documents.targets.cells import Cells, Stored, typed
from showonce.documents.targets.layout import Layout, texts
from showonce.documents.targets.styles import Look
from showonce.documents.targets.workbook import Workbook
from showonce.engine.stops import Failed
from showonce.errors import BadInput
from showonce.program.states import Cell, Into
from showonce.values.text import fold

_LONGEST_CELL = 32_767
_TEXT = Cell()
_COUNTER = re.compile(r"(\D*(?:\d+\D+)*)(\d+)")
# Such as a telephone number, with which a spreadsheet can run nothing.
_HARMLESS = re.compile(r"[-+][\d ()./,-]*")


def open_workbook(content: bytes, path: Path) -> Workbook | None:
    """None for separated text. Other kinds of file cannot be added to without loss."""
    if content.startswith(b"PK") and b"xl/workbook.xml" in content:
        with explained(path):
            return Workbook(content, path.name)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or path.suffix.lower() in (".json", ".jsonl"):
        raise BadInput(
            f"{path.name} cannot be added to without losing something: only xlsx, xlsm, CSV and ics files "
            "without a password can. Save it as xlsx, and use that."
        )
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        raise BadInput(f"{path.name} is damaged or incomplete. Open it, and save it again.")
    return None


def separated_cells(content: bytes, name: str, expected: Collection[str] = ()) -> Cells:
    grid = read_separated(decode(content, name), name, expected)
    return {
        line: {at: Stored(text) for at, text in enumerate(row)}
        for line, row in zip(grid.lines, grid.rows, strict=True)
    }


def next_count(text: str) -> str | None:
    """What follows "7" or "INV-007"."""
    found = _COUNTER.fullmatch(text)
    return f"{found[1]}{int(found[2]) + 1:0{len(found[2])}}" if found else None


class SheetTarget:
    """`fields` are the columns that steps fill, and `telling` those among them that depend on the row."""

    thing = "row"

    def __init__(
        self,
        path: Path,
        content: bytes,
        into: Into,
        fields: Sequence[str],
        telling: Sequence[str],
        looks: Mapping[str, Look],
    ) -> None:
        self._path, self._content, self._into, self._looks = path, content, into, looks
        self._telling = telling
        self._book = open_workbook(content, path)
        names = list(dict.fromkeys([*fields, *into.cells]))
        with explained(path):
            self._worksheet = self._choose_worksheet(self._book) if self._book else ""
            cells = (
                self._book.cells(self._worksheet)
                if self._book
                else separated_cells(content, path.name, names)
            )
        self._layout = Layout.of(cells, expected=names)
        self._places = self._layout.places(names, path.name)
        self._lines = self._layout.data_lines([self._places[name] for name in telling])
        self.present = Counter(
            self.key({name: self._text(line, name) for name in telling}) for line in self._lines
        )
        decoding = None if self._book else best_decoding(content)
        self._encoding = decoding.encoding if decoding else "utf_8"

    def _choose_worksheet(self, book: Workbook) -> str:
        named = [name for name in book.worksheets if fold(name) == fold(self._into.worksheet or "")]
        if not named and len(book.worksheets) != 1:
            raise BadInput(
                f'{book.name} has no worksheet "{self._into.worksheet or ""}". '
                f"Set `worksheet` in the program to one of: {', '.join(book.worksheets)}."
            )
        return named[0] if named else next(iter(book.worksheets))

    def _text(self, line: int, name: str) -> str:
        return self._layout.cells.get(line, {}).get(self._places[name], Stored("")).text

    def _cell(self, name: str, text: str) -> Stored:
        return Stored(*typed(text, self._into.cells.get(name, _TEXT).type if self._book else "text"))

    def check(self, values: Mapping[str, str]) -> None:
        for name, text in values.items():
            try:
                self._cell(name, text)
                if not self._book:
                    text.encode(self._encoding)
            except UnicodeError:
                raise Failed(
                    f'{self._path.name} cannot hold a character of "{text}". Save it as "CSV UTF-8".'
                ) from None
            except ValueError as error:
                raise Failed(f'{name} would be "{text}", which {error}. Correct the cell.') from None
            if len(text) > _LONGEST_CELL:
                raise Failed(
                    f"{name} would be longer than the {_LONGEST_CELL:,} characters that a cell holds."
                )

    def key(self, values: Mapping[str, str]) -> tuple[str, ...]:
        def comparable(name: str) -> str:
            try:
                cell = self._cell(name, values.get(name, ""))
            except ValueError:
                return fold(values[name])
            # A third of an hour has as many digits as the program that wrote it.
            return f"{float(cell.text):.9f}" if cell.type == "number" else fold(cell.text)

        return tuple(map(comparable, self._telling))

    def with_added(self, rows: Sequence[Mapping[str, str]]) -> bytes:
        last = max([self._layout.header, *self._lines[-1:]])
        if last + len(rows) > limits.MAX_ROWS:
            raise limits.too_large(self._path.name, f"{limits.MAX_ROWS:,} rows")
        new = {
            line: {self._places[name]: self._cell(name, text) for name, text in values.items()}
            for line, values in enumerate(rows, last + 1)
        }
        self._count_on(new)
        if self._book is None:
            self._keep_clear(new, whole_lines=True)
            return self._content + self._as_text(new)
        styles = self._book.styles.xml
        self._copy_formulas(new)
        self._keep_clear(new, whole_lines=False)
        self._dress(self._book, new)
        with explained(self._path):
            return with_new_cells(self._book, self._worksheet, self._layout.cells, new, styles)

    def _count_on(self, new: Cells) -> None:
        for name in (name for name, cell in self._into.cells.items() if cell.counts):
            earlier = [text for line in self._lines if next_count(text := self._text(line, name))]
            count = max(earlier, key=lambda text: (len(text), text), default="0")
            for row in new.values():
                count = next_count(count) or count
                row[self._places[name]] = self._cell(name, count)

    def _copy_formulas(self, new: Cells) -> None:
        for name, cell in self._into.cells.items():
            if not cell.formula:
                continue
            from openpyxl.formula.tokenizer import TokenizerError
            from openpyxl.formula.translate import Translator, TranslatorError

            at = self._places[name]
            try:
                formula = Translator(cell.formula, f"{cell.column or column_letters(at)}{self._into.row}")
                for line, row in new.items():
                    text = formula.translate_formula(row_delta=line - self._into.row)
                    row[at] = Stored("", formula=text, array=cell.array)
            except (TokenizerError, TranslatorError, IndexError):
                raise BadInput(
                    f"The formula {cell.formula} cannot be copied down. Correct the program."
                ) from None
            if cell.column not in (None, column_letters(at)):
                raise BadInput(
                    f"{self._path.name} has {name} in column {column_letters(at)}, not {cell.column}, so its "
                    "formula would read other cells. Show the example again in this sheet."
                )

    def _keep_clear(self, new: Cells, *, whole_lines: bool) -> None:
        """Nothing is overwritten, and nothing is pushed down: formulas and charts would lose their cells."""
        first = min(new)
        for line, row in sorted(self._layout.cells.items()):
            if line < first or (line not in new and not whole_lines):
                continue
            for at, old in row.items():
                ours = new.get(line, {}).get(at)
                if ours and old.formula and old.formula == ours.formula:
                    # The user has filled the formula down in advance.
                    del new[line][at]
                elif (old.text or old.formula) and (whole_lines or at in self._places.values()):
                    raise BadInput(
                        f"{self._path.name} was left as it is: {column_letters(at)}{line} "
                        f'("{old.formula or old.text}") '
                        f"stands where the new rows ({len(new):,}) would go. "
                        + ("Remove that line" if whole_lines else "Insert enough empty rows above it")
                        + ", and run again."
                    )

    def _dress(self, book: Workbook, new: Cells) -> None:
        """With the example's looks. If its folder is gone, with the last row's, in the example's formats."""
        last = self._layout.cells.get(self._lines[-1], {}) if self._lines else {}
        for name, at in (self._layout.columns | self._places).items():
            look, code = self._looks.get(name), self._into.cells.get(name, _TEXT).format
            if look is None and name not in self._places:
                continue
            look = look or book.styles.look(last[at].style if at in last else 0)
            if code and book.styles.code_of(look) != code:
                look = {**look, "format": code}
            style = book.styles.style(look)
            for line, row in new.items():
                if at in row:
                    row[at] = row[at]._replace(style=style)
                elif style and at not in self._layout.cells.get(line, {}):
                    row[at] = Stored("", style=style)

    def _as_text(self, new: Cells) -> bytes:
        text = decode(self._content, self._path.name)
        declared = DECLARED_SEPARATOR.match(text)
        separator = declared[1] if declared else choose_separator(text, self._places)
        encoding = self._encoding
        if encoding == "utf_16":
            encoding = "utf_16_be" if self._content.startswith(b"\xfe\xff") else "utf_16_le"
        ending = next((end for end in ("\r\n", "\n", "\r") if end.encode(encoding) in self._content), "\r\n")
        all_quoted = re.match(rf'\ufeff?"[^"]*"(?:{re.escape(separator)}"[^"]*")+\n', text)
        buffer = io.StringIO()
        buffer.write(ending * bool(text and not text.endswith("\n")))
        for row in new.values():
            cells = texts(row, max(len(self._layout.columns), max(self._places.values()) + 1))
            line = io.StringIO()
            # The writer quotes a cell for the characters of its own line ending, and CRLF has both.
            csv.writer(
                line,
                delimiter=separator.strip("\0") or ",",
                quoting=csv.QUOTE_ALL if all_quoted else csv.QUOTE_MINIMAL,
            ).writerow([cell if _HARMLESS.fullmatch(cell) else guard(cell) for cell in cells])
            buffer.write(line.getvalue().removesuffix("\r\n") + ending)
        return buffer.getvalue().encode(encoding)
