"""The filters that cut a cell up or measure time: how each is written, and how it reads in English."""

import re

from showonce.values.durations import is_duration_pattern

_RANGE = r"(?P<first>-?[1-9]\d*)(?:\.\.(?P<last>-?[1-9]\d*))?"
ARGUMENTS = {
    "part": re.compile(rf"(?P<range>{_RANGE}) by '(?P<separator>.+)'", re.DOTALL),
    "letters": re.compile(rf"(?P<range>{_RANGE})"),
    "run": re.compile(r"(?P<first>-?[1-9]\d*)(?P<last>)"),
    "ordinal": re.compile(""),
    "replace": re.compile(r"'(?P<old>.+?)' by '(?P<new>.*)'"),
    "since": re.compile(r".+"),
    "duration": re.compile(r".+"),
}
RUN = re.compile(r"\d+|[^\W\d_]+")
USAGE = (
    "part:RANGE by 'TEXT', letters:RANGE, run:NUMBER, replace:'OLD' by 'NEW', ordinal, since:COLUMN, "
    "duration:PATTERN"
)


def is_filter(kind: str, argument: str) -> bool:
    if kind == "duration":
        return is_duration_pattern(argument)
    return kind in ARGUMENTS and ARGUMENTS[kind].fullmatch(argument) is not None


def arguments(kind: str, argument: str) -> re.Match[str]:
    found = ARGUMENTS[kind].fullmatch(argument)
    assert found is not None
    return found


def in_english(text: str, kind: str, argument: str) -> str:
    given = arguments(kind, argument)
    match kind:
        case "part":
            separator = f'"{given["separator"]}"'
            known = {
                "1": f"what stands before {separator} in {text}",
                "-1": f"what stands after the last {separator} in {text}",
                "2..-1": f"what stands after {separator} in {text}",
            }
            return known.get(given["range"], f"part {given['range']} of {text}, cut at each {separator}")
        case "letters":
            return f"the first letter of {text}" if argument == "1" else f"letters {argument} of {text}"
        case "run":
            return f"run {argument} of the letters or digits in {text}"
        case "ordinal":
            return f"{text} (like 1st)"
        case "replace":
            return f'{text} with "{given["new"]}" for each "{given["old"]}"'
        case "since":
            return f"the time from {argument} to {text}"
    return f"{text} ({'like' if argument[0].isdigit() else 'as' if ':' in argument else 'in'} {argument})"
