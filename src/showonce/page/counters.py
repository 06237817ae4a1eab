"""Plus/minus counters."""

import re
from typing import NamedTuple

from showonce.page import wording
from showonce.page.snapshot import Node
from showonce.page.widgets import number_in

_LARGEST_COUNTER = 30
"""In nodes. Anything larger is a form, not one control."""


class Counter(NamedTuple):
    less: Node
    number: Node
    more: Node


def _buttons(nodes: list[Node], words: re.Pattern[str]) -> list[Node]:
    def is_one(node: Node) -> bool:
        if node.role in ("button", "link"):
            return any(words.search(one.attrs.get("class", "")) for one in node.subtree()) or any(
                words.search(text) for text in (node.words, node.text)
            )
        plain = not node.role and not any(map(str.isalnum, node.text)) and node.end - node.index <= 2
        return plain and bool(words.search(node.text) or words.search(node.attrs.get("class", "")))

    found = list(filter(is_one, nodes))
    return [node for node in found if not any(other.holds(node) for other in found if other is not node)]


def counter_of(part: Node) -> Counter | None:
    """The counter that a button or number belongs to: two opposite buttons and a number, close together."""
    for wrapper in list(part.ancestors())[:3]:
        inside = [node for node in wrapper.subtree() if node.visible]
        if len(inside) > _LARGEST_COUNTER:
            break
        less, more = _buttons(inside, wording.LESS), _buttons(inside, wording.MORE)
        numbers = [node for node in inside if (node.value or node.own_text) and number_in(node) is not None]
        if numbers and (pair := _pair_with(part, less, more)):
            low, high = sorted(button.index for button in pair)
            between = [node for node in numbers if low < node.index < high]
            fields = [node for node in numbers if node.value]
            counter = Counter(pair[0], (between or fields or numbers)[0], pair[1])
            return counter if any(one.holds(part) for one in counter) else None
    return None


def _pair_with(part: Node, less: list[Node], more: list[Node]) -> tuple[Node, Node] | None:
    """Several counters can share a wrapper; their buttons then come in turn."""
    pairs = list(zip(less, more, strict=True)) if len(less) == len(more) and less != more else []
    around = [pair for pair in pairs if min(b.index for b in pair) <= part.index < max(b.end for b in pair)]
    return next(iter(around or (pairs if len(pairs) == 1 else [])), None)
