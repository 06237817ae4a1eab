"""Finding what to click for more of a list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import urldefrag

from showonce.page.records import paging_words as words
from showonce.page.records.neighbours import serves_other_list
from showonce.page.records.page_numbers import Numbers, number_rows
from showonce.page.records.totals import stated_total
from showonce.page.snapshot import Node, Snapshot
from showonce.values.text import split_camel_case

__all__ = ["Pager", "find_pager", "stated_total"]

Kind = Literal["next", "number", "more"]

# Evidence that a control leads to the next page. It takes ENOUGH.
ENOUGH = 3.0
SAYS = {
    "next page": 4.0,
    "next": 3.0,
    "more": 3.0,
    # A class or an icon, which carousels and calendars use as well.
    "named next": 2.0,
    "named next, unknown": 2.0,
    "arrow": 1.5,
    "just more": 1.5,
    # A double arrow leads to the last page where there is a single one too.
    "double arrow": 1.0,
    # Words in a language that we do not know, on a link to the following page.
    "unknown": 0.5,
}
IN_PAGER = 2.0
"""It stands beside page numbers, or in an element that is named as a pager."""
PAGED_ADDRESS = 1.5
LEADS_TO_FOLLOWING = 3.0
"""It has the address of the number after the current one."""
LEADS_ELSEWHERE = -4.0
"""It has the address of a later number, or is a double arrow with another address."""
BARE_NUMBER = 4.5
"""The number after the current one: it yields to a "next" in the same pager, and beats one outside."""
BESIDE_NUMBERS = BARE_NUMBER + 0.1
NEAREST = 2.0
"""No other control shares a smaller part of the page with the list."""

# How many levels around a control its pager or carousel may be named.
REACH = 4
# A control with more elements than this is a card.
LARGEST_CONTROL = 8

_IMAGE_NAME = re.compile(r"([\w-]+)\.(?:png|gif|svg|jpe?g|webp)$")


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
        # What is hidden cannot be clicked: a "next" on the last page, or the pager for small screens.
        nodes = [node for node in _outside(document.nodes, near) if node.visible]
        rows = number_rows(nodes)
        leads += filter(None, (_lead(node, rows) for node in nodes if _is_control(node)))
        for row in rows:
            if row.current is not None:
                leads.append(
                    _Lead(BARE_NUMBER, row.following or row.element, "number", row.following is None)
                )
    leads = [lead for lead in leads if lead.score >= ENOUGH]
    # A "show more" that the page repeats unfolds one item each time.
    repeats = Counter(lead.node.content for lead in leads if lead.kind == "more")
    leads = [lead for lead in leads if lead.kind != "more" or repeats[lead.node.content] <= 2]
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
    """Classes, ids and an image's file name as separate lower-case words."""
    attrs = node.attrs
    text = " ".join(attrs.get(name, "") for name in ("class", "id", "data-testid", "data-icon", "name"))
    image = _IMAGE_NAME.search(attrs.get("src", "")[-words.LONGEST :])
    text += f" {image[1]}" if image else ""
    return re.sub(r"[^a-z]+", " ", split_camel_case(text).lower())


def _lead(node: Node, rows: list[Numbers]) -> _Lead | None:
    address = _address(node)
    row = next((row for row in rows if row.is_beside(node)), None)
    current = row.current if row else None
    number = row.number_at(address) if row else None
    following = current is not None and number == current + 1
    # The numbers show where the next page is, and this leads somewhere else.
    astray = bool(row and address and not following and row.following and _address(row.following))
    paged = bool(words.PAGED_ADDRESS.search(address))

    said = _says(node)
    if said is None or (said == "unknown" and not following):
        return None
    # Themes reuse the class of "next" for "show all".
    if said == "named next, unknown" and current is not None and address and not following:
        return None
    # A "view more" that leaves for an ordinary address opens another list.
    if said == "more" and address and not paged and not _is_here(address, node.document.url):
        said = "just more"
    around = [up for up in list(node.lineage())[: REACH + 1] if up.tag not in ("html", "body")]
    context = " ".join(f"{_names(up)} {up.attrs.get('aria-label', '').lower()}" for up in around)
    if words.NOT_A_PAGER.search(context) and not paged and row is None:
        return None

    score = SAYS[said]
    score += IN_PAGER if row is not None or words.PAGER_NAME.search(context) else 0
    score += PAGED_ADDRESS if paged else 0
    score += LEADS_TO_FOLLOWING if following else 0
    if astray and (said == "double arrow" or (number or 0) > (current or 0)):
        score += LEADS_ELSEWHERE
    elif current is not None and score > ENOUGH:
        score = max(score, BESIDE_NUMBERS)
    kind: Kind = "more" if said == "more" or (said == "just more" and not address) else "next"
    back = current is not None and number is not None and number <= current
    back = back or (kind == "next" and _leads_back(address, node.document.url))
    return _Lead(score, node, kind, ended=back or _is_disabled(node))


def _says(node: Node) -> str | None:
    """What the control's words, signs and classes say, as a key of `SAYS`. None if it is no way onward."""
    text = node.content or (node.attrs.get("value", "") if node.tag == "input" else "")
    if len(text) > words.LONGEST or text.isdecimal():
        return None
    inside = node.subtree()
    hints = [n.attrs[name] for n in inside for name in ("aria-label", "title", "alt") if name in n.attrs]
    said = [words.meaning(phrase) for phrase in (text, *hints)]
    if "back" in said or "other" in said:
        return None
    if "next" in node.attrs.get("rel", "").lower().split():
        return "next page"
    for meaning in ("next page", "next", "more"):
        if meaning in said:
            return meaning
    names = " ".join(map(_names, (*inside, *_wrapper(node))))
    unknown = said[0] is None and any(map(str.isalpha, text))
    if words.MORE_NAME.search(names) and (not text or "load" in names):
        return "more"
    if words.NEXT_NAME.search(names):
        return "named next, unknown" if unknown else "named next"
    if words.BACK_NAME.search(names):
        return None
    if not text and words.ARROW_NAME.search(names):
        return "arrow"
    return next(filter(None, said), None if any(map(str.isdigit, text)) else "unknown")


def _wrapper(node: Node) -> list[Node]:
    """The list item or other element that holds only this control, and often carries its classes."""
    return [node.parent] if node.parent is not None and len(node.parent.children) == 1 else []


def _address(node: Node) -> str:
    """Where a link leads. Empty for one that a script handles."""
    written = node.attrs.get("href", "").strip()
    return "" if not written or written.startswith(("#", "javascript:")) else node.address("href")


def _is_disabled(node: Node) -> bool:
    if (
        node.tag == "a"
        and not node.clickable
        and not {"href", "onclick", "role", "tabindex"} & node.attrs.keys()
    ):
        # Server templates leave the address off the link. Where no link has one, a script handles them all.
        row = node.parent and (node.parent.parent or node.parent)
        if row and any("href" in other.attrs for other in row.subtree()):
            return True
    return node.disabled or any(
        "disabled" in n.attrs or any(map(words.DISABLED_NAME.search, n.classes))
        for n in (node, *_wrapper(node))
    )


def _is_here(address: str, here: str) -> bool:
    return address == here or (urldefrag(address).url == urldefrag(here).url and "#" not in address)


def _leads_back(address: str, here: str) -> bool:
    theirs, ours = words.PAGE_NUMBER.search(address), words.PAGE_NUMBER.search(here)
    return _is_here(address, here) or bool(theirs and ours and int(theirs[1]) <= int(ours[1]))
