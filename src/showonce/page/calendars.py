"""Reading an open date picker."""

import re
from collections.abc import Sequence
from datetime import date

from showonce.page.finding import innermost
from showonce.page.snapshot import Node, Snapshot
from showonce.values.dates import parse_date

_MONTH_AND_YEAR = re.compile(r"([^\W\d_]{3,})\.?,?\s*(\d{4})(?!\d)|(\d{4})\s*([^\W\d_]{3,})")
_ON = re.compile(r"next|forward|[›>→❯▶►»]|right", re.IGNORECASE)
_BACK = re.compile(r"prev|back|[‹<←❮◀◄«]|left", re.IGNORECASE)
_FAR = re.compile(r"year|super|double|[«»]|<<|>>", re.IGNORECASE)
_NUMBERED_MONTH = re.compile(r"(?<![\d./-])(?:(\d{4})[-/年] ?(\d\d?)|(\d\d?) ?[/.] ?(\d{4}))(?![\d./-])")
_SHORTEST_MONTH = 28
_DEEPEST_DAY = 12
_LARGEST_PICKER = 800
"""In nodes."""


def _day_cells(nodes: Sequence[Node]) -> list[Node]:
    days = [node for node in nodes if node.own_text.isdecimal() and 1 <= int(node.own_text) <= 31]
    return innermost([node for node in days if not any("week-n" in c or c == "cw" for c in node.classes)])


def months_of_days(nodes: Sequence[Node]) -> list[list[Node]]:
    """Each run of cells that counts from 1 to the end of a month. Other numbers between them are skipped."""
    runs: list[list[Node]] = []
    for cell in _day_cells(nodes):
        if runs and int(cell.own_text) == len(runs[-1]) + 1:
            runs[-1].append(cell)
        elif int(cell.own_text) == 1:
            runs.append([cell])
    return [run for run in runs if len(run) >= _SHORTEST_MONTH]


def months_named(nodes: Sequence[Node]) -> list[date]:
    """The first day of each month that the picker's headings name."""
    texts = ((node.value if node.tag in ("select", "input") else node.own_text) or "" for node in nodes)
    text = " ".join(filter(None, texts))
    named = (f"1 {m[1] or m[4]} {m[2] or m[3]}" for m in _MONTH_AND_YEAR.finditer(text))
    numbered = (f"{m[1] or m[4]}-{m[2] or m[3]:0>2}-01" for m in _NUMBERED_MONTH.finditer(text))
    found = (parse_date(first_day, None) for first_day in (*named, *numbered))
    return list(dict.fromkeys(moment.date() for moment in found if moment))


def seen_in(picker: Node) -> list[Node]:
    return [node for node in picker.subtree() if node.seen]


def picker_around(day: Node) -> Node | None:
    """The smallest wrapper of a day that holds its month's days, heading and a way to the next month."""
    named = None
    for outer in list(day.ancestors())[:_DEEPEST_DAY]:
        if outer.end - outer.index > _LARGEST_PICKER:
            break
        inside = seen_in(outer)
        if months_of_days(inside) and months_named(inside):
            if pager_button(inside, onward=True, by_year=False):
                return outer
            named = named or outer
    return named


def pickers(snapshot: Snapshot) -> list[Node]:
    grids = months_of_days([node for node in snapshot.nodes if node.seen])
    return list(dict.fromkeys(filter(None, (picker_around(grid[14]) for grid in grids))))


def _said(node: Node) -> str:
    texts = (node.words[:30], node.text[:30], node.attrs.get("title", ""), node.attrs.get("aria-label", ""))
    return " ".join([*texts, *(node.attrs.get(name, "") for name in ("id", "data-direction")), *node.classes])


def pager_button(nodes: Sequence[Node], *, onward: bool, by_year: bool) -> Node | None:
    """The control that turns a picker by one month or one year."""
    wanted, opposite = (_ON, _BACK) if onward else (_BACK, _ON)
    few = (node for node in nodes if node.end - node.index <= 5 or node.role == "button")
    small = (node for node in few if not re.search(r"\d", node.text))
    fitting = [node for node in small if wanted.search(_said(node)) and not opposite.search(_said(node))]
    outermost = [node for node in fitting if not any(o.holds(node) for o in fitting if o is not node)]
    # A class such as "text-right" is no arrow.
    buttons = sorted(outermost, key=lambda node: not (node.role or node.clickable))
    near = [node for node in buttons if not _FAR.search(_said(node))]
    far = [node for node in buttons if node not in near]
    # A double arrow turns the month where there is no single one.
    return next(iter((far if near else []) if by_year else near or far), None)


def month_fields(nodes: Sequence[Node]) -> tuple[Node | None, Node | None]:
    """The fields in which a picker lets one set the year and the month."""
    fields = [node for node in nodes if node.tag in ("select", "input") and not node.disabled]
    year = next((node for node in fields if re.fullmatch(r"\d{4}", node.value or "")), None)
    return year, next((node for node in fields if node is not year and len(node.options) == 12), None)
