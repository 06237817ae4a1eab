"""The record that a move was made in, where the sentence names it by one of its texts."""

from collections.abc import Iterator
from typing import NamedTuple

from showonce.learn.gestures.elements import appeared
from showonce.learn.instructed.detours import pager_on, turns_the_page
from showonce.learn.instructed.looks import caption_of
from showonce.learn.instructed.model import Demo, Said
from showonce.meaning.names.spellings import word_set
from showonce.meaning.sentences import Span, occurrences
from showonce.page.calling import label_of
from showonce.page.sections import is_field, shape, takes_text
from showonce.page.snapshot import Node
from showonce.values.text import fold

SMALL_WORDS = word_set("a an and as at by for from in is it me my of on or the to with you")
"""Any sentence has them, and any page."""
_LARGEST_RECORD, _LARGEST_CARD = 150, 30
"""In nodes."""


class Keyed(NamedTuple):
    record: Node
    key: Node
    span: Span


def _is_repeated(node: Node) -> bool:
    inside = {shape(one) for one in node.children}
    others = (one for one in (node.parent.children if node.parent else ()) if one is not node)
    return any(shape(one) == shape(node) and inside & set(map(shape, one.children)) for one in others)


def _is_a_card(node: Node) -> bool:
    is_named = bool(node.classes) or "id" in node.attrs
    has_fields = any(takes_text(one) and one.seen for one in node.subtree())
    return is_named and node.end - node.index < _LARGEST_CARD and not has_fields


def records_around(node: Node, *, alone: bool = False) -> Iterator[Node]:
    """The innermost first. In a list that has pages, or that a search has narrowed, one may stand `alone`."""
    for outer in node.lineage():
        if outer.end - outer.index > _LARGEST_RECORD or outer.tag in ("body", "main", "form"):
            return
        if outer.children and (
            outer.tag in ("tr", "article") or _is_repeated(outer) or (alone and _is_a_card(outer))
        ):
            yield outer


def _is_in_every_record(node: Node, record: Node) -> bool:
    others = [one for one in (record.parent.children if record.parent else ()) if shape(one) == shape(record)]
    words = label_of(node)
    return len(others) > 2 and all(any(label_of(one) == words for one in other.subtree()) for other in others)


def is_a_control(node: Node, record: Node) -> bool:
    """As against the text or the background of a record, where any click is one on the record."""
    is_icon = not node.text and node.end - node.index <= 3
    is_link = node.tag == "a" or (node.clickable and not record.clickable)
    is_entry = node.tag == "li" != record.tag
    return bool(node.role) or is_icon or is_link or is_entry or _is_in_every_record(node, record)


def _may_be_key(text: Node, node: Node, record: Node) -> bool:
    """Not so for the element's own name, a button, or an entry of the record's menu."""
    if not (text.own_text and text.seen) or text.role == "button" or fold(text.text) in SMALL_WORDS:
        return False
    if is_field(node) and (text.tag == "label" or fold(text.text).strip(" :") == fold(node.words)):
        return False
    in_menu = any(
        one.tag in ("ul", "ol") and record.holds(one) and not one.holds(node) for one in text.ancestors()
    )
    return not (in_menu or text.holds(node) or text.text == caption_of(node))


def _keyed(demo: Demo, node: Node, *, alone: bool) -> Keyed | None:
    for record in records_around(node, alone=alone):
        found = [
            (text, span)
            for text in record.subtree()
            if _may_be_key(text, node, record) and not demo.is_echo((text.parent or text).text)
            for span in occurrences(demo.sentence, text.text)
            if demo.may_share(span) and ("@" in span.text or not _is_in_every_record(text, record))
        ]
        if found:
            key, span = max(found, key=lambda pair: (pair[1].quoted, len(pair[1].text)))
            # A search marks what it has found.
            while key.parent and key.parent.text == key.text and not (key.block or key.role):
                key = key.parent
            return Keyed(record, key, span)
    return None


def _follows_a_search(demo: Demo, move: Said) -> bool:
    before = demo.moves[: demo.moves.index(move)]
    if not before or not appeared(move.element, before[-1].snapshot):
        return False
    last = before[-1]
    sends = last.verb == "press" or (last.verb == "click" and last.element.role == "button")
    return any(one.verb == "fill" and one.sure for one in before[-1 - sends :])


def keyed_record(demo: Demo, move: Said) -> Keyed | None:
    node = move.element
    keyed = _keyed(demo, node, alone=False)
    if move.verb not in ("click", "check"):
        return keyed if keyed and keyed.record.tag == "tr" and keyed.key.tag != "th" else None
    if keyed or move.verb != "click" or turns_the_page(move):
        return keyed
    searched = _follows_a_search(demo, move)
    alone = _keyed(demo, node, alone=True)
    return (
        alone
        if alone and (any(map(pager_on, demo.moves)) or (searched and not demo.is_free(alone.span)))
        else None
    )
