"""The part of a page around each <label for> and the input that it names."""

import re
from collections.abc import Iterator
from html import escape
from itertools import accumulate, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from showonce.train.pages import Unusable
from showonce.train.warc import LARGEST_RECORD, Dropped

LONGEST_EXAMPLE = 12_000
"""In characters, which is about the 4,096 tokens that HTML-T5 was pre-trained on."""
_MOST_UNCLOSED_TAGS = 20_000
"""The time that parsing takes grows with the square of the depth."""
_STRETCH = 1 << 15
_FURTHEST_ANCESTOR = 64
_SHRINKS_AT_MOST = 8
"""Cleaning seldom makes markup shorter than this many times, so longer markup is not cleaned to find out."""
_TAG = re.compile(r"<[a-zA-Z][\w:-]*[\s/>]")
_LABEL = re.compile(r"<label\s", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NOISE = ["script", "style", "link", "template", "svg", "iframe", "noembed", "noframes"]
# The elements that a label can name: https://html.spec.whatwg.org/multipage/forms.html#category-label
_LABELS_AND_INPUTS = "label[for], :is(input, select, textarea, button, meter, output, progress)[id]"


def _is_noise(name: str, value: str | None) -> bool:
    code = (value or "").lstrip()[:11].lower().startswith(("javascript:", "data:"))
    return name == "style" or name.startswith("on") or (code and name in ("href", "src", "srcset", "action"))


def _line(node: LexborNode) -> Iterator[LexborNode]:
    """`node`, and then its ancestors."""
    ancestor: LexborNode | None = node
    for _ in range(_FURTHEST_ANCESTOR):
        if ancestor is None or ancestor.tag == "html":
            return
        yield ancestor
        ancestor = ancestor.parent


def _most_unclosed(page: str) -> int:
    """Roughly how deep the page is, without parsing it."""
    stretches = (page[at : at + _STRETCH] for at in range(0, len(page), _STRETCH))
    return max(accumulate(stretch.count("<") - 2 * stretch.count("</") for stretch in stretches))


class _Page:
    def __init__(self, text: str) -> None:
        tree = LexborHTMLParser(text)
        tree.strip_tags(_NOISE, recursive=True)
        # They hold session tokens, which are secret and make equal forms look different.
        for hidden in tree.css("input[type=hidden i]"):
            hidden.decompose()
        self._nodes = tree.css(_LABELS_AND_INPUTS)
        self._places = {node.mem_id: place for place, node in enumerate(self._nodes)}
        self._written: dict[int, str | None] = {}

    def _html(self, node: LexborNode) -> str | None:
        """Cleaned, or None if it is too long for an example."""
        if node.mem_id not in self._written:
            html = node.html or ""
            if len(html) <= _SHRINKS_AT_MOST * LONGEST_EXAMPLE:
                for inner in list(node.traverse(include_text=True)):
                    if inner.is_comment_node:
                        inner.decompose()
                    elif inner.is_element_node:
                        self._clean(inner)
                html = _SPACES.sub(" ", node.html or "")
            self._written[node.mem_id] = html if len(html) <= LONGEST_EXAMPLE else None
        return self._written[node.mem_id]

    @staticmethod
    def _clean(element: LexborNode) -> None:
        attributes = element.attributes
        is_password = (attributes.get("type") or "").lower() == "password"
        for name, value in attributes.items():
            if _is_noise(name, value) or (is_password and name == "value"):
                del element.attrs[name]

    def _branch(self, node: LexborNode, common: LexborNode) -> str | None:
        """As much around `node`, below `common`, as fits half an example."""
        best = self._html(node)
        for ancestor in islice(_line(node), 1, None):
            html = None if ancestor.mem_id == common.mem_id else self._html(ancestor)
            if html is None or len(html) > LONGEST_EXAMPLE // 2:
                break
            best = html
        return best

    def _around(self, label: LexborNode, field: LexborNode, common: LexborNode) -> str | None:
        if common.tag != "body" and (whole := self._html(common)):
            return whole
        # The rest of what lies in their common ancestor has little to do with the two.
        pair = sorted((label, field), key=lambda node: self._places[node.mem_id])
        branches = [self._branch(node, common) for node in pair]
        if common.mem_id == pair[0].mem_id or None in branches:
            return None
        tag = escape("div" if common.tag == "body" else str(common.tag))
        html = f"<{tag}>{branches[0]}{branches[1]}</{tag}>"
        return html if len(html) <= LONGEST_EXAMPLE else None

    def subtrees(self) -> Iterator[str]:
        labels = [(node.attributes["for"], node) for node in self._nodes if node.tag == "label"]
        named = {name for name, _ in labels if name}
        fields: dict[tuple[str | None, int], LexborNode] = {}
        for field in self._nodes:
            if field.tag != "label" and field.id in named:
                for ancestor in _line(field):
                    fields.setdefault((field.id, ancestor.mem_id), field)
        for name, label in labels:
            # Pages do repeat an id, as in one form for phones and one for desks. The nearest is meant.
            common = next((node for node in _line(label) if (name, node.mem_id) in fields), None)
            if common and (html := self._around(label, fields[name, common.mem_id], common)):
                yield html


def subtrees(page: str) -> list[str]:
    """Each one once, in the order of the labels. Raises `Unusable` for a page that has none."""
    if not _TAG.search(page):
        raise Unusable(Dropped.NO_MARKUP)
    if not _LABEL.search(page):
        raise Unusable(Dropped.NO_LABEL)
    if _most_unclosed(page) > _MOST_UNCLOSED_TAGS:
        raise Unusable(Dropped.TOO_LARGE)
    found: dict[str, None] = {}
    size = 0
    for html in _Page(page).subtrees():
        size += 0 if html in found else len(html)
        found[html] = None
        # Many labels that name one long list would each repeat it.
        if size > LARGEST_RECORD:
            raise Unusable(Dropped.TOO_LARGE)
    if not found:
        raise Unusable(Dropped.NO_LABEL)
    return list(found)
