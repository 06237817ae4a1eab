"""The numbers in a phrase, with their units: "half a dozen", "600mg", "a week", "7.30 pm"."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_PLACES = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
_PAIRS = {"pair": 2, "couple": 2, "both": 2}
_FOLDS = {
    "single": 1,
    "double": 2,
    "triple": 3,
    "treble": 3,
    "quadruple": 4,
    "quad": 4,
    "once": 1,
    "twice": 2,
}
NUMBER_WORD = f"(?:{'|'.join([*_VALUES, *_SCALES])}|half)"

# Each unit's spellings, its dimension and its size. Only exact conversions are here, and a month of 30 days.
_UNIT_TABLE = """
    mcg ug µg μg microgram = mass 1; mg milligram milligramme = mass 1000; g gr gram gramme = mass 1000000;
    kg kilo kilogram = mass 1000000000; oz ounce = ounces 1; lb = ounces 16; iu = iu 1;
    ml millilitre milliliter = volume 1; cl = volume 10; l ltr litre liter = volume 1000; pint = pints 1;
    mm millimetre millimeter = length 1; cm centimetre centimeter = length 10; m metre meter = length 1000;
    km kilometre kilometer = length 1000000; inch inches = inches 1; ft foot feet = inches 12; mile = miles 1;
    kb = kb 1; mb meg megabyte = mb 1; gb gig gigabyte = gb 1; tb terabyte = tb 1; mbps = mbps 1;
    sec = time 1; min minute = time 60; h hr hour = time 3600; day = time 86400; wk week = time 604800;
    fortnight = time 1209600; mo month = time 2592000; yr year = time 31104000; night = nights 1;
    % percent = percent 1; ° degree = degrees 1; °c celsius = celsius 1; °f fahrenheit = fahrenheit 1;
    $ usd dollar buck = money$ 1; € eur euro = money€ 1; £ gbp quid = money£ 1; pound = pounds 1;
    am = am 1; pm = pm 1; w watt = watts 1; v volt = volts 1"""
_UNITS = {
    name + plural: (meaning.split()[0], int(meaning.split()[1]))
    for names, meaning in (entry.split("=") for entry in _UNIT_TABLE.split(";"))
    for name in names.split()
    for plural in ("", "s")
    if not plural or len(name) > 1
}
_LOOSE = [{"degrees", "celsius"}, {"degrees", "fahrenheit"}, {"pounds", "money£"}]
_WEEK = 604800

Form = Literal["plain", "times", "ordinal", "fold", "pair", "one", "named"]


@dataclass(frozen=True)
class Amount:
    """A number. Its form is `times` in "x2", `ordinal` in "2nd", `fold` in "double", `named` in "I wear a 9",
    and `one` in "red one", which may be no number at all."""

    value: Fraction
    unit: str = ""
    form: Form = "plain"
    before: str = ""
    """The stem of the word just before it, which it may be the number of: "row 3"."""
    after: str = ""
    refused: bool = False

    @property
    def dimension(self) -> str:
        return _UNITS[self.unit][0] if self.unit else ""

    @property
    def is_money(self) -> bool:
        return self.dimension.startswith("money")

    @property
    def keys(self) -> tuple[object, ...]:
        """Equal amounts have one of these in common."""
        return self.value, "time" if self.dimension == "nights" else self.dimension or self.value

    def equals(self, other: "Amount") -> bool:
        """Whether both say the same. A number without a unit equals that number of any unit."""
        if not self.unit or not other.unit or {self.dimension, other.dimension} in _LOOSE:
            return self.value == other.value
        sizes = {one.dimension: one.value * _UNITS[one.unit][1] for one in (self, other)}
        if set(sizes) == {"time", "nights"}:  # a week is 7 nights, but 3 days may be 2
            return (
                _WEEK in (_UNITS[self.unit][1], _UNITS[other.unit][1])
                and sizes["time"] * 7 == sizes["nights"] * _WEEK
            )
        return len(sizes) == 1 and self.value * _UNITS[self.unit][1] == sizes[self.dimension]


def is_unit(word: str) -> bool:
    return word in _UNITS


def with_plain_numbers(text: str) -> str:
    """Lower-case text in which each number is one decimal, followed by its unit if it has one."""
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(?<=\d),(?=\d{1,2}(?!\d))", ".", text)
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    text = re.sub(r"(?<![\d/.])(?:(\d{1,3}) )?([13])[/⁄]([248])(?![\d/])", _fraction, text)
    text = re.sub(r"(?<=\d)(?: o'clock)? in the (?:(morning)|afternoon|evening)", _half_of_day, text)
    text = re.sub(r"(?<![\d.])(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b\.?|\b(\d{1,2}):(\d\d)\b", _clock, text)
    text = re.sub(r"\b(?:noon|midday)\b", "12 pm", text)
    text = re.sub(r"([$€£]) ?(\d+(?:\.\d+)?)", r"\2 \1", text)
    text = re.sub(r"(?<=\d) ?(?:°|degrees? ?)([cf])\b", r" °\1", text)
    return re.sub(r"(?<=\d)(?:\"|”|′′|''|in\b)", " inch ", text)


def _fraction(found: re.Match[str]) -> str:
    return f"{int(found[1] or 0) + int(found[2]) / int(found[3]):g}"


def _half_of_day(found: re.Match[str]) -> str:
    return " am" if found[1] else " pm"


def _clock(found: re.Match[str]) -> str:
    """A time as "7.30 pm", so that "at 7" equals "19:00". "7:30" leaves the half of the day open."""
    hour, minute = int(found[1] or found[4]), found[2] or found[5] or "00"
    half = f"{found[3]}m" if found[3] else "pm" if hour >= 12 else "am" if found[4][0] == "0" else ""
    return f" {hour % 12 or 12}.{minute} {half} "


def read_amount(words: list[str], at: int) -> tuple[Amount, int] | None:
    """The amount that starts at this word, and the place after it."""

    def word(place: int) -> str:
        return words[place] if 0 <= place < len(words) else ""

    form: Form = "plain"
    if word(at) in ("x", "qty") and word(at + 1)[:1].isdigit():
        form, at = "times", at + 1
    if word(at) in _FOLDS:
        return Amount(Fraction(_FOLDS[word(at)]), form="fold"), at + 1
    if word(at) in _PLACES:
        return Amount(Fraction(_PLACES[word(at)]), form="ordinal"), at + 1
    value, end = _number([*words[at : at + 12], "", "", ""])
    if value is None:
        return None
    end += at
    form = "pair" if word(at) == "pair" else form
    if word(end) in ("st", "nd", "rd", "th"):
        return Amount(value, form="ordinal"), end + 1
    if word(end) in _PLACES and value >= 20 and value % 10 == 0:
        return Amount(value + _PLACES[word(end)], form="ordinal"), end + 1
    if word(end) == "of" and word(end + 1) in ("them", "those", "these") and value < 100:
        return Amount(value, form="times"), end + 2
    if word(end) == "x" and not word(end + 1)[:1].isdigit():
        return Amount(value, form="times"), end + 1
    if word(end) in _UNITS:
        half = words[end + 1 : end + 4] == ["and", "a", "half"]
        return Amount(value + Fraction(half, 2), word(end)), end + (4 if half else 1)
    return Amount(value, form=form), end


def _number(words: list[str]) -> tuple[Fraction | None, int]:
    first, second = words[:2]
    if first in _PAIRS:
        return Fraction(_PAIRS[first]), 1 + (second == "of")
    if first in ("a", "an") and len(second) > 2 and second in _UNITS:
        return Fraction(1), 1
    value, total, at = None, Fraction(0), 0
    if re.fullmatch(r"[0-9]{1,30}(?:\.[0-9]{1,30})?", first):
        value, at = Fraction(first), 1
    elif first == "half":
        value, at = Fraction(1, 2), 1 + (second in ("a", "an"))
    spelt = value is None
    while word := words[at]:
        if word in _SCALES:
            value = (Fraction(1) if value is None else value) * _SCALES[word]
            if word == "thousand":
                total, value = total + value, Fraction(0)
        elif spelt and word in _VALUES and _continues(value, _VALUES[word]):
            value = (value or Fraction(0)) + _VALUES[word]
        elif value is not None and words[at : at + 3] == ["and", "a", "half"]:
            return total + value + Fraction(1, 2), at + 3
        elif not (
            word == "and" and at and words[at - 1] in ("hundred", "thousand") and words[at + 1] in _VALUES
        ):
            break
        at += 1
    return (None if value is None else total + value), at


def _continues(value: Fraction | None, following: int) -> bool:
    """Whether "twenty" goes on in "one". "Two" does not go on in "ten"."""
    return value is None or value % 100 == 0 or (value % 100 >= 20 and value % 10 == 0 and following < 10)


def is_only_amount(text: str) -> bool:
    """Whether a phrase such as "600 mg" or "two of them" says how much, but not of what."""
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d]+", re.sub(r" of (?:them|those|these)$", "", text))
    found = read_amount(words, 0)
    return found is not None and found[1] == len(words) and found[0].form != "fold"
