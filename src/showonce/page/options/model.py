"""One thing that a page offers, and what teaching has shown of how such things are built."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from showonce.page.describing import stable_classes
from showonce.page.labels import is_like
from showonce.page.snapshot import Node
from showonce.page.widgets import is_on
from showonce.program.requests import Kind
from showonce.program.targets import Target

Seat = tuple[str, int]
"""A row, in capitals, and a number."""


@dataclass(frozen=True, eq=False)
class Option:
    kind: Kind
    label: str
    group: str = ""
    node: Node | None = None
    """What is worked: for an entry of a drop-down, the drop-down. None if it is on another page."""
    texts: tuple[str, ...] = ()
    """Its other names, such as alt text and a description."""
    on: bool = False
    count: int = 0
    """What a counter shows."""
    entry: str | None = None
    """For an entry of a drop-down, its words there."""
    disabled: bool = False
    shown: bool = True
    via: tuple[Node, ...] = ()
    """The controls that bring it into view, outermost first."""
    seat: Seat | None = None

    @property
    def key(self) -> tuple[str, str, str]:
        """What stays the same when the page is drawn again. A button may turn out to have a state."""
        return "box" if self.kind == "button" else self.kind, self.group, self.label

    @property
    def family(self) -> object:
        """Equal for the radios of which only one can be chosen."""
        node = self.node
        if node is None or self.kind != "radio":
            return self.key
        if self.entry is not None:
            return node.id
        holder = next((outer for outer in node.ancestors() if outer.role in ("radiogroup", "listbox")), None)
        return node.attrs.get("name") or (holder.id if holder else self.group)


def _is_a_mark(name: str) -> bool:
    return bool(re.search(r"(?:^|[-_])(?:on|cur|current|sel|picked|chosen|taken|sold)$", name))


def own_class(node: Node) -> list[str]:
    """The first class that says what the element is, and not what state it is in."""
    return [name for name in stable_classes(node) if not _is_a_mark(name)][:1]


def build_of(node: Node) -> Target:
    """What the element has in common with others of its kind, on this page and on others."""

    def own(one: Node) -> Target:
        return Target(role=one.role, tag=one.tag, classes=own_class(one))

    parts = {"parent": own(node.parent)} if node.parent else {}
    return own(node).model_copy(update={"parts": parts, "framed": node.document.frame is not None})


def is_built(node: Node, build: Target) -> bool:
    """A class says enough. Without one, the parent must be alike too."""
    parent = None if build.classes else build.parts.get("parent")
    if not (build.tag and is_like(node, build)):
        return False
    return parent is None or (node.parent is not None and is_like(node.parent, parent))


class Known(NamedTuple):
    """From the catalogue: what the elements looked like that nothing in the markup would give away."""

    buttons: tuple[Target, ...] = ()
    toggles: tuple[Target, ...] = ()
    openers: tuple[tuple[str, Target], ...] = ()
    """Each with its words."""
    lists: tuple[Target, ...] = ()
    """Drop-downs that are no `select`."""
    dates: tuple[tuple[str, Target], ...] = ()
    memos: tuple[str, ...] = ()


NOTHING_KNOWN = Known()


def is_marked(node: Node, known: Known = NOTHING_KNOWN) -> bool:
    """Whether it is chosen, by its state, a usual class, or the class that a shown click gave."""
    if node.checked is not None or not node.attrs:
        return bool(node.checked)
    taught = {name for build in known.toggles if "on" in build.parts for name in build.parts["on"].classes}
    usual = (re.search(r"(?:^|[-_])(?:cur|current|sel|picked)$", name) for name in node.classes)
    return is_on(node) or any(usual) or not taught.isdisjoint(node.classes)
