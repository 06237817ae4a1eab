"""What is read off an element, both to take its fingerprint and to compare it with one."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote, urlsplit

from showonce.page.relabelling import spelling
from showonce.page.roles import submits
from showonce.page.snapshot import Node

PRESSED = frozenset({"button", "link", "tab", "menuitem", "clickable"})
"""The kinds that do something when clicked."""
TEST_IDS = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa")
NEIGHBOURS = 3
"""How many are noted on each side."""
LONGEST_SECTION = 40

_KIND_OF_ROLE = {
    **{role: role for role in ("button", "link", "tab", "menuitem", "option", "radio", "slider", "file")},
    **dict.fromkeys(("textbox", "searchbox"), "text"),
    **dict.fromkeys(("checkbox", "switch", "menuitemcheckbox"), "checkbox"),
    "menuitemradio": "radio",
    "spinbutton": "number",
    "combobox": "choice",
    "listbox": "choice",
}
_OWN_FORMATS = frozenset({"date", "time", "datetime-local", "month", "week", "color"})
_HOLDS_VALUE = frozenset({"textbox", "searchbox", "combobox", "spinbutton"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption"})
_LONGEST_WORDS = 80
# Bounds the walk to a neighbour or a heading, in nodes, so that the cost does not grow with the page.
_REACH = 300
_PATH_STEPS = 5
# Long runs of letters and digits are session ids, signatures or generated names.
_TOKEN = re.compile(r"(?=[a-z]*\d)[a-z\d]{16,}|[a-z\d]{28,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.I)


def kind_of(node: Node) -> str:
    if node.secret:
        return "password"
    if node.input_type in _OWN_FORMATS:
        return node.input_type
    if node.role == "combobox" and node.tag in ("input", "textarea"):
        return "typeahead"
    return _KIND_OF_ROLE.get(node.role) or ("clickable" if node.clickable or "onclick" in node.attrs else "")


def is_control(node: Node) -> bool:
    return node.role in _KIND_OF_ROLE


def is_part(node: Node) -> bool:
    """Whether it is only a piece of a control, like the icon in a button."""
    return not is_control(node) and any(is_control(outer) for outer in node.ancestors())


def opens(node: Node) -> bool:
    """Whether it says that a click on it works a menu or a panel. Such an element need not have a role."""
    return "aria-controls" in node.attrs and kind_of(node) in PRESSED


def full_words(node: Node) -> str:
    """Its label or text, unless that is or includes what a field holds."""
    if node.name is not None:
        return "" if node.role in _HOLDS_VALUE and node.name == node.value else node.name
    if node.end - node.index > _REACH:
        return ""
    if any(other.role in _HOLDS_VALUE for other in node.ancestors()) or any(
        other.role in _HOLDS_VALUE and other.text for other in node.subtree()
    ):
        return ""
    return node.text if node.visible else node.content


def words_of(node: Node) -> str:
    return full_words(node)[:_LONGEST_WORDS].strip()


def _digest(text: str) -> str:
    number = zlib.crc32(text.encode(errors="replace"))
    return "".join(chr(ord("a") + number // 26**place % 26) for place in range(4))


def mark(words: str) -> str:
    """Four letters that recognise these words again, and are too few to give them away."""
    return _digest(spelling(words[:_LONGEST_WORDS]))


def link_of(node: Node) -> str:
    """Where a link leads, with a digest in place of its query and of any token. Empty if nowhere."""
    if node.attrs.get("href", "").strip() in ("", "#", "#!"):
        return ""
    try:
        address, home = urlsplit(node.address("href")), urlsplit(node.document.url)
    except ValueError:
        return ""
    if address.scheme not in ("http", "https", "file", ""):
        return ""
    host = "" if address.hostname == home.hostname else (address.hostname or "").removeprefix("www.")
    route, _, route_query = address.fragment.partition("?")
    if "=" in route:
        route, route_query = "", address.fragment
    path = unquote(address.path.partition(";")[0].rstrip("/") + (f"#{route}" if route else ""))
    path = "/".join(_digest(piece) if _TOKEN.search(piece) else piece for piece in path.split("/"))
    query = address.query + route_query
    return (host + path or "/") + (f"?{_digest(query)}" if query else "")


def attrs_of(node: Node) -> dict[str, str]:
    """The attributes worth comparing. `value` is never among them."""
    written = node.attrs
    found = {
        "id": written.get("id", ""),
        "name": written.get("name", ""),
        "test": next((written[key] for key in TEST_IDS if key in written), ""),
        "hint": written.get("placeholder") or written.get("title", ""),
        "class": " ".join([name for name in node.classes if not _TOKEN.search(name)][:3]),
        "icon": _icon_of(node) if is_control(node) and not node.name else "",
    }
    found = {
        key: text for key, text in found.items() if len(text) <= _LONGEST_WORDS and not _TOKEN.search(text)
    }
    found["href"] = link_of(node)
    if submits(node):
        found["type"] = "submit"
    elif opens(node):
        found["type"] = "opener"
    return {key: text for key, text in found.items() if text}


def _icon_of(node: Node) -> str:
    """The file name or class of the picture that stands in for a control's words."""
    for inner in reversed(node.subtree()):
        source = inner.attrs.get("src", "")
        file = "" if source.startswith("data:") else source.partition("?")[0].rpartition("/")[2]
        if found := file or (inner is not node and inner.attrs.get("class")):
            return found
    return ""


def section_of(node: Node) -> str:
    """The nearest heading above it that does not head a section of its own, or the name of its group."""
    group = next((outer for outer in node.ancestors() if outer.name and not is_control(outer)), None)
    start = max(group.index if group else 0, node.index - _REACH)
    for other in reversed(node.document.nodes[start : node.index]):
        if (other.tag in _HEADINGS or other.role == "heading") and not other.holds(node):
            # A heading is often wrapped once or twice, to lay it out.
            reach = [other.parent] if other.tag in ("legend", "caption") else islice(other.ancestors(), 3)
            if other.visible == node.visible and any(outer and outer.holds(node) for outer in reach):
                return full_words(other)
    return (group.name or "") if group else ""


def shown_words(node: Node) -> str:
    """What this node adds to the page as it is read: a control's name, or text outside any control."""
    if is_control(node):
        return full_words(node)
    if not node.lead.strip() and not any(child.tail.strip() for child in node.children):
        return ""
    return "" if is_part(node) else node.own_text


def neighbours_of(node: Node) -> tuple[list[str], list[str]]:
    """The words before it and after it, nearest first, without its own label."""
    nodes = node.document.nodes

    def read(stretch: list[Node]) -> Iterator[str]:
        known = {spelling(words_of(node))}
        for other in stretch:
            words = shown_words(other) if other.visible or not node.visible else ""
            spelt = spelling(words[:_LONGEST_WORDS])
            if spelt not in known and any(map(str.isalnum, spelt)):
                known.add(spelt)
                yield words

    before, after = nodes[max(0, node.index - _REACH) : node.index][::-1], nodes[node.end : node.end + _REACH]
    return list(islice(read(before), NEIGHBOURS)), list(islice(read(after), NEIGHBOURS))


def path_of(node: Node) -> str:
    steps = []
    for step in islice(node.lineage(), _PATH_STEPS):
        if step.parent is None or step.tag == "body":
            break
        place = sum(other.tag == step.tag and other.index <= step.index for other in step.parent.children)
        steps.append(step.tag if place == 1 else f"{step.tag}[{place}]")
    return "/".join(reversed(steps))
