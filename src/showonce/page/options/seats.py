"""Seats on a map, and in the words of a request."""

import re
from itertools import islice

from showonce.page.options.model import Seat
from showonce.page.snapshot import Node

FEWEST_SEATS = 8
"""Fewer things with such codes are sizes of paper, or vitamins."""
TAKEN = re.compile(r"(?<![a-z])(?:taken|sold|unavailable|occupied|reserved|booked|disabled)", re.IGNORECASE)

_ROW = r"(?P<row>[A-Za-z]{1,2}|\d{1,2})"
_LABELS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\brow {_ROW}\W+(?:seat|no|number|place)\W*(?P<number>\d{{1,3}})\b",
        rf"\bseat (?P<number>\d{{1,3}})\W+(?:in )?row {_ROW}\b",
        r"(?:^|seat\W*)(?P<row>[A-Z]{1,2})[- ]?(?P<number>\d{1,3})\b",
        r"(?:^|seat\W*)(?P<number>\d{1,3})-?(?P<row>[A-K])\b",
    )
]
_AND = r"(?:\s*(?:,|and|&|\+|-|–|to|through)\s*)"
_NUMBERS = rf"(?P<numbers>\d{{1,3}}(?:{_AND}\d{{1,3}}(?![\w:.]| (?!please|and|in|of|if)\w))*)"
_CODE = r"(?:[A-Z]{1,2}-?\d{1,3}|\d{1,3}[A-K])\b"
PHRASES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\brow {_ROW},? (?:seats?|numbers?) {_NUMBERS}",
        rf"\bseats? {_NUMBERS},? (?:in |of |on )?row {_ROW}\b",
        rf"\b(?P<codes>{_CODE}(?:{_AND}{_CODE})*)",
    )
]
_RANGE = re.compile(r"-|–|to|through")
_LONGEST_RANGE = 20


def _read(text: str) -> Seat | None:
    found = next(filter(None, (pattern.search(text) for pattern in _LABELS)), None)
    return (found["row"].upper(), int(found["number"])) if found else None


def _row_around(node: Node) -> str:
    for outer in islice(node.ancestors(), 3):
        first = outer.children[0]
        printed = outer.lead.strip() or ("" if first.holds(node) or first.clickable else first.text)
        for text in (outer.attrs.get("data-row", ""), outer.attrs.get("aria-label", ""), printed):
            if found := re.fullmatch(r"(?i:row) (\w{1,2})|([A-Z]{1,2})", text):
                return (found[1] or found[2]).upper()
    return ""


def seat_of(node: Node, names: list[str]) -> Seat | None:
    """From what it is called or, for a bare number, from the row that it stands in."""
    if seat := next(filter(None, map(_read, names)), None):
        return seat
    number = next(filter(None, (re.fullmatch(r"(?i:seat )?(\d{1,3})", name) for name in names)), None)
    if number and (row := node.attrs.get("data-row", "").upper() or _row_around(node)):
        return row, int(number[1])
    return _read(node.attrs.get("data-seat", ""))


def _spread(seats: list[Seat], joints: list[str]) -> list[Seat]:
    """With the seats between the two ends of a range."""
    found = seats[:1]
    for (row, number), joint in zip(seats[1:], joints, strict=False):
        last_row, last = found[-1]
        is_range = _RANGE.search(joint) and row == last_row and 0 < number - last <= _LONGEST_RANGE
        found += [(row, between) for between in range(last + 1 if is_range else number, number + 1)]
    return found


def seats_asked(request: str) -> tuple[list[Seat], str]:
    """The seats that a request names, and its other words."""
    found = next(filter(None, (pattern.search(request) for pattern in PHRASES)), None)
    if found is None:
        return [], request
    if "codes" in found.groupdict():
        parts = re.split(f"({_CODE})", found["codes"], flags=re.IGNORECASE)
        seats = list(filter(None, map(_read, parts[1::2])))
    else:
        parts = re.split(r"(\d+)", found["numbers"])
        seats = [(found["row"].upper(), int(number)) for number in parts[1::2]]
    return _spread(seats, parts[2::2]), f"{request[: found.start()]} {request[found.end() :]}"
