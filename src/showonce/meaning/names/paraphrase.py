"""The model's say on a word that the thesaurus does not know.

The model finds "buyer" as like "seller" as "altitude" is like "elevation". So it never overrules the
thesaurus, judges one word at a time, and is not asked about words that come in pairs or series.
"""

from collections.abc import Sequence

from showonce.meaning.names.terms import Term, is_listed, stems
from showonce.values.colours import is_colour
from showonce.values.date_names import is_weekday, month_named
from showonce.values.ordinals import parse_count, parse_ordinal

# Few different attributes reach this, apart from those that are kept from the model below.
_SAME = 0.76
_IN_CONTRAST = stems(
    """husband wife father mother son daughter brother sister male female man woman boy girl child adult
    parent buyer seller north south east west left right home away indoor outdoor summer winter spring
    autumn morning evening breakfast lunch dinner daily weekly monthly yearly annual hourly gross net
    positive negative offense defense offensive defensive internal external domestic foreign public private
    upper lower front back rear urban rural first last previous next increase decrease debit credit"""
)


def is_paraphrase(strange: Sequence[Term], missing: Sequence[Term]) -> bool:
    """Whether the word that nothing accounts for stands for the heading's word that nothing says."""
    if len(strange) != 1 or len(missing) != 1:
        return False
    ours, theirs = strange[0], missing[0]
    if (is_listed(ours) and is_listed(theirs)) or _is_in_a_series(ours) or _is_in_a_series(theirs):
        return False
    return not _is_counterpart(ours.stem, theirs.stem) and _similarity(ours.word, theirs.word) >= _SAME


def _is_in_a_series(term: Term) -> bool:
    word = term.word
    if len(word) < 3 or not word.isalpha() or term.stem in _IN_CONTRAST or is_colour(word):
        return True
    return bool(parse_count(word) or parse_ordinal(word) or is_weekday(word) or month_named(word))


def _is_counterpart(one: str, other: str) -> bool:
    """Inflow and outflow, latitude and longitude, employer and employee, sunrise and sunset."""
    return one[-4:] == other[-4:] or (one[:3] == other[:3] and abs(len(one) - len(other)) <= 1)


def _similarity(one: str, other: str) -> float:
    from showonce.meaning.model import NoModel, similarities

    try:
        return similarities(one, [other])[0]
    except NoModel:
        # Without the model, a few more questions go unanswered.
        return 0
