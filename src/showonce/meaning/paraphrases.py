"""A phrase that no option has all the words of: a label with more words around it, or other words altogether.

Rules strike out options whose numbers, names or refusals disagree. The models only choose among the rest.
"""

import math
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import JaroWinkler

from showonce.meaning import english
from showonce.meaning.checker import opinion_back
from showonce.meaning.fitting import DEGREES, Fit
from showonce.meaning.judging import NOT_QUITE, TIED, UNCLEAR, Judge, Ruling
from showonce.meaning.leftovers import is_detail, modifies, unmet_words
from showonce.meaning.model import is_common_word, similarities
from showonce.meaning.phrases import LESS, Word

# Cosines of the sentence model.
_RELATED = 0.25  # below this the checker is not asked: it agrees too readily with texts that it cannot read
_CLOSE = 0.1  # options this near to the nearest are weighed too
_UNRELATED = 0.25  # the best of a page of unrelated options, so that a page with few does not flatter its own
_FULL_LEAD = 0.3
_SAME_THING, _SAME_WORD = 0.6, 0.7
_KNOWN_VERB = 0.45
_LOOKALIKE = 0.85  # Jaro-Winkler
_MOST_WEIGHED = 2  # each opinion takes about 20 ms
# Probabilities of the checker.
_AGREES, _LEANS, _OBJECTS = 0.9, 0.4, 0.25

# The log odds that a reworded request means an option: a logistic regression on the tuning cases, rounded.
_WEIGHTS = {
    "": -2.6,
    "lead": 20,
    "shared": -3.0,
    "number": 0.5,
    "yes": 0.17,
    "no": -0.13,
    "no back": -0.25,
    "beats": 1,
}
_WEIGHTS_ALONE = {"": -5.2, "nearness": 3, "lead": 14, "shared": -2.0, "number": 1.0, "length": 1.1}
_CLEAR_OF_RIVAL = 1.0

_WANTING = ("add", "want", "include", "use", "give", "book", "buy", "send", "put", "do", "enjoy", "attend")
_REFUSING = (
    "remove",
    "skip",
    "avoid",
    "hate",
    "cancel",
    "discard",
    "trash",
    "reduce",
    "replace",
    "ban",
    "hurt",
)


def reworded(judge: Judge) -> Ruling:
    """The one option that the phrase surely means, if any."""
    fits = usable(judge)
    if whole := [
        one for one in fits if one.touches and not one.unsaid and (one.said or one.offer.is_quantity)
    ]:
        one, *others = sorted(whole, key=lambda one: one.distance)
        if level := [other for other in others if other.distance == one.distance]:
            return Ruling(doubt=TIED, rivals=(one, *level))
        return _padded(judge, one)
    weighed = [(_odds(judge, one), one) for one in shortlist(judge, fits)]
    weighed.sort(key=lambda pair: pair[0], reverse=True)
    if not weighed or weighed[0][0] < 0:
        return Ruling()
    if len(weighed) > 1 and weighed[1][0] > weighed[0][0] - _CLEAR_OF_RIVAL:
        return Ruling(doubt=TIED, rivals=tuple(one for _, one in weighed))
    one = weighed[0][1]
    doubt = objection(judge, one) or ("" if _stance_holds(judge, one) else UNCLEAR)
    return Ruling(doubt=doubt, rivals=(one,)) if doubt else Ruling(one)


def usable(judge: Judge) -> list[Fit]:
    fits = [
        replace(one, on=on) for one in judge.fits if not one.unmet and (on := judge.state(one)) is not None
    ]
    refusals = {
        one.name.stems for one in fits if one.name.refuses
    }  # with "No onions", "Onions" need not go off
    return [one for one in fits if one.on or one.name.stems not in refusals]


def shortlist(judge: Judge, fits: list[Fit]) -> list[Fit]:
    fits = [one for one in fits if not one.offer.is_quantity]
    least = max([_RELATED, *(judge.scores[one.index] - _CLOSE for one in fits[:1])])
    return [one for one in fits[:_MOST_WEIGHED] if judge.scores[one.index] >= least]


def _padded(judge: Judge, one: Fit) -> Ruling:
    """The phrase holds a whole label, and more."""
    asked = judge.asked
    beyond = unmet_words(asked, one) or [word for word in one.left if word.text in judge.names]
    beyond = [word for word in beyond if is_detail(word) or not _means_group(word, one)]
    tangled = any(word.refused for word in one.left) and not any(word.refused for word in one.said)
    doubt = objection(judge, one)
    if not (beyond or doubt or tangled or (asked.states and not asked.refuses)) and _confirmed(judge, one):
        return Ruling(one)
    if doubt in ("", UNCLEAR) and (opposite := _turned_down(judge, one)):
        return Ruling(opposite)
    return Ruling(doubt=_missing(beyond) if beyond else doubt or UNCLEAR, rivals=(one,))


def _missing(words: list[Word]) -> str:
    return f'Nothing meets "{" ".join(word.text for word in words)}".'


def _means_group(word: Word, one: Fit) -> bool:
    return bool(one.offer.group.topic) and similarities(word.text, [one.offer.group.topic])[0] >= _SAME_THING


def _confirmed(judge: Judge, one: Fit) -> bool:
    """Whether the words around a label leave it wanted, or refused, as it was read."""
    if not judge.asked.refuses and not one.met and any(map(_sounds_refusing, one.left)):
        return False
    if (thinks := judge.opinion(one)) is None:  # "don't skimp on" refuses the skimping
        return not any(word.refused for word in judge.asked.words[:1] if word in one.left)
    return thinks.no < _OBJECTS and (thinks.yes >= _LEANS or judge.asked.refuses)


def _sounds_refusing(word: Word) -> bool:
    return max(similarities(word.text, _REFUSING)) > max(0.4, *similarities(word.text, _WANTING))


def _turned_down(judge: Judge, one: Fit) -> Fit | None:
    """The opposite, for "I detest olives": no known refusal, but the checker is sure of it both ways."""
    if (
        judge.asked.refuses
        or one.quantity
        or any(is_detail(word) or modifies(judge.asked, one, word) for word in one.left)
    ):
        return None
    opposites = [
        replace(other, on=True)
        for other in judge.fits
        if other.name.refuses and other.name.stems == one.name.stems
    ]
    opposites = opposites or [replace(one, on=False)] * one.can_go_off
    thinks = judge.opinion(one) if len(opposites) == 1 and not one.name.negative else None
    against = thinks and thinks.no >= _AGREES and judge.opinion(opposites[0])
    return opposites[0] if against and against.yes >= _AGREES else None


def evidence(judge: Judge, one: Fit) -> dict[str, float]:
    """What speaks for an option, by the names of the weights."""
    nearness = judge.scores[one.index]
    # An option that cannot be had is still a rival: "no pickles" is nearer to "Add pickles" than to "No onions".
    rivals = [
        judge.scores[other.index]
        for other in judge.fits
        if other.name.stems != one.name.stems and not (one.met and other.unmet)
    ]
    found = {
        "": 1.0,
        "nearness": nearness,
        "lead": min(nearness - max([_UNRELATED, *rivals]), _FULL_LEAD),
        # A shared word makes the cosine high whatever the rest says, as in "ear drops" and "Eye drops".
        "shared": float(bool(one.said)),
        "number": float(bool(one.met)),
        "length": math.log(min(len(judge.asked.tokens), 8)),
    }
    if (thinks := judge.opinion(one)) and (back := opinion_back(judge.asked.text, one.wish)):
        rival = next((other for other in usable(judge) if other.name.stems != one.name.stems), None)
        against = thinks.yes >= _AGREES and rival and judge.opinion(rival)
        found["beats"] = float(bool(against and against.no >= _AGREES))
        found |= {"yes": _logit(thinks.yes), "no": _logit(thinks.no), "no back": _logit(back.no)}
    return found


def _odds(judge: Judge, one: Fit) -> float:
    """Above 0 if the option is sure enough."""
    found = evidence(judge, one)
    weights = _WEIGHTS if "yes" in found else _WEIGHTS_ALONE
    return sum(weight * found[name] for name, weight in weights.items())


def _logit(share: float) -> float:
    share = min(max(share, 0.002), 0.998)
    return math.log(share / (1 - share))


def _stance_holds(judge: Judge, one: Fit) -> bool:
    """The sentence model is blind to refusals, so whether the option is wanted is checked apart."""
    thinks = judge.opinion(one)
    if thinks and thinks.no >= _AGREES and (one.said or not one.met):
        return False
    if thinks is None and one.said and one.unsaid and unmet_words(judge.asked, one):
        written, shown = (" ".join(word.text for word in words) for words in (one.left, one.unsaid))
        if similarities(written, [shown])[0] < _SAME_WORD:  # "ear" for "eye"
            return False
    if not one.on:  # "no caffeine" must not turn "Decaf" off
        opposite = judge.opinion(replace(one, on=True))
        return opposite.no >= _AGREES if opposite else bool(one.said)
    if judge.asked.refuses or not one.said:
        return True
    if judge.asked.states:
        return False
    return (thinks is not None and thinks.yes >= _AGREES) or not any(map(_sounds_refusing, one.left))


def objection(judge: Judge, one: Fit) -> str:
    """What speaks against an option, however the models like it."""
    if one.reversed or judge.is_variant(one) or not judge.keeps_name(one):
        return NOT_QUITE
    if _has_strange_verb(judge, one):
        return UNCLEAR
    if _is_other_name(one):
        return "A name must match exactly."
    if _contrasts(one):
        return NOT_QUITE
    if one.unsaid_amounts and judge.offers.count_topic(one.name.topic) > 1:
        return "It does not say which number."
    if (one.quantity or 1) > 1 and one.unsaid and (one.said or judge.scores[one.index] < _SAME_THING):
        return "It is not clear what the number counts."
    first = judge.asked.words[:1]
    beyond = [
        word
        for word in one.left
        if judge.offers.is_named(word.stem, but=one.offer)
        or (word.link in ("and", "plus") and word not in first)
        or word.text in english.VAGUE
        or (word.text in judge.names and one.unsaid)
        or (
            word.stem in DEGREES
            and (one.said or word.text == LESS != one.name.topic.partition(" ")[0])
            and not _is_mild(one)
        )
    ]
    return _missing(beyond) if beyond else ""


def _has_strange_verb(judge: Judge, one: Fit) -> bool:
    """Both models read "axe the olives" as a wish for olives. So a verb of unknown sense must fit the option."""
    words = judge.asked.everything
    verb = next((word for word, after in pairwise(words) if not word.idle and after.text == "the"), None)
    if verb is None or verb not in one.left or verb not in judge.asked.words[:1] or verb.refused:
        return False
    rest = " ".join(word.text for word in judge.asked.words[1:])
    if not one.said and similarities(rest, [one.name.topic])[0] < judge.scores[one.index]:
        return False  # the verb itself points to the option: "block the hackers"
    return max(similarities(verb.text, [*_WANTING, *(word.text for word in one.unsaid)])) < _KNOWN_VERB


def _contrasts(one: Fit) -> bool:
    """Whether it has another colour, day, size or letter than was asked for."""
    written, shown = ({word.text for word in words} for words in (one.left, one.unsaid))
    lettered = any(len(word) == 1 for word in shown) and any(map(is_detail, one.left))
    return lettered or any(kind & written and kind & shown for kind in english.CONTRASTS)


def _is_mild(one: Fit) -> bool:
    return not one.said and not english.SLIGHT.isdisjoint(word.text for word in one.name.words)


def _is_other_name(one: Fit) -> bool:
    """Whether a medicine, or another rare word, would be taken for one that is only like it."""
    rare = [word.text for word in one.unsaid if not is_common_word(word.text)]
    if rare and one.name.is_dose:
        return True
    written = [word.text for word in one.left if not is_common_word(word.text)]
    return any(JaroWinkler.similarity(word, other) >= _LOOKALIKE for word in written for other in rare)
