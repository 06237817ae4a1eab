"""The controls that only bring options into view: tabs, headings of closed sections, menus and drop-downs."""

import re

from showonce.page.options.model import NOTHING_KNOWN, Known, is_built, is_marked
from showonce.page.options.naming import Names, is_control
from showonce.page.roles import says_it_opens_a_list, submits
from showonce.page.sections import is_field, takes_text
from showonce.page.snapshot import Node, Snapshot
from showonce.values.text import fold

LEADS_ON = re.compile(
    r"^\W*(?:(?:add|move) (?:\w+ ){0,3}to\b|(?:place|submit|confirm|complete|finish|cancel|review|view)\b"
    r"|(?:save|send|pay|buy|book|order|reserve|update|apply|delete|remove|clear|reset|close|done|ok)\W*$"
    r"|(?:save|pay|buy|book|order|delete|clear|go) (?:now|all|and|to|order|changes|for)\b"
    r"|check ?out|log ?(?:in|out)"
    r"|sign ?(?:in|out|up)|next\W*$|next:"
    r"|continue|proceed|back\b|previous|search|accept|reject|never mind|no thanks)",
    re.IGNORECASE,
)
"""What a control is called that does something to the whole order, and so is neither option nor opener."""
_SAYS_MORE = re.compile(
    r"^\W*(?:(?:show|see) (?:more|all)|more\W*$|(?:more|other|all|advanced) (?:options|choices|extras)"
    r"|customi[sz]e|personali[sz]e)|[▸▹►▶▾▼▿▽⌄˅]",
    re.IGNORECASE,
)
_OPENER_CLASS = re.compile(
    r"(?:^|[-_ ])(?:tabs?|tabbar|nav|categor\w+|accordion|collaps\w+|expand\w*|disclosure)(?:$|[-_ ])"
)
_POINTERS = ("aria-controls", "data-target", "data-bs-target", "popovertarget", "href")
_CONTENT = ("main", "form", "dialog", "article", "section")


def is_furniture(node: Node) -> bool:
    """Whether it belongs to the site's frame, such as a choice of language, and not to the order."""
    framed = False
    for outer in node.ancestors():
        if outer.role == "tablist" or (framed and (outer.tag in _CONTENT or outer.role == "dialog")):
            return False
        if outer.role in ("search", "banner", "contentinfo"):
            return True
        framed |= outer.tag in ("header", "footer", "nav")
    return framed


def sends_or_resets(node: Node) -> bool:
    return submits(node) or node.attrs.get("type", "").lower() == "reset"


def leaves(node: Node) -> bool:
    href = node.attrs.get("href", "#")
    return not href.startswith(("#", "javascript:")) or href.startswith(("#/", "#!"))


def is_dropdown(node: Node, known: Known = NOTHING_KNOWN) -> bool:
    is_known = any(build.classes and is_built(node, build) for build in known.lists)
    return says_it_opens_a_list(node) or (is_known and node.tag != "select" and "list" not in node.attrs)


def _hides_controls(node: Node | None) -> bool:
    return (
        node is not None
        and not node.seen
        and any(is_control(one) or "onclick" in one.attrs or one.tag == "li" for one in node.subtree())
    )


def _next_sibling(node: Node) -> Node | None:
    after = node.document.nodes[node.end : node.end + 1]
    return after[0] if after and after[0].parent is node.parent else None


def _is_stated(node: Node) -> bool:
    toggles = node.attrs.get("data-bs-toggle") or node.attrs.get("data-toggle")
    popup = node.attrs.get("aria-haspopup", "false") != "false" or "popovertarget" in node.attrs
    return (
        node.tag == "summary"
        or node.role == "tab"
        or ("aria-expanded" in node.attrs and node.checked is None)
        or toggles in ("collapse", "tab", "pill", "dropdown", "modal")
        or popup
    )


def _looks_like_one(node: Node) -> bool:
    if node.checked is not None or is_field(node) or not is_control(node):
        return False
    classes = " ".join(one.attrs.get("class", "") for one in (node, node.parent) if one).lower()
    is_heading = re.fullmatch(r"h[2-6]|legend|dt", node.tag) or re.search(r"head|title", classes)
    in_body = re.search(r"body|panel|content|pane", classes)
    return bool(
        _SAYS_MORE.search(node.words)
        or (_OPENER_CLASS.search(classes) and not in_body)
        or is_heading
        or _hides_controls(_next_sibling(node))
    )


def is_opener(node: Node, known: Known = NOTHING_KNOWN) -> bool:
    if not (node.role or node.clickable or node.attrs) or node.tag == "select" or node.disabled:
        return False
    if is_dropdown(node, known):
        return True
    if is_field(node) or takes_text(node) or leaves(node):
        return False
    if any(is_built(node, build) and fold(node.words) == fold(words) for words, build in known.openers):
        return True
    # Buttons without a class of their own are all built alike, so those count only beside the shown one.
    taught = any(
        is_built(node, build) and (build.classes or build.parts.get("parent", build).classes)
        for _, build in known.openers
    )
    if _is_stated(node):
        return node.role == "tab" or node.tag == "summary" or not LEADS_ON.search(node.words)
    plain = not sends_or_resets(node) and not LEADS_ON.search(node.words)
    is_option = any(is_built(node, build) for build in (*known.buttons, *known.toggles))
    return plain and not is_option and (taught or _looks_like_one(node))


def is_open(opener: Node) -> bool:
    if opener.tag == "summary":
        return opener.parent is not None and "open" in opener.parent.attrs
    return opener.attrs.get("aria-expanded") == "true" or is_marked(opener)


def openers_of(snapshot: Snapshot, known: Known = NOTHING_KNOWN) -> list[Node]:
    """Those that can be seen, open or not."""

    def work() -> list[Node]:
        found: list[Node] = []
        for node in snapshot.nodes:
            inside = bool(found) and found[-1].holds(node)
            if node.seen and not inside and is_opener(node, known) and not is_furniture(node):
                found.append(node)
        return found

    return snapshot.remember(("openers", repr(known)), work)


def sections_of(nodes: list[Node], names: Names) -> dict[int, Node]:
    """By the id of a section, the control that the markup says opens it."""
    found: dict[int, Node] = {}
    for node in nodes:
        if node.tag == "summary" and node.parent:
            found |= {child.id: node for child in node.parent.children if child is not node}
        elif node.role == "tabpanel" and (tab := names.by_id.get(node.attrs.get("aria-labelledby", ""))):
            found[node.id] = tab
        elif node.attrs and _is_stated(node) and not leaves(node):
            ids = (name.lstrip("#") for key in _POINTERS for name in node.attrs.get(key, "").split())
            named = list(filter(None, map(names.by_id.get, ids)))
            # A heading may wrap its button, and the section then follows the heading.
            beside = _next_sibling(node) or (node.parent and _next_sibling(node.parent))
            follows = [beside] if beside and node.attrs.get("aria-expanded") == "false" else []
            found |= {section.id: node for section in named or ([] if is_dropdown(node) else follows)}
    return found


def way_to(node: Node, sections: dict[int, Node]) -> tuple[Node, ...] | None:
    """The controls that the markup says lead to a hidden element. None if it does not say."""
    way: list[Node] = []
    while not (way and node.seen):
        section = next((outer for outer in node.lineage() if outer.id in sections), None)
        # What is hidden inside an open section waits for something else, such as another choice.
        if section is None or section.seen or sections[section.id] in way:
            return None
        node = sections[section.id]
        way.insert(0, node)
    return tuple(way)
