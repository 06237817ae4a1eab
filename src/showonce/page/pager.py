"""Finding what to click for more of a list."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import urldefrag

from showonce.page.records import paging_words as words
from showonce.page.records.neighbours import serves_other_list
from showonce.page.records.page_numbers import Numbers, number_rows
from showonce.page.records.totals import stated_total
from showonce.page.snapshot import Node, Snapshot

__all__ = ["Pager", "find_pager", "stated_total"]

Kind = Literal["next", "number", "more"]

# Evidence that a control leads to the next page. It takes ENOUGH.
ENOUGH = 3.0
SAYS_NEXT_PAGE = 4.0
"""Words or `rel` that can mean nothing else."""
SAYS_NEXT = 3.0
SAYS_MORE = 3.0
NAMED_NEXT = 2.0
"""A class or icon, which carousels and calendars use as well."""
ARROW = 1.5
LAST_ARROW = 1.0
"""A double arrow leads to the last page where there is a single one too."""
IN_PAGER = 2.0
"""It stands beside page numbers, or in an element that is named as a pager."""
PAGED_ADDRESS = 1.5
LEADS_TO_FOLLOWING = 3.0
"""It has the address of the number after the current one."""
LEADS_ELSEWHERE = -4.0
"""It has the address of another number."""
BARE_NUMBER = 4.5
"""The number after the current one: it yields to a "next" in the same pager, and beats one outside."""
HIDDEN = -1.0
NEAREST = 2.0
"""No other control shares a smaller part of the page with the list."""

# How many levels around a control its pager or carousel may be named.
REACH = 4
# A control with more elements than this is a card.
LARGEST_CONTROL = 8


@dataclass(frozen=True)
class Pager:
    node: Node
    kind: Kind


class _Lead(NamedTuple):
    score: float
    node: Node
    kind: Kind
    ended: bool
    """It says that this is the last page."""


def find_pager(snapshot: Snapshot, *, near: Sequence[Node] = ()) -> Pager | None:
    """What to click for more records. None on the last page, and where the list has no pager.

    `near` are the nodes of the list's records. A control inside them, or in another frame, is no pager.
    """
    leads: list[_Lead] = []
    for document in [near[0].document] if near else snapshot.documents:
        nodes = list(_outside(document.nodes, near))
        rows = number_rows(nodes)
        leads += filter(None, (_lead(node, rows) for node in nodes if _is_control(node)))
        for row in rows:
            if row.current is not None:
                score = BARE_NUMBER + (0 if row.element.visible else HIDDEN)
                leads.append(_Lead(score, row.following or row.element, "number", row.following is None))
    leads = [lead for lead in leads if lead.score >= ENOUGH]
    leads = [lead for lead in leads if not _is_aside(lead.node, near)]
    if near:
        leads = _of_this_list(leads, near)
    best = max(leads, key=lambda lead: (lead.score, not lead.ended, lead.node.index), default=None)
    return None if best is None or best.ended else Pager(best.node, best.kind)


def _outside(nodes: list[Node], records: Sequence[Node]) -> Iterator[Node]:
    start = 0
    for record in sorted(records, key=lambda node: node.index):
        yield from nodes[start : record.index]
        start = max(start, record.end)
    yield from nodes[start:]


def _is_aside(node: Node, near: Sequence[Node]) -> bool:
    """Side bars have "show more" for their filters and widgets."""
    aside = (up for up in node.ancestors() if up.tag == "aside" or up.role == "complementary")
    return any(not near or not up.holds(near[0]) for up in aside)


def _of_this_list(leads: list[_Lead], near: Sequence[Node]) -> list[_Lead]:
    """Where the page has several pagers, the list's own shares the smallest element with it."""
    # Above the list, "show more" opens a description or a filter.
    leads = [lead for lead in leads if lead.kind != "more" or lead.node.index > near[0].index]
    leads = [lead for lead in leads if not serves_other_list(lead.node, near)]
    line = list(near[-1].ancestors())
    levels = [next(n for n, up in enumerate(line) if up.holds(lead.node)) for lead in leads]
    closest = min(levels, default=0)
    return [
        lead._replace(score=lead.score + (NEAREST if level == closest else 0))
        for lead, level in zip(leads, levels, strict=True)
    ]


def _is_control(node: Node) -> bool:
    if node.end - node.index > LARGEST_CONTROL:
        return False
    if node.tag in ("a", "button") or node.role in ("link", "button"):
        return True
    if node.parent is None or any(inner.role in ("link", "button") for inner in node.subtree()):
        return False
    return (node.clickable and not node.parent.clickable) or "onclick" in node.attrs


def _names(node: Node) -> str:
    """Classes and ids as separate lower-case words."""
    attrs = node.attrs
    text = " ".join(attrs.get(name, "") for name in ("class", "id", "data-testid", "data-icon", "name"))
    return re.sub(r"[^a-z]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def _lead(node: Node, rows: list[Numbers]) -> _Lead | None:
    text = node.content or (node.attrs.get("value", "") if node.tag == "input" else "")
    if len(text) > words.LONGEST or text.isdecimal():
        return None
    inside = node.subtree()
    hints = [n.attrs[name] for n in inside for name in ("aria-label", "title", "alt") if name in n.attrs]
    wrappers = [node.parent] if node.parent is not None and len(node.parent.children) == 1 else []
    names = " ".join(map(_names, (*inside, *wrappers)))
    said = [words.meaning(phrase) for phrase in (text, *hints)]
    if "back" in said or "other" in said:
        return None
    address = _address(node)
    row = next((row for row in rows if row.is_beside(node)), None)
    number = row.number_at(address) if row else None
    following = row is not None and row.current is not None and number == row.current + 1
    kind: Kind = "next"
    if "next page" in said or "next" in node.attrs.get("rel", "").lower().split():
        score = SAYS_NEXT_PAGE
    elif "next" in said:
        score = SAYS_NEXT
    elif "more" in said or (not text and words.MORE_NAME.search(names)):
        score, kind = SAYS_MORE, "more"
    elif words.BACK_NAME.search(names) and not words.NEXT_NAME.search(names):
        return None
    elif words.NEXT_NAME.search(names):
        # Themes reuse the class for "show all". Unknown words count only where the numbers agree.
        if (
            row is not None
            and row.current is not None
            and address
            and not following
            and said[0] is None
            and any(map(str.isalpha, text))
        ):
            return None
        score = NAMED_NEXT
    elif "arrow" in said or (not text and words.ARROW_NAME.search(names)):
        score = ARROW
    elif "double arrow" in said:
        score = LAST_ARROW
    elif "just more" in said:
        score, kind = ARROW, "next" if address else "more"
    elif following and not any(map(str.isdigit, text)):
        score = LAST_ARROW
    else:
        return None

    around = list(node.lineage())[: REACH + 1]
    around = [up for up in around if up.tag not in ("html", "body")]
    context = " ".join(f"{_names(up)} {up.attrs.get('aria-label', '').lower()}" for up in around)
    paged = bool(address and words.PAGED_ADDRESS.search(address))
    if words.NOT_A_PAGER.search(context) and not paged and row is None:
        return None
    score += IN_PAGER if row is not None or words.PAGER_NAME.search(context) else 0
    score += PAGED_ADDRESS if paged else 0
    score += 0 if node.visible else HIDDEN
    ended = _is_disabled(node, wrappers) or (not node.visible and kind == "more")
    if row is not None and row.current is not None:
        if following:
            score += LEADS_TO_FOLLOWING
        elif number is not None and number > row.current:
            score += LEADS_ELSEWHERE
        elif number is not None:
            ended = True
        score = max(score, BARE_NUMBER + 0.1) if score >= ENOUGH + 0.5 and node.visible else score
    if kind == "next" and address and _leads_back(address, node.document.url):
        ended = True
    return _Lead(score, node, kind, ended)


def _address(node: Node) -> str:
    """Where a link leads. Empty for one that a script handles."""
    written = node.attrs.get("href", "").strip()
    return "" if not written or written.startswith(("#", "javascript:")) else node.address("href")


def _is_disabled(node: Node, wrappers: list[Node]) -> bool:
    return node.disabled or any(
        "disabled" in n.attrs or any(map(words.DISABLED_NAME.search, n.classes)) for n in (node, *wrappers)
    )


def _leads_back(address: str, here: str) -> bool:
    if address == here or (urldefrag(address).url == urldefrag(here).url and "#" not in address):
        return True
    theirs, ours = words.PAGE_NUMBER.search(address), words.PAGE_NUMBER.search(here)
    return bool(theirs and ours and int(theirs[1]) <= int(ours[1]))
