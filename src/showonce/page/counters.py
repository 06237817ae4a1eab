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
    pressable = [
        node for node in nodes if node.role in ("button", "link") or (node.clickable and not node.children)
    ]
    outermost = [
        node for node in pressable if not any(other.holds(node) for other in pressable if other is not node)
    ]
    return [
        node
        for node in outermost
        if words.search(node.words)
        or any(words.search(inner.attrs.get("class", "")) for inner in node.subtree())
    ]


def counter_of(button: Node) -> Counter | None:
    """The counter that a button belongs to: two opposite buttons and one number in a small wrapper."""
    for wrapper in list(button.ancestors())[:3]:
        inside = [node for node in wrapper.subtree() if node.visible]
        if len(inside) > _LARGEST_COUNTER:
            break
        less, more = _buttons(inside, wording.LESS), _buttons(inside, wording.MORE)
        numbers = [node for node in inside if (node.value or node.own_text) and number_in(node) is not None]
        if (
            len(less) == len(more) == 1
            and numbers
            and less != more
            and any(b.holds(button) for b in less + more)
        ):
            low, high = sorted((less[0].index, more[0].index))
            between = [node for node in numbers if low < node.index < high]
            fields = [node for node in numbers if node.value]
            return Counter(less[0], (between or fields or numbers)[0], more[0])
    return None
