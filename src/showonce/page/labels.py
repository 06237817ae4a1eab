"""Naming a widget by the words before it, where its own text is only its present value."""

from collections.abc import Iterator, Sequence
from itertools import islice

from showonce.page.snapshot import Node
from showonce.program.targets import Target
from showonce.values.text import fold, squash

# Chosen tags and a button or two can stand between a widget and its label.
_MOST_TEXTS = 12
_MOST_LEVELS = 6
_LONGEST_LABEL = 60
_LABEL_TAGS = ("label", "legend", "th", "dt")


def _before(node: Node) -> Iterator[tuple[str, Node | None]]:
    """The texts before a node, nearest first, each with its element if it has one to itself."""
    for level in islice(node.lineage(), _MOST_LEVELS):
        if level.parent is None:
            return
        for sibling in reversed([one for one in level.parent.children if one.index < level.index]):
            yield sibling.tail, None
            if sibling.visible:
                yield sibling.text, sibling
        yield level.parent.lead, None


def labels_before(node: Node, rivals: Sequence[Node] = ()) -> list[str]:
    """What the node may be called, likeliest first. Words before one of the `rivals` are that one's."""
    found: list[str] = []
    for text, element in _before(node):
        inside = element.subtree() if element else []
        if len(found) == _MOST_TEXTS or (element and any(map(element.holds, rivals))):
            break
        words = squash(text).strip(" :*")
        if any(map(str.isalpha, words)) and len(words) <= _LONGEST_LABEL:
            if any(one.tag in _LABEL_TAGS for one in inside):
                holds_a_field = any(one.tag in ("input", "select", "textarea") for one in inside)
                return found if holds_a_field else [words, *found]
            found.append(words)
    return found


def find_labelled(nodes: Sequence[Node], target: Target, name: str) -> list[Node]:
    """Those that are built like the target and come first after its name."""
    alike = [node for node in nodes if is_like(node, target)]
    return [node for node in alike if fold(name) in map(fold, labels_before(node, alike))]


def is_like(node: Node, part: Target) -> bool:
    return (
        node.role == part.role
        and part.tag in ("", node.tag)
        and set(part.classes) <= set(node.classes)
        and all(node.attrs.get(name) == value for name, value in part.attributes.items())
    )
