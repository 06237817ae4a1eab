"""Reading the options off a snapshot, with those of closed sections that the markup leads to."""

import re
from collections.abc import Iterator
from dataclasses import replace

from showonce.page import wording
from showonce.page.calendars import pickers
from showonce.page.counters import Counter, counter_of
from showonce.page.labels import labels_before
from showonce.page.options.buttons import buttons_among, with_seats
from showonce.page.options.model import NOTHING_KNOWN, Known, Option, is_built
from showonce.page.options.naming import Names, has_words
from showonce.page.options.openers import is_dropdown, is_furniture, openers_of, sections_of, way_to
from showonce.page.options.seats import seat_of
from showonce.page.sections import takes_text
from showonce.page.snapshot import Document, Node, Snapshot, common_ancestor
from showonce.page.widgets import is_on, number_in
from showonce.program.requests import Kind
from showonce.values.text import fold, squash

_BOXES = ("checkbox", "switch", "menuitemcheckbox")
_RADIOS = ("radio", "menuitemradio", "option")
_PROMPT = re.compile(r"\W*(?:(?:please )?(?:choose|select|pick)\b.*)?", re.IGNORECASE)
_MEMO = re.compile(
    r"instruction|\bnotes?\b|comment|remark|request|\bmemo\b|anything else|additional info", re.IGNORECASE
)
_DATE = re.compile(r"date|calendar|\bday\b|\bwhen\b|\b[dm]{2}\W[dm]{2}\Wy", re.IGNORECASE)
_COUNTS = re.compile(r"quantity|\bqty\b|how many|number of", re.IGNORECASE)


def _entries(select: Node, names: Names) -> Iterator[Option]:
    called = names.of(select)
    group = called[0] if called else names.group(select, [])
    chosen = (select.value or "").split("\n")
    kind: Kind = "box" if "multiple" in select.attrs else "radio"
    for label, value, disabled in select.options:
        if label and (value or not _PROMPT.fullmatch(label)):
            off = disabled or select.disabled
            yield Option(kind, label, group, select, on=label in chosen, entry=label, disabled=off)


def _typed_kind(node: Node, label: str, known: Known) -> Kind | None:
    hints = " ".join([label, *(node.attrs.get(name, "") for name in ("class", "placeholder"))])
    if (
        node.input_type in ("number", "range")
        or node.role == "spinbutton"
        or (_COUNTS.search(label) and node.value)
    ):
        return "counter" if not node.value or number_in(node) is not None else None
    if node.input_type == "date" or (node.input_type == "text" and _DATE.search(hints)):
        return "date"
    if "readonly" in node.attrs or node.secret or node.role != "textbox":
        return None
    is_memo = _MEMO.search(label) and not re.search(r"gift|card", label, re.IGNORECASE)
    return "memo" if is_memo or fold(label) in map(fold, known.memos) else "text"


def _field(node: Node, names: Names, known: Known) -> Iterator[Option]:
    if node.tag == "select":
        yield from _entries(node, names)
        return
    called = names.of(node)
    kind: Kind | None = "box" if node.role in _BOXES else "radio" if node.role in _RADIOS else None
    if node.role == "option":
        several = any(outer.attrs.get("aria-multiselectable") == "true" for outer in node.ancestors())
        kind = "box" if several else kind
    kind = kind or _typed_kind(node, " ".join(called[:1]), known)
    if kind and called:
        count = int(number_in(node) or 0) if kind == "counter" else 0
        yield Option(
            kind,
            called[0],
            names.group(node, called),
            node,
            tuple(called[1:]),
            on=count > 0 or (kind in ("box", "radio") and is_on(node)),
            count=count,
            disabled=node.disabled,
            seat=seat_of(node, called) if kind in ("box", "radio") else None,
        )


def _counter(counter: Counter, names: Names) -> Option:
    less, number, more = counter
    whole = common_ancestor(less, more) or number
    on_button = squash(re.sub(r"(?i)\b(?:increas|increment|plus|more|add|one|of)e?\b", "", more.words))
    stated = names.of(number) if number.role and (names.label_of(number) or names.stated(number)) else []
    found = [*stated, names.stated(whole), on_button, *names.beside(whole), *labels_before(number)[:1]]
    called = list(dict.fromkeys(filter(has_words, found))) or ["Quantity"]
    # Every line of a list may call its own number "Quantity".
    called.sort(key=lambda name: fold(name) in ("quantity", "qty"))
    count = int(number_in(number) or 0)
    return Option("counter", called[0], names.group(whole, called), number, on=count > 0, count=count)


def _counters(nodes: list[Node]) -> Iterator[Counter]:
    for node in nodes:
        pressed = node.role == "button" or (node.clickable and not node.children)
        says_more = (pressed and wording.MORE.search(f"{node.words}")) or (pressed and node.text == "+")
        classes = pressed and any(wording.MORE.search(one.attrs.get("class", "")) for one in node.subtree())
        if (says_more or classes) and node.seen and (counter := counter_of(node)):
            yield counter


def _calendars(snapshot: Snapshot, document: Document) -> list[Node]:
    return [one for one in snapshot.remember(pickers, lambda: pickers(snapshot)) if one.document is document]


def _date_buttons(nodes: list[Node], names: Names, known: Known) -> Iterator[Option]:
    """Dates that were shown to be picked at something other than a field that says so."""
    for words, build in known.dates:
        alike = [node for node in nodes if node.seen and is_built(node, build)]
        for node in alike:
            if (build.classes and len(alike) == 1) or fold(words) in map(
                fold, [*names.of(node), *labels_before(node)[:2]]
            ):
                yield Option("date", words, names.group(node, [words]), node)


def _in_document(snapshot: Snapshot, document: Document, known: Known) -> list[Option]:
    names, nodes = Names(document), document.nodes
    counters = {counter.number.id: counter for counter in _counters(nodes)}.values()
    calendars = _calendars(snapshot, document)
    options = [*(_counter(counter, names) for counter in counters), *_date_buttons(nodes, names, known)]
    wholes = [*(part for one in counters for part in one), *calendars, *(one.node for one in options)]
    wholes += [opener for opener in openers_of(snapshot, known) if opener.document is document]
    taken = {node.id for whole in wholes if whole for node in whole.subtree()}
    free = [node for node in nodes if node.id not in taken]
    sections = sections_of(nodes, names)
    for node in free:
        is_choice = node.role in (*_BOXES, *_RADIOS) or node.tag == "select"
        if (
            not (is_choice or takes_text(node) or node.input_type == "range")
            or is_dropdown(node)
            or node.attrs.get("aria-hidden") == "true"
        ):
            continue
        face = names.label_of(node) or node
        taken.update(inner.id for inner in (*face.subtree(), *node.subtree()))
        shown = node.visible and (node.seen or face.seen or bool(node.parent and node.parent.seen))
        via = () if shown else way_to(node, sections)
        # The entries of a closed list are found by opening it, which also says whose they are.
        if via is not None and (shown or node.role != "option"):
            found = _field(node, names, known)
            options += found if shown else (replace(one, shown=False, via=via) for one in found)
    options += buttons_among([node for node in free if node.seen and node.id not in taken], names, known)
    if not any(option.kind == "date" for option in options):
        options += [Option("date", names.group(one, []) or "Date", node=one) for one in calendars]
    own = [option for option in options if option.node and not is_furniture(option.node)]
    return with_seats(sorted(own, key=lambda option: option.node.index if option.node else 0))


def options_of(snapshot: Snapshot, known: Known = NOTHING_KNOWN) -> list[Option]:
    """In the order of the page. What a section draws only once it is opened is not among them."""
    return snapshot.remember(
        ("options", repr(known)),
        lambda: [one for document in snapshot.documents for one in _in_document(snapshot, document, known)],
    )
