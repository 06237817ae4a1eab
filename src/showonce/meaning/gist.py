"""Reading a freely worded instruction by its gist, where the page can confirm the reading.

1. Its values are what stands out: quoted texts, names, numbers and dates. Each must fill one parameter.
2. A parameter that names a record takes only a value that the page shows. "From" and "to" are never swapped.
3. It must ask for the job's own deed, for no other, and for it to be done to the same kind of thing.
4. A negation or a condition refuses it. A few other words may be said besides.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from showonce.meaning.names.idle import may_be_idle, without_chatter
from showonce.meaning.names.terms import Term, sense, stem, stems, thesaurus, with_phrases, words_of
from showonce.meaning.outstanding import outstanding
from showonce.meaning.sentences import Span, is_of_kind
from showonce.program.instructions import Instruction
from showonce.program.template import Slot, parse
from showonce.values.text import fold

# They lead to the thing, and change nothing.
_LEADING = {sense(f"to {verb}") for verb in ("click", "search", "go", "choose", "expand")}
_LEADS = stems(
    """locate pull bring get see view look use make be take try scroll let put move should must can will may
    need want first"""
)
_MORE_DEEDS = {
    sense("to send"): stems("tell say text give share"),
    sense("to delete"): stems("purge dump toss throw eliminate destroy wipe rid"),
    sense("to flag"): stems("flag star mark tag label important importance favorite favourite priority"),
}
# A deed that is done by sending may also be asked for as that.
_BY_SENDING = {sense("to forward"), sense("to reply")}
_ALSO_NOUNS = stems("email e mail message text order book key input store page tab new set check")
_HARMLESS = stems(
    "latest last recent most new newest copy away off over ahead along back me this my and then"
)
_CONDITION = re.compile(
    r"\b(?:not|no|never|without|except|unless|if|but|only|instead|before|after|until|un(?:mark|star|flag|tick|check|select|do)\w*|or|than)\b|n['’]t\b",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?:^|[,.;:!?]|\b(?:and|then))[\W]*$", re.IGNORECASE)
_PAST = re.compile(r"\w{3,}ed|sent|wrote|written|said|told|got")
_TO_BE = re.compile(r"\b(?:be|is|are|gets?)\s+$", re.IGNORECASE)
_MOST_VALUES = 5
_MOST_OTHER_WORDS = 5


class Job(NamedTuple):
    """One wording, with the others for the same steps and the words of those steps."""

    wording: Instruction
    alike: tuple[str, ...]
    step_words: tuple[str, ...]


def _masked(says: str) -> str:
    return "".join("…" if isinstance(part, Slot) else part for part in parse(says))


def _terms(text: str) -> list[Term]:
    return with_phrases(without_chatter(words_of(text), text), deeds=True)


def _begins_a_clause(term: Term, terms: Sequence[Term], text: str) -> bool:
    """Whether it stands where an order has its verb."""
    start = term.start
    for earlier in reversed([one for one in terms if one.start < term.start]):
        if not (earlier.is_filler or earlier.word.endswith("ly")) or earlier.word in (
            "the",
            "a",
            "an",
            "'s",
            "my",
            "this",
            "that",
            "in",
            "from",
        ):
            break
        start = earlier.start
    return bool(_CLAUSE.search(text[:start])) and term.word not in ("and", "then")


def _deeds(term: Term, *, as_verb: bool) -> set[str]:
    if not as_verb and term.stem in _ALSO_NOUNS:
        return set()
    more = {deed for deed, verbs in _MORE_DEEDS.items() if stem(term.word) in verbs or term.word in verbs}
    listed = term.senses & thesaurus().sections["deeds"] if not term.is_filler else set()
    return set() if listed & _LEADING or (term.stem in _LEADS and not more) else more or set(listed)


def _is_unknown_verb(term: Term, terms: Sequence[Term], text: str) -> bool:
    return _begins_a_clause(term, terms, text) and not _is_idle(term) and not _deeds(term, as_verb=True)


class _Known(NamedTuple):
    deeds: frozenset[str]
    allowed: frozenset[str]
    senses: frozenset[str]


@lru_cache(maxsize=512)
def _known(alike: tuple[str, ...], step_words: tuple[str, ...]) -> _Known:
    deeds: set[str] = set()
    senses: set[str] = set()
    for text in map(_masked, alike):
        terms = _terms(text)
        for term in terms:
            deeds |= _deeds(term, as_verb=_begins_a_clause(term, terms, text))
            deeds |= (
                {term.stem}
                if _is_unknown_verb(term, terms, text) and not text[: term.start].count("…")
                else set()
            )
            senses |= set() if term.is_filler else term.senses
    clicked = [term for words in step_words for term in _terms(words)]
    deeds |= {deed for term in clicked for deed in _deeds(term, as_verb=False)}
    deeds |= {sense("to send")} if deeds & _BY_SENDING else set()
    senses |= {one for term in clicked for one in term.senses}
    return _Known(frozenset(deeds - {sense("to submit")}), frozenset(deeds), frozenset(senses))


def _side(text: str, start: int, end: int) -> str | None:
    """Whether the value is where something comes from, or where it goes."""
    before, after = text[:start].lower(), text[end:].lower()
    if re.match(r"['’]s?\s|\s+(?:has |had |just )?(?:sent|wrote|emailed)\b", after) or re.search(
        r"\b(?:from|by|of)\W*$", before
    ):
        return "from"
    return "to" if re.search(r"\b(?:to|for|into)\W*$", before) else None


def _sides(job: Job) -> dict[str, str]:
    found: dict[str, str] = {}
    for says in job.alike:
        text, at = _masked(says), 0
        for part in parse(says):
            if isinstance(part, Slot) and (side := _side(text, at, at + 1)):
                found.setdefault(part.name, side)
            at += 1 if isinstance(part, Slot) else len(part)
    return found


def _fillings(
    sentence: str, values: Sequence[Span], job: Job, shown: Collection[str]
) -> Iterator[dict[str, str]]:
    wording, sides = job.wording, _sides(job)
    several = sum(not value.quoted for value in values) > 1

    def takes(name: str, value: Span) -> bool:
        kind = wording.kinds.get(name, "text")
        side = _side(sentence, value.start, value.end) if several else None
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


def _is_idle(term: Term) -> bool:
    leads = term.stem in _LEADS or term.senses & _LEADING or term.word.endswith("ly")
    return bool(leads or may_be_idle(term) or term.stem in _HARMLESS)


def _other_words(sentence: str, values: Sequence[Span], known: _Known) -> int | None:
    """How many words the job does not account for. None if the sentence asks for something else."""
    text = sentence
    for value in values:
        text = text[: value.start] + "…" * len(value.text) + text[value.end :]
    terms = _terms(text)
    if _CONDITION.search(text):
        return None
    asked: set[str] = set()
    others, verb = 0, None
    for term in terms:
        is_verb = _begins_a_clause(term, terms, text)
        deeds = _deeds(term, as_verb=is_verb) or {term.stem} & known.deeds
        # "The mail that Ada sent" asks for no sending.
        if _PAST.fullmatch(term.word) and not _TO_BE.search(text[: term.start]):
            others += not term.senses & known.senses
        elif deeds and not deeds & known.allowed:
            return None
        elif deeds or term.senses & known.senses:
            asked, verb = asked | deeds, term if deeds and is_verb else None
        elif term.word in ("it", "them", "him", "her"):
            verb = None
        elif not _is_idle(term):
            # In "delete the attachment of the mail", the mail is to stay.
            is_object = verb and not re.search(r"…(?!…|['’]s)", text[verb.end : term.start])
            if is_object or _is_unknown_verb(term, terms, text):
                return None
            others += 1
    return others if asked & known.deeds and others <= _MOST_OTHER_WORDS else None


def gists(
    sentence: str, jobs: Sequence[Job], texts: Sequence[str]
) -> Iterator[tuple[int, dict[str, str], int]]:
    """Each job that the sentence may mean, with its values and how many words are left over."""
    shown = set(map(fold, texts))
    values = outstanding(sentence, shown)
    for index, job in enumerate(jobs) if len(values) <= _MOST_VALUES else ():
        if len(job.wording.parameters) == len(values) and "name" in job.wording.kinds.values():
            others = _other_words(sentence, values, _known(job.alike, job.step_words))
            for filling in _fillings(sentence, values, job, shown) if others is not None else ():
                yield index, filling, others or 0
