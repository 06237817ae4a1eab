"""Pairing words with the labels that mean the same."""

from collections.abc import Sequence

from showonce.meaning.model import similarities
from showonce.values.text import fold

# Unrelated single words reach about this with the model.
_LEAST_SIMILARITY = 0.25


def paired(words: Sequence[str], labels: Sequence[str]) -> list[int | None]:
    """For each word the index of its label, no label twice. None where no label is like it."""
    scores = [
        (1.0 if fold(word) == fold(labels[index]) else score, at, index)
        for at, word in enumerate(words)
        for index, score in enumerate(similarities(word, labels))
    ]
    found: list[int | None] = [None] * len(words)
    for score, at, index in sorted(scores, reverse=True):
        if score >= _LEAST_SIMILARITY and found[at] is None and index not in found:
            found[at] = index
    return found
