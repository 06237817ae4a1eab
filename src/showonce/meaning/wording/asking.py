"""What kind of answer a sentence wants."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from showonce.meaning.names.idle import may_be_idle
from showonce.meaning.names.spellings import word_set
from showonce.meaning.names.superlatives import Superlative
from showonce.meaning.names.terms import Term, stem
from showonce.meaning.wording.model import Asks
from showonce.values.date_names import is_weekday, month_named
from showonce.values.dates import date_readings
from showonce.values.quantities import is_blank

QUESTION_WORDS = word_set("what whats which who whos whom whose when where how")
AUXILIARIES = word_set("is are was were do does did has have had should")
_BY_WORD: dict[str, Asks] = {"when": "time", "where": "place", "who": "name", "whom": "name", "whos": "name"}
_BEFORE_A_VALUE = word_set("is was are were 's whats me us find show get know")
_NO_DIGITS = re.compile(
    r"\b(?:free|zero|one|two|three|unlimited|out of stock|sold out|daily|weekly)\b", re.IGNORECASE
)
_MOMENT = re.compile(
    r"\b(?:1\d|20)\d\d(?!\d)|\d[:/]\d|\d[-.]\d+[-.]\d|\d ?(?:[ap]\.?m|bce?|ad|ce)\b"
    r"|\b(?:ago|to(?:day|morrow|night)|yesterday|daily|noon|midnight|now|spring|summer|autumn|winter|week|century)",
    re.IGNORECASE,
)


def asks_for(terms: Sequence[Term], superlative: Superlative | None = None) -> Asks | None:
    words = [term.word for term in terms]
    for at, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=False)):
        if word == "how" and after in ("many", "much", "often"):
            return "amount"
        if word in _BY_WORD:
            return _BY_WORD[word]
        if word == "names" or (word == "which" and after.endswith("s") and stem(after) == stem(after[:-1])):
            return "name"
        if word == "which" or (superlative and terms[at] in superlative.terms):
            return None
        if word in ("count", "headcount") or (word == "number" and after == "of"):
            return "amount"
    return None


def is_question(terms: Sequence[Term], text: str) -> bool:
    """As opposed to an order. "Could you delete it?" is none, and "Did I delete it" is one."""
    words = [term.word for term in terms]
    polite = words[:2] in (["can", "you"], ["could", "you"], ["would", "you"], ["will", "you"])
    return bool(words) and (words[0] in QUESTION_WORDS | AUXILIARIES or (text.endswith("?") and not polite))


def is_yes_or_no(terms: Sequence[Term]) -> bool:
    words = [term.word for term in terms]
    return (
        bool(words)
        and words[0] in AUXILIARIES
        and not {"you", "know"} & set(words)
        and not QUESTION_WORDS.intersection(words)
    )


def wants_the_value(terms: Sequence[Term], superlative: Superlative, things: Collection[str]) -> bool | None:
    """Whether it asks "What is the highest price?" and not "Which has the highest price?". None if either."""
    words = [term.word for term in terms]
    at = terms.index(superlative.terms[0])
    if asks_for(terms, superlative) in ("amount", "time") or "how" in words[:at]:
        return True
    if {"who", "whos", "whose", "whom", "which", "where", "one", "name", "leader"} & set(words):
        return False
    for place, term in enumerate(terms):
        if term.senses.intersection(things) and (place < at or not any(t.is_filler for t in terms[at:place])):
            return False
    if not any(not term.is_filler for term in terms[at + len(superlative.terms) :]):
        return False
    if words[at - 1 : at] == ["the"] and at > 1:
        return words[at - 2] in _BEFORE_A_VALUE and not (len(words) > at + 1 and words[at + 1].endswith("ed"))
    return None


def asks_about_the_extreme(terms: Sequence[Term], superlative: Superlative, things: Collection[str]) -> bool:
    """As "What is the budget of the longest film?" does, which is not after the greatest budget."""
    at = terms.index(superlative.terms[0])
    before, after = terms[:at], terms[at + len(superlative.terms) :]
    if not before or before[0].word in ("by", "in", "for"):
        return False
    for word, term in pairwise(before):
        if word.word in ("which", "what") and not (may_be_idle(term) or term.senses.intersection(things)):
            return (
                word.word == "which"
                or terms[-1] is superlative.terms[-1]
                or bool(after and after[0].senses.intersection(things))
            )
    asked = [t for t in before if not (may_be_idle(t) or t.senses.intersection(things))]
    of_a_thing = bool(after and after[0].senses.intersection(things)) or any(
        term.word in ("of", "with") and term.start > asked[-1].start for term in before if asked
    )
    return any(term.word not in QUESTION_WORDS for term in asked) and of_a_thing


def is_answer_to(asks: Asks | None, text: str) -> bool:
    """A last check on a reworded question: a name does not say how many, and a date does not say where."""
    has_digit = any(map(str.isdigit, text))
    if asks == "amount":
        return has_digit or is_blank(text) or bool(_NO_DIGITS.search(text))
    if asks == "time":
        words = re.findall(r"\w+", text)
        return bool(_MOMENT.search(text)) or any(is_weekday(word) or month_named(word) for word in words)
    return asks is None or (any(map(str.isalpha, text)) and not date_readings(text))
