"""Reading a reworded instruction whose values are typed, so that no page can confirm them.

1. Strike out each word that the wording has, or a synonym of it, and the words that carry nothing.
2. What is left are the values, and there must be one for each parameter.
3. A value goes to the parameter whose neighbours it has. One that does not stand out must have one.
4. Every deed and every limit of the wording, such as "under", must have been said.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from showonce.meaning.deeds import (
    Job,
    begins_a_clause,
    deeds_of,
    is_idle,
    masked,
    side_of,
    sides_of,
    words_in,
)
from showonce.meaning.names.paraphrase import is_paraphrase
from showonce.meaning.names.terms import Term, sense, stem
from showonce.meaning.outstanding import outstanding
from showonce.meaning.sentences import Span, is_of_kind
from showonce.program.template import Slot, parse

_LIMITS = {
    "<": ("under", "below", "less", "cheaper", "max", "maximum"),
    ">": ("over", "above", "more", "min", "minimum"),
    "before": ("before", "until"),
    "after": ("after", "since"),
}
_ALIKE = (("named", "called", "titled"), ("put", "add"), ("house", "home"))
_JOINS = ("and", "then", "my", "than", "some")
_REFUSES = re.compile(
    r"\b(?:not|no|never|without|except|unless|if|but|only|instead|or|all)\b|n['’]t\b", re.IGNORECASE
)
_LISTS_ON = re.compile(r"\s*(?:,\s*(?:and\s+)?|and\s+)")
_MOST_VALUES = 6


def _words(text: str) -> list[Term]:
    def widened(term: Term) -> Term:
        limits = [name for name, words in _LIMITS.items() if term.word in words]
        alike = [words[0] for words in _ALIKE if term.stem in map(stem, words)]
        return replace(term, senses=frozenset(limits)) if limits else term.meaning(*alike)

    return list(map(widened, words_in(text)))


class _Frame(NamedTuple):
    """A wording, with each parameter as one character."""

    text: str
    words: list[Term]
    places: dict[str, int]


@lru_cache(maxsize=512)
def _frame(says: str) -> _Frame:
    places, at = dict[str, int](), 0
    for part in parse(says):
        if isinstance(part, Slot):
            places.setdefault(part.name, at)
        at += 1 if isinstance(part, Slot) else len(part)
    return _Frame(masked(says), _words(masked(says)), places)


def _carries_nothing(term: Term) -> bool:
    return term.is_filler or term.word in _JOINS


def _strike_out(text: str, words: Sequence[Term], frame: _Frame) -> tuple[dict[Term, Term], list[Term]]:
    """The wording's word for each that has one, and the words that are left."""
    unsaid = [term for term in frame.words if not _carries_nothing(term)]
    said, left = {}, []
    for term in (term for term in words if not _carries_nothing(term)):
        alike = sorted(
            (one for one in unsaid if one.senses & term.senses), key=lambda one: one.stem != term.stem
        )
        if alike:
            said[term] = alike[0]
            unsaid.remove(alike[0])
        elif not (begins_a_clause(term, words, text) and is_idle(term)):
            left.append(term)
    return said, left


def _asks_the_same(said: dict[Term, Term], frame: _Frame) -> bool:
    def is_needed(term: Term) -> bool:
        is_verb = begins_a_clause(term, frame.words, frame.text)
        deeds = deeds_of(term, as_verb=is_verb)
        is_deed = (is_verb and bool(deeds or not is_idle(term))) or sense("to submit") in deeds
        return is_deed or not term.senses.isdisjoint(_LIMITS)

    own = [term for term in frame.words if not _carries_nothing(term)]
    return all(term in said.values() for term in own if is_needed(term)) and 2 * len(said) >= len(own) - 1


def _values(sentence: str, given: Sequence[Span], left: Sequence[Term], *, has_list: bool) -> list[Span]:
    values: list[Span] = []
    for span in sorted([*given, *(Span(term.start, term.end, term.written) for term in left)]):
        gap = sentence[values[-1].end : span.start] if values else ""
        both_stand_out = bool(values) and values[-1] in given and span in given
        goes_on = gap in (" ", "-") and not both_stand_out and not span.text[0].isdigit()
        if (
            values
            and not (span.quoted or values[-1].quoted)
            and (goes_on or (has_list and _LISTS_ON.fullmatch(gap)))
        ):
            span = Span(values[-1].start, span.end, sentence[values.pop().start : span.end])
        values.append(span)
    return values


def _neighbours(words: Sequence[Term], start: int, end: int) -> tuple[frozenset[str], frozenset[str]]:
    telling = [term for term in words if term.word not in ("a", "an", "the", "my", "than")]
    before = [term.senses for term in telling if term.end <= start][-1:]
    after = [term.senses for term in telling if term.start >= end][:1]
    return frozenset().union(*before), frozenset().union(*after)


def alignments(sentence: str, job: Job) -> Iterator[tuple[dict[str, str], float]]:
    """The best ways to read the sentence as this wording, each with how much speaks for it."""
    wording, frame, given = job.wording, _frame(job.wording.says), outstanding(sentence, ())
    # "Submit" and "Save" have their capitals from the button.
    given = [
        span
        for span in given
        if span.quoted or not re.search(rf"\b{re.escape(span.text)}\b", frame.text, re.I)
    ]
    text = sentence
    for span in given:
        text = text[: span.start] + "…" * len(span.text) + text[span.end :]
    words = _words(text)
    said, left = _strike_out(text, words, frame)
    if _REFUSES.search(text) or not said or len(wording.parameters) > _MOST_VALUES:
        return
    has_list = "list" in wording.kinds.values()
    if len(_values(sentence, given, left, has_list=has_list)) == len(wording.parameters) + 1:
        unsaid = [term for term in frame.words if not _carries_nothing(term) and term not in said.values()]
        pairs = ((ours, theirs) for ours in left for theirs in unsaid if is_paraphrase([ours], [theirs]))
        said |= dict(list(pairs)[:1])
        left = [term for term in left if term not in said]
    values = _values(sentence, given, left, has_list=has_list)
    is_another_job = any(
        not term.senses.isdisjoint(_LIMITS)
        or not term.start
        or (begins_a_clause(term, words, text) and not has_list)
        for term in left
    )
    if len(values) != len(wording.parameters) or is_another_job or not _asks_the_same(said, frame):
        return
    words = [term.meaning(*said[term].senses) if term in said else term for term in words if term not in left]
    sides = sides_of(job) if len(values) > 1 else {}

    def evidence(name: str, value: Span) -> float | None:
        at, kind = frame.places[name], wording.kinds.get(name, "text")
        ours, theirs = _neighbours(words, value.start, value.end), _neighbours(frame.words, at, at + 1)
        anchors = sum(bool(one & other) for one, other in zip(ours, theirs, strict=True))
        side, is_quoted = side_of(sentence, value.start, value.end), frame.text[at - 1 : at] == '"'
        if not is_of_kind(value.text, kind) or (side and sides.get(name, side) != side):
            return None
        if (not anchors and value not in given) or (theirs[0] & _LIMITS.keys() and not ours[0] & theirs[0]):
            return None
        return anchors + (value.quoted == is_quoted) + ("@" in value.text and "mail" in name.lower())

    scored = []
    for order in permutations(values):
        own = list(map(evidence, wording.parameters, order))
        if None not in own:
            scored.append((sum(filter(None, own)), order))
    for score, order in (one for one in scored if one[0] == max(score for score, _ in scored)):
        yield (
            {name: value.text for name, value in zip(wording.parameters, order, strict=True)},
            score + len(said),
        )
