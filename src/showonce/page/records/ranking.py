"""Which of the lists around a pick the user most likely means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2
from statistics import median

from showonce.page.records.candidates import Candidate
from showonce.page.records.containers import titles_of
from showonce.page.records.labels import leading_label
from showonce.page.records.likeness import LOOKED_AT, Builds, sample, texts_in
from showonce.page.records.marks import classes_of
from showonce.page.records.paths import Step, line_to
from showonce.page.records.reading import folder_of
from showonce.page.records.tables import Tables, is_cell, is_row, table_around
from showonce.page.snapshot import Node
from showonce.program.lists import ListShape

# A list scores the logarithm of how many records have the picked element, times each factor that applies.
FIELDS_OF_OUTER = 0.2
"""Its items look like the fields of the records around them."""
GROUPS_OF_INNER = 0.75
"""The most that a list of groups gets, as a share of the score of the list inside them."""
UNLIKE_GROUPS = 0.6
"""It joins two groups whose wrappers differ, which may be a list and its side bar."""
SEPARATE_TABLES = 0.5
"""It joins tables under headings of their own, which a reader takes for separate lists."""
LACKS_PICK = 0.4
"""No other record has an element like the picked one. With more that do, this rises to 1."""
# A list of at least this quality has a say in how the lists inside and around it are read.
CREDIBLE = 0.5
# Plain items are a list of their own when they make up this share of the text around them.
FILLS_GROUP = 0.6
# An item is a field when this share of the other groups has exactly one like it.
ONE_IN_EACH = 0.6
COMPARED = 6

_SERIAL = re.compile(r"[\d\W]+|^\w$")
_DIGITS = re.compile(r"[\d.,]+|s\b")


@dataclass
class Option:
    """A candidate, with the records that its shape finds."""

    candidate: Candidate
    shape: ListShape
    rows: list[tuple[Node, ...]]
    own: tuple[Node, ...]
    """The picked record."""

    @property
    def lined(self) -> bool:
        """Whether its records are the lines of a grid of cells."""
        return self.shape.every > 1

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
    presences = [_presence(option, pick) for option in lists]
    qualities = [
        _quality(o, builds) * (LACKS_PICK + (1 - LACKS_PICK) * presence)
        for o, presence in zip(lists, presences, strict=True)
    ]
    scores = [log2(2 + (len(o.rows) - 1) * presences[n]) * qualities[n] for n, o in enumerate(lists)]
    for number, inner in enumerate(lists):
        around = [
            place
            for place, outer in enumerate(lists)
            if inner.own[0] not in outer.own and any(root.holds(inner.own[0]) for root in outer.own)
        ]
        # A field that few records have makes every list around it look poor, and none more than another.
        outer = next((lists[p] for p in around if qualities[p] >= min(CREDIBLE, qualities[number])), None)
        cells = not inner.lined and any(o.lined and o.candidate is inner.candidate for o in lists)
        if cells or _are_fields(inner, outer, builds, tables):
            scores[number] *= FIELDS_OF_OUTER
        elif qualities[number] >= CREDIBLE:
            for place in around:
                if len(inner.rows) > len(lists[place].rows):
                    scores[place] = min(scores[place], scores[number] * GROUPS_OF_INNER)
    order = [lists[number] for number in sorted(range(len(lists)), key=lambda number: -scores[number])]
    singles = sorted((option for option in options if len(option.rows) == 1), key=_single_rank)
    # The cells or lines of a list's only record are not a list of their own.
    return [option for option in order if not any(_are_parts(option, one) for one in singles)] + singles


def _are_parts(inner: Option, single: Option) -> bool:
    root, around = inner.candidate.root, single.candidate.root
    if root is around or not around.holds(inner.candidate.container) or inner.rich or inner.lined:
        return False
    return is_cell(root) or (root.tag not in ("li", "a") and len(inner.rows) <= COMPARED and not inner.linked)


def _single_rank(option: Option) -> tuple[bool, bool]:
    root = option.candidate.root
    return not option.rich, not (is_row(root) or root.tag in ("li", "article"))


def _quality(option: Option, builds: Builds) -> float:
    candidate = option.candidate
    root = candidate.root
    quality = 1.0 if candidate.exact_groups else UNLIKE_GROUPS
    if is_row(root):
        shown = {table_around(member) for member in candidate.members if member.visible}
        parts = list(filter(None, shown))
        # Headings that only count on, by year or by letter, divide one list.
        headings = {_SERIAL.sub("", title) for title in titles_of(parts)} if parts else set()
        return quality * (SEPARATE_TABLES if len(headings) > 1 else 1)
    others = [member for member in candidate.members if member is not root][:COMPARED] or [root]
    return quality * (0.5 + 0.5 * sum(builds.likeness(root, other) for other in others) / len(others))


def _presence(option: Option, pick: Node) -> float:
    """The share of the other records that have an element like the picked one."""
    if pick in option.own:
        return 1.0
    step = Step(pick.tag, classes=classes_of(pick)[:1])
    tags = [node.tag for node in line_to(pick, next(root for root in option.own if root.holds(pick)))]
    worded = bool(pick.content)
    others = [roots for roots in option.some if roots != option.own]
    count = 0
    for roots in others:
        level = list(roots)
        for tag in tags:
            level = [child for node in level for child in node.children if child.tag == tag]
        if not level and step.named:
            level = [node for root in roots for node in root.subtree()[:LOOKED_AT] if step.matches(node)]
        count += any(bool(node.content) == worded for node in level[:COMPARED])
    return count / len(others)


def _one_of_a_kind(inner: Option, builds: Builds) -> bool:
    """Whether the picked item differs from its siblings, while most other groups have one just like it."""
    root = inner.candidate.root
    groups: dict[Node | None, list[Node]] = {}
    for roots in inner.rows[: COMPARED**2]:
        groups.setdefault(roots[0].parent, []).append(roots[0])
    groups.pop(root.parent, None)
    siblings = [roots[0] for roots in inner.rows if roots[0].parent is root.parent and roots[0] is not root]
    if not groups or len(texts_in(root)) > 3 or len(siblings) > COMPARED * 2:
        return False

    def first_words(node: Node) -> str:
        return next((text.own_text for text in texts_in(node)), "")

    # Cards in a grid differ by their badges too, but not in the same way in row after row.
    looks: list[Callable[[Node], object]] = [first_words] if len(texts_in(root)) > 1 else []
    if any(map(str.isdigit, root.content)) and not inner.linked:
        looks.append(lambda node: _DIGITS.sub("", node.content))
    if len(groups) > 1 and not inner.rich:
        looks.append(lambda node: tuple(map(folder_of, node.subtree())))
    if len(groups) > 1 or not inner.rich:
        looks += [builds.parts, classes_of]
    for look in looks:
        mine = look(root)
        if all(look(sibling) != mine for sibling in siblings):
            twins = [sum(look(node) == mine for node in group) for group in groups.values()]
            if twins.count(1) >= ONE_IN_EACH * len(twins) and max(twins) == 1 and not _all_linked(inner):
                return True
    return False


def _all_linked(option: Option) -> bool:
    """Whether each item leads to a page of its own, as cards do."""
    links = [
        next((n.attrs["href"] for n in roots[0].subtree() if "href" in n.attrs), "") for roots in option.some
    ]
    return option.rich and all(links) and len(set(links)) == len(links)


def _are_fields(inner: Option, outer: Option | None, builds: Builds, tables: Tables) -> bool:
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
    sizes = Counter(roots[0].parent for roots in inner.rows).values()
    if (max(sizes) == 1 and len(outer.rows) >= len(inner.rows)) or _one_of_a_kind(inner, builds):
        return True
    if inner.rich and max(sizes) > 2:
        return False
    own = [node for roots in inner.rows for node in roots if any(top.holds(node) for top in outer.own)]
    share = sum(len(node.content) for node in own) / max(1, sum(len(top.content) for top in outer.own))
    if inner.rich:
        return share < FILLS_GROUP / 2 or bool(inner.candidate.others)
    if not (inner.linked or root.tag == "li") or leading_label(root):
        return True
    # A group has nothing of its own but a heading.
    if root.block and sum(not any(n.holds(t) for n in own) for top in outer.own for t in texts_in(top)) <= 1:
        return False
    return (share < FILLS_GROUP and max(sizes) <= COMPARED * 2) or (not root.block and max(sizes) <= 3)
