"""Writing a number as an Excel format code shows it. The tokens come from `format_codes`."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_DIGITS = ("0", "#", "?")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
# Excel rounds halves away from zero. The precision holds the largest float with all its decimals.
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)

Write = Callable[[float], str]


def general(value: float) -> str:
    """A number with no format: Excel's 15 digits, and never 1.23E+11, which would hide some of them."""
    if value.is_integer() and abs(value) <= 2**53:
        return str(int(value))
    text = f"{value:.15g}"
    return f"{Decimal(text):f}" if "e" in text else text


def number_format(sections: Sequence[Sequence[str]]) -> Write:
    """Sections are for positive, negative and zero values, unless they state conditions of their own."""
    sections = [section for section in sections[:3] if "@" not in section] or [["General"]]
    if [token.lower() for section in sections for token in section] == ["general"] and len(sections) == 1:
        return general
    conditions = [next(filter(None, map(_CONDITION.fullmatch, section)), None) for section in sections]
    is_conditional = any(conditions)
    writers = [_section([token for token in section if token[0] != "["]) for section in sections]

    def write(value: float) -> str:
        if 0 < value < math.inf and not is_conditional:
            return writers[0](value).strip()
        if not math.isfinite(value):
            return general(value)
        if is_conditional:
            fits = (not c or _COMPARISONS[c[1]](value, float(c[2])) for c in conditions)
            index = next((index for index, fit in enumerate(fits) if fit), 0)
        else:
            index = 1 if value < 0 else 2 if value == 0 else 0
            index = index if index < len(writers) else 0
        text = writers[index](abs(value)).strip()
        if value == 0 and "-" in text and "0" not in sections[index]:
            return writers[0](0.0).strip()  # Accounting formats show zero as a dash, which no form takes.
        if value >= 0:
            return text
        # A negative section can mark its values by colour alone, and text has no colour.
        unmarked = index == 0 or not re.search(r"[-−(]|[CD]R", text, re.IGNORECASE)
        return f"-{text}" if unmarked and re.search("[1-9]", text) else text

    return write


def _section(tokens: Sequence[str]) -> Write:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS or token.lower() == "general"]
    if not places:
        return lambda _: _literal(tokens)
    start, end = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    thousands = 0
    while end < len(tokens) and tokens[end] == ",":
        thousands, end = thousands + 1, end + 1
    body = tokens[start : end - thousands]
    if fraction := re.search(r"/([1-9]\d*|[?#0]+)", "".join(t if len(t) == 1 else " " for t in tokens)):
        return _fraction(fraction[1])
    if any(token.lower() in ("e+", "e-") for token in body):
        return general
    before, after = _literal(tokens[:start]), _literal(tokens[end:])
    is_general = any(token.lower() == "general" for token in body)
    write = general if is_general else _digits(body, shift=2 * tokens.count("%") - 3 * thousands)
    return (lambda value: before + write(value) + after) if before or after else write


def _digits(body: Sequence[str], *, shift: int) -> Write:
    point = body.index(".") if "." in body else len(body)
    whole_slots = [token for token in body[:point] if token != ","]
    fraction_slots = [token for token in body[point:] if token in _DIGITS]
    least_whole, least_decimals = whole_slots.count("0"), fraction_slots.count("0")
    step = Decimal(1).scaleb(-len(fraction_slots))
    is_mask = any(token not in _DIGITS for token in whole_slots)
    grouped = "," in body[:point]

    def write(value: float) -> str:
        exact = Decimal(general(value)).scaleb(shift, _ROUNDING)
        whole, _, fraction = f"{_ROUNDING.quantize(exact, step):f}".partition(".")
        fraction = fraction.rstrip("0").ljust(least_decimals, "0")
        whole = whole.lstrip("0").zfill(least_whole or not fraction)
        if is_mask:
            whole = _fill_mask(whole_slots, whole)
        elif grouped and len(whole) > 3:
            whole = f"{int(whole):,}"
        return f"{whole}.{fraction}" if fraction else whole

    if is_mask or least_decimals < len(fraction_slots) or not least_whole or (grouped and least_whole > 1):
        return write
    # Python's own formatting does the common codes several times faster.
    width = least_whole + (least_decimals and least_decimals + 1)
    spec = f"0{width}{',' if grouped else ''}.{least_decimals}f"
    factor, scale = 10.0**shift, 10.0 ** (shift + least_decimals)

    def write_quickly(value: float) -> str:
        # A float rounds as Excel does, unless it is huge or near a half.
        units = value * scale
        return format(value * factor, spec) if units < 1e12 and not 0.49 < units % 1 < 0.51 else write(value)

    return write_quickly


def _fill_mask(slots: Sequence[str], digits: str) -> str:
    """Fill a mask such as 000-00-0000 from the right. Its first place takes any digits left over."""
    parts = []
    for slot in reversed(slots):
        if slot in _DIGITS:
            parts.append(digits[-1:])
            digits = digits[:-1]
        else:
            parts.append(_literal([slot]))
    return digits + "".join(reversed(parts))


def _fraction(denominator: str) -> Write:
    fixed = int(denominator) if denominator[0] not in _DIGITS else None

    def write(value: float) -> str:
        under = fixed or Fraction(value).limit_denominator(10 ** len(denominator) - 1).denominator
        whole, over = divmod(round(Fraction(value) * under), under)
        return f"{whole or ''} {over}/{under}" if over else str(whole)

    return write


def _literal(tokens: Sequence[str]) -> str:
    return "".join(token.removeprefix('"') for token in tokens if token != ".")
