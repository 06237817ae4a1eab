"""Writing a date or time as an Excel format code shows it. The tokens come from `format_codes`."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from showonce.values.conventions import DateOrder
from showonce.values.dates import format_date

_FIELD = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]")
_NUMBERS = {"y": "at.year", "M": "at.month", "d": "at.day", "h": "hour", "m": "at.minute", "s": "at.second"}
_NAMES = {"MMM": "MMM", "MMMM": "MMMM", "MMMMM": "MMM", "ddd": "EEE", "dddd": "EEEE"}
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_DAY_SECONDS = 86_400
# Excel counts a 29 February 1900 that never was, so the days before it are one off.
_FALSE_LEAP_DAY = 60


def is_date_format(tokens: Sequence[str]) -> bool:
    has_field = any(_FIELD.fullmatch(token.lower()) for token in tokens)
    return has_field and not any(token in ("#", "?", "@") for token in tokens) and tokens[0] != "0"


class DateFormat:
    """Years get four digits, and a format that hides the day or the year is replaced by ISO."""

    def __init__(self, tokens: Sequence[str], *, from_1904: bool) -> None:
        self._epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        self._twelve_hours = any(token.lower() in ("am/pm", "a/p") for token in tokens)
        self._decimals = min(tokens.count("0"), 3)
        parts = _tell_minutes_from_months(tokens)
        fields = [part for part in parts if _FIELD.fullmatch(part.lower())]
        self._names = {field: _NAMES[field] for field in fields if field in _NAMES}
        self._elapsed_s = next((_SECONDS_IN[field[1]] for field in fields if field[0] == "["), 1)
        self._has_date = any(field[0] in "yMd" for field in fields)

        letters = {field[0] for field in fields}
        clock = " {at:%H:%M:%S}" if "s" in letters else " {at:%H:%M}" if "h" in letters else ""
        self._iso = "{at:%Y-%m-%d}" + clock
        shape = "".join(field[0] for field in fields if field[0] in "yMd" and not field.startswith("ddd"))
        is_whole = shape in ("dMy", "Mdy", "yMd") or not self._has_date
        self._template = re.sub(r"\0+", "{decimals}", "".join(map(_slot, parts))) if is_whole else self._iso
        orders: dict[str, DateOrder] = {"dMy": "day first", "Mdy": "month first"}
        self.order = None if any(name[0] == "M" for name in self._names) else orders.get(shape)

    def write(self, serial: float, *, iso: bool) -> str | None:
        """The text for a count of days since the workbook's epoch; None if no date has that count."""
        sign = ""
        if serial < 0 and not self._has_date:
            sign, serial = "-", -serial
        elif self._has_date and self._epoch.year == 1899 and 0 < serial < _FALSE_LEAP_DAY:
            serial += 1
        try:
            seconds = round(serial * _DAY_SECONDS, self._decimals)
            at = self._epoch + timedelta(seconds=seconds)
        except (OverflowError, ValueError):
            return None
        return sign + (self._iso if iso else self._template).format(
            at=at,
            hour=(at.hour % 12 or 12) if self._twelve_hours else at.hour,
            half="AM" if at.hour < 12 else "PM",
            elapsed=int(seconds // self._elapsed_s),
            decimals=f"{at.microsecond:06}"[: self._decimals],
            **{field: format_date(at, pattern) for field, pattern in self._names.items()},
        )


def _tell_minutes_from_months(tokens: Sequence[str]) -> list[str]:
    """Lower the fields' case, and make months "M". An "m" is minutes only after hours or before seconds."""
    parts = [token.lower() if _FIELD.fullmatch(token.lower()) else token for token in tokens]
    places = [index for index, part in enumerate(parts) if _FIELD.fullmatch(part)]
    letters = ["", *(parts[index].lstrip("[")[0] for index in places), ""]
    for position, index in enumerate(places, 1):
        is_minutes = len(parts[index]) <= 2 and (letters[position - 1] == "h" or letters[position + 1] == "s")
        if parts[index][0] == "m" and not is_minutes:
            parts[index] = parts[index].upper()
    return parts


def _slot(part: str) -> str:
    if part in _NAMES:
        return "{" + part + "}"
    if part.lower() in ("am/pm", "a/p"):
        return "{half}"
    if part == "0":
        return "\0"
    if not _FIELD.fullmatch(part.lower()):
        return "" if part[0] == "[" else part.removeprefix('"').replace("{", "{{").replace("}", "}}")
    if part[0] == "[":
        return f"{{elapsed:0{len(part) - 2}}}"
    return f"{{{_NUMBERS[part[0]]}:0{min(len(part), 2)}}}"
