"""Comparing text as a reader would."""

import re
import unicodedata

QUOTED = re.compile(r"""["“„]([^"“”]*)["”“]|«([^»]*)»|(?<!\w)['‘](\S.*?)['’](?!\w)""")
"""Text in quotes, which is the one group that matched. An apostrophe in a word opens and closes none."""
APART = r"(?:\s+|(?<!\w)(?<!\w[-./])|(?!\w|[-./]\w))"
"""The pattern for the space between a cell and a wildcard, so that "12 *" is not found in "123"."""


def squash(text: str) -> str:
    """Collapse white space, no-break spaces included, and compose accents."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(text: str) -> str:
    """The form in which two spellings that differ only in case or spacing are equal."""
    return squash(text).casefold()


def without_punctuation(text: str) -> str:
    """Letters and digits alone."""
    return "".join(filter(str.isalnum, text))


def split_camel_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
