"""What a person would call a colour."""

import colorsys

from showonce.values.text import fold

Rgb = tuple[int, int, int]

# As CSS defines them. Pages that name a colour mostly paint it so.
_NAMED: dict[str, int] = {
    "black": 0x000000, "white": 0xFFFFFF, "grey": 0x808080, "gray": 0x808080, "silver": 0xC0C0C0,
    "red": 0xFF0000, "maroon": 0x800000, "crimson": 0xDC143C, "pink": 0xFFC0CB, "coral": 0xFF7F50,
    "orange": 0xFFA500, "brown": 0xA52A2A, "beige": 0xF5F5DC, "gold": 0xFFD700, "yellow": 0xFFFF00,
    "olive": 0x808000, "lime": 0x00FF00, "green": 0x008000, "teal": 0x008080, "turquoise": 0x40E0D0,
    "cyan": 0x00FFFF, "aqua": 0x00FFFF, "blue": 0x0000FF, "navy": 0x000080, "indigo": 0x4B0082,
    "purple": 0x800080, "violet": 0xEE82EE, "magenta": 0xFF00FF, "fuchsia": 0xFF00FF,
}  # fmt: skip
# The hue, in degrees, at which each family ends.
_FAMILIES = (
    (15, "red"), (42, "orange"), (68, "yellow"), (165, "green"), (195, "cyan"), (258, "blue"),
    (300, "purple"), (342, "pink"), (361, "red"),
)  # fmt: skip


def _rgb(number: int) -> Rgb:
    return number >> 16, number >> 8 & 255, number & 255


def is_colour(word: str) -> bool:
    return fold(word) in _NAMED


def _family(colour: Rgb) -> str:
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    if saturation < 0.12 or not 0.06 < lightness < 0.96:
        return "black" if lightness < 0.2 else "white" if lightness > 0.9 else "grey"
    family = next(name for end, name in _FAMILIES if hue * 360 < end)
    return "brown" if family == "orange" and lightness < 0.35 else family


def closeness(colour: Rgb, word: str) -> int | None:
    """0 if it is the very colour of that name, 1 if it is a shade of it, and None otherwise."""
    name = fold(word).replace("gray", "grey")
    if name not in _NAMED:
        return None

    def distance(number: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(colour, _rgb(number), strict=True))

    if distance(_NAMED[name]) == 0:
        return 0
    is_basic = any(name == family for _, family in _FAMILIES)
    nearest = not is_basic and distance(_NAMED[name]) == min(map(distance, _NAMED.values()))
    return 1 if nearest or _family(colour) == name else None
