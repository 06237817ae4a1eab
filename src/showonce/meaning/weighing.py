"""How likely it is that a request in other words means an option."""

import math
from collections.abc import Mapping

from showonce.meaning.checker import opinion_back
from showonce.meaning.fitting import Fit
from showonce.meaning.judging import Judge
from showonce.meaning.model import similarities

# Cosines of the sentence model.
_UNRELATED = 0.25  # the best of a page of unrelated options, so that a page with few does not flatter its own
_FULL_LEAD = 0.3
_NO_PAIR = 0.5

# Log odds, from a logistic regression on the tuning sets, each also with its answers taken off the page.
_WEIGHTS = {"": -5.0, "lead": 12.7, "pair": 5, "shared": -1.2, "number": 4, "yes": 0.15, "no": -0.17}
_NO_BACK = -0.21
_WEIGHTS_ALONE = {
    "": -6.4,
    "lead": 11.7,
    "pair": 4.6,
    "shared": -0.8,
    "number": 4,
    "length": 0.8,
    "near": 2.4,
}
_CERTAIN = 0.998  # the checker's probabilities mean nothing beyond this


def odds(judge: Judge, one: Fit) -> float:
    """Above 0 if it is likelier than not. The checker is asked only while it could change that."""
    found = _evidence(judge, one)
    most = _logit(1)
    swing = most * (abs(_WEIGHTS["yes"]) + abs(_WEIGHTS["no"]) + abs(_NO_BACK))
    if (so_far := _total(_WEIGHTS, found)) < -swing:
        return so_far
    if (thinks := judge.opinion(one)) is None:
        return _total(_WEIGHTS_ALONE, found)
    so_far = _total(_WEIGHTS, found | {"yes": _logit(thinks.yes), "no": _logit(thinks.no)})
    back = opinion_back(judge.asked.text, one.wish) if abs(so_far) < most * abs(_NO_BACK) else None
    return so_far + _NO_BACK * _logit(back.no) if back else so_far


def _evidence(judge: Judge, one: Fit) -> dict[str, float]:
    near = judge.scores[one.index]
    # An option that cannot be had is still a rival, since it shows what the request is nearer to.
    rivals = [
        judge.scores[other.index]
        for other in judge.fits
        if other.name.stems != one.name.stems and not (one.met and other.unmet)
    ]
    unsaid = [word.text for word in one.unsaid]
    pairs = [score for word in one.left if unsaid for score in similarities(word.text, unsaid)]
    return {
        "": 1,
        "near": near,
        "lead": min(near - max([_UNRELATED, *rivals]), _FULL_LEAD),
        "pair": max(pairs, default=_NO_PAIR),  # the nearest two words that differ
        # A shared word makes the cosine high whatever the rest says, as in "ear drops" and "Eye drops".
        "shared": bool(one.said) or one.headed,
        "number": bool(one.met),
        "length": math.log(min(max(len(judge.asked.tokens), 1), 8)),
    }


def _total(weights: Mapping[str, float], found: Mapping[str, float]) -> float:
    return sum(weight * found.get(name, 0) for name, weight in weights.items())


def _logit(share: float) -> float:
    share = min(max(share, 1 - _CERTAIN), _CERTAIN)
    return math.log(share / (1 - share))
