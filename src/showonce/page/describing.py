"""Describing an element so that `find` gets back to it, and only it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from showonce.page.finding import Query, find, record_of
from showonce.page.fingerprints import take_fingerprint
from showonce.page.sections import caption, is_field, titles
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target

_TELLING_ATTRIBUTES = ("name", "data-testid", "data-test", "id", "href", "title", "type", "aria-haspopup")
# Counters, hashes and the ids that frameworks make up differ from one load to the next.
_GENERATED = re.compile(
    r"\d{3}|[:«»]|(^|[-_])r_?\w{1,2}_$|^[a-z]+[-_][a-z]+[-_]\d+([-_]|$)|[a-z]\d[a-z]|\d[a-z]\d", re.I
)
_STATE_CLASS = re.compile(
    r"active|selected|focus|hover|open|current|checked|disabled|highlight|odd|even|first|last|\d"
)
_LONGEST_WORDS = 80

Private = Callable[[str], bool]
"""Whether a text holds a cell or a secret, and so stays out of the program."""


class Description(NamedTuple):
    words: str
    section: str | None
    target: Target


def is_generated(name: str) -> bool:
    return _GENERATED.search(name) is not None


def stable_classes(node: Node) -> list[str]:
    return [name for name in node.classes if not _STATE_CLASS.search(name.lower())][:2]


def stable_attributes(node: Node, private: Private) -> dict[str, str]:
    """The one attribute that best tells the element from others, if it has any that will last."""
    for name in _TELLING_ATTRIBUTES:
        value = node.attrs.get(name, "")
        changing = (name != "name" and _GENERATED.search(value)) or (name == "href" and "?" in value)
        if value and len(value) <= _LONGEST_WORDS and not changing and not private(value):
            return {name: value}
    return {}


def _fallback_words(node: Node, private: Private) -> str:
    """For an element without a name, such as an icon."""
    hints = [node.attrs.get(name, "") for name in ("title", "placeholder", "name")]
    hints += [caption(node) if is_field(node) else "", *stable_classes(node)[-1:], node.role, node.tag]
    return next(hint for hint in hints if hint and not private(hint))[:_LONGEST_WORDS]


def _form_of(node: Node, private: Private) -> dict[str, Target]:
    """Other rows' pages may have more forms with the same button, such as those of related products."""
    form = record_of(node, "form") if node.role == "button" else None
    attributes = stable_attributes(form, private) if form else {}
    return {"form": Target(attributes=attributes)} if attributes else {}


def describe(
    node: Node,
    snapshot: Snapshot,
    *,
    private: Private,
    section: str | None = None,
    record: str | None = None,
    named_by_row: bool = False,
) -> Description:
    """Words first; then a section, an attribute and at last a position, as far as they are needed.

    `section` and `record` give the cell that the element's record holds. `named_by_row` says that its
    words are a cell too, so that nothing particular to this one element may be kept.
    """
    words = node.words
    particular = not named_by_row and record is None
    target = Target(
        role=node.role,
        tag=node.tag,
        name=None if words else "",
        attributes=stable_attributes(node, private) if particular else {},
        classes=[] if node.role and words else stable_classes(node),
        record=record,
        parts=_form_of(node, private),
        framed=node.document.frame is not None,
        shadow=node.in_shadow,
        fingerprint=take_fingerprint(node, private=private) if particular else None,
    )
    shown = words or _fallback_words(node, private)

    def rivals(within: str | None, **changes: object) -> list[Node]:
        query = Query("", shown, within, target.model_copy(update=changes))
        found = find(snapshot, query)
        same_link = (
            len(found) == 1 and "href" in node.attrs and found[0].attrs.get("href") == node.attrs["href"]
        )
        return [] if same_link else [other for other in found if other is not node]

    twins = rivals(section, attributes={})
    if twins and section is None:
        for title in titles(node):
            if not private(title) and not rivals(title, attributes={}):
                return Description(shown, title, target)
    if not twins:
        return Description(shown, section, target)
    others = [(name, node.attrs.get(name, "")) for name in ("id", "value", "class") if particular]
    lasting = [
        {name: text} for name, text in others if text and not _GENERATED.search(text) and not private(text)
    ]
    for attributes in (target.attributes, *lasting):
        if attributes and not rivals(section, attributes=attributes, twins=len(twins)):
            update = {"attributes": attributes, "twins": len(twins)}
            return Description(shown, section, target.model_copy(update=update))
    nth = 1 + sum(twin.index < node.index for twin in twins)
    return Description(
        shown, section, target.model_copy(update={"attributes": {}, "twins": len(twins), "nth": nth})
    )
