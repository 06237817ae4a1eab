"""The number of records that a page says its list has in all."""

import re
from collections.abc import Iterator, Sequence

from showonce.page.records.neighbours import serves_other_list
from showonce.page.records.reading import has_text
from showonce.page.records.tables import is_row, table_around
from showonce.page.records.view import Record
from showonce.page.snapshot import Node, Snapshot, common_ancestor
from showonce.values.text import squash

# The statement stands above or below the list, within this many levels and elements of it.
REACH_LEVELS = 5
REACH_ELEMENTS = 400
LONGEST_STATEMENT = 160
LARGEST_STATEMENT = 40

_NUMBER = r"(?<![\d.,$€£#])(\d{1,3}(?:[,.']\d{3})+|\d+)(?![.,]?\d|\s?[+%])"
_SPACED = re.compile(r"(?<=\d)[ \u00a0\u202f](?=\d{3}\b)")
_OF = r"(?:of|out of|von|de|sur|di|van|av|af|z|из|/)"
_RANGE = re.compile(
    rf"{_NUMBER}\s*(?:[-–—]|to|through|bis|à|a|al|tot)\s*{_NUMBER}\s*(?:[^\W\d]+ )?\(?{_OF}\s*{_NUMBER}", re.I
)
_SHOWING = re.compile(rf"(?:showing|displaying|viewing|loaded) {_NUMBER} (?:\w+ )?{_OF} {_NUMBER}", re.I)
_COUNTED = re.compile(
    rf"{_NUMBER} (?:(?:total|matching|search) )?([^\W\d]+)(?: (?:found|in total|total|([^\W\d]+)))?", re.I
)
_RESULT_WORDS = re.compile(
    r"results?|rows?|records?|entries|matches|hits|treffer|ergebnisse|résultats?|resultados?|risultati|"
    r"resultaten|результат\w*",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    r"\b(?:about|around|approx\w*|over|more than|at least|up to|top|first|last|next|per|show|load|more|"
    r"selected|select|cart|basket|bag|new|unread|deleted|added|updated|changed)\b|[~>]",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_PAGES = re.compile(r"\b(?:pages?|seiten?|páginas?)\W*$", re.IGNORECASE)


def stated_total(snapshot: Snapshot, records: Sequence[Record]) -> int | None:
    """How many records the whole list has, by the page's own word. None unless that is clear.

    A range ("1-20 of 134") counts if it is as long as the list at hand. A bare count ("250 invoices")
    counts if it is the only one and is of results, or of the things that the page's title names.
    """
    if not records or any(up.tag in ("nav", "aside") for up in records[0].nodes[0].ancestors()):
        return None
    declared = _declared(records)
    if declared is not None:
        return declared if declared >= len(records) else None
    statements = list(_statements(records))
    ranges = {total for text in statements for total in _ranges(text, len(records))}
    if not ranges and any(_RANGE.search(text) for text in statements):
        return None
    totals = ranges or _loose_counts(statements, records)
    return totals.pop() if len(totals) == 1 and min(totals) >= len(records) else None


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def _declared(records: Sequence[Record]) -> int | None:
    first, last = records[0].nodes[0], records[-1].nodes[0]
    size = first.attrs.get("aria-setsize", "")
    if size.isdecimal() and first.parent is last.parent:
        return int(size)
    table = table_around(first) if is_row(first) else None
    count = table.attrs.get("aria-rowcount", "") if table else ""
    if table is None or not count.isdecimal():
        return None
    # The count includes header and total rows. Where a page forgets them, ours is too low, which is safe.
    layout = records[0].listing.tables.at(table)
    return max(len(records), int(count) - sum(not layout.is_record(row) for row in layout.rows))


def _statements(records: Sequence[Record]) -> Iterator[str]:
    """The short visible lines around the list."""
    first, last = records[0].nodes[0], records[-1].nodes[-1]
    around = common_ancestor(first, last) or first
    around = list(around.lineage())[: REACH_LEVELS + 2][-1]
    nodes = first.document.nodes
    before = nodes[max(around.index, first.index - REACH_ELEMENTS) : first.index]
    after = nodes[last.end : min(around.end, last.end + REACH_ELEMENTS)]
    lines: dict[Node, None] = {}
    for node in (*before, *after):
        if node.visible and has_text(node) and not node.holds(first):
            line = next((up for up in node.lineage() if up.block), node)
            if line.end - line.index > LARGEST_STATEMENT or line.holds(first):
                line = node
            if not any(up.tag in ("a", "button", "label", "aside") for up in node.lineage()):
                lines[line] = None
    roots = [node for record in records for node in record.nodes]
    for line in lines:
        text = _wording(line)
        states = len(text) <= LONGEST_STATEMENT and (_RANGE.search(text) or _COUNTED.search(text))
        if states and not serves_other_list(line, roots):
            yield text


def _wording(node: Node) -> str:
    """Its text without controls. A space groups digits only within one piece: page 3 may precede 250 rows."""
    if not node.visible or node.tag in ("a", "button"):
        return "|"
    pieces = [_SPACED.sub("", node.lead)]
    for child in node.children:
        pieces += _wording(child), _SPACED.sub("", child.tail)
    return squash(" ".join(pieces))


def _is_narrowed(records: Sequence[Record]) -> bool:
    """Whether a filter may be at work, so that a count of everything is not a count of this list."""
    first = records[0].nodes[0]
    listed = {node for record in records for node in record.nodes}
    siblings = first.parent.children if first.parent else []
    return any(n.tag == first.tag and not n.visible and n not in listed for n in siblings) or any(
        node.value
        and node.visible
        and node.role in ("searchbox", "textbox")
        and not node.value.isdecimal()
        and not any(record.holds(node) for record in records)
        for node in first.document.nodes
    )


def _ranges(text: str, shown: int) -> Iterator[int]:
    for found in _RANGE.finditer(text):
        start, end, total = map(_number, found.groups())
        if shown in (end - start + 1, end) and end <= total and not _PAGES.search(text[: found.start()]):
            yield total


def _loose_counts(statements: list[str], records: Sequence[Record]) -> set[int]:
    narrowed = _is_narrowed(records)
    showing = [found for text in statements for found in _SHOWING.finditer(text)]
    if showing:
        return {_number(found[2]) for found in showing if _number(found[1]) == len(records) and not narrowed}
    document = records[0].nodes[0].document
    subject = " ".join([document.title, *(node.text for node in document.nodes if node.tag == "h1")])
    subjects = {_singular(word) for word in re.findall(r"[^\W\d]{3,}", subject.lower())}
    totals = set()
    for text in statements:
        for found in [] if _DOUBT.search(text) else _COUNTED.finditer(text):
            nouns = [noun.lower() for noun in found.groups()[1:] if noun]
            # "2002 Asian Games" and "2024 results" are titles.
            if _YEAR.fullmatch(found[1]) and (found[1] in subject or not found[2].islower()):
                continue
            named = nouns[-1].endswith("s") and _singular(nouns[-1]) in subjects and nouns[-1] != "pages"
            # "134 results for shoes" is a total; "12 invoices are overdue" is not.
            ends = not re.search(r"\w", text[found.end() :])
            if _RESULT_WORDS.fullmatch(nouns[0]) or (
                named and ends and not narrowed and _is_plain(nouns, subjects)
            ):
                totals.add(_number(found[1]))
    return totals


def _singular(noun: str) -> str:
    return re.sub(r"ies$", "y", noun).rstrip("s").removesuffix("e")


def _is_plain(nouns: list[str], subjects: set[str]) -> bool:
    """Every word is in the title: "12 purchase orders" is the list, "12 overdue orders" a part."""
    return all(_singular(noun) in subjects for noun in nouns)
