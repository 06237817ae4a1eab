"""Whether some words ask for a heading.

They do if each of its words is said, in any form or by a synonym, and each word said is accounted for. So "runs"
is not "Home Runs", and "population density" is not "Population". Costs only order the headings that pass.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from showonce.meaning.names.idle import LIGHT, is_having
from showonce.meaning.names.paraphrase import is_paraphrase
from showonce.meaning.names.superlatives import SCALES, Superlative, suits_any_heading
from showonce.meaning.names.terms import (
    Term,
    companions_of,
    is_listed,
    sense,
    stem,
    stems,
    terms_of,
    thesaurus,
)

_SYNONYM, _COMPANION, _UNSAID, _IDLE, _GUESS = 0.1, 0.15, 0.25, 0.3, 0.6
TIE = 0.04

# A heading says the same without these.
_GENERIC = stems(
    "date number no name total count title level type life time size amount value status code score"
)
# To win seats is to have them, but to win games is more than to have them, and likewise with a year.
_OCCASIONS = frozenset(map(sense, ("game", "date", "year", "time", "location")))
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_AGENT = re.compile(r"(\w{3,}?)(?:[eo]rs?)")
_SPLIT = {"gf": "goals for", "ga": "goals against", "pf": "points for", "pa": "points against"}
_ENDING = re.compile(
    r"(?:[ae]n(?:t|ce|cy)|abil?ity|able|it[yi]|i?ness|at?ion|ions?|ive|ous|i?est|ers?|ic|al|y)$"
)
GRADED = "graded?"
"""Marks the word that follows a superlative, or is one."""
_SCORED, WHO = sense("scored"), "who?"


@dataclass(frozen=True)
class Heading:
    """One text of a heading, or the words of a wording that stand for one."""

    needed: tuple[Term, ...]
    optional: tuple[Term, ...] = ()

    @property
    def senses(self) -> frozenset[str]:
        return frozenset(one for term in self.needed + self.optional for one in term.senses)


@dataclass(frozen=True)
class Said:
    """The words that are left to say which heading is meant."""

    terms: Sequence[Term]
    hints: Mapping[str, float] = field(default_factory=dict)
    """What "when" or "youngest" may stand for, and how far-fetched each is."""
    context: frozenset[str] = frozenset()
    """Senses that may be said without adding anything, such as the word for what the records are."""
    taken: frozenset[str] = frozenset()
    """The stems that are a whole heading of the page."""


def _doer(term: Term) -> Term:
    """A director is who directed."""
    agent = _AGENT.fullmatch(term.word)
    return term.meaning(f"by {stem(agent[1] + 'ed')}", WHO) if agent else term


@lru_cache(maxsize=4000)
def forms(texts: tuple[str, ...]) -> tuple[Heading, ...]:
    """The ways to say a heading that has these texts."""
    spelt_out = len({text.casefold() for text in texts if text}) > 1 and any(len(text) > 4 for text in texts)
    found = []
    for text in dict.fromkeys(texts):
        main = _ASIDE.sub(" ", text).strip() or text
        for one in (main, *([_SPLIT[main.lower()]] if main.lower() in _SPLIT and not spelt_out else ())):
            terms = terms_of(one)
            if len(terms) == 1 and len(terms[0].word) <= 3 and (spelt_out or len(terms[0].word) < 3):
                # Where the page says what "G" stands for, it stands for nothing else.
                known = () if spelt_out else thesaurus().abbreviations.get(terms[0].word, ())
                own = thesaurus().senses.get((terms[0].word,), ())
                terms = [
                    Term(terms[0].word, 0, 0, terms[0].written, frozenset({terms[0].stem, *known, *own}))
                ]
            aside = terms_of(" ".join(_ASIDE.findall(text)))
            units = thesaurus().abbreviations
            found.append(
                heading_of(
                    terms,
                    [
                        term.meaning(*units.get(term.word, set()) & thesaurus().sections["units"])
                        for term in aside
                    ],
                )
            )
    return tuple(form for form in found if form.needed)


def heading_of(words: Sequence[Term], aside: Sequence[Term] = ()) -> Heading:
    terms = list(words)
    if len(terms) > 1 and terms[-1].word == "for":
        terms[-1] = Term("scored", 0, 0, "for", frozenset({_SCORED}))
    if len(terms) > 1 and terms[-1].word == "by":
        terms[-2] = terms[-2].meaning(f"by {terms[-2].stem}", WHO)
    return Heading(tuple([_doer(term) for term in terms if not term.is_filler] or terms), tuple(aside))


def hints_of(terms: Sequence[Term], superlative: Superlative | None = None) -> dict[str, float]:
    """What the question words and adjectives among the terms suggest."""
    words = [term.word for term in terms]
    hints = {scale.sense: scale.rank * _SYNONYM for scale in (superlative.scales if superlative else ())}
    for before, word in zip(["", *words], words, strict=False):
        if before == "how":
            hints |= {s.sense: s.rank * _SYNONYM for s in SCALES.get(word, ()) if not s.only_superlative}
            hints |= {sense("price"): _SYNONYM, sense("amount"): 2 * _SYNONYM} if word == "much" else {}
    if "when" in words:
        hints |= {sense("date"): 0, sense("year"): _SYNONYM, sense("time"): 2 * _SYNONYM}
    if "where" in words:
        hints |= {sense("location"): 0, sense("address"): 0} | dict.fromkeys(_PLACES, 2 * _SYNONYM)
    return hints


_PLACES = tuple(map(sense, ("city", "country", "state", "region", "continent", "venue", "office")))


def cost_of(said: Said, heading: Heading, *, paraphrase: bool = False) -> float | None:
    """How far the words are from the heading; None if they do not ask for it."""
    cost, used, unsaid = 0.0, set[Term](), []
    for term in heading.needed:
        if alike := _saying(term, said.terms, heading):
            used.update(alike)
            cost += 0 if any(one.stem == term.stem for one in alike) else _SYNONYM / len(heading.needed)
        elif hinted := [said.hints[one] for one in term.senses if one in said.hints]:
            cost += (_SYNONYM + min(hinted)) / len(heading.needed)
        else:
            unsaid.append(term)
    senses = heading.senses
    companions = companions_of(senses)
    strange = []
    for term in said.terms:
        if term in used or term.is_filler or term.senses & senses:
            continue
        if term.senses & companions:
            cost += _COMPANION
        elif _is_idle(term, said, senses, explicit=bool(used)):
            cost += _IDLE
        elif not _is_hint(term, said, senses):
            strange.append(term)
    missing = [t for t in unsaid if not (t.stem in _GENERIC or _SCORED in t.senses or t.senses & companions)]
    if len(unsaid) == len(heading.needed):
        missing = unsaid
    if strange or missing:
        if not (paraphrase and is_paraphrase(strange, missing, heading.needed)):
            return None
        cost += _GUESS
    asks_who = any(term.word in ("who", "whom") for term in said.terms)
    unheeded = (said.hints and not said.hints.keys() & senses) or (asks_who and WHO not in senses)
    return cost + _UNSAID * (len(unsaid) - len(missing)) + _SYNONYM * bool(unheeded)


def _is_idle(term: Term, said: Said, senses: frozenset[str], *, explicit: bool) -> bool:
    if term.senses & said.context:
        return True
    if term.stem in LIGHT:
        # On a page with an Amount, that word is idle only in "the amount of tax".
        after = next((one for one in said.terms if one.start == term.end + 1), None)
        return term.stem not in said.taken or (
            after is not None and (after.word == "of" or not after.is_filler)
        )
    return (
        explicit and not senses & _OCCASIONS and term.stem not in said.taken and is_having(term, said.terms)
    )


def _is_hint(term: Term, said: Said, senses: frozenset[str]) -> bool:
    if term.word in ("when", "where"):
        return True
    if term.word not in SCALES or term.word.endswith("est"):
        return False
    after_how = any(one.word == "how" and one.end + 1 == term.start for one in said.terms)
    ends_phrase = all(one.is_filler for one in said.terms if one.start == term.end + 1)
    measures = any(scale.sense in senses and not scale.only_superlative for scale in SCALES[term.word])
    return (after_how and suits_any_heading(term.word)) or (measures and ends_phrase)


def _saying(term: Term, said: Sequence[Term], heading: Heading) -> list[Term]:
    """The words that say one word of a heading."""
    doer = WHO in term.senses and not any(one.word in ("when", "where", "many", "much") for one in said)
    alike = [
        one
        for one in said
        if (one.senses & term.senses and (not one.is_filler or is_listed(one) or one.written == term.written))
        or (doer and not one.is_filler and {f"by {one.stem}", *_doer(one).senses} & term.senses - {WHO})
    ]
    return (
        alike or [one for one in said if _is_derived(one, term, said)] or _abbreviating(term, said, heading)
    )


def _is_derived(one: Term, term: Term, said: Sequence[Term]) -> bool:
    """As in "how prominent" for Prominence, and "the top rebounder" for Rebounds."""
    if not (GRADED in one.senses or any(how.word == "how" and how.end + 1 == one.start for how in said)):
        return False
    return _root(one.word) == _root(term.word)


def _root(word: str) -> str:
    root = _ENDING.sub("", word)
    return re.sub(r"(.)\1$", r"\1", stem(root)) if len(root) > 2 else word


def _abbreviating(term: Term, said: Sequence[Term], heading: Heading) -> list[Term]:
    """Abbreviations that the thesaurus does not have, either way round, and slips of the finger."""
    from rapidfuzz.distance import OSA

    initials = "".join(one.word[0] for one in heading.needed)
    for one in said:
        if len(initials) > 1 and one.word in (initials, initials + "s") and one.written[:2].isupper():
            return [one]
        if min(len(one.word), len(term.word)) > 5 and not is_listed(one) and one.word.isalpha():
            # A changed letter makes another word too often: import and impart.
            slipped = len(one.word) != len(term.word) or sorted(one.word) == sorted(term.word)
            if slipped and one.word[0] == term.word[0] and OSA.distance(one.word[:-1], term.word[:-1]) == 1 == OSA.distance(one.word, term.word):  # fmt: skip
                return [one]
    short = term.word
    if (
        is_listed(term)
        or len(term.senses) > 1
        or not 2 <= len(short) <= 5
        or not short.isalpha()
        or not term.end
    ):
        return []
    if term.written.isupper():
        for row in (said, [one for one in said if not one.is_filler]):
            at = "".join(one.word[0] for one in row).find(short)
            if at >= 0 and not row[at].is_filler and not row[at + len(short) - 1].is_filler:
                return list(row[at : at + len(short)])
    if len(short) > 2 and (term.written.isupper() or not set(short) & set("aeiou")):
        spelt = re.compile(short if set(short) & set("aeiou") else ".*".join(short))
        return [one for one in said if len(one.word) > len(short) + 1 and spelt.match(one.word)]
    return []


def cheapest(costs: Iterable[tuple[int, float | None]]) -> list[int]:
    """The places whose cost is the lowest, or as good as."""
    known = [(at, cost) for at, cost in costs if cost is not None]
    best = min((cost for _, cost in known), default=0)
    return list(dict.fromkeys(at for at, cost in known if cost <= best + TIE))


def asked_for(said: Said, headings: Sequence[tuple[str, ...]], *, paraphrase: bool) -> list[int]:
    said = replace(said, taken=taken_by(headings))
    every = ((at, form) for at, texts in enumerate(headings) for form in forms(texts))
    return cheapest((at, cost_of(said, form, paraphrase=paraphrase)) for at, form in every)


def taken_by(headings: Sequence[tuple[str, ...]]) -> frozenset[str]:
    return frozenset(
        form.needed[0].stem for texts in headings for form in forms(texts) if len(form.needed) == 1
    )
