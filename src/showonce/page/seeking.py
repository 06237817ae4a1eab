"""Finding the element that an instruction names.

1. Look in the records that hold the step's key, or else in the whole page, closed parts included.
2. Take what answers to the words best: by its text, then by a hint in its markup, then by its colour.
3. What is built like the shown elements comes before other controls. Running text is never meant.
"""

import re
from collections.abc import Iterator, Sequence

from showonce.page.calling import Way, fit, label_of
from showonce.page.sections import is_field, shape
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target
from showonce.values.text import fold

PATH = re.compile(r"\s*(?:->|[>›»→])\s*")
"""Between the entries of a path through menus."""
_WAYS: tuple[Way, ...] = ("words", "hint", "colour")
_PRESSABLE = {"button", "link", "tab", "menuitem", "option", "treeitem"}


def is_shown(node: Node) -> bool:
    return node.visible and (node.seen or is_field(node))


def is_prose(node: Node) -> bool:
    """A stressed part of a sentence, such as the words that a page repeats from a search."""
    return not (node.block or node.role or node.clickable) and bool(node.parent and node.parent.own_text)


def is_built_like(node: Node, look: Target) -> bool:
    return (node.tag, node.role) == (look.tag, look.role) and set(look.classes) <= set(node.classes)


def _strangeness(node: Node, target: Target, *, in_record: bool) -> int | None:
    looks = (target, *target.also)
    if any(is_built_like(node, look) and (look.classes or not is_prose(node)) for look in looks):
        return 0
    is_control = node.role in _PRESSABLE or is_field(node) or node.clickable
    is_kin = any((node.tag, node.role) == (look.tag, look.role) for look in looks)
    return 1 if is_control or ((is_kin or in_record) and not is_prose(node)) else None


def record_kind(record: Node) -> str:
    """How a target names the records that are built like this one."""
    is_bare = shape(record) in ("div", "span", "section") and not re.search(
        r"\d", record.attrs.get("id", "0")
    )
    return f"#{record.attrs['id']}" if is_bare else shape(record)


def kind_of(record: Node) -> str:
    """A grid's rows go by their role, since their first class may say whether they are odd or even."""
    return "[role=row]" if record.role == "row" and record.tag != "tr" else shape(record)


def record_of(node: Node, kind: str) -> Node | None:
    def kinds(one: Node) -> tuple[str, ...]:
        return one.tag, shape(one), kind_of(one), f"#{one.attrs.get('id')}"

    return next((outer for outer in node.lineage() if kind in kinds(outer)), None)


def records_with(nodes: Sequence[Node], key: str, target: Target) -> list[Node]:
    """The records that show this key, in the place where the shown records had theirs if any does."""
    wanted = fold(key)
    holders = [node for node in nodes if node.own_text and fold(node.content) == wanted]
    if part := target.parts.get("key"):
        holders = [node for node in holders if is_built_like(node, part)] or holders
    found = (record_of(one, target.record or "tr") for one in holders)
    return list(dict.fromkeys(filter(None, found)))


def _outermost_controls(found: Sequence[Node]) -> list[Node]:
    """One element for each place: the control among those that wrap each other, or else the innermost."""

    def yields(node: Node, other: Node) -> bool:
        if not (node.holds(other) or other.holds(node)):
            return False
        return (bool(other.role), other.index) > (bool(node.role), node.index)

    return [node for node in found if not any(yields(node, other) for other in found)]


def _lies_under(node: Node, path: Sequence[str]) -> bool:
    above = (fold(label_of(outer)) for outer in node.ancestors() if outer.tag == "li" or outer.role)
    return all(fold(entry) in above for entry in reversed(path))


def _ranked(
    nodes: Sequence[Node], said: str, key: str, target: Target
) -> Iterator[tuple[tuple[int, ...], Node]]:
    ways = sorted(_WAYS, key=lambda way: way != target.goes_by)
    # Among buttons, one may be an icon. A record that was opened by its name is never one.
    if target.goes_by == "words" and not (key or target.role == "button"):
        ways = ["words"]
    for node in nodes:
        strangeness = _strangeness(node, target, in_record=bool(key))
        for at, way in enumerate(ways) if strangeness is not None else ():
            if (rank := fit(node, said, way, key=key)) is not None:
                assert strangeness is not None
                # A part of a text, or a word in the markup, is too little to go by on an unknown thing.
                if not strangeness or rank < 2:
                    in_text = bool(node.parent and node.parent.own_text) and not node.text
                    yield (at, rank > 1, strangeness, rank, in_text), node
                break


def answering(snapshot: Snapshot, said: str, key: str | None, target: Target) -> list[Node]:
    """All that answer to the words best, shown or not."""
    nodes = [node for node in snapshot.nodes if (node.document.frame is not None) == target.framed]
    if key is not None:
        nodes = [node for record in records_with(nodes, key, target) for node in record.subtree()]
    ranked = list(_ranked(nodes, said, key or "", target))
    *path, last = PATH.split(said)
    if not ranked and path:
        ranked = list(_ranked(nodes, last, key or "", target))
        ranked = [one for one in ranked if _lies_under(one[1], path)]
    best = min((rank for rank, _ in ranked), default=None)
    return _outermost_controls([node for rank, node in ranked if rank == best])


def are_interchangeable(nodes: Sequence[Node]) -> bool:
    """Side by side and alike in every way, so that nothing that anyone could say tells them apart."""
    first = nodes[0]
    return all(
        (one.parent, one.tag, one.attrs, one.words) == (first.parent, first.tag, first.attrs, first.words)
        for one in nodes
    )


def fits_pattern(words: str, pattern: str) -> bool:
    """`*` stands for any text."""
    return bool(re.fullmatch(".*".join(map(re.escape, fold(pattern).split("*"))), fold(words)))
