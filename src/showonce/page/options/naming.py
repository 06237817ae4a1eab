"""What an option and its group are called. It reads the same whether their section is open or closed."""

import re
from itertools import accumulate, islice

from showonce.page.options.scope import is_dialog
from showonce.page.sections import is_field
from showonce.page.snapshot import Document, Node
from showonce.values.text import squash

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption", "summary", "th", "dt"}
_HEADING_CLASS = re.compile(r"title|head|legend|caption", re.IGNORECASE)
_ASIDE = re.compile(r"price|cost|desc|hint|help|note|meta|sub|badge|detail", re.IGNORECASE)
_OWN_PLACES = ("tabpanel", "menu", "dialog")
"""A title that stands before one of these is not its title."""
_PRICE = re.compile(r"[\s–—-]+\(?(?:\+? ?[$€£] ?\d[\d.,]*|\+? ?\d[\d.,]* ?[$€£]|\+ ?\d[\d.,]*)\)?$")
_ORNAMENTS = " :*▸▹►▶▾▼▿▽⌄˅▴▲›✓✔"
_LONGEST_TITLE = 60
_LARGEST_TITLE = 12
"""In nodes."""
_MOST_LEVELS = 4


def without_price(label: str) -> str:
    return _PRICE.sub("", label)


def has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text))


def pieces(node: Node, *, without: Node | None = None) -> list[str]:
    """The texts in an element, cut where a new line, a price or a description begins."""
    found: list[str] = []

    def gather(one: Node) -> None:
        if one is without or (one is not node and is_field(one)):
            return
        apart = one.block or one.tag in ("small", "img", "title") or _ASIDE.search(one.attrs.get("class", ""))
        edge = "\0" if apart else ""
        found.extend((edge, one.attrs.get("alt", "") if one.tag == "img" else one.lead))
        for child in one.children:
            if child.visible or child.tag == "title" or not node.visible:
                gather(child)
            found.append(child.tail)
        found.append(edge)

    gather(node)
    tidy = (squash(piece).strip(_ORNAMENTS) for piece in "".join(found).split("\0"))
    return list(dict.fromkeys(piece for piece in tidy if any(map(str.isalnum, piece))))


def _titles_first(node: Node, texts: list[str]) -> list[str]:
    """A picture's alt text often stands before the name that is printed under it."""
    alts = {squash(one.attrs.get("alt", "")) for one in node.subtree() if one.tag == "img"}
    return sorted(texts, key=lambda text: text in alts and any(map(has_words, set(texts) - alts)))


def is_control(node: Node) -> bool:
    hand = node.clickable and not (node.parent and node.parent.clickable) and node.tag != "label"
    return is_field(node) or node.role in ("button", "option") or hand


class Names:
    """Made once for a document, so that naming every option takes one pass."""

    def __init__(self, document: Document) -> None:
        self._nodes = document.nodes
        self.by_id = {node.attrs["id"]: node for node in self._nodes if "id" in node.attrs}
        self.title = next((node.text for node in self._nodes if node.tag == "h1" and node.seen), "")
        self._labels = {n.attrs["for"]: n for n in self._nodes if n.tag == "label" and "for" in n.attrs}
        self._controls = [0, *accumulate(map(is_control, self._nodes))]
        self._titles: dict[int, dict[int, str | None]] = {}

    def _holds_controls(self, node: Node) -> int:
        return self._controls[node.end] - self._controls[node.index]

    def label_of(self, field: Node) -> Node | None:
        wrapping = (outer for outer in islice(field.ancestors(), _MOST_LEVELS) if outer.tag == "label")
        return self._labels.get(field.attrs.get("id", "")) or next(wrapping, None)

    def stated(self, node: Node) -> str:
        named = filter(None, map(self.by_id.get, node.attrs.get("aria-labelledby", "").split()))
        texts = [" ".join(pieces(one)[:1]) for one in named if not node.holds(one) or node.role != "combobox"]
        return squash(" ".join(texts) or node.attrs.get("aria-label", ""))

    def beside(self, control: Node) -> list[str]:
        """The texts of the card or line that holds this control and no other."""
        own = self._holds_controls(control)
        for outer in islice(control.ancestors(), _MOST_LEVELS):
            if self._holds_controls(outer) > max(own, 1):
                break
            if any(map(has_words, texts := pieces(outer, without=control))):
                return sorted(_titles_first(outer, texts), key=lambda text: not has_words(text))
        return []

    def in_a_matrix(self, node: Node) -> tuple[str, str] | None:
        """The titles of the row and the column, for a radio that stands alone in a cell of a table."""
        cell = node.parent if node.role == "radio" and node.parent and node.parent.tag == "td" else None
        table = next((outer for outer in node.ancestors() if outer.tag == "table"), None) if cell else None
        if cell is None or cell.parent is None or table is None or pieces(cell) or self.label_of(node):
            return None
        line, head = cell.parent.children, next(one for one in table.subtree() if one.tag == "tr").children
        if len(head) != len(line) or head is line or sum(map(self._holds_controls, line)) < 2:
            return None
        titles = [*pieces(line[0])[:1], *pieces(head[line.index(cell)])[:1]]
        return (titles[0], titles[1]) if len(titles) == 2 else None

    def of(self, node: Node) -> list[str]:
        """All that the control is called, its label first."""
        if place := self.in_a_matrix(node):
            return [place[1]]
        label = self.label_of(node) if node.tag in ("input", "select", "textarea") else None
        holder = label or (None if node.tag in ("input", "select", "textarea") else node)
        printed = _titles_first(holder, pieces(holder)) if holder else []
        stated = [self.stated(node)]
        if node.role in ("combobox", "spinbutton", "textbox") and not label:
            printed = []
        # "S" on the button and "Small" for the ear: the longer says more.
        ordered = [*printed, *stated] if printed and has_words(printed[0]) else [*stated, *printed]
        names = [*ordered, node.attrs.get("title", ""), (label.attrs.get("title", "") if label else "")]
        if not any(names):
            names = [node.name or "", *self.beside(node), node.attrs.get("placeholder", "")]
            # The text after a box without a label may be only its price.
            names.sort(key=lambda name: bool(re.fullmatch(r"[\W\d]*[$€£][\W\d]*", name)))
        return list(dict.fromkeys(filter(None, names)))

    def _running_titles(self, parent: Node) -> dict[int, str | None]:
        """For each child, the title that stands before it. That of a page or dialog is empty."""
        lead = squash(parent.lead).strip(_ORNAMENTS)
        title = lead if has_words(lead) and len(lead) <= _LONGEST_TITLE and parent.tag != "label" else None
        titles, begun = {}, False
        for child in parent.children:
            titles[child.index] = title
            small = (
                child.tag != "tr"
                and child.end - child.index <= _LARGEST_TITLE
                and (child.visible or not parent.visible)
            )
            inside = child.subtree() if small else []
            heading = next((n for n in inside if n.tag in _HEADINGS or n.role == "heading"), None)
            titled = _HEADING_CLASS.search(child.attrs.get("class", "")) or "aria-expanded" in child.attrs
            controls = self._holds_controls(child)
            if any(map(is_field, inside)) or (controls and not (titled or heading is child)) or not small:
                begun |= bool(controls)
            elif (heading or titled or not (begun or title)) and not child.attrs.get("for"):
                text = next(filter(has_words, pieces(heading or child)), "")
                if heading and (heading.tag == "h1" or (child is parent.children[0] and is_dialog(parent))):
                    title = ""
                elif text and len(text) <= _LONGEST_TITLE and not (text.endswith(".") and not heading):
                    title = text
        return titles

    def group(self, node: Node, own: list[str]) -> str:
        """The nearest title around the control that is not one of its `own` names."""
        if place := self.in_a_matrix(node):
            return place[0]
        for level in node.lineage():
            if level.parent is None or level.tag in ("body", "main", "form"):
                break
            is_group = level.role in ("group", "radiogroup", "listbox", "region", *_OWN_PLACES)
            if level is not node and is_group and (stated := self.stated(level)):
                return stated
            if level.role in _OWN_PLACES:
                break
            if level.parent.index not in self._titles:
                self._titles[level.parent.index] = self._running_titles(level.parent)
            title = self._titles[level.parent.index][level.index]
            if title is not None and title not in own:
                return title
        return ""
