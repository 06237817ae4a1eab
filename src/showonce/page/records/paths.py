"""The small CSS-like language in which shapes and fields name elements."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from showonce.errors import BadInput
from showonce.page.records.marks import class_names, classes_of, is_generated, is_stable, naming_attribute
from showonce.page.snapshot import Node

# More classes than this make a path hard to read and easy to break.
MOST_CLASSES = 3

_STEP = re.compile(
    r"(?P<tag>\*|[^\s#.\[>/]+?)?(?:#(?P<id>[\w-]+))?(?P<classes>(?:\.[\w-]+)*)(?P<bare>\.)?"
    r"(?:\[(?P<name>[\w-]+)=(?P<value>[\w-]+)\])?(?::(?P<nth>[1-9]\d*)/(?P<of>[1-9]\d*))?"
)


class Step(NamedTuple):
    """A test on one element, and how it stands to the element before it in a path."""

    tag: str = "*"
    id: str = ""
    classes: tuple[str, ...] = ()
    attribute: tuple[str, str] | None = None
    bare: bool = False
    """It has no other classes."""
    place: tuple[int, int] | None = None
    """The nth of so many matching siblings. `matches` does not check it."""
    child: bool = False

    def __str__(self) -> str:
        text = self.tag + (f"#{self.id}" if self.id else "") + "".join(f".{name}" for name in self.classes)
        text += "." if self.bare else ""
        text += "[{}={}]".format(*self.attribute) if self.attribute else ""
        return text + (":{}/{}".format(*self.place) if self.place else "")

    @property
    def named(self) -> bool:
        return bool(self.id or self.classes or self.attribute)

    def matches(self, node: Node) -> bool:
        if node.tag != self.tag and self.tag != "*":
            return False
        attrs = node.attrs
        if self.classes or self.bare:
            present = class_names(attrs.get("class", ""))
            if self.bare and len(present) > len(self.classes):
                return False
            for name in self.classes:
                if name not in present:
                    return False
        if self.id and attrs.get("id") != self.id:
            return False
        return self.attribute is None or attrs.get(self.attribute[0]) == self.attribute[1]

    def without_generated(self) -> Step:
        return self._replace(classes=tuple(name for name in self.classes if not is_generated(name)))


Path = tuple[Step, ...]


@lru_cache(maxsize=1024)
def parse(text: str) -> Path:
    steps, child = [], False
    for word in text.replace(">", " > ").split():
        if word == ">":
            child = True
            continue
        found = _STEP.fullmatch(word)
        if found is None:
            raise BadInput(f'"{word}" in the path "{text}" names no element. Write it like div.card > a.')
        steps.append(
            Step(
                tag=found["tag"] or "*",
                id=found["id"] or "",
                classes=tuple(found["classes"].split(".")[1:]),
                attribute=(found["name"], found["value"]) if found["name"] else None,
                bare=bool(found["bare"]),
                place=(int(found["nth"]), int(found["of"])) if found["nth"] else None,
                child=child,
            )
        )
        child = False
    return tuple(steps)


def write(path: Iterable[Step]) -> str:
    return " ".join(f"> {step}" if step.child else str(step) for step in path)


def shared_step(nodes: Sequence[Node], *, child: bool = False) -> Step:
    """The strictest step that all these elements pass."""
    first = nodes[0]
    classes = classes_of(first)
    for written in {node.attrs.get("class", "") for node in nodes}:
        classes = tuple(name for name in classes if name in class_names(written))
    attribute = naming_attribute(first)
    if attribute and any(node.attrs.get(attribute[0]) != attribute[1] for node in nodes):
        attribute = None
    return Step(
        tag=first.tag if all(node.tag == first.tag for node in nodes) else "*",
        classes=best_classes(classes),
        attribute=attribute,
        child=child,
    )


def best_classes(classes: Sequence[str]) -> tuple[str, ...]:
    chosen = [name for name in classes if not is_generated(name)] or classes
    return tuple(chosen[:MOST_CLASSES])


def landmark_step(node: Node) -> Step:
    """A step for an element that the page has once."""
    if is_stable(node.attrs.get("id", "")):
        return Step(node.tag, id=node.attrs["id"])
    if node.tag in ("html", "body"):
        # Their classes describe the page at hand, not the template.
        return Step(node.tag)
    classes = [name for name in classes_of(node) if is_stable(name)]
    return Step(node.tag, classes=best_classes(classes), attribute=naming_attribute(node))


def descendants(node: Node) -> list[Node]:
    return node.document.nodes[node.index + 1 : node.end]


def select(path: Path, tops: Sequence[Node]) -> list[Node]:
    """What the path reaches, in document order. Its first step looks at `tops`, or in and below them."""
    found = list(tops)
    for number, step in enumerate(path):
        if number and step.child:
            found = [child for node in found for child in node.children]
        elif not step.child:
            below = descendants if number else Node.subtree
            found = [inner for node in outermost(found) for inner in below(node)]
        tag = step.tag
        found = [node for node in found if (node.tag == tag or tag == "*") and step.matches(node)]
    return found if len(path) < 2 else sorted(found, key=lambda node: node.index)


def outermost(nodes: Iterable[Node]) -> list[Node]:
    """Of nodes in document order, those that lie in none of the others."""
    kept: list[Node] = []
    for node in nodes:
        if not kept or not kept[-1].holds(node):
            kept.append(node)
    return kept


def line_to(node: Node, top: Node | None) -> list[Node]:
    """The elements from below `top` down to `node`."""
    line = []
    for step in node.lineage():
        if step is top:
            break
        line.append(step)
    return line[::-1]
