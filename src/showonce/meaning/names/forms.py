"""The ways to say a heading: its own words, its hidden texts, and what its abbreviation usually means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from showonce.meaning.names.terms import Term, companions_of, sense, stem, terms_of, thesaurus

SCORED = sense("scored")
WHO = "who?"
"""Marks a word like "Director", which answers "who"."""
TAUGHT = "taught?"
"""Marks a word of a macro's own wording. Its "average" is there for a reason."""

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_AGENT = re.compile(r"(\w{3,}?)[eo]rs?")
_TWO_WORDS = {"gf": "goals for", "ga": "goals against", "pf": "points for", "pa": "points against"}
_LONGEST_ABBREVIATION = 3


@dataclass(frozen=True)
class Heading:
    """One text of a heading, or the words of a wording that stand for one."""

    needed: tuple[Term, ...]
    aside: tuple[Term, ...] = ()
    """What stands in brackets, mostly a unit."""

    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset(one for term in self.needed + self.aside for one in term.senses)

    @cached_property
    def companions(self) -> set[str]:
        return companions_of(self.senses)


def as_doer(term: Term) -> Term:
    """A director is who directed."""
    agent = _AGENT.fullmatch(term.word)
    return term.meaning(f"by {stem(agent[1] + 'ed')}", WHO) if agent else term


def heading_of(words: Sequence[Term], aside: Sequence[Term] = ()) -> Heading:
    terms = list(words)
    if len(terms) > 1 and terms[-1].word == "for":
        terms[-1] = Term("scored", 0, 0, "for", frozenset({SCORED}))
    if len(terms) > 1 and terms[-1].word == "by":
        terms[-2] = terms[-2].meaning(f"by {terms[-2].stem}", WHO)
    return Heading(tuple([as_doer(term) for term in terms if not term.is_filler] or terms), tuple(aside))


@lru_cache(maxsize=4000)
def forms(texts: tuple[str, ...]) -> tuple[Heading, ...]:
    spelt_out = len({text.casefold() for text in texts if text}) > 1 and any(len(text) > 4 for text in texts)
    found = []
    for text in dict.fromkeys(texts):
        main = _ASIDE.sub(" ", text).strip() or text
        aside = list(map(_as_unit, terms_of(" ".join(_ASIDE.findall(text)))))
        terms = terms_of(main)
        if len(terms) == 1 and len(terms[0].word) <= _LONGEST_ABBREVIATION:
            terms = [_as_abbreviation(terms[0], spelt_out=spelt_out or main.lower() in _TWO_WORDS)]
        found.append(heading_of(terms, aside))
        if main.lower() in _TWO_WORDS and not spelt_out:
            found.append(heading_of(terms_of(_TWO_WORDS[main.lower()]), aside))
    return tuple(form for form in found if form.needed)


def _as_unit(term: Term) -> Term:
    book = thesaurus()
    return term.meaning(*book.abbreviations.get(term.word, set()) & book.sections["units"])


def _as_abbreviation(term: Term, *, spelt_out: bool) -> Term:
    """Where the page says what "G" stands for, it stands for nothing else."""
    book = thesaurus()
    own = {term.stem, *book.senses.get((term.stem,), ())}
    usual = (
        set()
        if spelt_out
        else (term.senses | book.abbreviations.get(term.word, set())) - book.sections["units"]
    )
    # No place in the text means that the letters are not to be matched with initials.
    return Term(term.word, 0, 0 if spelt_out else term.end, term.written, frozenset(own | usual))
