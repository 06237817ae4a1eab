"""What a heading, a control or a record's name is called, on the screen and in hidden text."""

import re
from collections.abc import Iterable

from showonce.page.records.labels import leading_label
from showonce.page.records.reading import read, text_of
from showonce.page.snapshot import Node
from showonce.values.text import squash

Called = tuple[str, ...]
"""The texts of one thing. The first is the one to show to a person."""

SORT_SIGNS = "▲▼△▽↑↓⇅↕⬆⬇▴▾⏶⏷ \ufe0e\ufe0f"
_NAMING = ("aria-label", "title", "abbr", "alt", "data-tip", "data-tooltip", "data-original-title")
_SORTING = re.compile(
    r"^(?:click to )?(?:sort|order)(?:ed)?(?: by| on)?\b:? ?"
    r"|[:,]? ?\(?\b(?:activate to sort.*|(?:sort(?:ed)? )?(?:ascending|descending))\)?$",
    re.IGNORECASE,
)
_JOINTS = re.compile(r"\s*[;|·•]\s*|,\s+| / ")
_LINKING = (",", "and", ", and", "&")
# A name with its picture, rank and badge.
_LARGEST_NAME = 16
_LONGEST_HEADING = 40


def distinct(texts: Iterable[str]) -> Called:
    return tuple(dict.fromkeys(filter(None, map(squash, texts))))


def _stated(nodes: Iterable[Node]) -> list[str]:
    return [node.attrs[name] for node in nodes for name in _NAMING if name in node.attrs]


def _on_screen(node: Node) -> str:
    """Without the words that are there for screen readers only."""
    text = text_of(node)
    for inner in node.subtree()[1:] if node.seen else ():
        if inner.visible and inner.box and max(inner.box[2:]) == 1 and inner.text:
            text = " ".join(text.rsplit(inner.text, 1))
    return squash(text)


def _spelt_out(names: Called) -> Called:
    """With "Home Runs" before "HR"."""
    short = len(names[0]) <= 4 and not names[0].islower() and (len(names[0]) < 3 or not names[0].istitle())
    longer = [
        name
        for name in names[1:]
        if short and 3 < len(name) <= _LONGEST_HEADING and names[0] not in name.split()
    ]
    return tuple(dict.fromkeys([*longer[:1], *names]))


def heading_names(node: Node) -> Called:
    """For a column's heading, a tab or a link: "HR" is also "Home Runs"."""
    inside = node.subtree()[:_LARGEST_NAME]
    shown = _on_screen(node)
    hidden = [one.content for one in inside[1:] if not one.seen]
    texts = [shown, *(_SORTING.sub("", squash(text)) for text in [*hidden, *_stated(inside), node.words])]
    names = distinct(text.strip(SORT_SIGNS) for text in texts)
    return names and _spelt_out(names)


def value_names(node: Node | None) -> Called:
    """For a field of a record: its text, and the name within it, without a badge or a footnote."""
    if node is None:
        return ("",)
    if not node.children:
        return distinct([read(node), *_stated([node])]) or ("",)
    text = read(node)
    inside = node.subtree()[:_LARGEST_NAME]
    links = [one for one in inside if one.tag == "a" and text_of(one)]
    first = next((one for one in inside if one.own_text), node)
    cores = [first, *(links if len(links) == 1 else ())]
    whole = [one for one in inside if one in cores or text_of(one) == text]
    own = [one.own_text if one is first else text_of(one) for one in cores]
    return distinct([_on_screen(node), text, value_text(node), *own, *_stated(whole)]) or ("",)


def items_of(node: Node | None, *, runs: bool = False) -> Called:
    """The values of a field that holds several: "Action, Drama", or a tag for each. See `run_text`."""
    if node is None:
        return ()
    kinds = {(child.tag, *child.classes[:1]) for child in node.children}
    if len(kinds) == 1 and not any(map(str.isalnum, node.own_text)) and len(node.children) > 1:
        return distinct(text_of(child).strip(",;") for child in node.children)
    return distinct(
        _JOINTS.split(run_text(node) if runs and squash(node.tail) in _LINKING else value_text(node))
    )


def value_text(node: Node) -> str:
    """The text without a label at its start."""
    text = read(node)
    label = leading_label(node) if node.tag not in ("a", "h1", "h2", "h3", "h4") and ":" in text else ""
    return text.partition(":")[2].strip() if label else text


def run_text(node: Node) -> str:
    """The text together with that of its like after it, as in `Stars: <a>A</a>, <a>B</a>`."""
    texts = [read(node)]
    siblings = node.parent.children if node.parent and squash(node.tail) in _LINKING else [node]
    rest = siblings[siblings.index(node) :]
    for before, later in zip(rest, rest[1:], strict=False):  # noqa: RUF007
        if later.tag != node.tag or squash(before.tail) not in _LINKING:
            break
        texts.append(read(later))
    return ", ".join(texts)
