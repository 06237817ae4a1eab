"""Which of several look-alike siblings is which field, when a record has fewer or more than the others."""

import re
from collections import Counter
from collections.abc import Sequence

from showonce.page.records.reading import folder_of, sort_of, text_of
from showonce.page.snapshot import Node

# The best reading must beat every other by this much: about half a trait that a whole column shares.
MARGIN = 0.5
# Longer runs of siblings are a list of their own.
MOST_SIBLINGS = 16

_FORM = ((re.compile(r"\d+"), "9"), (re.compile(r"[^\W\d]+(?: [^\W\d]+)*"), "a"))

Trait = tuple[str, object]


def _traits(node: Node) -> set[Trait]:
    text = form = text_of(node)
    for pattern, sign in _FORM:
        form = pattern.sub(sign, form)
    words = text.split() or [""]
    return {
        ("sort", sort_of(text)),
        ("form", form),
        ("first", words[0]),
        ("last", words[-1]),
        ("words", min(len(words), 3)),
        ("inside", tuple(child.tag for child in node.children)),
        ("attributes", tuple(node.attrs)),
        ("style", node.attrs.get("style")),
        ("folder", folder_of(node)),
    }


class Columns:
    """What each place typically holds, learnt from the records that have a full set of siblings."""

    def __init__(self, full_sets: Sequence[Sequence[Node]]) -> None:
        self._sets = len(full_sets)
        self._counts = [
            Counter(trait for node in column for trait in _traits(node))
            for column in zip(*full_sets, strict=True)
        ]

    def choose(self, siblings: Sequence[Node], place: int) -> list[Node] | None:
        """The sibling that stands for `place`, or an empty list if it is missing. None if that is unclear."""
        if not self._sets or max(len(siblings), len(self._counts)) > MOST_SIBLINGS:
            return None
        fits = [
            [sum(counts[trait] for trait in traits) / self._sets for counts in self._counts]
            for traits in map(_traits, siblings)
        ]
        readings = [(_best([[*row[:place], *row[place + 1 :]] for row in fits]), -1)]
        for number, row in enumerate(fits):
            before = _best([other[:place] for other in fits[:number]])
            after = _best([other[place + 1 :] for other in fits[number + 1 :]])
            readings.append((before + row[place] + after, number))
        readings.sort(reverse=True)
        if len(readings) > 1 and readings[0][0] - readings[1][0] < MARGIN:
            return None
        return [siblings[readings[0][1]]] if readings[0][1] >= 0 else []


def _best(fits: list[list[float]]) -> float:
    """The highest total fit of siblings to places that keeps both in order."""
    totals = [0.0] * (len(fits[0]) + 1 if fits else 1)
    for row in fits:
        above, totals = totals, [0.0]
        for place, fit in enumerate(row):
            totals.append(max(totals[-1], above[place + 1], above[place] + fit))
    return totals[-1]
