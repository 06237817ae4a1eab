"""Reading numbers as people write them, and writing them after a sample such as "1,234.50"."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from showonce.values.conventions import DecimalMark, choose, settle
from showonce.values.text import squash

_AMOUNT = re.compile(r"(?P<before>[^0-9]*?)(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?)(?P<after>[^0-9]*)")
_SCIENTIFIC = re.compile(r"(?P<digits>[-+]?[0-9](?:[.,][0-9]+)?)[eE](?P<power>[-+][0-9]{1,2})")
_TO_ASCII = str.maketrans("−–－０１２３４５６７８９．，", "---0123456789.,")
_ONES = bytes.maketrans(b"23456789", b"11111111")
_OTHER_MARK: dict[DecimalMark, str] = {"point": ",", "comma": "."}
_CURRENCY_WORDS = {"kr", "kr.", "zł", "Kč", "Fr.", "Ft", "lei", "Rs", "Rs."}


def _grammar(mark: str, groupers: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?P<grouper>[{groupers}])\d{{3}}(?:(?P=grouper)\d{{3}})*"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if mark == "." else ""
    return re.compile(rf"(?P<whole>\d*|{thousands}{lakhs})(?:[{mark}](?P<fraction>\d+))?")


_GRAMMARS: dict[DecimalMark, re.Pattern[str]] = {
    "point": _grammar(".", ",'’ "),
    "comma": _grammar(",", ".'’ "),
}
_SAMPLE = re.compile(
    r"(?:(?P<padded>0\d+)|1(?P<grouper>[.,'’ \u00a0\u202f]?)234)"
    r"(?:(?P<mark>[.,])(?P<decimals>50*|0)|\((?P<optional_mark>[.,])5\))?"
)


def parse_number(text: str, mark: DecimalMark | None) -> Decimal | None:
    """The number in a cell; None if it is no number with that mark, or needs a mark and has none.

    Currencies and "%" are dropped, and trailing zeros kept. "1.25E+2" is read but "1.2E+11" is not,
    because that is how a spreadsheet saves a long number whose last digits it has lost.

    >>> parse_number("(1.234,50 €)", None)
    Decimal('-1234.50')
    """
    return choose(number_readings(text), mark)


def number_readings(text: str) -> dict[DecimalMark, Decimal]:
    text = squash(text).translate(_TO_ASCII)
    if scientific := _SCIENTIFIC.fullmatch(text):
        value = Decimal(text.replace(",", "."))
        if int(scientific["power"]) > len(re.split("[.,]", scientific["digits"] + ".")[1]):
            return {}
        return {mark: value for mark, other in _OTHER_MARK.items() if other not in text}
    amount = _AMOUNT.fullmatch(text)
    sign = _sign(amount["before"], amount["after"]) if amount else None
    if not amount or sign is None:
        return {}
    readings = {}
    for mark, grammar in _GRAMMARS.items():
        if match := grammar.fullmatch(amount["digits"]):
            whole = "".join(filter(str.isdigit, match["whole"]))
            readings[mark] = Decimal(f"{sign}{whole}.{match['fraction'] or ''}")
    return readings


def _sign(before: str, after: str) -> str | None:
    """The sign that the text around the digits gives; None if it is more than a sign and a unit."""
    around = f"{before}0{after}"
    signs = re.sub(r"[^-+()0]", "", around)
    units = re.sub(r"[-+()0]", " ", around).split()
    if signs not in ("0", "+0", "-0", "0-", "(0)") or len(units) > 1 or not all(map(_is_unit, units)):
        return None
    if before.endswith("-") and before[:-1].isalpha():
        return None  # "PEN-100" is a product code, though PEN is a currency.
    return "" if signs in ("0", "+0") else "-"


def _is_unit(word: str) -> bool:
    if word == "%" or word in _CURRENCY_WORDS:
        return True
    if unicodedata.category(word[-1]) == "Sc":
        return re.fullmatch(r"[A-Z]{0,3}", word[:-1]) is not None
    if not re.fullmatch(r"[A-Z]{3}", word):
        return False
    from babel.numbers import is_currency

    return is_currency(word)


def format_number(value: Decimal, pattern: str) -> str:
    """Write a number like a sample. Nothing is rounded: decimals beyond the sample's are kept.

    | Sample | Meaning |
    |---|---|
    | 1234.5 or 1234,5 | as many decimals as the value has |
    | 1234.0, 1234.50, 1234.500 | at least one, two, three decimals |
    | 1234 or 1234(,5) | no zeros at the end of the decimals |
    | 1,234.50 or 1.234,50 or 1 234,50 | with thousands grouped |
    | 01234 or 012 | padded with zeros to that width |

    Raises ValueError for any other pattern.
    """
    sample = _SAMPLE.fullmatch(pattern)
    if not sample:
        raise ValueError(f'"{pattern}" is not a number format. Write one like 1234.5, 1,234.50 or 01234.')
    grouper = sample["grouper"] or ""
    mark = sample["mark"] or sample["optional_mark"] or ("," if grouper == "." else ".")
    whole, _, fraction = f"{value.copy_abs():,f}".partition(".")
    whole = whole.replace(",", grouper).zfill(len(sample["padded"] or ""))
    if sample["decimals"] != "5":
        fraction = fraction.rstrip("0").ljust(len(sample["decimals"] or ""), "0")
    return ("-" if value < 0 else "") + whole + (mark + fraction if fraction else "")


def number_patterns(value: Decimal, text: str) -> list[str]:
    """The samples that write the value as exactly this text, best first.

    Grouping and padding that the text does not show are left out, since they change no number's meaning.
    The decimal mark does, so a text without one gives a sample for each. To fit several examples, try the
    samples of each on all of them.

    >>> number_patterns(Decimal("1234.5"), "1.234,50")
    ['1.234,50']
    """
    patterns = []
    for mark in ".,":
        whole, _, fraction = text.removeprefix("-").partition(mark)
        if re.fullmatch(r"0\d+", whole):
            start = ("0123456789" * len(whole))[: len(whole)]
        else:
            start = "1" + re.sub(r"\d", "", whole)[:1] + "234"
        fixed = mark + ("5".ljust(len(fraction), "0") if len(fraction) > 1 else "0")
        trimmed = "" if mark == ("," if "." in start else ".") else f"({mark}5)"
        # Two decimals are mostly money, where every amount has two.
        endings = [fixed] if len(fraction) == 2 else [mark + "5", trimmed, fixed]
        if start.startswith("0") and not fraction:
            endings = [""] if mark == "." else []
        samples = (start + ending for ending in endings if _SAMPLE.fullmatch(start + ending))
        patterns += [sample for sample in samples if format_number(value, sample) == text][:1]
    return patterns


def settle_decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that a column proves, as 12,5 does; None when no cell depends on the mark.

    Cells that are no numbers are ignored. Raises `Ambiguous` when the cells prove neither mark, or both.
    """
    wording: dict[DecimalMark, str] = {"point": "a decimal point", "comma": "a decimal comma"}
    return settle(_one_of_each_shape(cells), number_readings, wording)


def _one_of_each_shape(cells: Iterable[str]) -> Iterable[str]:
    """Which of 1 to 9 a digit is says nothing about the mark, except in an exponent."""
    first: dict[bytes, str] = {}
    for cell in cells:
        shape = cell.encode(errors="surrogatepass")
        first.setdefault(shape if "e" in cell or "E" in cell else shape.translate(_ONES), cell)
    return first.values()
