"""Comparing text as a reader would."""

import unicodedata


def squash(text: str) -> str:
    """Collapse white space, no-break spaces included, and compose accents."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(text: str) -> str:
    """The form in which two spellings that differ only in case or spacing are equal."""
    return squash(text).casefold()


def without_punctuation(text: str) -> str:
    """Letters and digits alone."""
    return "".join(filter(str.isalnum, text))
