"""How alike two elements are built."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from showonce.page.records.marks import class_names, classes_of, is_advert, names_furniture
from showonce.page.records.reading import has_text, sort_of
from showonce.page.records.tables import cells_of, is_row
from showonce.page.snapshot import Node

# The start of an element shows its build; looking further would make large wrappers slow.
LOOKED_AT = 60
# Elements of one class may lack most fields and still be records. Others must be largely the same inside.
ALIKE_IN_CLASS = 0.35
ALIKE_UNNAMED = 0.45
ALIKE_ACROSS_CLASSES = 0.7

_PHRASING = frozenset(("b", "i", "em", "strong", "br", "sup", "sub", "u", "font", "wbr", "mark"))

Item = TypeVar("Item")


def sample(items: Sequence[Item], size: int) -> list[Item]:
    """Some from the start, where alternating kinds both show, and some from all along the rest."""
    if len(items) <= size:
        return list(items)
    start = size // 2
    stride = (len(items) - 1 - start) / (size - start - 1)
    return [*items[:start], *(items[start + round(n * stride)] for n in range(size - start))]


@lru_cache(maxsize=4096)
def _tokens(tag: str, written: str) -> tuple[str, ...]:
    return (tag, *(f".{name}" for name in class_names(written)[:2]))


class Builds:
    """Compares elements, and remembers what it has seen of each."""

    def __init__(self) -> None:
        self._parts: dict[Node, frozenset[str]] = {}

    def parts(self, node: Node) -> frozenset[str]:
        """The tags and classes inside it."""
        if node not in self._parts:
            inside = node.document.nodes[node.index + 1 : min(node.end, node.index + 1 + LOOKED_AT)]
            kinds = {(n.tag, n.attrs.get("class", "")) for n in inside if n.tag not in _PHRASING}
            self._parts[node] = frozenset(token for kind in kinds for token in _tokens(*kind))
        return self._parts[node]

    def likeness(self, first: Node, second: Node) -> float:
        """From 0 to 1. One that only lacks some of the other's parts is closer than one with others."""
        mine, theirs = self.parts(first), self.parts(second)
        if not mine or not theirs:
            return float(mine == theirs)
        shared = len(mine & theirs)
        return (shared / min(len(mine), len(theirs)) + shared / max(len(mine), len(theirs))) / 2

    def alike(self, first: Node, second: Node) -> bool:
        """Whether they could be two records of one list."""
        if not same_kind(first, second) or is_advert(first) < is_advert(second):
            return False
        mine, theirs = set(classes_of(first)), set(classes_of(second))
        if mine.isdisjoint(theirs) and (
            any(map(names_furniture, theirs)) > any(map(names_furniture, mine))
            or any(f".{name}" in self.parts(second) - self.parts(first) for name in mine)
        ):
            # It is a divider, or a wrapper around more records.
            return False
        verdict = self._rows_alike(first, second) if is_row(first) else None
        if verdict is not None:
            return verdict
        likeness = self.likeness(first, second)
        if not self.parts(first) or not self.parts(second):
            if mine and mine == theirs:
                return has_text(first) == has_text(second) or likeness == 1
            if first.tag == "li" and (likeness == 1 or mine == theirs):
                return True
            return likeness == 1 and (mine <= theirs or theirs <= mine) and bool(mine) == bool(theirs)
        if mine & theirs and (mine <= theirs or theirs <= mine):
            return likeness >= ALIKE_IN_CLASS
        return likeness >= (ALIKE_UNNAMED if mine == theirs or mine & theirs else ALIKE_ACROSS_CLASSES)

    def _rows_alike(self, first: Node, second: Node) -> bool | None:
        """Rows go by their cells, whose contents vary freely. None where the cells do not settle it."""
        mine, theirs = cells_of(first), cells_of(second)
        few, many = sorted((len(mine), len(theirs)))
        if few == 1 < many or (few < many and _opens_wide(first) != _opens_wide(second)):
            return False
        if few < 2:
            return None
        named = [{part for part in self.parts(row) if part[0] == "."} for row in (first, second)]
        apart = all(named) and named[0].isdisjoint(named[1])
        if few < 3 and apart and self.parts(first) - named[0] != self.parts(second) - named[1]:
            return False
        classes = [set(classes_of(row)) for row in (first, second)]
        if few == many and all(classes) and classes[0].isdisjoint(classes[1]):
            # Stripes and states leave a column's sort of text alone; a record's second row does not.
            same = sum(sort_of(a.content) == sort_of(b.content) for a, b in zip(mine, theirs, strict=True))
            return same > few / 2
        return True if few == many or classes[0] == classes[1] else None


def same_kind(first: Node, second: Node) -> bool:
    """A card may be a link where it leads somewhere, and a plain element where it does not."""
    written = first.attrs.get("class")
    return first.tag == second.tag or (
        "a" in (first.tag, second.tag) and bool(written) and written == second.attrs.get("class")
    )


def _opens_wide(row: Node) -> bool:
    """Group headings and summaries start with a cell across several columns."""
    return bool(row.children) and row.children[0].attrs.get("colspan", "1") != "1"


def texts_in(node: Node) -> list[Node]:
    """The elements at its start that have text of their own."""
    inside = node.document.nodes[node.index : min(node.end, node.index + LOOKED_AT)]
    return [inner for inner in inside if has_text(inner)]
