"""Reading a freely worded instruction by its gist, where the page can confirm the reading.

1. Its values are what stands out: quoted texts, names, numbers and dates. Each must fill one parameter.
2. A parameter that names a record takes only a value that the page shows. "From" and "to" are never swapped.
3. It must ask for the job's own deed, for no other, and for it to be done to the same kind of thing.
4. A negation or a condition refuses it. A few other words may be said besides.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from showonce.meaning.deeds import (
    CONDITION,
    Job,
    Known,
    begins_a_clause,
    deeds_of,
    is_idle,
    is_unknown_verb,
    known_of,
    side_of,
    sides_of,
    words_in,
)
from showonce.meaning.outstanding import outstanding
from showonce.meaning.sentences import Span, is_of_kind
from showonce.program.template import Slot
from showonce.values.text import fold

_PAST = re.compile(r"\w{3,}ed|sent|wrote|written|said|told|got")
_TO_BE = re.compile(r"\b(?:be|is|are|gets?)\s+$", re.IGNORECASE)
_MOST_VALUES = 5
_MOST_OTHER_WORDS = 5


def _fillings(
    sentence: str, values: Sequence[Span], job: Job, shown: Collection[str]
) -> Iterator[dict[str, str]]:
    wording, sides = job.wording, sides_of(job)
    several = sum(not value.quoted for value in values) > 1

    def takes(name: str, value: Span) -> bool:
        kind = wording.kinds.get(name, "text")
        side = side_of(sentence, value.start, value.end) if several else None
        if (side and sides.get(name, side) != side) or not is_of_kind(value.text, kind):
            return False
        if kind == "name":
            return fold(value.text) in shown
        return value.quoted == any(f'"{Slot(name)}"' in says for says in job.alike) or (
            value.quoted and several
        )

    for order in permutations(values):
        if all(map(takes, wording.parameters, order)):
            yield {name: value.text for name, value in zip(wording.parameters, order, strict=True)}


def _other_words(sentence: str, values: Sequence[Span], known: Known) -> int | None:
    """How many words the job does not account for. None if the sentence asks for something else."""
    text = sentence
    for value in values:
        text = text[: value.start] + "…" * len(value.text) + text[value.end :]
    terms = words_in(text)
    if CONDITION.search(text):
        return None
    asked: set[str] = set()
    others, verb = 0, None
    for term in terms:
        is_verb = begins_a_clause(term, terms, text)
        deeds = deeds_of(term, as_verb=is_verb) or {term.stem} & known.deeds
        # "The mail that Ada sent" asks for no sending.
        if _PAST.fullmatch(term.word) and not _TO_BE.search(text[: term.start]):
            others += not term.senses & known.senses
        elif deeds and not deeds & known.allowed:
            return None
        elif deeds or term.senses & known.senses:
            asked, verb = asked | deeds, term if deeds and is_verb else None
        elif term.word in ("it", "them", "him", "her"):
            verb = None
        elif not is_idle(term):
            # In "delete the attachment of the mail", the mail is to stay.
            is_object = verb and not re.search(r"…(?!…|['’]s)", text[verb.end : term.start])
            if is_object or is_unknown_verb(term, terms, text):
                return None
            others += 1
    return others if asked & known.deeds else None


def gists(
    sentence: str, jobs: Sequence[Job], texts: Sequence[str] | None
) -> Iterator[tuple[int, dict[str, str], int]]:
    """Each job that the sentence may mean, with its values and how many words are left over.

    Without the `texts` of a page, it is left to the run to find the names, and one word may be left over.
    """
    values = outstanding(sentence, set(map(fold, texts or ())))
    shown = set(map(fold, [value.text for value in values] if texts is None else texts))
    most = 1 if texts is None else _MOST_OTHER_WORDS
    for index, job in enumerate(jobs) if len(values) <= _MOST_VALUES else ():
        if len(job.wording.parameters) == len(values) and "name" in job.wording.kinds.values():
            others = _other_words(sentence, values, known_of(job.alike, job.step_words))
            if others is not None and others <= most:
                yield from ((index, filling, others) for filling in _fillings(sentence, values, job, shown))
