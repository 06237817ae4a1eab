"""Cells that say yes or no."""

from showonce.values.text import fold

_YES = {
    *("yes", "y", "true", "t", "1", "x", "on", "checked", "ticked"),
    *("ja", "j", "wahr", "waar", "oui", "vrai", "si", "sí", "sì", "verdadero", "vero", "sim", "verdadeiro"),
    *("tak", "kyllä", "✓", "✔", "☑", "☒", "✅"),
}
# A drawn cross (✗) is in neither set: it marks a choice in some sheets and refuses one in others.
_NO = {
    *("no", "n", "false", "f", "0", "off", "unchecked", "unticked"),
    *(
        "nein",
        "falsch",
        "nee",
        "onwaar",
        "nej",
        "nei",
        "non",
        "faux",
        "falso",
        "não",
        "nao",
        "nie",
        "ei",
        "☐",
    ),
}
_EMOJI_STYLE = "\ufe0f"


def as_yes_no(text: str) -> bool | None:
    """True for "yes", "x" or a tick, False for "no" or "0", None for an empty cell or any other text."""
    word = fold(text).removesuffix(_EMOJI_STYLE)
    if word in _YES:
        return True
    return False if word in _NO else None


def contradicts(cell: str, shown: str) -> bool:
    """Whether a cell asks for something else than the shown one. For a box, an empty one asks for nothing."""
    return as_yes_no(cell) is (shown == "no") if shown in ("yes", "no") else fold(cell) != fold(shown)
