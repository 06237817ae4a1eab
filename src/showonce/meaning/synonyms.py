"""Pairing words with the labels that mean the same."""

from collections.abc import Sequence
from itertools import product

from showonce.meaning.model import similarities
from showonce.values.text import fold

MOST_WORDS = 8
# Unrelated single words reach about this with the model.
_LEAST_SIMILARITY = 0.25
# By this much the best pairing must beat any that takes other labels.
_CLEAR_MARGIN = 0.1
_LABELS_TRIED = 3


def _scores(word: str, labels: Sequence[str]) -> dict[int, float]:
    same = [at for at, label in enumerate(labels) if fold(label) == fold(word)]
    if same:
        return dict.fromkeys(same, 1.0)
    # The model was trained on sentences, and ranks a word better inside a phrase.
    framed = similarities(f"a synonym of {word}", [f"a synonym of {label}" for label in labels])
    return {at: framed[at] for at in sorted(range(len(labels)), key=lambda at: -framed[at])[:_LABELS_TRIED]}


def _pairings(words: Sequence[str], labels: Sequence[str]) -> list[tuple[float, tuple[int, ...]]]:
    """For each set of labels its best pairing with the words, the best first."""
    scores = [_scores(word, labels) for word in words] if len(words) <= MOST_WORDS else [{}]
    ways = (way for way in product(*scores) if len(set(way)) == len(way))
    ranked = sorted((sum(own[at] for own, at in zip(scores, way, strict=True)), way) for way in ways)
    return sorted({frozenset(way): (total, way) for total, way in ranked}.values(), reverse=True)


def likeliest(words: Sequence[str], labels: Sequence[str]) -> list[str]:
    """A label for each word, however doubtful. No label is taken twice."""
    return [labels[at] for _, way in _pairings(words, labels)[:1] for at in way]


def paired(words: Sequence[str], labels: Sequence[str]) -> list[str] | None:
    """The same, or None unless it is clear which labels are meant."""
    best = _pairings(words, labels)[:2]
    if not best or (len(best) > 1 and best[0][0] - best[1][0] < _CLEAR_MARGIN):
        return None
    meant = [labels[at] for at in best[0][1]]
    alike = (similarities(word, [label])[0] for word, label in zip(words, meant, strict=True))
    return meant if min(alike, default=1) >= _LEAST_SIMILARITY else None
