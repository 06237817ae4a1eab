"""Which of a person's words say one word of a heading."""

import re
from collections.abc import Sequence, Set

from rapidfuzz.distance import OSA

from showonce.meaning.names.forms import WHO, Heading, as_doer
from showonce.meaning.names.terms import Term, is_listed, stem, thesaurus

GRADED = "graded?"
"""Marks the word that follows a superlative, or is one."""

_ENDING = re.compile(r"(?:[ae]n(?:t|ce|cy)|abil?ity|able|ity|i?ness|at?ion|ive|ous|i?est|ers?|ic|al|ful|y)$")
_SHORTEST_WITH_A_SLIP = 6
_VOWELS = frozenset("aeiou")


def saying(term: Term, said: Sequence[Term], heading: Heading, context: Set[str]) -> list[Term]:
    """The same word or a synonym; failing that a related form, an abbreviation or a slip."""
    asks_who = WHO in term.senses and not any(one.word in ("when", "where", "many", "much") for one in said)
    alike = [
        one
        for one in said
        if (one.senses & term.senses and (not one.is_filler or is_listed(one) or one.written == term.written))
        or (asks_who and not one.is_filler and {f"by {one.stem}", *as_doer(one).senses} & term.senses - {WHO})
    ]
    return (
        alike
        or [one for one in said if _is_derived(one, term, said) or _is_slip(one, term)]
        or [one for one in said if _is_initials(one, heading)]
        or _spelling_out(term, [one for one in said if not one.senses & context or one.is_filler])
    )


def _is_derived(one: Term, term: Term, said: Sequence[Term]) -> bool:
    """As in "how prominent" for Prominence, and "the top rebounder" for Rebounds."""
    graded = GRADED in one.senses or any(how.word == "how" and how.end + 1 == one.start for how in said)
    if not graded or one.is_filler:
        return False
    root = _root(one.word)
    return root == _root(term.word) or bool(thesaurus().senses.get((root,), set()) & term.senses)


def _root(word: str) -> str:
    root = _ENDING.sub("", word)
    return re.sub(r"(.)\1$", r"\1", stem(root)) if len(root) > 2 else word


def _is_slip(one: Term, term: Term) -> bool:
    """Two letters swapped, or one dropped or doubled, inside a word. A changed one makes import of impart."""
    ours, theirs = one.word, term.word
    if min(len(ours), len(theirs)) < _SHORTEST_WITH_A_SLIP or is_listed(one) or not ours.isalpha():
        return False
    changed = len(ours) == len(theirs) and sorted(ours) != sorted(theirs)
    return not changed and (ours[0], ours[-1]) == (theirs[0], theirs[-1]) and OSA.distance(ours, theirs) == 1


def _is_initials(one: Term, heading: Heading) -> bool:
    if len(heading.needed) < 2 or not one.written[:2].isupper():
        return False
    initials = "".join(term.word[:1] for term in heading.needed)
    return one.word in (initials, f"{initials}s")


def _spelling_out(term: Term, said: Sequence[Term]) -> list[Term]:
    """The words for an abbreviation that neither the page nor the thesaurus explains."""
    short = term.word
    if len(term.senses) > 1 or not 2 <= len(short) <= 5 or not short.isalpha() or not term.end:
        return []
    if term.written.isupper():
        for row in (said, [one for one in said if not one.is_filler]):
            at = "".join(one.word[0] for one in row).find(short)
            if at >= 0 and not row[at].is_filler and not row[at + len(short) - 1].is_filler:
                return list(row[at : at + len(short)])
    if len(short) > 2 and (term.written.isupper() or not _VOWELS.intersection(short)):
        spelt = re.compile(short if _VOWELS.intersection(short) else ".*".join(short))
        return [one for one in said if len(one.word) > len(short) + 1 and spelt.match(one.word)]
    return []
