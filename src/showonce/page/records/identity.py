"""Telling which record is which, from one snapshot to the next."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import inf

from showonce.page.snapshot import Node
from showonce.program.lists import KeySource

Roots = tuple[Node, ...]

_INDEXES = ("aria-rowindex", "aria-posinset", "data-index", "data-item-index", "data-rowindex", "row-index")
_ID_ATTRIBUTE = re.compile(r"data-(?:[\w-]+-)?(?:id|key|pk|sku|uid|uuid|slug)|row-id")
# Ids that a framework counts up as it renders differ after each page load.
_RENDER_ID = re.compile(r"^[:«_]r\w+[:»_]|^(?:ember|ext-gen|yui_|mui-|react-|radix-|headlessui-|ng-)")
_DIGITS = re.compile(r"\d+")
_SHIFT = re.compile(r"translateY\(\s*(-?[\d.]+)px|translate(?:3d)?\([^,]+,\s*(-?[\d.]+)px")
_TOP = re.compile(r"(?:^|;)\s*top:\s*(-?[\d.]+)px")
# A virtual list wraps its rows in a sizer and a mover, and a table adds two more levels.
_SCROLLER_REACH = 5


def key_source(records: Sequence[Roots]) -> KeySource:
    """The first source of keys that most of these records have, each with a value of its own."""
    for name, source in _SOURCES.items():
        keys = [key for key in map(source, records) if key]
        if (
            2 * len(keys) > len(records)
            and len(set(keys)) == len(keys)
            and not (name == "id" and _count_up(keys))
        ):
            return name
    return "text"


def stated_key(roots: Roots, source: KeySource) -> str | None:
    return _SOURCES[source](roots) if source in _SOURCES else None


def keys_of(records: Sequence[Roots], source: KeySource) -> list[str | None]:
    """A key for each record. None where it has none of its own, which leaves it to the text."""
    keys = [stated_key(roots, source) for roots in records]
    counts = Counter(keys)
    return [key if counts[key] == 1 else None for key in keys]


def _count_up(ids: list[str]) -> bool:
    """Ids such as row-0, row-1 are handed out anew on each page and after each deletion."""
    numbers = [int(found[-1]) for name in ids if (found := _DIGITS.findall(name))]
    return len(numbers) == len(ids) and numbers[0] <= 2 and numbers == sorted(numbers)


def _inside(roots: Roots) -> Iterator[Node]:
    return (node for root in roots for node in root.subtree())


def _data_id(roots: Roots) -> str | None:
    attrs = roots[0].attrs
    return next((f"{n}={v}" for n, v in attrs.items() if v and _ID_ATTRIBUTE.fullmatch(n)), None)


def _box_value(roots: Roots) -> str | None:
    for node in _inside(roots):
        if node.tag == "input" and node.input_type in ("checkbox", "radio"):
            value = node.attrs.get("value", "on")
            return None if value in ("on", "", "true") else f"value={value}"
    return None


def _leaving(roots: Roots) -> Iterator[Node]:
    for node in _inside(roots):
        href = node.attrs.get("href", "").strip()
        if href and href != "#" and not href.startswith("javascript:"):
            yield node


def _link(roots: Roots) -> str | None:
    """Its first link with words. Icons stand for actions, and later links for a category or an author."""
    link = next((node for node in _leaving(roots) if node.content), None)
    return link.address("href") if link else None


def _links(roots: Roots) -> str | None:
    return " ".join(dict.fromkeys(node.address("href") for node in _leaving(roots))) or None


def _element_id(roots: Roots) -> str | None:
    name = roots[0].attrs.get("id", "")
    return f"id={name}" if name and not _RENDER_ID.search(name) else None


_SOURCES: dict[KeySource, Callable[[Roots], str | None]] = {
    "data id": _data_id,
    "box": _box_value,
    "link": _link,
    "id": _element_id,
    "links": _links,
}


def position_of(root: Node) -> float | None:
    for node in (root, *root.children[:1]):
        for name in _INDEXES:
            if node.attrs.get(name, "").isdecimal():
                return float(node.attrs[name])
    inner = root
    for _ in range(_SCROLLER_REACH):
        outer = inner.parent
        if outer is None or outer.tag in ("html", "body"):
            break
        if outer.scrolls:
            return _offset(root, outer)
        inner = outer
    return _styled_offset(root)


def _styled_offset(node: Node) -> float | None:
    style = node.attrs.get("style", "")
    found = _SHIFT.search(style) or _TOP.search(style)
    return float(found[found.lastindex or 0]) if found else None


def _offset(root: Node, scroller: Node) -> float | None:
    """Boxes move as the content scrolls; the distance from the content's first box does not."""
    styled = _styled_offset(root)
    if styled is not None and root.parent is scroller:
        return styled
    # A sticky header stays behind, so the content starts at whichever child lies highest.
    first = min(scroller.children[:3], key=lambda child: child.box.y if child.box else inf)
    if root.box is None or first.box is None:
        return styled
    return root.box.y - first.box.y + (_styled_offset(first) or 0)
