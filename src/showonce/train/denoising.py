"""Span corruption: runs of tokens are hidden behind sentinels, and the target spells them out."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

NOISE = 0.15
"""The share of the tokens that is hidden, as in T5 and HTML-T5."""


def _hidden(length: int) -> int:
    return max(1, round(length * NOISE))


def span_count(length: int, mean_span: float) -> int:
    """How many spans, and so sentinels, a text of `length` tokens gets."""
    return max(1, round(_hidden(length) / mean_span))


def _parts(total: int, count: int, random: Random) -> list[int]:
    """`count` positive lengths that add up to `total`, each way of cutting being as likely."""
    cuts = sorted(random.sample(range(1, total), count - 1))
    return [end - start for start, end in pairwise([0, *cuts, total])]


def corrupt(
    tokens: Sequence[int], *, mean_span: float, sentinels: Sequence[int], random: Random
) -> tuple[list[int], list[int]]:
    """The input and the target for `tokens`, of which there is at least one. Neither has an end mark.

    With a b c d e and the sentinels X and Y, they may be "a X d Y" and "X b c Y e".
    """
    hidden, count = _hidden(len(tokens)), span_count(len(tokens), mean_span)
    # Spans never touch, but one may open or close the text: the two outer gaps are drawn one too long.
    gaps = _parts(len(tokens) - hidden + 2, count + 1, random)
    at = gaps[0] - 1
    source, target = list(tokens[:at]), []
    for sentinel, span, gap in zip(sentinels[:count], _parts(hidden, count, random), gaps[1:], strict=True):
        target += [sentinel, *tokens[at : at + span]]
        source += [sentinel, *tokens[at + span : at + span + gap]]
        at += span + gap
    return source, target
