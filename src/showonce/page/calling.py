"""What an instruction may call an element: its words, a hint in its markup, or its colour."""

import re
from collections.abc import Sequence
from typing import Literal

from showonce.page.snapshot import Node
from showonce.page.widgets import matching
from showonce.program.targets import Target
from showonce.values.colours import closeness
from showonce.values.text import fold, squash

Way = Literal["words", "hint", "colour"]

_HINTING = ("title", "aria-label", "alt", "name", "id", "type", "placeholder")
# Where a text is cut into parts, such as a product and its price.
_SET_OFF = re.compile(r"\s+[-–—·|(]\s*|[:,;]\s+|\)$")
_CROSS = {"close", "dismiss", "times", "×", "✕", "✖"}
_CODE = re.compile(r"[A-Z][A-Z\d]{2,4}")
_MOST_ALIASES = 3
_LARGEST_CONTROL = 40
"""In nodes."""


def label_of(node: Node) -> str:
    """Its words, without those of a menu or branch that lies inside it."""
    if node.role not in ("menuitem", "treeitem", "") or not node.children:
        return node.words if node.visible or node.name else node.content
    inner = [child for child in node.children if child.tag in ("ul", "ol") or child.role in ("menu", "group")]
    if not inner:
        return node.words if node.visible else node.content
    rest = (child.content for child in node.children if child not in inner)
    return squash(" ".join([node.own_text, *rest]))


def hints(node: Node) -> set[str]:
    """The words in its markup, by which people call icons and kinds of field."""
    stated = [value for name, value in node.attrs.items() if name in _HINTING or name.startswith("data-")]
    found = {fold(text) for text in (*stated, *node.classes, node.tag, node.role)}
    for part in node.subtree()[:4] if not node.text else ():
        found |= {word for name in part.classes for word in re.split(r"[-_]+", name.lower())}
        found.add(fold(part.attrs.get("alt", "")))
    if node.role == "button" and _CROSS & {*found, fold(node.words)}:
        found |= {"x", "×"}
    return found - {""}


def fit(node: Node, said: str, way: Way, *, key: str = "") -> int | None:
    """How well the element answers to what was said in that way, 0 being best. None if it does not.

    `key` is what the instruction calls its record, which the element may repeat, as in "Block @ada".
    """
    if node.end - node.index > _LARGEST_CONTROL and node.role not in ("menuitem", "treeitem"):
        return None
    if way == "colour":
        return closeness(node.colour, said) if node.colour else None
    wanted = fold(said)
    if way == "hint":
        return 0 if wanted in hints(node) else None
    label = label_of(node)
    # A long name is cut short, and given whole as the title.
    if label.endswith(("…", "...")):
        label = node.attrs.get("title", label)
    folded = fold(label)
    if wanted not in folded or not wanted:
        return None
    if folded == wanted:
        return int(label != squash(said))
    if key and squash(folded.replace(fold(key), "")) == wanted:
        return 1
    return 2 if wanted in parts_of(folded) else None


def parts_of(label: str) -> list[str]:
    """The pieces that punctuation sets off, and what stands before and within a closing bracket."""
    bracketed = re.fullmatch(r"(.+?)\s*\((.+)\)", label)
    return [part for part in (*(bracketed.groups() if bracketed else ()), *_SET_OFF.split(label)) if part]


def options_for(labels: Sequence[str], value: str, target: Target) -> list[int]:
    """Which options the value means, in the way that the target allows."""
    wanted = fold(value)
    if target.fits == "by its start":
        start, _, end = wanted.partition("*")
        fitting = (
            at
            for at, label in enumerate(map(fold, labels))
            if label.startswith(start) and label.endswith(end)
        )
        return list(fitting)[:1]
    found = matching(labels, value, target.label)
    if found or target.fits != "by a part":
        return found
    set_off = [at for at, label in enumerate(labels) if wanted in parts_of(fold(label))]
    # An airport or a station is listed under each town that it serves, with its one code.
    if _CODE.fullmatch(value) and all(labels[at].endswith(f"({value})") for at in set_off):
        set_off = set_off[:1] if len(set_off) <= _MOST_ALIASES else set_off
    within = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    return set_off or [at for at, label in enumerate(labels) if within.search(fold(label))]
