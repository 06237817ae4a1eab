"""Taking secrets out of text, however a page or an address spells them."""

import html
import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

HIDDEN = "•••"
# A secret shorter than this is also a part of ordinary words, so it counts only where it stands alone.
_SHORTEST_ANYWHERE = 6
_SECRET_HEADER = re.compile(r"pass(word|code|phrase)|secret(?!ar)|\bpin\b", re.IGNORECASE)


def may_be_secret(column: str) -> bool:
    """Until a cell is typed into a password field, only its header can tell."""
    return _SECRET_HEADER.search(column) is not None


def _any_spelling(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    # An address inside an address is escaped twice.
    escaped = "".join(f"%(?:25)*{byte:02x}" for byte in character.encode(errors="replace"))
    if character.isspace():
        return rf"(?:\s|\+|%2[bB]|(?i:{escaped}))"
    written = {character, html.escape(character), f"&#{ord(character)};", json.dumps(character)[1:-1]}
    return f"(?:(?i:{escaped})|{'|'.join(map(re.escape, sorted(written, key=len, reverse=True)))})"


def _pattern(secret: str) -> str:
    # Pages trim and collapse white space.
    words = ("".join(map(_any_spelling, word)) for word in secret.split())
    spelled = f"{_any_spelling(' ')}+".join(words)
    if len(secret) >= _SHORTEST_ANYWHERE:
        return spelled
    return rf"(?:(?<!\w)|(?<=%3[dD])){spelled}(?!\w)"


@lru_cache(maxsize=16)
def _finder(secrets: frozenset[str]) -> re.Pattern[str] | None:
    telling = sorted(filter(str.strip, secrets), key=len, reverse=True)
    return re.compile("|".join(map(_pattern, telling))) if telling else None


def redact(text: str, secrets: Iterable[str]) -> str:
    finder = _finder(frozenset(secrets))
    return finder.sub(HIDDEN, text) if finder else text


def scrubbed(value: Any, secrets: Iterable[str]) -> Any:
    """A copy of plain data, with every text in it redacted apart from the keys."""
    finder = _finder(frozenset(secrets))

    def copy(part: Any) -> Any:
        if isinstance(part, str):
            return finder.sub(HIDDEN, part) if finder and part else part
        if isinstance(part, dict):
            return {key: copy(inner) for key, inner in part.items()}
        return list(map(copy, part)) if isinstance(part, list | tuple) else part

    return copy(value)
