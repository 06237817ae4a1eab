"""Naming a widget by the words before it, where its own text is only its present value."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from showonce.page.sections import is_field
from showonce.page.snapshot import Node
from showonce.program.targets import Target
from showonce.values.text import fold, squash

# Chosen tags and a button or two can stand between a widget and its label.
_MOST_TEXTS = 12
_MOST_LEVELS = 6
_LONGEST_LABEL = 60
_LABEL_TAGS = ("label", "legend", "th", "dt")


def _before(level: Node) -> Iterator[tuple[str, list[Node]]]:
    """The texts before a node in its parent, nearest first, each with the elements that hold it."""
    if level.parent is None:
        return
    for sibling in reversed([one for one in level.parent.children if one.index < level.index]):
        yield sibling.tail, []
        if sibling.visible:
            yield sibling.text, sibling.subtree()
    yield level.parent.lead, []


def labels_before(node: Node, rivals: Collection[Node] = ()) -> list[str]:
    """What the node may be called, likeliest first. Words before one of the `rivals` are that one's."""
    found: list[str] = []
    for level in islice(node.lineage(), _MOST_LEVELS):
        nearer = len(found)
        for text, inside in _before(level):
            words = squash(text).strip(" :*")
            is_another_row = bool(words) and any(map(is_field, inside))
            if len(found) == _MOST_TEXTS or is_another_row or any(one in rivals for one in inside):
                return found
            if any(map(str.isalpha, words)) and len(words) <= _LONGEST_LABEL:
                if text.strip().endswith(":") or any(one.tag in _LABEL_TAGS for one in inside):
                    return [*found[:nearer], words, *found[nearer:]]
                found.append(words)
    return found


def find_labelled(nodes: Sequence[Node], target: Target, name: str) -> list[Node]:
    """Those that are built like the target and come first after its name."""
    alike = [node for node in nodes if is_like(node, target)]
    if target.widget == "stepper":
        alike = [node for node in alike if any(map(str.isdecimal, node.value or node.own_text))]
    rivals = set(alike)
    return [node for node in alike if fold(name) in map(fold, labels_before(node, rivals))]


def is_like(node: Node, part: Target) -> bool:
    return (
        node.role == part.role
        and part.tag in ("", node.tag)
        and set(part.classes) <= set(node.classes)
        and all(node.attrs.get(name) == value for name, value in part.attributes.items())
    )
