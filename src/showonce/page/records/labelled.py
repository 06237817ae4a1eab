"""Describing and finding a value by its label."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from showonce.page.records.labels import (
    is_label,
    label_before,
    leading_label,
    previous_siblings,
    words_before,
)
from showonce.page.records.paths import Path, Step, parse, write
from showonce.page.records.reading import is_form_field
from showonce.page.records.routes import best_route, follow, only
from showonce.page.snapshot import Node
from showonce.program.lists import FieldPath

# A value lies at most this many levels inside the element that its label stands before.
LABEL_REACH = 4


class Label(NamedTuple):
    text: str
    holder: Node
    """The element that it stands before, or at the start of."""
    plain: bool
    """Its markup or its colon says that it is a label."""


def labels_of(node: Node, roots: Sequence[Node]) -> Iterator[Label]:
    """The words that may be the element's label, the nearest first."""
    if node.tag in ("dt", "th", "label"):
        return
    for depth, holder in enumerate(node.lineage()):
        if depth > LABEL_REACH or holder is roots[0] or not any(root.holds(holder) for root in roots):
            return
        text, plain = label_before(holder)
        # In a list of terms, each record's own term is its data.
        likely = plain or (depth <= 1 and not any(map(str.isdigit, text)))
        if text and likely and not (holder.tag == "dd" and len(roots) > 1 and holder is roots[1]):
            yield Label(text, holder, plain)
        # A title may hold a colon too.
        if (
            holder is node
            and not is_form_field(node)
            and not _is_title(node)
            and (text := leading_label(node))
        ):
            yield Label(text, holder, plain=bool(node.children) or not node.attrs.get("class"))


def _is_title(node: Node) -> bool:
    return any(up is not None and up.tag in ("a", "h1", "h2", "h3", "h4") for up in (node, node.parent))


def labelled_path(
    node: Node, label: Label, roots: Sequence[Node], peers: Sequence[Sequence[Node]]
) -> FieldPath | None:
    """The description by this label, if it finds the element and no other."""
    steps: Path = (Step(label.holder.tag),)
    like = None
    if label.holder is not node:
        theirs = [only(find_labelled(group, label.text, steps, None)) for group in peers]
        inner = best_route(node, label.holder.children, [found.children for found in theirs if found])
        steps, like = steps + parse(inner.at), inner.like
    if find_labelled(roots, label.text, steps, like) != [node]:
        return None
    return FieldPath(label=label.text, at=write(steps), like=like)


def find_labelled(roots: Sequence[Node], label: str, steps: Path, like: str | None) -> list[Node]:
    """The elements after this label, or else those that begin with it."""
    wanted = label.casefold()
    first = steps[0] if steps else Step()
    inside = dict.fromkeys(node for root in roots for node in root.subtree() if first.matches(node))
    holders = [
        node
        for parent in dict.fromkeys(node.parent for node in inside)
        if parent is not None
        for node, previous in _pairs(parent, roots)
        if node in inside
        and words_before(node, previous)[0].casefold() == wanted
        and not _next_label(node, previous)
    ]
    if not holders:
        holders = [node for node in inside if leading_label(node).casefold() == wanted]
        holders = [node for node in holders if not any(o is not node and node.holds(o) for o in holders)]
    if len(steps) < 2:
        return holders
    return [found for holder in holders for found in follow(steps[1:], holder.children, like)]


def _next_label(node: Node, previous: Node | None) -> bool:
    """A label without a value is followed by the next label. A badge may be classed "label" too."""
    return is_label(node) and (
        "label" not in node.attrs.get("class", "") or (previous is not None and previous.attrs == node.attrs)
    )


def _pairs(parent: Node, roots: Sequence[Node]) -> list[tuple[Node, Node | None]]:
    if parent is roots[0].parent:
        return list(zip(roots[1:], roots, strict=False))
    return previous_siblings(parent)
