"""The control that brings a hidden element into view: a tab, a heading, a menu or a branch of a tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from showonce.page.calling import hints
from showonce.page.seeking import is_built_like, is_shown
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target

_POINTS_AT = ("aria-controls", "aria-owns", "href", "data-target", "data-bs-target", "popovertarget")
_OPENS = re.compile(r"more|menu|toggl|expand|collaps|dropdown|caret|chevron|ellipsis|kebab|disclos")
_HEADINGS = ("summary", "h2", "h3", "h4", "h5", "h6", "dt", "legend")
_LARGEST_OPENER = 12
"""In nodes."""


class Opener(NamedTuple):
    node: Node
    hover: bool = False


def closed_part(node: Node) -> Node:
    """The outermost wrapper of a hidden element that is hidden too."""
    line = list(node.lineage())
    return line[next((at for at, one in enumerate(line) if at and one.seen), len(line)) - 1]


def _stated(part: Node) -> Iterator[Node]:
    own, labels = part.attrs.get("id"), part.attrs.get("aria-labelledby", "").split()
    for node in part.document.nodes:
        named = {word.lstrip("#") for name in _POINTS_AT for word in node.attrs.get(name, "").split()}
        if own in named or (part.role == "tabpanel" and node.attrs.get("id") in labels):
            yield node


def _says_it_opens(node: Node) -> bool:
    stated = node.attrs.get("aria-expanded") == "false" or "aria-haspopup" in node.attrs
    return stated or node.tag == "summary" or (not node.text and any(map(_OPENS.search, hints(node))))


def openers(hidden: Node, shown: Target | None) -> list[Opener]:
    """The ways to try, likeliest first. `shown` is how the controls were built that the teacher opened.

    Only what says that it opens something is ever clicked, since a click on anything else may change data.
    """
    part = closed_part(hidden)
    outer = part.parent
    if outer is None:
        return []
    earlier = [one for one in reversed(outer.children) if one.index < part.index and is_shown(one)]
    beside = [node for one in earlier[:2] if one.end - one.index <= _LARGEST_OPENER for node in one.subtree()]
    is_menu = part.role == "menu" or outer.role == "menuitem"
    found = [
        *(Opener(node, hover=True) for node in (earlier or [outer])[:1] if is_menu),
        *map(Opener, _stated(part)),
        *(Opener(node) for node in beside if shown and is_built_like(node, shown)),
        *(Opener(node) for node in beside if _says_it_opens(node)),
        *(Opener(node) for node in earlier[:1] if node.tag in _HEADINGS and node.clickable),
        *(Opener(node, hover=True) for node in [outer] if node.tag not in ("body", "html")),
    ]
    return [one for one in dict.fromkeys(found) if is_shown(one.node)]


def unopened(snapshot: Snapshot, shown: Target) -> list[Node]:
    """The controls, built like those that the teacher opened, that do not say that they are open."""

    def is_open(node: Node) -> bool:
        return "true" in (node.attrs.get("aria-expanded"), node.attrs.get("aria-selected"))

    def is_opener(node: Node) -> bool:
        return bool(shown.classes) or any(
            one.role == "tab" or _says_it_opens(one) for one in list(node.lineage())[:2]
        )

    alike = (node for node in snapshot.nodes if node.seen and is_built_like(node, shown))
    return [node for node in alike if is_opener(node) and not any(map(is_open, list(node.lineage())[:2]))]
