"""The stretches of a sentence that could be a parameter's value."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple

from showonce.meaning.names.idle import may_be_idle
from showonce.meaning.names.spellings import keys_of, value_in
from showonce.meaning.names.terms import Term
from showonce.meaning.wording.asking import AUXILIARIES
from showonce.meaning.wording.model import Parameter
from showonce.meaning.wording.values import Value, value_of
from showonce.values.text import QUOTED

_CLOSING = re.compile(r"""[®™]?[)'’"”](?!\w)""")
_LONGEST_NAME = 30  # words
_MOST_SPANS = 12
# "V Guerrero" may be said with two words that the page does not have.
_MOST_FOREIGN = 2


class Span(NamedTuple):
    first: int
    stop: int
    value: Value


def spans_of(sentence: str, terms: Sequence[Term], parameter: Parameter, strange: Set[int]) -> list[Span]:
    """The likeliest first. `strange` holds the starts of the words that cannot be anything but a value."""
    quoted = {
        (inside[0], inside[-1] + 1): match[0]
        for match in QUOTED.finditer(sentence)
        if (inside := [at for at, term in enumerate(terms) if match.start() <= term.start < match.end()])
    }
    guessed = set(_guesses(terms, parameter, strange))
    held = _held(terms, parameter) if parameter.role in ("name", "option") else ()
    found: dict[tuple[int, int], Span] = {}
    for first, stop in sorted({*quoted, *guessed, *held}, reverse=True):
        if any(a < first < b or a < stop < b for a, b in quoted):
            continue
        words = quoted.get((first, stop)) or _words(sentence, terms, first, stop, parameter)
        value = value_of(words, parameter) if words else None
        if value is None or not (value.known or (first, stop) in guessed or (first, stop) in quoted):
            continue
        if value.cost and parameter.role == "name" and _is_part_of_a_name(terms, first, stop):
            continue
        shorter = found.get((first + 1, stop))
        if not (terms[first].word == "the" and shorter and shorter.value.cost <= value.cost):
            found[first, stop] = Span(first, stop, value)
    return sorted(found.values(), key=lambda span: (span.value.cost, span.first - span.stop))[:_MOST_SPANS]


def _guesses(terms: Sequence[Term], parameter: Parameter, strange: Set[int]) -> Iterator[tuple[int, int]]:
    """Where a value that is not known may stand."""
    if parameter.role == "number":
        yield from ((at, at + 1) for at in range(len(terms)))
        return
    runs = set(_runs(terms, lambda term: term.start in strange))
    if parameter.role != "text":
        runs.update(_runs(terms, lambda term: term.start in strange or _is_proper(term)))
        runs.update(_runs(terms, lambda term: _is_proper(term) or term.word.isdigit()))
    for first, stop in runs:
        inside = terms[first:stop]
        # No page will check a text, so "forecast for Oslo" must not pass for a city.
        loose = parameter.role == "text" and not _is_proper(inside[0]) and any(t.is_filler for t in inside)
        loose |= len(inside[0].word) > 3 and inside[0].written.islower() and any(map(_is_proper, inside))
        if not loose and not any(term.written in AUXILIARIES for term in inside):
            yield first, stop


def is_quoted(term: Term, sentence: str) -> bool:
    return any(match.start() <= term.start < match.end() for match in QUOTED.finditer(sentence))


def _words(sentence: str, terms: Sequence[Term], first: int, stop: int, parameter: Parameter) -> str:
    """The words with the marks that cling to them, as in "-5", "(CHN)" and "/tmp/". None of half a word."""
    start, end = terms[first].start, terms[stop - 1].end
    head = re.search(r"\S*$", sentence[:start])
    tail = re.match(r"\S*", sentence[end:])
    assert head and tail
    if parameter.role == "number":
        # The wording's own "$" and "-bedroom" are words beside the number.
        whole = f"{head[0]}{sentence[start:end]}{re.sub(r'-[a-z].*', '', tail[0])}"
        return whole.strip("(),;:?!$€£").rstrip(".") if terms[first].word[0].isalnum() else ""
    if re.search(r"\w", head[0]) or re.match(r"(?!['’]s\b)\W?\w", tail[0]):
        return ""
    words = head[0].lstrip("(") + sentence[start:end]
    closing = _CLOSING.match(tail[0])
    return words + closing[0] if closing and re.search(r"[(]|\s['‘\"“]", words) else words


def _is_proper(term: Term) -> bool:
    return term.written[0].isupper() and term.start > 0 and term.word != "i"


def _is_part_of_a_name(terms: Sequence[Term], first: int, stop: int) -> bool:
    """Someone called "Drew Guerrero" is not a Guerrero who drew, nor "Calloway College" Calloway."""
    beside = [terms[first - 1]] if first and _joined(terms, first) else []
    beside += [terms[stop]] if stop < len(terms) and _joined(terms, stop) else []
    return any(_is_proper(term) and term.word != "the" and term.written.istitle() for term in beside)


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


def _has_loose_end(inside: Sequence[Term], held: Sequence[bool]) -> bool:
    return all(term.is_filler for term in inside) or any(
        inside[at].is_filler and not held[at] for at in (0, -1)
    )


def _held(terms: Sequence[Term], parameter: Parameter) -> Iterator[tuple[int, int]]:
    """Stretches that have words of the known names."""
    keys = ({term.word, str(value_in(term.word)), *keys_of(term.written)} for term in terms)
    held = [any(map(parameter.names.holding, words)) for words in keys]
    for first in range(len(terms)):
        for stop in range(first + 1, min(len(terms), first + _LONGEST_NAME) + 1):
            if held[first:stop].count(False) > _MOST_FOREIGN:
                break
            inside = terms[first:stop]
            # An option may be said by a synonym, which has none of its words.
            by_sense = parameter.role == "option" and not any(map(may_be_idle, inside))
            if by_sense or ((held[first] or held[stop - 1]) and not _has_loose_end(inside, held[first:stop])):
                yield first, stop
