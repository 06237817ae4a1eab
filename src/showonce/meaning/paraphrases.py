"""A phrase that no option has all the words of: a label with more words around it, or other words altogether.

Rules strike out options whose numbers, names or refusals disagree. The models only choose among the rest.
"""

from dataclasses import replace

from showonce.meaning.checker import AGREES, LEANS, OBJECTS
from showonce.meaning.fitting import Fit
from showonce.meaning.judging import TIED, UNCLEAR, Judge, Ruling
from showonce.meaning.leftovers import is_detail, is_verb, modifies, unmet_words
from showonce.meaning.model import similarities
from showonce.meaning.objections import missing, objection, sounds_refusing
from showonce.meaning.phrases import Word
from showonce.meaning.weighing import odds

# Cosines of the sentence model.
_RELATED = 0.2  # below this the checker is not asked: it agrees too readily with texts that it cannot read
_CLOSE = 0.1  # an option this near to the nearest is weighed too
_SAME_THING, _SAME_WORD = 0.6, 0.7
_MOST_WEIGHED = 3
_CLEAR_OF_RIVAL = 1.0  # in log odds


def reworded(judge: Judge) -> Ruling:
    """The one option that the phrase surely means, if any."""
    fits = judge.usable
    if whole := [one for one in fits if one.touches and not one.unsaid and one.said]:
        one, *others = sorted(whole, key=lambda one: one.distance)
        if level := [other for other in others if other.distance == one.distance]:
            return Ruling(doubt=TIED, rivals=(one, *level))
        return _padded(judge, one)
    if not (judge.asked.words or judge.asked.amounts):
        return Ruling()
    ruling = _likeliest(judge, fits)
    if judge.asked.refuses and "not" in judge.asked.tokens and not (ruling.fit or ruling.doubt):
        # "I can't swim" is a reason for lessons, and refuses nothing on the page.
        needs = [
            replace(one, on=True) for one in judge.fits if not (one.touches or one.unmet or one.name.refuses)
        ]
        return _likeliest(judge, needs)
    return ruling


def _likeliest(judge: Judge, fits: list[Fit]) -> Ruling:
    fits = [one for one in fits if not one.offer.is_quantity][:_MOST_WEIGHED]
    least = max([_RELATED, *(judge.scores[one.index] - _CLOSE for one in fits[:1])])
    weighed = [(odds(judge, one), one) for one in fits if judge.scores[one.index] >= least]
    weighed.sort(key=lambda pair: pair[0], reverse=True)
    if not weighed or weighed[0][0] < 0:
        return Ruling()
    if len(weighed) > 1 and weighed[1][0] > weighed[0][0] - _CLEAR_OF_RIVAL:
        return Ruling(doubt=TIED, rivals=tuple(one for _, one in weighed))
    one = weighed[0][1]
    doubt = objection(judge, one) or ("" if _stance_holds(judge, one) else UNCLEAR)
    return Ruling(doubt=doubt, rivals=(one,)) if doubt else Ruling(one)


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
    return Ruling(doubt=missing(beyond) if beyond else doubt or UNCLEAR, rivals=(one,))


def _means_group(word: Word, one: Fit) -> bool:
    return bool(one.offer.group.topic) and similarities(word.text, [one.offer.group.topic])[0] >= _SAME_THING


def _confirmed(judge: Judge, one: Fit) -> bool:
    """Whether the words around a label leave it wanted, or refused, as it was read."""
    thinks, words = judge.opinion(one), judge.asked.everything
    verbs = [word for at, word in enumerate(words) if word in one.left and (not thinks or is_verb(words, at))]
    new = one.said[0].link in ("a", "an", "some")  # nobody takes away "a" label
    if not (judge.asked.refuses or new) and any(map(sounds_refusing, verbs)):
        return False
    if thinks is None:  # "don't skimp on" refuses the skimping
        return not any(word.refused for word in judge.asked.words[:1] if word in one.left)
    return thinks.no < OBJECTS and (thinks.yes >= LEANS or judge.asked.refuses)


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
    against = thinks and thinks.no >= AGREES and judge.opinion(opposites[0])
    return opposites[0] if against and against.yes >= AGREES else None


def _stance_holds(judge: Judge, one: Fit) -> bool:
    """The sentence model is blind to refusals, so whether the option is wanted is checked apart."""
    thinks = judge.opinion(one)
    if thinks and thinks.no >= AGREES and (one.said or not one.met):
        return False
    if thinks is None and one.said and one.unsaid and unmet_words(judge.asked, one):
        written, shown = (" ".join(word.text for word in words) for words in (one.left, one.unsaid))
        if similarities(written, [shown])[0] < _SAME_WORD:  # "ear" for "eye"
            return False
    if not one.on:  # "no caffeine" must not turn "Decaf" off
        opposite = judge.opinion(replace(one, on=True))
        return opposite.no >= AGREES if opposite else bool(one.said)
    if judge.asked.refuses and not one.name.negative:
        opposite = thinks and judge.opinion(replace(one, on=False))
        return bool(
            thinks and opposite and thinks.no < OBJECTS and opposite.yes < LEANS and opposite.no > thinks.no
        )
    if judge.asked.refuses or not one.said:
        return True
    if judge.asked.states:
        return False
    return (thinks is not None and thinks.yes >= AGREES) or not any(map(sounds_refusing, one.left))
