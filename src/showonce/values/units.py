"""The units that one column may mix, each as a multiple of the smallest."""

from decimal import Decimal


def _family(sizes: dict[str, str | int]) -> dict[str, Decimal]:
    return {word: Decimal(size) for words, size in sizes.items() for word in words.split()}


SCALES = _family(
    {
        "k thousand tsd": 10**3,
        "lakh": 10**5,
        "m mm mn mil mio million": 10**6,
        "cr crore": 10**7,
        "b bn mrd billion": 10**9,
        "t tn trillion": 10**12,
    }
)
SECONDS = _family(
    {
        "ms millisecond": "0.001",
        "s sec second": 1,
        "m min minute": 60,
        "h hr hour std": 3600,
        "d day": 86_400,
        "w wk week": 604_800,
        "mo month": 2_629_800,
        "y yr year": 31_557_600,
    }
)
_LENGTHS = _family(
    {
        "mm": 1,
        "cm": 10,
        'in inch inche " ″': "25.4",
        "ft foot feet ' ′": "304.8",
        "yd yard": "914.4",
        "m metre meter": 1000,
        "km kilometre kilometer": 10**6,
        "mi mile": 1_609_344,
    }
)
_MASSES = _family(
    {
        "mg": "0.001",
        "g gram": 1,
        "oz ounce": "28.349523125",
        "lb pound": "453.59237",
        "kg kilo kilogram": 1000,
        "st stone": "6350.29318",
        "t tonne": 10**6,
    }
)
_VOLUMES = _family({"ml": 1, "cl": 10, "dl": 100, "l litre liter": 1000})
_BYTES = _family(
    {"b byte": 1}
    | {f"{letter}b": 1000**power for power, letter in enumerate("kmgtp", 1)}
    | {f"{letter}ib": 1024**power for power, letter in enumerate("kmgtp", 1)}
)
_WATTS = _family({"w": 1, "kw": 10**3, "mw": 10**6, "gw": 10**9})
_HERTZ = _family({"hz": 1, "khz": 10**3, "mhz": 10**6, "ghz": 10**9})

# "m" is minutes beside "h" and metres beside "km": the first family that holds all of a column's units wins.
FAMILIES = (SECONDS, _LENGTHS, _MASSES, _VOLUMES, _BYTES, _WATTS, _HERTZ)


def unit_of(text: str) -> str:
    """The spelling under which "Mins." and "min" are one unit."""
    words = text.casefold().replace(".", " ").replace(",", " ").replace(":", " ").split()
    return " ".join(word[:-1] if len(word) > 2 and word.endswith("s") else word for word in words)
