"""Keeping text such as =1+1 from running as a formula when a CSV file is opened, and undoing that."""

import re

# https://owasp.org/www-community/attacks/CSV_Injection. Apostrophes that are already there get
# one more, so that taking one off always restores the cell.
_NEEDS_GUARD = re.compile(r"'*\s*[-=+@]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9.,]*[0-9](?:[eE][-+]?[0-9]+|%)?")
# Exporters write ="00700" to make Excel keep the zeros. The user sees 00700.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    if text.startswith("'") and _NEEDS_GUARD.match(text):
        return text[1:]
    formula = _TEXT_FORMULA.fullmatch(text)
    return formula[1] if formula else text
