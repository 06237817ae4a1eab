"""Excel's format codes (ECMA-376, part 1, 18.8.30 and 18.8.31), which xlsx and xls files share."""

import re
from collections.abc import Callable
from functools import lru_cache

from showonce.documents.format_dates import DateFormat, is_date_format
from showonce.documents.format_numbers import general, number_format
from showonce.documents.grid import Grid

Show = Callable[[Grid, int, int, float], str]
"""Gives the text of the number on a line and in a column, and notes its convention in the grid."""

_ISO = "yyyy-mm-dd"
# A file holds only the number of a built-in format. Its dates and currency follow the settings of
# whichever computer opens it, so those are written in ISO, and without a symbol.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((14, 15, 16, 17, *range(27, 32), 34, 35, 36, *range(50, 59)), _ISO),
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: f"{_ISO} hh:mm",
    32: "h:mm",
    33: "h:mm:ss",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
}
_SYSTEM_DATE = re.compile(r"\[\$-(?:F800|x-sysdate)\]", re.IGNORECASE)
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.', re.IGNORECASE)


def sections_of(code: str) -> list[list[str]]:
    """The tokens for positive numbers, then those for any other kinds of value."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_ISO if _SYSTEM_DATE.match(code) else code or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(_simplify(token))
    return sections


@lru_cache(maxsize=1024)
def compile_format(code: str, *, from_1904: bool) -> Show:
    """Take a code such as "#,##0.00" or "dd/mm/yyyy" apart once, for all the cells that use it."""
    sections = sections_of(code)
    if is_date_format(sections[0]):
        date = DateFormat(sections[0], from_1904=from_1904)
        # Rows share their dates far more often than their amounts.
        write_date = lru_cache(maxsize=16_384)(date.write)

        def show_date(grid: Grid, line: int, column: int, value: float) -> str:
            return write_date(value, iso=not grid.admits(line, column, date.order)) or general(value)

        return show_date
    write = number_format(sections)

    def show_number(grid: Grid, line: int, column: int, value: float) -> str:
        grid.kinds[column, "point"] = line
        return write(value)

    return show_number


def _simplify(token: str) -> str:
    """Literal text comes back behind a quote, and what only affects the look comes back as a bare quote."""
    if token[0] == '"':
        return token[:-1] or '"'
    if token[0] == "\\":
        return '"' + token[1:]
    if token.startswith("[$"):
        return '"' + token[2:-1].partition("-")[0]
    is_colour = token[0] == "[" and not re.fullmatch(r"\[(?:[<>=].*|h+|m+|s+)\]", token, re.IGNORECASE)
    return '"' if token[0] in "_*" or is_colour else token
