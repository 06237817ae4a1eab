"""Reading custom widgets from a snapshot. Learning and running both see them this way."""

import re
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from showonce.page.labels import is_like
from showonce.page.sections import shape, surroundings
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target
from showonce.values.dates import date_readings
from showonce.values.numbers import parse_number
from showonce.values.text import fold, squash
from showonce.values.truth import as_yes_no

HIGHLIGHTS = {"b", "strong", "mark", "em", "i", "u"}
# The arrow of a drop-down, or the cross on a tag, in one text with the choice.
_ORNAMENTS = " ×✕✖✗✓✔▾▼▿▽⌄˅▴▲"
_TICKS = " ✓✔"
_SETS_OFF = re.compile(r"[,;:] | [-–—·|(<]|[)>]$")
_REMOVES = re.compile(r"remove|delete|[×✕✖✗]", re.IGNORECASE)
_ON_WORDS = {"on", "active", "checked", "selected", "enabled", "chosen", "pressed", "true", "yes"}


def shown_by(control: Node, *, apart: Collection[int] = ()) -> list[str]:
    """The texts and values that a widget displays, without its list, whose id may be in `apart`."""
    texts = []
    list_ends = 0
    for node in surroundings(control).subtree():
        is_list = node.id in apart or (node.role in ("listbox", "option") and node.tag != "select")
        if is_list and not node.holds(control):
            list_ends = max(list_ends, node.end)
        if node.index >= list_ends and node.checked is None:
            texts += [node.own_text if node.seen else "", *(node.value or "").split("\n")]
    return [tidy for text in texts if (tidy := text.strip(_ORNAMENTS))]


def says(text: str, label: str) -> bool:
    """Whether the label is all of the text, or a part that punctuation sets off."""
    whole, part = (_SETS_OFF.sub("\n", fold(one)).replace("\n ", "\n").strip() for one in (text, label))
    return f"\n{part}\n" in f"\n{whole}\n"


def shows(control: Node, label: str, *, apart: Collection[int] = ()) -> bool:
    return any(says(text, label) for text in shown_by(control, apart=apart))


def like(nodes: Iterable[Node], part: Target) -> list[Node]:
    """The visible nodes that are built like a widget's part."""
    return [node for node in nodes if node.seen and is_like(node, part)]


def nearest(control: Node, part: Target) -> Node | None:
    """That part of this widget, though others on the page have one too."""
    for outer in control.lineage():
        if found := like(outer.subtree(), part):
            named = [node for node in found if node.words == part.name] or found
            return min(named, key=lambda node: (node.index < control.index, abs(node.index - control.index)))
    return None


def is_on(node: Node) -> bool:
    """Whether a switch or an option is set. Without a stated state, its classes and data attributes say."""
    if node.checked is not None:
        return node.checked
    stated = (
        node.attrs[name] for name in ("aria-selected", "data-state", "data-value") if name in node.attrs
    )
    flags = (name for name, value in node.attrs.items() if name.startswith("data-") and value in ("", "true"))
    return any(re.split(r"[-_]", word.lower())[-1] in _ON_WORDS for word in (*node.classes, *stated, *flags))


def blank_spots(snapshot: Snapshot) -> list[Node]:
    """Where a click does nothing but close what is open: a heading, or the label of a plain text field."""
    fields = {
        node.attrs["id"]
        for node in snapshot.nodes
        if "id" in node.attrs and node.role == "textbox" and not date_readings(node.value or "")
        and node.value and "readonly" not in node.attrs
    }  # fmt: skip

    def is_inert(node: Node) -> bool:
        active = any(outer.role in ("button", "link") or outer.tag == "summary" for outer in node.lineage())
        return not (active or any(one.clickable or "onclick" in one.attrs for one in node.subtree()))

    seen = [node for node in snapshot.nodes if node.seen]
    headings = [node for node in seen if node.tag in ("h1", "h2", "legend") and is_inert(node)]
    return [*headings[:2], *[n for n in seen if n.tag == "label" and n.attrs.get("for") in fields][:2]]


def hidden_values(snapshot: Snapshot) -> dict[int, str]:
    """What the fields hold that a person does not see. Widgets keep their value for the form in them."""
    fields = (node for node in snapshot.nodes if node.tag in ("input", "textarea", "select"))
    return {node.id: node.value or "" for node in fields if not (node.seen or node.editor)}


def divided_text(option: Node) -> str:
    """An option's text, with a bar between its parts, such as a name and the town under it."""
    pieces: list[str] = []

    def gather(node: Node) -> None:
        edge = "" if node.tag in HIGHLIGHTS else "\n"
        pieces.extend((edge, node.lead.replace("\n", " ")))
        for child in node.children:
            if child.visible:
                gather(child)
            pieces.append(child.tail.replace("\n", " "))
        pieces.append(edge)

    gather(option)
    return " | ".join(filter(None, map(squash, "".join(pieces).split("\n"))))


def label_of(option: Node) -> str:
    """An option's text, without the tick, icon or words for screen readers that say if it is chosen."""
    icons = [node.text for node in option.subtree()[1:] if node.attrs.get("aria-hidden") == "true"]
    if option.name and option.text.replace(option.name, "", 1).strip() in filter(None, icons):
        return option.name
    text = option.text
    for node in option.subtree()[1:]:
        if node.visible and not (node.seen or node.children):
            text = text.replace(node.own_text, "", 1)
    # The text that fills a slot lies outside the option.
    return text.strip(_TICKS) or option.text or option.name or ""


def label_around(value: str, label: str) -> str | None:
    """How a label is built around a value. Punctuation must set it off, unlike "Acme" in "Acme Ltd"."""
    found = re.fullmatch(
        rf"(?:.+?(\s*[^\w\s]+\s*))??{re.escape(fold(value))}(?:(\s+[^\w\s]+\s*|[^\w\s]\s+|\)$).*)?",
        fold(label),
    )
    if found is None or not any(found.groups()) or "*" in "".join(filter(None, found.groups())):
        return None
    return (f"*{found[1]}" if found[1] else "") + "{}" + (f"{found[2]}*" if found[2] else "")


def _answer(label: str) -> bool | None:
    """A single letter or digit among options is a size or a count."""
    return as_yes_no(label) if len(label) > 1 else None


def matching(labels: Sequence[str], value: str, pattern: str | None = None) -> list[int]:
    """Which labels mean the value: equal, else but for case, else built around it, else as yes or no."""
    sides = (re.escape(side).replace(r"\*", ".*") for side in (pattern or "{}").split("{}"))
    around = re.compile(re.escape(fold(value)).join(sides))
    answer, asks_yes_or_no = as_yes_no(value), {True, False} <= set(map(_answer, labels))
    tests = (
        lambda label: label == value,
        lambda label: fold(label) == fold(value),
        lambda label: fold(label).strip(_TICKS) == fold(value),
        lambda label: around.fullmatch(fold(label)),
        lambda label: asks_yes_or_no and answer is not None and _answer(label) == answer,
    )
    for test in tests:
        if found := [index for index, label in enumerate(labels) if test(label)]:
            return found
    return []


def number_in(node: Node) -> Decimal | None:
    """The number that a slider or a counter shows."""
    text = node.text if node.value is None else node.value
    numbers = re.findall(r"-?\d[\d,.]*", text)
    return parse_number(numbers[0], "point") if len(numbers) == 1 else None


def segments_text(group: Node) -> str:
    """The date in a field that has a segment for each of its parts."""
    segments = [node for node in group.subtree() if node.role == "spinbutton"]
    if not segments:
        return ""
    holder = next(outer for outer in segments[0].lineage() if outer.holds(segments[-1]))
    return re.sub("[\u200b\u200e\u2066-\u2069]", "", holder.content)


def counterpart(node: Node, snapshot: Snapshot | None) -> Node | None:
    """The node in another snapshot, or what the page has drawn in its place."""
    if snapshot is None:
        return None
    if same := snapshot.get(node.id):
        return same
    outer = next((one for one in node.ancestors() if snapshot.get(one.id)), None)
    now = outer and snapshot.get(outer.id)
    if outer is None or now is None:
        return None

    def alike(scope: Node) -> list[Node]:
        return [one for one in scope.subtree() if (shape(one), one.role) == (shape(node), node.role)]

    old, new = alike(outer), alike(now)
    return new[old.index(node)] if len(old) == len(new) else None


def other_choices(control: Node, values: Sequence[str]) -> list[Node]:
    """The tags that a multi-select shows beside those of these values, known by being built like them."""
    wrapper = surroundings(control)
    lists = [
        node for node in wrapper.subtree() if node.role in ("listbox", "option") and not node.holds(control)
    ]
    texts = [
        n
        for n in wrapper.subtree()
        if n.seen and n.own_text.strip(_ORNAMENTS) and not any(one.holds(n) for one in lists)
    ]
    ours = [node for node in texts if any(says(node.own_text.strip(_ORNAMENTS), value) for value in values)]
    builds = {(shape(node), node.parent and shape(node.parent)) for node in ours}
    return [
        node
        for node in texts
        if node not in ours and (shape(node), node.parent and shape(node.parent)) in builds
    ]


def remover_of(tag: Node) -> Node | None:
    """The cross that takes a tag away."""

    def removes(node: Node) -> bool:
        hints = " ".join([node.words, *node.classes, node.attrs.get("data-testid", "")])
        return node.seen and not node.holds(tag) and bool(_REMOVES.search(hints))

    for outer in list(tag.lineage())[:2]:
        if crosses := [
            node for node in outer.subtree() if removes(node) and not (node.parent and removes(node.parent))
        ]:
            return crosses[0] if len(crosses) == 1 else None
    return None
