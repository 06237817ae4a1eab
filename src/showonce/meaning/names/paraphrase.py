"""The model's say on words that the thesaurus does not know.

The model finds silver about as like gold as a cab is like a taxi. So it never overrules the thesaurus, and it
is never asked about a word that adds a condition.
"""

from collections.abc import Sequence

from showonce.meaning.names.terms import Term, is_listed

_SAME = 0.8


def is_paraphrase(strange: Sequence[Term], missing: Sequence[Term], heading: Sequence[Term]) -> bool:
    """Whether the words that nothing accounts for stand for the heading's words that nothing says."""
    if not strange or not missing or len(strange) > len(missing) + 1:
        return False
    if all(map(is_listed, strange)) and all(map(is_listed, missing)):
        return False
    if not all(term.word.isalpha() for term in (*strange, *missing)):
        return False
    return _similarity(strange, missing) >= _SAME


def _similarity(ours: Sequence[Term], theirs: Sequence[Term]) -> float:
    from showonce.meaning.model import NoModel, similarities

    try:
        return similarities(" ".join(t.word for t in ours), [" ".join(t.word for t in theirs)])[0]
    except NoModel:
        return 0
