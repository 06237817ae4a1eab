"""How likely it is that a request in other words means an option."""

import math
from collections.abc import Mapping

from showonce.meaning.checker import opinion_back
from showonce.meaning.fitting import Fit
from showonce.meaning.judging import Judge
from showonce.meaning.model import similarities

# Cosines of the sentence model.
_UNRELATED = 0.25  # the best of a page of unrelated options, so that a page with few does not flatter its own
_UNRELATED_SENTENCE = 0.22
_FULL_LEAD = 0.3
_NO_PAIR = 0.5

_MOST_RIVALS = 6

# Log odds, from a logistic regression on the tuning sets, each also with its answers taken off the page.
# That doubles the cases in which nothing fits, so the constant with the checker is raised by 0.5.
_WEIGHTS = {"": -3.7, "lead": 4.4, "sentence lead": 10.5, "pair": 3.8, "shared": -0.9, "number": 2.5}
_YES, _NO, _NO_BACK = 0.14, -0.13, -0.22  # for the checker's opinions, each in log odds
_WEIGHTS_ALONE = {
    "": -6.2,
    "near": 3.5,
    "lead": 1.1,
    "sentence lead": 13,
    "pair": 3.2,
    "shared": -1,
    "number": 2.5,
    "length": 0.8,
}
_HOPELESS = -2.5  # the checker hardly ever lifts an option from here
_CERTAIN = 0.998  # the checker's probabilities mean nothing beyond this


def odds(judge: Judge, one: Fit) -> float:
    """Above 0 if it is likelier than not. The checker is asked only while it could change that."""
    found = _evidence(judge, one)
    if (so_far := _total(_WEIGHTS, found)) < _HOPELESS:
        return so_far
    if (thinks := judge.opinion(one)) is None:
        return _total(_WEIGHTS_ALONE, found)
    so_far += _YES * _logit(thinks.yes) + _NO * _logit(thinks.no)
    back = opinion_back(judge.asked.text, one.wish) if abs(so_far) < abs(_NO_BACK * _logit(1)) else None
    return so_far + _NO_BACK * _logit(back.no) if back else so_far


def _evidence(judge: Judge, one: Fit) -> dict[str, float]:
    near = judge.scores[one.index]
    # An option that cannot be had is still a rival, since it shows what the request is nearer to.
    rivals = [
        other for other in judge.fits if other.name.stems != one.name.stems and not (one.met and other.unmet)
    ]
    # The model compares a sentence better with a sentence than with a label.
    needs = [f"i need {other.offer.topics[-1]}" for other in (one, *rivals[:_MOST_RIVALS])]
    need, *other_needs = similarities(judge.asked.text, needs)
    unsaid = [word.text for word in one.unsaid]
    pairs = [score for word in one.left if unsaid for score in similarities(word.text, unsaid)]
    return {
        "": 1,
        "near": near,
        "lead": _lead(near, [judge.scores[other.index] for other in rivals], _UNRELATED),
        "sentence lead": _lead(need, other_needs, _UNRELATED_SENTENCE),
        "pair": max(pairs, default=_NO_PAIR),  # the nearest two words that differ
        # A shared word makes the cosine high whatever the rest says, as in "ear drops" and "Eye drops".
        "shared": bool(one.said) or one.headed,
        "number": bool(one.met),
        "length": math.log(min(max(len(judge.asked.tokens), 1), 8)),
    }


def _lead(score: float, rivals: list[float], least: float) -> float:
    return min(score - max([least, *rivals]), _FULL_LEAD)


def _total(weights: Mapping[str, float], found: Mapping[str, float]) -> float:
    return sum(weight * found[name] for name, weight in weights.items())


def _logit(share: float) -> float:
    share = min(max(share, 1 - _CERTAIN), _CERTAIN)
    return math.log(share / (1 - share))
