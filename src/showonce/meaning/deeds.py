"""What an instruction asks to be done: its verbs, and which way its values point."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from showonce.meaning.names.idle import may_be_idle, without_chatter
from showonce.meaning.names.terms import Term, sense, stem, stems, thesaurus, with_phrases, words_of
from showonce.program.instructions import Instruction
from showonce.program.template import Slot, parse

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
_HARMLESS = stems("latest last recent most newest away off over ahead along back me this my and then")
CONDITION = re.compile(
    r"\b(?:not|no|never|without|except|unless|if|but|only|instead|before|after|until|un(?:mark|star|flag|tick|check|select|do)\w*|or|than)\b|n['’]t\b",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"(?:^|[,.;:!?]|\b(?:and|then))[\W]*$", re.IGNORECASE)


class Job(NamedTuple):
    """One wording, with the others for the same steps and the words of those steps."""

    wording: Instruction
    alike: tuple[str, ...]
    step_words: tuple[str, ...]


def masked(says: str) -> str:
    return "".join("…" if isinstance(part, Slot) else part for part in parse(says))


def words_in(text: str) -> list[Term]:
    return with_phrases(without_chatter(words_of(text), text), deeds=True)


def begins_a_clause(term: Term, terms: Sequence[Term], text: str) -> bool:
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


def deeds_of(term: Term, *, as_verb: bool) -> set[str]:
    if not as_verb and term.stem in _ALSO_NOUNS:
        return set()
    more = {deed for deed, verbs in _MORE_DEEDS.items() if stem(term.word) in verbs or term.word in verbs}
    listed = term.senses & thesaurus().sections["deeds"] if not term.is_filler else set()
    return set() if listed & _LEADING or (term.stem in _LEADS and not more) else more or set(listed)


def is_idle(term: Term) -> bool:
    leads = term.stem in _LEADS or term.senses & _LEADING or term.word in ("simply", "quickly")
    return bool(leads or may_be_idle(term) or term.stem in _HARMLESS)


def is_unknown_verb(term: Term, terms: Sequence[Term], text: str) -> bool:
    return begins_a_clause(term, terms, text) and not is_idle(term) and not deeds_of(term, as_verb=True)


class Known(NamedTuple):
    deeds: frozenset[str]
    allowed: frozenset[str]
    senses: frozenset[str]


@lru_cache(maxsize=512)
def known_of(alike: tuple[str, ...], step_words: tuple[str, ...]) -> Known:
    deeds: set[str] = set()
    senses: set[str] = set()
    for text in map(masked, alike):
        terms = words_in(text)
        for term in terms:
            deeds |= deeds_of(term, as_verb=begins_a_clause(term, terms, text))
            deeds |= (
                {term.stem}
                if is_unknown_verb(term, terms, text) and not text[: term.start].count("…")
                else set()
            )
            senses |= set() if term.is_filler else term.senses
    clicked = [term for words in step_words for term in words_in(words)]
    deeds |= {deed for term in clicked for deed in deeds_of(term, as_verb=False)}
    deeds |= {sense("to send")} if deeds & _BY_SENDING else set()
    senses |= {one for term in clicked for one in term.senses}
    return Known(frozenset(deeds - {sense("to submit")}), frozenset(deeds), frozenset(senses))


def side_of(text: str, start: int, end: int) -> str | None:
    """Whether the value is where something comes from, or where it goes."""
    before, after = text[:start].lower(), text[end:].lower()
    if re.match(r"['’]s?\s|\s+(?:has |had |just )?(?:sent|wrote|emailed)\b", after) or re.search(
        r"\b(?:from|by|of)\W*$", before
    ):
        return "from"
    return "to" if re.search(r"\b(?:to|for|into)\W*$", before) else None


def sides_of(job: Job) -> dict[str, str]:
    found: dict[str, str] = {}
    for says in job.alike:
        text, at = masked(says), 0
        for part in parse(says):
            if isinstance(part, Slot) and (side := side_of(text, at, at + 1)):
                found.setdefault(part.name, side)
            at += 1 if isinstance(part, Slot) else len(part)
    return found
