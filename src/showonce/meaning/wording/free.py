"""A sentence that says what a wording says, in other words.

1. Some stretches of it are taken for the values of names, numbers and texts.
2. If the wording has a superlative, some words are taken for one that points the same way.
3. What is left must ask for the wording's topic, with not one word to spare. That is what refuses "in 2019".
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise, product

from showonce.meaning.names.headings import (
    GRADED,
    Heading,
    Said,
    cheapest,
    cost_of,
    forms,
    hints_of,
    taken_by,
)
from showonce.meaning.names.idle import may_be_idle, without_chatter
from showonce.meaning.names.superlatives import SCALES, Superlative, superlatives
from showonce.meaning.names.terms import Term, companions_of, sense, thesaurus, with_phrases, words_of
from showonce.meaning.wording.asking import (
    QUESTION_WORDS,
    asks_about_the_extreme,
    asks_for,
    is_question,
    wants_the_value,
)
from showonce.meaning.wording.frames import SUM, Frame, Topic, frames_of, words_before
from showonce.meaning.wording.model import Reading, Wording
from showonce.meaning.wording.spans import Span, spans_of

_REWORDED, _OUT_OF_PLACE = 1.0, 0.6
_MOST_CHOICES = 2000
_LONGEST_HEADING = 6  # words
_OPPOSITE = {"from": "to", "to": "from"}
_SOMEBODY = frozenset(map(sense, ["person", "player", "employee", "student", "customer", "user", "team", "country", "company"]))
Fit = tuple[dict[str, str], float]


def free_readings(sentence: str, wording: Wording, index: int, *, paraphrase: bool) -> list[Reading]:
    terms, found = without_chatter(words_of(sentence), sentence), []
    names = [name for name, one in wording.parameters.items() if one.role not in ("heading", "word")]
    if not (frames := frames_of(wording)) or (frames[0].acts and is_question(terms, sentence)):
        return []
    plain = _plain_senses(wording, frames)
    phrased = with_phrases(list(terms))
    strange = {term.start for term in phrased if _is_strange(term, plain)}
    options = [
        spans_of(sentence, terms, wording.parameters[name], lambda t: t.start in strange) for name in names
    ]
    for choice in islice(product(*options), _MOST_CHOICES):
        if any(one.stop > other.first for one, other in pairwise(sorted(choice))):
            continue
        spans = dict(zip(names, choice, strict=True))
        rest = with_phrases(
            [t for at, t in enumerate(terms) if not any(s.first <= at < s.stop for s in choice)]
        )
        if not paraphrase and _is_hopeless(rest, strange):
            continue
        readings = [
            Reading(
                index,
                {
                    name: (frame.words | values | {n: s.value.text for n, s in spans.items()})[name]
                    for name in wording.parameters
                },
                _REWORDED + cost + placing + sum(span.value.cost for span in choice),
                unknown=tuple(name for name, span in spans.items() if not span.value.known),
                asks=None if frame.superlative else asks_for(rest),
            )
            for frame in frames
            if (placing := _placing(frame, terms, spans)) is not None
            for values, cost in _fits(rest, frame, wording, paraphrase)
        ]
        found += [readings[at] for at in cheapest(enumerate(reading.cost for reading in readings))]
    return found


def _plain_senses(wording: Wording, frames: Sequence[Frame]) -> frozenset[str]:
    """Every sense that a word may have without being part of a value."""
    headings = [form for frame in frames for form in frame.topic.instead]
    for parameter in wording.parameters.values():
        if parameter.role == "heading":
            headings += [form for texts in parameter.names.texts for form in forms(texts)]
    senses = frozenset().union(*(form.senses for form in headings), *(frame.context for frame in frames))
    return senses | companions_of(senses)


def _is_strange(term: Term, plain: frozenset[str]) -> bool:
    known = may_be_idle(term) or term.word in QUESTION_WORDS or term.word in SCALES
    return not (known or term.senses & plain or superlatives([term]))


def _is_hopeless(rest: Sequence[Term], strange: set[int]) -> bool:
    """A few such words may yet be an abbreviation spelt out, or "than anyone else"."""
    return sum(term.start in strange for term in rest) > 4


def _placing(frame: Frame, terms: Sequence[Term], spans: Mapping[str, Span]) -> float | None:
    """Whether the values follow the words that their parameters do. That tells "from" and "to" apart."""
    cost = 0.0
    for name, span in spans.items():
        ours, theirs = words_before(terms, terms[span.first].start), frame.before[name]
        if ours and theirs and _OPPOSITE.get(ours[-1].word) == theirs[-1].word:
            return None
        if len(spans) > 1 and not _same_place(ours, theirs):
            cost += _OUT_OF_PLACE
    return cost


def _same_place(ours: Sequence[Term], theirs: Sequence[Term]) -> bool:
    labels = [[term for term in terms if not term.is_filler][-1:] for terms in (ours, theirs)]
    if ours and theirs and theirs[-1].is_filler and ours[-1].word == theirs[-1].word:
        return True
    return bool(labels[0] and labels[1] and labels[0][0].senses & labels[1][0].senses)


def _fits(rest: list[Term], frame: Frame, wording: Wording, paraphrase: bool) -> Iterator[Fit]:
    if frame.superlative is None:
        if _asks_alike(rest, frame, wording):
            said = _said(rest, frame, wording)
            yield from ((values, cost) for values, cost, _ in _topic(said, frame.topic, wording, paraphrase))
        return
    for superlative in superlatives(rest):
        wants = wants_the_value(rest, superlative, frame.things)
        if frame.compared is None and None not in (wants, frame.wants_value) and wants != frame.wants_value:
            continue
        others = _beside(rest, superlative)
        if frame.compared is None:
            if not frame.topic.needed and asks_about_the_extreme(rest, superlative, frame.things):
                continue
            misfit = _OUT_OF_PLACE * (asks_for(rest) == "name" and not _may_be_who(frame.things))
            for values, cost in _compared(others, superlative, frame, frame.topic, wording, paraphrase):
                yield values, cost + misfit
            continue
        at = sum(term.start < superlative.terms[0].start for term in others)
        for stop in range(at, min(len(others), at + _LONGEST_HEADING) + 1):
            outer = _said(others[:at] + others[stop:], frame, wording)
            for (values, cost, _), (more, extra) in product(
                _topic(outer, frame.topic, wording, paraphrase),
                _compared(others[at:stop], superlative, frame, frame.compared, wording, paraphrase),
            ):
                yield values | more, cost + extra


def _beside(terms: list[Term], superlative: Superlative) -> list[Term]:
    """The other words, and a word like "fattiest", which is both the superlative and its heading."""
    last = superlative.terms[-1]
    graded = last.start if superlative.names_heading else last.end + 1
    return [
        term.meaning(GRADED) if term.start == graded else term
        for term in terms
        if term not in superlative.terms or term.start == graded
    ]


def _may_be_who(things: frozenset[str]) -> bool:
    """ "Who earns the most" is about staff sooner than about films."""
    return bool(things & _SOMEBODY) or not things & thesaurus().sections["things"]


def _asks_alike(rest: list[Term], frame: Frame, wording: Wording) -> bool:
    asks = asks_for(rest)
    if frame.acts:
        deeds = thesaurus().sections["deeds"]
        return not any(
            t.senses & deeds
            and not t.is_filler
            and not t.senses & (frame.context | companions_of(frame.context))
            for t in rest
        )
    if wording.total == "count":
        return asks == "amount"
    if frame.telling and not any(term.senses & frame.telling for term in rest):
        return False
    return bool(frame.topic.parameter) or None in (asks, frame.asks) or asks == frame.asks


def _said(
    terms: Sequence[Term], frame: Frame, wording: Wording, superlative: Superlative | None = None
) -> Said:
    hints = hints_of(terms, superlative)
    if wording.total == "sum" and asks_for(terms) == "amount":
        hints[SUM] = 0
    pages = (one.names.texts for one in wording.parameters.values() if one.role == "heading")
    return Said(terms, hints, frame.context, frozenset().union(*map(taken_by, pages)))


def _topic(
    said: Said, topic: Topic, wording: Wording, paraphrase: bool
) -> Iterator[tuple[dict[str, str], float, Heading]]:
    choices: list[tuple[dict[str, str], Heading]] = [({}, form) for form in topic.instead]
    if topic.parameter:
        names = wording.parameters[topic.parameter].names
        for at, texts in enumerate(names.texts):
            if names.shown(at) in wording.things:
                continue  # Nobody asks for the name that they have just said, or for the highest name.
            value = {topic.parameter: names.shown(at)}
            choices += [(value, replace(form, needed=topic.needed + form.needed)) for form in forms(texts)]
    elif topic.needed or not topic.instead:
        choices.append(({}, Heading(topic.needed)))
    for values, heading in choices:
        if (cost := cost_of(said, heading, paraphrase=paraphrase)) is not None:
            yield values, cost, heading


def _compared(
    terms: list[Term], ours: Superlative, frame: Frame, topic: Topic, wording: Wording, paraphrase: bool
) -> Iterator[Fit]:
    theirs = frame.superlative
    assert theirs is not None
    said = _said([term for term in terms if term.word != "where"], frame, wording, ours)
    if not topic and {scale.sense for scale in ours.scales} == {scale.sense for scale in theirs.scales}:
        # "Biggest" for "largest" is right, whatever it is that they measure.
        first = {scale.sense for scale in ours.scales[:1]} or {sense("rating")}
        cost = cost_of(said, Heading(()))
        if cost is not None and ours.direction(first) == theirs.direction(first):
            yield {}, cost
    for values, cost, heading in _topic(said, topic, wording, paraphrase):
        direction = ours.direction(heading.senses)
        # The highest rank is the first to some people and the greatest number to others.
        unclear = (
            sense("rank") in heading.senses
            and ours.word in ("highest", "lowest")
            and ours.word != theirs.word
        )
        if heading.needed and direction and direction == theirs.direction(heading.senses) and not unclear:
            yield values, cost
