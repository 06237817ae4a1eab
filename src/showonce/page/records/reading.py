"""Reading a value from an element."""

import re

from showonce.page.snapshot import Node
from showonce.values.text import squash

_ADDRESSES = ("href", "src")
_NO_FIELDS = ("button", "submit", "reset", "image", "hidden")
_FOLDER = re.compile(r"(?:\w+://[^/]*)?/?(?:[^\d/?]*[/?]|[^\d/?]*(?=\d))?")
_SORTS = (
    ("email", re.compile(r"\S+@\S+\.\w+")),
    ("money", re.compile(r".{0,8}(?:[$€£¥₹₽]\s?\d|\d\s?(?:[$€£¥₹₽]|USD|EUR|GBP|CHF|kr|zł)).{0,16}")),
    ("date", re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.{0,14}|.{0,8}[^\W\d]{3,9}\.? (?:\d\d?, )?\d{4}")),
    ("time", re.compile(r"\d\d?:\d\d.{0,16}")),
    ("phone", re.compile(r"\+?\(?\d{1,4}\)?(?:[-. ]\(?\d{2,4}\)?){2,4}")),
    ("number", re.compile(r"[-+−#]?[\d.,\s]*\d\s?%?")),
    ("amount", re.compile(r"[\d.,]+\s?\D{1,20}")),
)


def read(node: Node, attribute: str | None = None) -> str:
    """The element's text, a form field's value, or an attribute. Empty where there is none.

    `href` and `src` are absolute, and may come from the one link or image in or around the element.
    """
    if attribute in _ADDRESSES:
        return _address(node, attribute)
    if attribute not in (None, "value"):
        return node.attrs.get(attribute or "", "")
    if attribute is None and node.input_type in ("checkbox", "radio"):
        return "yes" if node.checked else "no"
    if node.value is not None and not node.editor:
        return node.value
    return node.attrs.get(attribute, "") if attribute else text_of(node)


def _address(node: Node, attribute: str) -> str:
    if attribute in node.attrs:
        return node.address(attribute)
    inside = {inner.address(attribute) for inner in node.subtree() if attribute in inner.attrs}
    if inside:
        return inside.pop() if len(inside) == 1 else ""
    return next((up.address(attribute) for up in node.ancestors() if attribute in up.attrs), "")


def text_of(node: Node) -> str:
    """What the element shows, or would show if it were unfolded."""
    if not node.children:
        return squash(node.lead)
    if node.visible:
        return node.text
    pieces: list[str] = []
    stack: list[Node | str] = [node]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            pieces.append(item)
            continue
        gap = " " if item.block else ""
        pieces += gap, item.lead
        stack.append(gap)
        for child in reversed(item.children):
            stack += child.tail, child
    return squash("".join(pieces))


def has_text(node: Node) -> bool:
    """Whether text stands directly in the element."""
    return bool(node.lead.strip()) or any(child.tail.strip() for child in node.children)


def is_form_field(node: Node) -> bool:
    return node.editor or (node.tag in ("input", "select", "textarea") and node.input_type not in _NO_FIELDS)


def is_blank(node: Node) -> bool:
    """It has no text, image, link or field."""
    if node.lead.strip():
        return False
    for inner in node.subtree():
        if inner.lead.strip() or inner.name is not None or (inner is not node and inner.tail.strip()):
            return False
    return not any(inner.tag in ("img", "video", "iframe") for inner in node.subtree())


def folder_of(node: Node) -> str:
    """How a link's address starts, which links to the same kind of thing have in common."""
    found = _FOLDER.match(node.attrs.get("href", ""))
    return found[0] if found else ""


def sort_of(text: str) -> str:
    """A coarse name for a value's form, such as money, date or words."""
    if not text:
        return "empty"
    return next((name for name, pattern in _SORTS if pattern.fullmatch(text)), "words")
