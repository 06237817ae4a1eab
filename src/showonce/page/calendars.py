"""Reading an open date picker."""

import re
from collections.abc import Sequence
from datetime import date

from showonce.page.finding import innermost
from showonce.page.snapshot import Node
from showonce.values.dates import parse_date

_MONTH_AND_YEAR = re.compile(r"([^\W\d_]{3,})\.?,?\s*(\d{4})(?!\d)|(\d{4})\s*([^\W\d_]{3,})")
_ON = re.compile(r"next|forward|[›>→❯▶]|right", re.IGNORECASE)
_BACK = re.compile(r"prev|back|[‹<←❮◀]|left", re.IGNORECASE)
_FAR = re.compile(r"year|super|double|[«»]|<<|>>", re.IGNORECASE)
_SHORTEST_MONTH = 28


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
    text = " ".join(
        (node.value if node.tag in ("select", "input") else node.own_text) or "" for node in nodes
    )
    found = (parse_date(f"1 {m[1] or m[4]} {m[2] or m[3]}", None) for m in _MONTH_AND_YEAR.finditer(text))
    return list(dict.fromkeys(moment.date() for moment in found if moment))


def pager_button(nodes: Sequence[Node], *, onward: bool, by_year: bool) -> Node | None:
    def said(node: Node) -> str:
        return " ".join([node.words[:30], node.attrs.get("title", ""), *node.classes])

    days = {cell.id for cell in _day_cells(nodes)}
    pressable = (n for n in nodes if n.role in ("button", "link") or n.clickable or n.tag == "a")
    buttons = [node for node in pressable if not any(inner.id in days for inner in node.subtree())]
    wanted = _ON if onward else _BACK
    fitting = [
        n for n in buttons if wanted.search(said(n)) or (by_year and n.words == ("»" if onward else "«"))
    ]
    near = [node for node in fitting if not _FAR.search(said(node))]
    if by_year:
        return next((node for node in fitting if node not in near), None) if near else None
    return next(iter(near or [n for n in buttons if n.words == ("»" if onward else "«")]), None)
