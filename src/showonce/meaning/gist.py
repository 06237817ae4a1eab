"""Reading a freely worded instruction by its gist, where the page can confirm the reading.

1. Its values are what stands out: quoted texts, names, numbers and dates. Each must fill one parameter.
2. A parameter that names a record takes only a value that the page shows. "From" and "to" are never swapped.
3. It must ask for the job's own deed, for no other, and for it to be done to the same kind of thing.
4. Any other word refuses it, since "yesterday" or "unread" may mean another record.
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
    known_of,
    side_of,
    sides_of,
    words_in,
)
from showonce.meaning.names.terms import stems
from showonce.meaning.outstanding import outstanding
from showonce.meaning.sentences import Span, is_of_kind
from showonce.program.template import Slot
from showonce.values.text import fold

_TELLS_WHOSE = ("sent", "wrote", "written", "received", "got", "said")
_OWN_DOING = re.compile(r"\b(?:I|we)(?: have|['’]ve)? (?:sent|wrote|written)\b", re.IGNORECASE)
# They say where the job is done or lead in a value, and choose nothing.
_WHEREABOUTS = stems("inbox mailbox box app application program account site page words saying text response")
_TO_BE = re.compile(r"\b(?:be|is|are|gets?)\s+$", re.IGNORECASE)
_MOST_VALUES = 5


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


def _asks_for_it(sentence: str, values: Sequence[Span], known: Known) -> bool:
    """Whether it asks for the job's deed, with no word that could narrow or widen it."""
    text = sentence
    for value in values:
        text = text[: value.start] + "…" * len(value.text) + text[value.end :]
    if CONDITION.search(text) or _OWN_DOING.search(text):
        return False
    terms, asked = words_in(text), set[str]()
    for term in terms:
        # "The mail that Ada sent" asks for no sending.
        if term.word in _TELLS_WHOSE and not _TO_BE.search(text[: term.start]):
            continue
        deeds = deeds_of(term, as_verb=begins_a_clause(term, terms, text)) or {term.stem} & known.deeds
        is_accounted_for = term.senses & known.senses or is_idle(term) or term.stem in _WHEREABOUTS
        if not (deeds & known.allowed if deeds else is_accounted_for):
            return False
        asked |= deeds
    return bool(asked & known.deeds)


def gists(
    sentence: str, jobs: Sequence[Job], texts: Sequence[str] | None
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each job that the sentence may mean, with its values.

    Without the `texts` of a page, it is left to the run to find the names.
    """
    values = outstanding(sentence, set(map(fold, texts or ())))
    shown = set(map(fold, [value.text for value in values] if texts is None else texts))
    for index, job in enumerate(jobs) if len(values) <= _MOST_VALUES else ():
        could_be = len(job.wording.parameters) == len(values) and "name" in job.wording.kinds.values()
        if could_be and _asks_for_it(sentence, values, known_of(job.alike, job.step_words)):
            yield from ((index, filling) for filling in _fillings(sentence, values, job, shown))
