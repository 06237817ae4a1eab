"""Applying the filters of `program.filters`."""

import re
from datetime import timedelta
from typing import TYPE_CHECKING

from showonce.engine.stops import Failed, Parked
from showonce.program.filters import RUN, arguments
from showonce.program.template import Filter
from showonce.values.dates import parse_date
from showonce.values.durations import between_times, format_duration, parse_duration

if TYPE_CHECKING:
    from showonce.engine.inputs import Inputs


def _span(given: re.Match[str]) -> slice:
    first, last = int(given["first"]), int(given["last"] or given["first"])
    return slice(first - 1 if first > 0 else first, last if last > 0 else (last + 1 or None))


def _since(name: str, text: str, other: str, inputs: "Inputs") -> str:
    if not (earlier := inputs.cell(other)):
        return ""
    start, end = parse_date(earlier, inputs.dates.get(other)), parse_date(text, inputs.dates.get(name))
    length = end - start if start and end else between_times(earlier, text)
    if length is None or length < timedelta():
        raise Failed(
            f'From {other} ("{earlier}") to {name} ("{text}") is no length of time. Correct the cells.'
        )
    return format_duration(length, "h:mm:ss" if length.seconds % 60 else "h:mm")


def filtered(name: str, text: str, how: Filter, inputs: "Inputs") -> str:
    given = arguments(*how)
    match how.kind:
        case "part":
            separator = given["separator"]
            if separator not in text or not (parts := text.split(separator)[_span(given)]):
                raise Parked(
                    f'{name} is "{text}", which "{separator}" does not divide as it did the shown one. '
                    "Correct it, or do this row by hand."
                )
            return separator.join(parts).strip()
        case "letters":
            return text[_span(given)]
        case "run":
            if not (runs := RUN.findall(text)[_span(given)]):
                raise Parked(f'{name} is "{text}", which has fewer parts than the shown one. Correct it.')
            return str(runs[0])
        case "ordinal":
            if not text.isdecimal():
                raise Failed(f'{name} is "{text}", which is not a whole number. Correct the cell.')
            return text + (
                "th" if text[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(text[-1], "th")
            )
        case "replace":
            return text.replace(given["old"], given["new"])
        case "since":
            return _since(name, text, how.argument, inputs)
    if (length := parse_duration(text)) is None:
        raise Failed(f'{name} is "{text}", which is not a length of time such as 1:30. Correct the cell.')
    return format_duration(length, how.argument)
