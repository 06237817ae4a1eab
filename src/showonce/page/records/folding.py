"""Which hidden records count: those that the page folded away do, those that a filter hid do not."""

import re

from showonce.page.records.reading import text_of
from showonce.page.snapshot import Node
from showonce.values.text import fold

_TEMPLATE = re.compile(r"template|prototype|empty-form|clone|duplicate|skeleton|placeholder|filtered", re.I)


def wanted(items: list[Node], *, filtered: bool) -> list[Node]:
    hidden = [item for item in items if not item.visible]
    if not hidden:
        return items
    shown = [item for item in items if item.visible]
    if filtered or _filter_explains(shown, hidden):
        return shown
    # Folding hides a whole group or the end of one. A gap before a shown sibling is a filter's work.
    last_shown = {item.parent: item.index for item in shown}
    if any(item.index < last_shown.get(item.parent, -1) and not _is_template(item) for item in hidden):
        return shown
    # Pages keep a second copy of a list for small screens.
    copies = {_essence(item) for item in shown}
    return [i for i in items if i.visible or not (_is_template(i) or _essence(i) in copies)]


def _essence(item: Node) -> tuple[str, ...]:
    return item.content, *(node.attrs["href"] for node in item.subtree() if "href" in node.attrs)


def _is_template(item: Node) -> bool:
    return bool(_TEMPLATE.search(item.attrs.get("class", ""))) or "{{" in item.content


def _filter_explains(shown: list[Node], hidden: list[Node]) -> bool:
    """Whether a field holds words that every shown record has and no hidden one."""
    words = {
        fold(node.value)
        for node in hidden[0].document.nodes
        if node.tag in ("input", "select")
        and node.value
        and node.visible
        and (node.role in ("textbox", "searchbox", "combobox") or node.checked)
    }
    if not words:
        return False
    shown_texts, hidden_texts = ([fold(text_of(item)) for item in items] for items in (shown, hidden))
    return any(
        all(word in text for text in shown_texts) and not any(word in text for text in hidden_texts)
        for word in words
    )
