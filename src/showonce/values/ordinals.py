"""Places and small counts as a sentence writes them."""

import re

from showonce.values.text import fold

LAST = -1
_PLACES = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
)  # fmt: skip
_COUNTS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
)  # fmt: skip
_NUMBERED = re.compile(r"#?(\d{1,6})(st|nd|rd|th)?")


def parse_ordinal(text: str, *, bare: bool = True) -> int | None:
    """The place, from 1, in "3rd" or "third", and `LAST` for "last". With `bare`, "3" is one too."""
    word = fold(text)
    if numbered := _NUMBERED.fullmatch(word):
        return (int(numbered[1]) or None) if bare or numbered[2] else None
    return LAST if word == "last" else _PLACES.index(word) + 1 if word in _PLACES else None


def parse_count(text: str) -> int | None:
    """The number in "3" or "three"."""
    word = fold(text)
    return int(word) if re.fullmatch(r"\d{1,6}", word) else _COUNTS.index(word) if word in _COUNTS else None
