"""Rows of page numbers, and which of them is the current page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from showonce.page.records import paging_words as words
from showonce.page.snapshot import Node

# Each number may be wrapped in a list item and a span or two.
WRAPPERS = 3
# "Next" may stand outside the element that holds the numbers, but not further than this many elements.
BESIDE = 12

_NUMBER = re.compile(r"[\[(]?\s*(?:page\s*)?(\d{1,5})\s*[\])|,.]?", re.IGNORECASE)
_LOOSE_NUMBER = re.compile(r"(?<![\w.,/-])\d{1,5}(?![\w.,/-])")


@dataclass
class Numbers:
    element: Node
    links: dict[int, Node]
    current: int | None

    @property
    def following(self) -> Node | None:
        return None if self.current is None else self.links.get(self.current + 1)

    def is_beside(self, node: Node) -> bool:
        return self.element.index - BESIDE <= node.index < self.element.end + BESIDE

    def number_at(self, address: str) -> int | None:
        """The page whose link has this address."""
        numbers = [n for n, link in self.links.items() if address and link.address("href") == address]
        return numbers[0] if len(numbers) == 1 else None


def number_rows(nodes: Sequence[Node]) -> list[Numbers]:
    groups: dict[Node, list[tuple[int, Node]]] = {}
    for node in nodes:
        if node.end - node.index <= WRAPPERS + 1 and _is_link(node):
            found = _NUMBER.fullmatch(node.content.replace("(current)", "").strip())
            holder = _item_of(node).parent if found else None
            if found and holder is not None:
                groups.setdefault(holder, []).append((int(found[1]), node))
    return [row for holder, links in groups.items() if (row := _row(holder, links)) is not None]


def _is_link(node: Node) -> bool:
    if node.tag in ("a", "button") or node.role in ("link", "button"):
        return True
    return node.clickable and node.parent is not None and not node.parent.clickable and not node.children


def _item_of(node: Node) -> Node:
    """The outermost element that holds nothing but this number."""
    while node.parent is not None and len(node.parent.children) == 1 and node.parent.content == node.content:
        node = node.parent
    return node


def _row(holder: Node, pairs: list[tuple[int, Node]]) -> Numbers | None:
    links = dict(pairs)
    around = [up for up in list(holder.lineage())[:3] if up.tag not in ("html", "body")]
    names = " ".join(
        up.attrs.get(name, "") for up in around for name in ("class", "id", "aria-label")
    ).lower()
    paged = any(words.PAGED_ADDRESS.search(link.attrs.get("href", "")) for link in links.values())
    if not paged and (words.NOT_A_PAGER.search(names) or "calendar" in names):
        return None
    current = _current(holder, links)
    numbers = sorted({*links, *([] if current is None else [current])})
    runs = sum(second == first + 1 for first, second in pairwise(numbers))
    if not runs or (1900 < numbers[0] < 2100 and not paged):
        return None
    if not paged and not words.PAGER_NAME.search(names) and (current is None or numbers[0] != 1):
        return None
    return Numbers(holder, links, current)


def _current(holder: Node, links: dict[int, Node]) -> int | None:
    marked = [number for number, link in links.items() if _is_marked(link)]
    if len(marked) == 1:
        return marked[0]
    # The current page is usually the one number that is no link.
    texts = [holder.lead, *(child.tail for child in holder.children)]
    texts += [c.content for c in holder.children if not any(map(c.holds, links.values()))]
    plain = [
        number
        for text in texts
        if len(found := _LOOSE_NUMBER.findall(text)) == 1 and (len(text.strip()) < 8 or "current" in text)
        if (number := int(found[0])) not in links and (number - 1 in links or number + 1 in links)
    ]
    if plain:
        return plain[0]
    here = [n for n, link in links.items() if "href" not in link.attrs or link.disabled]
    if len(here) != 1:
        here = [n for n, link in links.items() if link.address("href") == link.document.url]
    if len(here) != 1 and len(links) > 2:
        looks = {
            n: (_item_of(link).attrs.get("class"), link.attrs.get("class"), len(link.children))
            for n, link in links.items()
        }
        counts = Counter(looks.values())
        here = [n for n, look in looks.items() if counts[look] == 1] if len(counts) == 2 else []
    return here[0] if len(here) == 1 else None


def _is_marked(link: Node) -> bool:
    return any(
        node.attrs.get("aria-current", "false") != "false"
        or words.CURRENT_NAME.search(node.attrs.get("class", ""))
        for node in _item_of(link).subtree()
    )
