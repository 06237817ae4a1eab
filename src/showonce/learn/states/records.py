"""Finding which record of the source a new row or event was copied from."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from showonce.learn.table import Table
from showonce.trace.states import Added
from showonce.values.dates import date_readings, parse_time
from showonce.values.text import fold

_MOST_CANDIDATES = 12
_WORD = re.compile(r"[^\W_]+")
_ISO = re.compile(r"\d{4}-\d\d-\d\d|\d\d:\d\d")
_MOMENT = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}(?:st|nd|rd|th)?\.? [^\W\d]{3,9}\.? \d{4}"
    r"|[^\W\d]{3,9} \d{1,2}(?:st|nd|rd|th)?, \d{4}|\d{1,2}(?::\d\d)? ?[AaPp][Mm]|\d{1,2}:\d\d"
)


def _signs(text: str) -> set[str]:
    """Its words and numbers, and each date or time in it in one spelling."""
    signs = {word.lstrip("0") for word in _WORD.findall(fold(text))}
    for found in _MOMENT.findall(text):
        if _ISO.fullmatch(found):
            signs.add(found)
        elif clock := parse_time(found):
            signs.add(f"{clock:%H:%M}")
        else:
            signs.update(f"{moment:%Y-%m-%d}" for moment in date_readings(found).values())
    return signs


class Index:
    def __init__(self, table: Table) -> None:
        known: dict[str, set[str]] = {}

        def of_row(row: Iterable[str]) -> set[str]:
            return {sign for cell in row for sign in known.get(cell) or known.setdefault(cell, _signs(cell))}

        self._rows = [of_row(row) for row in table.rows]
        self._counts = Counter(sign for signs in self._rows for sign in signs)

    def candidates(self, added: Added) -> list[int]:
        """The records that share the most with it, counting rare words for more. Best first."""
        wanted = {sign for shown in added.values() for text in shown.spellings for sign in _signs(text)}
        worth = {
            sign: math.log(1 + len(self._rows) / self._counts[sign]) * min(len(sign), 6)
            for sign in wanted
            if sign in self._counts
        }
        scores = [sum(worth[sign] for sign in worth.keys() & signs) for signs in self._rows]
        ranked = sorted(range(len(scores)), key=lambda index: -scores[index])[:_MOST_CANDIDATES]
        return [index for index in ranked if scores[index] >= scores[ranked[0]] / 2]
