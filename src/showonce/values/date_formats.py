"""Writing a date in a CLDR pattern, and finding the pattern in which somebody wrote one."""

import re
from collections.abc import Iterator
from datetime import datetime, time
from itertools import product

_DATE_FIELDS = (
    *("yyyy", "MMMM", "MMM", "dd", "d", "MM", "M", "yy", "EEEE", "EEE"),
    *("yyyyMMdd", "ddMMyyyy", "MMddyyyy", "ddMMyy", "MMddyy", "yyMMdd", "yyyyMM", "MMyy"),
)
# CLDR has no lower-case "pm", so that is the narrow "p" and a literal "m".
_TIME_FIELDS = ("HH", "H", "h", "hh", "mm", "ss", "SSS", "a", "aaaaa'm'", "HHmm", "HHmmss")
_LITERAL_WORDS = {"T", "at", "of", "h"}

# A pattern's shape is its fields in order, one letter each. These are the sensible ones, likeliest first.
_DATE_SHAPES = ("dMy", "Mdy", "yMd", "EdMy", "EMdy", "My", "yM", "dM", "Md", "EdM", "EMd", "y", "M", "d", "E")
_CLOCK_SHAPES = ("Hm", "Hms", "HmsS", "hma", "hmsa", "ha")
_SHAPES = {
    shape: rank
    for rank, shape in enumerate(
        (
            *_DATE_SHAPES,
            *_CLOCK_SHAPES,
            *(date + clock for date in _DATE_SHAPES if len(date) >= 3 for clock in _CLOCK_SHAPES),
            *("hm", "H", "h", "m", "a"),
        )
    )
}
# A weekday, a date, a time to the millisecond, two joining words, and what stands between them.
_MOST_TOKENS = 21


def format_date(moment: datetime | time, pattern: str) -> str:
    """Write a moment in a CLDR pattern, with English names.

    >>> format_date(datetime(2024, 3, 5, 14, 30), "d MMM yyyy, h:mm a")
    '5 Mar 2024, 2:30 PM'
    """
    from babel.dates import parse_pattern

    return parse_pattern(pattern).apply(moment, "en_US")


def date_patterns(moment: datetime | time, text: str) -> list[str]:
    """Every sensible pattern that writes the moment as exactly this text, best first.

    Of patterns that differ only in padding, only the likeliest is given. To fit several examples,
    try the patterns of each on all of them.

    >>> date_patterns(datetime(2024, 5, 5), "05/05/2024")
    ['dd/MM/yyyy', 'MM/dd/yyyy']
    """
    best: dict[str, str] = {}
    fitting = (p for p in _spellings(moment, text) if _shape(p) in _SHAPES and _is_sensible(p, moment))
    for pattern in sorted(fitting, key=lambda p: (_SHAPES[_shape(p)], _odd_padding(p))):
        best.setdefault(re.sub(r"(?<!M)([dMHh])\1(?!M)", r"\1", pattern), pattern)
    return list(best.values())


def _spellings(moment: datetime | time, text: str) -> Iterator[str]:
    """Replace each run of digits or letters by every field that gives it."""
    tokens = re.findall(r"\d+|[^\W\d_]+|[\W_]+", text)
    if len(tokens) > _MOST_TOKENS:
        return iter(())
    fields: dict[str, list[str]] = {word: [f"'{word}'"] for word in _LITERAL_WORDS}
    for field in _TIME_FIELDS if isinstance(moment, time) else _DATE_FIELDS + _TIME_FIELDS:
        fields.setdefault(format_date(moment, field), []).append(field)
    spellings = [""]
    for position, token in enumerate(tokens):
        is_gap = position > 0 and re.fullmatch(r"[-/.,: ]{1,3}", token)
        longer = map("".join, product(spellings, [token] if is_gap else fields.get(token, [])))
        # Pruned at each token, or a moment such as 11/11/11 11:11:11 has millions of spellings.
        spellings = [p for p in longer if any(shape.startswith(_shape(p)) for shape in _SHAPES)]
    return iter(spellings)


def _shape(pattern: str) -> str:
    return "".join(run[1] for run in re.finditer(r"([a-zA-Z])\1*", re.sub(r"'\w+'", " ", pattern)))


def _is_sensible(pattern: str, moment: datetime | time) -> bool:
    shape = _shape(pattern)
    has_date = not set(shape).isdisjoint("yMdE")
    if not has_date and isinstance(moment, datetime) and moment.time() == time():
        return False  # A date without a time does not explain "00" or "12".
    if shape == "hm" and 1 <= moment.hour <= 12:
        return False  # "10:30" is on the 24-hour clock until an afternoon shows otherwise.
    if re.search(r"[yMd]:|:[yMd]|[Hh][-/, ]+m", pattern):
        return False
    return not (len(shape) == 2 and re.fullmatch(r"\w+[.,]\w+", pattern) and "yyyy" not in pattern)


def _odd_padding(pattern: str) -> tuple[bool, int]:
    """Lower for likelier padding. Day and month go together; "5 March" and "2 PM" are seldom padded."""
    fields = set(re.findall(r"d+|M+|H+|h+", pattern))
    mixed = {"d", "MM"} <= fields or {"dd", "M"} <= fields
    in_words = bool(fields & {"MMM", "MMMM"}) and not re.search(r"d[-/]?M|M[-/]d", pattern)
    return mixed, len(fields & {"dd" if in_words else "d", "M", "H", "hh"})
