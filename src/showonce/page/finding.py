"""Finding a step's target in a snapshot, and the part of that which a page can do by itself."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from showonce.page.grids import cells_under
from showonce.page.groups import group_name, group_of, stated_name
from showonce.page.labels import find_labelled, is_like
from showonce.page.sections import takes_text, titles
from showonce.page.seeking import answering, fits_pattern, is_built_like, is_shown
from showonce.page.seeking import record_of as record_of
from showonce.page.selecting import selected
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target
from showonce.values.text import fold

_PRESSABLE = {"button", "link", "tab", "menuitem", "option", "checkbox", "radio", "switch"}
_ROLES_BY_VERB = {
    "choose": {"combobox", "listbox", "radiogroup", "group"},
    "check": {"checkbox", "switch", "radio", "menuitemcheckbox"},
    "upload": {"file"},
    "fill": {"slider"},
    "click": _PRESSABLE,
}
_MARKUP_WITHIN_TEXT = {"b", "strong", "mark", "em", "i", "u"}


class Locator(NamedTuple):
    """All that a page evaluates: a selector, and equality of role and name."""

    css: str
    role: str
    name: str
    shadow: bool


class Query(NamedTuple):
    """A step's target, with this row's values put in."""

    verb: str
    words: str
    section: str | None
    target: Target

    @property
    def name(self) -> str:
        return self.words if self.target.name is None else self.target.name


def _css_string(text: str) -> str:
    return '"' + "".join(c if c.isalnum() or c in " -_./" else f"\\{ord(c):x} " for c in text) + '"'


def _css(tag: str, attributes: dict[str, str]) -> str | None:
    names = [tag, *attributes]
    if not all(name.replace("-", "").isalnum() and name.isascii() and name[0].isalpha() for name in names):
        return None
    return tag + "".join(f"[{name}={_css_string(value)}]" for name, value in attributes.items())


def locator(query: Query) -> Locator | None:
    """A description that the page can evaluate alone, if that is as sure as `find`."""
    target = query.target
    needs_python = (
        target.framed or target.nth or target.record or target.path or target.classes or target.labelled
    )
    if needs_python or target.sought or target.widget == "cell" or target.pattern is not None:
        return None
    if not target.role or (query.section and not target.attributes):
        return None
    css = _css(target.tag, target.attributes)
    return None if css is None else Locator(css, target.role, query.name, target.shadow)


def locator_like(node: Node, query: Query) -> Locator | None:
    """For next time, a quick way to a node that the query has led to."""
    # A name attribute that is not the taught one may be made up anew for every load.
    lasting = (
        ("name", "type")
        if query.target.attributes.get("name") in (None, node.attrs.get("name"))
        else ("type",)
    )
    keep: dict[str, str] = {name: node.attrs[name] for name in lasting if name in node.attrs}
    if query.section or query.target.twins or query.target.path or node.document.frame is not None:
        return None
    css = _css(node.tag, keep)
    return None if css is None or not node.name else Locator(css, node.role, node.name, node.in_shadow)


def innermost(nodes: Sequence[Node]) -> list[Node]:
    """Those that hold none of the others. The nodes are in document order."""
    return [
        node
        for node, after in zip(nodes, [*nodes[1:], None], strict=False)
        if not (after and node.holds(after))
    ]


def _is_part_of_a_text(node: Node, parent: Node, wanted: str) -> bool:
    if node.block or node.role:
        return False
    if node.tag not in _MARKUP_WITHIN_TEXT:
        return bool(parent.own_text) and fold(node.text) != wanted
    return (
        bool(parent.own_text)
        or node.tag == "mark"
        or parent.role in ("link", "option")
        or (parent.tag == "td" and not any(child.role or child.block for child in parent.children))
    )


def reading(nodes: Iterable[Node], text: str) -> list[Node]:
    """The visible elements whose whole text is this. A highlighted part of a longer text is not one."""
    wanted = fold(text)
    found: list[Node] = []
    for node in nodes:
        own = fold(node.own_text) if node.visible else ""
        if not own or own.split()[0] not in wanted:
            continue
        while node.parent and _is_part_of_a_text(node, node.parent, wanted):
            node = node.parent
        if fold(node.text) == wanted and node not in found[-1:]:
            found.append(node)
    return innermost(sorted(set(found), key=lambda node: (node.document.id, node.index)))


def _named(nodes: Sequence[Node], query: Query) -> list[Node]:
    target, wanted = query.target, fold(query.name)
    if target.pattern is not None:
        built = [node for node in nodes if is_built_like(node, target)]
        if holder := target.parts.get("list"):
            built = [node for node in built if any(is_like(outer, holder) for outer in node.ancestors())]
        return innermost([node for node in built if fits_pattern(node.words, target.pattern)])
    if target.widget == "cell":
        return cells_under(nodes, query.name)
    if target.labelled:
        return find_labelled(nodes, target, query.name)
    if target.role:
        same_role = (node for node in nodes if node.role == target.role)
        return [node for node in same_role if fold(node.words) == wanted]
    if target.tag:
        alike = (n for n in nodes if n.tag == target.tag and set(target.classes) <= set(n.classes))
        return innermost([node for node in alike if fold(node.words) == wanted])
    roles = _ROLES_BY_VERB.get(query.verb, set())
    typed = query.verb in ("fill", "press", "verify")
    fitting = (node for node in nodes if node.role in roles or (typed and takes_text(node)))
    found = innermost([node for node in fitting if fold(node.words).strip(" :*") == wanted])
    return found or (reading(nodes, wanted) if query.verb in ("click", "drag") else [])


def _in_section(node: Node, section: str, target: Target) -> bool:
    if not target.record and fold(section) in map(fold, titles(node)):
        return True
    record = record_of(node, target.record or "tr")
    return record is not None and bool(reading(record.subtree(), section))


def _lead_to_one_page(links: Sequence[Node]) -> bool:
    (written, code), *others = {
        (link.attrs.get("href", "#"), link.attrs.get("onclick", "")) for link in links
    }
    is_page = "#" not in written and not written.startswith("javascript:")
    is_plain = "onclick" not in links[0].attrs and all(href == written for href, _ in others)
    return is_page and (is_plain or not (others or "this" in code or "event" in code))


def has_attributes(node: Node, target: Target) -> bool:
    return all(node.attrs.get(name) == value for name, value in target.attributes.items())


def find(snapshot: Snapshot, query: Query, *, hidden: bool = False) -> list[Node]:
    """Every element that fits. The caller acts only if there is exactly one."""
    target = query.target
    if target.selectors:
        found = selected(snapshot, query.verb, target, hidden=hidden)
        found = [node for node in found if not query.section or _in_section(node, query.section, target)]
        return found[-1:] if len(found) > 1 and _lead_to_one_page(found) else found
    if target.sought:
        found = answering(snapshot, query.words, query.section, target)
        found = [node for node in found if is_shown(node) != hidden]
        return found[-1:] if len(found) > 1 and _lead_to_one_page(found) else found
    looks = (query._replace(target=look) for look in (target, *target.also))
    return next(filter(None, (_find(snapshot, look, hidden=hidden) for look in looks)), [])


def _find(snapshot: Snapshot, query: Query, *, hidden: bool) -> list[Node]:
    target = query.target
    nodes = [node for node in snapshot.nodes if node.visible != hidden]
    if target.tag:
        nodes = [node for node in nodes if (node.document.frame is not None) == target.framed]
    found = _named(nodes, query)
    if query.section is not None:
        found = [node for node in found if _in_section(node, query.section, target)]
    if len(found) > 1 or target.twins:
        narrowed = [node for node in found if has_attributes(node, target)]
        found = narrowed if narrowed or target.twins else found
    if len(found) > 1 and not target.nth and (form := target.parts.get("form")):
        forms = ((node, record_of(node, "form")) for node in found)
        found = [node for node, own in forms if own and has_attributes(own, form)] or found
    if len(found) > 1 and not target.nth:
        exact = [node for node in found if node.words == query.name]
        found = exact or found
    # A product's picture and its title are one link.
    if len(found) > 1 and not target.nth and _lead_to_one_page(found):
        return found[-1:]
    if target.nth and (target.stride is not None or len(found) == target.twins + 1):
        return found[target.nth - 1 : target.nth]
    # With one twin gone, nothing says which of them is left.
    return [] if target.nth and len(found) == 1 else found


def find_group(snapshot: Snapshot, query: Query) -> list[list[Node]]:
    """The groups of radio buttons or boxes that fit."""
    target = query.target
    groups: list[list[Node]] = []
    seen: set[int] = set()
    for node in snapshot.nodes:
        if node.visible and node.role == (target.role or "radio") and node.id not in seen:
            groups.append(group_of(node))
            seen.update(member.id for member in groups[-1])
    by_attributes = [group for group in groups if target.attributes and has_attributes(group[0], target)]
    if target.sought:
        return [list(dict.fromkeys(node for group in by_attributes or groups for node in group))][
            : len(groups)
        ]
    if len(by_attributes) == 1:
        return by_attributes
    named = [group for group in by_attributes or groups if fold(group_name(group)) == fold(query.name)]
    if not named and (" / " in query.name or query.name == "Options"):
        named = [group for group in groups if not stated_name(group)]
    return [group for group in named if not query.section or _in_section(group[0], query.section, target)]
