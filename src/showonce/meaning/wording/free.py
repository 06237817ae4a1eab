"""A sentence that says what a wording says, in other words.

1. Some stretches of it are taken for the values of names, numbers and texts.
2. If the wording has a superlative, some words are taken for one that points the same way.
3. What is left must ask for the wording's topic, with not one word to spare. That is what refuses "in 2019".
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise, product

from showonce.meaning.names.forms import forms
from showonce.meaning.names.headings import cheapest
from showonce.meaning.names.idle import may_be_idle, without_chatter
from showonce.meaning.names.spellings import word_set
from showonce.meaning.names.superlatives import SCALES, superlatives
from showonce.meaning.names.terms import Term, companions_of, terms_of, with_phrases, words_of
from showonce.meaning.wording.asking import QUESTION_WORDS, asks_for, is_question, is_yes_or_no
from showonce.meaning.wording.frames import Frame, frames_of, words_before
from showonce.meaning.wording.model import Reading, Wording
from showonce.meaning.wording.spans import Span, is_quoted, spans_of
from showonce.meaning.wording.topics import OUT_OF_PLACE, Fitting

_REWORDED = 1.0
_MOST_CHOICES = 500
# A few words that nothing explains may yet be an abbreviation spelt out, or "than anyone else".
_MOST_STRANGE = 4
_OPPOSITE = {"from": "to", "to": "from"}
# Before a year or a number, these make a range of it.
_BOUNDS = word_set("by from to")


def free_readings(sentence: str, wording: Wording, index: int, *, paraphrase: bool) -> list[Reading]:
    terms, frames = without_chatter(words_of(sentence), sentence), frames_of(wording)
    if not frames or (frames[0].acts and is_question(terms, sentence)):
        return []
    if is_yes_or_no(terms) != is_yes_or_no(words_of(wording.text)):
        return []
    if all(frame.superlative for frame in frames) and not superlatives(terms):
        return []
    found = []
    for spans, rest in _cuts(sentence, terms, wording):
        if frames[0].acts and any(
            is_quoted(term, sentence) and not term.senses & frames[0].context for term in rest
        ):
            continue
        given = {name: span.value.text for name, span in spans.items()}
        readings = [
            Reading(
                index,
                {name: {**frame.words, **headings, **given}[name] for name in wording.parameters},
                _REWORDED + cost + placing + sum(span.value.cost for span in spans.values()),
                unknown=tuple(name for name, span in spans.items() if not span.value.known),
                asks=None if frame.superlative and not frame.compared else asks_for(rest),
            )
            for frame in frames
            if (placing := _placing(frame, terms, spans)) is not None
            for headings, cost in Fitting(wording, frame, paraphrase).fits(rest)
        ]
        found += [readings[at] for at in cheapest(enumerate(reading.cost for reading in readings))]
    return found


def _cuts(sentence: str, terms: list[Term], wording: Wording) -> Iterator[tuple[dict[str, Span], list[Term]]]:
    """Each way to take the values out of the sentence, with the words that are left."""
    plain = _plain_senses(wording)
    acts = frames_of(wording)[0].acts
    strange = {term.start for term in with_phrases(terms, deeds=acts) if _is_strange(term, plain)}
    options = {
        name: spans_of(sentence, terms, parameter, strange)
        for name, parameter in wording.parameters.items()
        if parameter.role not in ("heading", "word")
    }
    for choice in islice(product(*options.values()), _MOST_CHOICES):
        if any(one.stop > other.first for one, other in pairwise(sorted(choice))):
            continue
        rest = [term for at, term in enumerate(terms) if not any(s.first <= at < s.stop for s in choice)]
        if sum(term.start in strange for term in rest) <= _MOST_STRANGE:
            yield dict(zip(options, choice, strict=True)), with_phrases(rest, deeds=acts)


@lru_cache(maxsize=1000)
def _plain_senses(wording: Wording) -> frozenset[str]:
    """Every sense that a word may have without being part of a value."""
    frames = frames_of(wording)
    headings = [form for frame in frames for form in frame.topic.instead]
    for parameter in wording.parameters.values():
        if parameter.role == "heading":
            headings += [form for texts in parameter.names.texts for form in forms(texts)]
    senses = frozenset().union(*(form.senses for form in headings), *(frame.context for frame in frames))
    return senses | companions_of(senses)


def _is_strange(term: Term, plain: frozenset[str]) -> bool:
    known = may_be_idle(term) or term.word in QUESTION_WORDS or term.word in SCALES
    return not (known or term.senses & plain or superlatives([term]))


def _placing(frame: Frame, terms: Sequence[Term], spans: Mapping[str, Span]) -> float | None:
    """Whether the values follow the words that their parameters do. That tells "from" and "to" apart."""
    cost = 0.0
    for name, span in spans.items():
        ours, theirs = words_before(terms, terms[span.first].start), frame.before[name]
        said, taught = (words[-1].word if words else "" for words in (ours, theirs))
        if _OPPOSITE.get(said) == taught or (span.value.text.isdigit() and said in _BOUNDS - {taught}):
            return None
        labels = [term for term in theirs if not term.is_filler][-1:] + terms_of(name)
        label = next((term.senses for term in reversed(ours) if not term.is_filler), frozenset())
        is_placed = (said == taught and bool(said)) or any(label & term.senses for term in labels)
        cost += OUT_OF_PLACE * (len(spans) > 1 and not is_placed)
    return cost
