"""Lists as a sentence writes them."""

import re
from collections.abc import Collection

from showonce.values.lists import split_list
from showonce.values.text import fold

_NOTHING = re.compile(r"nothing|none(?: of \w+(?: \w+)?)?|no (?:\w+ )?(?:items?|options?|ones?|boxes)")
_AND = re.compile(r"(?:^|\s+)(?:and|&)\s+", re.IGNORECASE)


def split_spoken(text: str, known: Collection[str] = ()) -> list[str]:
    """The values in `red, "green" and blue`, and none in `nothing`. A `known` label is never cut."""
    labels = set(map(fold, known))
    if fold(text) not in labels and _NOTHING.fullmatch(fold(text)):
        return []
    values: list[str] = []
    for part in split_list(text, known):
        pieces = [piece.strip("\"'“”‘’") for piece in _AND.split(part) if piece]
        while pieces:
            joined = (" and ".join(pieces[:end]) for end in range(len(pieces), 0, -1))
            value = (
                part
                if fold(part) in labels
                else next((one for one in joined if fold(one) in labels), pieces[0])
            )
            values.append(value)
            pieces = [] if value == part else pieces[value.count(" and ") + 1 :]
    return list(dict.fromkeys(values))
