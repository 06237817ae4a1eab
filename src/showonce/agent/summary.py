"""A page as a few lines for a language model: the elements that matter, each under a reference."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from urllib.parse import urlsplit

from showonce.agent.commands import read_command
from showonce.agent.elements import Element, elements
from showonce.agent.ranking import Ranked, Similarities, rank
from showonce.agent.vocabulary import stems
from showonce.page.snapshot import Snapshot

DEFAULT_TOKENS = 2000
_LONGEST_LABEL, _LONGEST_TEXT, _LONGEST_DETAIL = 100, 200, 60
_MOST_OPTIONS = 12
# The likeliest elements bring the rest of their form along, which the same steps often need.
_WITH_FORM, _MOST_OF_A_FORM = 3, 25
_MOST_SKIPPED = 20
_WORTH = {"h1": 2, "field": 1.5, "select": 1.5, "file": 1.5, "button": 1, "box": 0.7, "h2": 0.7, "link": 0.1}
_HIDDEN = 1.8
_PIECE = re.compile(r"[A-Z]?[a-z]{1,4}|[A-Z]{1,2}|[^ ]")

Clean = Callable[[str], str]
"""Takes secrets out of a text."""


@dataclass
class Summary:
    text: str
    shown: dict[str, Element]
    """By reference, likeliest first."""


def count_tokens(text: str) -> int:
    """An estimate on the high side, since every model cuts text in its own way."""
    return sum(1 if piece.isascii() else len(piece.encode()) - 1 for piece in _PIECE.findall(text))


class _Lines:
    def __init__(self, sentence: str, clean: Clean) -> None:
        self._wanted = set(stems(sentence))
        self._clean = clean

    def _quote(self, text: str, longest: int = _LONGEST_DETAIL) -> str:
        """As a JSON string, so that no text of the page can pass for a line of ours."""
        text = self._clean(text)
        return json.dumps(text if len(text) <= longest else f"{text[:longest]}…", ensure_ascii=False)

    def _options(self, element: Element) -> str:
        labels = [option.label for option in element.node.options if option.label and not option.disabled]
        kept = sorted(labels, key=lambda label: -len(self._wanted.intersection(stems(label))))[:_MOST_OPTIONS]
        more = f" and {len(labels) - len(kept)} more" if len(labels) > len(kept) else ""
        return f"options {', '.join(map(self._quote, kept))}{more}"

    def _details(self, element: Element) -> Iterator[str]:
        node = element.node
        if not node.visible:
            yield "hidden"
        if element.kind in ("field", "select", "file"):
            if (hint := node.attrs.get("placeholder", "")) not in ("", element.label):
                yield f"hint {self._quote(hint)}"
            if node.input_type in ("date", "time", "month", "number"):
                yield f"type {node.input_type}"
            if node.value and node.visible:
                yield f"holds {self._quote(node.value)}"
        if element.kind != "text" and not element.label and element.markup:
            yield f"called {self._quote(element.markup)}"
        if node.role == "combobox" and element.kind == "field":
            yield "suggests"
        if node.options:
            yield self._options(element)
        if node.checked is not None:
            yield "ticked" if node.checked else "unticked"
        if node.disabled or "required" in node.attrs:
            yield "disabled" if node.disabled else "required"
        if element.kind == "link":
            host = _host(node.address("href"))
            if host not in ("", _host(node.document.url)):
                yield f"to {self._quote(host)}"

    def of(self, reference: str, element: Element, *, has_twin: bool) -> str:
        node = element.node
        is_heading = element.kind == "text" and re.fullmatch(r"h\d", node.tag)
        what: str = "password" if node.secret else "heading" if is_heading else element.kind
        what = node.role if node.role in ("radio", "checkbox", "tab", "option") else what
        label = self._quote(element.label, _LONGEST_TEXT if element.kind == "text" else _LONGEST_LABEL)
        parts = [f"[{reference}] {what} {label}", *self._details(element)]
        if has_twin or what == "radio":
            place = (element.record if what != "radio" and element.kind != "field" else "") or element.section
            parts += [f"in {self._quote(place)}"] if place else []
        return " ".join(parts)


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc
    except ValueError:
        return ""


def _in_order_of_need(ranked: list[Ranked]) -> Iterable[Element]:
    order = [one.element for one in ranked]
    near = (
        sorted(one.form.members, key=lambda other: abs(other.node.index - one.node.index))[:_MOST_OF_A_FORM]
        for one in order[:_WITH_FORM]
        if one.form
    )
    headings = [one for one in order if one.node.tag == "h1"][:1]
    return dict.fromkeys(chain(order[:10], headings, *near, order))


def summarise(
    snapshot: Snapshot,
    sentence: str,
    *,
    tokens: int = DEFAULT_TOKENS,
    similarities: Similarities | None = None,
    clean: Clean = str,
) -> Summary:
    """The elements that the sentence is likeliest to be about, one a line in the order of the page.

    >>> summarise(snapshot, "type my e-mail").text
    '[e3] field "Email" required\\n[e4] button "Join"'
    """
    ranked = rank(snapshot, read_command(sentence), similarities)
    return listing(snapshot, sentence, _in_order_of_need(ranked), tokens=tokens, clean=clean)


def listing(
    snapshot: Snapshot, sentence: str, wanted: Iterable[Element], *, tokens: int, clean: Clean = str
) -> Summary:
    """As many of these elements as fit, the first ones first."""
    places = {element: at for at, element in enumerate(elements(snapshot), 1)}
    labels = Counter(element.label for element in places if element.kind != "text")
    writer = _Lines(sentence, clean)
    lines: dict[Element, str] = {}
    skipped = 0
    for element in wanted:
        has_twin = element.kind != "text" and labels[element.label] > 1
        line = writer.of(f"e{places[element]}", element, has_twin=has_twin)
        if (cost := count_tokens(line) + 1) <= tokens:
            lines[element], tokens = line, tokens - cost
        elif (skipped := skipped + 1) > _MOST_SKIPPED:
            break
    text = "\n".join(lines[element] for element in sorted(lines, key=places.__getitem__))
    return Summary(text, {f"e{places[element]}": element for element in lines})


def overview(snapshot: Snapshot, instruction: str, *, tokens: int, clean: Clean = str) -> Summary:
    """For planning: what the instruction mentions, then headings and fields, then the rest from the top."""
    wanted = set(stems(instruction))
    words = {element: set(stems(element.label[:_LONGEST_TEXT])) for element in elements(snapshot)}
    spread = Counter(word for own in words.values() for word in own & wanted)
    seen: Counter[str] = Counter()

    def need(element: Element) -> float:
        node, shared = element.node, words[element] & wanted
        # In "Order 2500", the number is what tells.
        mention = sum(3 / spread[word] ** 0.5 for word in shared) * len(shared) / max(len(words[element]), 1)
        worth = _WORTH.get(node.tag if element.kind == "text" else element.kind, 0) + 0.5
        seen[element.label] += 1
        is_furniture = any(outer.tag in ("nav", "footer", "aside") for outer in node.ancestors())
        return (
            (min(mention, 3) + worth) / seen[element.label]
            - 0.3 * is_furniture
            - _HIDDEN * (not node.visible)
        )

    return listing(snapshot, instruction, sorted(words, key=need, reverse=True), tokens=tokens, clean=clean)
