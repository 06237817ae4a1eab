"""Reading a column of amounts with their signs, currencies, scales and units, and writing one like them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from showonce.errors import ShowonceError
from showonce.values.conventions import DecimalMark
from showonce.values.numbers import number_readings
from showonce.values.units import FAMILIES, SCALES, SECONDS, unit_of

Write = Callable[[Decimal], str]

_DIGITS = re.compile(
    r"((?:(?<![^\W\d])[.,])?[0-9]+(?:[.,'’][0-9]+| [0-9]{3}(?![0-9]))*(?:[eE][-+]?[0-9]{1,3}$)?)"
)
_CLOCK = re.compile(r"\d{1,6}(?::[0-5]\d){1,2}(?:\.\d+)?")
_SIGNS = str.maketrans("−–’′″", "--''\"")
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75"}
_FRACTION = re.compile(" ?([½¼¾])")
_SCALE = re.compile(r" ?([^\W\d]+)\.?(?![\w/])")
_CURRENCY = re.compile(r"[$€£¥₹₩₽]|\b(?:USD|EUR|GBP|CHF|JPY|INR|CAD|AUD)\b")
# These blur a value without changing what it counts.
_ROUGHLY = re.compile(
    r"^(?:[~≈]|(?:from|ab|about|approx\.?|ca?\.) ) ?|(?<=\w)\+$|(?<=\d)[.,]--?", re.IGNORECASE
)
_LONGEST_NUMBER = 28


class Incomparable(ShowonceError):
    """A column's cells are not values of one kind."""


@dataclass(frozen=True)
class Amounts:
    values: list[Decimal]
    write: Write
    is_duration: bool = False


class _Cell(NamedTuple):
    text: str
    sign: int
    before: str
    digits: list[str]
    after: list[str]
    """What follows each run of digits: "2h 22m" has two."""


def read_amounts(texts: list[str], mark: DecimalMark | None) -> Amounts:
    cells = list(map(_cut, texts))
    mark = _settle_mark(cells, mark)
    numbers = [[_readings(digits)[mark] for digits in cell.digits] for cell in cells]
    plain = _plain_writer(cells, numbers, mark)
    _same_in_all({unit_of(cell.before): cell.text for cell in cells if cell.before.strip()})
    before = next((cell.before for cell in cells if cell.before), "")
    units = {
        unit_of(after)
        for cell, parts in zip(cells, numbers, strict=True)
        if any(parts)
        for after in cell.after
    }
    if len(units) > 1 or any(len(cell.digits) > 1 for cell in cells) or units <= SECONDS.keys() - {"m"}:
        family = next((family for family in FAMILIES if units <= family.keys()), None)
        if units and family and not _CURRENCY.search(before):
            return _measured(cells, numbers, family, plain, before)
    return _scaled(cells, numbers, plain, before)


def _cut(text: str) -> _Cell:
    if text.isascii() and text.isdigit():
        return _Cell(text, 1, "", [text], [""])
    bare = _ROUGHLY.sub("", _FRACTION.sub(lambda part: _FRACTIONS[part[1]], text.translate(_SIGNS)))
    negative = bare.startswith("(") and bare.endswith(")")
    before, *rest = _DIGITS.split(bare[1:-1] if negative else bare)
    if not rest or re.search(r"[^\W\d]-$", before):
        raise Incomparable(f'"{text}" is no number or date.')
    negative |= "-" in before or "▼" in before
    return _Cell(text, -1 if negative else 1, re.sub("[-+±▲▼] ?", "", before), rest[::2], rest[1::2])


def _readings(digits: str) -> Mapping[DecimalMark, Decimal]:
    if len(digits) > _LONGEST_NUMBER:
        return {}
    if digits.isdigit():
        return dict.fromkeys(("point", "comma"), Decimal(digits))
    number, _, power = digits.lower().partition("e")
    return {mark: value.scaleb(int(power or 0)) for mark, value in number_readings(number).items()}


def _settle_mark(cells: list[_Cell], hint: DecimalMark | None) -> DecimalMark:
    proofs: dict[DecimalMark, str] = {}
    for cell in cells:
        for readings in map(_readings, cell.digits):
            if not readings:
                raise Incomparable(f'"{cell.text}" is no number or date.')
            if len(readings) == 1:
                proofs.setdefault(next(iter(readings)), cell.text)
    if len(proofs) > 1:
        raise Incomparable(
            f'"{proofs["point"]}" has a decimal point, but "{proofs["comma"]}" a decimal comma.'
        )
    if proofs or hint:
        return next(iter(proofs), hint or "point")
    # Beside 987, a "1.204" may well be over a thousand. A "1,204" nearly always is.
    pointed = next((cell for cell in cells if "." in cell.digits[0]), None)
    if pointed and any(
        c.digits[0].isdigit() and len(c.digits[0]) > 1 and c.after == pointed.after for c in cells
    ):
        raise Incomparable(
            f'"{pointed.text}" could have a decimal point or thousands, and no cell says which.'
        )
    return "point"


def _same_in_all(examples: Mapping[str, str]) -> None:
    if len(examples) > 1:
        one, other, *_ = examples.values()
        raise Incomparable(f'"{one}" and "{other}" are not in the same unit, so they cannot be compared.')


def _scaled(cells: list[_Cell], numbers: list[list[Decimal]], plain: Write, before: str) -> Amounts:
    """Cells of one unit, such as "$1.2B" and "$950M", or "1.2k views" and "87 views"."""
    if several := next((cell for cell in cells if len(cell.digits) > 1), None):
        raise Incomparable(f'"{several.text}" holds more than one number.')
    values, scales, rests, examples = [], {}, Counter[str](), {}
    for cell, (number,) in zip(cells, numbers, strict=True):
        rest, size = cell.after[0], Decimal(1)
        if (scale := _SCALE.match(rest)) and unit_of(scale[1]) in SCALES:
            size, rest = SCALES[unit_of(scale[1])], rest[scale.end() :]
        scales[size] = cell.after[0].removesuffix(rest)
        values.append(cell.sign * number * size)
        rests[rest] += 1
        if number:
            examples[unit_of(rest)] = cell.text
    if any(map(_CURRENCY.search, rests)):
        # Many tables name the currency in their first row alone.
        examples.pop("", None)
        if _CURRENCY.search(before):
            examples = {
                unit_of(cell.before + cell.after[0][-4:].strip("kKmMbB")): cell.text for cell in cells
            }
    _same_in_all(examples)
    ending = max(rests, key=lambda rest: (bool(rest), rests[rest]))

    def write(value: Decimal) -> str:
        size = max((size for size in scales if size <= abs(value)), default=min(scales))
        return f"{'-' * (value < 0)}{before}{plain(abs(value) / size)}{scales[size]}{ending}"

    return Amounts(values, write)


def _measured(
    cells: list[_Cell], numbers: list[list[Decimal]], family: Mapping[str, Decimal], plain: Write, before: str
) -> Amounts:
    """Cells in units that convert, such as "800 g" and "1.2 kg", or "2h 22m"."""
    values, spellings = [], dict[Decimal, str]()
    for cell, parts in zip(cells, numbers, strict=True):
        sizes = [family.get(unit_of(after), Decimal()) for after in cell.after]
        if sizes != sorted(set(sizes), reverse=True):
            raise Incomparable(f'"{cell.text}" holds more than one number.')
        values.append(
            cell.sign * sum((part * size for part, size in zip(parts, sizes, strict=True)), Decimal())
        )
        for size, after in zip(sizes, cell.after, strict=True):
            if size:
                spellings[size] = max(spellings.get(size, ""), after.rstrip(" ,"), key=len)
    in_parts = any(len(cell.digits) > 1 for cell in cells)

    def write(value: Decimal) -> str:
        rest, smallest, words = abs(value), min(spellings), []
        last = smallest if in_parts else max((size for size in spellings if size <= rest), default=smallest)
        for size in sorted(spellings, reverse=True)[:-1] if in_parts else ():
            whole, rest = divmod(rest, size)
            words += [f"{whole:f}{spellings[size]}"] * bool(whole)
        words += [plain(rest / last) + spellings[last]] * bool(rest or not words)
        return "-" * (value < 0) + before + " ".join(words)

    return Amounts(values, write, family is SECONDS)


def _rounded(value: Decimal, fewest: int, most: int) -> tuple[str, str]:
    whole, _, fraction = f"{value.scaleb(most).to_integral_value(ROUND_HALF_UP).scaleb(-most):,f}".partition(
        "."
    )
    return whole, fraction.rstrip("0").ljust(fewest, "0")


def _plain_writer(cells: list[_Cell], numbers: list[list[Decimal]], mark: DecimalMark) -> Write:
    def write(value: Decimal) -> str:
        point = "." if mark == "point" else ","
        written = [digits for cell in cells for digits in cell.digits if "e" not in digits.lower()]
        grouper = next((c for digits in written for c in digits if not c.isdigit() and c != point), "")
        places = [max(0, -int(number.as_tuple().exponent)) for parts in numbers for number in parts]
        # A column with fixed decimals, like prices and batting averages, keeps that many.
        fixed = min(places) == max(places) >= 2 and len({cell.after[0] for cell in cells}) == 1
        whole, fraction = _rounded(value, min(places), max(places) + (0 if fixed else 2))
        if whole == "0" and fraction and any(digits.startswith(point) for digits in written):
            whole = ""
        return whole.replace(",", grouper) + (point + fraction if fraction else "")

    return write


def read_clocks(cells: list[str]) -> tuple[list[Decimal], Write] | None:
    """Lengths of time like "1:02:03" and "58:10", counted in their last unit."""
    if not all(map(_CLOCK.fullmatch, cells)):
        return None
    parts = [list(map(Decimal, reversed(cell.split(":")))) for cell in cells]
    values = [sum((part * 60**power for power, part in enumerate(one)), Decimal()) for one in parts]
    places = max(len(cell.partition(".")[2]) for cell in cells)
    has_hours = any(len(one) == 3 for one in parts)

    def write(value: Decimal) -> str:
        whole, fraction = _rounded(value, places, places)
        minutes, seconds = divmod(int(whole.replace(",", "")), 60)
        start = f"{minutes // 60}:{minutes % 60:02}" if has_hours else str(minutes)
        return f"{start}:{seconds:02}" + (f".{fraction}" if fraction else "")

    return values, write
