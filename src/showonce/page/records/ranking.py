"""Which of the lists around a pick the user most likely means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2
from statistics import mean, median

from showonce.page.records.candidates import Candidate
from showonce.page.records.labels import leading_label
from showonce.page.records.likeness import Builds, sample, texts_in
from showonce.page.records.paths import line_to
from showonce.page.records.tables import Tables, is_cell, is_row, table_around
from showonce.page.snapshot import Node

# A list scores the logarithm of its length, times each factor that applies.
FIELDS_OF_OUTER = 0.2
"""Its items look like the fields of a longer-lived record around them."""
WRAPS_INNER = 0.5
"""Its items are only groups: the list inside them is the one with the data."""
UNLIKE_GROUPS = 0.8
"""It joins groups whose wrappers differ, which may be a list and its side bar."""
SEPARATE_TABLES = 0.5
"""It joins tables that are all in view, each of which a reader takes for a list of its own."""
LACKS_PICK = 0.3
"""The least that is left when no other record has anything in the picked element's place."""

# Plain items are a list of their own when they make up this share of the text around them.
FILLS_GROUP = 0.6
COMPARED = 6


@dataclass
class Option:
    """A candidate, with the records that its shape finds."""

    candidate: Candidate
    rows: list[tuple[Node, ...]]
    own: tuple[Node, ...]
    """The picked record."""

    @cached_property
    def some(self) -> list[tuple[Node, ...]]:
        return sample(self.rows, COMPARED)

    @cached_property
    def rich(self) -> bool:
        """Whether a record holds several values, unlike a cell, a tag or a labelled line."""
        counts = []
        for roots in self.some:
            count = sum(len(texts_in(root)) for root in roots)
            count += any(node.tag == "img" for node in roots[0].subtree()[:20]) and self.linked
            counts.append(count - (count == 2 and (roots[0].tag == "dt" or bool(leading_label(roots[0])))))
        return median(counts) >= 2

    @cached_property
    def linked(self) -> bool:
        return all(any("href" in n.attrs for root in roots for n in root.subtree()) for roots in self.some)


def ranked(options: Sequence[Option], pick: Node, builds: Builds, tables: Tables) -> list[Option]:
    lists = [option for option in options if len(option.rows) > 1]
    scores = [log2(1 + len(option.rows)) * _quality(option, pick, builds) for option in lists]
    qualities = [_quality(option, pick, builds) for option in lists]
    for number, inner in enumerate(lists):
        around = [
            place
            for place, outer in enumerate(lists)
            if inner.own[0] not in outer.own and any(root.holds(inner.own[0]) for root in outer.own)
        ]
        credible = [place for place in around if qualities[place] >= 0.5]
        if _are_fields(inner, lists[credible[0]] if credible else None, tables):
            scores[number] *= FIELDS_OF_OUTER
        elif qualities[number] >= 0.5:
            for place in around:
                if len(inner.rows) > len(lists[place].rows):
                    scores[place] = min(scores[place], scores[number] * (1 + WRAPS_INNER) / 2)
    order = sorted(range(len(lists)), key=lambda number: -scores[number])
    singles = sorted((option for option in options if len(option.rows) == 1), key=_single_rank)
    return [lists[number] for number in order] + singles


def _single_rank(option: Option) -> tuple[bool, bool]:
    root = option.candidate.root
    return not (is_row(root) or root.tag in ("li", "article")), not option.rich


def _quality(option: Option, pick: Node, builds: Builds) -> float:
    candidate = option.candidate
    root = candidate.root
    others = [member for member in candidate.members if member is not root][:COMPARED] or [root]
    quality = 1.0
    if is_row(root):
        if len({table_around(member) for member in candidate.members if member.visible}) > 1:
            quality *= SEPARATE_TABLES
    else:
        quality *= 0.5 + 0.5 * mean(builds.likeness(root, other) for other in others)
        if root.holds(pick):
            tags = [node.tag for node in line_to(pick, root)]
            quality *= LACKS_PICK + (1 - LACKS_PICK) * max(_reach(other, tags) for other in others)
    return quality * (1 if candidate.exact_groups else UNLIKE_GROUPS)


def _reach(node: Node, tags: list[str]) -> float:
    """How far down the picked element's line of tags this record goes."""
    level = [node]
    for depth, tag in enumerate(tags):
        level = [child for inner in level for child in inner.children if child.tag == tag]
        if not level:
            return depth / len(tags)
    return 1.0


def _are_fields(inner: Option, outer: Option | None, tables: Tables) -> bool:
    root = inner.candidate.root
    if is_cell(root):
        table = tables.of(root.parent) if root.parent else None
        # Old shops lay their cards out in a table.
        return bool(table and table.header) or not (
            inner.rich and inner.linked and not inner.candidate.others
        )
    if outer is None:
        return False
    if root.parent is not None and root.parent in outer.own and tables.of(root.parent) is not None:
        return True
    if is_row(root):
        table = tables.of(root)
        return not (table and table.header) and all(len(roots[0].children) == 2 for roots in inner.some)
    own = [node for roots in inner.rows for node in roots if any(top.holds(node) for top in outer.own)]
    share = sum(len(node.content) for node in own) / max(1, sum(len(top.content) for top in outer.own))
    sizes = Counter(roots[0].parent for roots in inner.rows).values()
    if inner.rich:
        return max(sizes) <= 2 and (share < FILLS_GROUP or bool(inner.candidate.others))
    if not (inner.linked or root.tag == "li") or leading_label(root):
        return True
    return share < FILLS_GROUP or (not root.block and max(sizes) <= 3)
