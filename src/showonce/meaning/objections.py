"""What speaks against an option, however much the models like it."""

import re
from itertools import pairwise

from rapidfuzz.distance import JaroWinkler

from showonce.meaning import english
from showonce.meaning.fitting import DEGREES, Fit
from showonce.meaning.judging import NOT_QUITE, UNCLEAR, Judge
from showonce.meaning.leftovers import is_detail, is_verb, unmet_words
from showonce.meaning.model import is_common_word, similarities
from showonce.meaning.phrases import LESS, Word, read, stem, tokens_of

_LOOKALIKE = 0.85  # Jaro-Winkler
# Cosines of the sentence model.
_COUNTED, _KNOWN_VERB, _REFUSING_VERB = 0.6, 0.45, 0.4
_SAME_MATTER, _REASON, _AS_NEAR = 0.55, 0.2, 0.03
_SUBJECT = re.compile(r"(?:i|we|he|she|it|my|our) (?!want|need|would|will|like|also)")  # "I'm thirsty"
_CLAUSES = re.compile(r"[,;:?]|(?<!hundred)(?<!thousand) (?:with(?! my| our)|but|and|plus|also) ")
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
    counted = {amount.after for amount in judge.asked.amounts if amount.form != "times"}
    if (one.quantity or 1) > 1 and one.said and counted & {word.stem for word in one.left}:
        return "It is not clear what the number counts."
    if one.said and one.said[0].link in ("on", "in"):  # "sauce on the wings" is about the sauce
        ahead = judge.asked.words[: judge.asked.words.index(one.said[0])] if not one.said[0].idle else ()
        if one.unsaid and (things := [word for word in unmet_words(judge.asked, one) if word in ahead]):
            return missing(things)
    if stray := _stray_clause(judge, one):
        return missing(stray)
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
            and f"{word.text} up" not in judge.asked.text
            and (one.said or word.text == LESS != one.name.topic.partition(" ")[0])
            and not _is_mild(one)
        )
    ]
    return missing(beyond) if beyond else ""


def _stray_clause(judge: Judge, one: Fit) -> list[Word]:
    """The words of a clause that is about something else. One clause may not carry another along."""
    texts = _CLAUSES.split(judge.asked.text)
    clauses = [clause for text in texts if (clause := read(tokens_of(text))).words or clause.amounts]
    left = {word.stem for word in one.left} | set(map(stem, english.LIGHT_NOUNS))
    for clause in clauses if len(clauses) > 1 else ():
        if (
            not clause.words
            or not clause.stems <= left
            or (len(clause.words) == 1 and _is_lead_in(judge, clause.words[0]))
        ):
            continue
        scores = judge.offers.scores(clause)
        # The clause that carries the match need only be nearest to it. The others must be reasons or echoes.
        carries = not (one.said or one.met) and scores[one.index] >= max(
            judge.offers.scores(other)[one.index] for other in clauses
        )
        least = _REASON if carries or _SUBJECT.match(clause.text) else _SAME_MATTER
        if scores[one.index] < max(least, max(scores) - _AS_NEAR) or (one.met and not one.said):
            return list(clause.words)
    return []


def _is_lead_in(judge: Judge, word: Word) -> bool:
    """Whether it is the verb of "top it with" or "travelling with"."""
    words = judge.asked.everything
    at = next((at for at, other in enumerate(words) if other.text == word.text), None)
    return (
        at is not None
        and word.text == judge.asked.words[0].text
        and "with" in judge.asked.tokens
        and is_verb(words, at)
    )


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
