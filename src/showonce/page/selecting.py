"""Finding a target by the selectors that another recorder wrote down for it.

The page says what each selector matches (`select.js`). A recorder's own player takes the first match of any
of them; here they have to agree:

1. The target's `selectors` name the element. Those that match anything must have it in common.
2. Its `spare` ones, which go by place or looks, choose among several.
3. Only once the page is still, and no selector matches, may the spare ones stand in. That is reported.
"""

from collections.abc import Iterable, Iterator, Sequence

from showonce.page import wording
from showonce.page.sections import is_field
from showonce.page.snapshot import Node, Snapshot
from showonce.program.targets import Target
from showonce.values.text import fold

_ON_FIELDS = ("fill", "choose", "check", "upload", "verify")


def selectors_of(targets: Iterable[Target]) -> list[str]:
    """All that a snapshot must evaluate."""
    every = (one for target in targets for one in (target, *target.parts.values()))
    return list(dict.fromkeys(text for one in every for text in (*one.selectors, *one.spare)))


def _control_of(node: Node) -> Node:
    """A click on a label is a click on its field."""
    label = next((outer for outer in node.lineage() if outer.tag == "label"), None)
    if label is None or is_field(node):
        return node
    if "for" in label.attrs:
        return next((one for one in node.document.nodes if one.attrs.get("id") == label.attrs["for"]), node)
    return next(filter(is_field, label.subtree()), node)


def _matches(
    snapshot: Snapshot, selectors: Sequence[str], verb: str, target: Target, *, hidden: bool = False
) -> Iterator[list[Node]]:
    """What each selector matches, for those that match anything."""
    documents = [raw for raw in snapshot.raw if (raw["frame"] is not None) == target.framed]
    for selector in selectors:
        ids = (node_id for raw in documents for node_id in raw.get("selected", {}).get(selector, ()))
        nodes = filter(None, map(snapshot.get, ids))
        meant = map(_control_of, nodes) if verb in _ON_FIELDS else nodes
        if found := [node for node in dict.fromkeys(meant) if node.visible != hidden]:
            yield found


def selected(snapshot: Snapshot, verb: str, target: Target, *, hidden: bool = False) -> list[Node]:
    """Every element that fits. Selectors that contradict each other give all of theirs."""
    each = list(_matches(snapshot, target.selectors, verb, target, hidden=hidden))
    every = list(dict.fromkeys(node for nodes in each for node in nodes))
    found = [node for node in every if all(node in nodes for nodes in each)]
    if not found:
        return every
    for nodes in _matches(snapshot, target.spare, verb, target, hidden=hidden):
        found = [node for node in found if node in nodes] or found
    # A heading or a link can have a field's name.
    fields = [node for node in found if is_field(node)] if verb in _ON_FIELDS else []
    return fields or found


def stand_in(
    snapshot: Snapshot, verb: str, words: str, target: Target, others: Iterable[Target], *, strict: bool
) -> tuple[Node, Target] | None:
    """The one element on which the spare selectors agree, and the target that leads to it from now on."""
    healed = target.model_copy(update={"selectors": target.spare, "spare": []})
    found = selected(snapshot, verb, healed)
    if len(found) != 1:
        return None
    (node,) = found
    taken = any(
        selected(snapshot, verb, other) == found for other in others if other.selectors != target.selectors
    )
    suits = is_field(node) or node.editor if verb in _ON_FIELDS and target.widget is None else True
    is_sure = not strict or fold(node.words) == fold(words) or bool(wording.SAVES.search(node.words))
    return (node, healed) if suits and is_sure and node.secret == target.secret and not taken else None
