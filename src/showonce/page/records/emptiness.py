"""Telling a list that has no records from one that has failed, or is still to come."""

import re

from showonce.page.records.paths import parse, select
from showonce.page.records.reading import has_text, text_of
from showonce.page.records.tables import Tables, is_row
from showonce.page.snapshot import Node
from showonce.program.lists import ListShape

# An empty list may show a title, a hint and a button. More than that are records of another build.
MOST_TEXTS = 3

_LIST_TAGS = ("ul", "ol", "dl", "table", "tbody")
_NO_RESULTS = re.compile(
    r"\b(?:no|0|zero) (?:\w+ )?(?:results?|matches|records|rows|hits)\b|\bno (?:\w+ ){1,3}(?:found|match)"
    r"|\bnothing (?:was )?(?:found|match)|\bdid(?: not|n.t) match any|\bkeine (?:treffer|ergebnisse)"
    r"|\baucun résultat|\b(?:sin|no hay) resultados|\bnessun risultato|\bgeen resultaten|ничего не найдено",
    re.IGNORECASE,
)
_NONE_OF_THEM = re.compile(r"(?:0|no) (?:[^\W\d]+ )?([^\W\d]{3,}?)(?:ie)?s(?: yet)?\.?", re.IGNORECASE)
_TROUBLE = re.compile(
    r"\b(?:loading|please wait|error|went wrong|failed|unavailable|could(?: not|n.t) load|try again later|"
    r"too many requests|(?:sign|log) in|expired)\b",
    re.IGNORECASE,
)


def is_empty_list(shape: ListShape, container: Node, tables: Tables) -> bool:
    """Whether finding no records in the container means that there are none."""
    if container.attrs.get("aria-busy") == "true":
        return False
    items = select(parse(shape.item), container.children)
    if any(not item.visible and item.content for item in items):
        return True
    frame = [n for n in container.subtree() if is_row(n) and (t := tables.of(n)) and not t.is_record(n)]
    texts = [
        node.own_text
        for node in container.subtree()
        if node.visible and has_text(node) and not any(row.holds(node) for row in frame)
    ]
    if any(map(_NO_RESULTS.search, texts)):
        return True
    if any(map(_TROUBLE.search, texts)):
        return False
    named = container.tag in _LIST_TAGS or parse(shape.inside)[-1].named
    return len(texts) <= (MOST_TEXTS if named else 0)


def says_no_results(top: Node) -> bool:
    """Whether the page says "no results", or "0 invoices" where its title is about invoices."""
    title = top.document.title.lower()
    for node in top.subtree():
        if node.visible and has_text(node) and not any(up.tag in ("a", "header") for up in node.lineage()):
            text = text_of(node)
            counted = _NONE_OF_THEM.fullmatch(text)
            if _NO_RESULTS.search(text) or (counted and counted[1].lower() in title):
                return True
    return False
