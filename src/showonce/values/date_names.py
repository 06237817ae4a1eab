"""The names of months and weekdays in English and the common European languages."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal

_ENGLISH = ("en_US", "en_GB")
# Loading a language takes milliseconds, so these are opened only for a word that is not English.
_OTHERS = ("de", "de_AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "cs", "ro", "tr")


def month_named(word: str) -> int | None:
    """The month, from 1, that a full or abbreviated name stands for."""
    return _look_up("month", word)


def is_weekday(word: str) -> bool:
    return _look_up("weekday", word) is not None


def _look_up(kind: Literal["month", "weekday"], word: str) -> int | None:
    for languages in (_ENGLISH, _OTHERS):
        if numbers := _names(kind, languages).get(_bare(word)):
            return min(numbers) if len(numbers) == 1 or kind == "weekday" else None
    return None


@cache
def _names(kind: Literal["month", "weekday"], languages: tuple[str, ...]) -> dict[str, set[int]]:
    from babel.dates import get_day_names, get_month_names

    get: Callable[..., Mapping[int, str]] = get_month_names if kind == "month" else get_day_names
    names: dict[str, set[int]] = {}
    for language in languages:
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                for number, name in get(width, context, language).items():
                    names.setdefault(_bare(name), set()).add(number)
    # Common in spreadsheets and letters, but absent from the Unicode locale data.
    names.update({"mrz": {3}} if kind == "month" else {"tues": {1}, "thur": {3}, "thurs": {3}})
    return names


def _bare(word: str) -> str:
    """Without case, accents or full stops, which people leave out."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.casefold())))
