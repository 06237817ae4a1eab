"""A page at one moment, as the page script `snapshot.js` reports it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urljoin

from showonce.values.text import squash

_DRAWN, _BLOCK, _CLICKABLE, _SCROLLS, _SHADOW, _DISABLED, _SECRET, _EDITOR = (1 << bit for bit in range(8))
_NO_CONTROL: dict[str, Any] = {}
_UNKNOWN: Any = object()
_Result = TypeVar("_Result")

RawDocument = dict[str, Any]
"""One frame's snapshot as JSON."""


class Box(NamedTuple):
    """Place and size in CSS pixels, from the top left of the frame's document."""

    x: int
    y: int
    width: int
    height: int


class Option(NamedTuple):
    """One entry of a native select."""

    label: str
    value: str
    disabled: bool


class Node:
    """An element. Its `id` stays the same in every snapshot for as long as the element lives.

    The children of a shadow host are those of its shadow root, then its own. Scripts, styles and the
    options of a select are left out.
    """

    __slots__ = (
        "_box", "_control", "_flags", "_text", "attrs", "children", "document", "end", "id", "index",
        "lead", "parent", "tag", "tail",
    )  # fmt: skip

    def __init__(self, raw: Sequence[Any], document: Document, index: int, parent: Node | None) -> None:
        self.id: int = raw[0]
        self.tag: str = raw[2]
        self.attrs: dict[str, str] = raw[3]
        self.lead: str = raw[4]
        """The text before the first child element."""
        self.tail: str = raw[5]
        """The text between this element and its next sibling."""
        self._flags: int = raw[6]
        self._box: Sequence[int] | None = raw[7]
        self._control: dict[str, Any] = raw[8] or _NO_CONTROL
        self._text: str | None = None
        self.document = document
        self.parent = parent
        self.children: list[Node] = []
        self.index = index
        """Position in document order. The descendants are those from `index + 1` up to `end`."""
        self.end = index + 1

    def __repr__(self) -> str:
        return f"<{self.tag} {self.role} {self.words[:40]!r}>"

    @property
    def visible(self) -> bool:
        """Drawn, though perhaps with no size; or a hidden input that is worked through its label."""
        return bool(self._flags & _DRAWN)

    @property
    def seen(self) -> bool:
        """Drawn large enough for a person to see."""
        return self._box is not None and self._box[2] > 1 and self._box[3] > 1

    @property
    def box(self) -> Box | None:
        return Box(*self._box) if self._box else None

    @property
    def block(self) -> bool:
        return bool(self._flags & _BLOCK)

    @property
    def clickable(self) -> bool:
        """The pointer turns into a hand over it."""
        return bool(self._flags & _CLICKABLE)

    @property
    def scrolls(self) -> bool:
        return bool(self._flags & _SCROLLS)

    @property
    def in_shadow(self) -> bool:
        return bool(self._flags & _SHADOW)

    @property
    def disabled(self) -> bool:
        return bool(self._flags & _DISABLED)

    @property
    def secret(self) -> bool:
        return bool(self._flags & _SECRET)

    @property
    def editor(self) -> bool:
        return bool(self._flags & _EDITOR)

    @property
    def role(self) -> str:
        """The stated ARIA role, or that of a link, button, field, fieldset, dialog or image."""
        return str(self._control.get("role", ""))

    @property
    def name(self) -> str | None:
        """A control's accessible name, or the text beside an unlabelled field. None if it is no control."""
        return self._control.get("name")

    @property
    def value(self) -> str | None:
        """What a field holds. For a select, the chosen labels, one a line. Empty for a secret."""
        return self._control.get("value")

    @property
    def checked(self) -> bool | None:
        return self._control.get("checked")

    @property
    def colour(self) -> tuple[int, int, int] | None:
        """What a control or an empty element, such as a swatch, is painted in."""
        painted = self._control.get("colour")
        return (painted[0], painted[1], painted[2]) if painted else None

    @property
    def options(self) -> list[Option]:
        return [Option(*option) for option in self._control.get("options", ())]

    @property
    def input_type(self) -> str:
        return self.attrs.get("type", "text").lower() if self.tag == "input" else ""

    @property
    def classes(self) -> list[str]:
        return self.attrs.get("class", "").split()

    @property
    def words(self) -> str:
        """What a person would call it."""
        return self.text if self.name is None else self.name

    @property
    def text(self) -> str:
        """The visible text, with a space between blocks and white space collapsed."""
        if self._text is None:
            self._text = squash("".join(self._pieces(visible_only=True)))
        return self._text

    @property
    def content(self) -> str:
        """The DOM's `textContent`, hidden text included, with white space collapsed."""
        return squash("".join(self._pieces(visible_only=False)))

    @property
    def own_text(self) -> str:
        """The text that stands directly in this element."""
        return squash(self.lead + " ".join(child.tail for child in self.children))

    def _pieces(self, *, visible_only: bool) -> Iterator[str]:
        stack: list[Node | str] = [self]
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                yield item
                continue
            shown = item.visible or not visible_only
            if visible_only and shown and item.block:
                yield " "
                stack.append(" ")
            if shown:
                yield item.lead
            for child in reversed(item.children):
                if shown:
                    stack.append(child.tail)
                stack.append(child)

    def address(self, attribute: str) -> str:
        """An `href` or `src`, made absolute."""
        written = self.attrs.get(attribute)
        try:
            return "" if written is None else urljoin(self.document.base, written.strip())
        except ValueError:
            return written or ""

    def ancestors(self) -> Iterator[Node]:
        """The parent, its parent and so on."""
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def lineage(self) -> Iterator[Node]:
        """This node, then its ancestors."""
        yield self
        yield from self.ancestors()

    def subtree(self) -> list[Node]:
        """This node and its descendants, in document order."""
        return self.document.nodes[self.index : self.end]

    def holds(self, other: Node) -> bool:
        """Whether `other` is this node or lies inside it."""
        return other.document is self.document and self.index <= other.index < self.end


class Document:
    """The nodes of one frame."""

    def __init__(self, raw: RawDocument) -> None:
        self.id: int = raw["id"]
        """Differs after each page load."""
        self.url: str = raw["url"]
        self.base: str = raw["base"]
        self.title: str = raw["title"]
        self.frame: str | None = raw["frame"]
        """The frame's name, which may be empty. None for the top document."""
        self.focus: int = raw["focus"]
        self.nodes: list[Node] = []
        nodes = self.nodes
        for index, item in enumerate(raw["nodes"]):
            parent = nodes[item[1]] if item[1] >= 0 else None
            node = Node(item, self, index, parent)
            nodes.append(node)
            if parent is not None:
                parent.children.append(node)
        for node in reversed(nodes):
            if node.children:
                node.end = node.children[-1].end


class Snapshot:
    """The documents of one window: the top one first, then its frames."""

    def __init__(self, raw: Sequence[RawDocument]) -> None:
        self.raw = raw
        self._memo: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        """Work something out once. Learning goes over the whole trace again after every action."""
        result: _Result = self._memo.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = self._memo[key] = work()
        return result

    @cached_property
    def documents(self) -> list[Document]:
        return [Document(document) for document in self.raw]

    @cached_property
    def nodes(self) -> list[Node]:
        return [node for document in self.documents for node in document.nodes]

    @cached_property
    def _by_id(self) -> dict[int, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def seen_ids(self) -> set[int]:
        return {node.id for node in self.nodes if node.seen}

    @property
    def url(self) -> str:
        return str(self.raw[0]["url"]) if self.raw else ""

    def is_same_load(self, other: Snapshot) -> bool:
        """Whether no page or frame was loaded between the two."""
        return [document["id"] for document in self.raw] == [document["id"] for document in other.raw]

    def get(self, node_id: int) -> Node | None:
        return self._by_id.get(node_id)


def common_ancestor(first: Node, second: Node) -> Node | None:
    return next((node for node in first.lineage() if node.holds(second)), None)
