"""What speaks against an option, however much the models like it."""

from itertools import pairwise

from rapidfuzz.distance import JaroWinkler

from showonce.meaning import english
from showonce.meaning.fitting import DEGREES, Fit
from showonce.meaning.judging import NOT_QUITE, UNCLEAR, Judge
from showonce.meaning.leftovers import is_detail, unmet_words
from showonce.meaning.model import is_common_word, similarities
from showonce.meaning.phrases import LESS, Word

_LOOKALIKE = 0.85  # Jaro-Winkler
# Cosines of the sentence model.
_COUNTED, _KNOWN_VERB, _REFUSING_VERB = 0.6, 0.45, 0.4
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


def objection(judge: Judge, one: Fit) -> str:
    """A sentence for the user, or nothing."""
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
    if (one.quantity or 1) > 1 and one.unsaid and (one.said or judge.scores[one.index] < _COUNTED):
        return "It is not clear what the number counts."
    if one.said and one.said[0].link in ("on", "in"):  # "sauce on the wings" is about the sauce
        ahead = judge.asked.words[: judge.asked.words.index(one.said[0])] if not one.said[0].idle else ()
        if one.unsaid and (things := [word for word in unmet_words(judge.asked, one) if word in ahead]):
            return missing(things)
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
    return missing(beyond) if beyond else ""


def _has_strange_verb(judge: Judge, one: Fit) -> bool:
    """Both models read "pull the olives" as a wish for olives. So an unknown verb must fit the option."""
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
    return any(
        JaroWinkler.similarity(word, other) >= _LOOKALIKE and not other.startswith(word)
        for word in written
        for other in rare
    )


def sounds_refusing(word: Word) -> bool:
    return max(similarities(word.text, _REFUSING)) > max(_REFUSING_VERB, *similarities(word.text, _WANTING))


def missing(words: list[Word]) -> str:
    return f'Nothing meets "{" ".join("less" if word.text == LESS else word.text for word in words)}".'
