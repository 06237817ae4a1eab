"""Whether some words ask for a heading.

They do if each of its words is said, in any form or by a synonym, and each word said is accounted for. So
"runs" is not "Home Runs", and "population density" is not "Population". Costs only order those that pass.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from showonce.meaning.names.alike import saying
from showonce.meaning.names.forms import SCORED, TAUGHT, WHO, Heading, forms
from showonce.meaning.names.idle import LIGHT, is_having
from showonce.meaning.names.paraphrase import is_paraphrase
from showonce.meaning.names.superlatives import SCALES, Superlative, suits_any_heading
from showonce.meaning.names.terms import Term, is_listed, sense, senses_of, stems

# The further a word is from the heading's own, the more it costs.
_ASIDE, _SYNONYM, _COMPANION, _UNSAID, _IDLE, _GUESS = 0.05, 0.1, 0.15, 0.25, 0.3, 0.6
TIE = 0.04
SUM = sense("sum")

# A heading says the same without these.
_GENERIC = stems("date number no name total count title level type life time size amount value status score")
_USUAL = stems(
    """top max mean average avg overall current annual monthly base list retail unit estimated approx
    official main primary full standard regular"""
)
_RATES = senses_of("price rent distance")
# To win seats is to have them, but to win games is more than to have them, and likewise with a year.
_OCCASIONS = senses_of("game date year time location")
_PLACES = senses_of("city country state region continent venue office")
_WHEREABOUTS = _PLACES | senses_of(
    """location address headquarters birthplace origin destination capital room website team company
    department school shop hotel building rank position"""
)
_MANNERS = senses_of("rating rank phone email")


@dataclass(frozen=True)
class Siblings:
    """What a page's headings tell about each other."""

    whole: frozenset[str] = frozenset()
    """The stems that are a heading by themselves."""
    shared: frozenset[str] = frozenset()
    """What several headings are kinds of, as Gold and Silver are of medals. It names their Total."""


def siblings_of(headings: Sequence[tuple[str, ...]]) -> Siblings:
    every = [forms(texts) for texts in headings]
    along = Counter(word for own in every for word in set().union(*(form.companions for form in own)))
    return Siblings(
        frozenset(form.needed[0].stem for own in every for form in own if len(form.needed) == 1),
        frozenset(word for word, count in along.items() if count > 1),
    )


@dataclass(frozen=True)
class Said:
    """The words that are left to say which heading is meant."""

    terms: Sequence[Term]
    hints: Mapping[str, float] = field(default_factory=dict)
    """What "when" or "youngest" may stand for, and how far-fetched each is."""
    context: frozenset[str] = frozenset()
    """Senses that may be said without adding anything, such as the word for what the records are."""
    siblings: Siblings = Siblings()


def hints_of(terms: Sequence[Term], superlative: Superlative | None = None) -> dict[str, float]:
    """What the question words and adjectives among the terms suggest."""
    words = [term.word for term in terms]
    hints = {scale.sense: scale.rank * _SYNONYM for scale in (superlative.scales if superlative else ())}
    for before, word in zip(["", *words], words, strict=False):
        if before == "how":
            hints |= {s.sense: s.rank * _SYNONYM for s in SCALES.get(word, ()) if not s.only_superlative}
            hints |= {sense("price"): _SYNONYM, sense("amount"): 2 * _SYNONYM} if word == "much" else {}
    if "when" in words or any(map(_is_what_time, pairwise(words))):
        hints |= {sense("date"): 0, sense("year"): _SYNONYM, sense("time"): 2 * _SYNONYM}
    if "where" in words:
        hints |= {sense("location"): 0, sense("address"): 0} | dict.fromkeys(_PLACES, 2 * _SYNONYM)
    return hints


def _is_what_time(words: tuple[str, str]) -> bool:
    return words[0] in ("what", "which") and words[1] in ("time", "day", "date")


def cost_of(said: Said, heading: Heading, *, paraphrase: bool = False) -> float | None:
    """How far the words are from the heading; None if they do not ask for it."""
    if not _can_answer(said.terms, heading):
        return None
    cost, used, unsaid = 0.0, set[int](), []
    for term in heading.needed:
        if alike := saying(term, said.terms, heading, said.context) or _totalling(term, said, heading):
            used.update(one.start for one in alike)
            cost += 0 if any(one.stem == term.stem for one in alike) else _SYNONYM / len(heading.needed)
        elif hinted := [said.hints[one] for one in term.senses if one in said.hints]:
            cost += (_SYNONYM + min(hinted)) / len(heading.needed)
        else:
            unsaid.append(term)
    missing = [term for term in unsaid if len(unsaid) == len(heading.needed) or not _may_go(term, heading)]
    if len(missing) > paraphrase:
        return None
    strange = _repeating(said.terms, heading)
    for term in said.terms:
        if term.start in used or term.is_filler or term.senses & heading.senses:
            continue
        if term.senses & heading.companions and not _is_occasion(term, said.terms):
            cost += _COMPANION
        elif _is_idle(term, said, heading, explicit=bool(used)):
            cost += _IDLE
        elif not _is_hint(term, said, heading):
            strange.append(term)
    if (strange or missing) and not (paraphrase and is_paraphrase(strange, missing)):
        return None
    spoken = {one for term in said.terms for one in term.senses}
    unheeded = (said.hints and not said.hints.keys() & heading.senses) or (
        "who" in spoken and WHO not in heading.senses
    )
    cost += _SYNONYM * bool(unheeded) + _ASIDE * any(not term.senses & spoken for term in heading.aside)
    return cost + _GUESS * len(missing) + _UNSAID * (len(unsaid) - len(missing))


def _can_answer(terms: Sequence[Term], heading: Heading) -> bool:
    """The CEO is no answer to "Where is the CEO from?", nor the Gold to "How did they win gold?"."""
    words = [term.word for term in terms]
    is_known = any(is_listed(term) or WHO in term.senses for term in heading.needed)
    if "where" in words and is_known and not heading.senses & _WHEREABOUTS:
        return False
    asks_how = any(one == "how" and other in ("do", "does", "did") for one, other in pairwise(words))
    return not asks_how or bool(heading.senses & _MANNERS) or any(TAUGHT in t.senses for t in heading.needed)


def _repeating(terms: Sequence[Term], heading: Heading) -> list[Term]:
    """The "home" of "homers at home" is no part of the heading Home Runs."""
    whole = frozenset.intersection(*(term.senses for term in heading.needed)) if heading.needed[1:] else None
    if not whole or not any(term.senses & whole for term in terms):
        return []
    after_a_place = [term for before, term in pairwise(terms) if before.word in ("at", "in", "on", "from")]
    return [term for term in after_a_place if term.senses & heading.senses and not term.senses & whole]


def _is_occasion(term: Term, terms: Sequence[Term]) -> bool:
    """The "game" of "wins in a game" narrows the question, where that of "games won" does not."""
    before = [one.word for one in terms if one.start < term.start][-2:]
    return before in (["in", "a"], ["in", "one"], ["on", "a"], ["on", "one"])


def _totalling(term: Term, said: Said, heading: Heading) -> list[Term]:
    if SUM not in term.senses or len(heading.needed) > 1:
        return []
    kinds = [one for one in said.terms if one.senses & said.siblings.shared and one.word.endswith("s")]
    return [one for one in kinds if not is_having(one, said.terms) and one.stem not in said.siblings.whole]


def _may_go(term: Term, heading: Heading) -> bool:
    """Whether the heading is still meant without this word."""
    at, first, last = heading.needed.index(term), heading.needed[0], heading.needed[-1]
    if TAUGHT in term.senses:
        return term.stem in _GENERIC and SUM not in term.senses
    if term is not last and (term.stem in _USUAL or sense("rating") in last.senses):
        return True
    # "Price per night" is the price and "Distance to centre" the distance. "GDP per capita" is not the GDP.
    if (
        at
        and first.senses & _RATES
        and (heading.needed[1].word == "per" or heading.needed[1].start > first.end + 1)
    ):
        return True
    return term.stem in _GENERIC or SCORED in term.senses or bool(term.senses & heading.companions)


def _is_idle(term: Term, said: Said, heading: Heading, *, explicit: bool) -> bool:
    if term.senses & said.context:
        return True
    is_heading = term.stem in said.siblings.whole
    if term.stem in LIGHT:
        # On a page with an Amount, that word is idle only in "the amount of tax".
        after = next((one for one in said.terms if one.start == term.end + 1), None)
        qualifies = after is not None and (after.word == "of" or not after.is_filler)
        return not is_heading or qualifies or (term.word == "total" and explicit)
    return explicit and not is_heading and not heading.senses & _OCCASIONS and is_having(term, said.terms)


def _is_hint(term: Term, said: Said, heading: Heading) -> bool:
    before = next((one.word for one in said.terms if one.end + 1 == term.start), "")
    if term.word in ("when", "where") or _is_what_time((before, term.word)):
        return True
    if term.word not in SCALES or term.word.endswith("est"):
        return False
    ends_phrase = all(one.is_filler for one in said.terms if one.start == term.end + 1)
    measures = any(one.sense in heading.senses and not one.only_superlative for one in SCALES[term.word])
    return (before == "how" and suits_any_heading(term.word)) or (measures and ends_phrase)


def cheapest(costs: Iterable[tuple[int, float | None]]) -> list[int]:
    """The places whose cost is the lowest, or as good as."""
    known = [(at, cost) for at, cost in costs if cost is not None]
    best = min((cost for _, cost in known), default=0)
    return list(dict.fromkeys(at for at, cost in known if cost <= best + TIE))


def asked_for(said: Said, headings: Sequence[tuple[str, ...]], *, paraphrase: bool) -> list[int]:
    every = ((at, form) for at, texts in enumerate(headings) for form in forms(texts))
    return cheapest((at, cost_of(said, form, paraphrase=paraphrase)) for at, form in every)
