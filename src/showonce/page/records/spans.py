"""Records that span several siblings, such as a term with its definition or a title row with its details."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from showonce.page.records.marks import classes_of, is_advert
from showonce.page.records.paths import shared_step
from showonce.page.records.reading import is_blank, sort_of, text_of
from showonce.page.records.tables import Table, is_row
from showonce.page.snapshot import Node

# Siblings belong to the records when they follow at least this share of them. Adverts come less often.
USUAL = 0.6
# Longer runs between two items are sections of a page.
LONGEST_RECORD = 12
# The pattern shows within this many records.
LOOKED_AT = 24
# An item with more elements than this is a card, not a cell.
LARGEST_CELL = 3

_OPENERS = ("dt", "h1", "h2", "h3", "h4", "h5", "h6")

Kind = tuple[str, tuple[str, ...], bool]


class Span(NamedTuple):
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    opener: Node | None = None
    """The sibling that starts the picked record, where the picked one is not in every record."""


class Lines(NamedTuple):
    cells: int
    header: bool


def lines_of(items: Sequence[Node], picked: Sequence[Node]) -> Lines | None:
    """How a CSS grid without row elements breaks into records: by lines, if its columns differ in kind."""
    if len(items) < 4 or any(item.end - item.index > LARGEST_CELL for item in items[:LONGEST_RECORD]):
        return None
    tops = [item.box.y if item.box else -1 for item in items[: LONGEST_RECORD + 1]]
    width = next((place for place, top in enumerate(tops) if top != tops[0]), 0)
    if width < 2 or len(items) % width or items[0].parent is not items[-1].parent:
        return None
    sorts = [sort_of(text_of(item)) for item in items[: width * LOOKED_AT]]
    columns = [set(sorts[width + place :: width]) - {"empty"} for place in range(width)]
    if not picked and (any(len(kinds) > 1 for kinds in columns) or len(set().union(*columns)) < 2):
        return None
    figures = any(kinds and "words" not in kinds for kinds in columns)
    return Lines(width, header=figures and set(sorts[:width]) <= {"words", "empty"})


def _kind(node: Node) -> Kind:
    return node.tag, classes_of(node)[:1], is_row(node) and len(node.children) > 1


def span_of(root: Node, items: Sequence[Node], picked: Sequence[Node], table: Table | None) -> Span:
    """Which siblings go with each of `items`. The picks say so too, where they lie beside `root`."""
    assert root.parent is not None
    members = {item for item in items if item.parent is root.parent}
    if len(members) == len(root.parent.children):
        return Span()
    gaps: list[list[Node]] = [[]]
    for node in root.parent.children:
        if node in members:
            if len(gaps) > LOOKED_AT:
                break
            gaps.append([])
        elif not is_advert(node) and not is_blank(node) and (table is None or table.is_record(node)):
            gaps[-1].append(node)
    head, between, tail = gaps[0], gaps[1:-1], gaps[-1]
    beside = (
        [n for n in root.parent.children if n is not root and any(map(n.holds, picked))] if picked else []
    )
    short = [gap for gap in between if len(gap) < LONGEST_RECORD]
    if not beside and (not between or sum(map(bool, short)) < USUAL * len(between)):
        return Span()
    if not between:
        return Span(
            _steps([[node] for node in beside if node.index < root.index]),
            _steps([[node] for node in beside if node.index > root.index]),
        )

    # What stands before the first item as it does before the others opens a record.
    before: list[list[Node]] = []
    while head and root.tag not in _OPENERS:
        alike = [gap for gap in short if gap and _kind(gap[-1]) == _kind(head[-1])]
        closes = (
            not before and bool(tail) and _kind(tail[0]) == _kind(head[-1]) and head[-1].tag not in _OPENERS
        )
        if len(alike) < USUAL * len(between) or (closes and all(len(gap) == 1 for gap in alike)):
            break
        # A heading over several items heads a group.
        if head[-1].tag in _OPENERS and len(alike) < len(short):
            break
        before.insert(0, [head.pop(), *(gap.pop() for gap in alike)])
        if before[0][0].tag in _OPENERS:
            break
    opener = _opener(root, before, [head, *short, tail])
    if opener is not None:
        return Span(opener=opener)
    counts = Counter(_kind(node) for gap in short for node in gap)
    kinds: dict[Kind, list[Node]] = {}
    for node in [*(node for gap in short for node in gap), *(n for n in beside if n.index > root.index)]:
        if counts[_kind(node)] > 1 or len(between) < 3 or node in beside:
            kinds.setdefault(_kind(node), []).append(node)
    return Span(_steps(before), tuple(dict.fromkeys(_steps(list(kinds.values())))))


def _opener(root: Node, before: list[list[Node]], gaps: list[list[Node]]) -> Node | None:
    """If the opening kind also occurs without an item, the item is optional and cannot stand for a record."""
    assert root.parent is not None
    siblings = [node for node in root.parent.children if node.index < root.index]
    left = [node for gap in gaps for node in gap]
    if before:
        kind = _kind(before[0][0])
        if not any(_kind(node) == kind for node in left):
            return None
    else:
        kinds = Counter(_kind(node) for node in left if node.tag in _OPENERS)
        if root.tag in _OPENERS or not kinds or max(kinds.values()) < 2:
            return None
        kind = kinds.most_common(1)[0][0]
    order = [_kind(node) for node in root.parent.children if _kind(node) in (kind, _kind(root))]
    if kind == _kind(root) or any(one == two != kind for one, two in pairwise(order)):
        return None
    return next((node for node in reversed(siblings) if _kind(node) == kind), None)


def _steps(groups: list[list[Node]]) -> tuple[str, ...]:
    return tuple(str(shared_step(nodes)) for nodes in groups)
