"""Reading custom widgets from a snapshot. Learning and running both see them this way."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from showonce.page.sections import shape, surroundings
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target
from showonce.values.numbers import parse_number
from showonce.values.text import fold, squash

_HIGHLIGHTS = {"b", "strong", "mark", "em", "i", "u"}


def shown_by(control: Node) -> list[str]:
    """The texts and values that a drop-down displays, without its list of options."""
    texts = []
    list_ends = 0
    for node in surroundings(control).subtree():
        if node.role in ("listbox", "option") and node.tag != "select":
            list_ends = max(list_ends, node.end)
        if node.index >= list_ends:
            texts += [node.own_text if node.seen else "", *(node.value or "").split("\n")]
    return [text for text in texts if text]


def shows(control: Node, label: str) -> bool:
    wanted = fold(label)
    texts = [fold(text) for text in shown_by(control)]
    return wanted in texts or any(f", {wanted}, " in f", {text}, " and ", " in text for text in texts)


def like(nodes: Iterable[Node], part: Target) -> list[Node]:
    """The visible nodes that are built like a widget's part."""
    classes = set(part.classes)
    return [
        node
        for node in nodes
        if node.seen
        and node.role == part.role
        and part.tag in ("", node.tag)
        and classes <= set(node.classes)
    ]


def divided_text(option: Node) -> str:
    """An option's text, with a bar between its parts, such as a name and the town under it."""
    pieces: list[str] = []

    def gather(node: Node) -> None:
        edge = "" if node.tag in _HIGHLIGHTS else "\n"
        pieces.extend((edge, node.lead.replace("\n", " ")))
        for child in node.children:
            if child.visible:
                gather(child)
            pieces.append(child.tail.replace("\n", " "))
        pieces.append(edge)

    gather(option)
    return " | ".join(filter(None, map(squash, "".join(pieces).split("\n"))))


def label_around(value: str, label: str) -> str | None:
    """How a label is built around a value. Punctuation must set it off: "Acme Ltd" is not built around "Acme"."""
    found = re.fullmatch(
        rf"(?:.+?(\s*[^\w\s]+\s*))??{re.escape(fold(value))}(?:(\s+[^\w\s]+\s*|[^\w\s]\s+|\)$).*)?",
        fold(label),
    )
    if found is None or not any(found.groups()) or "*" in "".join(filter(None, found.groups())):
        return None
    return (f"*{found[1]}" if found[1] else "") + "{}" + (f"{found[2]}*" if found[2] else "")


def matching(labels: Sequence[str], value: str, pattern: str | None = None) -> list[int]:
    """Which labels mean the value: those equal to it, else but for case and spacing, else built around it."""
    around = re.compile(
        re.escape(pattern or "{}")
        .replace(r"\*", ".*")
        .replace(r"\{\}", "\0")
        .replace("\0", re.escape(fold(value)))
    )
    tests = (
        lambda label: label == value,
        lambda label: fold(label) == fold(value),
        lambda label: around.fullmatch(fold(label)),
    )
    for test in tests:
        if found := [index for index, label in enumerate(labels) if test(label)]:
            return found
    return []


def number_in(node: Node) -> Decimal | None:
    """The number that a slider or a counter shows."""
    text = node.text if node.value is None else node.value
    return parse_number(text, "point") if text else None


def segments_text(group: Node) -> str:
    """The date in a field that has a segment for each of its parts."""
    segments = [node for node in group.subtree() if node.role == "spinbutton"]
    if not segments:
        return ""
    holder = next(outer for outer in segments[0].lineage() if outer.holds(segments[-1]))
    return re.sub("[\u200b\u200e\u2066-\u2069]", "", holder.content)


def counterpart(node: Node, snapshot: Snapshot | None) -> Node | None:
    """The node in another snapshot, or what the page has drawn in its place."""
    if snapshot is None or (same := snapshot.get(node.id)):
        return snapshot and same
    outer = next((one for one in node.ancestors() if snapshot.get(one.id)), None)
    now = outer and snapshot.get(outer.id)
    if outer is None or now is None:
        return None

    def alike(scope: Node) -> list[Node]:
        return [one for one in scope.subtree() if (shape(one), one.role) == (shape(node), node.role)]

    old, new = alike(outer), alike(now)
    return new[old.index(node)] if len(old) == len(new) else None
