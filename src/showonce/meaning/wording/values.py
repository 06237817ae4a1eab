"""Whether some words can be a parameter's value."""

import re
from typing import NamedTuple

from showonce.meaning.names import resolve
from showonce.meaning.wording.model import Parameter
from showonce.values.ordinals import parse_count

# A name that the page may have gained is tried after any reading with known names, and a new heading last.
_NEW_NAME, _NEW_HEADING = 2.0, 6.0
_TYPED, _LOOSE = 1.0, 0.02
_NUMBER = re.compile(r"[-−+]?[$€£¥]?\.?\d[\d.,:]*(?:st|nd|rd|th| ?%|[kKMB]| (?:thousand|million|billion))?")
_QUOTES = re.compile(r"""["“„«'‘](.+)["”“»'’]""", re.DOTALL)
# No page checks a value that is only typed, so these must not slip into one.
_CONDITION = re.compile(
    r"\b(?:(?:in|since|before|after|until|during) (?:\d{4}|january|february|march|april|may|june|july|august"
    r"|september|october|november|december)|(?:last|next|this) (?:week|month|year|season)|yesterday|tomorrow"
    r"|(?:under|over|below|above|than) \W?\d+|not|except|excluding|without|unless|but|if|per)\b",
    re.IGNORECASE,
)
# "Salt and pepper" is one thing to look up, but an instruction may go on after "and".
_JOINED = re.compile(r"\b(?:and|or|then)\b", re.IGNORECASE)


class Value(NamedTuple):
    text: str
    cost: float
    known: bool = True


def unquoted(words: str) -> str:
    quoted = _QUOTES.fullmatch(words)
    return quoted[1] if quoted else words


def value_of(
    words: str, parameter: Parameter, *, paraphrase: bool = False, joined: bool = False
) -> Value | None:
    bare = unquoted(words)
    if parameter.role == "number":
        if bare.isalpha() and (count := parse_count(bare)) is not None:
            return Value(str(count), 0)
        return Value(bare, 0) if _NUMBER.fullmatch(bare) else None
    if parameter.role == "text":
        signs = (_CONDITION,) if joined else (_CONDITION, _JOINED)
        added = any(sign.search(bare) and not sign.search(parameter.example) for sign in signs)
        return None if added and bare == words and bare not in parameter.values else Value(bare, _TYPED)
    for said in dict.fromkeys((words, bare)):
        found = parameter.names.find(said, paraphrase=paraphrase)
        by_sense = parameter.role == "option" and not any(map(str.isdigit, said))
        if by_sense and not (found.indices or found.ambiguous):
            found = resolve(said, parameter.values, headings=True, paraphrase=paraphrase)
        if parameter.role == "word" and found.looseness:
            return None
        if found.indices or found.ambiguous:
            # The page has the last word on a name: it may have gained a namesake.
            listed = found.indices and parameter.role != "name"
            return Value(
                parameter.names.shown(found.indices[0]) if listed else said, found.looseness * _LOOSE
            )
    if parameter.role == "word":
        return None
    return Value(bare, _NEW_HEADING if parameter.role == "heading" else _NEW_NAME, known=False)
