"""The constant words that stand beside a value: a term, a row heading, or "Price:"."""

import re

from showonce.page.records.reading import is_blank, is_form_field, text_of
from showonce.page.snapshot import Node
from showonce.values.text import squash

LONGEST_LABEL = 40
# A label is a few words in at most a wrapper or two.
LARGEST_LABEL = 5

_COLONS = (":", "：")
_LEADING = re.compile(rf"([^\W\d][^:：]{{0,{LONGEST_LABEL}}}?)\s*(?::(?!//)|：)")
_LABEL_CLASS = re.compile(r"(?:^|[-_\s])(?:label|key|term|lbl)(?:$|[-_\s])", re.IGNORECASE)
_VALUE_CLASS = re.compile(r"val|content|data|text|desc", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d]")


def _tidy(text: str) -> str:
    text = text.strip(" :：*|·•,;-–")
    return text if len(text) <= LONGEST_LABEL and _LETTER.search(text) else ""


def is_label(node: Node) -> bool:
    """Whether its markup or its colon says so."""
    if node.end - node.index > LARGEST_LABEL or is_form_field(node):
        return False
    if node.tag in ("dt", "th", "label") or text_of(node).endswith(_COLONS):
        return True
    return bool(_LABEL_CLASS.search(node.attrs.get("class", "")))


def words_before(node: Node, previous: Node | None) -> tuple[str, bool]:
    """The short text right before the element, and whether it is plainly a label.

    `previous` is the sibling before it.
    """
    text = squash(previous.tail if previous else node.parent.lead if node.parent else "")
    if _LETTER.search(text):
        return _tidy(text), text.endswith(_COLONS)
    if previous is None or previous.end - previous.index > LARGEST_LABEL:
        return "", False
    # A badge may be classed "label" too, and stand before a price.
    badge = (
        "label" in previous.classes and bool(node.classes) and not _VALUE_CLASS.search(node.attrs["class"])
    )
    plain = is_label(previous) and not (badge and previous.tag == "span" and ":" not in previous.content)
    return _tidy(text_of(previous)), text in _COLONS or plain


def previous_siblings(parent: Node) -> list[tuple[Node, Node | None]]:
    """Each child, with the nearest one before it that is more than a line break or an icon."""
    pairs: list[tuple[Node, Node | None]] = []
    previous = None
    for child in parent.children:
        pairs.append((child, previous))
        if (
            child.tail.strip()
            or child.tag in ("td", "dd")
            or not (child.tag in ("br", "i", "svg") and is_blank(child))
        ):
            previous = child
    return pairs


def label_before(node: Node) -> tuple[str, bool]:
    if node.parent is None:
        return "", False
    return words_before(node, next(p for child, p in previous_siblings(node.parent) if child is node))


def leading_label(node: Node) -> str:
    """The label at the start of the element's own text, as in `<p>Price: 5</p>`."""
    if node.end - node.index > 2 * LARGEST_LABEL:
        return ""
    text = text_of(node)
    found = _LEADING.match(text)
    return _tidy(found[1]) if found and found.end() < len(text) else ""
