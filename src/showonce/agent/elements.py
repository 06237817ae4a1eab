"""The parts of a page that a step could be about, each with the words that it goes by."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from showonce.agent import vocabulary
from showonce.page.groups import group_name, group_of
from showonce.page.sections import is_field, takes_text, titles
from showonce.page.snapshot import Node, Snapshot

Kind = Literal["field", "select", "box", "file", "button", "link", "text"]

_PRESSED = {"button", "tab", "menuitem", "option", "treeitem"}
_TICKED = {"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}
_NAMING = ("name", "id", "autocomplete", "data-testid")
_TELLING_TYPES = {"email", "password", "tel", "url", "search"}
_RECORDS = ("tr", "li", "article")
_LONGEST_RECORD = 300
_LARGEST_WIDGET = 30
_LONG_LIST = 150
# With more, it is a registration that asks for one password, or a form around the whole page.
_MOST_SIGN_IN_FIELDS = 2


@dataclass(eq=False)
class Form:
    """Fields and the buttons that send them."""

    node: Node
    members: list["Element"]

    @cached_property
    def fields(self) -> list["Element"]:
        return [one for one in self.members if one.kind in ("field", "select")]

    @cached_property
    def purposes(self) -> frozenset[str]:
        """Some of `vocabulary.FORMS`. What it asks for says more than what it is called."""
        fields = self.fields
        buttons = " | ".join(one.label for one in self.members if one.submits)
        attributes = " ".join(self.node.attrs.get(name, "") for name in ("id", "name", "class", "action"))
        heading = " ".join(titles(fields[0].node)[:1]) if fields else ""
        said = [vocabulary.notions(text) & vocabulary.FORMS for text in (buttons, heading, attributes)]
        named = frozenset().union(*said)
        passwords = sum(one.node.input_type == "password" for one in fields)
        if passwords:
            stated = next((one for one in said if len(one & {"sign in", "sign up"}) == 1), frozenset())
            new = passwords > 1 or ("sign up" in stated if stated else len(fields) > _MOST_SIGN_IN_FIELDS)
            return frozenset({"sign up" if new else "sign in"})
        if any(one.node.tag == "textarea" for one in fields):
            return frozenset({"contact"})
        if len(fields) <= _MOST_SIGN_IN_FIELDS and any("search" in one.notions for one in fields):
            return frozenset({"search"})
        for purpose in ("recover", "newsletter"):
            if purpose in named:
                return frozenset({purpose})
        return named


@dataclass(eq=False)
class Element:
    node: Node
    kind: Kind
    form: Form | None = None

    @cached_property
    def label(self) -> str:
        """What a person would call it."""
        if self.kind == "text":
            return self.node.own_text
        return self.node.words or ("" if self.node.visible or is_field(self.node) else self.node.content)

    @cached_property
    def names(self) -> list[str]:
        """Its label, and the other words that it shows."""
        node = self.node
        shown = [self.label, *(node.attrs.get(name, "") for name in ("placeholder", "title", "aria-label"))]
        if self.kind == "field" and not node.secret:
            # Older pages write the prompt into the field.
            shown.append(node.attrs.get("value", ""))
        elif self.kind == "select":
            shown += [option.label for option in node.options[:1] if option.value in ("", "0", "-1")]
        elif self.kind in ("button", "link"):
            shown.append(node.text)
        return list(dict.fromkeys(text for text in shown if any(map(str.isalnum, text))))

    @cached_property
    def markup(self) -> str:
        """What the page's code calls it."""
        node = self.node
        words = [node.attrs.get(name, "") for name in _NAMING]
        if node.input_type in _TELLING_TYPES:
            words.append(node.input_type)
        if self.kind in ("button", "link") and not self.names:
            words += [
                inner.attrs.get(name, "") for inner in node.subtree()[:4] for name in ("class", "src", "alt")
            ]
        return vocabulary.plain(" ".join(words))

    @cached_property
    def said_notions(self) -> frozenset[str]:
        return frozenset().union(*map(vocabulary.notions, self.names))

    @cached_property
    def notions(self) -> frozenset[str]:
        found = self.said_notions | vocabulary.notions(self.markup)
        return found | {"message"} if self.node.tag == "textarea" else found

    @cached_property
    def repeats(self) -> bool:
        """It asks again for what the field before it took."""
        if self.kind != "field":
            return False
        fields = self.form.fields if self.form else [self]
        before = fields[max(fields.index(self) - 1, 0) : fields.index(self)]
        twice = any(self.notions & one.notions & {"password", "email"} for one in before)
        return vocabulary.AGAIN in self.notions or (twice and "new" not in vocabulary.stems(self.label))

    @property
    def submits(self) -> bool:
        stated = self.node.attrs.get("type", "submit" if self.node.tag == "button" else "").lower()
        return self.kind == "button" and self.form is not None and stated in ("submit", "image")

    @cached_property
    def section(self) -> str:
        """The name of its group, or the nearest heading."""
        group = group_name(group_of(self.node)) if self.node.role == "radio" and self.node.visible else ""
        return group or next((title for title in self.headings if title != self.label), "")

    @cached_property
    def headings(self) -> list[str]:
        """Innermost first. Looking back through a long list from each of its rows would take minutes."""
        lists = [outer for outer in self.node.ancestors() if len(outer.children) > _LONG_LIST]
        return titles(lists[-1] if lists else self.node)

    @cached_property
    def record(self) -> str:
        """The text of the table row, list item or card that holds it."""
        for outer in self.node.ancestors():
            if outer.end - outer.index > _LONGEST_RECORD or len(outer.text) > _LONGEST_RECORD:
                break
            if (outer.tag in _RECORDS or _has_twin(outer)) and outer.text != self.node.text:
                return outer.text
        return ""


def _has_twin(node: Node) -> bool:
    siblings = node.parent.children if node.parent and node.classes else []
    return any(other is not node and other.classes == node.classes for other in siblings)


def _kind(node: Node) -> Kind | None:
    if node.role in _TICKED:
        return "box"
    if node.role == "file":
        return "file"
    is_closed_list = node.role == "combobox" and "readonly" in node.attrs
    if (takes_text(node) and not is_closed_list) or node.role == "slider":
        return "field"
    if is_field(node):
        return "select"
    if node.role == "link":
        return "link"
    # The pointer's shape is inherited, so only the outermost element that has it is a control.
    pointed = node.clickable and not (node.parent and node.parent.clickable) and node.tag != "label"
    if node.role in _PRESSED or pointed or (node.tag == "a" and node.content) or "onclick" in node.attrs:
        return "button"
    return "text" if node.visible and any(map(str.isalnum, node.own_text)) else None


def _is_a_part(node: Node, kind: Kind, around: Node | None) -> bool:
    """Widgets wrap and double their one control, and a step on any other part of them goes wrong."""
    if kind == "button" and not node.role:
        inner = [
            one for one in node.subtree()[:_LARGEST_WIDGET] if one.name is not None and one.role != "img"
        ]
        is_wrapper = any(one.name == node.text or not node.text for one in inner)
        return is_wrapper or (around is not None and not node.text)
    if kind not in ("field", "select"):
        return node.role == "option" and not node.visible
    if node.attrs.get("aria-hidden") == "true" and node.parent:
        return any(one is not node and is_field(one) and one.seen for one in node.parent.subtree())
    return around is not None and around.role == "combobox" and node.name == around.name


def _found(snapshot: Snapshot) -> Iterator[Element]:
    control: Node | None = None
    for node in snapshot.nodes:
        kind = _kind(node) if node.input_type != "hidden" else None
        around = control if control and control.holds(node) else None
        if kind is None or (kind == "text" and around) or _is_a_part(node, kind, around):
            continue
        if kind != "text" and len(node.text) <= _LONGEST_RECORD:
            control = node
        yield Element(node, kind)


def _holder(node: Node) -> Node | None:
    """Its form or, on a page without forms, the nearest wrapper with both a field and a button."""
    if form := next((outer for outer in node.ancestors() if outer.tag == "form"), None):
        return form
    for outer in node.ancestors():
        if outer.end - outer.index > _LONGEST_RECORD:
            break
        inside = outer.subtree()
        if any(map(is_field, inside)) and any(one.role == "button" for one in inside):
            return outer
    return None


def _is_in_label(element: Element) -> bool:
    return element.kind == "text" and any(outer.tag == "label" for outer in element.node.lineage())


def elements(snapshot: Snapshot) -> list[Element]:
    """The visible texts and all controls, in the order of the page. A hidden one may be a click away."""

    def gather() -> list[Element]:
        found = list(_found(snapshot))
        labels = {one.label for one in found if one.kind in ("field", "select", "box", "file")}
        found = [one for one in found if not (_is_in_label(one) and one.label.strip(" :*") in labels)]
        forms: dict[Node, Form] = {}
        for element in found:
            if element.kind not in ("link", "text") and (holder := _holder(element.node)):
                element.form = forms.setdefault(holder, Form(holder, []))
                element.form.members.append(element)
        return found

    return snapshot.remember("agent elements", gather)
