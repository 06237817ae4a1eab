"""Tables as a reader sees them: cells under headings, through spans, without header and total rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from showonce.page.records.marks import is_advert
from showonce.page.records.reading import sort_of, text_of
from showonce.page.snapshot import Node
from showonce.values.text import fold

_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_TABLE_ROLES = ("table", "grid", "treegrid")
_HEADER_CLASS = re.compile(r"(?:^|[-_\s]|[a-z](?=H))(?:[Hh]ead(?:er|ers|ing|ings)?|thead|hdr)(?:$|[-_\sA-Z])")
_TOTAL = re.compile(
    r"(?:(?:grand|sub|career|overall)[- ]?)?(?:totals?|totale|totaal|totalt|sum|summe|gesamt|insgesamt|suma|"
    r"итого|всего|合计|合計|总计)\s*(?:\(.*\)|\d.*|for .*)?[\s:*]*|sub-?total .*",
    re.IGNORECASE,
)
_TOTAL_CLASS = re.compile(r"(?:^|[-_\s])(?:sub|grand)?totals?(?:$|[-_\s]|row)", re.IGNORECASE)
_SORT_SIGNS = "▲▼△▽↑↓⇅↕⬆⬇▴▾⏶⏷ \ufe0e\ufe0f"
# HTML's own limit on a column span.
_WIDEST_SPAN = 1000
# Widgets with a fixed header keep it in a table of its own, this many levels around the body's.
_HEADER_REACH = 3
# Enough rows to see whether a column holds numbers under a first row of words.
_SAMPLE_ROWS = 4


def is_row(node: Node) -> bool:
    return node.tag == "tr" or node.attrs.get("role") == "row"


def is_cell(node: Node) -> bool:
    return node.tag in ("td", "th") or node.attrs.get("role") in _CELL_ROLES


def is_alone(cell: Node) -> bool:
    """A cell across its whole row heads the rows below it."""
    return cell.parent is not None and len(cell.parent.children) == 1


def cells_of(row: Node) -> list[Node]:
    if row.tag == "tr":
        return row.children
    return [child for child in row.children if is_cell(child)] or row.children


def table_around(row: Node) -> Node | None:
    return next((up for up in row.ancestors() if up.tag == "table" or up.role in _TABLE_ROLES), None)


def _rows_in(table: Node) -> list[Node]:
    rows, stack = [], table.children[::-1]
    while stack:
        node = stack.pop()
        if is_row(node):
            rows.append(node)
        elif node.tag != "table":
            stack += reversed(node.children)
    return rows


def _span(cell: Node, name: str) -> int:
    written = (cell.attrs.get(name) or cell.attrs.get(f"aria-{name}") or "").strip()
    return int(written) if written.isdecimal() else 1


def _spread(rows: list[Node]) -> dict[Node, list[Node | None]]:
    """For each row, the cell that covers each column."""
    grid: dict[Node, list[Node | None]] = {}
    hanging: dict[int, tuple[Node, int]] = {}
    section = None
    for row in rows:
        if row.parent is not section:
            section, hanging = row.parent, {}
        line: list[Node | None] = []
        above = hanging
        hanging = {place: (cell, left - 1) for place, (cell, left) in above.items() if left > 1}
        for cell in cells_of(row):
            while len(line) in above:
                line.append(above[len(line)][0])
            if not cell.attrs:
                line.append(cell)
                continue
            down = _span(cell, "rowspan") or len(rows)
            for _ in range(min(_span(cell, "colspan") or 1, _WIDEST_SPAN)):
                if down > 1:
                    hanging[len(line)] = cell, down - 1
                line.append(cell)
        while above and len(line) <= max(above):
            line.append(above[len(line)][0] if len(line) in above else None)
        grid[row] = line
    return grid


def _is_heading_cell(cell: Node) -> bool:
    return cell.tag == "th" or cell.attrs.get("role") == "columnheader"


def _is_marked_header(row: Node) -> bool:
    if row.parent is not None and row.parent.tag == "thead":
        return True
    cells = cells_of(row)
    for cell in reversed(cells):
        if not _is_heading_cell(cell) and (cell.lead.strip() or cell.children):
            return False
    # A row heading followed by empty cells is a record without values.
    return bool(cells) and (_is_heading_cell(cells[-1]) or any(map(_is_heading_cell, cells[1:])))


def has_header_class(row: Node) -> bool:
    return bool(_HEADER_CLASS.search(row.attrs.get("class", "")))


def _is_bold(cell: Node) -> bool:
    text = text_of(cell)
    return not text or any(n.tag in ("b", "strong") and text_of(n) == text for n in cell.subtree())


def _reads_as_header(row: Node, below: list[Node]) -> bool:
    """Whether a first row of ordinary cells holds the headings."""
    cells = cells_of(row)
    sorts = [sort_of(text_of(cell)) for cell in cells]
    if len(cells) < 2 or not below or "words" not in sorts:
        return False
    if has_header_class(row) or all(map(has_header_class, cells)):
        return not has_header_class(below[0]) and not all(map(has_header_class, cells_of(below[0])))
    if not set(sorts) <= {"words", "empty"}:
        return False
    if all(map(_is_bold, cells)):
        return not all(map(_is_bold, cells_of(below[0])))
    lines = [[sort_of(text_of(c)) for c in cells_of(r)] for r in below if len(cells_of(r)) == len(cells)]
    figures = [
        place for place in range(len(cells)) if all(line[place] not in ("words", "empty") for line in lines)
    ]
    # A first record may say "n/a" or "free" where the others have a figure, but it has the others' links.
    linked = any("href" in node.attrs for node in row.subtree())
    return len(lines) > 1 and bool(figures) and not linked and all(sorts[p] == "words" for p in figures)


def _heading(cell: Node) -> str:
    """Sort controls add arrows and priority numbers, which come and go."""
    text = text_of(cell) or cell.content
    for node in cell.subtree()[1:]:
        if "sortpriority" in node.classes:
            text = text.replace(text_of(node), "", 1)
    return text.strip(_SORT_SIGNS)


class Table:
    """Rows under headings. They may be `tr` elements, ARIA rows, or plain siblings under a header."""

    def __init__(self, rows: list[Node], element: Node) -> None:
        self.rows = rows
        self.element = element
        self._places: dict[str, int | None] = {}

    @cached_property
    def header(self) -> list[Node]:
        header: list[Node] = []
        for row in self.rows:
            # Headings in the body end where a lone cell starts the first group.
            if _is_marked_header(row) and (len(cells_of(row)) > 1 or not header or _in_head(row)):
                header.append(row)
            elif header or len(cells_of(row)) > 1:
                break
        if header:
            return header
        if self.rows and _reads_as_header(self.rows[0], self.rows[1 : 1 + _SAMPLE_ROWS]):
            return self.rows[:1]
        return self._detached_header()

    def _detached_header(self) -> list[Node]:
        inner = self.element
        for _ in range(_HEADER_REACH):
            if inner.parent is None or not self.rows:
                break
            for sibling in inner.parent.children:
                if sibling is inner:
                    break
                rows = _rows_in(sibling) or [
                    row for node in sibling.subtree() if node.tag == "table" for row in _rows_in(node)
                ]
                if rows and all(map(_is_marked_header, rows)):
                    return rows
            inner = inner.parent
        return []

    @cached_property
    def _header_lines(self) -> list[list[Node | None]]:
        lines = list(_spread(self.header).values())
        # A single cell across the table is its title.
        return [line for line in lines if len(set(line)) > 1 or len(line) == 1 == len(lines)]

    def heading_cells(self, place: int) -> list[Node]:
        """Those over one column, from the top."""
        cells = (line[place] for line in self._header_lines if place < len(line))
        return list(dict.fromkeys(filter(None, cells)))

    @cached_property
    def headings(self) -> list[str]:
        """One for each column, empty where it has none. Stacked headings are joined, repeats are numbered."""
        headings: list[str] = []
        counts: dict[str, int] = {}
        for place in range(max(map(len, self._header_lines), default=0)):
            text = " / ".join(filter(None, map(_heading, self.heading_cells(place))))
            counts[text] = counts.get(text, 0) + 1
            headings.append(f"{text} ({counts[text]})" if text and counts[text] > 1 else text)
        return headings

    @cached_property
    def grid(self) -> dict[Node, list[Node | None]]:
        return _spread(self.rows)

    def cell(self, row: Node, column: str | int) -> Node | None:
        return self.cell_among(self.grid.get(row, ()), column)

    def cell_among(self, line: Sequence[Node | None], column: str | int) -> Node | None:
        place = column - 1 if isinstance(column, int) else self._place(column)
        return line[place] if place is not None and 0 <= place < len(line) else None

    def _place(self, heading: str) -> int | None:
        if heading not in self._places:
            folded = [fold(text) for text in self.headings]
            self._places[heading] = folded.index(fold(heading)) if fold(heading) in folded else None
        return self._places[heading]

    def column_of(self, row: Node, cell: Node) -> str | int | None:
        line = self.grid.get(row, [])
        return self.column_at(line.index(cell)) if cell in line else None

    def column_at(self, place: int) -> str | int:
        return (self.headings[place] if place < len(self.headings) else "") or place + 1

    @cached_property
    def _header_starts(self) -> dict[str, str]:
        return {cells_of(row)[0].lead: text_of(row) for row in self.header if cells_of(row)}

    def is_record(self, row: Node) -> bool:
        """False for headers, wherever they repeat, and for totals."""
        cells = cells_of(row)
        if not cells or row in self.header or (row.parent is not None and row.parent.tag == "tfoot"):
            return False
        if _is_marked_header(row):
            return False
        start = self._header_starts.get(cells[0].lead)
        return not (start and text_of(row) == start) and not self._is_total(row, cells)

    def _is_total(self, row: Node, cells: list[Node]) -> bool:
        if _TOTAL_CLASS.search(row.attrs.get("class", "")):
            return True
        for cell in cells:
            text = text_of(cell) if cell.children else cell.lead.strip()
            if text:
                # A company may be called Total, in a plain row amid the others.
                return bool(_TOTAL.fullmatch(text)) and (
                    _is_heading_cell(cell)
                    or "colspan" in cell.attrs
                    or _is_bold(cell)
                    or text.lower().endswith(":")
                    or text.lower().startswith(("sub", "grand"))
                    or (cell is not cells[0] and not any(other.children for other in cells))
                    or (row.parent is not None and row in row.parent.children[-3:])
                )
        return False


def _in_head(row: Node) -> bool:
    return row.parent is not None and row.parent.tag == "thead"


def continues(one: Table, other: Table) -> bool:
    """Whether two tables have the same columns. The later one need not repeat the headings."""
    first, later = sorted((one, other), key=lambda table: table.element.index)
    if first.headings == later.headings:
        return True
    same_width = bool(later.rows) and len(later.grid[later.rows[0]]) == len(first.headings)
    return not later.header and same_width and first.element.classes == later.element.classes


class Tables:
    """The tables met so far, so that each is laid out once."""

    def __init__(self) -> None:
        self._by_parent: dict[tuple[Node, bool], Table | None] = {}
        self._by_element: dict[Node, Table] = {}

    def of(self, row: Node) -> Table | None:
        """The table in which this element is a row."""
        if row.parent is None:
            return None
        key = row.parent, is_row(row)
        if key not in self._by_parent:
            self._by_parent[key] = self._marked(row, row.parent) if key[1] else _unmarked(row.parent)
        return self._by_parent[key]

    def _marked(self, row: Node, parent: Node) -> Table:
        return self.at(table_around(row) or parent)

    def at(self, element: Node) -> Table:
        if element not in self._by_element:
            self._by_element[element] = Table(_rows_in(element), element)
        return self._by_element[element]


def _unmarked(parent: Node) -> Table | None:
    """A grid of plain elements is a table if a header with as many cells stands first in it, or before it."""
    # Adverts and dividers have no cells.
    rows = [
        row
        for at, row in enumerate(parent.children)
        if not at or (len(row.children) > 1 and not is_advert(row))
    ]
    if parent.parent is not None and len(rows[0].children) > 1:
        siblings = parent.parent.children
        before = siblings[: siblings.index(parent)][-1:]
        if before and has_header_class(before[0]) and not has_header_class(rows[0]):
            rows = [*before, *rows]
    if len(rows) < 2 or len(rows[0].children) < 2:
        return None
    below = rows[1 : 1 + _SAMPLE_ROWS]
    if any(len(row.children) != len(rows[0].children) for row in below):
        return None
    boxes = [cell.box for cell in rows[0].children if cell.box]
    side_by_side = len(boxes) > 1 and boxes[1].x > boxes[0].x
    if (side_by_side or has_header_class(rows[0])) and _reads_as_header(rows[0], below):
        return Table(rows, parent)
    return None
