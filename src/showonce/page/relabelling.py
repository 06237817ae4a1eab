"""Whether a new label says what an old one said.

The word lists are English. In other languages fewer rewordings are recognised, so more are refused.
"""

from __future__ import annotations

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz import fuzz

from showonce.values.text import fold

# The wordings of one line ask for the same action; those of different lines never do.
_ACTIONS = (
    "save submit ok confirm apply update done finish",
    "add create new",
    "edit change modify",
    "delete remove erase",
    "cancel close dismiss discard",
    "reset clear",
    "next continue proceed",
    "back previous prev",
    "search find go",
    "login signin logon signon",
    "logout signout logoff",
    "signup register",
    "approve accept agree",
    "reject decline deny",
    *("send", "publish", "pay", "archive", "preview", "print", "import", "export", "upload", "download"),
)
_ACTION_OF = {word: line.split()[0] for line in _ACTIONS for word in line.split()}
# Words that can come or go without changing what is meant.
_FILLER = re.compile(r"a|an|the|my|your|our|this|please|now|here|enter|select|choose|required|optional")
# These can come or go too, but not replace each other: "Billing address" is not "Billing number".
_VAGUE_NOUNS = frozenset({"changes", "form", "details", "record", "entry", "number", "address"})
_NEGATIONS = frozenset({"not", "dont", "never", "without"})
_UNDOING = frozenset({"undo", "cancel", "delete", "remove"})
# Words that turn an action into a different one: "Save draft", "Delete all".
_QUALIFIER = re.compile(r"draft|all|as|copy|another|and|then|no|later|template|permanently|only")
# "Order" and "orders" score 91, "colour" and "color" 91; "min" and "max" score 33.
_SAME_WORD = 88


class Change(IntEnum):
    """How far a label has moved from the old one, nearest first."""

    NONE = 0
    REWORDED = 1
    """It differs in spelling, filler or a synonym of its verb: "Save changes", "Submit"."""
    EXTENDED = 2
    """One label holds all the words of the other: "Pricing", "Plans and pricing"."""
    REPLACED = 3
    CONTRADICTED = 4
    """It names another action: "Delete", "Save draft"."""


@lru_cache(maxsize=4096)
def terms(label: str) -> tuple[str, ...]:
    """The words of a label without case or punctuation. A label such as "+" is its own word."""
    text = re.sub(r"\b(log|sign)[ -](in|on|out|off|up)\b", r"\1\2", fold(label))
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['’]|(?<=\b[a-z])-", "", text)) or text.split())


def spelling(label: str) -> str:
    """The form in which "E-mail:" equals "email", but "1.5" does not equal "15"."""
    return "".join(f"{term}." if term[-1].isdigit() else term for term in terms(label))


def numbers(label: str) -> list[str]:
    return re.findall(r"\d+", label)


def action(label: str) -> str:
    """The action that a label begins with, under one name for all its synonyms. Empty if unknown."""
    return next((_ACTION_OF.get(term, "") for term in terms(label) if not _FILLER.fullmatch(term)), "")


def similarity(old: str, new: str) -> float:
    """From 0 to 1. Labels that share only stray letters score 0."""
    if spelling(old) == spelling(new):
        return 1.0
    first, second = " ".join(terms(old)), " ".join(terms(new))
    ratio = (fuzz.token_set_ratio(first, second) + fuzz.token_sort_ratio(first, second)) / 200
    return max(0.0, 1.5 * ratio - 0.6)


def _same_word(first: str, second: str) -> bool:
    # A prefix or a digit makes another word, however alike: "unsubscribe", "address2".
    return first == second or (
        first[0] == second[0] and (first + second).isalpha() and fuzz.ratio(first, second) >= _SAME_WORD
    )


def _missing(these: list[str], those: list[str]) -> list[str]:
    return [term for term in these if not any(_same_word(term, other) for other in those)]


def _gist(label: str, *, acts: bool) -> list[str]:
    kept = [term for term in terms(label) if not _FILLER.fullmatch(term)] or list(terms(label))
    return [_ACTION_OF.get(kept[0], kept[0]), *kept[1:]] if acts and kept else kept


def change(old: str, new: str, *, acts: bool) -> Change:
    """Compare two labels. `acts` says that they name what a click does, rather than a field or a fact."""
    if spelling(old) == spelling(new):
        return Change.NONE
    before, after = _gist(old, acts=acts), _gist(new, acts=acts)
    if not before or not after:
        return Change.REPLACED
    lost, gained = _missing(before, after), _missing(after, before)
    if not lost and not gained:
        # "Pounds to euros" is not "Euros to pounds".
        in_order = len(before) == len(after) and all(map(_same_word, before, after))
        return Change.REWORDED if in_order else Change.REPLACED
    if not (lost and gained) and _VAGUE_NOUNS.issuperset(lost + gained):
        return Change.REWORDED
    if acts and action(old) and action(new):
        qualified = any(_QUALIFIER.fullmatch(term) or term in _ACTION_OF for term in lost + gained)
        if action(old) != action(new) or qualified:
            return Change.CONTRADICTED
    if (_NEGATIONS | _UNDOING if acts else _NEGATIONS) & {*lost, *gained}:
        return Change.CONTRADICTED
    return Change.REPLACED if lost and gained else Change.EXTENDED
