"""The stretches of a sentence that could be a parameter's value."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from showonce.meaning.names.spellings import tokens
from showonce.meaning.names.terms import Term
from showonce.meaning.wording.asking import AUXILIARIES
from showonce.meaning.wording.model import Parameter
from showonce.meaning.wording.values import Value, value_of

_QUOTED = re.compile(r"""“[^”]+”|"[^"]+"|«[^»]+»|(?<!\w)['‘][^'’]+['’](?!\w)""")
_LONGEST_NAME = 30  # words
_MOST_SPANS = 12
# "V Guerrero" may be said with two words that the page does not have.
_MOST_FOREIGN = 2


class Span(NamedTuple):
    first: int
    stop: int
    value: Value


def spans_of(
    sentence: str, terms: Sequence[Term], parameter: Parameter, is_strange: Callable[[Term], bool]
) -> list[Span]:
    """`is_strange` says which words cannot be anything but a value."""
    found: dict[tuple[int, int], Span] = {}
    quoted = {
        (inside[0], inside[-1] + 1): match[0]
        for match in _QUOTED.finditer(sentence)
        if (inside := [at for at, term in enumerate(terms) if match.start() <= term.start < match.end()])
    }
    guessed = set(_runs(terms, is_strange))
    if parameter.role in ("name", "option"):
        guessed |= set(_runs(terms, lambda term: is_strange(term) or _is_proper(term)))
        places = {*quoted, *guessed, *_held(terms, parameter)}
    else:
        places = (
            {*quoted, *guessed} if parameter.role == "text" else {(at, at + 1) for at in range(len(terms))}
        )
    for first, stop in sorted(places):
        if any(a < first < b or a < stop < b for a, b in quoted):
            continue
        words = quoted.get((first, stop)) or _words(sentence, terms, first, stop, parameter)
        value = value_of(words, parameter) if words else None
        is_guess = (first, stop) in guessed and (
            parameter.role == "text" or not _has_a_verb(terms[first:stop])
        )
        if value and (value.known or is_guess or (first, stop) in quoted):
            if not (value.cost and parameter.role == "name" and _follows_a_name(terms, first)):
                found[first, stop] = Span(first, stop, value)
    return sorted(found.values(), key=lambda span: (span.value.cost, span.first - span.stop))[:_MOST_SPANS]


def _words(sentence: str, terms: Sequence[Term], first: int, stop: int, parameter: Parameter) -> str:
    """The words with the marks that cling to them, as in "-5", "(CHN)" and "/tmp/". None of half a word."""
    start, end = terms[first].start, terms[stop - 1].end
    head = re.search(r"\S*$", sentence[:start])
    tail = re.match(r"\S*", sentence[end:])
    assert head and tail
    if parameter.role == "number":
        return f"{head[0]}{sentence[start:end]}{tail[0]}".strip("(),;:?!").rstrip(".")
    if re.search(r"\w", head[0]) or re.match(r"(?!['’]s\b)\W?\w", tail[0]):
        return ""
    words = head[0].lstrip("(") + sentence[start:end]
    return words + ")" * (words.count("(") > words.count(")") and tail[0].startswith(")"))


def _has_a_verb(terms: Sequence[Term]) -> bool:
    return any(term.written in AUXILIARIES for term in terms)


def _is_proper(term: Term) -> bool:
    return term.written[0].isupper() and term.start > 0 and term.word != "i"


def _follows_a_name(terms: Sequence[Term], first: int) -> bool:
    """ "Drew Guerrero" is not V Guerrero, who drew something."""
    before = terms[first - 1]
    return first > 0 and before.end + 1 == terms[first].start and _is_proper(before) and before.word != "the"


def _runs(terms: Sequence[Term], belongs: Callable[[Term], bool]) -> Iterator[tuple[int, int]]:
    """Stretches from one such word to another, which begin and end where such words do."""
    marks = list(map(belongs, terms))
    starts = [
        at for at, mark in enumerate(marks) if mark and not (at and marks[at - 1] and _joined(terms, at))
    ]
    stops = [
        at + 1
        for at, mark in enumerate(marks)
        if mark and not (any(marks[at + 1 : at + 2]) and _joined(terms, at + 1))
    ]
    for first in starts:
        for stop in stops:
            if 0 < stop - first <= _LONGEST_NAME:
                yield first, stop


def _joined(terms: Sequence[Term], at: int) -> bool:
    return terms[at].start - terms[at - 1].end <= 1


def _held(terms: Sequence[Term], parameter: Parameter) -> Iterator[tuple[int, int]]:
    """Stretches that have words of the known names."""
    held = [any(map(parameter.names.holding, (term.word, *tokens(term.written)))) for term in terms]
    for first in range(len(terms)):
        for stop in range(first + 1, min(len(terms), first + _LONGEST_NAME) + 1):
            if held[first:stop].count(False) > _MOST_FOREIGN:
                break
            inside = terms[first:stop]
            if (any(held[first:stop]) or parameter.role == "option") and not all(t.is_filler for t in inside):
                yield first, stop
